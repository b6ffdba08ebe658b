"""What to suggest as a roll is typed: the character's saved rolls, and the player's latest."""

from contextlib import suppress

from bot.game.characters import lookup
from bot.game.scene import Scene
from dice import notation
from dice.errors import Refusal
from dice.rulesets import ruleset_of
from dice.wording import fold
from storage.records import rolls, traits
from storage.records.characters import Character

_RECENT = 10


def matching(scene: Scene, typed: str, name: str | None) -> list[str]:
    """The rolls that hold what was typed, for the named character or else the active one."""
    character = None
    if name is None:
        character = lookup.active(scene, scene.campaign_id, scene.actor.id)
    else:
        with suppress(Refusal):
            character = lookup.find_changeable(scene, name)
    actor, character_id = scene.actor, character.id if character else None
    recent = rolls.typed_lately(scene.ledger, actor.channel_id, actor.id, character_id)[:_RECENT]
    wanted = fold(typed)
    return [text for text in (*_saved_rolls(scene, character), *recent) if wanted in fold(text)]


def _saved_rolls(scene: Scene, character: Character | None) -> list[str]:
    """What to type for each of a character's saved rolls, and its ruleset's figures of dice."""
    if character is None:
        return []
    sheet = character.sheet
    names = traits.saved_rolls(scene.ledger, character.id)
    names += [
        n for n, it in ruleset_of(sheet.rules).play.figures(sheet).items() if isinstance(it, str)
    ]
    # A name such as "d6 burst" is a roll of its own without braces.
    return [f"{{{name}}}" if notation.needs_no_character(name) else name for name in names]
