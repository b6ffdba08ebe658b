"""Undoing a list of changes, while all that it touched is as it left it."""

from collections.abc import Mapping
from dataclasses import replace

from bot.game.characters import statuses
from bot.game.characters.changes import changeable, commit
from bot.game.characters.traits import names_of
from bot.game.scene import Scene
from bot.game.set.reports import ChangeReport
from dice.character.setting.lines import Line, differences, told
from dice.character.sheet import Sheet
from dice.character.traits import Trait
from dice.errors import Refusal
from dice.rulesets import ruleset_of
from storage.records import characters, traits, typed_changes
from storage.records.characters import Character
from storage.records.typed_changes import UNDOS_STORED, Snapshot, Undo


def undo(scene: Scene, undo_id: int) -> list[ChangeReport]:
    """Put back what one command changed, and log that. Only a referee takes back dice."""
    found = typed_changes.take_undo(scene.ledger, undo_id)
    if not found:
        raise Refusal(
            f"That was undone already, or is too old: Undo ends after {UNDOS_STORED} more changes, "
            f"or when an NPC is revealed.",
            advice="Put it right with /set.",
        )
    return [_undo(scene, one) for one in found]


def undo_what_can_be(scene: Scene, undo_id: int) -> list[Character]:
    """Undo a change of at most one trait each, and return those who have changed since."""
    stuck = []
    for one in typed_changes.take_undo(scene.ledger, undo_id):
        try:
            _undo(scene, one)
        except _ChangedSince:
            stuck.append(changeable(scene, one.character_id))
    return stuck


def _undo(scene: Scene, undo: Undo) -> ChangeReport:
    if (stored := characters.get(scene.ledger, undo.character_id)) and stored.hidden:
        scene.require_referee(stored.campaign_id, "undo a change to a hidden NPC")
    character = changeable(scene, undo.character_id)
    if undo.player_id != scene.actor.id:
        scene.require_referee(character.campaign_id, "undo someone else's change")
    if undo.rolled:
        scene.require_referee(character.campaign_id, "undo a change that rolled dice")
    sheet = _earlier_sheet(character, undo)
    words = differences(ruleset_of(sheet.rules), character.sheet, sheet)
    # Removals first, to make room for what comes back.
    for key, old in sorted(undo.earlier.traits.items(), key=lambda pair: pair[1] is not None):
        new = undo.later.traits[key]
        if old == new or not (trait := old or new):
            continue
        if traits.get(scene.ledger, character.id, key) != new:
            raise _ChangedSince(f"{character.called}'s {trait.name}")
        if old is None:
            traits.remove(scene.ledger, character.id, key)
        else:
            if new is None:
                names_of(scene, character).require_room()
            traits.save(scene.ledger, character.id, old)
        words.append(told(trait.name, new.value if new else None, old.value if old else None))
    edited = character.edited and undo.earlier.edited == undo.later.edited
    lines = [Line(line) for line in words or ["Put back as before"]]
    character = replace(character, sheet=sheet, edited=edited)
    report = ChangeReport(character, lines, statuses.incapacity_of(scene.ledger, character))
    commit(scene, report.character, "undo", f"Undone: {report.words}")
    return report


def _earlier_sheet(character: Character, undo: Undo) -> Sheet:
    sheet, old, new = character.sheet, undo.earlier, undo.later
    remade = (old.scores, old.facts, old.edited) != (new.scores, new.facts, new.edited)
    if not remade and old.lost == new.lost:
        return sheet
    if (sheet.scores, sheet.facts) != (new.scores, new.facts):
        raise _ChangedSince(f"{character.called}'s sheet")
    for name in {**old.lost, **new.lost, **sheet.lost}:
        was, became = old.lost.get(name, 0), new.lost.get(name, 0)
        if (remade or was != became) and sheet.lost.get(name, 0) != became:
            raise _ChangedSince(f"{character.called}'s {name}")
        sheet = sheet.moved(name, became - was)
    return replace(sheet, scores=old.scores, facts=old.facts)


class _ChangedSince(Refusal):
    def __init__(self, what: str) -> None:
        advice = "Undo the later change first, or use /set."
        super().__init__(f"{what} has changed since.", advice=advice)


def snapshot(character: Character, touched: Mapping[str, Trait | None]) -> Snapshot:
    """A character as Undo needs it. `touched` are the traits that a command changes, by key."""
    sheet = character.sheet
    return Snapshot(
        scores=sheet.scores,
        facts=sheet.facts,
        lost=sheet.lost,
        edited=character.edited,
        traits=touched,
    )
