"""Time passing in a fight, and its end, for the rulesets to which they matter."""

from collections.abc import Iterable, Sequence

from bot.game.characters import changes
from bot.game.characters.changes import Changed
from bot.game.fights.state import fighters
from bot.game.scene import Scene
from dice.errors import Refusal
from dice.ruleset_parts import ButtonAction
from dice.rulesets import ruleset_of
from storage.records import fights
from storage.records.characters import Character


def waits(everyone: Iterable[Character]) -> list[tuple[Character, ButtonAction]]:
    """Each way to pass time, with each character to whom it would matter."""
    return [
        (one, wait)
        for one in everyone
        for wait in ruleset_of(one.sheet.rules).play.waits
        if wait.suits(one.sheet)
    ]


def endings(everyone: Iterable[Character]) -> list[tuple[Character, ButtonAction]]:
    """Each character that the end of the fight would change, and how."""
    pairs = ((one, ruleset_of(one.sheet.rules).play.fight_end) for one in everyone)
    return [(one, end) for one, end in pairs if end and end.suits(one.sheet)]


def waiting(scene: Scene, campaign_id: int, key: str) -> list[int]:
    """The ids of those in the fight to whom this way to pass time matters."""
    found = [one.id for one, wait in waits(fighters(scene, campaign_id)) if wait.id == key]
    if not found:
        raise Refusal("Nobody in this fight is waiting for time to pass. Tap Refresh.")
    return found


def pass_time(scene: Scene, ids: Sequence[int], campaign_id: int, key: str) -> list[Changed]:
    scene.require_referee(campaign_id, "run a fight")
    pairs = [pair for pair in waits(changes.in_play(scene, ids)) if pair[1].id == key]
    return [changes.play(scene, one, wait.kind, wait.apply) for one, wait in pairs]


def ending(scene: Scene, campaign_id: int) -> list[int]:
    """The ids of those whom the end of the fight would change."""
    return [one.id for one, _ in endings(fighters(scene, campaign_id))]


def end(scene: Scene, ids: Sequence[int], campaign_id: int) -> list[Changed]:
    """End the fight, so that the next begins with the party alone."""
    scene.require_referee(campaign_id, "run a fight")
    fights.clear(scene.ledger, campaign_id)
    pairs = endings(changes.in_play(scene, ids))
    return [changes.play(scene, one, action.kind, action.apply) for one, action in pairs]
