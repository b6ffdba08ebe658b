"""Reading names without braces: 2D+Pilot+Dex 8+, d100<=Trust, Sword+2.

Only the character can tell where such a name ends and a label begins, so it is asked as the
roll is read. A number's name with no dice after it, as in Stealth+2, asks for the game's check.
"""

import re
from dataclasses import replace
from functools import lru_cache

from dice.errors import Refusal
from dice.notation.advice.doubtful_arithmetic import ask_about_x_before_name
from dice.notation.advice.doubtful_labels import (
    ask_about_checks,
    ask_about_numbers,
    ask_about_saved_rolls,
)
from dice.notation.advice.offers import Edit
from dice.notation.checks import CHECK, CHECK_WORDS, SUBJECT, counts_dice, rolls_under
from dice.notation.limits import check_arithmetic
from dice.notation.names import Named, NameMatch, Names, missing_in_sum, name_at
from dice.notation.reading.parser import Outline, Parser
from dice.notation.reading.tokens import Token
from dice.notation.reading.vocabulary import ADVANTAGES, COMPARING, DIE_LETTERS, dice_word_hint
from dice.notation.tree import Node, Pool, Reference, Test, leaves, pools_of
from dice.wording import quote

_WORDS = re.compile(r"[^\W\d_]+(?:[ .][^\W\d_]+)*")
_SKILL = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*(?: ?\([\w -]+\))?")
_AFTER_SKILL = re.compile(
    rf" (?:{'|'.join((*ADVANTAGES, *CHECK_WORDS, 'dc', 'dr', 'vs', 'with', 'at'))})\b.*", re.I
)
_DICE = re.compile(r"(?<![a-z])\d*d(?:\d+|%|f)?(?![a-z])")
_SMALL_DIE = re.compile(r"1?d(?:4|6|8|10|12)")
_OF_A_CHECK = re.compile(r"\b(?:dc|adv|dis)|[<>]|\d[-+]\s*$")
_FACE = re.compile(r"\s*([<>]=?)\s*(\d+)|\s+(\d+)\+")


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
        self._checked: Edit | None = None
        """The same for the name whose check it is."""
        self._checks_a_score = False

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
        if self._checked:
            ask_about_checks(self._cursor, self._names.aside, label, self._checked)
        elif isinstance(tree, Pool) and not self._begins_with:
            ask_about_numbers(self._cursor, self._names.aside, label, tree, test, end)

    def _factor(self) -> Node:
        cursor = self._cursor
        token, node = cursor.next, super()._factor()
        follows = cursor.next.text in DIE_LETTERS and not cursor.next.spaced
        if follows and any(isinstance(one, Reference) for one in leaves(node)):
            node = self._counted(node, token)
            self._asides()
        return node

    def _term(self) -> Node:
        cursor = self._cursor
        token, sign = cursor.next, cursor.last.text
        found = self._name_next()
        if asked := self._check(found) if self._at_first_term else self._lacking_skill(found):
            return asked
        if not found:
            self._check_is_no_lost_name()
            return super()._term()
        named, mod, end = found
        if isinstance(named.value, str):
            ask_about_x_before_name(cursor)
        if named.is_table:
            cursor.table_end = end
            if not self._at_first_term:
                cause = f"{named.name} is a table, so it cannot stand inside another roll."
                ways = f"Put it first, as in {named.name}+2, or repeat it with 2#{named.name}."
                cursor.doubt(cause, token, {}, ways)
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

    def _check(self, found: NameMatch | None) -> Node | None:
        """Take a first name that asks for a check, if the character's game has one for it."""
        cursor = self._cursor
        token = cursor.next
        if found and (found.mod or isinstance(found.named.value, str)):
            return None
        name, end = (found.named.name, found.end) if found else self._unknown_skill()
        dice = _DICE.findall(cursor.plain.lower(), end) if self._dice_follow() else []
        if not name or not all(_SMALL_DIE.fullmatch(one) or one[-1] == "d" for one in dice):
            return None
        if not (named := self._names.find(name + CHECK, False)):
            return None
        place = Edit(token.start, end, name)
        if dice and not self._is_aided(place, found, named, dice):
            return None
        self._ask_about_slips(place, named, f"{{{name}{CHECK}}}")
        # Mörk Borg's word for it.
        tokens = cursor.tokens
        tokens[:] = [replace(it, text="dc") if it.text == "dr" else it for it in tokens]
        cursor.skip_to(end)
        cursor.skip(*CHECK_WORDS)
        self._ask_about_modifier(place, named)
        self._begins_with = self._checked = place
        self._checks_a_score = bool(found and found.named.is_attribute)
        return self._named(Reference(name + CHECK, False), named, token)

    def _lacking_skill(self, found: NameMatch | None) -> Node | None:
        """Take a skill that is added to a score's check, if the game has a value for lacking it."""
        cursor = self._cursor
        if found or not self._checks_a_score or cursor.last.text != "+":
            return None
        token, (name, end) = cursor.next, self._unknown_skill()
        named = self._names.find(name + CHECK, False) if name else None
        if not (named and named.asked and named.asked.unskilled is not None):
            return None
        self._ask_about_slips(Edit(token.start, end, name), named, named.asked.number)
        cursor.skip_to(end)
        return self._braced(Reference(name, False, default=named.asked.unskilled), token)

    def _unknown_skill(self) -> tuple[str, int]:
        """The words that come next, if they could name a skill, and where they end."""
        cursor = self._cursor
        token, after = cursor.next, cursor.peek()
        words = _SKILL.match(cursor.typed, token.start)
        numbered = after.number is not None and not after.spaced
        if not (cursor.bare_names and words) or numbered or dice_word_hint(token.text):
            return "", token.start
        name = _AFTER_SKILL.sub("", words[0])
        return name, token.start + len(name)

    def _ask_about_slips(self, place: Edit, named: Named, lacking: str) -> None:
        cursor = self._cursor
        if named.asked and named.asked.near:
            offers = {
                cursor.edited(place._replace(text=it)): f"for {it}" for it in named.asked.near
            }
            offers[cursor.edited(place._replace(text=lacking))] = "to roll unskilled"
            cursor.doubt(f"The character has no {quote(place.text)}.", cursor.next, offers)

    def _is_aided(
        self, place: Edit, found: NameMatch | None, named: Named, dice: list[str]
    ) -> bool:
        """Whether these dice are added to a check, as in Stealth+1d4. Str+1d4 is a dagger."""
        cursor, roll = self._cursor, str(named.value)
        if counts_dice(roll) and all(one[-1] == "d" for one in dice):
            return True
        if not found or rolls_under(roll) or not all(map(_SMALL_DIE.fullmatch, dice)):
            return False
        if named.asked and named.asked.of_game:
            return True
        if not found.named.is_attribute or _OF_A_CHECK.search(cursor.plain.lower(), place.end):
            alone = f"{{{place.text}{'.mod' * found.named.is_attribute}}}"
            offers = {
                cursor.edited(place._replace(text=f"{{{place.text}{CHECK}}}")): "for the check",
                cursor.edited(place._replace(text=alone)): "for those dice alone",
            }
            cursor.doubt(f"Is this a check on {place.text}, with dice added?", cursor.next, offers)
        return False

    def _ask_about_modifier(self, place: Edit, named: Named) -> None:
        """Games that roll a d20 under a score disagree on whether +2 helps."""
        cursor, roll = self._cursor, str(named.value)
        sign, number = cursor.next, cursor.peek()
        is_modified = sign.text in ("+", "-") and number.number is not None
        if is_modified and named.asked and re.fullmatch(rf"1?d20 ?<=? ?{re.escape(SUBJECT)}", roll):
            on_die = named.asked.filled(roll.replace("d20", f"d20{sign.text}{number.text}"))
            offers = {
                cursor.edited(
                    Edit(place.start, sign.start, f"{{{place.text}{CHECK}}}")
                ): "for the score",
                cursor.edited(Edit(place.start, number.end, on_die)): "for the die",
            }
            cursor.doubt(
                f"Does {sign.text}{number.text} change {place.text}, or the die?", sign, offers
            )

    def _counted(self, node: Node, place: Token) -> Node:
        """The dice that follow names in braces, which count them: {Prowl}d6, ({Wits}+1)d6."""
        cursor = self._cursor
        count = 0 if pools_of(node) else int(check_arithmetic(node)[0])
        if count < 1:
            typed = quote(cursor.typed[place.start : cursor.last.end])
            cause = f"{typed} is {'no number' if pools_of(node) else count}, so it counts no dice."
            raise cursor.refusal(f"{cause} Write the number instead.", place)
        cursor.tokens[cursor.at - 1] = replace(cursor.last, text=str(count), number=count)
        cursor.back_to(cursor.at - 1)
        pool, end = super()._term(), cursor.last.end
        face = _FACE.match(cursor.plain, end)
        if face and isinstance(pool, Pool) and not pool.steps:
            number, dice = int(face[2] or face[3]), cursor.typed[place.start : end]
            counting = Edit(end, face.end(), f"cs{face[1] or '>='}{number}")
            offers = {
                cursor.edited(Edit(place.start, end, f"({dice})")): "to test the total",
                cursor.edited(counting): "to count the dice that pass",
            }
            if isinstance(pool.sides, int) and number <= pool.sides:
                cursor.doubt("This could test the total or count successes.", cursor.next, offers)
        return pool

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
