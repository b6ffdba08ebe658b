"""Applying typed changes to one character, each in turn."""

import re
from dataclasses import replace
from enum import IntFlag

from bot.game.characters import traits as names
from bot.game.scene import Scene
from bot.game.setting.amounts import MOST_DICE, amount_of
from bot.game.setting.lines import Line, differences, told
from bot.game.setting.named_traits import NamedTraits
from bot.names import read_trait
from dice.changes import TypedChange, is_formula, number_in, read_change, text_in, tracker_in
from dice.errors import Refusal
from dice.log import Entry, dice_in
from dice.meanings import Meaning, NameKind, own_meaning, trait_meaning
from dice.rulesets import ruleset_of
from dice.sheet import Sheet
from dice.table import Table
from dice.traits import SavedRoll, Tracker, Trait, Value, check_value, trait_key
from dice.wording import fold, quote
from storage.characters import Character, Origin

_LEVELS_UNDER = 10
_MAXIMUM = re.compile(r"^max(?:imum)?\.?\s+|\s+max(?:imum)?$", re.IGNORECASE)


class Meant(IntFlag):
    """What the player has said that they meant. The values are in buttons, and never change."""

    UNSAID = 0
    LEVEL = 1
    SUBTRACTION = 2
    FOR_GOOD = 4


