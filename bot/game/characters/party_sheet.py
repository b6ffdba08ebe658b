"""Each campaign's sheet with no owner. It is stored as a character that no search finds."""

from bot.game.scene import Scene
from dice.character.sheet import Sheet
from dice.rulesets import ANY_GAME
from dice.wording import fold
from storage.admin.erasure import NOBODY
from storage.records import characters
from storage.records.characters import Character, party_sheet_id

NAME = "Party sheet"
EXAMPLE = "Torches=6/6, Gold=120, Loot+Silver chalice"


def is_named(typed: str) -> bool:
    return fold(typed).removeprefix("the ").replace("'s", "").replace("’s", "") == fold(NAME)


def of(scene: Scene, campaign_id: int) -> Character:
    """The sheet as it is stored, or else an empty one."""
    return characters.get(scene.ledger, party_sheet_id(campaign_id)) or Character(
        id=party_sheet_id(campaign_id),
        campaign_id=campaign_id,
        owner_id=NOBODY,
        owner_name="",
        rolled_by=NOBODY,
        roller_name="",
        name=NAME,
        sheet=Sheet(ANY_GAME.rules(), {}),
        first_scores={},
        created_at=scene.now,
        npc=True,
    )


def ensure_stored(scene: Scene, character: Character) -> None:
    """Store a party sheet that is about to have something put on it, if this is the first."""
    if character.is_party_sheet and not characters.get(scene.ledger, character.id):
        characters.add(scene.ledger, character, ())
