"""Reading names without braces: 2D+Pilot+Dex 8+, d100<=Trust, Sword+2.

Only the character can tell where such a name ends and a label begins, so it is asked as the
roll is read.
"""

import re
from functools import lru_cache

from dice.errors import Refusal
from dice.notation.advice.doubtful_labels import ask_about_numbers, ask_about_saved_rolls
from dice.notation.advice.offers import Edit
from dice.notation.names import Named, NameMatch, Names, missing_in_sum, name_at
from dice.notation.reading.parser import Outline, Parser
from dice.notation.reading.tokens import Token
from dice.notation.reading.vocabulary import COMPARING, dice_word_hint
from dice.notation.tree import Node, Pool, Reference, Test
from dice.wording import quote

_WORDS = re.compile(r"[^\W\d_]+(?:[ .][^\W\d_]+)*")


@lru_cache(maxsize=512)
def is_one_roll(text: str) -> bool:
    """Whether the text is one roll that has no bare name. If so, no character changes that."""
    try:
        Parser(text, settled=True).parse()
    except Refusal:
        return False
    return True


class BareNameParser(Parser):
    """A parser for which a known name needs no braces. Each becomes a `Reference`."""

    def __init__(self, typed: str, names: Names, settled: bool) -> None:
        super().__init__(typed, settled)
        self._names = names
        self._cursor.bare_names = not is_one_roll(typed)
        self._begins_with: Edit | None = None
        """The name of the saved roll that this roll begins with, at its place."""

    @property
    def _at_first_term(self) -> bool:
        return self._terms == 1 and not self._depth

    def _parse_other(self, typed: str) -> Outline:
        return BareNameParser(typed, self._names, settled=True).parse()

    def _name_next(self) -> NameMatch | None:
        cursor = self._cursor
        return name_at(cursor, cursor.at, self._names) if cursor.bare_names else None

    def _opening(self) -> int:
        # A saved roll may begin with a word of the notation: Roll with punch.
        return 1 if self._name_next() else super()._opening()

    def _ask_about_label(self, label: Edit, tree: Node, test: Test | None, end: int) -> None:
        super()._ask_about_label(label, tree, test, end)
        ask_about_saved_rolls(self._cursor, self._names, label, self._begins_with)
        if isinstance(tree, Pool) and not self._begins_with:
            ask_about_numbers(self._cursor, self._names, label, tree, test, end)

    def _term(self) -> Node:
        cursor = self._cursor
        token, sign = cursor.next, cursor.last.text
        if not (found := self._name_next()):
            self._check_is_no_lost_name()
            return super()._term()
        named, mod, end = found
        cursor.skip_to(end)
        if self._at_first_term and isinstance(named.value, str):
            self._begins_with = Edit(token.start, end, named.name)
        if self._at_first_term and isinstance(named.value, int):
            if not self._dice_follow():
                check = self._names.check_on(named.name)
                raise Refusal(f"{named.name} is a number, not a roll. Give dice too, like {check}.")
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
        """What a known name stands for in the tree."""
        return self._braced(reference, place)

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
            raise cursor.refusal(missing_in_sum(self._names, words[0], mod=False), token)
        numbered = cursor.peek().number is not None and not cursor.peek().spaced
        if not numbered and not self._dice_follow():
            raise cursor.refusal(
                f"{quote(words[0])} is not dice, such as 2d6+3. {self._names.missing(words[0])}",
                token,
            )
