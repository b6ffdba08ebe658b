"""Where the dice end, and a target or a label begins."""

import re

from dice.notation.reading.tokens import Cursor, Token
from dice.notation.reading.vocabulary import ADVANTAGES, FUNCTIONS, JOINING, OPEN_ENDS, STEP_WORDS
from dice.notation.tree import Comparison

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
