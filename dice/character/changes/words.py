"""A change that is put in words, which would pass for a new name: `HP minus 5`, `heal 5`."""

import re
from typing import NamedTuple

from dice.wording import fold

_TAKING = "minus less down take subtract remove reduce decrease lower lose lost spend damage dmg"
_ADDING = "plus up add gain give increase raise heal healed healing restore regain recover"
_SIGNS = {
    **dict.fromkeys(_TAKING.split(), "-"),
    **dict.fromkeys(_ADDING.split(), "+"),
    **dict.fromkeys(("x", "times"), "*"),
    **dict.fromkeys(("set", "change", "make", "to", "at", "is", "now", "equals", "by"), ""),
    **dict.fromkeys(("from", "for", "my"), ""),
}
_IN_NO_NAME = ("set", "set to", "to", "is", "equals", "minus", "plus", "x")


class InWords(NamedTuple):
    """What is left of a name without the words round it, and any sign (+, - or *) that they say."""

    name: str
    sign: str
    sure: bool
    """Whether the words are seldom part of a name, as those of "Heal Wounds" are."""


def in_words(typed: str, called: str) -> InWords | None:
    """Take the words of a change, and the name that the character is `called`, off a name."""
    words, said, owner = typed.replace("×", " x ").split(), list[str](), fold(called).split()
    while words and (_sign(words[0]) is not None or _plain(words[0]) in owner):
        said.append(words.pop(0))
    leading = len(said)
    while words and _sign(words[-1]) is not None:
        said.insert(leading, words.pop())
    if not said:
        return None
    sign = "" if fold(said[-1]) == "to" else next(filter(None, map(_sign, said)), "")
    sure = " ".join(said) in _IN_NO_NAME or [*map(_plain, said)] == owner
    return InWords(" ".join(words), sign, sure)


def _plain(word: str) -> str:
    return re.sub("['’]s$", "", fold(word))


def _sign(word: str) -> str | None:
    return _SIGNS.get(fold(word), _SIGNS.get(fold(word).removesuffix("s")))
