"""Copying a whole database into an empty one, from either engine to either.

The target is filled and read back where nobody else can see it, and only then committed.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path
from typing import Protocol

from storage import locations
from storage.admin.past_erasures import Erasure
from storage.engine import schema
from storage.engine.base import Location
from storage.engine.errors import HOW_TO_USE_AGAIN, DatabaseRefused
from storage.engine.schema import Rows, Table
from storage.records import host_notes
from storage.sqlite.copying import SqliteSourceOrTarget

Report = Callable[[str, int, int], None]
"""Is told a stage's name, the rows that it has done, and how many there are if that is known."""

_ROWS_AT_ONCE = 1_000


class SourceOrTarget(Protocol):
    """The source or the target of a copy. Whatever goes wrong is a `DatabaseRefused`."""

    name: str
    stores_nul: bool

    def parts(self) -> set[object]:
        """What identifies the database, however it was named: its files, or its server."""

    def claim(self) -> bool:
        """Keep bots out, or refuse if one is in. False if there are no tables."""

    def has_records(self) -> bool: ...

    def open_as_source(self) -> bool:
        """Show the rows as a starting bot would find them, though nothing is changed.

        True if it is a backup, and so ids were skipped. One that was moved before is refused.
        """

    def open_as_target(self) -> list[Erasure]:
        """Begin with empty tables of the latest format, which nobody sees before `commit`.

        Returns the erasures that it had on record.
        """

    def count(self, table: Table) -> int: ...

    def read(self, table: Table, at_once: int) -> Iterator[Rows]: ...

    def write(self, table: Table, batches: Iterable[Rows]) -> None: ...

    def note_moved(self, target: str) -> bool:
        """Note the move, so that no bot starts here. False for a backup, which gets no note."""

    def commit(self) -> None: ...


@dataclass
class Copied:
    """What a copy did."""

    tables: int
    rows: int
    from_backup: bool
    moved: bool = False
    """Whether a start on the source is now refused."""
    erasures_due: int = 0
    """How many the next start on the target repeats."""
    erasures_dropped: int = 0
    """How many were made in the target alone, and do not hold for this source."""
    with_nul: Counter[str] = field(default_factory=Counter)
    """For each table, the rows in which U+FFFD now stands for NUL."""


def copy(origin: Location, destination: Location, report: Report) -> Copied:
    """Copy and compare every row, or raise `DatabaseRefused` and leave the target as it was."""
    with ExitStack() as held:
        source, target = _source_or_target(origin, held), _source_or_target(destination, held)
        _claim(source, target)
        report("Checking", 0, 0)
        recorded = target.open_as_target()
        from_backup = source.open_as_source()
        tables = schema.tables()
        copied = Copied(len(tables), sum(map(source.count, tables)), from_backup)
        erasures = _erasures_to_write(source, recorded, copied)

        sent = _Tally("Copying", copied.rows, report)
        for table in tables:
            batches = source.read(table, _ROWS_AT_ONCE)
            if table.name == "erasures":
                batches = iter([erasures] if erasures else [])
            if table.name == "host_notes":
                batches = map(host_notes.with_new_stamp, batches)
            if not target.stores_nul:
                batches = (_without_nul(table, rows, copied.with_nul) for rows in batches)
            target.write(table, (sent.add(table, rows) for rows in batches))

        found = _Tally("Comparing", copied.rows, report)
        for table in tables:
            for rows in target.read(table, _ROWS_AT_ONCE):
                found.add(table, rows)
            if found.digests[table] != sent.digests[table]:
                raise DatabaseRefused(
                    f"The table {table.name} came back different from {target.name}, so nothing "
                    "was copied. Undo any change made to that table by hand, at either end."
                )
        # First, so that no kill leaves two databases that would both be served.
        copied.moved = source.note_moved(target.name)
        try:
            target.commit()
        except DatabaseRefused as refused:
            if not copied.moved:
                raise
            raise DatabaseRefused(f"{refused} {HOW_TO_USE_AGAIN}") from None
    return copied


def _source_or_target(location: Location, held: ExitStack) -> SourceOrTarget:
    if isinstance(location, Path):
        return SqliteSourceOrTarget(location, held)
    locations.require_driver()
    from storage.postgres.copying import PostgresSourceOrTarget

    return PostgresSourceOrTarget(location, held)


def _claim(source: SourceOrTarget, target: SourceOrTarget) -> None:
    if source.parts() & target.parts():
        raise DatabaseRefused(
            f"FROM and TO are both {source.name}, or one is a part of the other. "
            "Name a new or empty database as TO."
        )
    if not source.claim():
        raise DatabaseRefused(
            f"There is nothing to copy in {source.name}: it is missing or empty. "
            "Check its name. The database that holds the data comes first, the empty one second."
        )
    if target.claim() and target.has_records():
        raise DatabaseRefused(
            f"There is already data in {target.name}, and a copy never merges or overwrites. "
            "Name the database that holds the data first, and a new or empty one second."
        )


def _erasures_to_write(source: SourceOrTarget, recorded: list[Erasure], copied: Copied) -> Rows:
    """The source's erasures. If it is a backup, the target's too, which were made after it."""
    [table] = (table for table in schema.tables() if table.name == "erasures")
    rows = [row for batch in source.read(table, _ROWS_AT_ONCE) for row in batch]
    lacking = {(*one, 0) for one in recorded} - {(*row[:-1], 0) for row in rows}
    if copied.from_backup:
        rows += lacking
        copied.rows += len(lacking)
    else:
        copied.erasures_dropped = len(lacking)
    copied.erasures_due = sum(not done for *_, done in rows)
    return rows


def _without_nul(table: Table, rows: Rows, changed: Counter[str]) -> Rows:
    for place, row in enumerate(rows):
        if any("\0" in value for value in row if type(value) is str):
            rows[place] = tuple(v.replace("\0", "\ufffd") if type(v) is str else v for v in row)
            changed[table.name] += 1
    return rows


class _Tally:
    """The rows that have passed in one stage. A table's digest does not depend on their order."""

    def __init__(self, stage: str, total: int, report: Report) -> None:
        self._stage, self._done, self._total, self._report = stage, 0, total, report
        self.digests: Counter[Table] = Counter()
        report(stage, 0, total)

    def add(self, table: Table, rows: Rows) -> Rows:
        hashes = (blake2b(repr(row).encode(), digest_size=16).digest() for row in rows)
        self.digests[table] += sum(map(int.from_bytes, hashes))
        self._done += len(rows)
        self._report(self._stage, self._done, self._total)
        return rows
