"""The note that a server holds part of an import, or is partly erased, which nobody may see.

Both take many short transactions. The first writes the note and the last removes it. Any other
transaction of that server that finds it is put off. If the work then proves to have stopped, what
the import stored is deleted first, or the erasure is finished.
"""

from storage.admin import servers
from storage.engine.errors import StorageTrouble
from storage.engine.ledger import UNFINISHED, Ledger
from storage.engine.sql import Connection

_KEY = f"'{UNFINISHED}' || :guild"
_ERASING, _DELETING = "erasing ", "deleting "
_CHARACTERS_AT_ONCE, _EVENTS_AT_ONCE = 50, 1_000
_THEIR_EVENTS = (
    "FROM events WHERE guild_id = :guild AND character_id >= :start AND character_id < :stop"
)


class Unfinished(StorageTrouble):
    """The server holds part of an import or is partly erased, so the transaction was not begun."""


def begin(ledger: Ledger, ids: range) -> None:
    """Note an import: its characters' ids, and the last event of one whose log it continues."""
    last = ledger.execute(f"SELECT max(id) {_THEIR_EVENTS}", start=ids.start, stop=ids.stop)
    _write(ledger, f"{ids.start} {ids.stop} {last.fetchone()[0] or ''}")


def begin_erasure(ledger: Ledger) -> None:
    _write(ledger, _ERASING)


def end(ledger: Ledger) -> None:
    ledger.execute(f"DELETE FROM host_notes WHERE key = {_KEY}")


def require_under_way(ledger: Ledger, ids: range) -> None:
    """Stop an import that another process has taken for dead, and begun to delete."""
    if not _note(ledger).startswith(f"{ids.start} {ids.stop} "):
        raise StorageTrouble("an import was interrupted")


def ledger_of(db: Connection, guild_id: int) -> Ledger:
    """A server's ledger, unless that would show unfinished work."""
    if f"{UNFINISHED}{guild_id}" in (ledger := Ledger(db, guild_id)).notes:
        raise Unfinished("an import or an erasure is unfinished")
    return ledger


def delete_some(ledger: Ledger) -> bool:
    """Go on with an erasure, or with deleting an import that stopped. True while more is left."""
    if not (note := _note(ledger)):
        return False
    if note.startswith(_ERASING):
        if table := servers.erase_some(ledger, note.removeprefix(_ERASING)):
            _write(ledger, _ERASING + table)
            return True
    else:
        start, stop, *last = map(int, note.removeprefix(_DELETING).split())
        start = _delete_from(ledger, start, min(start + _CHARACTERS_AT_ONCE, stop), *last)
        if start < stop:
            _write(ledger, _DELETING + " ".join(map(str, (start, stop, *last))))
            return True
    end(ledger)
    return False


def _delete_from(ledger: Ledger, start: int, stop: int, last: int = 0) -> int:
    """Delete some events after `last`, or else new characters. Return the id to go on from."""
    some = f"SELECT id {_THEIR_EVENTS} AND id > :last LIMIT {_EVENTS_AT_ONCE}"
    sql = f"DELETE FROM events WHERE guild_id = :guild AND id IN ({some})"
    if ledger.execute(sql, start=start, stop=stop, last=last).rowcount == _EVENTS_AT_ONCE:
        return start
    if not last:
        sql = "DELETE FROM characters WHERE guild_id = :guild AND id >= :start AND id < :stop"
        ledger.execute(sql, start=start, stop=stop)
    return stop


def _write(ledger: Ledger, note: str) -> None:
    ledger.execute(
        f"INSERT INTO host_notes VALUES ({_KEY}, :note) "
        "ON CONFLICT (key) DO UPDATE SET value = :note",
        note=note,
    )


def _note(ledger: Ledger) -> str:
    row = ledger.one(f"SELECT value FROM host_notes WHERE key = {_KEY}")
    return str(row[0]) if row else ""
