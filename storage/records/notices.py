"""Who is told: a campaign's settings, and the players who want no pings."""

import json
from dataclasses import asdict, dataclass, replace

from storage.engine.ledger import Ledger, record_from, to_json


@dataclass(frozen=True, kw_only=True)
class NoticeSettings:
    """A campaign's notices. `set_by` is the referee who last turned `pings` on or off."""

    pings: bool = False
    set_by: int = 0
    blind_channel_id: int | None = None
    known_readers: frozenset[int] = frozenset()
    """The roles and members who do not referee, and whom a referee lets read blind results."""


def settings_of(ledger: Ledger, campaign_id: int) -> NoticeSettings:
    sql = "SELECT * FROM notice_settings WHERE guild_id = :guild AND campaign_id = :id"
    if (row := ledger.one(sql, id=campaign_id)) is None:
        return NoticeSettings()
    known = frozenset(json.loads(row["known_readers"]))
    # A list that was stored while @everyone could read names every role, and so allows none.
    allowed = frozenset() if ledger.guild_id in known else known
    return record_from(NoticeSettings, row, known_readers=allowed)


def save_settings(ledger: Ledger, campaign_id: int, settings: NoticeSettings) -> None:
    sql = "DELETE FROM notice_settings WHERE guild_id = :guild AND campaign_id = :id"
    ledger.execute(sql, id=campaign_id)
    row = asdict(settings) | {
        "campaign_id": campaign_id,
        "known_readers": to_json(sorted(settings.known_readers)),
    }
    ledger.insert("notice_settings", row)


def campaigns_allowing(ledger: Ledger, reader_id: int) -> list[int]:
    """The campaigns whose blind results a member has been allowed to read."""
    sql = "SELECT campaign_id, known_readers FROM notice_settings WHERE guild_id = :guild"
    return sorted(row[0] for row in ledger.execute(sql) if reader_id in json.loads(row[1]))


def forget_reader(ledger: Ledger, reader_id: int) -> None:
    for campaign_id in campaigns_allowing(ledger, reader_id):
        settings = settings_of(ledger, campaign_id)
        others = settings.known_readers - {reader_id}
        save_settings(ledger, campaign_id, replace(settings, known_readers=others))


def is_quiet(ledger: Ledger, player_id: int) -> bool:
    sql = "SELECT 1 FROM quiet_players WHERE guild_id = :guild AND player_id = :player"
    return ledger.one(sql, player=player_id) is not None


def set_quiet(ledger: Ledger, player_id: int, quiet: bool) -> None:
    sql = (
        # An upsert, which no quota refuses.
        "INSERT INTO quiet_players VALUES (:guild, :player) "
        "ON CONFLICT (guild_id, player_id) DO UPDATE SET player_id = :player"
        if quiet
        else "DELETE FROM quiet_players WHERE guild_id = :guild AND player_id = :player"
    )
    ledger.execute(sql, player=player_id)
