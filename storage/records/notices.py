"""Who is told: a campaign's settings, the players who want no pings, and what a board has sent."""

import json
from dataclasses import asdict, dataclass, replace

from storage.engine.ledger import Ledger, to_json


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
    return NoticeSettings(
        pings=bool(row["pings"]),
        set_by=row["set_by"],
        blind_channel_id=row["blind_channel_id"],
        # A list that was stored while @everyone could read names every role, and so allows none.
        known_readers=frozenset() if ledger.guild_id in known else known,
    )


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


def set_nudged(ledger: Ledger, board_id: int, at: int | None) -> None:
    sql = "UPDATE boards SET nudged_at = :at WHERE guild_id = :guild AND id = :id"
    ledger.execute(sql, id=board_id, at=at)


def owe_last_notice(ledger: Ledger, board_id: int) -> None:
    """Note that a board's referee is to hear when everyone has rolled, unless they have heard."""
    ledger.execute(
        "UPDATE boards SET last_notice = 'owed' "
        "WHERE guild_id = :guild AND id = :id AND last_notice IS NULL",
        id=board_id,
    )


def set_last_notice_sent(ledger: Ledger, board_id: int) -> None:
    sql = "UPDATE boards SET last_notice = 'sent' WHERE guild_id = :guild AND id = :id"
    ledger.execute(sql, id=board_id)


def cancel_last_notices(ledger: Ledger, campaign_id: int) -> None:
    ledger.execute(
        "UPDATE boards SET last_notice = NULL "
        "WHERE guild_id = :guild AND campaign_id = :id AND last_notice = 'owed'",
        id=campaign_id,
    )
