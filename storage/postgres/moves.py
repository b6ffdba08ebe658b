"""The note of `storage.admin.moves` on PostgreSQL, where it is a row of `host_notes`."""

import psycopg

from storage.admin import moves, rewinds
from storage.postgres import migrations
from storage.postgres.connecting import Server, connect, refusal, shown
from storage.postgres.transaction import Transaction

_KEY = "moved to"


def note(server: Server, target: str) -> None:
    # A file's name need not be Unicode.
    text = target.encode(errors="replace").decode()
    server.execute("INSERT INTO host_notes VALUES (%s, %s)", (_KEY, text))


def use_again(url: str) -> bool:
    try:
        with connect(url) as server, server.transaction():
            if not migrations.holds_our_tables(server, shown(url)) or not moved_to(server):
                return False
            server.execute("DELETE FROM host_notes WHERE key = %s", (_KEY,))
            with server.pipeline() as pipeline:
                rewinds.forget_removals(Transaction(server, pipeline))
        return True
    except psycopg.Error as error:
        raise refusal(url, error) from None


def moved_to(server: Server) -> str | None:
    rows = server.execute("SELECT value FROM host_notes WHERE key = %s", (_KEY,)).fetchall()
    return str(rows[0][0]) if rows else None


def check_not_moved(server: Server, name: str) -> None:
    if target := moved_to(server):
        raise moves.refusal(name, target)