class Applier:
    """One character in the course of a list of changes.

    Traits are stored as they change, so that a later change can name them. The caller stores
    the character. A change that needs a question answered is skipped, and listed.
    """

    def __init__(
        self,
        scene: Scene,
        character: Character,
        meant: Meant,
        *,
        among: int,
        traits: NamedTraits | None = None,
    ) -> None:
        self._scene, self._meant, self._among = scene, meant, among
        self._traits = traits or NamedTraits(scene.ledger, [character.id])
        self._ruleset = ruleset_of(character.sheet.rules)
        self.character = character
        self.lines: list[Line] = []
        self.log: list[Entry] = []
        self.marks_sheet = False
        self.traits_before: dict[str, Trait | None] = {}
        self.traits_after: dict[str, Trait | None] = {}
        self.unclear_levels: list[tuple[Trait, int]] = []
        self.unconfirmed_edits: list[str] = []
        self.wound_instead = ""
        """A wound that an unconfirmed edit may have been meant as."""
        self._rolled: list[Entry] = []

    def apply(self, typed: str) -> None:
        change = self._read(typed)
        meaning, self._rolled = self._meaning(change.name), []
        if change.part == "mod":
            raise Refusal("A modifier follows from its score, and cannot be set. Leave off .mod.")
        if meaning is None or meaning.kind is NameKind.TRAIT:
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

    def _read(self, typed: str) -> TypedChange:
        """A change, in which "HP max" and "Max HP" are HP.max if HP is a tracker."""
        change = read_change(typed, lambda name: self._meaning(name) is not None)
        name = _MAXIMUM.sub("", change.name)
        if name != change.name and not change.part and not self._meaning(change.name):
            meaning = self._meaning(name)
            if (
                meaning
                and meaning.kind is not NameKind.ATTRIBUTE
                and isinstance(meaning.value, Tracker)
            ):
                return replace(change, name=name, part="max")
        return change

    def _trait(self, change: TypedChange, meaning: Meaning | None) -> str:
        name, old = (meaning.name, meaning.value) if meaning else (change.name, None)
        if change.may_be_level and self._ruleset.hyphen_gives_level and not change.part:
            level = number_in(change.value) or 0
            if isinstance(old, int) and old < _LEVELS_UNDER:
                if not self._meant & (Meant.LEVEL | Meant.SUBTRACTION):
                    self.unclear_levels.append((Trait(name, old), level))
                elif self._meant & Meant.LEVEL:
                    return self._store(name, old, level)
            elif old is None:
                return self._store(name, old, level)
        if old is None and (change.sign != "=" or not change.value or _refills(change)):
            way = f" To add it, set {name}=10, or {name}=10/10 for a tracker." * bool(change.value)
            raise Refusal(names.no_such_name(self._scene, self.character, name) + way)
        return self._store(name, old, self._new_value(change, name, old))

    def _new_value(self, change: TypedChange, name: str, old: Value | None) -> Value | None:
        if _removes(change):
            return None
        counts = isinstance(old, int | Tracker)
        if change.sign != "=" and not counts:
            kind = "text" if isinstance(old, str) else "a saved roll"
            raise Refusal(f"{name} is {kind}, so nothing can be added or taken. Set it anew.")
        if isinstance(old, SavedRoll):
            raise Refusal(
                f"{name} is a saved roll. Remove it first with {name}=,",
                advice="or replace it with the save option of /roll.",
            )
        if (text := self._text(change, counts)) is not None:
            if counts:
                raise Refusal(
                    f"{name} is a number, and {quote(text)} is not. To make it text, remove it "
                    f"first with {name}=."
                )
            return text
        if isinstance(old, Tracker):
            return self._new_tracker(change, name, old)
        if _refills(change) or (change.part == "max" and change.sign != "="):
            raise Refusal(f"{name} has no maximum. Give it one, like {name}=8/8.")
        if tracker := _tracker_in(change):
            return tracker
        number = self._amount(change, name)
        if change.part == "max":
            return Tracker(min(old, number) if isinstance(old, int) else number, number)
        return old + number if isinstance(old, int) and change.sign != "=" else number

    def _text(self, change: TypedChange, counts: bool) -> str | None:
        """The change's value, if it is text."""
        value = change.value
        if change.sign != "=" or change.part or _refills(change):
            return None
        if (quoted := text_in(value)) is not None:
            return quoted
        if number_in(value) is not None or tracker_in(value) or is_formula(value):
            return None
        if counts and not value[0].isalpha():
            return None
        if "=" in value[1:]:
            raise Refusal("That holds a second =. Put a comma between changes, or text in quotes.")
        return value

    def _new_tracker(self, change: TypedChange, name: str, old: Tracker) -> Tracker:
        if _refills(change):
            return Tracker(old.maximum, old.maximum)
        if tracker := _tracker_in(change):
            return tracker
        number = self._amount(change, name)
        if change.part == "max":
            maximum = number if change.sign == "=" else old.maximum + number
            return Tracker(min(old.now + max(maximum - old.maximum, 0), maximum), maximum)
        if change.sign != "=":
            number += old.now
        elif not self._rolled:
            # Left over the maximum, to be refused: it may be a new maximum that was meant.
            return Tracker(number, old.maximum)
        return Tracker(min(number, old.maximum), old.maximum)

    def _store(self, name: str, old: Value | None, new: Value | None) -> str:
        trait = None
        if new is None:
            self._traits.remove(self.character.id, name)
        else:
            trait = read_trait(name, new)
            name, new = trait.name, trait.value
            if old is None:
                names.require_room(self._scene, self.character)
            self._traits.save(self.character.id, trait)
        key = trait_key(name)
        self.traits_before.setdefault(key, None if old is None else Trait(name, old))
        self.traits_after[key] = trait
        return told(name, old, new)

    def _attribute(self, change: TypedChange, name: str) -> str:
        sheet = self.character.sheet
        old = Tracker(sheet.left[name], sheet.scores[name])
        if _removes(change):
            raise Refusal(f"{name} is an attribute, and cannot be removed. {name}=max heals it.")
        if self._edits(change, old):
            if not self._meant & Meant.FOR_GOOD:
                self.unconfirmed_edits.append(self._edit_in_words(change, name, old))
                return ""
            change = replace(change, part="max")
        new = self._new_tracker(change, name, old)
        if new.maximum != old.maximum:
            sheet, self.marks_sheet = self._ruleset.edit(sheet, name, new.maximum), True
        if new.now > new.maximum:
            raise Refusal(f"{name} has only {new.maximum} to be left. Give that or less.")
        left = max(new.now, min(new.maximum, 0))
        return self._change_sheet(sheet.moved(name, left - sheet.left[name]), name, old)

    def _edits(self, change: TypedChange, old: Tracker) -> bool:
        """Whether a change is to an attribute's score, and not to what is left of it."""
        if _refills(change):
            return False
        if tracker := _tracker_in(change):
            return tracker.maximum != old.maximum
        if change.part:
            return change.part == "max"
        if change.sign == "=":
            return number_in(change.value) != old.maximum
        # Healing many passes over those that are unhurt.
        return change.sign == "+" and old.now == old.maximum and self._among == 1

    def _edit_in_words(self, change: TypedChange, name: str, old: Tracker) -> str:
        """The edit that a change would be. One that could not be made is refused here."""
        if number_in(change.value) is None and not _tracker_in(change):
            how = "to " if change.sign == "=" else f"by {change.sign}"
            return f"{name} {how}{change.value}"
        new = self._new_tracker(replace(change, part="max"), name, old)
        self._ruleset.check_score(name, new.maximum)
        if new.maximum < old.now and not change.part:
            self.wound_instead = f"{name}-{old.now - new.maximum}"
        return f"{name} from {old.maximum} to {new.maximum}"

    def _own_tracker(self, change: TypedChange, name: str) -> str:
        ruleset, sheet = self._ruleset, self.character.sheet
        old = ruleset.trackers(sheet).get(name)
        if old is None and (change.sign != "=" or not change.value or _refills(change)):
            raise Refusal(f"{self.character.called} has no {name}. To give it, set {name}=30/30.")
        if old and _removes(change):
            self.marks_sheet = True
            return self._change_sheet(ruleset.set_maximum(sheet, name, None), name, old)
        if old:
            new = self._new_tracker(change, name, old)
        else:
            new = self._new_tracker(replace(change, part="max"), name, Tracker(0, 0))
        check_value(name, new)
        if not old or new.maximum != old.maximum:
            # A character that was not rolled here came without trackers, and says so already.
            self.marks_sheet |= bool(old) or self.character.origin is Origin.ROLLED
            sheet = ruleset.set_maximum(sheet, name, new.maximum)
        remark = ""
        if by := new.now - ruleset.trackers(sheet)[name].now:
            table = Table(self._scene.dice)
            moved = ruleset.move_tracker(table, sheet, name, by)
            sheet, remark = moved.sheet, moved.words
            self.log += table.log
        for other, tracker in ruleset.trackers(sheet).items():
            check_value(other, tracker.now)
        if change.sign == "=" and ruleset.trackers(sheet)[name] != new:
            raise Refusal(f"{name} cannot be below 0. To deal damage, write it like {name}-5.")
        return ". ".join(filter(None, (self._change_sheet(sheet, name, old), remark)))

    def _change_sheet(self, sheet: Sheet, name: str, old: Tracker | None) -> str:
        found = differences(self.character.sheet, sheet)
        found.sort(key=lambda words: not words.startswith(f"{name} "))
        edited = self.character.edited or self.marks_sheet
        self.character = replace(self.character, sheet=sheet, edited=edited)
        return ", ".join(found) or told(name, old, old)

    def _amount(self, change: TypedChange, name: str) -> int:
        dice_left = MOST_DICE // self._among - len(list(dice_in(self.log)))
        amount = amount_of(self._scene, self.character, change, name, dice_left)
        self._rolled += amount.log
        self.log += amount.log
        return amount.number

    def _meaning(self, name: str) -> Meaning | None:
        if own := own_meaning(self._ruleset, self.character.sheet, name):
            return own
        trait = self._traits.get(self.character.id, name)
        return trait_meaning(trait) if trait else None


def _removes(change: TypedChange) -> bool:
    return change.sign == "=" and not change.value and not change.part


def _refills(change: TypedChange) -> bool:
    return change.sign == "=" and fold(change.value).removesuffix(".") in ("max", "full")


def _tracker_in(change: TypedChange) -> Tracker | None:
    return tracker_in(change.value) if change.sign == "=" else None
