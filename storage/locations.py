"""From a location to its engine. PostgreSQL's is loaded only when named, as it is an extra."""

from contextlib import AbstractContextManager, suppress
from pathlib import Path

from storage.engine.base import QUEUE_SECONDS, Engine, Location
from storage.engine.errors import DatabaseRefused
from storage.engine.ledger import Ledger
from storage.sqlite import copying, database


def engine_at(location: Location, patience: float = QUEUE_SECONDS) -> Engine:
    """The database there, not yet opened."""
    if isinstance(location, Path):
        return database.Database(location, patience=patience)
    require_driver()
    from storage.postgres.database import PostgresDatabase

    return PostgresDatabase(location, patience=patience)


def shown(location: Location) -> str:
    """The database's name for a message or the log: never its password."""
    if isinstance(location, Path):
        return str(location)
    require_driver()
    from storage.postgres import connecting

    return connecting.shown(location)


def url_parts(url: str) -> dict[str, str] | None:
    """A URL as libpq reads it, or None if it cannot: its error would quote the password."""
    require_driver()
    import psycopg

    with suppress(psycopg.Error, UnicodeError):
        return {key: str(value) for key, value in psycopg.conninfo.conninfo_to_dict(url).items()}
    return None


def use_again(location: Location) -> bool:
    """Let the source of a copy be served again. False if nothing kept it from that."""
    if isinstance(location, Path):
        return copying.use_again(location)
    require_driver()
    from storage.postgres import copying as postgres

    return postgres.use_again(location)


def require_driver() -> None:
    """Refuse, with what to install, where PostgreSQL's extra is missing."""
    try:
        import psycopg  # noqa: F401
    except ImportError:
        raise DatabaseRefused(
            "PostgreSQL needs the extra `postgres`. Install Rollwright again in the same way, "
            'with ".[postgres]" in place of ".", as in `pip install ".[postgres]"`.'
        ) from None


def read_apart(location: Location, guild_id: int) -> AbstractContextManager[Ledger]:
    """One reading transaction on a connection of its own, for a worker process."""
    if isinstance(location, Path):
        return database.read_apart(location, guild_id)
    from storage.postgres import database as postgres

    return postgres.read_apart(location, guild_id)
