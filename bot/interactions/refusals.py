"""A refusal as a message."""

from collections.abc import Iterable
from contextlib import suppress

from bot.interactions.cards import ROW_LIMIT, Card, button, in_rows
from bot.interactions.command_links import CommandIds, linked
from bot.interactions.controls import Item, Row
from bot.interactions.routes import custom_id
from bot.interactions.text import CONTENT_LIMIT, clip, code_block, plain, size
from dice.errors import Offer, Refusal


def refusal_card(refusal: Refusal, ids: CommandIds) -> Card:
    excerpt = f"\n{code_block(clip(refusal.excerpt, 300))}" if refusal.excerpt else ""
    advice = f" {refusal.advice}" if refusal.advice else ""
    cause = plain(clip(str(refusal).removesuffix(advice), 800 - size(advice)))
    room = CONTENT_LIMIT - size(cause + excerpt)
    text = cause + linked(plain(advice), ids, room) + excerpt
    return Card(text, rows=_rows(refusal.offers), private=True)


def _rows(offers: Iterable[Offer]) -> list[Row]:
    buttons: dict[str, Item] = {}
    for offer in offers:
        # An offer too long for an id is left out: cut short, it would do something else.
        with suppress(ValueError):
            action_id = custom_id(offer.action, *offer.arguments)
            buttons.setdefault(action_id, button(offer.label, action_id))
    return in_rows(list(buttons.values()))[:ROW_LIMIT]
