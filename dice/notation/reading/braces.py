"""Reading a name in braces: {Dex}, {Dex.mod}, {HP.max}, {Pilot|-3}."""

import re

from dice.notation.limits import MAX_NUMBER
from dice.notation.reading.tokens import INVISIBLE, Cursor
from dice.notation.tree import Reference
from dice.wording import shortened

_NAME = re.compile(r"\s*(\w[^+*<>=!]*?)\s*([.\s]\s*(?:mod|dm)\s*)?", re.IGNORECASE)
_DICE_OR_NUMBER = re.compile(r"\d*d\d(?!\w* \w)|\d+$", re.IGNORECASE)
_DEFAULT = re.compile(r"\s*([+-]?)\s*(\d+)\s*")


def take_reference(cursor: Cursor) -> Reference:
    token = cursor.take()
    inside = cursor.plain[token.start + 1 : token.end - 1].replace(INVISIBLE, "")
    named, bar, fallback = inside.partition("|")
    found = _NAME.fullmatch(named)
    if not found or _DICE_OR_NUMBER.match(found[1]):
        raise cursor.refusal(
            "Braces name a character's score, as in {Dex} or {Dex.mod}. "
            "Use round brackets to group dice.",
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
