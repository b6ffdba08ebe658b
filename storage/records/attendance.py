"""Who is playing tonight in each campaign."""

from collections.abc import Iterable
from dataclasses import dataclass

from storage.engine.ledger import Ledger
from storage.records import players


@dataclass(frozen=True)
class Attendance:
    """The names of tonight's players, by their ids, and when the evening is over."""

    players: dict[int, str]
    ends_at: int


def get(ledger: Ledger, campaign_id: int, now: int) -> Attendance | None:
    """The campaign's attendance, unless there is none or its evening is over."""
    rows = ledger.execute(
        f"SELECT player_id, ends_at, {players.name_sql('player_id')} AS name FROM attendees "
        "WHERE guild_id = :guild AND campaign_id = :campaign AND ends_at > :now "
        "ORDER BY name, player_id",
        campaign=campaign_id,
        now=now,
    ).fetchall()
    names = {row["player_id"]: row["name"] for row in rows}
    return Attendance(names, rows[0]["ends_at"]) if rows else None


def save(ledger: Ledger, campaign_id: int, player_ids: Iterable[int], ends_at: int) -> None:
    clear(ledger, campaign_id)
    for player_id in player_ids:
        row = {"campaign_id": campaign_id, "player_id": player_id, "ends_at": ends_at}
        ledger.insert("attendees", row)


def clear(ledger: Ledger, campaign_id: int) -> None:
    sql = "DELETE FROM attendees WHERE guild_id = :guild AND campaign_id = :campaign"
    ledger.execute(sql, campaign=campaign_id)
