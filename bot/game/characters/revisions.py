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
    """A confirmation of a character that has changed since. Ask again, with a new `review`."""


def review(scene: Scene, character_id: int, seen: int | None = None) -> Review:
    """The character as it now is, with what has happened since the revision `seen`."""
    character, now = changeable(scene, character_id), events.revision(scene.ledger, character_id)
    if seen is None or seen == now:
        return Review(character, now)
    # The news may be posted, so it leaves out what is for referees even when one asks.
    secret = logs.revealed(scene, [character]).get(character_id, 0)
    known = events.count(scene.ledger, character_id) - (now - seen)
    news = events.of_character(scene.ledger, character_id, max(known, secret))
    return Review(character, now, tuple(news))


def require_unchanged(scene: Scene, character: Character, revision: int) -> None:
    if revision != events.revision(scene.ledger, character.id):
        raise Outdated(f"{character.called} has just changed. Run the command again.")
