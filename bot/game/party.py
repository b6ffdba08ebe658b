"""The party: the character that each player of a campaign is playing."""

from bot.game.scene import Scene
from dice.wording import fold
from storage import characters
from storage.characters import Character


def members(scene: Scene, campaign_id: int) -> list[Character]:
    """Each player's active character, in the order of their names. Never an NPC or one retired."""
    found = characters.party(scene.ledger, campaign_id)
    return sorted(found, key=lambda character: (fold(character.called), character.id))
