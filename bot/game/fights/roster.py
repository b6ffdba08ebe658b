"""Choosing who is in a fight."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.game.characters import party, several
from bot.game.fights import turns
from bot.game.fights.state import FightView, everyone_in, look
from bot.game.fights.turns import Turned
from bot.game.scene import Scene
from dice.errors import Refusal
from storage.records import fights
from storage.records.characters import Character
from storage.records.fights import Npc
from storage.records.search import Scope

MOST_ADDED = 100
NPCS_OFFERED = 2_000
"""How many of the newest NPCs are sorted into batches. Older ones are added by name."""


@dataclass(frozen=True)
class Roster:
    """A fight, and who could join it: the party's absentees, and NPCs, the newest batch first."""

    view: FightView
    absent: list[Character]
    batches: list[list[Npc]]


def offer(scene: Scene, campaign_id: int, number: int) -> Roster:
    view = look(scene, campaign_id, number)
    fighting = {one.id for one in view.everyone}
    absent = [one for one in party.members(scene.ledger, campaign_id) if one.id not in fighting]
    return Roster(view, absent, _batches(scene, campaign_id, fighting))


def add(scene: Scene, campaign_id: int, character_ids: Sequence[int]) -> Turned | None:
    scene.require_referee(campaign_id, "run a fight")
    found = [several.of_campaign(scene, campaign_id, one) for one in character_ids]
    return _add(scene, campaign_id, found)


def add_batch(scene: Scene, campaign_id: int, character_id: int) -> Turned | None:
    """Add the NPCs that were made together with this one."""
    fighting = [one.id for one in everyone_in(scene, campaign_id)]
    for batch in _batches(scene, campaign_id, fighting):
        if character_id in (ids := [npc.id for npc in batch]):
            _require_room(len(ids))
            return add(scene, campaign_id, ids)
    raise Refusal("Those NPCs are in the fight already, or gone. Tap Refresh.")


def add_named(scene: Scene, campaign_id: int | None, typed: str) -> Turned | None:
    """Add by names, numbers, patterns and ranges. All are added, or none."""
    campaign_id = scene.campaign_id if campaign_id is None else campaign_id
    scene.require_referee(campaign_id, "run a fight")
    here = Scope(sees_hidden=None, campaign_id=campaign_id)
    return _add(scene, campaign_id, several.find_all(scene, here, typed))


def take_out(scene: Scene, campaign_id: int, character_ids: Sequence[int]) -> Turned | None:
    for one in everyone_in(scene, campaign_id):
        if one.id in character_ids:
            fights.place(scene.ledger, one, fights=False)
    fight = fights.running(scene.ledger, campaign_id)
    return turns.leave(scene, fight, character_ids) if fight else None


def _add(scene: Scene, campaign_id: int, found: Iterable[Character]) -> Turned | None:
    if fight := fights.running(scene.ledger, campaign_id):
        return turns.join(scene, fight, found)
    added = fights.added_ids(scene.ledger, campaign_id)
    joining = {one.id: one for one in found if one.id not in added}
    _require_room(len(added) + len(joining))
    for one in joining.values():
        fights.place(scene.ledger, one, fights=True)
    return None


def _require_room(count: int) -> None:
    if count > MOST_ADDED:
        raise Refusal(
            f"At most {MOST_ADDED} can be added to a fight, so nobody was. Take some out, or add "
            "fewer by name, like Guard 1-20."
        )


def _batches(scene: Scene, campaign_id: int, fighting: Iterable[int]) -> list[list[Npc]]:
    """NPCs that were made at once, and whose names differ only in their numbers."""
    newest = fights.newest_npcs(scene.ledger, campaign_id, fighting, NPCS_OFFERED)
    runs = groupby(newest, lambda npc: (npc.created_at, npc.name.rstrip("0123456789 ")))
    return [list(run)[::-1] for _, run in runs]
