"""Traits: the named values that an owner or a referee puts on a character."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import lru_cache
from itertools import count
from typing import Any, cast

from dice.errors import Refusal
from dice.wording import fold, quote

NAME_LIMIT = 30
TEMP_HP = "Temp HP"
ARMOUR = "Armour"
CONDITIONS = "Conditions"
PARTS = ("now", "max", "mod")
"""What may follow a name after a dot, as in `HP.max`."""

SUMS = re.compile(
    r"\b(?:gold|silver|copper|[gscp]p|coins|cr|credits?|cash|money|wealth|pay|debt|xp|experience)\b",
    re.IGNORECASE,
)
"""The words that name money or experience."""
SLASHED = r"cr|challenge(?: rating)?|ranges?|reach|speed|ac|armou?r class|thac0|crit|critical|rof"
"""The names after which a slash makes a fraction or a pair, as in CR 1/4 and Range 30/120."""

_COMBAT = re.compile(
    r"\b(?:ac|armou?r|thac0|aac|defen[cs]e|init|initiative|speed|move|movement|attack|to hit|damage"
    r"|saves?|morale|t?hp|hit points?|hd|hit dice)\b",
    re.IGNORECASE,
)
_PERSON = re.compile(r"age|level|lvl|rank|terms?|height|weight", re.IGNORECASE)

_MARKS = " -'’_.()/&"
_IGNORED = re.compile(r"[\s._'’-]")
_PART = re.compile(rf"(.*?)\s*\.\s*({'|'.join(PARTS)})", re.IGNORECASE | re.DOTALL)
_DICE = re.compile(r"d ?(?:f|[0-9]+(?:[a-z]{1,3}[0-9]*)?)")


_ONE_THING = (
    ("HP", "Hit Points", "Current HP", "Current Hit Points", "HP Current", "Hit Point"),
    (TEMP_HP, "Temporary HP", "Temp Hit Points", "Temporary Hit Points", "THP"),
    ("AC", "Armor Class", "Armour Class"),
    ("Cr", "Credits", "Credit"),
    ("SAN", "Sanity"),
    (ARMOUR, "Armor"),
    ("Initiative", "Init"),
)
# What tells like names apart: Slots 1 and Slots 2, Ring I and Ring II, Max HP and Max MP.
_TAGS = re.compile(r"\d+|(?<= )(?:[a-z]{1,2}|[ivx]+)$|^[a-z]{1,2}(?= )")

MOST_TRAITS = 200
NUMBER_LIMIT = 999_999_999
TEXT_LIMIT = 200
ROLL_LIMIT = 500


@lru_cache(maxsize=2048)
def trait_key(name: str) -> str:
    """The form in which names are compared: no case, accents, spaces, dots or hyphens."""
    return _IGNORED.sub("", fold(name))


_SYNONYMS = {trait_key(name): same for same in _ONE_THING for name in same}
COMMON_NAMES = tuple(name for same in _ONE_THING for name in same)
_HIT_POINTS = {trait_key(name) for name in (*_ONE_THING[0], "HPS")}


def synonyms(name: str) -> tuple[str, ...]:
    """Every common name for this thing, the usual one first. Most names have one."""
    return _SYNONYMS.get(trait_key(name), (name,))


def synonym_keys(name: str) -> tuple[str, ...]:
    return tuple(map(trait_key, synonyms(name)))


def is_hit_points(name: str) -> bool:
    return trait_key(name) in _HIT_POINTS


def is_slip(typed: str, name: str) -> bool:
    """Whether `typed` is `name` with one letter swapped, doubled, added, missed or mistaken.

    Short names, and those that begin differently, are seldom slips: Int and Init, Hide and Ride.
    """
    key, right = trait_key(typed), trait_key(name)
    if key == right or key[:1] != right[:1] or min(len(key), len(right)) < 3:
        return False
    if _TAGS.findall(fold(typed)) != _TAGS.findall(fold(name)):
        return False
    at = next(at for at in count() if key[at : at + 1] != right[at : at + 1])
    rest, due = key[at:], right[at:]
    if rest in (due[1::-1] + due[2:], right[at - 1] + due):
        return True
    return len(right) > 3 and (rest[1:] in (due, due[1:]) or rest == due[1:])


def split_part(typed: str) -> tuple[str, str]:
    """A name and its part: `HP.max` gives HP and max. The part is empty where there is none."""
    match = "." in typed and _PART.fullmatch(typed.strip())
    return (match[1], match[2].lower()) if match else (typed.strip(), "")


def read_trait_name(typed: str) -> str:
    """A tidy name for a new trait. It can be typed in a change and in a roll's braces."""
    name = " ".join(unicodedata.normalize("NFKC", typed).split())
    if len(name) > NAME_LIMIT:
        raise Refusal(
            f"A trait's name holds at most {NAME_LIMIT} characters, and {quote(name)} has "
            f"{len(name)}. Shorten it."
        )
    if not (name[:1].isalpha() and all(map(_is_plain, name))):
        raise Refusal(
            f"{quote(name)} cannot name a trait. Start with a letter, and use only letters, "
            "digits, spaces and - ' . ( ) / &."
        )
    if _DICE.fullmatch(fold(name)):
        raise Refusal(f"{quote(name)} would be read as dice. Choose another name.")
    if part := split_part(name)[1]:
        raise Refusal(f"A name cannot end in .{part}, since rolls use that ending. Leave it off.")
    return name


