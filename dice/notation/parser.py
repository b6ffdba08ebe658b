"""From tokens to a tree.

    roll    = [command] [repeats] [advantage] sum [target] [advantage] [label]
    sum     = product {("+" | "-") product}
    product = factor {("*" | "x" | "/") factor}
    factor  = ("+" | "-") factor | (pool | number | reference | group) {note | advantage}
    group   = ["floor"] "(" sum ")" | ("max" | "min") "(" options ")" | "{" options "}" keep
    options = [repeats] sum {"," [repeats] sum}

The parser never backs up and never skips: each token is given a meaning, or the roll is
refused at that token.
"""

from typing import NamedTuple

from dice.errors import Refusal
from dice.notation.bounds import span
from dice.notation.braces import take_reference
from dice.notation.cautions import caution_lines
from dice.notation.characters import Cursor, Token
from dice.notation.doubts import note_spaced_count, note_x
from dice.notation.foreign import check_opening, explosion_offer
from dice.notation.groups import check_is_no_thousand, extreme, floored, take_end
from dice.notation.labels import take_label, take_note, unreadable
from dice.notation.limits import MAX_NESTING, MAX_TERMS, check_dice, divisor_fault
from dice.notation.lookahead import function_is_next, take_open_end, target_is_next
from dice.notation.offers import reads
from dice.notation.openings import check_is_no_advantage, skip_command, take_repeats
from dice.notation.pools import DIE_LETTERS, take_pool, with_advantage
from dice.notation.targets import check_is_no_count, take_short_target
from dice.notation.tree import (
    Binary,
    End,
    Negate,
    Node,
    Number,
    Pool,
    Reference,
    Test,
    leaves,
    with_leaves,
)
from dice.notation.vocabulary import ADVANTAGES, COMPARING, dice_word_hint

_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Parsed(NamedTuple):
    """The parts of a roll as the parser read them, before the limits are checked."""

    tree: Node
    repeats: int
    test: Test | None
    label: str
    references: tuple[Reference, ...]


