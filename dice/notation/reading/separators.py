"""Where one roll of a command ends and the next begins.

A comma or semicolon also starts a label, joins words that change the dice, and slips into
numbers. It parts two rolls only where what follows holds dice.
"""

import re

from dice.notation.names import Names, name_at
from dice.notation.reading.tokens import Cursor

_DICE = re.compile(r"\d\s*d(?![a-z]{3})|(?<![^\W\d])d\s*[\d%]|\bdf\b|\{", re.IGNORECASE)


def split_rolls(text: str, names: Names | None) -> list[str]:
    cursor = Cursor(text)
    tokens = cursor.tokens
    marks, depth = [], 0
    for at, token in enumerate(tokens):
        depth = max(depth + (token.text in ("(", "[", "{")) - (token.text in (")", "]", "}")), 0)
        if at and not depth and token.text in (",", ";") and not _is_in_a_number(cursor, at):
            marks.append(at)
    pieces, start = [], 0
    for mark, following in zip(marks, (*marks[1:], len(tokens) - 1), strict=False):
        after = cursor.plain[tokens[mark].end : tokens[following].start]
        if _DICE.search(after) or (names and _names_dice(cursor, mark + 1, names)):
            pieces.append(cursor.typed[start : tokens[mark].start].strip())
            start = tokens[mark].end
    return [*pieces, cursor.typed[start:].strip()] if pieces else [text]


def _is_in_a_number(cursor: Cursor, at: int) -> bool:
    """Whether a comma could be a decimal point or mark thousands: 1d6*1,5+1d4."""
    before, comma, after, then = (cursor.peek(at + step) for step in (-1, 0, 1, 2))
    if comma.text != "," or before.number is None or after.number is None or after.spaced:
        return False
    return then.text not in ("d", "df", "#") or cursor.is_thousands_comma(at)


def _names_dice(cursor: Cursor, at: int, names: Names) -> bool:
    """Whether a saved roll comes next, perhaps with repeats."""
    found = name_at(cursor, at + 2 * (cursor.peek(at + 1).text == "#"), names)
    return found is not None and isinstance(found.named.value, str)
