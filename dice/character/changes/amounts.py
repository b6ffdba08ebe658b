"""What stands after a change's name: a number, a tracker, a formula or text."""

import re

from dice.character.traits import Tracker
from dice.notation.reading.tokens import INVISIBLE, plain_text

QUOTES = {'"': '"”“', "“": '”"', "„": '“”"', "«": "»"}
"""Each opening quotation mark, and those that close it."""
DICE = r"(?<![^\W\d])(?:\d+ ?d(?![a-wyz])|\d*d(?:\d|%|f\b))"
MONEY = r"(?:cr\.?|[$£€])\s*"

_DIGITS = r"(\d{1,3}(?:[, \xa0\u202f]\d{3})+|\d{1,30})"
_NUMBER = re.compile(rf"([+-]?)\s*(?:{MONEY})?{_DIGITS}\s*(?:%|gp|cr|credits)?\.?", re.IGNORECASE)
_DOTTED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?!\d|\.\d)")
_TRACKER = re.compile(r"(.+?)(?:/|\s(?:out )?of\s)(.+)", re.IGNORECASE)
_FORMULA = re.compile(
    rf"(?:[-+(\s]|max\(|min\()*(?:{DICE}|\{{|\d[\d,\s]*(?:[+*]|x\s*\d|[-/#].*(?:{DICE}|\{{)))",
    re.IGNORECASE,
)
_TWO_AMOUNTS = re.compile(
    r"(?:([^/]+?) ?/ ?([^/]+?)|(\d+) ?\( ?([^()]+?) ?\))((?<=[\w)]) [^\d{+*-]+)?"
)
_COINS = {
    **{metal: f"{metal[0]}p" for metal in ("copper", "silver", "electrum", "gold", "platinum")},
    **{coin: coin for coin in ("cp", "sp", "ep", "gp", "pp", "cr", "kcr", "mcr")},
    **{other: other for other in ("cent", "pence", "shilling", "million")},
    "credit": "cr",
}


def number_in(typed: str) -> int | None:
    """The number that was typed, with any thousands parted or unit beside it: Cr70,000, 45%."""
    found = _NUMBER.fullmatch(_plain(typed))
    return int(found[1] + re.sub(r"\D", "", found[2])) if found else None


def tracker_in(typed: str) -> Tracker | None:
    """The tracker that was typed as 5/8 or 5 of 8."""
    found = _TRACKER.fullmatch(_plain(typed))
    now, maximum = map(number_in, found.groups()) if found else (None, None)
    return None if now is None or maximum is None else Tracker(now, maximum)


def text_in(typed: str) -> str | None:
    """The text between quotation marks, if they stand round the whole of it."""
    quoted = len(typed) > 1 and typed[-1] in QUOTES.get(typed[0], "")
    return typed[1:-1] if quoted else None


def roll_in(typed: str) -> str | None:
    """What stands between square brackets, which mark a roll to save."""
    found = re.fullmatch(r"\[+(.*?)\]+\.?", plain_text(typed), re.DOTALL)
    return typed[slice(*found.span(1))].strip() if found else None


def rolled_now(typed: str) -> str | None:
    """The formula after the word "roll", which marks dice that are not to be saved."""
    word, _, formula = typed.partition(" ")
    return formula.strip() if word.lower() == "roll" and is_formula(formula) else None


def two_amounts(typed: str) -> tuple[str, str, str] | None:
    """Both amounts of a loss like 1/1d6 or an average like 7 (2d6), and any words after them."""
    if not (found := _TWO_AMOUNTS.fullmatch(" ".join(_plain(typed).split()))):
        return None
    first, second = sides = found[1] or found[3], found[2] or found[4]
    low, high = map(number_in, sides)
    rises = found[1] and low is not None and low < (high or 0)
    counted = all(number_in(side) is not None or is_formula(side) for side in sides)
    return (first, second, found[5] or "") if counted and (has_dice(second) or rises) else None


def is_other_unit(words: str, name: str) -> bool:
    """Whether the words count in a unit that the name does not: cp, for Gold."""

    def units(text: str) -> set[str]:
        found = re.findall(r"[a-z]+", text.lower().replace(".", ""))
        return {unit for word in found if (unit := _COINS.get(word.removesuffix("s")))}

    return bool(units(words) - (units(name) or {"gp"}) - {"cr"})


def with_commas(typed: str) -> str:
    """The text with 1,200 for 1.200, as much of the world writes it."""
    return _DOTTED.sub(lambda found: found[0].replace(".", ","), typed)


def is_formula(typed: str) -> bool:
    """Whether it begins as dice or a sum does. `2 daggers` and `5-10` do not."""
    return bool(_FORMULA.match(_plain(typed)))


def has_dice(typed: str) -> bool:
    return bool(re.search(DICE, _plain(typed), re.IGNORECASE))


def without_thousands(formula: str) -> str:
    """A formula with 1000 for 1,000. In max(1,200) the comma has another meaning."""
    if re.search(r"max|min", formula, re.IGNORECASE):
        return formula
    return re.sub(r"(?<=\d),(?=\d{3}(?!\w))", "", formula)


def _plain(typed: str) -> str:
    return plain_text(typed).replace(INVISIBLE, "").strip()
