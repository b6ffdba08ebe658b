"""Who referees a campaign. Appointing takes Manage Server, so power cannot be passed along."""

from dataclasses import dataclass, replace

from bot.game.scene import Player, Scene
from dice.errors import Refusal
from storage.records import campaigns, players
from storage.records.campaigns import Campaign

NAMED_LIMIT = 10


@dataclass(frozen=True)
class Referees:
    """Those who referee a campaign without Manage Server."""

    role_id: int | None
    names: list[str]
    everyone: bool = False


def of_campaign(scene: Scene, campaign_id: int) -> Referees:
    named = campaigns.named_referees(scene.ledger, campaign_id)
    role_id = campaigns.get(scene.ledger, campaign_id).referee_role_id
    return Referees(
        role_id,
        [players.name_of(scene.ledger, referee_id) for referee_id in named],
        everyone=role_id == scene.ledger.guild_id,
    )


def before_setting_role(scene: Scene) -> Campaign:
    """The campaign here, if the actor may choose its referee role."""
    scene.require_manager("choose the referee role")
    return campaigns.get(scene.ledger, scene.campaign_id)


def set_role(scene: Scene, role_id: int | None) -> None:
    campaigns.save(scene.ledger, replace(before_setting_role(scene), referee_role_id=role_id))


def appoint_everyone(scene: Scene, campaign_id: int) -> None:
    """Make the default role, whose id is the server's, the referee role of the campaign here."""
    if before_setting_role(scene).id != campaign_id:
        raise Refusal(
            "This channel now belongs to another campaign.", advice="Use /referee role again."
        )
    set_role(scene, scene.ledger.guild_id)


def add(scene: Scene, member: Player) -> None:
    scene.require_manager("appoint a referee")
    scene.remember(member)
    named = campaigns.named_referees(scene.ledger, scene.campaign_id)
    if member.id in named:
        return
    if len(named) >= NAMED_LIMIT:
        raise Refusal(
            f"A campaign names at most {NAMED_LIMIT} referees.",
            advice="For more, use /referee role.",
        )
    campaigns.add_referee(scene.ledger, scene.campaign_id, member.id)


def remove(scene: Scene, member: Player) -> None:
    """Remove a named referee. That takes Manage Server, but anyone may step down."""
    if member.id != scene.actor.id:
        scene.require_manager("remove a referee")
    if member.id not in campaigns.named_referees(scene.ledger, scene.campaign_id):
        raise Refusal(
            f"{member.name} is not a named referee of this campaign. "
            "A role or Manage Server is taken away in the server's settings."
        )
    campaigns.remove_referee(scene.ledger, scene.campaign_id, member.id)
