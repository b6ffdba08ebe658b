"""Campaigns: their channels, their referees and their house rules."""

import json
from collections.abc import Set
from dataclasses import asdict, dataclass

from dice.character.sheet import Rules
from dice.rulesets import ruleset_of
from storage.engine.ledger import Ledger, record_from, rules_columns, rules_from, to_json

HOME = 0
"""The campaign of every channel that is tied to no other."""

HOME_NAME = "Main campaign"


@dataclass(frozen=True, kw_only=True)
class Campaign:
    id: int
    name: str
    archived: bool = False
    referee_role_id: int | None = None
    attempt_limit: int | None = None


@dataclass(frozen=True)
class HouseRules:
    """A campaign's house rules.

    `chosen` holds the keys of the options that the referee typed; the rest are defaults.
    """

    rules: Rules
    chosen: frozenset[str]
    locked: bool


def get(ledger: Ledger, campaign_id: int) -> Campaign:
    """A campaign by its id.

    Campaigns are never deleted, so only the server's own can lack a row.
    """
    row = ledger.one("SELECT * FROM campaigns WHERE guild_id = :guild AND id = :id", id=campaign_id)
    return record_from(Campaign, row) if row else Campaign(id=campaign_id, name=HOME_NAME)


def every(ledger: Ledger) -> list[Campaign]:
    """Every campaign: the server's own, then the others as they were made."""
    rows = ledger.execute("SELECT * FROM campaigns WHERE guild_id = :guild AND id > 0 ORDER BY id")
    return [get(ledger, HOME), *(record_from(Campaign, row) for row in rows)]


def save(ledger: Ledger, campaign: Campaign) -> None:
    ledger.execute("DELETE FROM campaigns WHERE guild_id = :guild AND id = :id", id=campaign.id)
    ledger.insert("campaigns", asdict(campaign))


_OF_CHANNEL = (
    "coalesce((SELECT campaign_id FROM campaign_channels "
    f"WHERE guild_id = :guild AND channel_id = :channel), {HOME})"
)


def of_channel(ledger: Ledger, channel_id: int) -> int:
    return int(ledger.execute(f"SELECT {_OF_CHANNEL}", channel=channel_id).fetchone()[0])


def on_arrival(ledger: Ledger, channel_id: int, player_id: int) -> tuple[int, str | None]:
    """A channel's campaign and a player's stored name, which most requests need, in one query."""
    sql = f"SELECT {_OF_CHANNEL}, (SELECT name FROM players WHERE guild_id = :guild AND id = :id)"
    campaign_id, name = ledger.execute(sql, channel=channel_id, id=player_id).fetchone()
    return campaign_id, name


def channels(ledger: Ledger, campaign_id: int) -> list[int]:
    rows = ledger.execute(
        "SELECT channel_id FROM campaign_channels WHERE guild_id = :guild AND campaign_id = :id "
        "ORDER BY channel_id",
        id=campaign_id,
    )
    return [channel_id for (channel_id,) in rows]


def untie_channel(ledger: Ledger, channel_id: int) -> None:
    ledger.execute(
        "DELETE FROM campaign_channels WHERE guild_id = :guild AND channel_id = :id", id=channel_id
    )


def tie_channel(ledger: Ledger, channel_id: int, campaign_id: int) -> None:
    untie_channel(ledger, channel_id)
    if campaign_id != HOME:
        ledger.insert("campaign_channels", {"channel_id": channel_id, "campaign_id": campaign_id})


def refereed_by(ledger: Ledger, holder_ids: Set[int]) -> frozenset[int]:
    """The campaigns in which any of these roles or members is a referee."""
    rows = ledger.execute(
        "SELECT id, referee_role_id FROM campaigns WHERE guild_id = :guild UNION ALL "
        "SELECT campaign_id, referee_id FROM referees WHERE guild_id = :guild"
    )
    return frozenset(campaign_id for campaign_id, holder_id in rows if holder_id in holder_ids)


def named_referees(ledger: Ledger, campaign_id: int) -> list[int]:
    rows = ledger.execute(
        "SELECT referee_id FROM referees WHERE guild_id = :guild AND campaign_id = :id "
        "ORDER BY referee_id",
        id=campaign_id,
    )
    return [referee_id for (referee_id,) in rows]


def add_referee(ledger: Ledger, campaign_id: int, referee_id: int) -> None:
    ledger.insert("referees", {"campaign_id": campaign_id, "referee_id": referee_id})


def remove_referee(ledger: Ledger, campaign_id: int, referee_id: int) -> None:
    ledger.execute(
        "DELETE FROM referees WHERE guild_id = :guild AND campaign_id = :id AND referee_id = :who",
        id=campaign_id,
        who=referee_id,
    )


def house_rules(ledger: Ledger, campaign_id: int) -> HouseRules | None:
    row = ledger.one(
        "SELECT * FROM house_rules WHERE guild_id = :guild AND campaign_id = :id", id=campaign_id
    )
    if row is None:
        return None
    rules, chosen = rules_from(ledger, row), frozenset(json.loads(row["chosen"]))
    return HouseRules(ruleset_of(rules).as_of_now(rules, chosen), chosen, bool(row["locked"]))


def set_house_rules(ledger: Ledger, campaign_id: int, house: HouseRules | None) -> None:
    ledger.execute(
        "DELETE FROM house_rules WHERE guild_id = :guild AND campaign_id = :id", id=campaign_id
    )
    if house:
        chosen = to_json(sorted(house.chosen))
        row = {"campaign_id": campaign_id, "chosen": chosen, "locked": house.locked}
        ledger.insert("house_rules", row | rules_columns(house.rules))
