"""The number in a change: typed outright, taken from the character, or rolled."""

import re
from dataclasses import dataclass

from dice import notation
from dice.character.changes import (
    TypedChange,
    is_other_unit,
    number_in,
    rolled_now,
    without_thousands,
)
from dice.character.name_lookup import own_meaning
from dice.character.sheet_names import SheetNames
from dice.character.traits import TEMP_HP, SavedRoll, Tracker, split_part, synonyms
from dice.creation.log import Log
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.notation.advice.offers import RefusalWithOffers
from dice.notation.limits import expected_dice
from dice.notation.names import name_at
from dice.notation.reading.tokens import Cursor, plain_text
from dice.notation.spelling import spell_values
from dice.notation.tree import pools_of
from dice.source import no_dice
from dice.wording import quote

MOST_DICE = 500
"""The most dice in one command, since they are rolled inside its transaction."""

_PLAIN_DICE = re.compile(r"\d*d\d+[-+\d ]*", re.IGNORECASE)
_NUMBER_AND_WORDS = re.compile(r"\d+(?:\s*[^\W\d]{2}[^\d{]*)?")
_ANOTHER_CHANGE = re.compile(r"[\d)}%]\s+([^\W\d]{2}.*[\d=].*)")
HEALING = re.compile(r"\b(?:heal|cure|restore|regain|repair)\w*", re.IGNORECASE)
DAMAGE = re.compile(r"\b(?:damage|dmg)\b", re.IGNORECASE)
_SCALING = re.compile(
    r"\b(?:hal[fv]|doubl|twice|tripl|resist|vuln|crit|temp|max|perm|sp(?:li|il)t|shar[ei]|divid|among)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Amount:
    """What a change sets or, with its sign, adds. `log` holds any dice."""

    number: int
    log: Log = ()


def amount_of(names: SheetNames, change: TypedChange, tray: DiceTray, dice_left: int) -> Amount:
    """Work out the change's value. The whole of `2d6+1` is taken in `HP-2d6+1`, as it is said."""
    sign = -1 if change.sign == "-" else 1
    if (number := number_in(change.value)) is not None:
        if is_other_unit(change.value, change.name):
            raise _left_over(change.value.lstrip("+-0123456789, "))
        return Amount(sign * number)
    expression = read_amount(names, change)
    if expected_dice(expression.tree) > dice_left:
        raise Refusal(f"One command rolls at most {MOST_DICE} dice in all. Roll fewer.")
    rolled = thrown(tray, expression, change.name)
    if not rolled.log or change.sign == "=":
        return Amount(sign * rolled.number, rolled.log)
    # A blow that rolls under 0 does not heal.
    return Amount(sign * max(rolled.number, 0), rolled.log)


def thrown(tray: DiceTray, expression: notation.Expression, label: str) -> Amount:
    """The total of one roll, with any dice on the tray's record."""
    formula = notation.PlainFormula(expression.tree, spell_values(expression.tree), None, None)
    if not pools_of(expression.tree):
        return Amount(formula.throw(no_dice)[1])
    throw = tray.roll(formula, label)
    return Amount(throw.total, (throw,))


def read_amount(names: SheetNames, change: TypedChange) -> notation.Expression:
    """The formula in a change, checked and not yet rolled."""
    name, sign, value = change.name, change.sign, rolled_now(change.value) or change.value
    if not value:
        raise Refusal(f"A number or dice must follow the {sign}, like {name}{sign}3.")
    formula, named = without_thousands(value), split_part(value)[0]
    meaning = None if _PLAIN_DICE.fullmatch(named) else names.meaning(named)
    first = None if meaning or not value[0].isalpha() else name_at(Cursor(formula), 0, names)
    if (meaning and not isinstance(meaning.value, SavedRoll)) or (
        first and isinstance(first.named.value, int)
    ):
        # After a sign, a name without braces is a number and never a check.
        formula = f"+{formula}"
    try:
        expression, *others = parse_amount(formula, names)
    except Refusal as refusal:
        another = _ANOTHER_CHANGE.search(value)
        offers = refusal.rolls if isinstance(refusal, RefusalWithOffers) else ()
        # A change has no use for a target, as which the AC of "1d6 AC 5" is offered.
        if another and all(parse_amount(one, names)[0].target for one in offers):
            raise _left_over(another[1]) from None
        raise
    if others or expression.repeats > 1 or expression.target:
        raise Refusal("An amount cannot have repeats or a target. Give only the dice.")
    has_dice = bool(pools_of(expression.tree))
    for label in expression.label.removeprefix(expression.saved).split(", "):
        if not label or label not in value:
            continue
        if sign == "=" or not (has_dice or _takes_hits(names, name)):
            raise _left_over(label)
        opposite = DAMAGE if sign == "+" else HEALING
        scales = _SCALING.search(label) or opposite.search(label)
        if scales or _counts_otherwise(names, change, label):
            raise Refusal(
                f"{quote(label)} would not change the amount. Leave it out, or write the sum "
                f"yourself, like {name}+1d6 or {name}-1d6/2."
            )
    inside = (one.partition("{")[0].rpartition(" ")[0] for one in expression.dice_names)
    for saved in filter(None, (expression.saved, *inside)):
        for label in parse_amount(f"{{{saved}}}", names)[0].label.split(", ")[1:]:
            if _counts_otherwise(names, change, label):
                raise Refusal(
                    f"{saved} counts in {quote(label)}, and {name} does not. Write out the dice "
                    f"and convert them, like {name}{sign}2d6*100."
                )
    if sign == "-" and not has_dice and _is_sum(value):
        raise Refusal(f"Is all of {quote(value)} taken from {name}? If so, put it in brackets.")
    return expression


def parse_amount(text: str, names: notation.Names | None = None) -> tuple[notation.Expression, ...]:
    """Read as /roll does, except that a number with no dice is never taken for a die."""
    return notation.parse_all(text, names, settled=bool(_NUMBER_AND_WORDS.fullmatch(text)))


def _takes_hits(names: SheetNames, name: str) -> bool:
    """Whether words after an amount are a kind of damage, as in HP-5 fire, and so no unit."""
    own = own_meaning(names.ruleset, names.sheet, name)
    return bool(own) or synonyms(name)[0] in ("HP", TEMP_HP)


def _counts_otherwise(names: SheetNames, change: TypedChange, label: str) -> bool:
    """Whether words after an amount name another unit, scale or pool than the one it changes."""
    if is_other_unit(label, change.name) and not _takes_hits(names, change.name):
        return True
    word = DAMAGE.sub("", label).strip(" -") or label
    meaning = names.meaning(word)
    if meaning and meaning.name == change.name:
        return False
    if landing := names.ruleset.play.landing(names.sheet, word, change.sign == "+"):
        return landing.times != 1 or change.name not in landing.names
    return meaning is not None and isinstance(meaning.value, int | Tracker)


def _left_over(words: str) -> Refusal:
    return Refusal(
        f"{quote(words)} cannot be read after the amount. Put a comma between changes, and quotes "
        "round text."
    )


def _is_sum(formula: str) -> bool:
    return bool(re.search(r".[+-]", re.sub(r"\(.*\)|\{.*?\}", "0", plain_text(formula))))
