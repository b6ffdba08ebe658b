"""From tokens to a tree.

    roll    = [command] [label] [repeats] [advantage] sum [target] [advantage] [label]
    sum     = product {("+" | "-") product}
    product = factor {("*" | "x" | "/") factor}
    factor  = ("+" | "-") factor | (pool | number | reference | group) {note | advantage}
    group   = [rounding] "(" sum ")" | ("max" | "min") "(" options ")" | "{" options "}" keep
    options = [repeats] sum {"," [repeats] sum}

The parser never skips: each token is given a meaning, or the roll is refused at that token.
Where a player could mean two things, it asks, through `Cursor.doubt`.
"""

from typing import NamedTuple

from dice.errors import Refusal
from dice.notation.advice.doubtful_arithmetic import (
    Product,
    ask_about_lone_number,
    ask_about_slash,
    ask_about_x,
)
from dice.notation.advice.doubtful_labels import ask_about_rule_words
from dice.notation.advice.offers import Edit, caution_lines, reads
from dice.notation.advice.other_rollers import check_opening, explosion_offer
from dice.notation.bounds import span
from dice.notation.in_words import tell_roll
from dice.notation.limits import MAX_NESTING, MAX_TERMS, check_dice, divisor_fault
from dice.notation.reading.advantage import (
    D100,
    ask_about_tens_dice,
    judged,
    swapped,
    take_tens_dice,
    tens_dice_are_next,
    with_advantage,
    with_tens_dice,
)
from dice.notation.reading.brackets import (
    check_is_no_thousand,
    extreme,
    rounded,
    take_end,
    take_reference,
)
from dice.notation.reading.labels import (
    marked_label,
    take_first_label,
    take_label,
    take_note,
    unreadable,
)
from dice.notation.reading.pools import take_pool
from dice.notation.reading.prefixes import check_is_no_advantage, skip_command, take_repeats
from dice.notation.reading.targets import (
    ask_about_pool,
    check_is_no_count,
    function_is_next,
    take_open_end,
    take_short_target,
    target_is_next,
)
from dice.notation.reading.tokens import Cursor, Token
from dice.notation.reading.vocabulary import ADVANTAGES, COMPARING, DIE_LETTERS, dice_word_hint
from dice.notation.spelling import spell_roll
from dice.notation.tree import (
    Band,
    Binary,
    End,
    Negate,
    Node,
    Number,
    Pool,
    Reference,
    Test,
    leaves,
)

_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Outline(NamedTuple):
    """A roll that has been read. Its references may still lack a character's values."""

    tree: Node
    repeats: int
    test: Test | None
    label: str
    cautions: tuple[str, ...] = ()
    advantage: str = ""
    """Words such as "adv" that may be for a saved roll's dice. `tree` and `text` lack them."""
    dice_names: tuple[str, ...] = ()
    """Each name that stood for dice inside the roll, with those dice."""
    saved: str = ""
    """The name of the saved roll that it begins with, if any."""
    bands: tuple[Band, ...] = ()

    @property
    def text(self) -> str:
        return spell_roll(self.tree, self.repeats, self.test)

    @property
    def reading(self) -> str:
        return tell_roll(self.tree, self.repeats, self.test, values=False)

    @property
    def parts(self) -> tuple[Node, ...]:
        """The tree, and that of any target."""
        return (self.tree, self.test.against) if self.test else (self.tree,)

    @property
    def references(self) -> tuple[Reference, ...]:
        """The scores that the roll names, each once, in the order written."""
        used = [it for part in self.parts for it in leaves(part) if isinstance(it, Reference)]
        return tuple(dict.fromkeys(used)) if used else ()


