"""Campaigns: their channels and their referees."""

from collections.abc import Set

from storage.ledger import Ledger

HOME = 0
"""The campaign of every channel that is tied to no other."""


def of_channel(ledger: Ledger, channel_id: int) -> int:
    row = ledger.one(
        "SELECT campaign_id FROM campaign_channels WHERE guild_id = :guild AND channel_id = :id",
        id=channel_id,
    )
    return int(row[0]) if row else HOME


def refereed_by(ledger: Ledger, holder_ids: Set[int]) -> frozenset[int]:
    """The campaigns in which any of these roles or members is a referee."""
    rows = ledger.execute("SELECT campaign_id, holder_id FROM referees WHERE guild_id = :guild")
    return frozenset(campaign_id for campaign_id, holder_id in rows if holder_id in holder_ids)


def referee_role(ledger: Ledger, campaign_id: int) -> int | None:
    row = ledger.one(
        "SELECT holder_id FROM referees WHERE guild_id = :guild AND campaign_id = :id AND is_role",
        id=campaign_id,
    )
    return int(row[0]) if row else None


def set_referee_role(ledger: Ledger, campaign_id: int, role_id: int | None) -> None:
    ledger.execute(
        "DELETE FROM referees WHERE guild_id = :guild AND campaign_id = :id AND is_role",
        id=campaign_id,
    )
    if role_id is not None:
        ledger.insert("referees", {"campaign_id": campaign_id, "holder_id": role_id, "is_role": 1})
