"""Editing a name, the notes or one score, which others may change while the form is open."""

from dataclasses import replace

from bot.game.characters import changes
from bot.game.characters.changes import Changed, changeable, commit
from bot.game.fingerprints import fingerprint
from bot.game.scene import Scene
from bot.names import read_line, read_notes
from dice.character.scores import find_attribute
from dice.errors import Refusal
from dice.ruleset import edit_score
from dice.rulesets import ruleset_of
from storage.records.characters import Character

REASON_LIMIT = 200


def edit(scene: Scene, character_id: int, attribute: str, score: int, reason: str) -> Changed:
    """Change one score, log the reason, and mark the character as edited."""
    character = changeable(scene, character_id)
    sheet, reason = character.sheet, read_line(reason, "A reason", REASON_LIMIT)
    attribute = find_attribute(attribute, sheet.scores)
    if (before := sheet.scores[attribute]) == score:
        raise Refusal(f"{attribute} is {score} already. Give the score that it should become.")
    sheet = edit_score(ruleset_of(sheet.rules), sheet, attribute, score)
    words = f"{attribute} edited from {before} to {score}: {reason}"
    return commit(scene, replace(character, sheet=sheet, edited=True), "edit", words)


def add_note(scene: Scene, character_id: int, typed: str) -> Character:
    return write_notes(scene, character_id, f"{changeable(scene, character_id).notes}\n{typed}")


def write_notes(scene: Scene, character_id: int, typed: str) -> Character:
    """Replace a character's notes."""
    character, notes = changeable(scene, character_id), read_notes(typed)
    if notes == character.notes:
        return character
    # The log leaves the text out, so that clearing a note really removes it.
    words = "Notes changed." if notes else "Notes cleared."
    return commit(scene, replace(character, notes=notes), "note", words).character


def rewrite_notes(scene: Scene, character_id: int, typed: str, seen: int) -> tuple[Character, bool]:
    """Replace the notes that a form showed, and say whether lines added since then follow them."""
    character = changeable(scene, character_id)
    if read_notes(typed) == character.notes:
        return character, False
    lines = character.notes.splitlines()
    for shown in range(len(lines), -1, -1):
        if fingerprint("\n".join(lines[:shown])) == seen:
            merged = "\n".join([typed.rstrip(), *lines[shown:]])
            return write_notes(scene, character_id, merged), shown < len(lines)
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
