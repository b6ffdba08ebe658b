"""Acting on a character only as it was shown.

Every change is an event, so a character's revision counts its events.
"""

from dataclasses import dataclass

from bot.game.characters import logs
from bot.game.characters.changes import changeable
from bot.game.scene import Scene
from dice.errors import Refusal
from storage.records import events
from storage.records.characters import Character
from storage.records.events import Event

UNSTATED = 0
"""The revision of a button that names none: it stands only if the character never changed."""


@dataclass(frozen=True)
class Review:
    """A character as a confirmation shows it. `news` is what happened since it was last shown."""

    character: Character
    revision: int
    news: tuple[Event, ...] = ()


class Outdated(Refusal):
    """A confirmation of a character that has changed since. `review` is what to ask again with."""

    def __init__(self, review: Review) -> None:
        super().__init__(f"{review.character.called} has just changed. Run the command again.")
        self.review = review


def review(scene: Scene, character_id: int) -> Review:
    return Review(changeable(scene, character_id), events.revision(scene.ledger, character_id))


def require_unchanged(scene: Scene, character: Character, revision: int) -> None:
    """Raise `Outdated` unless the character is at this revision."""
    if revision != (now := events.revision(scene.ledger, character.id)):
        # The news may be posted, so it leaves out what is for referees even when one asks.
        secret = logs.revealed(scene, [character]).get(character.id, 0)
        seen = events.count(scene.ledger, character.id) - (now - revision)
        news = events.of_character(scene.ledger, character.id, max(seen, secret))
        raise Outdated(Review(character, now, tuple(news)))