class Parser:
    """Reads one roll by recursive descent, with a method for each rule of the grammar."""

    def __init__(self, typed: str, settled: bool = False) -> None:
        self._cursor = Cursor(typed, settled)
        self._pools: list[Pool] = []
        self._notes: list[str] = []
        self._advantage: tuple[Token, int] | None = None
        self._tens: tuple[Token, int] | None = None
        """The word for bonus dice, and their number less that of penalty dice."""
        self._unmarked: list[Edit] = []
        """For each label that could be more than a label, the edit that would mark it as one."""
        self._in_target = self._has_target = self._is_modified = False
        self._terms = 0
        self._depth = 0

    def parse_with_cautions(self) -> Outline:
        """The roll, with a line for each form in it that another roller reads otherwise."""
        roll, cursor = self.parse(), self._cursor
        if not cursor.cautions:
            return roll
        lines = caution_lines(cursor.typed, cursor.cautions, reads(self._parse_other))
        return roll._replace(cautions=lines)

    def parse(self) -> Outline:
        cursor = self._cursor
        repeats = self._opening()
        first = cursor.next
        check_is_no_advantage(cursor)
        tree = self._sum()
        end = cursor.last.end
        test = self._target(tree, first)
        self._asides()
        opener, label = cursor.next, take_label(cursor)
        if label and opener.text not in ("#", "//"):
            self._unmarked.append(marked_label(cursor, opener.start, len(cursor.typed)))
        if isinstance(tree, Number) and first.number is not None:
            ask_about_lone_number(cursor, first)
        if self._tens and self._tens[1]:
            tree = self._with_tens_dice(tree, *self._tens)
        if self._advantage:
            tree = self._advantaged(tree, *self._advantage)
        if test:
            tree = self._judged(tree, test)
        check_dice([(self._pools, repeats)])
        for unmarked in () if cursor.settled else self._unmarked:
            self._ask_about_label(unmarked, tree, test, end)
            ask_about_rule_words(cursor, unmarked, tree, repeats, test)
        if self._notes:
            label = ", ".join(filter(None, (*self._notes, label)))
        return Outline(tree, repeats, test, label)

    def _parse_other(self, typed: str) -> Outline:
        return Parser(typed, settled=True).parse()

    def _opening(self) -> int:
        """Take what stands before the first term, and return the number of repeats."""
        cursor = self._cursor
        skip_command(cursor)
        if not cursor.next.text:
            raise Refusal("There is nothing to roll. Write something like 2d6+3.")
        check_opening(cursor)
        opener = cursor.next
        if label := take_first_label(cursor):
            self._notes.append(label)
            if opener.text != "[":
                self._unmarked.append(marked_label(cursor, opener.start, cursor.last.end))
        cursor.start = cursor.next.start
        repeats = take_repeats(cursor)
        self._asides()
        return repeats

    def _sum(self) -> Node:
        cursor = self._cursor
        start = cursor.next.start
        node = self._product(start, None)
        while cursor.next.text in ("+", "-"):
            sign, self._is_modified = cursor.take(), True
            node = Binary("+" if sign.text == "+" else "-", node, self._product(start, node))
        return node

    def _product(self, sum_start: int, before: Node | None) -> Node:
        cursor = self._cursor
        start = cursor.next.start
        node = self._factor()
        while cursor.next.text in ("*", "x", "/"):
            left = Product(node, start, sum_start, before)
            if cursor.next.text == "x":
                ask_about_x(cursor, left, self._pools[-1] if self._pools else None)
            elif cursor.next.text == "/":
                ask_about_slash(cursor, left)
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
            raise self._cursor.refusal(
                f"A roll can have at most {MAX_TERMS} terms. Shorten it.", place
            )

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
        return self._braced(take_reference(cursor), token)

    def _braced(self, reference: Reference, place: Token) -> Node:
        """What a name in braces stands for in the tree."""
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
            opener = cursor.take() if token.text.isalpha() else token
            node = self._sum()
            self._close(opener)
            node = node if opener is token else rounded(cursor, token, node)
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
                "out. Put a space before a target, as in 2d6 8+.",
                last,
            )
        if token.text == last.text == "*":
            return cursor.refusal(
                "Dice or a number are missing before “*”, and ** is no power here. Take one out.",
                token,
            )
        if token.text.isalpha() and last.text in ("+", "-") and not dice_word_hint(token.text):
            return cursor.refusal(
                f"{cursor.quoted(token)} is not dice or a number, and this roll has no character "
                "to take it from. Write the number instead.",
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
        while (text := (word := cursor.next).text) not in ("", "+", "-"):
            if text in ("with", "at", ",") and cursor.peek().text in ADVANTAGES:
                cursor.take()
            elif text in ADVANTAGES:
                if self._advantage:
                    raise cursor.refusal(
                        "Advantage or disadvantage can be given only once. "
                        "For the best of three, write 3d20kh1.",
                        cursor.next,
                    )
                self._advantage = cursor.take(), len(self._pools)
            elif tens_dice_are_next(cursor) and (dice := self._take_tens_dice()):
                self._tens = word, dice + (self._tens[1] if self._tens else 0)
            elif text == "[" and self._terms and (note := take_note(cursor)) is not None:
                self._notes.append(note)
            else:
                return

    def _advantaged(self, tree: Node, word: Token, read: int) -> Node:
        at, changed = with_advantage(self._cursor, word, self._pools, read)
        plain, self._pools[at] = self._pools[at], changed
        return swapped(tree, plain, changed)

    def _judged(self, tree: Node, test: Test) -> Node:
        if self._advantage and test.comparison == "=":
            cause = "Against an exact target, neither a high die nor a low one is better."
            self._cursor.doubt(cause, self._advantage[0], {}, "Say which to keep, as in 2d20kh1.")
        return judged(tree, test.comparison)

    def _has_one_d100(self) -> bool:
        return self._pools == [D100]

    def _take_tens_dice(self) -> int:
        cursor = self._cursor
        # After a modifier, the word may be what the modifier is: d100+10 bonus.
        if not self._has_one_d100() or (self._is_modified and cursor.last.end != cursor.pool_end):
            return 0
        return take_tens_dice(cursor, self._has_target)

    def _with_tens_dice(self, tree: Node, word: Token, bonus: int) -> Node:
        plain, self._pools[0] = self._pools[0], with_tens_dice(self._cursor, word, bonus)
        return swapped(tree, plain, self._pools[0])

    def _ask_about_label(self, label: Edit, tree: Node, test: Test | None, end: int) -> None:
        """Ask about a label that may be meant to change the roll, whose sum stops at `end`."""
        if self._has_one_d100():
            ask_about_tens_dice(self._cursor, label)

    def _target(self, tree: Node, first: Token) -> Test | None:
        cursor = self._cursor
        sign = cursor.next
        self._in_target = True
        self._has_target |= sign.text in (*COMPARING, "dc") or sign.number is not None
        if sign.spaced and target_is_next(cursor):
            return ask_about_pool(cursor, tree, take_short_target(cursor), first, sign)
        if sign.text == "dc" and cursor.peek().number is not None:
            cursor.take()
            number = Number(cursor.take_number())
            test = Test("<=" if take_open_end(cursor, "=") == "<=" else ">=", number)
            return ask_about_pool(cursor, tree, test, first, sign)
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
            raise cursor.refusal("A roll can have only one target. Take one out.", cursor.next)
        if (first.number is not None or first.text == "+") and not self._advantage:
            check_is_no_count(cursor, tree, test, first, sign)
        return test
