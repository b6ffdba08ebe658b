"""The use cases that act on many personas of a fight, given a few ids at a time."""

from collections.abc import Sequence
from functools import partial

from bot.game.characters import changes, play
from bot.game.characters.changes import Changed
from bot.game.scene import Player, Scene
from dice.rulesets.exp import actions
from dice.rulesets.exp.wounds import state
from storage.records import fights
from storage.records.characters import Character

# A referee's deeds, each with the states that it changes.
END_COMBAT, PASS_TIME = "end combat", "pass time for everyone"
_STATES = {END_COMBAT: ("stunned",), PASS_TIME: ("stunned", "dying")}

_SIFTED_AT_ONCE = 100


def concerned(scene: Scene, deed: str) -> list[int]:
    """The ids of the personas that a deed may change. Very many are not sifted by state here."""
    scene.require_referee(scene.campaign_id, deed)
    ids = fights.ids_with_fact(scene.ledger, scene.campaign_id, "exp", "wounds")
    return ids if len(ids) > _SIFTED_AT_ONCE else [one.id for one in _in_state(scene, deed, ids)]


def end_combat(
    scene: Scene, name: str | None, player: Player | None, among: Sequence[int]
) -> list[Changed]:
    """Wake one persona, or with none named, those `among` the ids who are only stunned."""
    if name is None and player is None:
        woken = _in_state(scene, END_COMBAT, among)
    else:
        woken = [play.refereed(scene, "exp", name, player, END_COMBAT)]
    return [changes.play(scene, persona, "end-combat", actions.end_combat) for persona in woken]


def wait_for_all(scene: Scene, units: int, among: Sequence[int]) -> list[Changed]:
    """Pass time for those `among` the ids to whom it matters."""
    waiting = _in_state(scene, PASS_TIME, among)
    return [changes.play(scene, one, "wait", partial(actions.wait, units=units)) for one in waiting]


def _in_state(scene: Scene, deed: str, among: Sequence[int]) -> list[Character]:
    scene.require_referee(scene.campaign_id, deed)
    found = changes.in_play(scene, among)
    return [one for one in found if state(one.sheet) in _STATES[deed]]
