"""Traits in a spreadsheet: a column for each name."""

import re
from collections.abc import Callable, Iterable, Sequence

from bot.exchange.columns import MEANINGS, key
from bot.names import read_trait
from dice.character.changes import number_in, text_in, tracker_in
from dice.character.meanings import NameKind, own_meaning
from dice.character.scores import spellings
from dice.character.sheet import Sheet
from dice.character.traits import (
    MOST_TRAITS,
    SLASHED,
    SavedRoll,
    Tracker,
    Trait,
    Value,
    synonym_keys,
    trait_key,
)
from dice.errors import Refusal
from dice.rulesets import ruleset_of
from storage.records.characters import Character

MOST_COLUMNS = 400
"""The most columns of traits in an export, which leaves its rows short enough to import."""

_TRAIT, _ROLL = "Trait: ", "Roll: "
# A sheet has more fractions and pairs than a typed change has: Hit Dice 1/2, Attacks 3/2.
_NO_TRACKERS = re.compile(
    rf"\b(?:{SLASHED}|hd|hit ?dice|move|movement|mv|attacks?|level|saves?|date|born|birthday)\b",
    re.IGNORECASE,
)


class TraitColumns:
    """The columns for some characters' traits, and for the rulesets' trackers that are no score.

    Traits are fetched twice, so that a whole server's are never held at once.
    """

    def __init__(
        self, characters: Sequence[Character], traits_of: Callable[[int], Iterable[Trait]]
    ) -> None:
        self._traits_of = traits_of
        attributes = {name for one in characters for name in one.sheet.scores}
        taken = {*MEANINGS, *(spelling for name in attributes for spelling in spellings(name))}
        self.headings: dict[str, str] = {}
        """Each trait's heading, by `trait_key`."""
        self.complete = True
        for name in (trait.name for one in characters for trait in self._of(one)):
            if len(self.headings) < MOST_COLUMNS:
                self.headings.setdefault(trait_key(name), _TRAIT * (key(name) in taken) + name)
            self.complete &= trait_key(name) in self.headings

    def cells(self, character: Character) -> dict[str, object]:
        """A character's cells, by heading."""
        return {
            heading: _cell_of(trait.value)
            for trait in self._of(character)
            if (heading := self.headings.get(trait_key(trait.name)))
        }

    def _of(self, character: Character) -> list[Trait]:
        sheet = character.sheet
        trackers = ruleset_of(sheet.rules).play.trackers.of(sheet).items()
        own = [Trait(name, tracker) for name, tracker in trackers if name not in sheet.scores]
        return [*own, *self._traits_of(character.id)]


def _cell_of(value: Value) -> int | str:
    match value:
        case Tracker(now, maximum):
            # A spreadsheet would make a date of 5/8.
            return f"{now} of {maximum}"
        case SavedRoll(expression):
            return _ROLL + expression
        case str() if _value_in(value) != value:
            return f'"{value}"'
    return value


def _value_in(cell: str) -> Value:
    if (text := text_in(cell)) is not None:
        return text
    if cell.startswith(_ROLL):
        return SavedRoll(cell.removeprefix(_ROLL))
    # A column may be formatted with decimals.
    number = number_in(re.sub(r"(?<=\d)[.,]00?$", "", cell))
    return (tracker_in(cell) or cell) if number is None else number


class RowTraits:
    """The traits of one row, and its sheet with the ruleset's trackers that the row gives."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.traits: dict[str, Trait] = {}

    def take(self, heading: str, cell: str) -> bool:
        """Take a cell, and say whether it could be. One that cannot does not stop an import."""
        value = _value_in(cell)
        if isinstance(value, Tracker) and "/" in cell:
            is_pair = _NO_TRACKERS.search(heading) or value.now > value.maximum
            value = cell if is_pair and "hp" not in synonym_keys(heading) else value
        try:
            name = heading.removeprefix(_TRAIT).rstrip(":*")
            trait = read_trait(name, value)
            own = own_meaning(ruleset_of(self.sheet.rules), self.sheet, trait.name)
        except Refusal:
            return False
        if own:
            lacking = own.kind is NameKind.TRACKER and own.value is None
            return lacking and self._give(own.name, trait.value)
        if trait_key(trait.name) in self.traits or len(self.traits) == MOST_TRAITS:
            return False
        self.traits[trait_key(trait.name)] = trait
        return True

    def _give(self, name: str, value: Value) -> bool:
        if isinstance(value, int) and value >= 0:
            value = Tracker(value, value)
        if not isinstance(value, Tracker):
            return False
        sheet = ruleset_of(self.sheet.rules).play.trackers.set_maximum(
            self.sheet, name, value.maximum
        )
        self.sheet = sheet.moved(name, value.now - value.maximum)
        return True
