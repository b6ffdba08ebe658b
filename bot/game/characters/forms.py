"""Taking in a form whose text someone else may have changed while it was open."""

from bot.game.characters import changes, lifecycle
from bot.game.characters.changes import Changed, changeable
from bot.game.fingerprints import fingerprint
from bot.game.scene import Scene
from bot.names import read_notes
from dice.errors import Refusal
from storage.records.characters import Character


def rewrite_notes(scene: Scene, character_id: int, typed: str, seen: int) -> tuple[Character, bool]:
    """Replace the notes that a form showed, and say whether lines added since then follow them."""
    character = changeable(scene, character_id)
    if read_notes(typed) == character.notes:
        return character, False
    lines = character.notes.splitlines()
    for shown in range(len(lines), -1, -1):
        if fingerprint("\n".join(lines[:shown])) == seen:
            merged = "\n".join([typed.rstrip(), *lines[shown:]])
            return lifecycle.write_notes(scene, character_id, merged), shown < len(lines)
    raise Refusal(
        f"The notes on {character.called} were rewritten while the form was open, so yours were "
        "not stored.",
        advice="Use /character note to see them and add yours.",
    )


def rename(scene: Scene, character_id: int, typed: str, seen: int) -> Changed:
    character = changeable(scene, character_id)
    if fingerprint(character.name) != seen:
        raise Refusal(
            f"#{character.id} was named {character.called} while the form was open.",
            advice="To replace that name, use /character rename.",
        )
    return changes.rename(scene, character_id, typed)
