"""What `backup`, `restore` and `start-anew` say on PostgreSQL: the command that does the job.

They end as a mistake, so that a scheduled backup that made nothing does not pass for a success.
"""

import os
import shlex
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NoReturn

from bot.host.settings import HOW_TO_STAY_ON_SQLITE, HostMistake, database_path
from bot.host.settings.database_url import require_no_data_left_behind
from storage import locations
from storage.admin.past_erasures import NO_WHOLE_RECORD


def point_to_dump(url: str, target: Path) -> NoReturn:
    schema, _ = _look(url)
    # Or the host would keep the dump of an empty database as the backup from before a move.
    require_no_data_left_behind(database_path(), url)
    file = target / _dated("rollwright") if target.is_dir() else target.with_suffix(".dump")
    if file.exists():
        file = file.parent / _dated(file.stem)
    _point(url, "No backup was made", "This makes one:", _dump(url, schema, shlex.quote(str(file))))


def point_to_restore(url: str, source: Path) -> NoReturn:
    schema, _ = _look(url)
    if _is_sqlite(source):
        raise HostMistake(
            f"Nothing was restored: {source} is a SQLite file, and DATABASE_URL names "
            f"{locations.shown(url)}. Once that is empty, as `rollwright start-anew` explains, run "
            f"`rollwright copy {shlex.quote(str(source))} DATABASE_URL`. {HOW_TO_STAY_ON_SQLITE}"
        )
    keeping = _keep_erasures(url)
    commands = _in_turn(
        _dump(url, schema, _before_restore()),
        *keeping,
        "pg_restore --clean --if-exists --single-transaction --no-owner --no-privileges "
        f"--schema={shlex.quote(schema)} {_database(url)} {shlex.quote(str(source))}",
    )
    _point(
        url,
        "Nothing was restored",
        "Stop the bot. This sets aside what is there, and puts a dump in its place:",
        commands,
        "A dump from before an upgrade goes into an empty database instead: see docs/postgres.md."
        if keeping
        else f"{NO_WHOLE_RECORD}.",
    )


def point_to_truncate(url: str) -> NoReturn:
    schema, tables = _look(url)
    if not tables:
        require_no_data_left_behind(database_path(), url)
        raise HostMistake(f"There is no data yet in {locations.shown(url)}. Start the bot.")
    _point(
        url,
        "Nothing was changed",
        # The counters stay, where a new database would give old buttons' ids out again.
        "Stop the bot. This sets aside what is there, and empties it:",
        _in_turn(
            _dump(url, schema, _before_restore()),
            f'psql {_database(url)} --command="TRUNCATE {", ".join(tables)}"',
        ),
    )


def _look(url: str) -> tuple[str, list[str]]:
    locations.require_driver()
    from storage.postgres import health

    return health.schema_and_tables(url)


def _in_turn(*commands: str) -> str:
    """Join commands so that, pasted together, none runs after one that failed."""
    return (" && " if os.name == "nt" else " &&\n").join(commands)


def _keep_erasures(url: str) -> list[str]:
    from storage.postgres import health, restores

    command = f'psql {_database(url)} --command="{restores.SET_ASIDE}"'
    return [command] if health.has_erasure_record(url) else []


def _is_sqlite(path: Path) -> bool:
    # A dump need not be on this machine.
    with suppress(OSError), path.open("rb") as file:
        return file.read(6) == b"SQLite"
    return False


def _dated(stem: str) -> Path:
    # pg_dump overwrites without asking.
    return Path(f"{stem}-{datetime.now(UTC):%Y%m%d-%H%M%S}.dump")


def _before_restore() -> str:
    """A name that the shell dates, so that a second paste does not overwrite the first one's."""
    if os.name == "nt":
        return str(_dated("before-restore"))
    return '"before-restore-$(date -u +%Y%m%d-%H%M%S).dump"'


def _dump(url: str, schema: str, file: str) -> str:
    from storage.postgres.restores import ASIDE

    # A pattern to pg_dump, which would fold its case.
    pattern = schema if schema.isidentifier() and schema.islower() else f'"{schema}"'
    dump = (
        f"pg_dump --format=custom --schema={shlex.quote(pattern)} --exclude-table={ASIDE} "
        f"{_database(url)} --file={file}"
    )
    # Or every user could read the file. On Windows it takes its folder's permissions.
    return dump if os.name == "nt" else f"(umask 077 && {dump})"


def _database(url: str) -> str:
    from storage.postgres.connecting import for_tools

    # Percent-encoding has left nothing that a shell reads inside these quotes.
    return f'--dbname="{for_tools(url)}"'


def _point(url: str, outcome: str, *lines: str) -> NoReturn:
    raise HostMistake(
        "\n".join(
            [
                f"{outcome}: the data is in {locations.shown(url)}, which has its own tools.",
                *lines,
                "The tools ask for the password, or take it from PGPASSWORD or ~/.pgpass. "
                + HOW_TO_STAY_ON_SQLITE,
            ]
        )
    )
