"""A text trait as a list, to which Gear+Rope adds and from which Gear-Rope takes."""

import re

from dice.character.changes import TypedChange, is_formula, rolled_now, text_in
from dice.character.sheet_names import SheetNames
from dice.character.traits import NAME_LIMIT, SUMS, TEXT_LIMIT, is_hit_points, split_part
from dice.errors import Refusal
from dice.notation.reading.tokens import plain_text
from dice.wording import fold, listed, quote

_BETWEEN = re.compile(r"[,;](?!\d{3}\b)(?![^()\[\]]*[)\]])")
_LISTS = re.compile(
    r"\b(?:gear|loot|treasure|inventory|items|equipment|kit|pack|backpack|bag|cargo|weapons"
    r"|spellbook|languages)(?: \d+)?$",
    re.IGNORECASE,
)
_A_CHANGE = re.compile(r"[=+:]|- ?\d|(?<![x×\d])\d+$")


def items_of(text: str) -> list[str]:
    return [item.strip() for item in _BETWEEN.split(text) if item.strip()]


def typed_items(change: TypedChange) -> list[str]:
    if not (items := items_of(text_in(change.value) or change.value)):
        raise Refusal(f"There is no item here. Write one, like {change.name}{change.sign}Rope.")
    return items


def list_after(names: SheetNames, change: TypedChange, old: str) -> tuple[str, str]:
    """The text that a change leaves, and the change in words."""
    name, items, held = change.name, typed_items(change), items_of(old)
    for item in items:
        if (after := [*held, item] if change.sign == "+" else without(item, held)) is None:
            names.lacked.append(f"{item} in {name}")
            raise Refusal(f"{name} holds no {quote(item)}. It has {listed(held) or 'nothing'}.")
        held = after
    if len(text := ", ".join(held)) > TEXT_LIMIT:
        raise Refusal(
            f"{name} holds at most {TEXT_LIMIT} characters. Take something out, or begin another "
            f"list, like {name} 2+Rope."
        )
    words = f"{name} {'gains' if change.sign == '+' else 'loses'} {listed(map(quote, items))}"
    return text, words + ", and is now empty" * (not held)


def without(item: str, held: list[str]) -> list[str] | None:
    """The list less an item, or less so many of one that it counts. None if it lacks that."""
    keys = [fold(one) for one in held]
    if fold(item) in keys:
        return [one for at, one in enumerate(held) if at != keys.index(fold(item))]
    taken, things = _counted(item)
    for at, (count, others) in enumerate(map(_counted, held)):
        if others & things and count >= taken:
            left = [re.sub(r"^\d+", str(count - taken), held[at])] * (count > taken)
            return [*held[:at], *left, *held[at + 1 :]]
    return None


def _counted(item: str) -> tuple[int, set[str]]:
    """How many an item such as "10 torches" is, and what one of them may be called."""
    found = re.fullmatch(r"(\d{1,6}) (.+)", thing := fold(item))
    count, thing = (int(found[1]), found[2]) if found else (1, thing)
    return count, {thing, thing.removesuffix("s"), thing.removesuffix("es")}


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
            if not (isinstance(meaning.value, str) and _is_words(one.value)):
                return None
            # Ship-handling 2 is a skill, unless the Ship has such a thing.
            may_be_name = one.sign == "-" and re.search(r":|\d$", one.value)
            return (
                None if may_be_name and without(one.value, items_of(meaning.value)) is None else one
            )
    new = next((one for one in readings if one.sign == "+"), None)
    if not (new and _is_words(new.value)) or split_part(new.name)[1]:
        return None
    # Ammo+20 rounds and Dmg+Punch are amounts, where Gear+2 torches and Gear+Sword are not.
    first = split_part(re.split(r"[-+*/]", new.value)[0])[0]
    is_amount = not (new.value[0].isalpha() or text_in(new.value)) or names.meaning(first)
    counts = SUMS.search(new.name) or is_hit_points(new.name)
    return new if _LISTS.search(new.name) or not (is_amount or counts) else None


def may_be_item(typed: str) -> bool:
    """Whether an entry after a change to a list may be more of it, as in Gear+Rope, Lantern."""
    return bool(text_in(typed)) or (_is_words(typed) and not _A_CHANGE.search(typed))


def _is_words(value: str) -> bool:
    if text_in(value):
        return True
    is_amount = is_formula(value) or rolled_now(value) or re.search(r"[={]|^(?:max|min)?\(", value)
    return any(map(str.isalpha, value)) and not is_amount
