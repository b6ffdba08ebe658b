"""Dice notation as a player would say it."""

import re
from functools import lru_cache

from dice.errors import Refusal
from dice.notation import parse

_SUMS = re.compile(r"[\dd%+\-*x() ]*")
_KEPT = re.compile(
    r"(?P<count>\d{1,3})d(?P<sides>\d+)(?:k(?P<end>[hl])(?P<kept>\d{1,3})"
    r"|(?:dl(?P<low>\d{1,3}))?(?:dh(?P<high>\d{1,3}))?)(?P<plus>[+-]\d+)?"
)


def in_full(notation: str) -> str:
    """Notation in words, for a sentence: "4d6 (keep the highest 3)"."""
    words = re.sub(r"(\d+) dic?e of (\d+) sides", r"\1d\2", parse(notation, settled=True).reading)
    words = re.sub(r"\((\d+d\d+)\)", r"\1", words)
    return re.sub(r", (?=(?:plus|minus|times) \d+$|(?:plus|minus) \d+, all)", " ", words)


@lru_cache(maxsize=256)
def in_brief(notation: str) -> str:
    """Notation in words, for a heading: "best 3 of 4d6". Plain sums and other text stay."""
    if _SUMS.fullmatch(notation):
        return notation
    if found := _KEPT.fullmatch(notation):
        count, low, high = (int(found[part] or 0) for part in ("count", "low", "high"))
        if found["end"]:
            rest = count - int(found["kept"])
            low, high = (rest, 0) if found["end"] == "h" else (0, rest)
        if low == high or not (low and high):
            which = "middle" if low == high else "best" if low else "lowest"
            plus = re.sub(r"^[+-]", r" \g<0> ", found["plus"] or "")
            return f"{which} {count - low - high} of {count}d{found['sides']}{plus}"
    try:
        return in_full(notation)
    except Refusal:
        return notation
