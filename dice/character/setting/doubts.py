"""Changes that could mean two things, and each reading of them."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from dice.character.changes import (
    TypedChange,
    has_dice,
    in_words,
    is_formula,
    number_in,
    roll_in,
    rolled_now,
    split,
    text_in,
    tracker_in,
    two_amounts,
    with_commas,
)
from dice.character.name_lookup import Meaning, NameKind, nearest
from dice.character.scores import spellings
from dice.character.setting.amounts import parse_amount, read_amount
from dice.character.setting.conditions import readings_of
from dice.character.setting.lists import items_of, typed_items, without
from dice.character.sheet_names import SheetNames
from dice.character.traits import (
    COMMON_NAMES,
    CONDITIONS,
    SUMS,
    TEMP_HP,
    SavedRoll,
    Tracker,
    Value,
    is_hit_points,
    is_slip,
    read_trait_name,
    shown,
    synonyms,
    trait_key,
)
from dice.errors import Refusal
from dice.notation.advice.offers import RefusalWithOffers
from dice.notation.reading.tokens import plain_text
from dice.notation.tree import pools_of
from dice.wording import fold, listed, quote

MAXIMUM = re.compile(r"^max(?:imum)?\.?\s+|\s+max(?:imum)?$", re.IGNORECASE)

# Words, or a code such as D867977-8, and not a name in braces.
_WORDS = re.compile(r"\s[^\W\d]{3}(?![^{]*\})|\d{5}")
# What is counted, however few: Level, Torches, Temp HP, but not Athletics or Bonus.
_COUNTED = re.compile(r"\b(?:level|age|ac|class|t?hp|ammo|luck)$|(?<!ic)(?<![su])s$", re.IGNORECASE)
_LARGEST_MODIFIER = 30
_LEVELS_UNDER = 10
_MOST_SLIPS = 3


@dataclass(frozen=True)
class Reading:
    """One thing that a change may mean, and its button's label for it alone and for several."""

    change: TypedChange
    label: str
    plural: str


@dataclass(frozen=True)
class Doubt:
    """A question about one change. None of its readings raises another."""

    question: str
    readings: Sequence[Reading]


