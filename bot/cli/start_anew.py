"""`rollwright start-anew`: replace the database with an empty one."""

from bot.cli import postgres_tools
from bot.host.settings import database_path, database_url
from storage.sqlite import backups


def start_anew() -> None:
    """Put an empty database in the database's place, keeping the old one. Stop the bot first."""
    if url := database_url():
        postgres_tools.point_to_truncate(url)
    database = database_path()
    aside = backups.start_anew(database)
    print(f"{database} now holds no data")
    if aside:
        print(f"For {backups.KEPT_DAYS} days, what it replaced is kept as {aside}")
