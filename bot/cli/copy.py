"""`rollwright copy`: move all data between a SQLite file and PostgreSQL."""

import os
import re
import signal
import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from bot.host.settings import HostMistake, database_path, read_database_url
from bot.host.settings.env_file import gather
from dice.wording import counted
from storage import locations
from storage.admin import copying
from storage.engine.base import Location
from storage.engine.errors import HOW_TO_USE_AGAIN

# Wide, so that a mistyped URL is never taken for a path, and shown with its password.
_LIKE_A_URL = re.compile(r"\w\w:/|\w\w:\\\\|:(?![\\/]).*@|://.*@|password\s*=|^postgres\w*:", re.I)
_SECONDS_BETWEEN_LINES = 2.0


def copy(
    context: typer.Context,
    source: Annotated[
        str,
        typer.Argument(
            metavar="FROM",
            help="A file, a PostgreSQL URL, or the word DATABASE_PATH or DATABASE_URL.",
        ),
    ],
    target: Annotated[
        str, typer.Argument(metavar="TO", help="A new or empty database, named in the same way.")
    ],
) -> None:
    """Copy all data between a file and PostgreSQL, into an empty database. Stop the bot first."""
    if context.args or source.startswith("-") or target.startswith("-"):
        raise HostMistake(
            "Give FROM and TO, and nothing else: rollwright copy rollwright.db DATABASE_URL. "
            "Put quotes around one that has a space."
        )
    origin, destination = _location(source, "FROM"), _location(target, "TO")
    # As for Ctrl-C, so that `docker stop` leaves no temporary file behind.
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        copied = copying.copy(origin, destination, _Progress())
    except KeyboardInterrupt:
        print("Stopped. TO never holds part of a copy: run this again.", file=sys.stderr)
        raise
    finally:
        signal.signal(signal.SIGTERM, earlier)
    print(*_summary(copied, origin, destination), sep="\n")


def _location(typed: str, name: str) -> Location:
    # A shell that does not know the variable's syntax leaves its marks on.
    match typed.strip().strip("$%{}").upper():
        case "":
            raise HostMistake(f"{name} is blank. For the setting, write DATABASE_URL, with no $.")
        case "DATABASE_PATH":
            return database_path()
        case "DATABASE_URL":
            if url := gather(Path.cwd(), ["DATABASE_URL"])["DATABASE_URL"]:
                return read_database_url(url)
            raise HostMistake("DATABASE_URL is not set. Put it in .env, and run this beside it.")
    if _LIKE_A_URL.search(typed):
        return read_database_url(typed, name)
    if typed.endswith(("/", os.sep)):
        raise HostMistake(f"{name} names a folder. Name a file, such as {typed}rollwright.db")
    if re.fullmatch(r"[^./\\]+", typed) and not os.path.lexists(typed):
        # A misspelt setting, or a database's name, would otherwise become a new file.
        raise HostMistake(
            f"{name} is not DATABASE_PATH, DATABASE_URL, a URL or a file. Check its spelling. "
            "Give a new file an ending, as in new.db"
        )
    return Path(os.path.expanduser(typed)).absolute()  # noqa: PTH111 - never raises


class _Progress:
    """Prints a line as each stage begins and every few seconds, which suits a log as well."""

    def __init__(self) -> None:
        self._printed = 0.0

    def __call__(self, stage: str, done: int, total: int) -> None:
        if not done or time.monotonic() - self._printed >= _SECONDS_BETWEEN_LINES:
            self._printed = time.monotonic()
            how_far = f": {done:,} of {total:,} rows ({done * 100 // total}%)" if total else ""
            print(f"{stage}{how_far}", file=sys.stderr, flush=True)


def _summary(copied: copying.Copied, origin: Location, destination: Location) -> list[str]:
    lines = [
        f"Copied {copied.rows:,} rows from {locations.shown(origin)} "
        f"to {locations.shown(destination)}",
        f"Compared all {copied.tables} tables, row by row: they are the same",
    ]
    if copied.with_nul:
        tables = ", ".join(f"{table}: {rows:,}" for table, rows in copied.with_nul.items())
        lines[-1] += (
            ", but for the character NUL, which PostgreSQL cannot store. "
            f"U+FFFD stands in its place (rows of {tables})"
        )
    if copied.from_backup:
        lines.append("The source is a backup, so ids given out since it was made are skipped")
        lines.append("Erasures since then are repeated only if TO or FROM has a record of them")
    if copied.erasures_due:
        lines.append(f"The bot's next start repeats {counted(copied.erasures_due, 'erasure')}")
    if copied.erasures_dropped:
        dropped = counted(copied.erasures_dropped, "erasure")
        lines.append(f"{dropped} made in TO will not be repeated, as FROM is not a backup")
    if isinstance(destination, Path):
        lines.append("To use it, start the bot with DATABASE_PATH naming it, and no DATABASE_URL")
    else:
        lines.append("To use it, start the bot with DATABASE_URL naming it")
    lines.append("Players' erasures will not reach the source. Delete it once the bot runs well")
    if copied.moved:
        lines.append(f"The bot now refuses the source. {HOW_TO_USE_AGAIN}")
    return lines
