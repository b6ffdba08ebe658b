"""Making campaigns, and giving them channels. A `name` of None means the campaign here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.game.campaigns import attempts, referees
from bot.game.campaigns.referees import Referees
from bot.game.scene import Scene
from bot.names import read_line
from dice.character.sheet import Rules
from dice.errors import Refusal
from dice.wording import fold, quote
from storage.records import boards, campaigns, seats
from storage.records.attempts import AttemptAllowance
from storage.records.campaigns import HOME, Campaign, HouseRules

CAMPAIGN_LIMIT = 100
ARCHIVED = " (archived)"
NAME_LIMIT = 50


@dataclass(frozen=True)
class OpenBoard:
    """A group roll that is still open, which no lock or limit binds: its rules and its message."""

    rules: Rules
    guild_id: int
    channel_id: int
    message_id: int


@dataclass(frozen=True)
class Overview:
    """A campaign and its settings. `own` holds the allowances of whoever is looking."""

    campaign: Campaign
    channel_ids: list[int]
    referees: Referees
    house: HouseRules | None
    own: list[AttemptAllowance]
    open_boards: Sequence[OpenBoard] = ()


@dataclass(frozen=True)
class Move:
    """A channel, and its campaign before and after a move."""

    channel_id: int
    before: Campaign
    after: Campaign


def overview(scene: Scene, name: str | None = None) -> Overview:
    campaign = _find(scene, name)
    return Overview(
        campaign,
        campaigns.channels(scene.ledger, campaign.id),
        referees.of_campaign(scene, campaign.id),
        campaigns.house_rules(scene.ledger, campaign.id),
        attempts.allowances_of(scene.ledger, campaign.id, scene.actor.id),
        [
            OpenBoard(terms.rules, scene.ledger.guild_id, board.channel_id, board.message_id)
            for board in boards.open_group_rolls(scene.ledger, campaign.id)
            if board.message_id and (terms := seats.terms_of(scene.ledger, board.id))
        ],
    )


def listing(scene: Scene) -> list[tuple[Campaign, list[int]]]:
    """Each campaign with its channels, the archived ones last."""
    return [(one, campaigns.channels(scene.ledger, one.id)) for one in suggest(scene, "")]


def suggest(scene: Scene, typed: str) -> list[Campaign]:
    found = [one for one in campaigns.every(scene.ledger) if fold(typed) in fold(one.name)]
    return sorted(found, key=lambda one: one.archived)


def create(scene: Scene, name: str, channel_id: int | None) -> Move:
    scene.require_manager("create a campaign")
    if len(campaigns.every(scene.ledger)) >= CAMPAIGN_LIMIT:
        raise Refusal(
            f"A server holds at most {CAMPAIGN_LIMIT} campaigns, archived ones included. "
            "Restore and rename an old one."
        )
    campaign = Campaign(id=scene.ledger.next_id("campaigns"), name=_free_name(scene, name, None))
    move = _move(scene, channel_id, campaigns.save(scene.ledger, campaign))
    if move.before.id != HOME and not move.before.archived:
        raise Refusal(
            f"That channel belongs to “{move.before.name}”.",
            advice="Choose another with the channel option, or free it first with /campaign "
            "remove-channel.",
        )
    return move


def add_channel(scene: Scene, name: str, channel_id: int | None) -> Move:
    scene.require_manager("give a campaign a channel")
    return _move(scene, channel_id, _find(scene, name))


def remove_channel(scene: Scene, channel_id: int | None) -> Move:
    scene.require_manager("take a channel from a campaign")
    return _move(scene, channel_id, campaigns.get(scene.ledger, HOME))


def rename(scene: Scene, name: str | None, new_name: str) -> tuple[Campaign, Campaign]:
    """Rename a campaign, and return it as it was before and after."""
    campaign = _find(scene, name)
    scene.require_referee(campaign.id, "rename it")
    renamed = replace(campaign, name=_free_name(scene, new_name, campaign.id))
    return campaign, campaigns.save(scene.ledger, renamed)


def set_archived(scene: Scene, name: str | None, archived: bool) -> Campaign:
    campaign = _find(scene, name)
    scene.require_referee(campaign.id, "archive it" if archived else "restore it")
    if campaign.archived == archived:
        state = "already archived" if archived else "not archived"
        raise Refusal(f"“{campaign.name}” is {state}.", advice="/campaign list shows the others.")
    return campaigns.save(scene.ledger, replace(campaign, archived=archived))


def _find(scene: Scene, name: str | None) -> Campaign:
    if name is None:
        return campaigns.get(scene.ledger, scene.campaign_id)
    # Discord may send a suggestion's label, which marks those that are archived.
    bare = read_line(name.removesuffix(ARCHIVED), "A campaign's name", NAME_LIMIT)
    if campaign := (name.endswith(ARCHIVED) and _called(scene, bare + ARCHIVED)) or _called(
        scene, bare
    ):
        return campaign
    raise Refusal(
        f"There is no campaign called {quote(name)}.", advice="/campaign list shows them all."
    )


def _called(scene: Scene, name: str) -> Campaign | None:
    every = campaigns.every(scene.ledger)
    return next((one for one in every if fold(one.name) == fold(name)), None)


def _free_name(scene: Scene, typed: str, campaign_id: int | None) -> str:
    name = read_line(typed, "A campaign's name", NAME_LIMIT)
    if (holder := _called(scene, name)) and holder.id != campaign_id:
        raise Refusal(f"There is already a campaign called “{holder.name}”. Choose another name.")
    return name


def _move(scene: Scene, channel_id: int | None, campaign: Campaign) -> Move:
    channel_id = channel_id or scene.actor.home_channel_id
    before = campaigns.get(scene.ledger, campaigns.of_channel(scene.ledger, channel_id))
    if before.id == campaign.id:
        raise Refusal(f"That channel already belongs to “{campaign.name}”, so nothing changed.")
    campaigns.tie_channel(scene.ledger, channel_id, campaign.id)
    return Move(channel_id, before, campaign)
