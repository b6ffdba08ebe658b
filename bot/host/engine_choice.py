"""Making sure that DATABASE_URL is meant for the bot, as it is often set for other programs."""

from pathlib import Path

from bot.host.settings import HOW_TO_STAY_ON_SQLITE, HostMistake
from storage import locations
from storage.engine.errors import DatabaseMoved
from storage.sqlite import copying, health


def require_no_data_left_behind(path: Path, url: str | None) -> None:
    """Refuse to begin afresh on PostgreSQL while the file holds data, or moved it elsewhere."""
    if not url or not (path.is_file() or copying.moved_to(path)):
        return
    name = locations.shown(url)
    from storage.postgres import health as postgres

    if postgres.has_records(url):
        return
    if target := copying.moved_to(path):
        _, tables = postgres.schema_and_tables(url)
        if target == name and tables:
            # It is the copy, and all in it has been erased.
            return
        advice = f". {DatabaseMoved(str(path), target)}"
    elif health.has_records(path):
        advice = (
            f", while {path} has. To move the data there, run "
            f"`rollwright copy DATABASE_PATH DATABASE_URL`. {HOW_TO_STAY_ON_SQLITE}"
        )
    else:
        return
    raise HostMistake(
        f"DATABASE_URL names {name}, which has no data{advice} "
        "To begin afresh, set DATABASE_PATH to a new name."
    )
