"""The note of `storage.moves` on PostgreSQL, where it is a row of `host_notes`."""

import psycopg

from storage import moves
from storage.postgres import migrations
from storage.postgres.connecting import Server, connect, refusal, shown

_KEY = "moved to"


def note(server: Server, target: str) -> None:
    forget(server)
    # A file's name need not be Unicode.
    text = target.encode(errors="replace").decode()
    server.execute("INSERT INTO host_notes VALUES (%s, %s)", (_KEY, text))


def forget(server: Server) -> bool:
    """Remove the note. False if there was none."""
    return bool(server.execute("DELETE FROM host_notes WHERE key = %s", (_KEY,)).rowcount)


def forget_at(url: str) -> bool:
    try:
        with connect(url) as server:
            return migrations.holds_our_tables(server, shown(url)) and forget(server)
    except psycopg.Error as error:
        raise refusal(url, error) from None


def moved_to(server: Server) -> str | None:
    rows = server.execute("SELECT value FROM host_notes WHERE key = %s", (_KEY,)).fetchall()
    return str(rows[0][0]) if rows else None


def check_not_moved(server: Server, name: str) -> None:
    if target := moved_to(server):
        raise moves.refusal(name, target)
