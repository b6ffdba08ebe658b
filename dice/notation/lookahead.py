"""Where the dice end, and a target or a label begins."""

from dice.notation.characters import Cursor, Token
from dice.notation.vocabulary import ADVANTAGES, STEP_WORDS

_OPERANDS = ("(", "[", "d", "df", "+", "-")
_GOING_ON = frozenset((*STEP_WORDS, *ADVANTAGES, "x", "dc", "die", "dice", "and", "then"))


def target_is_next(cursor: Cursor) -> bool:
    """Whether a number with a sign after it, 8+ or 11-, ends the roll from here."""
    if cursor.next.number is None or cursor.peek().text not in ("+", "-"):
        return False
    after = cursor.peek(2)
    if after.text == "[":
        return cursor.peek(3).text.isalpha() and cursor.peek(3).text not in _OPERANDS
    return not (after.number is not None or after.text in _OPERANDS or after.text[:1] == "{")


def number_is_next(cursor: Cursor) -> bool:
    """Whether a number follows that belongs to the dice, rather than to a target."""
    token = cursor.next
    if token.number is None:
        return False
    return not (token.spaced and target_is_next(cursor) and not cursor.peek().spaced)


def check_starts_no_name(cursor: Cursor, word: Token, remedy: str) -> None:
    """2d6 best shot, 3d6 exploding barrel."""
    if label_is_next(cursor):
        raise cursor.refusal(
            f"{cursor.quoted(word)} could change the dice or begin a name for the roll. "
            f"{remedy} to change the dice, or give the name as the label option.",
            word,
        )


def label_is_next(cursor: Cursor) -> bool:
    text = cursor.next.text
    return text.isalpha() and text not in _GOING_ON
