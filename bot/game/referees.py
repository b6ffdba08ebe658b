"""Who referees a campaign."""

from bot.game.scene import Scene
from storage import campaigns


def role(scene: Scene) -> int | None:
    return campaigns.referee_role(scene.ledger, scene.campaign_id)


def set_role(scene: Scene, role_id: int | None) -> None:
    scene.require_manager("choose the referee role")
    campaigns.set_referee_role(scene.ledger, scene.campaign_id, role_id)
