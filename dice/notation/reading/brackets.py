"""In brackets: a name, as in {Dex.mod}, or a group, as in max(d8, d6) and ceil(d6/2)."""

import re

from dice.notation.limits import MAX_NUMBER
from dice.notation.reading.steps import take_step
from dice.notation.reading.tokens import INVISIBLE, Cursor, Token
from dice.notation.spelling import spell
from dice.notation.tree import (
    Binary,
    Drop,
    End,
    Extreme,
    Keep,
    Node,
    Number,
    Pool,
    Reference,
    leaves,
)
from dice.wording import shortened

_NAME = re.compile(r"\s*(\w[^+*<>=!]*?)\s*([.\s]\s*(?:mod|dm)\s*)?", re.IGNORECASE)
_DICE_OR_NUMBER = re.compile(r"\d*d\d(?!\w* \w)|\d+$", re.IGNORECASE)
_DEFAULT = re.compile(r"\s*([+-]?)\s*(\d+)\s*")


def extreme(cursor: Cursor, place: Token, which: End, options: list[Node]) -> Extreme:
    if len(options) == 1:
        word = "max" if which == "highest" else "min"
        raise cursor.refusal(
            f"{word} chooses among two or more totals, as in {word}(d8, d6) or {word}(2#3d6). "
            f"For the {which} die of several, write 3d6k{which[0]}1.",
            place,
        )
    return Extreme(which, tuple(options))


def take_end(cursor: Cursor, opener: Token, options: int) -> End:
    """Take the keep or drop after a list in braces. It must leave one total."""
    place = cursor.next
    match take_step(cursor, Pool(options, 6)):
        case Keep("highest" | "lowest" as which, 1):
            return which
        case Drop(which, count) if count == options - 1:
            return "highest" if which == "lowest" else "lowest"
    raise cursor.refusal(
        "A list in braces keeps one total. Write {d8, d6}kh1 for the highest, or kl1 for the "
        "lowest, or join the dice with + to add them.",
        place if place.text else opener,
    )


def check_is_no_thousand(cursor: Cursor, option: Node) -> None:
    """Refuse a comma after an option that could be inside a number: max(d2000, 1,500)."""
    if cursor.is_thousands_comma(cursor.at) and isinstance([*leaves(option)][-1], Number):
        raise cursor.refusal(
            "This comma could separate two totals or be inside a number. "
            "Put a space after it, or write 1000 for 1,000.",
            cursor.next,
        )


def rounded(cursor: Cursor, word: Token, node: Node) -> Node:
    """The inside of floor() or ceil(), where it can be rounded as its one division is made."""
    divides = isinstance(node, Binary) and node.operator == "/"
    parts = (node.left, node.right) if divides and isinstance(node, Binary) else (node,)
    if any("/" in spell(part) for part in parts):
        raise cursor.refusal(
            f"Each division is rounded by itself, so {word.text} takes only one, made last, "
            f"as in {word.text}((2d6+1)/2).",
            word,
        )
    return Binary("/up", *parts) if divides and word.text == "ceil" else node


def take_reference(cursor: Cursor) -> Reference:
    token = cursor.take()
    inside = cursor.plain[token.start + 1 : token.end - 1].replace(INVISIBLE, "")
    named, bar, fallback = inside.partition("|")
    found = _NAME.fullmatch(named)
    if not found or _DICE_OR_NUMBER.match(found[1]):
        raise cursor.refusal(
            "Braces hold the name of a score or trait. To group dice, use round brackets.",
            token,
        )
    default = _DEFAULT.fullmatch(fallback)
    # The name as typed: a letter that looks like x is not always one.
    typed = cursor.typed[token.start + 1 : token.end - 1]
    name = typed[slice(*found.span(1))] if len(typed) == len(inside) else found[1]
    if bar and (not default or int(default[2]) > MAX_NUMBER):
        limit = f" up to {MAX_NUMBER:,}" if default else ""
        raise cursor.refusal(
            f"The default after | must be a whole number{limit}, as in "
            f"{{{shortened(name, 40)}{'.mod' if found[2] else ''}|0}}.",
            token.start + 1 + len(named),
        )
    number = int(default[1] + default[2]) if default else None
    return Reference(" ".join(name.split()), mod=bool(found[2]), default=number)
