"""One server's view of the database, for the length of one transaction."""

import json
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TypeVar

import orjson
from propcache import cached_property

from dice.character.sheet import Rules
from dice.creation.log import Log, log_from_json, log_to_json
from dice.games.game import OWN
from storage.engine.sql import Connection, Cursor, Row

T = TypeVar("T")

to_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode
from_json = orjson.loads
"""Not for logs or facts: it would read a whole number of over 64 bits as a float."""

ID_FLOOR = "id floor"
"""The key of the host's note that new ids must be above. Only a restore sets it."""
REVISION_FLOOR = "revision floor"
"""The key of the like note for the revisions of drafts, boards and characters."""
UNFINISHED = "unfinished import in "
"""With a server's id, the key of the note of `storage.engine.unfinished`."""


class Ledger:
    """Runs SQL for one server, inside one transaction."""

    def __init__(self, db: Connection, guild_id: int) -> None:
        self._db = db
        self.guild_id = guild_id
        self.touched_boards: set[int] = set()
        """Boards whose messages must be painted again once this commits."""
        self.changed_characters: set[int] = set()
        """Those with a new event."""
        self.outdated_sheets: set[int] = set()
        """The characters whose sheets must be painted again once this commits."""
        self.posted_sheets_behind: set[int] = set()
        """Those of them that have a public sheet."""
        self.changed_campaigns: set[int] = set()
        """Those with a character that was added, changed or deleted."""
        self.changed_players: set[tuple[int, int]] = set()
        """The campaign and player of each character that was added, changed or deleted."""
        self.were_active: dict[tuple[int, int], int | None] = {}
        """For those of them who may have another active character now, the id of the earlier."""
        self.has_unsent_rolls = False
        """Whether blind results must be sent to their channel once this commits."""
        self.on_insert: Callable[[str, int, int], None] | None = None
        """Told the table, the rows and the bytes of whatever is added. It may refuse."""
        self.serving_since = 0
        """The first interaction of this process, by which new ids are dated."""
        self.game_files: dict[str, str] = {}
        """The server's own games that have been read, by id."""

    def execute(self, sql: str, /, **values: object) -> Cursor:
        """Run a statement with named values. It must use `:guild`, which is supplied here."""
        if ":guild" not in sql:
            raise ValueError(f"A statement must keep to its server: {sql}")
        values["guild"] = self.guild_id
        if not (self.on_insert and (table := _table_added_to(sql))):
            return self._db.execute(sql, values)
        # The size first, so that what is refused for it is never written.
        self.on_insert(
            table, 0, sum([len(v) if isinstance(v, str) else 8 for v in values.values()])
        )
        cursor = self._db.execute(sql, values)
        self.on_insert(table, max(cursor.rowcount, 0), 0)
        return cursor

    def one(self, sql: str, /, **values: object) -> Row | None:
        row: Row | None = self.execute(sql, **values).fetchone()
        return row

    def insert(self, table: str, row: Mapping[str, object]) -> None:
        """Insert a row for this server.

        `table` and the keys of `row` are written into the statement: never users' text.
        """
        names, values = ", ".join(row), ", :".join(row)
        self.execute(f"INSERT INTO {table} (guild_id, {names}) VALUES (:guild, :{values})", **row)

    @cached_property
    def notes(self) -> dict[str, str]:
        """The host's notes that every request needs, in one query, as they first stood."""
        sql = "SELECT key, value FROM host_notes WHERE key IN (:ids, :revisions, :unfinished)"
        keys = {"ids": ID_FLOOR, "revisions": REVISION_FLOOR}
        keys["unfinished"] = f"{UNFINISHED}{self.guild_id}"
        return dict(self._db.execute(sql, keys).fetchall())

    @cached_property
    def erasure_key(self) -> bytes | None:
        """The key of `erased_counts`. None until somebody here has erased their data."""
        row = self.one("SELECT key FROM erasure_keys WHERE guild_id = :guild")
        return row[0] if row else None

    def game_file(self, game_id: str) -> str:
        """The text of one of the server's own games. Empty for any other ruleset's id."""
        if game_id.startswith(OWN) and game_id not in self.game_files:
            sql = "SELECT file FROM games WHERE guild_id = :guild AND id = :id"
            self.game_files[game_id] = self.execute(sql, id=game_id).fetchone()[0]
        return self.game_files.get(game_id, "")

    def floor(self, key: str) -> int:
        """`ID_FLOOR` or `REVISION_FLOOR`, which is 0 in a database that was never restored."""
        return int(self.notes.get(key, 0))

    def next_id(self, name: str) -> int:
        if floor := self.floor(ID_FLOOR):
            self.skip_ids(name, floor)
        ((number,),) = self.execute(
            "INSERT INTO counters VALUES (:guild, :name, 1) "
            "ON CONFLICT (guild_id, name) DO UPDATE SET last = counters.last + 1 RETURNING last",
            name=name,
        )
        if self.serving_since:
            # Not through `execute`, whose count of rows would cost PostgreSQL a round trip.
            self._db.execute(
                "INSERT INTO id_dates VALUES (:guild, :name, :since, :id) ON CONFLICT DO NOTHING",
                {"guild": self.guild_id, "name": name, "since": self.serving_since, "id": number},
            )
        return int(number)

    def last_id(self, name: str) -> int:
        sql = "SELECT last FROM counters WHERE guild_id = :guild AND name = :name"
        row = self.one(sql, name=name)
        return int(row[0]) if row else 0

    def skip_ids(self, name: str, last: int) -> None:
        """Record the ids up to `last` that are not yet given out as lost, and move past them."""
        if (first := self.last_id(name) + 1) <= last:
            self.insert("lost_ids", {"name": name, "first": first, "last": last})
            self.execute(
                "INSERT INTO counters VALUES (:guild, :name, :last) "
                "ON CONFLICT (guild_id, name) DO UPDATE SET last = :last",
                name=name,
                last=last,
            )

    def is_lost(self, name: str, number: int, drawn: int) -> bool:
        """Whether a message that was `drawn` then meant by this id what is no longer stored.

        That is so of an id that was skipped, or is not yet given out, or was given out later.
        """
        ours = "WHERE guild_id = :guild AND name = :name AND first <= :number"
        sql = (
            f"SELECT 1 FROM lost_ids {ours} AND last >= :number "
            f"UNION ALL SELECT 1 FROM id_dates {ours} AND since > :drawn"
        )
        return number > self.last_id(name) or bool(
            self.one(sql, name=name, number=number, drawn=drawn)
        )


@lru_cache(512)
def _table_added_to(sql: str) -> str | None:
    """The table that a statement makes larger. One that may only replace a row does not count."""
    found = re.match(r"INSERT INTO (\w+)", sql)
    return found[1] if found and "DO UPDATE" not in sql else None


def record_from(kind: type[T], row: Row, /, **given: object) -> T:
    """A dataclass from a row. Each field that is not `given` is the column of that name."""
    for name, annotation in kind.__annotations__.items():
        if name not in given:
            given[name] = bool(row[name]) if annotation is bool else row[name]
    return kind(**given)


def rules_columns(rules: Rules) -> dict[str, object]:
    return {"ruleset": rules.ruleset, "method": rules.method, "options": to_json(rules.options)}


def rules_from(ledger: Ledger, row: Row) -> Rules:
    ruleset = row["ruleset"]
    return Rules(ruleset, row["method"], from_json(row["options"]), ledger.game_file(ruleset))


def log_column(log: Log) -> str:
    return to_json(log_to_json(log))


def log_from(column: str) -> Log:
    return log_from_json(json.loads(column))
