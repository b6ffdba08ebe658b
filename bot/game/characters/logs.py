"""A character's log in sections, so that no page costs more than one section to read.

Of a character that was a hidden NPC, all from before its reveal is for its referees alone: its
dice, its events and its scores before edits.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

from bot.game.characters import lookup
from bot.game.scene import Scene
from storage.records import characters, events, histories
from storage.records.characters import Character
from storage.records.events import SECTION_EVENTS
from storage.records.histories import History


@dataclass(frozen=True)
class LogSection:
    """Where some events lie among all `events` of a log. `number` counts from 0."""

    number: int
    events: int

    @property
    def last(self) -> int:
        return max(self.events - 1, 0) // SECTION_EVENTS

    @property
    def span(self) -> range:
        first = self.number * SECTION_EVENTS
        return range(first, min(first + SECTION_EVENTS, self.events))


def revealed(scene: Scene, among: Iterable[Character]) -> dict[int, int]:
    """The ids of those that were hidden and are no longer, each with its events from before."""
    return events.before_reveal(scene.ledger, (one.id for one in among if not one.hidden))


def withheld(scene: Scene, among: Iterable[Character]) -> dict[int, int]:
    """As `revealed`, for those whose past the actor may not read."""
    return revealed(scene, (one for one in among if not scene.referees(one.campaign_id)))


def without_past(character: Character) -> Character:
    return replace(character, first_scores=character.sheet.ungrown)


def history(scene: Scene, character: Character, earlier: int, secret: bool) -> History:
    """All that is stored of a character, of whose events `earlier` came before a reveal.

    If those are `secret`, they and its dice are left out.
    """
    whole = histories.of(scene.ledger, character)
    if secret:
        return replace(whole, log=(), events=islice(whole.events, earlier, None))
    return replace(whole, before_reveal=earlier)


def section(scene: Scene, character_id: int, number: int) -> tuple[History, LogSection]:
    """One section of the events that the actor may read. The dice come with the first."""
    character = lookup.by_id(scene, character_id)
    secret = withheld(scene, [character])
    skip = secret.get(character_id, 0)
    count = events.count(scene.ledger, character_id) - skip
    found = LogSection(min(number, LogSection(0, count).last), count)
    has_dice = not (found.number or secret or character.is_party_sheet)
    log = characters.log_of(scene.ledger, character_id) if has_dice else ()
    some = events.of_character(scene.ledger, character_id, skip + found.span.start, SECTION_EVENTS)
    return History(character, log, list(some)), found
