"""Who referees a campaign."""

from dataclasses import replace

from bot.game.scene import Scene
from storage import campaigns


def role(scene: Scene) -> int | None:
    return campaigns.get(scene.ledger, scene.campaign_id).referee_role_id


def set_role(scene: Scene, role_id: int | None) -> None:
    scene.require_manager("choose the referee role")
    campaign = campaigns.get(scene.ledger, scene.campaign_id)
    campaigns.save(scene.ledger, replace(campaign, referee_role_id=role_id))
