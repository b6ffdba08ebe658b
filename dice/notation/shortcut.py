"""A quick way to the tree of a short sum such as 2d20kh1 + 1d4 + 5, which most rolls are.

It never refuses, and at any doubt leaves the text to the parser. The tests hold the two to
the same trees.
"""

import re
from functools import lru_cache

from dice.errors import Refusal
from dice.notation.limits import likely_extra
from dice.notation.parser import Parser
from dice.notation.tree import Binary, Node, Number, Pool

# So few and such small terms that no sum of them reaches a limit.
_MOST_TERMS = 6
_TERM = re.compile(
    r"([0-9]{1,7})"
    r"|([1-9][0-9]?)?d(?!666?(?![0-9]))([1-9][0-9]{0,2})"
    r"((?:(?:k[hl]?|d[hl]|ro|rr|mi|e|!)[<>]?=?[0-9]{0,2}){0,3})"
)
_SIGN = re.compile(r" ?([+-]) ?")
_FEW_EXTRA_DICE = 1_000


def short_sum(text: str) -> Node | None:
    if len(text) > 60 or not text.isascii():
        return None
    pieces = _SIGN.split(text.lower())
    if len(pieces) > 2 * _MOST_TERMS:
        return None
    tree: Node | None = _term(pieces[0])
    for at in range(1, len(pieces), 2):
        if not (tree and (term := _term(pieces[at + 1]))):
            return None
        tree = Binary("+" if pieces[at] == "+" else "-", tree, term)
    return tree


def _term(text: str) -> Pool | Number | None:
    if not (found := _TERM.fullmatch(text)):
        return None
    number, count, sides, steps = found.groups()
    if number:
        return Number(int(number))
    return _stepped(text) if steps else Pool(int(count or 1), int(sides))


@lru_cache(maxsize=256)
def _stepped(text: str) -> Pool | None:
    """Only the parser knows the steps. Tables use few, so what it makes of them is kept."""
    try:
        tree, _, test, _, _ = Parser(text).parse()
    except Refusal:
        return None
    if test or not isinstance(tree, Pool) or likely_extra(tree) > _FEW_EXTRA_DICE:
        return None
    return tree
