"""A quick way through a short sum such as 2d20kh1 + 1d4 + 5, which most rolls are.

It skips the parser's search for targets, labels and doubts, which is most of a new roll's cost.
The modifiers change from roll to roll, but a table uses few terms of dice, so those are cached.
The fast path never refuses: at any doubt it leaves the text to the parser. The tests hold the
two to the same results.
"""

import re
from functools import lru_cache

from dice.errors import Refusal
from dice.notation.limits import likely_extra
from dice.notation.reading.pools import take_steps
from dice.notation.reading.tokens import Cursor
from dice.notation.spelling import spell
from dice.notation.tree import Binary, Node, Number, Operator, Pool

# So few and such small terms that no sum of them reaches a limit.
_MOST_CHARACTERS = 60
_MOST_TERMS = 6
_MOST_DIGITS = 7
_MOST_EXTRA_DICE = 1_000
_DICE = re.compile(
    r"([1-9][0-9]?)?d(?!666?(?![0-9]))([1-9][0-9]{0,2})"
    r"((?:(?:k[hl]?|d[hl]|ro|rr|mi|e|!)[<>]?=?[0-9]{0,3}){0,3})"
)
_SIGN = re.compile(r" ?([+-]) ?")
_SIGNS: dict[str, tuple[Operator, str]] = {"+": ("+", " + "), "-": ("-", " − ")}


def short_sum(typed: str) -> tuple[Node, str, tuple[str, ...]] | None:
    """The tree, text and frame of a sum that starts with dice."""
    if len(typed) > _MOST_CHARACTERS or not typed.isascii():
        return None
    pieces = _SIGN.split(typed.lower())
    if len(pieces) > 2 * _MOST_TERMS or not (term := _dice(pieces[0])):
        return None
    tree: Node
    tree, text = term
    frame = ["", ""]
    for at in range(1, len(pieces), 2):
        operator, shown = _SIGNS[pieces[at]]
        piece = pieces[at + 1]
        if piece.isdigit() and len(piece) <= _MOST_DIGITS and piece[0] != "0":
            tree = Binary(operator, tree, Number(int(piece)))
            text += operator + piece
            frame[-1] += shown + piece
        elif term := _dice(piece):
            tree = Binary(operator, tree, term[0])
            text += operator + term[1]
            frame[-1] += shown
            frame.append("")
        else:
            return None
    return tree, text, tuple(frame)


@lru_cache(maxsize=256)
def _dice(typed: str) -> tuple[Pool, str] | None:
    """A term of dice, and its spelling."""
    if not (found := _DICE.fullmatch(typed)):
        return None
    count, sides, steps = found.groups()
    pool = Pool(int(count or 1), int(sides))
    if steps:
        cursor = Cursor(steps)
        try:
            pool = take_steps(cursor, pool)
        except Refusal:
            return None
        if cursor.next.text or cursor.cautions or likely_extra(pool) > _MOST_EXTRA_DICE:
            return None
    return pool, spell(pool)
