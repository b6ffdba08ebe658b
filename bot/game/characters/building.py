"""The one place where a new character is built, be it rolled, entered or imported."""

from bot.game.scene import Player
from dice.character.sheet import Scores, Sheet
from storage.records.characters import Character, Origin


def new_character(
    sheet: Sheet,
    *,
    character_id: int,
    campaign_id: int,
    owner: Player,
    roller: Player,
    name: str | None,
    now: int,
    origin: Origin = Origin.ROLLED,
    npc: bool = False,
    attempt: int | None = None,
    board_id: int | None = None,
    first_scores: Scores | None = None,
) -> Character:
    """Build a character without storing it. An NPC starts hidden.

    `first_scores` are the sheet's own unless given.
    """
    return Character(
        id=character_id,
        campaign_id=campaign_id,
        owner_id=owner.id,
        owner_name=owner.name,
        rolled_by=roller.id,
        roller_name=roller.name,
        name=name,
        sheet=sheet,
        first_scores=sheet.scores if first_scores is None else first_scores,
        created_at=now,
        origin=origin,
        attempt=attempt,
        board_id=board_id,
        npc=npc,
        hidden=npc,
    )
