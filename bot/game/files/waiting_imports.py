"""An import that waits for its importer: to answer a question, or to skip the bad rows."""

from bot.game.files import importing
from bot.game.files.importing import Admitted, ImportTerms, PreparedImport
from bot.game.scene import Player, Scene
from dice.errors import Refusal
from dice.rulesets import find_ruleset
from storage.records import imports, players
from storage.records.imports import WaitingImport


def hold(scene: Scene, terms: ImportTerms) -> int:
    """Store what was asked, in place of any import that waited, and return its id."""
    for player in filter(None, (scene.actor, terms.owner)):
        scene.remember(player)
    ruleset = terms.defaults.ruleset
    waiting = WaitingImport(
        id=scene.ledger.next_id("waiting_imports"),
        player_id=scene.actor.id,
        campaign_id=terms.campaign_id,
        owner_id=terms.owner.id if terms.owner else None,
        ruleset=ruleset.id if ruleset else None,
        options=terms.defaults.options,
        hidden=terms.hidden,
    )
    imports.save_waiting(scene.ledger, waiting)
    return waiting.id


def terms(scene: Scene, waiting_id: int, size: int) -> ImportTerms:
    """The terms of a waiting import. Every right is checked anew."""
    waiting, owner = _waiting(scene, waiting_id), None
    if waiting.owner_id and not waiting.hidden:
        owner = Player(id=waiting.owner_id, name=players.name_of(scene.ledger, waiting.owner_id))
    ruleset = find_ruleset(waiting.ruleset) if waiting.ruleset else None
    return importing.terms(scene, size, owner, ruleset, waiting.options, waiting.hidden)


def admit(waiting_id: int, scene: Scene, prepared: PreparedImport) -> Admitted:
    """Import what waited. The wait ends in the same transaction, so a second press fails."""
    _waiting(scene, waiting_id)
    return importing.admit(scene, prepared)


def _waiting(scene: Scene, waiting_id: int) -> WaitingImport:
    waiting = imports.waiting_of(scene.ledger, scene.actor.id)
    if not waiting or (waiting.id, waiting.campaign_id) != (waiting_id, scene.campaign_id):
        raise Refusal(
            "That file was imported already, or a later import or a change of campaign set it "
            "aside. Nothing was added.",
            advice="See /character list, or attach it to /character import again.",
        )
    return waiting
