"""Bonuses and lists of powers, as people copy them from the book."""

import re
import unicodedata

from dice.creation.throws import Formula
from dice.errors import Refusal
from dice.notation import parse_formula
from dice.notation.bounds import span
from dice.wording import match_name, quote

BONUS_POOLS = ("sdc", "hp")
"""What the book's bonus is to. For an MDC being either becomes MDC."""
LARGEST_BONUS = 9_999

_LONG_CHAIN = 10
"""As far as an exploding die is reckoned to go, when judging the size of a bonus."""
_POOL = re.compile(
    r"(?<![a-z])(?:to )?"
    r"(?:(?P<sdc>s\.? ?d\.? ?c)|(?P<mdc>m\.? ?d\.? ?c)|(?P<hp>h\.? ?p|hit[ -]?points?))\.?$",
    re.IGNORECASE,
)
_AS_THE_BOOK = "Give one number or roll as the book does, like 10, 1d4x10 or 2d6 SDC."


def read_bonus(amount: str, pool: str | None) -> tuple[Formula, int, str]:
    """The formula, the most that it can give, and the pool, which may follow the amount."""
    pool = pool and match_name(pool, BONUS_POOLS, "pool")
    text = " ".join(unicodedata.normalize("NFKC", amount).split()).removesuffix(".")
    if named := _POOL.search(text):
        if named["mdc"]:
            raise Refusal(
                "A bonus is given in SDC or HP, and is turned to MDC for a character that has "
                "it. Give the book's SDC or HP figure."
            )
        written = "sdc" if named["sdc"] else "hp"
        if pool and pool != written:
            raise Refusal(
                f"The amount says {written.upper()} and pool says {pool.upper()}. Leave one out."
            )
        text, pool = text[: named.start()], written
    try:
        formula = parse_formula(text)
    except Refusal as refusal:
        # The notation's own advice is for /roll, and names options that a bonus lacks.
        raise Refusal(f"{quote(amount)} cannot be read as a bonus. {_AS_THE_BOOK}") from refusal
    least, greatest = span(formula.tree, _LONG_CHAIN)
    if least < 0 or not 1 <= greatest <= LARGEST_BONUS:
        raise Refusal(
            f"{formula.text} cannot be a bonus, which is never negative and at most "
            f"{LARGEST_BONUS:,}. {_AS_THE_BOOK}"
        )
    return formula, int(greatest), pool or BONUS_POOLS[0]


def split_powers(typed: str) -> list[str]:
    """The names in a list. A comma inside brackets belongs to its name."""
    names, depth = [""], 0
    for letter in unicodedata.normalize("NFKC", typed):
        if letter in ",;\n" and not depth:
            names.append("")
            continue
        names[-1] += letter
        depth = max(depth + (letter in "([{") - (letter in ")]}"), 0)
    if depth:
        raise Refusal(f"{quote(names[-1])} opens a bracket and never closes it. Close it.")
    # A closing full stop ends the list, unless it belongs to a word like P.P.E.
    names[-1] = re.sub(r"(?<!\.\w)\.$", "", names[-1].rstrip())
    return [" ".join(name.split()) for name in names if name.strip()]