class Parser:
    """Reads one roll by recursive descent, with a method for each rule of the grammar."""

    def __init__(self, typed: str) -> None:
        self._cursor = Cursor(typed)
        self._pools: list[Pool] = []
        self._references: list[Reference] = []
        self._notes: list[str] = []
        self._advantage: tuple[Token, int] | None = None
        self._terms = 0
        self._depth = 0

    def parse(self) -> Parsed:
        cursor = self._cursor
        repeats = self._opening()
        first = cursor.next
        check_is_no_advantage(cursor)
        note_spaced_count(cursor)
        tree = self._sum()
        test = self._target(tree, first)
        self._asides()
        label = take_label(cursor)
        if self._advantage:
            tree = self._advantaged(tree, *self._advantage)
        check_dice(self._pools, repeats)
        if self._notes:
            label = ", ".join(filter(None, (*self._notes, label)))
        return Parsed(tree, repeats, test, label, tuple(self._references))

    def cautions(self) -> tuple[str, ...]:
        """After `parse`, a line for each form in the roll that another roller reads otherwise."""
        cursor = self._cursor
        if not cursor.cautions:
            return ()
        return caution_lines(cursor.typed, cursor.cautions, reads(self._parse_other))

    def _parse_other(self, typed: str) -> Parsed:
        return Parser(typed).parse()

    def _opening(self) -> int:
        """Take what stands before the first term, and return the number of repeats."""
        skip_command(self._cursor)
        if not self._cursor.next.text:
            raise Refusal("There is nothing to roll. Write something like 2d6+3.")
        check_opening(self._cursor)
        repeats = take_repeats(self._cursor)
        self._asides()
        return repeats

    def _sum(self) -> Node:
        cursor = self._cursor
        node = self._product()
        while cursor.next.text in ("+", "-"):
            node = Binary("+" if cursor.take().text == "+" else "-", node, self._product())
        return node

    def _product(self) -> Node:
        cursor = self._cursor
        node = self._factor()
        while cursor.next.text in ("*", "x", "/"):
            if cursor.next.text == "x" and self._pools and not self._depth:
                note_x(cursor, self._pools[-1])
            sign = cursor.take()
            right = self._factor()
            # A divisor that rests on a character is checked once its value is known.
            known = sign.text == "/" and not any(isinstance(n, Reference) for n in leaves(right))
            if known and (fault := divisor_fault(span(right))):
                raise cursor.refusal(fault, sign)
            node = Binary("/" if sign.text == "/" else "*", node, right)
        return node

    def _factor(self) -> Node:
        cursor = self._cursor
        token = cursor.next
        listed = token.text == "{" and any(later.text == "," for later in cursor.tokens)
        if token.text in ("+", "-", "(", "[") or listed or function_is_next(cursor):
            node = self._nested()
        else:
            self._count_terms(1, token)
            node = self._term()
        self._asides()
        return node

    def _count_terms(self, more: int, place: Token) -> None:
        self._terms += more
        if self._terms > MAX_TERMS:
            raise self._cursor.refusal(f"A roll can have {MAX_TERMS} terms. Shorten it.", place)

    def _term(self) -> Node:
        cursor = self._cursor
        token = cursor.next
        numbered = token.number is not None
        if (cursor.peek() if numbered else token).text in DIE_LETTERS:
            self._pools.append(pool := take_pool(cursor, self._pools))
            return pool
        if numbered:
            return Number(cursor.take_number())
        if token.text[:1] != "{":
            raise self._missing_operand()
        self._references.append(reference := take_reference(cursor))
        return reference

    def _nested(self) -> Node:
        cursor = self._cursor
        token = cursor.take()
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise cursor.refusal(
                f"Brackets and signs go {MAX_NESTING} deep at most. Take some out.", token
            )
        node: Node
        if token.text in ("+", "-"):
            node = Negate(self._factor()) if token.text == "-" else self._factor()
        elif token.text == "{":
            options = self._options(token)
            node = extreme(cursor, token, take_end(cursor, token, len(options)), options)
        elif token.text in ("max", "min"):
            end: End = "highest" if token.text == "max" else "lowest"
            node = extreme(cursor, token, end, self._options(cursor.take()))
        else:
            opener = cursor.take() if token.text == "floor" else token
            node = self._sum()
            self._close(opener)
            node = node if opener is token else floored(cursor, token, node)
        self._depth -= 1
        return node

    def _options(self, opener: Token) -> list[Node]:
        cursor = self._cursor
        options: list[Node] = []
        while not options or cursor.skip(","):
            first, pools, terms = cursor.next, len(self._pools), self._terms
            repeats = take_repeats(cursor) if cursor.peek().text == "#" else 1
            options += [option := self._sum()] * repeats
            self._count_terms((self._terms - terms) * (repeats - 1), first)
            self._pools += self._pools[pools:] * (repeats - 1)
            check_is_no_thousand(cursor, option)
        self._close(opener)
        return options

    def _close(self, opener: Token) -> None:
        cursor = self._cursor
        closer = _CLOSERS[opener.text]
        if cursor.next.text in ("", ")", "]") and cursor.next.text != closer:
            raise cursor.refusal(f"This bracket is never closed. Add a {closer}.", opener)
        if cursor.next.text in COMPARING:
            raise cursor.refusal(
                "A target tests the whole roll. Put it after the brackets.", cursor.next
            )
        if not cursor.skip(closer):
            raise unreadable(cursor)

    def _missing_operand(self) -> Refusal:
        cursor = self._cursor
        token, last = cursor.next, cursor.last
        if last.text == "x" and self._pools:
            return cursor.unclear(
                "x multiplies, so it needs a number after it.",
                last,
                {explosion_offer(cursor, cursor.at - 1, "!"): "to explode the dice"},
                "Add one, as in 1d6x10.",
            )
        if not token.text and not self._terms:
            return cursor.refusal("There are no dice here. Add some, as in d20 or 2d6+3.", token)
        if not token.text:
            return cursor.refusal(
                f"Nothing follows the {cursor.quoted(last)}. Add dice or a number, or take it "
                "out. A target stands apart, as in 2d6 8+.",
                last,
            )
        if token.text == last.text == "*":
            return cursor.refusal(
                "Dice or a number are missing before “*”, and ** is no power here. Take one out.",
                token,
            )
        if token.text.isalpha() and last.text in ("+", "-") and not dice_word_hint(token.text):
            name = cursor.typed[token.start : token.end][:20]
            return cursor.refusal(
                f"{cursor.quoted(token)} is not dice or a number. For a character's score write "
                f"{{{name}}}, and for its modifier {{{name}.mod}}.",
                token,
            )
        if token.text in ("*", "/", ")", "]", *COMPARING):
            return cursor.refusal(
                f"Dice or a number are missing before {cursor.quoted(token)}. Add them.", token
            )
        return unreadable(cursor)

    def _asides(self) -> None:
        """Take any notes and advantage, which may stand between the terms."""
        cursor = self._cursor
        while True:
            text = cursor.next.text
            if text in ("with", "at", ",") and cursor.peek().text in ADVANTAGES:
                cursor.take()
            elif text in ADVANTAGES:
                if self._advantage:
                    raise cursor.refusal(
                        "Advantage or disadvantage can be given once. "
                        "For the best of three, write 3d20kh1.",
                        cursor.next,
                    )
                self._advantage = cursor.take(), len(self._pools)
            elif text == "[" and self._terms and (note := take_note(cursor)) is not None:
                self._notes.append(note)
            else:
                return

    def _advantaged(self, tree: Node, word: Token, read: int) -> Node:
        at, changed = with_advantage(self._cursor, word, self._pools, read)
        plain, self._pools[at] = self._pools[at], changed
        return with_leaves(tree, lambda leaf: changed if leaf is plain else leaf)

    def _target(self, tree: Node, first: Token) -> Test | None:
        cursor = self._cursor
        sign = cursor.next
        if sign.spaced and target_is_next(cursor):
            return take_short_target(cursor)
        if sign.text == "dc" and cursor.peek().number is not None:
            cursor.take()
            number = Number(cursor.take_number())
            return Test("<=" if take_open_end(cursor, "=") == "<=" else ">=", number)
        if sign.text not in COMPARING:
            return None
        cursor.take()
        pools = len(self._pools)
        against = self._sum()
        test = Test(take_open_end(cursor, COMPARING[sign.text]), against)
        if len(self._pools) > pools:
            raise cursor.refusal(
                "A target is a number, not dice. To set one roll against another, "
                "subtract it, as in 1d20-1d20>0.",
                sign,
            )
        if cursor.next.text in COMPARING:
            raise cursor.refusal("A roll can have one target. Take one out.", cursor.next)
        if (first.number is not None or first.text == "+") and not self._advantage:
            check_is_no_count(cursor, tree, test, first, sign)
        return test
