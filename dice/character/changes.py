"""Changes to a character as people type them, such as `HP-2d6, Pilot=2`.

`split` parts a list into changes, and `read_change` parts each into its name, sign and value.
`number_in` and its like read a value. `in_words` finds a change that was put in words, such as
`HP minus 5`, which would otherwise pass for a new name.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from dice.character.traits import NAME_LIMIT, Tracker, split_part, trait_key
from dice.errors import Refusal
from dice.notation.reading.tokens import INVISIBLE, excerpt, plain_text
from dice.wording import fold, quote, require_no_link

QUOTES = {'"': '"”“', "“": '”"', "„": '“”"', "«": "»"}
"""Each opening quotation mark, and those that close it."""
DICE = r"(?<![^\W\d])(?:\d+ ?d(?![a-wyz])|\d*d(?:\d|%|f\b))"
MONEY = r"(?:cr\.?|[$£€])\s*"

_DIGITS = r"(\d{1,3}(?:[, \xa0\u202f]\d{3})+|\d{1,30})"
_NUMBER = re.compile(rf"([+-]?)\s*(?:{MONEY})?{_DIGITS}\s*(?:%|gp|cr|credits)?\.?", re.IGNORECASE)
_DOTTED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?!\d|\.\d)")
_TRACKER = re.compile(r"(.+?)(?:/|\s(?:out )?of\s)(.+)", re.IGNORECASE)
_FORMULA = re.compile(
    rf"(?:[-+(\s]|max\(|min\()*(?:{DICE}|\{{|\d[\d,\s]*(?:[+*]|x\s*\d|[-/#].*(?:{DICE}|\{{)))",
    re.IGNORECASE,
)
_TWO_AMOUNTS = re.compile(
    r"(?:([^/]+?) ?/ ?([^/]+?)|(\d+) ?\( ?([^()]+?) ?\))((?<=[\w)]) [^\d{+*-]+)?"
)
_COINS = {
    **{metal: f"{metal[0]}p" for metal in ("copper", "silver", "electrum", "gold", "platinum")},
    **{coin: coin for coin in ("cp", "sp", "ep", "gp", "pp", "cr", "kcr", "mcr")},
    **{other: other for other in ("cent", "pence", "shilling", "million")},
    "credit": "cr",
}


LENGTH_LIMIT = 1_000
MOST_CHANGES = 40

_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_THOUSANDS = re.compile(r"(?<=\d),\d{3}(?!\d|d[\d%])")
# As in +prone +blinded.
_CONDITION, _NEXT_CONDITION = re.compile(r"\s*[-+][^\W\d]"), re.compile(r" [-+][^\W\d]")
_QUOTED_NAME = re.compile(r'["“„«]([^"“”»]+)["“”»](.+)', re.DOTALL)
# A hyphen before a letter may be spelling, as in Jack-of-Trades.
_SIGN = re.compile(rf"\+|-(?=\s*(?:[-+=\d({{]|{DICE}|{MONEY}\d|m(?:ax|in)\(|$))", re.IGNORECASE)
_VALUE_START = re.compile(
    rf"\s(?=[\d{{\[]|{DICE}|{MONEY}\d|(?:max|full)$)|(?<=[^\W\d])(?=\d)", re.I
)
# Room for a part, such as ".max", and for spaces.
_NAME_WITHIN = NAME_LIMIT + 10

_TAKING = "minus less down take subtract remove reduce decrease lower lose lost spend damage dmg"
_ADDING = "plus up add gain give increase raise heal healed healing restore regain recover"
_SIGNS = {
    **dict.fromkeys(_TAKING.split(), "-"),
    **dict.fromkeys(_ADDING.split(), "+"),
    **dict.fromkeys(("x", "times"), "*"),
    **dict.fromkeys(("set", "change", "make", "to", "at", "is", "now", "equals", "by"), ""),
    **dict.fromkeys(("from", "for", "my"), ""),
}
_IN_NO_NAME = ("set", "set to", "to", "is", "equals", "minus", "plus", "x")


def number_in(typed: str) -> int | None:
    """The number that was typed, with any thousands parted or unit beside it: Cr70,000, 45%."""
    found = _NUMBER.fullmatch(_plain(typed))
    return int(found[1] + re.sub(r"\D", "", found[2])) if found else None


def tracker_in(typed: str) -> Tracker | None:
    """The tracker that was typed as 5/8 or 5 of 8."""
    found = _TRACKER.fullmatch(_plain(typed))
    now, maximum = map(number_in, found.groups()) if found else (None, None)
    return None if now is None or maximum is None else Tracker(now, maximum)


def text_in(typed: str) -> str | None:
    """The text between quotation marks, if they stand round the whole of it."""
    quoted = len(typed) > 1 and typed[-1] in QUOTES.get(typed[0], "")
    return typed[1:-1] if quoted else None


def roll_in(typed: str) -> str | None:
    """What stands between square brackets, which mark a roll to save."""
    found = re.fullmatch(r"\[+(.*?)\]+\.?", plain_text(typed), re.DOTALL)
    return typed[slice(*found.span(1))].strip() if found else None


def rolled_now(typed: str) -> str | None:
    """The formula after the word "roll", which marks dice that are not to be saved."""
    word, _, formula = typed.partition(" ")
    return formula.strip() if word.lower() == "roll" and is_formula(formula) else None


def two_amounts(typed: str) -> tuple[str, str, str] | None:
    """Both amounts of a loss like 1/1d6 or an average like 7 (2d6), and any words after them."""
    if not (found := _TWO_AMOUNTS.fullmatch(" ".join(_plain(typed).split()))):
        return None
    first, second = sides = found[1] or found[3], found[2] or found[4]
    low, high = map(number_in, sides)
    rises = found[1] and low is not None and low < (high or 0)
    counted = all(number_in(side) is not None or is_formula(side) for side in sides)
    return (first, second, found[5] or "") if counted and (has_dice(second) or rises) else None


def is_other_unit(words: str, name: str) -> bool:
    """Whether the words count in a unit that the name does not: cp, for Gold."""

    def units(text: str) -> set[str]:
        found = re.findall(r"[a-z]+", text.lower().replace(".", ""))
        return {unit for word in found if (unit := _COINS.get(word.removesuffix("s")))}

    return bool(units(words) - (units(name) or {"gp"}) - {"cr"})


def with_commas(typed: str) -> str:
    """The text with 1,200 for 1.200, as much of the world writes it."""
    return _DOTTED.sub(lambda found: found[0].replace(".", ","), typed)


def is_formula(typed: str) -> bool:
    """Whether it begins as dice or a sum does. `2 daggers` and `5-10` do not."""
    return bool(_FORMULA.match(_plain(typed)))


def has_dice(typed: str) -> bool:
    return bool(re.search(DICE, _plain(typed), re.IGNORECASE))


def without_thousands(formula: str) -> str:
    """A formula with 1000 for 1,000. In max(1,200) the comma has another meaning."""
    if re.search(r"max|min", formula, re.IGNORECASE):
        return formula
    return re.sub(r"(?<=\d),(?=\d{3}(?!\w))", "", formula)


def _plain(typed: str) -> str:
    return plain_text(typed).replace(INVISIBLE, "").strip()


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
    is_item: bool = False
    """Whether the value is words to add to a list, or to take from it."""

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


def split(typed: str, *, any_length: bool = False, most: int = MOST_CHANGES) -> list[Item]:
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
    if len(items) > most:
        raise Refusal(
            f"One command makes at most {most} changes, not {len(items)}. Send them in two parts."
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
    way = "Put text that holds a comma in quotes."
    if typed.isalpha() and len(typed) <= NAME_LIMIT:
        example, way = f"{typed}=2", f"{way} A condition is +{typed}."
    raise Refusal(
        f"{quote(typed)} is not a change. Write a name and its value, like {example}. {way}"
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
    opened, start, before = 0, 0, ""
    for at, mark in enumerate(plain):
        if closers and mark in closers[-1]:
            closers.pop()
        elif closers and closers[-1] in QUOTES.values():
            continue
        # A quotation mark opens text only at its start: elsewhere it may mean inches.
        elif mark in _BRACKETS or (mark in QUOTES and before in "=:+-,;"):
            opened = opened if closers else at
            closers.append(_BRACKETS.get(mark) or QUOTES[mark])
        elif not closers and (
            (mark in ",;\n、" and not _THOUSANDS.match(plain, at))
            or (_NEXT_CONDITION.match(plain, at) and _CONDITION.match(plain, start, at))
        ):
            start = at + 1
            yield at
        before = mark.strip() or before
    if closers:
        raise Refusal(
            f"This {plain[opened]} is never closed. Close it, or take it out.",
            excerpt(typed, opened),
        )


class InWords(NamedTuple):
    """What is left of a name without the words round it, and any sign (+, - or *) that they say."""

    name: str
    sign: str
    sure: bool
    """Whether the words are seldom part of a name, as those of "Heal Wounds" are."""


def in_words(typed: str, called: str) -> InWords | None:
    """Take the words of a change, and the name that the character is `called`, off a name."""
    words, said, owner = typed.replace("×", " x ").split(), list[str](), fold(called).split()
    while words and (_sign(words[0]) is not None or _without_possessive(words[0]) in owner):
        said.append(words.pop(0))
    leading = len(said)
    while words and _sign(words[-1]) is not None:
        said.insert(leading, words.pop())
    if not said:
        return None
    sign = "" if fold(said[-1]) == "to" else next(filter(None, map(_sign, said)), "")
    sure = " ".join(said) in _IN_NO_NAME or [*map(_without_possessive, said)] == owner
    return InWords(" ".join(words), sign, sure)


def _without_possessive(word: str) -> str:
    return re.sub("['’]s$", "", fold(word))


def _sign(word: str) -> str | None:
    return _SIGNS.get(fold(word), _SIGNS.get(fold(word).removesuffix("s")))
