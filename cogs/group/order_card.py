"""A fight's order as everyone sees it."""

from collections import Counter
from collections.abc import Iterator

import discord
from discord import ButtonStyle

from bot.game.characters.fighters import Seen
from bot.game.group.state import FightBoard
from bot.interactions.cards import OPEN, OVER, Card, button
from bot.interactions.controls import Item
from bot.interactions.roster import Detail, roster_embeds
from bot.interactions.routes import custom_id
from bot.interactions.text import clip, plain
from cogs.set.remedies import brief_name, remedy_row
from dice.character.status import fraction, labelled
from dice.character.traits import Tracker
from dice.fights.order import QUICK, Place, Stage
from dice.formatting import signed
from dice.wording import counted, first_few, listed

ACTING = "▶️"

_ICONS = {Stage.TO_COME: "⬜", Stage.ACTING: ACTING, Stage.DONE: "✅"}
_NAME_LIMITS, _STATE_LIMITS = (8, 12, 20, 20), (12, 24, 48, 300)
_MOST_NAMED = 6


def order_card(shown: FightBoard) -> Card:
    fight = shown.fight
    if not fight.running:
        lasted = f"It lasted {counted(fight.round, 'round')}."
        return Card(
            embeds=[discord.Embed(title="The fight is over", description=lasted, colour=OVER)]
        )
    row = [
        end_turn_button("end-turn", fight.board_id, fight.turn),
        button("Sheet", custom_id("fight-sheet", fight.board_id)),
        button("Referee", custom_id("fight", fight.campaign_id)),
    ]
    return Card(embeds=_embeds(shown), rows=[_remedies(shown), row])


def private_order_card(shown: FightBoard) -> Card:
    """A player's own copy, which does not follow the fight."""
    fight = shown.fight
    row = [
        end_turn_button("end-turn-here", fight.board_id, fight.turn, 0),
        button("Sheet", custom_id("fight-sheet", fight.board_id)),
        button("Refresh", custom_id("fight-again", fight.campaign_id)),
    ]
    return Card(embeds=_embeds(shown), rows=[_remedies(shown), row], private=True)


def end_turn_button(action: str, *arguments: int) -> Item:
    return button("End turn", custom_id(action, *arguments), ButtonStyle.primary)


def state_words(seen: Seen, *, brief: bool = False) -> str:
    """What a fighter has left, how it fares and its conditions, in plain text."""
    # Of several pools, a whole one needs no maximum, and the line then fits a phone.
    pools = {
        name: pool.now
        if isinstance(pool, Tracker) and pool.now == pool.maximum and len(seen.left) > 1
        else pool
        for name, pool in seen.left.items()
    }
    left = " ".join(
        fraction(pool) if brief else labelled(name, pool) for name, pool in pools.items()
    )
    conditions = ", ".join(one.word if brief else str(one) for one in seen.conditions)
    parts = (seen.word, left) if brief else (left, seen.word)
    return " · ".join(filter(None, (*parts, conditions)))


def _remedies(shown: FightBoard) -> list[Item]:
    return remedy_row([one.character for one in shown.acting if one.deed])


def _embeds(shown: FightBoard) -> list[discord.Embed]:
    acting, fight = shown.acting, shown.fight
    side = next((place.side for place, _ in shown.order if place.stage == Stage.ACTING), "")
    whose = side or "".join(brief_name(one.character) for one in acting[:1])
    players = [*{_player(one): None for one in acting}]
    waiting = f"Waiting for {plain(listed(first_few(players, _MOST_NAMED)))}."
    return roster_embeds(
        plain(" · ".join(filter(None, (f"Round {fight.round}", whose)))),
        [waiting if acting else "Nobody can take this turn. Tap **End turn** to go on."],
        lambda detail: list(_lines(shown, detail)),
        [],
        " · ".join(
            ["Lowest first"] * fight.lowest + ["Initiative is rolled each round"] * fight.reroll
        ),
        OPEN,
    )


def _player(seen: Seen) -> str:
    return "the referee" if seen.character.npc else clip(seen.character.owner_name, 16)


def _lines(shown: FightBoard, detail: Detail) -> Iterator[str]:
    totals, side = Counter(place.total for place, seen in shown.order if _is_told(place, seen)), ""
    names = Counter(seen.character.called for _, seen in shown.order)
    for place, seen in shown.order:
        if place.side != side:
            side, rolled = place.side, f" · rolled {place.total}" * (place.total is not None)
            yield f"__{side}__{rolled}{' · passed the roll' * (side == QUICK)}"
        name = brief_name(seen.character, _NAME_LIMITS[detail])
        if names[seen.character.called] > 1 and detail > Detail.LEAST:
            name += f" #{seen.character.id}"
        state = state_words(seen, brief=detail < Detail.BRIEF)
        state += f" · {seen.deed}" * bool(seen.deed)
        icon = _ICONS[Stage(place.stage)]
        if not (seen.can_act or place.stage == Stage.ACTING):
            icon = "🔻"
        total = (
            "" if side else _total(place, seen, totals[place.total] > 1 and detail > Detail.LEAST)
        )
        who = f"**{plain(name)}**" if place.stage == Stage.ACTING else plain(name)
        parts = f"{icon} {total}{who}", plain(clip(state, _STATE_LIMITS[detail]))
        yield " · ".join(filter(None, parts))


def _is_told(place: Place, seen: Seen) -> bool:
    """Whether a total may be shown. A hidden NPC's that had no dice is a score."""
    return not (seen.character.hidden and place.total == place.modifier)


def _total(place: Place, seen: Seen, is_tied: bool) -> str:
    """A total, with the modifier that broke any tie unless that is a hidden NPC's."""
    if place.total is None or not _is_told(place, seen):
        return ""
    modifier = (
        ""
        if seen.character.hidden or place.total == place.modifier
        else f", {signed(place.modifier)}"
    )
    return f"{fraction(place.total)} " + f"(tie{modifier}) " * is_tied
