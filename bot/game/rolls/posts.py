"""The dice in a player's own message, written as [[d20+5]]. A message is rolled once."""

import re

from bot.game.rolls import character_names, offers, rolling
from bot.game.rolls.history import HISTORY_DAYS, HISTORY_SECONDS
from bot.game.rolls.rolling import Request, Thrown
from bot.game.scene import Scene
from dice.errors import Refusal
from dice.notation import Expression
from dice.notation.limits import check_dice
from dice.notation.tree import pools_of
from dice.wording import quote
from storage.records import rolls
from storage.records.rolls import Roll

MOST_ROLLS = 10

_INSET = re.compile(r"\[\[(?!\[)((?:(?!\[\[).)*?)\]\](?!\])", re.DOTALL)
_MARKED = re.compile(r"^(\*{1,3}|_{1,3}|`{1,3})(.+)\1$")
# Discord needs these before a * that is to show.
_ESCAPE = re.compile(r"\\(?=[*_\[\]<>#-])")


def roll(
    scene: Scene, post_id: int, author_id: int, posted_at: int, text: str
) -> tuple[list[Thrown], list[Roll]]:
    """The post's new rolls, or else those that it has had."""
    if author_id != scene.actor.id:
        raise Refusal("Roll this is for your own messages. Write one with a roll like [[d20+5]].")
    if earlier := rolls.of_post(scene.ledger, post_id):
        return [], earlier
    if posted_at < scene.now - HISTORY_SECONDS:
        raise Refusal(
            f"That message is over {HISTORY_DAYS} days old, so any rolls of it are no longer on "
            "record. Write a new one."
        )
    text = _ESCAPE.sub("", text)
    insets = [_MARKED.sub(r"\2", " ".join(one.split())) for one in _INSET.findall(text)]
    if re.search(r"\[\[|\]\]", _INSET.sub("", text)) or not (insets and all(insets)):
        raise Refusal(
            "Nothing was rolled. Put each roll between two pairs of square brackets, like "
            "[[d20+5]] or [[Stealth]], and use Roll this again."
        )
    if len(insets) > MOST_ROLLS:
        raise Refusal(f"A message holds {MOST_ROLLS} rolls, not {len(insets)}. Write two.")
    # All are read before a die falls, or a mistake in the last would be a reroll of the first.
    read: list[Expression] = []
    for inset in insets:
        try:
            if offers.may_ask_for_secrecy(inset) and offers.for_secrecy(scene, inset, None):
                raise Refusal("These rolls are public.", advice="/roll has an option to hide one.")
            read += character_names.parse(scene, inset)
        except Refusal as refusal:
            words = f"Nothing was rolled, because of {quote(inset)}. {refusal}"
            advice = "Edit the message, and use Roll this again."
            raise Refusal(words, refusal.excerpt, advice=advice) from None
    check_dice([(pools_of(one.tree), one.repeats) for one in read])
    return [rolling.roll(scene, Request(one, post_id=post_id)) for one in insets], []
