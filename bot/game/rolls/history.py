"""Past rolls, as /rolls shows them: a channel's latest, and the faces of their dice."""

from collections import Counter
from collections.abc import Set
from dataclasses import dataclass, replace

from bot.game.scene import Scene
from storage.records import rolls
from storage.records.rolls import Roll, RollFilter, Visibility

HISTORY_DAYS = 30
HISTORY_SECONDS = HISTORY_DAYS * 86_400
PAGE_SIZE = 8
ROLLS_COUNTED, DICE_COUNTED = 5_000, 100_000


@dataclass(frozen=True)
class Recent:
    """One page of a channel's recent rolls.

    A roll whose result the viewer may not see has no request, character, words or dice.
    """

    rolls: list[Roll]
    number: int
    more: bool


def recent(scene: Scene, player_id: int | None, number: int) -> Recent:
    sight, here = _sight(scene, player_id, set()), scene.actor.channel_id
    found = rolls.recent(scene.ledger, sight, here, PAGE_SIZE + 1, number * PAGE_SIZE)
    seen = (as_seen(scene, one) for one in found[:PAGE_SIZE])
    # What was rolled, and for whom, can say as much as the result.
    shown = [one if one.words else replace(one, request="", character_name=None) for one in seen]
    return Recent(shown, number, len(found) > PAGE_SIZE)


def as_seen(scene: Scene, stored: Roll) -> Roll:
    if stored.visibility is Visibility.BLIND and not scene.referees(stored.campaign_id):
        return replace(stored, words="", dice=())
    return stored


def faces(
    scene: Scene, player_id: int | None, channel_ids: Set[int], closed_ids: Set[int]
) -> dict[int, Counter[int]]:
    """Count the faces of recent rolls, by number of sides.

    Only dice that the actor may see count: a count that moved would give a blind roll away.
    Having rolled in a channel shows that they may see it, unless it is among `closed_ids`.
    """
    visited = rolls.channels_of(scene.ledger, scene.actor.id, scene.now - HISTORY_SECONDS)
    sight = _sight(scene, player_id, (visited - closed_ids) | channel_ids)
    return rolls.faces(scene.ledger, sight, ROLLS_COUNTED, DICE_COUNTED)


def _sight(scene: Scene, player_id: int | None, channel_ids: Set[int]) -> RollFilter:
    return RollFilter(
        viewer_id=scene.actor.id,
        refereed=scene.refereed,
        channel_ids={*channel_ids, scene.actor.channel_id},
        since=scene.now - HISTORY_SECONDS,
        player_id=player_id,
    )
