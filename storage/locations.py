"""From a location to its engine. PostgreSQL's is loaded only when named, as it is an extra."""

from contextlib import AbstractContextManager
from pathlib import Path

from storage import database
from storage.engine import QUEUE_SECONDS, Engine, Location
from storage.ledger import Ledger


def engine_at(location: Location, patience: float = QUEUE_SECONDS) -> Engine:
    """The database there, not yet opened."""
    if isinstance(location, Path):
        return database.Database(location, patience=patience)
    from storage.postgres.database import PostgresDatabase

    return PostgresDatabase(location, patience=patience)


def read_apart(location: Location, guild_id: int) -> AbstractContextManager[Ledger]:
    """One reading transaction on a connection of its own, for a worker process."""
    if isinstance(location, Path):
        return database.read_apart(location, guild_id)
    from storage.postgres import database as postgres

    return postgres.read_apart(location, guild_id)
