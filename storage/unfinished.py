"""The note that a server holds part of an import, which nobody may see.

A large import is stored in many short transactions. The first writes the note, with the ids that
the characters are to have, and the last removes it. Any other transaction of that server that
finds it is put off. If the import then proves to have stopped, its characters are deleted first.
"""

from storage.errors import StorageTrouble
from storage.ledger import Ledger
from storage.sql import Connection

_KEY = "'unfinished import in ' || :guild"
_DELETED_AT_ONCE = 50


class Unfinished(StorageTrouble):
    """The server holds part of an import, so the transaction was not begun."""


def begin(ledger: Ledger, ids: range) -> None:
    ledger.execute(
        f"INSERT INTO host_notes VALUES ({_KEY}, :ids) "
        "ON CONFLICT (key) DO UPDATE SET value = :ids",
        ids=f"{ids.start} {ids.stop}",
    )


def end(ledger: Ledger) -> None:
    ledger.execute(f"DELETE FROM host_notes WHERE key = {_KEY}")


def require_under_way(ledger: Ledger, ids: range) -> None:
    """Stop an import that another process has taken for dead, and begun to delete."""
    if _ids(ledger) != ids:
        raise StorageTrouble("an import was interrupted")


def ledger_of(db: Connection, guild_id: int) -> Ledger:
    """A server's ledger, unless that would show part of an import."""
    if _ids(ledger := Ledger(db, guild_id)):
        raise Unfinished("an import is unfinished")
    return ledger


def delete_some(ledger: Ledger) -> bool:
    """Delete a few characters of an import that stopped. True while more are left."""
    ids = _ids(ledger)
    sql = "DELETE FROM characters WHERE guild_id = :guild AND id >= :start AND id < :stop"
    ledger.execute(sql, start=ids.start, stop=ids[:_DELETED_AT_ONCE].stop)
    if left := ids[_DELETED_AT_ONCE:]:
        begin(ledger, left)
    else:
        end(ledger)
    return bool(left)


def _ids(ledger: Ledger) -> range:
    row = ledger.one(f"SELECT value FROM host_notes WHERE key = {_KEY}")
    return range(*map(int, row[0].split())) if row else range(0)
