"""A quick way through a short sum such as 2d20kh1 + 1d4 + 5, which most rolls are.

The modifiers change from roll to roll, but a table uses few terms of dice, so those are cached.
The fast path never refuses: at any doubt it leaves the text to the parser. The tests hold the
two to the same results.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from dice.errors import Refusal
from dice.notation.in_words import tell_roll
from dice.notation.limits import likely_extra
from dice.notation.reading.parser import Parser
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
_SIGNS: dict[str, tuple[Operator, str, str]] = {
    "+": ("+", ", plus ", " + "),
    "-": ("-", ", minus ", " − "),
}


class _Term(NamedTuple):
    pool: Pool
    text: str
    reading: str


def short_sum(typed: str) -> tuple[Node, str, str, tuple[str, ...]] | None:
    """The tree, text, reading and frame of a sum that starts with dice."""
    if len(typed) > _MOST_CHARACTERS or not typed.isascii():
        return None
    pieces = _SIGN.split(typed.lower())
    if len(pieces) > 2 * _MOST_TERMS or not (term := _dice(pieces[0])):
        return None
    tree: Node
    tree, text, reading = term
    frame = ["", ""]
    for at in range(1, len(pieces), 2):
        operator, told, shown = _SIGNS[pieces[at]]
        piece = pieces[at + 1]
        if piece.isdigit() and len(piece) <= _MOST_DIGITS and piece[0] != "0":
            tree = Binary(operator, tree, Number(int(piece)))
            text += operator + piece
            reading += told + piece
            frame[-1] += shown + piece
        elif term := _dice(piece):
            tree = Binary(operator, tree, term.pool)
            text += operator + term.text
            reading += told + term.reading
            frame[-1] += shown
            frame.append("")
        else:
            return None
    return tree, text, reading, tuple(frame)


@lru_cache(maxsize=256)
def _dice(typed: str) -> _Term | None:
    if not (found := _DICE.fullmatch(typed)):
        return None
    count, sides, steps = found.groups()
    pool = _with_steps(typed) if steps else Pool(int(count or 1), int(sides))
    return _Term(pool, spell(pool), tell_roll(pool, 1, None, values=False)) if pool else None


def _with_steps(typed: str) -> Pool | None:
    try:
        read = Parser(typed).parse_with_cautions()
    except Refusal:
        return None
    if read.test or read.cautions or not isinstance(read.tree, Pool):
        return None
    return read.tree if likely_extra(read.tree) <= _MOST_EXTRA_DICE else None
