"""The attempt report: who has rolled how often, and what came of each attempt."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.game.campaigns.attempts import allowances_of, erasers
from bot.game.creation.drafts import rule_of
from bot.game.scene import Player, Scene
from dice import replay
from dice.character.sheet import Sheet
from dice.errors import Refusal, RulesChanged
from storage.records import attempts, campaigns, characters, drafts, players
from storage.records.attempts import AttemptAllowance
from storage.records.campaigns import Campaign
from storage.records.characters import Character
from storage.records.drafts import Draft, State

PLAYERS_A_PAGE = 10
ATTEMPTS_A_PAGE = 3

T = TypeVar("T")


@dataclass(frozen=True)
class AttemptCounts:
    """One player's allowance in each ruleset, and how many of their drafts are in each state."""

    player: Player
    counts: list[tuple[AttemptAllowance, dict[State, int]]]


@dataclass(frozen=True)
class Attempt:
    """One attempt in the report.

    `rolled` is the sheet as the dice made it, and `character` what has become of it.
    """

    draft: Draft
    roller_name: str
    rolled: Sheet | None
    character: Character | None


@dataclass(frozen=True)
class Page(Generic[T]):
    """One page of the attempt report. `erasers` counts the players who erased attempts."""

    campaign: Campaign
    entries: list[T]
    number: int
    more: bool
    erasers: int = 0


def counts_of_all(scene: Scene, campaign_id: int, number: int) -> Page[AttemptCounts]:
    """A page of counts for everyone who has rolled in a campaign."""
    campaign, size = _refereed(scene, campaign_id), PLAYERS_A_PAGE
    found = attempts.who_rolled(scene.ledger, campaign.id, limit=size + 1, offset=number * size)
    entries = [_counts(scene, campaign.id, Player(id=id_, name=name)) for id_, name in found[:size]]
    return Page(campaign, entries, number, len(found) > size, erasers(scene.ledger, campaign.id))


def of_player(
    scene: Scene, campaign_id: int, player_id: int, number: int
) -> tuple[AttemptCounts, Page[Attempt]]:
    campaign, size = _refereed(scene, campaign_id), ATTEMPTS_A_PAGE
    player = Player(id=player_id, name=players.name_of(scene.ledger, player_id))
    found = attempts.of_player(
        scene.ledger, campaign.id, player_id, limit=size + 1, offset=number * size
    )
    entries = [_attempt(scene, draft) for draft in found[:size]]
    return _counts(scene, campaign.id, player), Page(campaign, entries, number, len(found) > size)


def attempt(scene: Scene, draft_id: int) -> Attempt:
    draft = drafts.get(scene.ledger, draft_id)
    if draft is None:
        raise Refusal(
            "That attempt is no longer kept.",
            advice="Attempts, in /campaign, lists those that are.",
        )
    _refereed(scene, draft.campaign_id)
    return _attempt(scene, draft)


def _refereed(scene: Scene, campaign_id: int) -> Campaign:
    scene.require_referee(campaign_id, "read the record of attempts")
    return campaigns.get(scene.ledger, campaign_id)


def _counts(scene: Scene, campaign_id: int, player: Player) -> AttemptCounts:
    scope = (scene.ledger, campaign_id, player.id)
    counts = [(one, attempts.by_state(*scope, one.ruleset)) for one in allowances_of(*scope)]
    return AttemptCounts(player, counts)


def _attempt(scene: Scene, draft: Draft) -> Attempt:
    character = characters.get(scene.ledger, draft.character_id) if draft.character_id else None
    rolled = None
    if character:
        rolled = Sheet(draft.rules, character.unedited_scores, character.sheet.facts)
    elif draft.state is State.FINISHED:
        rolled = _replayed(scene, draft)
    return Attempt(draft, players.name_of(scene.ledger, draft.rolled_by), rolled, character)


def _replayed(scene: Scene, draft: Draft) -> Sheet | None:
    """Replay a draft to get a deleted character's sheet. None if its method has changed since."""
    try:
        return replay.finished(rule_of(scene, draft), draft.log)
    except RulesChanged:
        return None
