"""Names without braces: 2D+Pilot+Dex 8+, d100<=Trust, Sword+2.

Only the character can tell where such a name ends and a label begins, so it is asked as the
roll is read.
"""

import re
from functools import lru_cache
from typing import NamedTuple, Protocol

from dice.errors import Refusal
from dice.notation.characters import INVISIBLE, Cursor, Token
from dice.notation.parser import Parsed, Parser
from dice.notation.tree import Node, Reference, Test
from dice.notation.vocabulary import COMPARING, dice_word_hint
from dice.wording import quote

# A trait's longest name, and a part after it.
_LONGEST = 40
_WORD = re.compile(r"(?:\s+|-(?!\d)|\s*[./'’&]\s*)?[^\s!-/:-@\[-^`{-~’]+|\s*\([^()]+\)|\.")
_MODIFIER = re.compile(r"(.+?)\s*[. ]\s*(?:mod|dm)", re.IGNORECASE)
_WORDS = re.compile(r"[^\W\d_]+(?:[ .][^\W\d_]+)*")


class Named(NamedTuple):
    """What a name stands for on a character."""

    name: str
    """As the sheet spells it."""
    value: int | str
    """A number, or the text of a roll."""
    is_attribute: bool = False
    """Whether it is a whole attribute, which players also say when they mean its modifier."""


class Names(Protocol):
    """The names that a character has for rolls."""

    def find(self, name: str, mod: bool) -> Named | None:
        """What a name stands for, or None. One that cannot be rolled with raises `Refusal`."""

    def missing(self, name: str) -> str:
        """What to tell a player who asked for a name that is not there."""


class NameMatch(NamedTuple):
    """A bare name in the input, and the place where it ends."""

    named: Named
    mod: bool
    end: int


@lru_cache(maxsize=512)
def is_one_roll(text: str) -> bool:
    """Whether the text is one roll that has no bare name. If so, no character changes that."""
    try:
        Parser(text).parse()
    except Refusal:
        return False
    return True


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


class BareNameParser(Parser):
    """A parser for which a known name needs no braces. Each becomes a `Reference`."""

    def __init__(self, typed: str, names: Names, *, bare: bool = True) -> None:
        super().__init__(typed)
        self._names = names
        self._cursor.bare_names = bare
        self._in_target = False

    @property
    def _at_first_term(self) -> bool:
        return self._terms == 1 and not self._depth

    def _parse_other(self, typed: str) -> Parsed:
        return BareNameParser(typed, self._names, bare=self._cursor.bare_names).parse()

    def _name_next(self) -> NameMatch | None:
        cursor = self._cursor
        return name_at(cursor, cursor.at, self._names) if cursor.bare_names else None

    def _opening(self) -> int:
        # A saved roll may begin with a word of the notation: Roll with punch.
        return 1 if self._name_next() else super()._opening()

    def _target(self, tree: Node, first: Token) -> Test | None:
        self._in_target = True
        return super()._target(tree, first)

    def _term(self) -> Node:
        cursor = self._cursor
        token, sign = cursor.next, cursor.last.text
        if not (found := self._name_next()):
            self._check_is_no_lost_name()
            return super()._term()
        named, mod, end = found
        cursor.skip_to(end)
        if self._at_first_term and isinstance(named.value, int):
            if not self._dice_follow():
                raise Refusal(
                    f"{named.name} is a number, not a roll. Add it to dice, as in "
                    f"2d6+{named.name}, or roll under it, as in d100<={named.name}."
                )
            sign = "+" if cursor.next.text == "+" else ""
        if named.is_attribute and not mod and sign not in COMPARING:
            if self._in_target or sign not in ("+", "-"):
                raise cursor.refusal(
                    f"Here {named.name} could be the score or its modifier. "
                    f"Write {{{named.name}}} or {{{named.name}.mod}}.",
                    token,
                )
            named, mod = self._names.find(named.name, True) or named, True
        return self._named(Reference(named.name, mod), named, token)

    def _named(self, reference: Reference, named: Named, place: Token) -> Node:
        self._references.append(reference)
        return reference

    def _dice_follow(self) -> bool:
        return any(token.text in ("d", "df") for token in self._cursor.tokens[self._cursor.at :])

    def _check_is_no_lost_name(self) -> None:
        """Refuse words that stand where only a name could, in the character's own terms."""
        cursor = self._cursor
        token = cursor.next
        words = _WORDS.match(cursor.typed, token.start)
        if not (cursor.bare_names and words) or dice_word_hint(token.text):
            return
        if not self._at_first_term:
            raise cursor.refusal(self._names.missing(words[0]), token)
        numbered = cursor.peek().number is not None and not cursor.peek().spaced
        if not numbered and not self._dice_follow():
            raise cursor.refusal(
                f"{quote(words[0])} is not dice, such as 2d6+3. {self._names.missing(words[0])}",
                token,
            )
