"""What outlasts a player's erasure, so that erasing is no free reroll.

A trace is a count under a keyed hash of the player and of what was counted. It can be looked
up by someone who comes back, but the rows themselves name nobody.
"""

import hmac
import secrets

from storage.engine.ledger import Ledger
from storage.engine.sql import Connection


def attempts_at(campaign_id: int, ruleset: str) -> str:
    return f"attempts {campaign_id} {ruleset}"


def erasers_at(campaign_id: int) -> str:
    return f"erasers {campaign_id}"


def seat_at(board_id: int) -> str:
    return f"seat {board_id}"


def leave(ledger: Ledger, player_id: int, what: str, count: int, until: int) -> None:
    if ledger.erasure_key is None:
        ledger.erasure_key = secrets.token_bytes(32)
        ledger.insert("erasure_keys", {"key": ledger.erasure_key})
    ledger.execute(
        "INSERT INTO traces VALUES (:guild, :hash, :count, :until) "
        "ON CONFLICT (guild_id, hash) DO UPDATE SET count = :count, until = :until",
        hash=_hash(ledger, player_id, what),
        count=count,
        until=until,
    )


def count(ledger: Ledger, player_id: int, what: str) -> int:
    if (digest := _hash(ledger, player_id, what)) is None:
        return 0
    sql = "SELECT count FROM traces WHERE guild_id = :guild AND hash = :hash"
    row = ledger.one(sql, hash=digest)
    return int(row[0]) if row else 0


def forget_expired(ledger: Ledger, now: int) -> None:
    ledger.execute("DELETE FROM traces WHERE guild_id = :guild AND until <= :now", now=now)


def servers_with_expired(db: Connection, now: int) -> list[int]:
    rows = db.execute(
        "SELECT DISTINCT guild_id FROM traces INDEXED BY traces_by_expiry WHERE until <= :now",
        {"now": now},
    )
    return sorted(row[0] for row in rows)


def _hash(ledger: Ledger, player_id: int, what: str) -> bytes | None:
    key = ledger.erasure_key
    return key and hmac.digest(key, f"{player_id} {what}".encode(), "sha256")
