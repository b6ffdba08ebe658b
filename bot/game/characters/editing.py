"""Editing a name, the notes or one score, which others may change while the form is open."""

from dataclasses import replace

from bot.game.characters import changes, statuses
from bot.game.characters.changes import Changed, changeable, commit
from bot.game.fingerprints import fingerprint
from bot.game.scene import Scene
from dice.character.scores import find_attribute, written
from dice.character.sheet import Sheet
from dice.errors import Offer, Refusal
from dice.ruleset import edit_score
from dice.rulesets import ruleset_of
from dice.user_text import read_line, read_name, read_notes
from dice.wording import whole_number
from storage.records.characters import Character

REASON_LIMIT = 200


def scores_fingerprint(character: Character) -> int:
    return fingerprint(written(character.sheet.scores))


def edit(
    scene: Scene, character_id: int, attribute: str, typed: str, reason: str, seen: int
) -> tuple[Changed, str]:
    """Change one score, log the reason, and mark the character as edited.

    Also returns the character's incapacity, such as "dead", if the edit changed that.
    """
    character = changeable(scene, character_id)
    sheet, ruleset = character.sheet, ruleset_of(character.sheet.rules)
    if scores_fingerprint(character) != seen:
        raise Refusal(
            f"{character.called}'s scores changed while the form was open, so nothing was edited. "
            f"They are now {written(sheet.scores)}.",
            offers=[Offer("Edit a score", "edit", (character.id,))],
        )
    attribute = find_attribute(attribute, sheet.scores)
    before, score = sheet.scores[attribute], _read_score(sheet, attribute, typed)
    if before == score:
        raise Refusal(f"{attribute} is {score} already. Give the score that it should become.")
    reason = read_line(reason, "A reason", REASON_LIMIT)
    edited = edit_score(ruleset, sheet, attribute, score)
    words = f"{attribute} edited from {before} to {score}: {reason}"
    was = statuses.incapacity_of(scene.ledger, character)
    changed = commit(scene, replace(character, sheet=edited, edited=True), "edit", words)
    incapacity = statuses.incapacity_of(scene.ledger, changed.character)
    return changed, "" if incapacity == was else incapacity or "fine"


def _read_score(sheet: Sheet, attribute: str, typed: str) -> int:
    """A score as a number, or as its game's letter. After a sign it could be a change."""
    if typed.upper() in (digits := list(ruleset_of(sheet.rules).formats.digits)):
        return digits.index(typed.upper())
    score = whole_number(typed.removeprefix("="), attribute)
    if not (typed.startswith("=") or typed.isdigit()):
        raise Refusal(
            f"Is {typed} a change to {attribute}, or its new score? Type "
            f"{sheet.scores[attribute] + score} for the change, or ={score} for the score."
        )
    return score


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
        "not stored. Tap Notes to see them and add yours.",
        offers=[Offer("Notes", "notes", (character.id,))],
    )


def rename(scene: Scene, character_id: int, typed: str, seen: int) -> Changed:
    character = changeable(scene, character_id)
    if fingerprint(character.name) != seen:
        raise Refusal(
            f"#{character.id} was named {character.called} while the form was open. "
            "To replace that name, tap Rename.",
            offers=[Offer("Rename", "rename", (character.id,))],
        )
    if read_name(typed) == character.name:
        raise Refusal(f"That is {character.called}'s name already, so nothing was changed.")
    return changes.rename(scene, character_id, typed)
