import sqlite3
from contextlib import closing
from importlib.resources import files

from storage.records import players


def test_a_member_who_was_imported_by_id_is_a_former_player_no_longer():
    (script,) = (
        f for f in files("storage.sqlite.migrations").iterdir() if f.name[4:] == "_imports.sql"
    )
    rows = [(0, players.UNKNOWN), (5, "Ada"), (123456789012345678, players.UNKNOWN)]
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE players (id INTEGER, name TEXT)")
        db.executemany("INSERT INTO players VALUES (?, ?)", rows)
        db.executescript(script.read_text(encoding="utf-8"))
        names = [name for (name,) in db.execute("SELECT name FROM players ORDER BY id")]
    assert names == [players.UNKNOWN, "Ada", players.stand_in(123456789012345678)]
