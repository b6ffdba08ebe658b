"""The Universal Personality Profile: six scores, one character each."""

import re
import unicodedata
from collections.abc import Iterable

from dice.errors import Refusal
from dice.grid import BLANK
from dice.wording import quote

ATTRIBUTES = ("Str", "Dex", "End", "Int", "Edu", "Soc")

# No I or O: they would be read as 1 and 0.
DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"

_LONE_LETTER = re.compile(rf"(?<![\w.])[{DIGITS[10:]}](?![\w.])", re.IGNORECASE | re.ASCII)
_AS_A_NUMBER = re.compile(r"[0-9]+([.,][0-9]+)?(E[+-]?[0-9]+)?")


def upp(scores: Iterable[int | None]) -> str:
    return "".join(BLANK if score is None else DIGITS[score] for score in scores)


def in_numbers(typed: str) -> str:
    """A UPP as six numbers. In a list of scores, a lone letter becomes its number."""
    code = unicodedata.normalize("NFKC", typed).upper().strip().removeprefix("UPP").strip(" :")
    if len(code) == len(ATTRIBUTES) and set(code) <= set(DIGITS):
        return " ".join(str(DIGITS.index(digit)) for digit in code)
    if _AS_A_NUMBER.fullmatch(code):
        short = code.isdigit() and len(code) < len(ATTRIBUTES)
        cause = (
            "A digit is missing, or a spreadsheet took it for a number and dropped a leading 0."
            if short
            else "A spreadsheet may have taken it for a number, as it does with 777E77."
        )
        raise Refusal(
            f"{quote(typed)} is not a UPP. {cause} Type all six characters again; in a "
            "spreadsheet, format the column as Text first."
        )
    if code.isalnum():
        raise Refusal(
            f"{quote(typed)} is not a UPP. Give six characters like 789A6B (no I or O), "
            "or six numbers like 7 8 9 10 6 11."
        )
    return _LONE_LETTER.sub(lambda letter: str(DIGITS.index(letter[0].upper())), typed)
