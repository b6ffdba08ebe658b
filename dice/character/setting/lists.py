"""A text trait as a list, to which Gear+Rope adds and from which Gear-Rope takes."""

import re

from dice.character.changes import TypedChange, is_formula, number_in, rolled_now, text_in
from dice.character.sheet_names import SheetNames
from dice.character.traits import NAME_LIMIT, SUMS, Tracker, is_hit_points, split_part
from dice.notation.reading.tokens import plain_text
from dice.wording import fold

_BETWEEN = re.compile(r"[,;](?!\d{3}\b)(?![^()\[\]]*[)\]])")
_A_CHANGE = re.compile(r"[=+:]|- ?\d|\d$")


def items_of(text: str) -> list[str]:
    return [item.strip() for item in _BETWEEN.split(text) if item.strip()]


def typed_items(change: TypedChange) -> list[str]:
    return items_of(text_in(change.value) or change.value)


def place_of(item: str, held: list[str]) -> int | None:
    return next((at for at, one in enumerate(held) if fold(one) == fold(item)), None)


def list_change(names: SheetNames, typed: str) -> TypedChange | None:
    """The change, if it adds words to a text or to a new name, or takes words from a text."""
    opening = re.split("[=:]", plain_text(typed))[0][: NAME_LIMIT + 4]
    readings = [
        TypedChange(
            text_in(name := typed[: sign.start()].strip()) or name,
            "",
            sign[0],
            typed[sign.end() :].strip().removeprefix("=").strip(),
            exact=bool(text_in(name)),
            is_item=True,
        )
        for sign in re.finditer(r"(?<=.)[-+]", opening)
    ]
    if not any(_is_words(one.value) for one in readings):
        return None
    for one in reversed(readings):
        if meaning := names.meaning(split_part(one.name)[0]):
            return one if isinstance(meaning.value, str) and _is_words(one.value) else None
    new = next((one for one in readings if one.sign == "+"), None)
    if not (new and _is_words(new.value)) or split_part(new.name)[1]:
        return None
    amount = names.meaning(split_part(re.split(r"[-+*/]", new.value)[0])[0])
    counts = SUMS.search(new.name) or is_hit_points(new.name) or number_in(new.value) is not None
    return None if counts or (amount and isinstance(amount.value, int | Tracker)) else new


def may_be_item(typed: str) -> bool:
    """Whether an entry after a change to a list may be more of it, as in Gear+Rope, Lantern."""
    return _is_words(typed) and not _A_CHANGE.search(typed)


def _is_words(value: str) -> bool:
    if text_in(value):
        return True
    is_amount = is_formula(value) or rolled_now(value) or "=" in value
    return any(map(str.isalpha, value)) and not is_amount
