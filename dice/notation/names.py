"""The names that a character has for rolls, and finding one in the input."""

import re
from collections.abc import Iterable
from typing import NamedTuple, Protocol

from dice.notation.checks import Asked, Check
from dice.notation.reading.tokens import INVISIBLE, Cursor
from dice.wording import shortened

# A trait's longest name, and a part after it.
_LONGEST = 40
_WORD = re.compile(r"(?:\s+|-(?!\d)|\s*[./'’&]\s*)?[^\s!-/:-@\[-^`{-~’]+|\s*\([^()]+\)|\.")
_MODIFIER = re.compile(r"(.+?)\s*[. ]\s*(?:mod|dm)", re.IGNORECASE)


class Named(NamedTuple):
    """What a name stands for on a character."""

    name: str
    """As the sheet spells it."""
    value: int | str
    """A number, or the text of a roll."""
    is_attribute: bool = False
    """Whether it is a whole attribute, which players also say when they mean its modifier."""
    is_tracker: bool = False
    asked: Asked | None = None
    """What {X} stands for, where the text is that of a check."""
    is_table: bool = False


class Names(Protocol):
    """The names that a character has for rolls."""

    def find(self, name: str, mod: bool) -> Named | None:
        """What a name stands for, or None. One that cannot be rolled with raises `Refusal`."""

    @property
    def check(self) -> Check:
        """That of the character's game."""

    @property
    def aside(self) -> "Names":
        """The same names, for a look at them that is no use of them."""

    def saved_rolls(self, initial: str) -> Iterable[str]:
        """The names of the saved rolls whose `trait_key` begins with this letter."""

    def missing(self, name: str) -> str:
        """What to tell a player who asked for a name that is not there."""

    def check_on(self, name: str) -> str:
        """An example of a roll that uses this number, as the character's game would."""


def missing_in_sum(names: Names, name: str, mod: bool) -> str:
    """What to say of a missing name where a number could stand in for it."""
    braced = f"{{{shortened(name, 40)}{'.mod' if mod else ''}|0}}"
    return f"{names.missing(name)} To count it as 0, write {braced}."


class NameMatch(NamedTuple):
    """A bare name in the input, and the place where it ends."""

    named: Named
    mod: bool
    end: int


def name_at(cursor: Cursor, at: int, names: Names) -> NameMatch | None:
    """The longest of the character's names that begins at this token."""
    token, after = cursor.peek(at - cursor.at), cursor.peek(at - cursor.at + 1)
    is_die = token.text == "d" and (after.number is not None or after.text in ("%", "f"))
    if not token.text.isalpha() or is_die or token.text == "df":
        return None
    plain = cursor.plain[token.start :].replace(INVISIBLE, " ")
    ends = [0]
    while (word := _WORD.match(plain, ends[-1])) and word.end() <= _LONGEST:
        ends.append(word.end())
    for end in reversed(ends[1:]):
        typed = zip(cursor.typed[token.start :], plain[:end], strict=False)
        name = " ".join("".join(c if c.isalnum() else like for c, like in typed).split())
        modified = _MODIFIER.fullmatch(name)
        if named := names.find(modified[1] if modified else name, bool(modified)):
            return NameMatch(named, bool(modified), token.start + end)
    return None
