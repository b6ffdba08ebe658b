"""Making sure that DATABASE_URL is meant for the bot, as it is often set for other programs."""

from pathlib import Path

from bot.settings import HOW_TO_STAY_ON_SQLITE, HostMistake
from storage import health, locations


def require_no_data_left_behind(path: Path, url: str | None) -> None:
    """Refuse to begin afresh on PostgreSQL while the file holds data."""
    if not url or not path.is_file():
        return
    name = locations.shown(url)
    from storage.postgres import health as postgres

    if not postgres.has_records(url) and health.has_records(path):
        raise HostMistake(
            f"DATABASE_URL names {name}, which has no data, while {path} has. To move the data "
            f"there, run `rollwright copy DATABASE_PATH DATABASE_URL`. {HOW_TO_STAY_ON_SQLITE} "
            "To begin afresh, set DATABASE_PATH to a file that does not exist."
        )
