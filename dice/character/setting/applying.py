"""Applying typed changes to one character, each in turn."""

import re
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from enum import IntFlag

from dice.character.changes import (
    TypedChange,
    is_formula,
    number_in,
    read_change,
    rolled_now,
    text_in,
    tracker_in,
)
from dice.character.name_lookup import Meaning, NameKind, nearest
from dice.character.scores import check_score
from dice.character.setting import conditions
from dice.character.setting.amounts import MOST_DICE, amount_of, parse_amount, read_amount
from dice.character.setting.conditions import Condition
from dice.character.setting.doubts import MAXIMUM, Doubt, Doubts
from dice.character.setting.lines import Line, differences, told
from dice.character.setting.lists import list_after, list_change, may_be_item
from dice.character.setting.named_changes import change_names, require_few, typed_change
from dice.character.sheet import Sheet
from dice.character.sheet_names import MAXIMUM_OF, SheetNames
from dice.character.traits import (
    CONDITIONS,
    SLASHED,
    TEMP_HP,
    SavedRoll,
    Tracker,
    Trait,
    Value,
    amount_left,
    check_value,
    is_hit_points,
    read_trait_name,
    synonym_keys,
    synonyms,
    trait_key,
)
from dice.creation.log import Entry, dice_in
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.ruleset import edit_score
from dice.ruleset_parts import ButtonAction
from dice.user_text import read_trait
from dice.wording import LINK, listed, quote

_NEW = " (new)"
_SLASHED = re.compile(rf"\b(?:{SLASHED})(?: ?\(.*\))?$", re.IGNORECASE)
_CURRENT = re.compile(r"^current\s+|\s+current$", re.IGNORECASE)


class Meant(IntFlag):
    """What the player has said that they meant. The values are in buttons, and never change."""

    UNSAID = 0
    LEVEL = 1
    SUBTRACTION = 2
    FOR_GOOD = 4
    HIT = 8
    """The text is a hit in a fight, and no list of changes."""
    SAVE = 16
    """The text is a name, and on its next line the changes to save under that."""
    PARTY = 32
    """Of the characters that a pattern fits, only the party."""


