"""The record of erasures, by which they are made again after a restore.

Each is recorded in the transaction that makes it, so a backup that lacks one is from before it.
A restore adds those from what it replaces, as not yet done. None expires, as a backup may be of
any age. A player's id is recorded only as a salted hash.
"""

import hmac
import secrets
from collections.abc import Iterable
from typing import NamedTuple

from storage.engine.ledger import Ledger
from storage.engine.sql import Connection

NO_WHOLE_RECORD = (
    "No whole record of the erasures since the backup was found. Those that are missing could "
    "not be made again: ask players and servers who erased their data to do so once more"
)

_ADD = "INSERT INTO erasures VALUES (:guild, :salt, :hash, :at, :done) ON CONFLICT DO NOTHING"


class Erasure(NamedTuple):
    """One erasure in a server. `hash` is empty if it was of the whole server."""

    guild_id: int
    salt: str
    hash: str
    at: int

    def is_of(self, player_id: int) -> bool:
        return self.hash == _hash(self.salt, player_id)


def add_player(ledger: Ledger, player_id: int, at: int) -> None:
    salt = secrets.token_hex(8)
    ledger.execute(_ADD, salt=salt, hash=_hash(salt, player_id), at=at, done=True)


def add_server(ledger: Ledger, at: int) -> None:
    """Record a server's erasure as it begins. Its last transaction calls `finish_all`."""
    ledger.execute(_ADD, salt=secrets.token_hex(8), hash="", at=at, done=False)


def add_missing(db: Connection, erasures: Iterable[Erasure]) -> None:
    for guild_id, salt, digest, at in erasures:
        db.execute(_ADD, {"guild": guild_id, "salt": salt, "hash": digest, "at": at, "done": False})


def every(db: Connection, *, only_due: bool = False) -> list[Erasure]:
    which = "WHERE NOT done" if only_due else ""
    rows = db.execute(f"SELECT guild_id, salt, hash, at FROM erasures {which} ORDER BY at, salt")
    return [Erasure(*row) for row in rows]


def count_of_server(ledger: Ledger) -> int:
    sql = "SELECT count(*) FROM erasures WHERE guild_id = :guild AND hash = ''"
    return int(ledger.execute(sql).fetchone()[0])


def is_due(ledger: Ledger, erasure: Erasure) -> bool:
    sql = "SELECT 1 FROM erasures WHERE guild_id = :guild AND salt = :salt AND NOT done"
    return bool(ledger.one(sql, salt=erasure.salt))


def finish(ledger: Ledger, erasure: Erasure) -> None:
    sql = "UPDATE erasures SET done = TRUE WHERE guild_id = :guild AND salt = :salt"
    ledger.execute(sql, salt=erasure.salt)


def finish_all(ledger: Ledger) -> None:
    ledger.execute("UPDATE erasures SET done = TRUE WHERE guild_id = :guild")


def _hash(salt: str, player_id: int) -> str:
    return hmac.digest(salt.encode(), str(player_id).encode(), "sha256")[:16].hex()
