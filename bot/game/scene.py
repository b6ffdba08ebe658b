"""Who is acting, where and when. Every use case takes a scene and is one transaction."""

import weakref
from dataclasses import dataclass, field
from functools import partial

from propcache import cached_property

from dice.errors import Refusal
from dice.games.campaign_content import CampaignContent
from dice.source import DiceSource
from storage.engine.ledger import Ledger
from storage.records import campaigns, players, search
from storage.records.campaign_content import StoredContent
from storage.records.campaigns import Campaign
from storage.records.characters import Character


@dataclass(frozen=True, kw_only=True)
class Player:
    id: int
    name: str


@dataclass(frozen=True, kw_only=True)
class Actor(Player):
    """The member who is acting, with their channel and roles.

    `home_channel_id` is the channel, or a thread's parent: it decides the campaign.
    """

    channel_id: int
    home_channel_id: int
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False


@dataclass(frozen=True)
class Scene:
    """What a use case is given: one server's ledger, the actor, the time and the dice."""

    ledger: Ledger
    actor: Actor
    now: int
    dice: DiceSource
    _contents: dict[int, CampaignContent] = field(default_factory=dict, init=False)

    @cached_property
    def _arrival(self) -> tuple[int, str | None]:
        return campaigns.on_arrival(self.ledger, self.actor.home_channel_id, self.actor.id)

    @property
    def campaign_id(self) -> int:
        return self._arrival[0]

    @cached_property
    def refereed(self) -> frozenset[int] | None:
        """The campaigns that the actor referees; None means all of them."""
        if self.actor.manages_server:
            return None
        return campaigns.refereed_by(self.ledger, self.actor.role_ids | {self.actor.id})

    def referees(self, campaign_id: int) -> bool:
        return self.refereed is None or campaign_id in self.refereed

    def content(self, campaign_id: int) -> CampaignContent:
        """A campaign's tables and named changes, of which only its referees can name the secret."""
        if campaign_id not in self._contents:
            # Weakly, or each scene and all that it has read would wait for the collector.
            sees_secrets = partial(Scene.referees, weakref.proxy(self), campaign_id)
            self._contents[campaign_id] = StoredContent(self.ledger, campaign_id, sees_secrets)
        return self._contents[campaign_id]

    def sees(self, character: Character) -> bool:
        return not character.hidden or self.referees(character.campaign_id)

    def require_referee(self, campaign_id: int, deed: str) -> None:
        if not self.referees(campaign_id):
            raise Refusal(
                f"Only a referee of this campaign can {deed}.",
                advice="Referees are those with Manage Server, and those whom /campaign lists.",
            )

    def require_here(self, campaign_id: int) -> None:
        """Refuse to change a campaign from a channel where its players would not be told."""
        if campaign_id != self.campaign_id:
            raise Refusal(
                "This channel now belongs to another campaign, so nothing was changed.",
                advice="Use /campaign again.",
            )

    def require_running(self, campaign_id: int) -> Campaign:
        campaign = campaigns.get(self.ledger, campaign_id)
        if campaign.archived:
            raise Refusal(
                f"The campaign “{campaign.name}” is archived, so it takes no new characters.",
                advice="A referee can bring it back in /campaign, under More.",
            )
        return campaign

    def require_manager(self, deed: str) -> None:
        if not self.actor.manages_server:
            raise Refusal(f"Only a member with Manage Server can {deed}. Ask one of them.")

    def may_change(self, character: Character) -> bool:
        own = character.owner_id == self.actor.id and not character.npc
        if own or self.referees(character.campaign_id):
            return True
        return character.is_party_sheet and self._plays_in(character.campaign_id)

    def _plays_in(self, campaign_id: int) -> bool:
        theirs = search.Scope(
            sees_hidden=None, owner_id=self.actor.id, campaign_id=campaign_id, no_npcs=True
        )
        return search.count(self.ledger, theirs) > 0

    def require_may_change(self, character: Character) -> None:
        """Refuse unless the actor is the character's owner or a referee. An NPC takes a referee."""
        if character.is_party_sheet:
            if not self.may_change(character):
                raise Refusal(
                    "The party sheet is for this campaign's referees, and those who have a "
                    "character in it.",
                    advice="/help shows how to roll one.",
                )
        elif character.npc:
            self.require_referee(character.campaign_id, "change an NPC")
        elif not self.may_change(character):
            raise Refusal(
                f"{character.called} belongs to {character.owner_name}. "
                "Only the owner or a referee can change a character."
            )

    def remember(self, player: Player) -> None:
        # Never read for this alone: on PostgreSQL a read costs a round trip, and a write none.
        _, stored = vars(self).get("_arrival", (None, None))
        if (player.id, player.name) != (self.actor.id, stored):
            players.remember(self.ledger, player.id, player.name)
