"""Rolling in the open as a hidden NPC.

The table gets its name and the totals. It gets no dice where the sheet had a part in the roll,
since a total less its dice is a score. The whole roll is stored as the referee's private one.
"""

from dataclasses import dataclass, replace

from bot.game.rolls import rolling
from bot.game.rolls.rolling import Request, Thrown
from bot.game.scene import Scene
from dice import notation
from dice.errors import Refusal
from storage.records import rolls
from storage.records.rolls import Roll, Visibility


@dataclass(frozen=True)
class OpenRoll:
    """All that the table is told of a hidden NPC's roll, and the `whole` of it for the referee."""

    heading: str
    outcome: str
    whole: Thrown


def roll(
    scene: Scene, request: Request, name: str | int | None, save: str | None
) -> Thrown | OpenRoll:
    """Roll in public. Any character but a hidden NPC rolls as it always does."""
    npc = rolling.picked(scene, name)
    if npc and npc.hidden:
        request = replace(request, visibility=Visibility.PRIVATE)
    return _opened(scene, rolling.roll(scene, request, npc.id if npc else None, save), request)


def again(scene: Scene, roll_id: int, at: int) -> Thrown | OpenRoll:
    stored = rolls.get(scene.ledger, roll_id, at)
    if not (stored and stored.player_id == scene.actor.id and stored.character_id):
        raise Refusal(
            "Only the referee who rolled that can roll it again, while it is on record.",
            advice="Type your own with /roll.",
        )
    # Even once the NPC is revealed, since what was typed never has been.
    request = Request(stored.typed, stored.label, Visibility.PRIVATE)
    return _opened(scene, rolling.roll_for(scene, stored.character_id, request), request)


def _opened(scene: Scene, thrown: Thrown, request: Request) -> Thrown | OpenRoll:
    npc = thrown.character
    if npc is None or thrown.visibility is Visibility.PUBLIC:
        return thrown
    # A label in the text is left out, since it may be the name of a saved roll.
    heading = " · ".join(filter(None, (npc.called, request.label)))
    outcome = "; ".join(map(rolling.totals_of, thrown.results))
    if notation.needs_no_character(request.text):
        outcome = rolling.words_of(thrown.results, thrown.lines)
    shown = Roll(
        campaign_id=scene.campaign_id,
        channel_id=scene.actor.channel_id,
        player_id=scene.actor.id,
        player_name=scene.actor.name,
        visibility=Visibility.PUBLIC,
        request=heading,
        words=outcome,
        dice=(),
        at=scene.now,
    )
    rolls.add(scene.ledger, shown)
    return OpenRoll(heading, outcome, thrown)
