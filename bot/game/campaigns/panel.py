"""What /campaign shows of a campaign, to a referee or to anyone else."""

from dataclasses import dataclass

from bot.game.campaigns import attempts, lifecycle
from bot.game.scene import Actor, Player, Scene
from dice.character.sheet import Rules
from storage.records import boards, campaigns, notices, players, seats
from storage.records.attempts import AttemptAllowance
from storage.records.boards import Board
from storage.records.campaigns import Campaign, HouseRules
from storage.records.notices import NoticeSettings


@dataclass(frozen=True)
class Panel:
    """A campaign and its settings, as the `viewer` sees them.

    `here` says that this channel is the campaign's, and `own` holds the viewer's allowances.
    """

    guild_id: int
    campaign: Campaign
    channel_ids: list[int]
    named_referees: list[Player]
    house: HouseRules | None
    notices: NoticeSettings
    open_boards: list[tuple[Board, Rules]]
    """The group rolls that are still open, which no lock or limit binds."""
    viewer: Actor
    is_referee: bool
    here: bool
    own: list[AttemptAllowance]


def by_name(scene: Scene, name: str | None) -> Panel:
    """The panel of the campaign with that name, or else of the one here."""
    return by_id(scene, scene.campaign_id if name is None else lifecycle.by_name(scene, name).id)


def for_referee(scene: Scene, campaign_id: int) -> Panel:
    scene.require_referee(campaign_id, "change its settings")
    return by_id(scene, campaign_id)


def by_id(scene: Scene, campaign_id: int) -> Panel:
    ledger, campaign = scene.ledger, lifecycle.by_id(scene, campaign_id)
    return Panel(
        guild_id=ledger.guild_id,
        campaign=campaign,
        channel_ids=campaigns.channels(ledger, campaign_id),
        named_referees=[
            Player(id=one, name=players.name_of(ledger, one))
            for one in campaigns.named_referees(ledger, campaign_id)
        ],
        house=campaigns.house_rules(ledger, campaign_id),
        notices=notices.settings_of(ledger, campaign_id),
        open_boards=[
            (board, terms.rules)
            for board in boards.open_group_rolls(ledger, campaign_id)
            if (terms := seats.terms_of(ledger, board.id))
        ],
        viewer=scene.actor,
        is_referee=scene.referees(campaign_id),
        here=campaign_id == scene.campaign_id,
        own=attempts.allowances_of(ledger, campaign_id, scene.actor.id),
    )
