"""Where the dice end and a target or a label begins, and reading that target."""

import re
from dataclasses import replace

from dice.notation.advice.offers import Edit
from dice.notation.reading.tokens import Cursor, Token
from dice.notation.reading.vocabulary import ADVANTAGES, FUNCTIONS, JOINING, OPEN_ENDS, STEP_WORDS
from dice.notation.spelling import could_be_a_count, spell
from dice.notation.tree import Comparison, Explode, Node, Number, Pool, Reroll, Test

INITIALS = re.compile(r"(?:[^\W\d_]\. ?)+[^\W\d_](?!\w)")
"""Letters with stops between them, as in S.D.C. None of them is a dice word."""

_OPERANDS = ("(", "[", "d", "df", "+", "-")
_GOING_ON = frozenset((*STEP_WORDS, *ADVANTAGES, "x", "dc", "die", "dice", "and", "then"))
_AFTER_TARGET = re.compile(
    r"(?:(?P<sign>[+-])(?= ?(?:dm ?)?[+-]))? ?(?:dm ?)?"
    r"(?P<modifiers>(?:[+-] ?(?:\d+|\{[^{}]*\}) ?)*)(?P<rest>.*)",
    re.IGNORECASE,
)


def open_end_is_next(cursor: Cursor, ahead: int = 0) -> bool:
    return cursor.peek(ahead).text in JOINING and cursor.peek(ahead + 1).text in OPEN_ENDS


def take_open_end(cursor: Cursor, comparison: Comparison) -> Comparison:
    """What the comparison comes to with any "or more" or "and under" after its number."""
    if cursor.next.text not in JOINING or not open_end_is_next(cursor):
        return comparison
    word = cursor.take()
    worded = OPEN_ENDS[cursor.take().text]
    if comparison not in ("=", worded):
        raise cursor.refusal("These words and the sign before them disagree. Take one out.", word)
    return worded


def as_target(cursor: Cursor, number: Token) -> str:
    """The input with this number as its target, and any modifiers moved before it."""
    after = _AFTER_TARGET.match(re.sub(r"\s+", " ", cursor.typed[number.end :]))
    assert after, "every part is optional"
    roll = cursor.typed[: number.start].rstrip() + after["modifiers"]
    return " ".join(f"{roll} {number.text}{after['sign'] or '+'} {after['rest']}".split())


def target_is_next(cursor: Cursor) -> bool:
    """Whether a number with an open end, 8+ or 11- or 8 or more, comes next."""
    if cursor.next.number is None:
        return False
    sign = cursor.peek()
    if sign.text not in ("+", "-"):
        return sign.text in JOINING and open_end_is_next(cursor, 1)
    after = cursor.peek(2)
    if after.text in ("+", "-"):
        # 2D 8+ +1
        return cursor.next.spaced and not sign.spaced and after.spaced
    if function_is_next(cursor, 2) or (cursor.bare_names and _is_joined_word(after)):
        return False
    if sign.text == "-" and after.text in ("l", "h") and not after.spaced:
        # 4d6ro1-L
        return False
    if after.text == "[":
        return cursor.peek(3).text.isalpha() and cursor.peek(3).text not in _OPERANDS
    return not (after.number is not None or after.text in _OPERANDS or after.text[:1] == "{")


def function_is_next(cursor: Cursor, ahead: int = 0) -> bool:
    return cursor.peek(ahead).text in FUNCTIONS and cursor.peek(ahead + 1).text == "("


def _is_joined_word(token: Token) -> bool:
    """Whether this goes on from a sign as a name would: 2d6ro1+Str."""
    return token.text.isalpha() and not token.spaced and token.text not in (*_GOING_ON, "f")


def number_is_next(cursor: Cursor) -> bool:
    """Whether a number follows that belongs to the dice, rather than to a target."""
    token = cursor.next
    if token.number is None:
        return False
    return not (token.spaced and range_is_next(cursor))


def range_is_next(cursor: Cursor) -> bool:
    """Whether a number with an open end comes next, not counting a sign that stands apart."""
    return target_is_next(cursor) and (not cursor.peek().spaced or cursor.peek().text in JOINING)


def check_starts_no_name(cursor: Cursor, word: Token, remedy: str) -> None:
    """Refuse a word that could change the dice or begin a label, as in 2d6 best shot."""
    if label_is_next(cursor):
        raise cursor.refusal(
            f"{cursor.quoted(word)} could change the dice or begin a name for the roll. "
            f"{remedy} to change the dice, or give the name as the label option.",
            word,
        )


def initials_are_next(cursor: Cursor) -> bool:
    return bool(INITIALS.match(cursor.plain, cursor.next.start))


def label_is_next(cursor: Cursor) -> bool:
    text = cursor.next.text
    return text.isalpha() and (text not in _GOING_ON or initials_are_next(cursor))


def take_short_target(cursor: Cursor) -> Test:
    """Take a target that has no sign before it: 8+, 11-, 10 or more."""
    token = cursor.next
    number = Number(cursor.take_number())
    comparison: Comparison = "="
    if cursor.next.text in ("+", "-"):
        comparison = ">=" if cursor.take().text == "+" else "<="
    test = Test(take_open_end(cursor, comparison), number)
    if cursor.next.text in ("+", "-", "dm"):
        raise cursor.unclear(
            "A modifier goes before the target.",
            cursor.next,
            {as_target(cursor, token): "to change the roll by it"},
            "Move it there, as in 2d6+1 8+.",
        )
    return test


def ask_about_pool(cursor: Cursor, tree: Node, test: Test, first: Token, start: Token) -> Test:
    """The target that began at `start`, unless it may be for each of the dice: 5d10 8+."""
    is_pool = first.number is not None and isinstance(tree, Pool) and tree.count > 2
    if is_pool and could_be_a_count(_rolled_once(tree), test):
        dice, end = spell(tree), len(cursor.typed[: start.start].rstrip())
        counting = f"{dice}cs{test.comparison}{spell(test.against)}"
        offers = {
            cursor.edited(Edit(first.start, end, f"({dice})")): "to test the total",
            cursor.offer(first, cursor.last, counting): "to count the dice that pass",
        }
        cursor.doubt("This could test the total or count successes.", start, offers)
    return test


def _rolled_once(tree: Node) -> Node:
    """A pool without its reroll and explosion, through which Roll20 counts: 5d10ro1>7."""
    if not isinstance(tree, Pool):
        return tree
    steps = tuple(step for step in tree.steps if not isinstance(step, Reroll | Explode))
    return replace(tree, steps=steps)


def check_is_no_count(cursor: Cursor, tree: Node, test: Test, first: Token, sign: Token) -> None:
    """Refuse a target that could be meant as a count of successes.

    `first` begins the dice and `sign` the target, which has just been read.
    """
    if not could_be_a_count(tree if sign.spaced else _rolled_once(tree), test):
        return
    dice, face = spell(tree), spell(test.against)
    strict = test.comparison in ("<", ">")
    counting = f"{dice}cs{test.comparison}{'=' * strict}{face}"
    raise cursor.unclear(
        "This could test the total or count successes.",
        sign,
        {
            cursor.offer(first, sign, f"({dice}){' ' * sign.spaced}{sign.text}"): (
                "to test the total"
            ),
            cursor.offer(first, cursor.last, counting): (
                "to count as Roll20 does" if strict else "to count the dice that pass"
            ),
        },
        "Test the total as in (5d10)>7, or count as in 5d10cs>=7.",
    )
