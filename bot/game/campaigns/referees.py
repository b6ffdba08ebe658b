"""Who referees a campaign. Appointing takes Manage Server, so power cannot be passed along."""

from dataclasses import replace

from bot.game.scene import Player, Scene
from dice.errors import Refusal
from storage.records import campaigns
from storage.records.campaigns import Campaign

NAMED_LIMIT = 10


def before_setting_role(scene: Scene, campaign_id: int) -> Campaign:
    """The campaign, if the actor may choose its referee role."""
    scene.require_here(campaign_id)
    scene.require_manager("choose the referee role")
    return campaigns.get(scene.ledger, campaign_id)


def set_role(scene: Scene, campaign_id: int, role_id: int | None) -> None:
    campaign = before_setting_role(scene, campaign_id)
    campaigns.save(scene.ledger, replace(campaign, referee_role_id=role_id))


def add(scene: Scene, campaign_id: int, member: Player) -> None:
    scene.require_here(campaign_id)
    scene.require_manager("appoint a referee")
    scene.remember(member)
    named = campaigns.named_referees(scene.ledger, campaign_id)
    if member.id in named:
        raise Refusal(f"{member.name} is a named referee here already, so nothing changed.")
    if len(named) >= NAMED_LIMIT:
        raise Refusal(
            f"A campaign names at most {NAMED_LIMIT} referees. For more, pick a referee role."
        )
    campaigns.add_referee(scene.ledger, campaign_id, member.id)


def remove(scene: Scene, campaign_id: int, member_id: int) -> None:
    """Remove a named referee. That takes Manage Server, but anyone may step down."""
    scene.require_here(campaign_id)
    if member_id != scene.actor.id:
        scene.require_manager("remove a referee")
    if member_id not in campaigns.named_referees(scene.ledger, campaign_id):
        raise Refusal("That member is no longer a named referee here, so nothing changed.")
    campaigns.remove_referee(scene.ledger, campaign_id, member_id)