def _is_plain(letter: str) -> bool:
    # Combining marks are let through for the scripts that write their vowels with them.
    return letter.isalnum() or letter in _MARKS or unicodedata.category(letter) in ("Mn", "Mc")


@dataclass(frozen=True, slots=True)
class Tracker:
    """What is left of something, which may be below zero, and its maximum."""

    now: int
    maximum: int


@dataclass(frozen=True, slots=True)
class SavedRoll:
    """A roll as it was typed. The names in it take their values when it is rolled."""

    expression: str


Value = int | Tracker | str | SavedRoll


@dataclass(frozen=True, slots=True)
class Trait:
    """A number, tracker, text or saved roll, under a name."""

    name: str
    value: Value


class Traits:
    """One character's traits, held in memory. Storage has the same for those in the database."""

    def __init__(self, traits: Iterable[Trait] = ()) -> None:
        self.held = {trait_key(trait.name): trait for trait in traits}

    def called(self, name: str) -> Mapping[str, Trait]:
        """Traits by `trait_key`, among them any under this name or a synonym."""
        return self.held

    def names(self, start: str = "") -> dict[str, str]:
        """The names by `trait_key`: all, or those whose key has a `start`."""
        return {key: trait.name for key, trait in self.held.items() if key.startswith(start)}

    def saved_rolls(self, start: str = "") -> list[str]:
        names = self.names(start).items()
        return [name for key, name in names if isinstance(self.held[key].value, SavedRoll)]

    def count(self) -> int:
        return len(self.held)

    def save(self, trait: Trait) -> None:
        self.held[trait_key(trait.name)] = trait

    def remove(self, name: str) -> None:
        del self.held[trait_key(name)]


class Group(IntEnum):
    """The groups in which a sheet shows traits, in their order."""

    TRACKERS = auto()
    COMBAT = auto()
    SKILLS = auto()
    """Every number that its name puts in no other group."""
    SUMS = auto()
    PERSON = auto()
    TEXT = auto()
    ROLLS = auto()


def in_groups(traits: Iterable[Trait]) -> dict[Group, list[Trait]]:
    groups: dict[Group, list[Trait]] = {}
    for trait in traits:
        groups.setdefault(_group_of(trait), []).append(trait)
    return dict(sorted(groups.items()))


def _group_of(trait: Trait) -> Group:
    match trait.value:
        case Tracker():
            return Group.TRACKERS
        case SavedRoll():
            return Group.ROLLS
        case str():
            return Group.TEXT
    if _COMBAT.search(trait.name):
        return Group.COMBAT
    if SUMS.search(trait.name):
        return Group.SUMS
    return Group.PERSON if _PERSON.fullmatch(trait.name) else Group.SKILLS


def check_value(name: str, value: Value) -> None:
    """Refuse a value that is past the limits. A saved roll's notation is not read here."""
    match value:
        case int() if abs(value) > NUMBER_LIMIT:
            raise Refusal(f"{name} cannot go beyond ±{NUMBER_LIMIT:,}. Count it in larger units.")
        case Tracker(now, maximum):
            check_value(name, now)
            check_value(name, maximum)
            if maximum < 0:
                raise Refusal(f"The maximum of {name} cannot be below 0. Give a higher one.")
            if now > maximum:
                raise Refusal(
                    f"{name} cannot be {now:,}, over its maximum of {maximum:,}. "
                    f"To raise both, set {name}={now}/{now}."
                )
        case str():
            _check_length(name, value, TEXT_LIMIT)
        case SavedRoll(expression):
            _check_length(name, expression, ROLL_LIMIT)


def _check_length(name: str, text: str, limit: int) -> None:
    if not text.strip():
        raise Refusal(f"{name} is empty. Give it a value, or leave it out.")
    if len(text) > limit:
        raise Refusal(f"{name} holds at most {limit} characters, not {len(text):,}. Shorten it.")


def amount_left(value: int | Tracker) -> int:
    return value.now if isinstance(value, Tracker) else value


def shown(value: Value) -> str:
    """A value in plain text, such as "1,200" or "5 of 8"."""
    match value:
        case int():
            return f"{value:,}".replace("-", "−")
        case Tracker(now, maximum):
            return f"{shown(now)} of {shown(maximum)}"
        case SavedRoll(expression):
            return expression
    return value


def value_to_json(value: Value) -> int | str | dict[str, int] | dict[str, str]:
    match value:
        case Tracker(now, maximum):
            return {"now": now, "max": maximum}
        case SavedRoll(expression):
            return {"roll": expression}
    return value


def value_from_json(data: Any) -> Value:
    """The value that `value_to_json` wrote."""
    if not isinstance(data, dict):
        return cast(int | str, data)
    return SavedRoll(data["roll"]) if "roll" in data else Tracker(data["now"], data["max"])
