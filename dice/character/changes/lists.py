"""Parting a list into changes, and each change into its name, sign and value."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from dice.character.changes.amounts import (
    DICE,
    MONEY,
    QUOTES,
    has_dice,
    is_formula,
    number_in,
    roll_in,
    tracker_in,
    with_commas,
)
from dice.character.traits import NAME_LIMIT, split_part, trait_key
from dice.errors import Refusal
from dice.notation.reading.tokens import INVISIBLE, excerpt, plain_text
from dice.wording import fold, quote, require_no_link

LENGTH_LIMIT = 1_000
MOST_CHANGES = 40

_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_THOUSANDS = re.compile(r"(?<=\d),\d{3}(?!\d|d[\d%])")
_QUOTED_NAME = re.compile(r'["“„«]([^"“”»]+)["“”»](.+)', re.DOTALL)
# A hyphen before a letter may be spelling, as in Jack-of-Trades.
_SIGN = re.compile(rf"\+|-(?=\s*(?:[-+=\d({{]|{DICE}|{MONEY}\d|m(?:ax|in)\(|$))", re.IGNORECASE)
_VALUE_START = re.compile(
    rf"\s(?=[\d{{\[]|{DICE}|{MONEY}\d|(?:max|full)$)|(?<=[^\W\d])(?=\d)", re.I
)
# Room for a part, such as ".max", and for spaces.
_NAME_WITHIN = NAME_LIMIT + 10


@dataclass(frozen=True)
class Item:
    """One entry of a list of changes, and where in the list it starts."""

    text: str
    whole: str
    start: int

    def refusal(self, message: str) -> Refusal:
        return Refusal(message, excerpt(self.whole, self.start))


@dataclass(frozen=True)
class TypedChange:
    """One change. `sign` is =, + or -, and `part` is now, max, mod or empty."""

    name: str
    part: str
    sign: str
    value: str
    may_be_level: bool = False
    """Whether it is written as some books write a skill: Pilot-2."""
    colon: bool = False
    """Whether a colon stands for the =."""
    exact: bool = False
    """Whether the name is in quotes, which say that it is no slip, and may be new."""
    bare: bool = False
    """Whether nothing stands for the =."""

    @property
    def spelled(self) -> str:
        """The change in a form that is read back the same."""
        name = f'"{self.name}"' if self.exact else self.name
        sign = "=" if self.sign == "=" else f"{self.sign}="
        return f"{name}{self.part and '.'}{self.part}{sign}{self.value}"

    @property
    def removes(self) -> bool:
        return self.sign == "=" and not self.value and not self.part

    @property
    def refills(self) -> bool:
        return self.sign == "=" and fold(self.value).removesuffix(".") in ("max", "full")

    @property
    def needs_trait(self) -> bool:
        """Whether it makes sense only for something that the character has."""
        return self.sign != "=" or not self.value or self.refills


def split(typed: str, *, any_length: bool = False) -> list[Item]:
    """The entries between commas, semicolons and new lines, outside brackets and quotes."""
    if len(typed) > LENGTH_LIMIT and not any_length:
        raise Refusal(
            f"Changes take at most {LENGTH_LIMIT:,} characters, not {len(typed):,}. "
            "Send them in two parts."
        )
    items, start = [], 0
    # A pasted list may have bullets. On a single line, a hyphen is a minus.
    bullet = "[-*•]" if "\n" in typed.strip() else "[*•]"
    for end in (*_separators(typed), len(typed)):
        entry = plain_text(typed[start:end]).replace(INVISIBLE, " ")
        if entry.strip():
            first = start + len(entry) - len(re.sub(rf"^\s*(?:{bullet}\s+)?(?=\S)", "", entry))
            items.append(Item(typed[first : start + len(entry.rstrip())], typed, first))
        start = end + 1
    if not items:
        raise Refusal("There is no change here. Write a name, then = and its value.")
    if len(items) > MOST_CHANGES:
        raise Refusal(
            f"One command makes at most {MOST_CHANGES} changes, not {len(items)}. "
            "Send them in two parts."
        )
    return items


def read_change(typed: str, is_known: Callable[[str], bool], example: str) -> TypedChange:
    """Read one entry. A refusal shows `example`, some changes in the character's own game.

    Names can hold hyphens and digits, so those that exist are tried first.
    """
    # After a name, a link is text like any other.
    require_no_link(
        re.split(r"=|:(?!//)", typed)[0], f"Copy what you need from the page, like {example}."
    )
    if quoted := _QUOTED_NAME.fullmatch(typed):
        key = trait_key(split_part(quoted[1])[0])
        text = quoted[1].strip() + quoted[2]
        unquoted = read_change(text, lambda name: trait_key(name) == key, example)
        return replace(unquoted, exact=True)
    plain = plain_text(typed).replace(INVISIBLE, " ")
    if signed := plain.startswith(("+", "-")):
        for space in re.finditer(r"\s", plain):
            amount, (name, part) = typed[1 : space.start()], split_part(typed[space.end() :])
            if len(name) <= _NAME_WITHIN and _is_amount(amount) and is_known(name):
                return TypedChange(name, part, plain[0], amount.strip())
    if signed or re.match(DICE, plain, re.IGNORECASE):
        raise Refusal(
            f"{quote(typed)} does not say what to change. Put a name first, like {example}. "
            "To save rolls, put them in brackets, like Attack=[2d6+1; 1d6]."
        )

    def change(end: int, sign: str, start: int) -> TypedChange:
        name = "".join(c for c in typed[:end] if plain_text(c) != INVISIBLE)
        level = bool(re.fullmatch(r"-\d\.?", "".join(plain[end:].split())))
        colon, value = plain[end:start].strip() == ":", typed[start:].strip()
        return TypedChange(*split_part(name), sign, value, level, colon, bare=end == start)

    def move(at: int) -> TypedChange:
        rest = plain[at + 1 :].lstrip().removeprefix("=")
        return change(at, plain[at], len(plain) - len(rest))

    def ends_name(end: int) -> bool:
        # Names match whatever their hyphens, so "HP -" would pass for HP.
        return not plain[:end].rstrip().endswith(("+", "-"))

    def names_one(end: int) -> bool:
        return end <= _NAME_WITHIN and ends_name(end) and is_known(split_part(typed[:end])[0])

    def begins_with_name(start: int) -> bool:
        ends = re.finditer(r"[-+*/]|$", plain[start : start + _NAME_WITHIN])
        return any(is_known(split_part(typed[start : start + end.start()])[0]) for end in ends)

    equals = re.match(r"([^=:+{]*[^=:+{\s-])\s*(=|:(?=.))", plain)
    # In HP-5d6cs>=4, the = belongs to the dice.
    if equals and not (_SIGN.search(equals[1]) and has_dice(equals[1])):
        return change(equals.end(1), "=", equals.end())
    signs = [found.start() for found in _SIGN.finditer(plain, 1)]
    values = [found.start() for found in _VALUE_START.finditer(plain) if ends_name(found.start())]
    for at in sorted(signs + values, reverse=True):
        if names_one(at) and (at in signs or _is_amount(typed[at:])):
            return move(at) if at in signs else change(at, "=", at)
    hyphens = [found.start() for found in re.finditer("-", plain) if names_one(found.start())]
    if taken := [at for at in hyphens if begins_with_name(at + 1)]:
        return move(taken[-1])
    # The digits of THAC0 are part of its name.
    if len(values) > 1 and re.match(r"[^\W\d]+\d+\s", plain) and not _is_amount(typed[values[0] :]):
        del values[0]
    if values and not (signs and signs[0] < values[0]) and _is_amount(typed[values[0] :]):
        return change(values[0], "=", values[0])
    if signs:
        return move(signs[0])
    if hyphens:
        return move(hyphens[-1])
    raise Refusal(
        f"{quote(typed)} is not a change. Write a name and its value, like {example}. "
        "Put text that holds a comma in quotes."
    )


def _is_amount(typed: str) -> bool:
    return (
        number_in(with_commas(typed)) is not None
        or tracker_in(with_commas(typed)) is not None
        or roll_in(typed.strip()) is not None
        or is_formula(typed)
        or typed.strip().lower() in ("max", "full")
    )


def _separators(typed: str) -> Iterator[int]:
    plain = plain_text(typed)
    closers: list[str] = []
    opened, before = 0, ""
    for at, mark in enumerate(plain):
        if closers and mark in closers[-1]:
            closers.pop()
        elif closers and closers[-1] in QUOTES.values():
            continue
        # A quotation mark opens text only at its start: elsewhere it may mean inches.
        elif mark in _BRACKETS or (mark in QUOTES and before in ("=", ":")):
            opened = opened if closers else at
            closers.append(_BRACKETS.get(mark) or QUOTES[mark])
        elif mark in ",;\n、" and not closers and not _THOUSANDS.match(plain, at):
            yield at
        before = mark.strip() or before
    if closers:
        raise Refusal(
            f"This {plain[opened]} is never closed. Close it, or take it out.",
            excerpt(typed, opened),
        )