class Applier:
    """One character in the course of a list of changes.

    Traits are saved as they change, so that a later change can name them. The caller stores the
    sheet. A change that needs a question answered is skipped.
    """

    def __init__(
        self, names: SheetNames, tray: DiceTray, meant: Meant = Meant.UNSAID, *, among: int = 1
    ) -> None:
        self._names, self.tray, self._meant, self._among = names, tray, meant, among
        self._ruleset, self._traits = names.ruleset, names.traits
        names.work.left //= among
        self.lines: list[Line] = []
        self.marks_sheet = False
        self.traits_before: dict[str, Trait | None] = {}
        self.traits_after: dict[str, Trait | None] = {}
        self.unconfirmed_edits: list[str] = []
        self.wound_instead = ""
        """A wound that an unconfirmed edit may have been meant as."""
        self.came_whole = True
        """Whether it was given its ruleset's trackers when it was made."""
        self._rolled: list[Entry] = []
        self._dice_left = MOST_DICE // among
        self._granting = False
        self._listing: TypedChange | None = None
        self.doubts = Doubts(self.names, self._named, alone=among == 1)

    def names(self) -> SheetNames:
        """The character's names as they now stand."""
        return self._names

    @property
    def sheet(self) -> Sheet:
        return self._names.sheet

    def note(self, trait: Trait) -> None:
        """Give a new character a text, such as its class."""
        self._traits.save(trait)
        self._names = replace(self._names)

    def apply(self, typed: str) -> Doubt | None:
        """Make one change, or all of a named one, or return the doubt about it."""
        if named := typed_change(self._names, typed):
            self.grant_all(*named)
            return None
        if typed[-1].isdigit() and (known := self._meaning(typed)):
            # The 0 of THAC0 would pass for a value.
            raise Refusal(
                f"That does not change {known.name}. Give it a value, like {known.name}=2."
            )
        if not re.search(r"[-+=:\d]", typed) and (
            near := nearest(typed, change_names(self._names))
        ):
            with suppress(Refusal):
                return self._apply(self.read(typed))
            raise Refusal(
                f"There is no change called {quote(typed)}. Did you mean {listed(near, 'or')}?"
                + f" A condition is +{typed}." * (typed.isalpha() and typed.islower())
            )
        return self._apply(self.read(typed))

    def _apply(self, change: TypedChange) -> Doubt | None:
        if doubt := self.doubts.about(change):
            # A button with one of these flags names no reading.
            if not (change.may_be_level and self._meant & (Meant.LEVEL | Meant.SUBTRACTION)):
                return doubt
            change = doubt.readings[0 if self._meant & Meant.LEVEL else -1].change
        self.make(change)
        return None

    def grant_all(self, source: str, parts: list[str], of_rows: Container[str] = ()) -> None:
        """Make the parts of a named change, or those `of_rows` of a table, under that name."""
        require_few(len(self.lines) + len(parts))
        self.lines.append(Line(f"{source}:"))
        lacking = (self.grant(part, of_row=part in of_rows) for part in parts)
        if lacked := dict.fromkeys(filter(None, lacking)):
            self.lines.append(Line(f"Passed over: no {listed(lacked, 'or')}"))

    def grant(self, typed: str, *, of_row: bool = False) -> str:
        """Make a change that a game or a referee wrote. A score that it moves has grown.

        If it names what the character lacks, it is passed over and that name is returned. What a
        row adds, as in Pilot+1, is started instead.
        """
        change = self.read(typed)
        meaning, is_level = self._meaning(change.name), self.doubts.may_give_level(change)
        adds = change.sign == "+" and not change.part and not is_hit_points(change.name)
        if not meaning and adds and (of_row or change.exact or change.is_item):
            change = replace(change, exact=True)
        elif (not meaning or meaning.value is None) and change.needs_trait and not is_level:
            return change.name
        elif meaning and is_level and (doubt := self.doubts.about(change)):
            ways = listed((one.change.spelled for one in doubt.readings), "or")
            raise Refusal(f"{doubt.question} A referee can write {ways} there.")
        names, self._granting = self._names, True
        names.lacked.clear()
        try:
            self.make(change)
        except Refusal:
            if not names.lacked:
                raise
            return names.lacked[-1]
        finally:
            self._granting = False
        # One score may follow another, or be a tracker's maximum.
        for name, score in () if self.sheet is names.sheet else self.sheet.ungrown.items():
            if by := score - names.sheet.ungrown[name]:
                self._names = replace(self._names, sheet=self.sheet.having_grown(name, by))
        return ""

    def make(self, change: TypedChange) -> None:
        """Make a change that is not in doubt. A name that exists is in its proper spelling."""
        self._rolled = []
        meaning = self._meaning(change.name)
        if change.part == "mod":
            raise Refusal("A modifier follows from its score. To change the score, leave off .mod.")
        if change.is_item and change.name == CONDITIONS:
            words = self._condition(change)
        elif change.is_item:
            words = self._list(change, meaning)
        elif meaning is None or meaning.kind in (NameKind.TRAIT, NameKind.FORMULA):
            words = self._trait(change, meaning)
        elif meaning.kind is NameKind.ATTRIBUTE:
            words = self._attribute(change, meaning.name)
        elif meaning.kind is NameKind.TRACKER:
            words = self._own_tracker(change, meaning.name)
        else:
            raise Refusal(
                f"{meaning.name} follows from the rules of {self._ruleset.name}, and cannot be "
                f"set. For a figure of your own, use another name, like “My {meaning.name}”."
            )
        self.lines.append(Line(words, tuple(self._rolled)))

    def count_down(self) -> list[str]:
        """Take a round off each condition that counts them. Returns the words of those that end."""
        held, ended, words = conditions.a_round_later(self._names)
        if words:
            self._set_conditions(held)
        self.lines += map(Line, words)
        return ended

    def play(self, action: ButtonAction) -> None:
        """Take one of the ruleset's actions, which suits the character."""
        change = action.apply(self.tray, self.sheet)
        self._names = replace(self._names, sheet=change.sheet)
        self.lines.append(Line(change.words))

    def read(self, typed: str) -> TypedChange:
        def is_known(name: str) -> bool:
            return bool(self._meaning(name) or self._part(name))

        listing, self._listing = self._listing, None
        goes_on = listing and may_be_item(typed) and replace(listing, value=typed)
        try:
            change = (
                conditions.condition_change(self._names, typed)
                or list_change(self._names, typed)
                or read_change(typed, is_known, self._ruleset.words.example_changes)
            )
        except Refusal:
            if not goes_on:
                raise
            change = goes_on
        change = self._named(goes_on if goes_on and not is_known(change.name) else change)
        self._listing = change if change.is_item else None
        return change

    def _named(self, change: TypedChange) -> TypedChange:
        """The change, in which "Max HP" is HP.max and "Current Mana" is Mana.now, for trackers."""
        if change.is_item and trait_key(change.name) == trait_key(CONDITIONS):
            return replace(change, name=CONDITIONS)
        if meaning := self._meaning(change.name):
            return replace(change, name=meaning.name)
        if figure := self._names.figure_named(change.name):
            return replace(change, name=figure, exact=True)
        if not (change.part or change.exact) and (found := self._part(change.name)):
            return replace(change, name=found[0], part=found[1])
        return change

    def _part(self, typed: str) -> tuple[str, str] | None:
        """The tracker and the part of it that words such as "HP max" name."""
        for part, word in (("max", MAXIMUM), ("now", _CURRENT)):
            if (name := word.sub("", typed)) == typed:
                continue
            meaning = self._meaning(name)
            is_tracker = meaning and isinstance(meaning.value, Tracker)
            if meaning and is_tracker and meaning.kind is not NameKind.ATTRIBUTE:
                return meaning.name, part
            if part == "max" and is_hit_points(name):
                return meaning.name if meaning else name, part
        return None

    def _trait(self, change: TypedChange, meaning: Meaning | None) -> str:
        name, old = change.name, meaning.value if meaning else None
        if old is None and self.doubts.may_give_level(change):
            change = replace(change, sign="=")
        elif old is None and change.exact and change.sign == "+":
            return self._store(name, None, self._amount(change))
        if old is None and change.needs_trait:
            read_trait_name(name)
            way = f" Set it first, like {name}=10, or {name}=10/10 with a maximum."
            lack = self._names.no_such(name)
            raise Refusal(lack + way if change.value else lack)
        if roll := self.doubts.roll_to_save(change, old):
            return self._save_roll(name, old, roll)
        if meaning and meaning.kind is NameKind.FORMULA and change.removes:
            raise Refusal(
                f"{name} follows from the rules, and cannot be removed. Give it a number."
            )
        if change.sign != "-" or change.part == "max" or not isinstance(old, int | Tracker):
            return self._store(name, old, self._new_value(change, name, old))
        shield, by = self._past_temp_hp(change, self._amount(change))
        if shield and not by:
            return shield
        # Hit points can go below 0. Other trackers, and Temp HP, run out.
        runs_out = TEMP_HP in synonyms(name) or (
            isinstance(old, Tracker) and not is_hit_points(name)
        )
        least = self._least(name, 0 if runs_out else None)
        short = 0 if least is None else max(-by - max(amount_left(old) - least, 0), 0)
        words = self._store(name, old, _moved(old, by + short))
        return ", ".join(filter(None, (shield, words, _short(short))))

    def _list(self, change: TypedChange, meaning: Meaning | None) -> str:
        old = str(meaning.value) if meaning else None
        text, words = list_after(self._names, change, old or "")
        self._store(change.name, old, text or None)
        return words + _NEW * (old is None)

    def _condition(self, change: TypedChange) -> str:
        words, rounds = conditions.read_condition(change.value)
        span = self._amount(replace(change, sign="+", value=rounds)) if rounds else None
        span = None if span is None else min(span or 1, conditions.MOST_ROUNDS)
        said = []
        for one in (Condition(word, span) for word in words):
            held, line = conditions.after(self._names, change.sign, one, alone=self._among == 1)
            self._set_conditions(held)
            said.append(line)
        return ". ".join(said)

    def _set_conditions(self, held: list[Condition]) -> None:
        old = self._names.stored(CONDITIONS)
        if old and not isinstance(old.value, str):
            raise Refusal(f"{old.name} is not text, so holds none. Remove it with {old.name}=.")
        if old or held:
            self._store(CONDITIONS, old.value if old else None, conditions.written(held) or None)

    def _least(self, name: str, usual: int | None) -> int | None:
        """The least that wounds leave of something. The game says, where a hit lands on it."""
        play = self._ruleset.play
        *shields, last = (synonym_keys(one)[0] for one in play.hit_lands_on(self.sheet))
        if synonym_keys(name)[0] == last and play.floor is not None:
            return play.floor
        return 0 if synonym_keys(name)[0] in shields and not callable(play.hit) else usual

    def _past_temp_hp(self, change: TypedChange, by: int) -> tuple[str, int]:
        """Take damage to hit points from Temp HP first. Returns that in words, and the rest."""
        if change.sign != "-" or change.part or not is_hit_points(change.name):
            return "", by
        temp = self._meaning(TEMP_HP)
        if not temp or not isinstance(old := temp.value, int | Tracker):
            return "", by
        if (taken := min(-by, amount_left(old))) <= 0:
            return "", by
        return self._store(temp.name, old, _moved(old, -taken)), by + taken

    def _save_roll(self, name: str, old: Value | None, roll: str) -> str:
        if self.doubts.is_figure(roll) and not isinstance(old, Tracker):
            self._store(name, old, SavedRoll(roll))
            new = self._meaning(name)
            if not (new and isinstance(new.value, int)):
                raise Refusal(f"{name} would follow from itself. Write out what it is made of.")
            return f"{told(name, old, new.value)}, as [{roll}]"
        if isinstance(old, int | Tracker):
            raise Refusal(
                f"{name} is a number, which saving a roll would overwrite. Choose another name, "
                f"like “{name} roll”."
            )
        parse_amount(roll, self._names)
        words = self._store(name, old, SavedRoll(roll))
        # Only now can it be seen to name itself.
        parse_amount(f"{{{name}}}", self.names())
        return words

    def _new_value(self, change: TypedChange, name: str, old: Value | None) -> Value | None:
        if change.removes:
            return None
        counts = isinstance(old, int | Tracker)
        if change.sign != "=" and not counts:
            kind = "text" if isinstance(old, str) else "a saved roll"
            way = f', or list an item in quotes, like {name}+"Rope"' * isinstance(old, str)
            raise Refusal(
                f"{name} is {kind}, so no number can be added or taken. "
                f"Replace it with {name}=…{way}"
            )
        if isinstance(old, SavedRoll) and not self._names.figure_named(name):
            raise Refusal(
                f"{name} is a saved roll. Give it new dice, or remove it first with {name}=."
            )
        if (text := self._text(change, counts)) is not None:
            if counts:
                raise Refusal(
                    f"{name} is a number, and {quote(text)} is not. To make it text, remove it "
                    f"first with {name}=."
                )
            return text
        if isinstance(old, Tracker):
            return self._new_tracker(change, old)
        if change.refills or (change.part == "max" and change.sign != "="):
            self._names.lacked.append(MAXIMUM_OF + name)
            raise Refusal(f"{name} has no maximum. Give it one, like {name}=8/8.")
        if tracker := _tracker_in(change):
            is_pair = "/" in change.value and _SLASHED.search(name) and not change.part
            return change.value if is_pair and tracker.now != tracker.maximum else tracker
        number = self._amount(change)
        if change.part == "max" or (self._granting and old is None and is_hit_points(name)):
            # A game's dice, less a poor modifier, must still make a character.
            number = max(number, 0) if self._granting else number
            return Tracker(min(old, number) if isinstance(old, int) else number, number)
        return old + number if isinstance(old, int) and change.sign != "=" else number

    def _text(self, change: TypedChange, counts: bool) -> str | None:
        """The change's value, if it is text."""
        value = change.value
        if change.sign != "=" or change.part or change.refills:
            return None
        if (quoted := text_in(value)) is not None:
            return quoted
        if number_in(value) is not None or tracker_in(value) or is_formula(value):
            return None
        if rolled_now(value) or (counts and not value[0].isalpha()):
            return None
        if "=" in LINK.sub("", value)[1:]:
            raise Refusal("That holds a second =. Put a comma between changes, or text in quotes.")
        return value

    def _new_tracker(self, change: TypedChange, old: Tracker, least: int = 0) -> Tracker:
        if change.refills:
            return Tracker(old.maximum, old.maximum)
        if tracker := _tracker_in(change):
            return tracker
        number = self._amount(change)
        if change.part == "max":
            maximum = number if change.sign == "=" else old.maximum + number
            maximum = max(maximum, least) if self._granting else maximum
            return Tracker(min(old.now + max(maximum - old.maximum, 0), maximum), maximum)
        if change.sign != "=":
            number += old.now
        elif not (self._rolled or self._granting):
            # Left over the maximum, to be refused: it may be a new maximum that was meant.
            return Tracker(number, old.maximum)
        return Tracker(min(number, old.maximum), old.maximum)

    def _store(self, name: str, old: Value | None, new: Value | None) -> str:
        """Store a trait. `old` is what the name stood for, which may have been worked out."""
        stored, trait = self._names.stored(name), None
        if new is None:
            self._traits.remove(name)
        else:
            trait = read_trait(name, new)
            name, new = trait.name, trait.value
            if stored is None:
                self._names.require_room()
            self._traits.save(trait)
        # Figures are worked out afresh.
        key, self._names = trait_key(name), replace(self._names)
        was = None if stored is None or stored.value is None else Trait(name, stored.value)
        self.traits_before.setdefault(key, was)
        self.traits_after[key] = trait
        if new is None and (figure := self._meaning(name)):
            return f"{told(name, old, figure.value)}, by the rules"
        if old is not None and stored is None:
            return f"{told(name, old, new)}. To go by the rules again, set {name}="
        return told(name, old, new) + _NEW * (old is None)

    def _attribute(self, change: TypedChange, name: str) -> str:
        sheet = self.sheet
        old = Tracker(sheet.left[name], sheet.scores[name])
        if change.removes:
            raise Refusal(f"{name} is an attribute, and cannot be removed. {name}=max heals it.")
        if self._edits(change, old):
            if not (self._meant & Meant.FOR_GOOD or self._granting):
                self.unconfirmed_edits.append(self._edit_in_words(change, name, old))
                return ""
            change = replace(change, part="max")
        low, high = self._ruleset.bounds(name)
        new = self._new_tracker(change, old, low)
        if new.maximum != old.maximum and self._granting:
            new = Tracker(min(new.now, high), min(new.maximum, high))
            sheet = edit_score(self._ruleset, sheet, name, new.maximum)
        elif new.maximum != old.maximum:
            sheet, self.marks_sheet = edit_score(self._ruleset, sheet, name, new.maximum), True
        if new.now > new.maximum:
            raise Refusal(f"{name} cannot be over its score of {new.maximum}. Give that or less.")
        least = self._least(name, None)
        least = (
            self._ruleset.play.lowest_left
            if least is None
            else max(least, self._ruleset.play.lowest_left)
        )
        left = max(new.now, min(new.maximum, least))
        words = self._change_sheet(sheet.moved(name, left - sheet.left[name]), name, old)
        return ", ".join(filter(None, (words, _short(left - new.now))))

    def _edits(self, change: TypedChange, old: Tracker) -> bool:
        """Whether a change is to an attribute's score, and not to what is left of it."""
        if change.refills:
            return False
        if tracker := _tracker_in(change):
            return tracker.maximum != old.maximum
        if change.part:
            return change.part == "max"
        if change.sign == "=":
            return number_in(change.value) != old.maximum
        # Healing many passes over those that are unhurt.
        return (
            change.sign == "+"
            and old.now == old.maximum
            and self._among == 1
            and not self._granting
        )

    def _edit_in_words(self, change: TypedChange, name: str, old: Tracker) -> str:
        """The edit that a change would be. One that could not be made is refused here."""
        if number_in(change.value) is None and not _tracker_in(change):
            read_amount(self._names, change)
            how = "to " if change.sign == "=" else f"by {change.sign}"
            return f"{name} {how}{change.value}"
        new = self._new_tracker(replace(change, part="max"), old)
        check_score(name, new.maximum, self._ruleset.bounds(name))
        if new.maximum < old.now and not change.part:
            self.wound_instead = f"{name}-{old.now - new.maximum}"
        return f"{name} from {old.maximum} to {new.maximum}"

    def _own_tracker(self, change: TypedChange, name: str) -> str:
        ruleset, sheet = self._ruleset, self.sheet
        old = ruleset.play.trackers.of(sheet).get(name)
        if old is None and change.needs_trait:
            raise Refusal(f"{self._names.called} has no {name}. To give it, set {name}=30/30.")
        if old and change.removes:
            self.marks_sheet |= not self._granting
            return self._change_sheet(
                ruleset.play.trackers.set_maximum(sheet, name, None), name, old
            )
        if old:
            new = self._new_tracker(change, old)
        else:
            new = self._new_tracker(replace(change, part="max"), Tracker(0, 0))
        check_value(name, new)
        if not old or new.maximum != old.maximum:
            # A character that was not rolled here came without trackers, and says so already.
            self.marks_sheet |= (bool(old) or self.came_whole) and not self._granting
            sheet = ruleset.play.trackers.set_maximum(sheet, name, new.maximum)
        remark = ""
        shield, by = self._past_temp_hp(change, new.now - ruleset.play.trackers.of(sheet)[name].now)
        if by:
            moved = ruleset.play.trackers.move(self.tray, sheet, name, by)
            sheet, remark = moved.sheet, moved.words
        for other, tracker in ruleset.play.trackers.of(sheet).items():
            check_value(other, tracker.now)
        if change.sign == "=" and ruleset.play.trackers.of(sheet)[name] != new:
            raise Refusal(f"{name} cannot be below 0. To deal damage, write it like {name}-5.")
        words = self._change_sheet(sheet, name, old) + _NEW * (old is None)
        return ". ".join(filter(None, (", ".join(filter(None, (shield, words))), remark)))

    def _change_sheet(self, sheet: Sheet, name: str, old: Tracker | None) -> str:
        found = differences(self._ruleset, self.sheet, sheet)
        found.sort(key=lambda words: not words.startswith(f"{name} "))
        self._names = replace(self._names, sheet=sheet)
        return ", ".join(found) or told(name, old, old)

    def _amount(self, change: TypedChange) -> int:
        amount = amount_of(self._names, change, self.tray, self._dice_left)
        self._rolled += amount.log
        self._dice_left -= len(list(dice_in(amount.log)))
        return amount.number

    def _meaning(self, name: str) -> Meaning | None:
        return self.names().meaning(name)


def _moved(old: int | Tracker, by: int) -> int | Tracker:
    return old + by if isinstance(old, int) else replace(old, now=min(old.now + by, old.maximum))


def _short(by: int) -> str:
    return f"{by:,} short" if by else ""


def _tracker_in(change: TypedChange) -> Tracker | None:
    return tracker_in(change.value) if change.sign == "=" else None
