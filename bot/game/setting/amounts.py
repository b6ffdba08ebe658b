"""The number in a change: typed outright, taken from the character, or rolled."""

import re
from dataclasses import dataclass

from bot.game import large_rolls, references
from bot.game.characters.traits import meaning_of
from bot.game.scene import Scene
from dice import notation
from dice.changes import TypedChange, number_in, without_thousands
from dice.errors import Refusal
from dice.log import Log, Throw
from dice.notation.characters import plain_text
from dice.notation.tree import pools_of
from dice.traits import SavedRoll, split_part
from dice.wording import quote
from storage.characters import Character

MOST_DICE = large_rolls.LARGE
"""The most dice in one command, since they are rolled inside its transaction."""

_PLAIN_DICE = re.compile(r"\d*d\d+[-+\d ]*", re.IGNORECASE)
_ANOTHER_CHANGE = re.compile(r"[\d)}%]\s+([^\W\d]{2}.*[\d=].*)")


@dataclass(frozen=True)
class Amount:
    """What a change sets or, with its sign, adds. `log` holds any dice."""

    number: int
    log: Log = ()


def amount_of(
    scene: Scene, character: Character, change: TypedChange, name: str, dice_left: int
) -> Amount:
    """Work out the change's value. The whole of `2d6+1` is taken in `HP-2d6+1`, as it is said."""
    sign = -1 if change.sign == "-" else 1
    if (number := number_in(change.value)) is not None:
        return Amount(sign * number)
    if not change.value:
        raise Refusal(f"A number or dice must follow the {change.sign}, like {name}{change.sign}3.")
    names = references.CharacterNames(scene, character)
    formula, named = without_thousands(change.value), split_part(change.value)[0]
    meaning = None if _PLAIN_DICE.fullmatch(named) else meaning_of(scene, character, named)
    if meaning and not isinstance(meaning.value, SavedRoll):
        # A roll takes a name without braces only after a sign.
        formula = f"+{formula}"
    try:
        expression, *others = notation.parse_all(formula, names)
    except Refusal:
        if another := _ANOTHER_CHANGE.search(change.value):
            raise _left_over(another[1]) from None
        raise
    if others or expression.repeats > 1 or expression.target:
        raise Refusal("A change takes one total, with no repeats or target. Give only the dice.")
    if large_rolls.expected_dice(expression) > dice_left:
        raise Refusal(f"One command rolls at most {MOST_DICE} dice in all. Roll fewer.")
    has_dice = bool(pools_of(expression.tree))
    if expression.label not in ("", expression.saved) and (change.sign == "=" or not has_dice):
        raise _left_over(expression.label)
    result = expression.roll(scene.dice)
    total = result.totals[0]
    if not has_dice:
        if change.sign == "-" and _is_sum(change.value):
            raise Refusal(
                f"Is all of {quote(change.value)} taken from {name}? If so, put it in brackets."
            )
        return Amount(sign * total)
    throw = Throw(name, expression.text, result.dice, total)
    # A blow that rolls under 0 does not heal.
    return Amount(total if change.sign == "=" else sign * max(total, 0), (throw,))


def _left_over(words: str) -> Refusal:
    return Refusal(
        f"{quote(words)} cannot be read after the amount. Put a comma between changes, and quotes "
        "round text."
    )


def _is_sum(formula: str) -> bool:
    return bool(re.search(r".[+-]", re.sub(r"\(.*\)|\{.*?\}", "0", plain_text(formula))))
