"""A campaign's private channel, which gets a copy of each blind result."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

from bot.game.scene import Player, Scene
from storage.engine.ledger import Ledger
from storage.records import campaigns, notices, rolls
from storage.records.campaigns import Campaign
from storage.records.notices import NoticeSettings
from storage.records.rolls import Roll

_AT_ONCE = 20


@dataclass(frozen=True)
class Unsent:
    """The oldest blind rolls of a campaign that have yet to reach its channel, by their ids."""

    campaign: Campaign
    settings: NoticeSettings
    referee_ids: Sequence[int]
    rolls: dict[int, Roll]


def choose(scene: Scene, campaign_id: int, channel_id: int | None) -> None:
    """Name the channel, or have none. Those allowed to read one are not allowed in another."""
    scene.require_here(campaign_id)
    scene.require_referee(campaign_id, "choose where blind results go")
    settings = notices.settings_of(scene.ledger, campaign_id)
    if channel_id != settings.blind_channel_id:
        settings = replace(settings, blind_channel_id=channel_id, known_readers=frozenset())
        notices.save_settings(scene.ledger, campaign_id, settings)
    if channel_id is None:
        rolls.cancel_unsent(scene.ledger, campaign_id)


def allow(scene: Scene, campaign_id: int, role_ids: Set[int], members: Sequence[Player]) -> None:
    """Let results go to the channel although these roles and members read it."""
    scene.require_here(campaign_id)
    scene.require_referee(campaign_id, "choose who reads blind results")
    for member in members:
        scene.remember(member)
    settings = notices.settings_of(scene.ledger, campaign_id)
    known = settings.known_readers.union(role_ids, (member.id for member in members))
    notices.save_settings(scene.ledger, campaign_id, replace(settings, known_readers=known))


def unsent(ledger: Ledger) -> list[Unsent]:
    return [
        Unsent(
            campaigns.get(ledger, campaign_id),
            notices.settings_of(ledger, campaign_id),
            campaigns.named_referees(ledger, campaign_id),
            rolls.unsent(ledger, campaign_id, _AT_ONCE),
        )
        for campaign_id in rolls.campaigns_with_unsent(ledger)
    ]
