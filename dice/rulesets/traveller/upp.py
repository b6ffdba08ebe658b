"""The Universal Personality Profile: six scores, one character each."""

from collections.abc import Iterable

from dice.grid import BLANK

ATTRIBUTES = ("Str", "Dex", "End", "Int", "Edu", "Soc")

# No I or O: they would be read as 1 and 0.
DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"


def upp(scores: Iterable[int | None]) -> str:
    return "".join(BLANK if score is None else DIGITS[score] for score in scores)
