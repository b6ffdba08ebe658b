"""Numbered schema changes. A released script is never edited: add the next number."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path

from storage.engine.errors import DatabaseRefused
from storage.sqlite.files import reading

APPLICATION_ID = int.from_bytes(b"Roll")


def scripts() -> list[str]:
    """The migration scripts in order: the one that leads to version N is at N - 1."""
    found = sorted((f for f in files(__name__).iterdir() if f.name.endswith(".sql")), key=str)
    return [script.read_text(encoding="utf-8") for script in found]


def stored_version(
    path: Path, latest: int, advice: str | None = None, *, at_rest: bool = False
) -> int:
    """The file's schema version, 0 if it is new. Refuses, untouched, what is not ours to use."""
    advice = advice or (
        "Check with `rollwright doctor`. Set DATABASE_PATH to another file, "
        "or put a backup in its place with `rollwright restore FILE`."
    )
    try:
        if not path.exists():
            return 0
        if not os.access(path, os.R_OK):
            raise DatabaseRefused(f"{path} is not readable by this user. Run as its owner.")
        with reading(path, at_rest=at_rest) as db:
            version, owner, tables = db.execute(
                "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master) "
                "FROM pragma_user_version, pragma_application_id"
            ).fetchone()
    except (OSError, sqlite3.OperationalError) as error:
        raise DatabaseRefused(
            f"{path} cannot be read as a database ({error}). "
            "Check that it is a file, and that this user may write to it and to its folder."
        ) from error
    except sqlite3.Error as error:
        raise DatabaseRefused(f"{path} cannot be read as a database ({error}). {advice}") from error
    if (tables or version or owner) and owner != APPLICATION_ID:
        raise DatabaseRefused(f"{path} is another program's database. {advice}")
    if version > latest:
        raise DatabaseRefused(
            f"{path} is from a newer release (format {version}; this one reads up to {latest}). "
            "Upgrade Rollwright."
        )
    return int(version)


def migrate(db: sqlite3.Connection, steps: Sequence[str]) -> None:
    """Apply every missing step in one transaction, so a failure leaves the old version whole."""
    db.execute("BEGIN IMMEDIATE")
    with db:
        # Read under the lock: another process may have got here first.
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version >= len(steps):
            return
        for script in steps[version:]:
            for statement in _statements(script):
                db.execute(statement)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(steps)}")


def _statements(script: str) -> Iterator[str]:
    # executescript() would commit the transaction that it is called in.
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement
