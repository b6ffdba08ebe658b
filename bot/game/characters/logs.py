"""A character's log in sections, so that no page costs more than one section to read."""

from dataclasses import dataclass

from bot.game.characters import lookup
from bot.game.scene import Scene
from storage import characters, events
from storage.histories import History

SECTION_EVENTS = 40


@dataclass(frozen=True)
class LogSection:
    """Where some events lie among all `events` of a log. `number` counts from 0."""

    number: int = 0
    events: int = 0

    @property
    def last(self) -> int:
        return max(self.events - 1, 0) // SECTION_EVENTS

    @property
    def span(self) -> range:
        first = self.number * SECTION_EVENTS
        return range(first, min(first + SECTION_EVENTS, self.events))


def section(scene: Scene, character_id: int, number: int) -> tuple[History, LogSection]:
    """One section's events. The dice that made the character come with the first."""
    character, count = lookup.by_id(scene, character_id), events.count(scene.ledger, character_id)
    found = LogSection(min(number, LogSection(0, count).last), count)
    log = () if found.number else characters.log_of(scene.ledger, character_id)
    some = events.of_character(scene.ledger, character_id, found.span.start, SECTION_EVENTS)
    return History(character, log, some), found
