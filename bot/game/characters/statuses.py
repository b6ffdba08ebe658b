"""How characters stand: whether each can act, and its trackers. Every view asks here."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from dice.character.status import DEAD, Status, incapacity
from dice.character.traits import MOST_TRAITS, Trait
from dice.rulesets import ruleset_of
from storage.engine.ledger import Ledger
from storage.records import traits
from storage.records.characters import Character
from storage.records.traits import NamedTraits


def of(ledger: Ledger, character: Character) -> Status:
    return of_each(ledger, [character])[character.id]


def of_each(
    ledger: Ledger, characters: Sequence[Character], most_trackers: int = MOST_TRAITS
) -> dict[int, Status]:
    """By id, each character's incapacity and its first trackers."""
    found = incapacities(ledger, characters)
    trackers = traits.trackers_of(ledger, found, most_trackers)
    return {one: Status(word, trackers[one]) for one, word in found.items()}


def incapacities(
    ledger: Ledger, characters: Sequence[Character], named: NamedTraits | None = None
) -> dict[int, str]:
    """By id, the word for each character that cannot act, and nothing for the others."""
    named = named or NamedTraits(ledger, [one.id for one in characters])
    return {one.id: incapacity_with(one, partial(named.called, one.id)) for one in characters}


def incapacity_with(character: Character, held: Callable[[str], Mapping[str, Trait]]) -> str:
    sheet = character.sheet
    return DEAD if character.dead else incapacity(ruleset_of(sheet.rules), sheet, held)


def incapacity_of(ledger: Ledger, character: Character) -> str:
    return incapacities(ledger, [character])[character.id]
