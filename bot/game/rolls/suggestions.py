"""What to suggest as a roll is typed: the character's, its game's, and the player's latest."""

from contextlib import suppress

from bot.game.characters import lookup
from bot.game.characters.traits import names_of
from bot.game.games.finding import names_here
from bot.game.scene import Scene
from dice import notation
from dice.character.traits import Group, Trait, in_groups
from dice.errors import Refusal
from dice.notation.checks import by_name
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
            character = lookup.find_playable(scene, name)
    actor, character_id = scene.actor, character.id if character else None
    recent = rolls.typed_lately(scene.ledger, actor.channel_id, actor.id, character_id)[:_RECENT]
    wanted, (own, of_game) = fold(typed), _names(scene, character, bool(typed.strip()))
    return [text for text in (*own, *map(by_name, recent), *of_game) if wanted in fold(text)]


def _names(
    scene: Scene, character: Character | None, with_checks: bool
) -> tuple[list[str], list[str]]:
    """What to type for a character's own rolls, and for its game's rolls, tables and checks."""
    if character is None:
        return [], names_here(scene).table_names()
    sheet, play = character.sheet, ruleset_of(character.sheet.rules).play
    own = traits.saved_rolls(scene.ledger, character.id)
    own += [name for name, it in play.figures.items() if isinstance(it(sheet), str)]
    others = [*play.content.rolls, *names_of(scene, character).table_names()]
    if with_checks and play.check_of(sheet).roll:
        held = traits.of(scene.ledger, character.id)
        skills = in_groups([*held, *(Trait(name, 0) for name in play.content.figures)]).get(
            Group.SKILLS, []
        )
        others += [*sheet.scores, *(one.name for one in skills)]
    # A name such as "d6 burst" is a roll of its own without braces.
    first, second = (
        [f"{{{name}}}" if notation.needs_no_character(name) else name for name in it]
        for it in (own, others)
    )
    return first, second