class Doubts:
    """Finds the doubts in one character's changes. It rolls and stores nothing."""

    def __init__(
        self,
        names: Callable[[], SheetNames],
        named: Callable[[TypedChange], TypedChange],
        *,
        alone: bool,
    ) -> None:
        self._names, self._named, self._alone = names, named, alone
        self._ruleset, self._called = names().ruleset, names().called
        self._by_initial: dict[str, dict[str, str]] = {}

    def _meaning(self, name: str) -> Meaning | None:
        return self._names().meaning(name)

    def about(self, change: TypedChange) -> Doubt | None:
        """The doubt about a change. None if it is clear, or if no reading of it would work."""
        meaning = self._meaning(change.name)
        old = meaning.value if meaning else None
        if change.is_item and change.name == CONDITIONS:
            question, ways = readings_of(self._names(), change)
            each = [Reading(one, way, way) for way, one in ways.items()]
            return Doubt(question, each) if each else None
        if change.is_item:
            return self._item(change, old)
        doubt = (
            (self._level(change, meaning) if meaning else self._unknown_name(change))
            or self._signs(change, meaning)
            or self._dots(change, old)
            or self._percent(change, old)
            or self._save_or_roll(change, meaning)
            or self._two_amounts(change)
            or self._notation(change, old)
        )
        if doubt is None:
            return None
        questions = [doubt.question]
        readings: dict[str, Reading] = {}
        for reading in doubt.readings:
            if further := self.about(reading.change):
                questions.append(further.question)
                readings |= {one.label: one for one in further.readings}
            elif self._can_be_read(reading.change):
                readings[reading.label] = reading
        question = " ".join(dict.fromkeys(questions))
        return Doubt(question, list(readings.values())) if readings else None

    def may_give_level(self, change: TypedChange) -> bool:
        """Whether a change may give a skill's level, as Pilot-2 does in some games. HP-2 cannot."""
        is_skill = not change.part and len(synonyms(change.name)) == 1
        return change.may_be_level and self._ruleset.formats.hyphen_gives_level and is_skill

    def roll_to_save(self, change: TypedChange, old: Value | None) -> str | None:
        """The roll that a change saves: one in square brackets, or dice in a saved roll's place."""
        roll = roll_in(change.value)
        if roll is None and isinstance(old, SavedRoll) and is_formula(change.value):
            roll = change.value
        is_whole = change.sign == "=" and not change.part
        return (
            roll if roll and is_whole and (self._rolls_dice(roll) or self.is_figure(roll)) else None
        )

    def is_figure(self, text: str) -> bool:
        """Whether the text is arithmetic on the character's names, with no dice: 25+5*{Level}."""
        names = replace(self._names())
        with suppress(Refusal):
            return not has_dice(text) and isinstance(names.work_out(text), int) and bool(names.used)
        return False

    def _rolls_dice(self, text: str) -> bool:
        """Whether there are dice in the text or in a name of it: Punch+2, but not "rope, torch"."""
        with suppress(Refusal):
            return has_dice(text) or any(
                pools_of(roll.tree) for roll in parse_amount(text, self._names())
            )
        return "{" in text

    def _item(self, change: TypedChange, old: Value | None) -> Doubt | None:
        """A slip in a list's name, or words that are only like an item that it holds."""
        name, (item, *others) = change.name, typed_items(change)
        if old is None:
            near = filter(None, map(self._meaning, [] if change.exact else self._slips(name)))
            lists = [one.name for one in near if isinstance(one.value, str)]
            question = (
                f"{self._called} has no {quote(name)} yet. Did you mean {listed(lists, 'or')}?"
            )
            readings = [replace(change, name=one) for one in lists]
            return self._doubt(question, *readings, replace(change, exact=True)) if lists else None
        held = items_of(str(old))
        if change.sign == "+" or others or without(item, held) is not None:
            return None
        like = [one for one in held if fold(item) in fold(one)] or nearest(item, held)
        readings = [replace(change, value=f'"{one}"') for one in dict.fromkeys(like[:_MOST_SLIPS])]
        return self._doubt(f"{name} holds no {quote(item)}.", *readings) if like else None

    def _level(self, change: TypedChange, meaning: Meaning) -> Doubt | None:
        old = meaning.value
        if not (self.may_give_level(change) and isinstance(old, int) and old < _LEVELS_UNDER):
            return None
        return self._doubt(
            f"{self._called} has {change.name} {shown(old)}. Is "
            f"{change.name}-{change.value} a level to set, or an amount to take away?",
            replace(change, sign="=", may_be_level=False),
            replace(change, may_be_level=False),
        )

    def _unknown_name(self, change: TypedChange) -> Doubt | None:
        if change.exact:
            return None
        level = self.may_give_level(change)
        stands_alone = level or not change.needs_trait
        worded = self._in_words(change)
        near = self._slips(change.name)
        if not (near or worded or stands_alone):
            near = self._names().near(change.name)
        meanings = filter(None, map(self._meaning, near[:_MOST_SLIPS]))
        near = list(dict.fromkeys(one.name for one in meanings if self._fits(change, one)))
        readings = [*worded, *(replace(change, name=name) for name in near)]
        if not (readings or stands_alone) and (first := self._first_value(change)):
            return first
        starts = change.sign == "+" and not change.part
        if starts or (readings and stands_alone):
            sign = "=" if level else change.sign
            readings.append(replace(change, sign=sign, may_be_level=False, exact=True))
        elif near and change.may_be_level:
            # Init -1 may be a modifier to write down.
            below = replace(change, sign="=", value=f"-{change.value}", may_be_level=False)
            readings.append(replace(below, exact=True))
        guess = f" Did you mean {listed(near, 'or')}?" if near else ""
        question = f"{self._called} has no {quote(change.name)} yet.{guess}"
        return self._doubt(question, *readings) if readings else None

    def _first_value(self, change: TypedChange) -> Doubt | None:
        """A number added to or taken from a new name, which may be meant as its first value."""
        name, number = change.name, number_in(change.value)
        is_wound = change.sign == "-" and is_hit_points(name)
        # Among several characters, setting it would overwrite what the others have.
        if number is None or change.part or is_wound or not self._alone:
            return None
        first = replace(change, may_be_level=False, exact=True)
        if change.sign == "+":
            readings = [Reading(first, f"Set {name} to {number:,}", "Start them")]
        else:
            # Init-1 may be a modifier to write down.
            values = {"Set them": number, "Set them below 0": -number}
            readings = [
                Reading(replace(first, sign="=", value=str(n)), f"Set {name} to {n:,}", plural)
                for plural, n in values.items()
                if n == number or change.may_be_level
            ]
        return Doubt(f"{self._called} has no {name} yet.", readings)

    def _in_words(self, change: TypedChange) -> list[TypedChange]:
        """What may be meant by a new name that holds the words of a change, or its owner's name."""
        if not (said := in_words(change.name, self._called)):
            return []
        names: Sequence[str] = [said.name]
        if not said.name:
            is_hit = change.bare and said.sign in ("+", "-") and _is_countable(change.value)
            names = self._ruleset.play.hit_lands_on(self._names().sheet) if is_hit else ()
        sign = said.sign if change.sign == "=" and said.sign in ("+", "-") else change.sign
        readings = []
        for one in (self._named(replace(change, name=name, sign=sign)) for name in names):
            meaning = self._meaning(one.name)
            if not meaning and self.may_give_level(one):
                one = replace(one, sign="=", may_be_level=False)
            if meaning and said.sign == "*" and isinstance(meaning.value, int):
                readings.append(replace(one, value=f"{{{one.name}}}*{change.value}"))
            if self._fits(one, meaning) if meaning else said.sure and said.name:
                readings.append(one)
        return readings

    def _fits(self, change: TypedChange, meaning: Meaning) -> bool:
        """Whether a change could be made to what a name holds."""
        old = meaning.value
        if meaning.kind is NameKind.FIGURE or change.removes:
            return meaning.kind is NameKind.TRAIT
        if change.refills:
            return isinstance(old, Tracker)
        if roll := self.roll_to_save(change, old):
            return isinstance(old, int if self.is_figure(roll) else SavedRoll)
        counts = change.sign != "=" or _is_countable(with_commas(change.value))
        return isinstance(old, int | Tracker if counts else str)

    def _slips(self, typed: str) -> list[str]:
        """The character's names that are one slip from this, in any of their spellings."""
        key = trait_key(typed)
        if not key[:1].isalpha():
            return []
        # Read before the first such trait is added, so one list's names are no slips of each other.
        if key[0] not in self._by_initial:
            sheet = self._names().sheet
            own = [*sheet.scores, *self._ruleset.play.trackers.of(sheet)]
            figures = self._ruleset.play.content.figures
            ways = [*COMMON_NAMES, *figures, *(way for name in own for way in spellings(name))]
            held = self._names().traits.names(key[0])
            held |= {trait_key(way): way for way in ways if way[:1].lower() == key[0]}
            self._by_initial[key[0]] = held
        names = self._by_initial[key[0]].items()
        near = (name for other, name in names if len(set(other) ^ set(key)) <= 2)
        return [name for name in near if is_slip(typed, name) and self._meaning(name)]

    def _signs(self, change: TypedChange, meaning: Meaning | None) -> Doubt | None:
        """A sign at the start of the value: HP: -5, Gold=+5, HP--5."""
        found = re.match(r"([-+])\s*(?=[^-+\s])", plain_text(change.value))
        if not (found and meaning and isinstance(old := meaning.value, int | Tracker)):
            return None
        sign, rest = found[1], change.value[found.end() :]
        moving = replace(change, sign=sign, value=rest, colon=False)
        if change.sign == sign == "-":
            question = f"Do the two minus signs take {rest} from {change.name}, or add it?"
            return self._doubt(question, moving, replace(moving, sign="+"))
        moves = change.sign == "=" and old != 0 and not _is_modifier(change, old)
        # These go below 0 or have rules for it, and quotes round any name say that it is set.
        if (
            change.exact
            or meaning.kind not in (NameKind.TRAIT, NameKind.FORMULA)
            or synonyms(change.name)[0] in ("HP", "AC")
        ):
            moves &= sign == "+"
        if (change.colon or moves) and not tracker_in(change.value):
            value = rest if sign == "+" else change.value
            setting = replace(change, value=value, colon=False, exact=True)
            question = f"Is {quote(change.value)} a change to {change.name}, or its new value?"
            return self._doubt(question, moving, setting)
        return None

    def _dots(self, change: TypedChange, old: Value | None) -> Doubt | None:
        number = replace(change, value=with_commas(change.value))
        if number == change or not _is_countable(number.value):
            return None
        text = replace(change, value=f'"{change.value}"')
        may_be_text = change.sign == "=" and not (change.part or isinstance(old, int | Tracker))
        question = f"Does {quote(change.value)} mean {number.value}? Numbers here are whole."
        return self._doubt(question, number, *[text] * may_be_text)

    def _percent(self, change: TypedChange, old: Value | None) -> Doubt | None:
        points = number_in(change.value) if "%" in plain_text(change.value) else None
        if points is None or points < 0:
            return None
        if isinstance(old, Tracker):
            wholes = {old.now: ".now", old.maximum: ".max"}
        elif isinstance(old, int) and change.sign != "=":
            wholes = {old: ""}
        else:
            return None
        if set(wholes) == {100} or max(wholes) <= 0:
            return None
        shares = [
            self._reading(
                replace(change, value=f"({{{change.name}{part}}}*{points}/100)"),
                f"{whole * points // 100:,} ({points}% of {whole:,})",
            )
            for whole, part in wholes.items()
            if whole > 0
        ]
        question = f"Is {points}% a share of {change.name}, or {points} points of it?"
        return Doubt(question, [*shares, self._reading(replace(change, value=str(points)))])

    def _save_or_roll(self, change: TypedChange, meaning: Meaning | None) -> Doubt | None:
        name, value = change.name, change.value
        if change.sign != "=" or change.part or not is_formula(value):
            return None
        is_text = meaning and meaning.kind is NameKind.TRAIT and isinstance(meaning.value, str)
        if meaning and not is_text:
            return None
        if is_hit_points(name) or TEMP_HP in synonyms(name) or MAXIMUM.search(name):
            return None
        if not self._rolls_dice(value):
            return None
        may_be_text = meaning is not None or bool(_WORDS.search(value))
        save, roll = replace(change, value=f"[{value}]"), replace(change, value=f"roll {value}")
        text = replace(change, value=f'"{value}"')
        return self._doubt(
            f"Is {quote(value)} a roll to save as {name}, or one to make now?",
            save,
            roll,
            *[text] * may_be_text,
        )

    def _two_amounts(self, change: TypedChange) -> Doubt | None:
        """A loss for a success and a failure, SAN-1/1d6, or a stat block's HP-7 (2d6)."""
        if change.sign == "=" or not (found := two_amounts(change.value)):
            return None
        *sides, words = found
        readings = (replace(change, value=side + words) for side in sides)
        return self._doubt(f"Is {quote(change.value)} {sides[0]}, or {sides[1]}?", *readings)

    def _notation(self, change: TypedChange, old: Value | None) -> Doubt | None:
        """Dice for which the notation has offers."""
        try:
            self._read_dice(change, old)
        except RefusalWithOffers as offering:
            form = "roll {}" if rolled_now(change.value) else "{}"
            form = "[{}]" if roll_in(change.value) else form
            readings = (replace(change, value=form.format(roll)) for roll in offering.rolls)
            return self._doubt(str(offering), *readings)
        except Refusal:
            pass
        return None

    def _read_dice(self, change: TypedChange, old: Value | None) -> None:
        is_plain = number_in(change.value) is not None or tracker_in(change.value)
        if roll := self.roll_to_save(change, old):
            if not self.is_figure(roll):
                parse_amount(roll, self._names())
        elif not is_plain and (change.sign != "=" or _is_countable(change.value)):
            read_amount(self._names(), change)

    def _can_be_read(self, change: TypedChange) -> bool:
        with suppress(Refusal):
            meaning = self._meaning(change.name)
            if meaning is None:
                read_trait_name(change.name)
                if change.needs_trait and not (change.exact and change.sign == "+"):
                    return False
            self._read_dice(change, meaning.value if meaning else None)
            return len(split(change.spelled)) == 1
        return False

    def _doubt(self, question: str, *changes: TypedChange) -> Doubt:
        return Doubt(question, [self._reading(change) for change in changes])

    def _reading(self, change: TypedChange, amount: str = "") -> Reading:
        """A reading, labelled from the change itself so that its button does what it says."""
        meaning = self._meaning(change.name)
        old = meaning.value if meaning and meaning.kind is not NameKind.ATTRIBUTE else None
        number = number_in(change.value) if change.sign == "=" and not change.part else None
        if isinstance(old, Tracker) and number is not None and number > old.maximum:
            change = replace(change, value=f"{number}/{number}")
        name, value = f"{change.name}{change.part and '.'}{change.part}", amount or change.value
        if change.is_item:
            verb, way = ("Add", "to") if change.sign == "+" else ("Take", "from")
            return Reading(change, f"{verb} {value} {way} {name}", f"{verb} them {way} {name}")
        if roll := self.roll_to_save(change, old):
            return Reading(change, f"Save {roll} as {name}", "Save the rolls")
        if roll := rolled_now(value):
            return Reading(change, f"Roll {roll} now for {name}", "Roll them now")
        if (text := text_in(value)) is not None:
            return Reading(change, f"Set {name} to the text “{text}”", "Keep them as text")
        if meaning is None:
            return Reading(change, f"Start {name} at {value}", "Start them")
        if change.removes:
            return Reading(change, f"Remove {name}", "Remove them")
        label, plural = {
            "=": (f"Set {name} to {value}", "Set them"),
            "+": (f"Add {value} to {name}", "Add them"),
            "-": (f"Take {value} from {name}", "Take them away"),
        }[change.sign]
        return Reading(change, label, plural)


def _is_modifier(change: TypedChange, old: int | Tracker) -> bool:
    """Whether a signed number is a modifier's new value, as in Stealth=+7, and no amount."""
    new, name = number_in(change.value), change.name
    if isinstance(old, Tracker) or new is None or SUMS.search(name) or _COUNTED.search(name):
        return False
    return abs(old) <= _LARGEST_MODIFIER and abs(new - old) < _LEVELS_UNDER


def _is_countable(value: str) -> bool:
    """Whether a value is a number, a tracker or a formula, and so not text."""
    counted = tracker_in(value) or is_formula(value) or rolled_now(value)
    return number_in(value) is not None or bool(counted)
