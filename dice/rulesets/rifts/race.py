"""A race: the formula by which each attribute is rolled."""

import re
import unicodedata

from dice.character.scores import find_attribute
from dice.creation.throws import Dice
from dice.errors import Refusal
from dice.wording import quote, split_list

ATTRIBUTES = ("IQ", "ME", "MA", "PS", "PP", "PE", "PB", "Spd")
HUMAN = Dice(3, 6)
MOST_DICE, LARGEST_PLUS = 12, 99
RACE_NAME_LIMIT = 30

_FORMULA = re.compile(r"([0-9]{0,4})d([0-9]{1,4})([+-][0-9]{1,4})?", re.IGNORECASE)


def read_race(typed: str) -> dict[str, Dice]:
    """All eight formulas, from a list like `PS:4d6+2, PB:2d6`. The rest are human."""
    text = re.sub("[−–—]", "-", unicodedata.normalize("NFKC", typed))
    text = re.sub(r"(?<=[0-9]) ?([dD]) ?(?=[0-9])", r"\1", " ".join(text.split()))
    text = re.sub(r"^attributes ?:|\band\b", " ", text, flags=re.IGNORECASE)
    items = split_list(re.sub(r" ?([-+*×x/]) ?", r"\1", text).replace(":", " ").replace("=", " "))
    if len(items) % 2 or any(name[0].isdigit() for name in items[::2]):
        raise Refusal(
            f"{quote(typed)} is not a list of attributes, each with its dice. Write it like "
            "PS:4d6+2, PB:2d6."
        )
    given: dict[str, Dice] = {}
    for name, formula in zip(items[::2], items[1::2], strict=True):
        name = find_attribute(name, ATTRIBUTES)
        if name in given:
            raise Refusal(f"{name} is given twice. Give each attribute one formula.")
        given[name] = _read_formula(name, formula)
    return {name: given.get(name, HUMAN) for name in ATTRIBUTES}


def tidy_race(typed: str) -> str:
    """A race in its one clean spelling: only what differs from a human, so empty for a human."""
    formulas = read_race(typed).items()
    return ",".join(f"{name}:{dice.text}" for name, dice in formulas if dice != HUMAN)


def tidy_race_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not 1 <= len(name) <= RACE_NAME_LIMIT:
        raise Refusal(f"A race's name holds 1 to {RACE_NAME_LIMIT} characters. Change it.")
    return name


def bonus_die(formula: Dice) -> tuple[int, int]:
    """The sides of a formula's bonus die, and the least total that earns it."""
    greatest = formula.count * formula.sides + formula.plus
    return (4, greatest - 1) if greatest < 18 else (6, greatest - 2)


def _read_formula(name: str, typed: str) -> Dice:
    found = _FORMULA.fullmatch(typed)
    if not found:
        raise Refusal(
            f"{name} cannot be rolled as {quote(typed)}. A formula is some d4s or d6s, with or "
            "without a flat bonus, like 3d4 or 2d6+3."
        )
    dice = Dice(int(found[1] or 1), int(found[2]), int(found[3] or 0))
    if dice.sides not in (4, 6):
        raise Refusal(
            f"{name} cannot be rolled on d{dice.sides}s: these rules give bonus dice only for "
            "d4 and d6 attributes. Use one of those."
        )
    if not 1 <= dice.count <= MOST_DICE or dice.plus > LARGEST_PLUS:
        raise Refusal(
            f"{name} cannot be {dice.text}. Use 1 to {MOST_DICE} dice and a bonus of at most "
            f"{LARGEST_PLUS}."
        )
    if dice.count + dice.plus < 1:
        raise Refusal(f"{name} could come out under 1 on {dice.text}. Subtract less.")
    return dice
