"""`rollwright use-again`: let the bot start on the source of a copy."""

from pathlib import Path

from bot.host.settings import database_path, database_url
from storage import locations
from storage.engine.base import Location


def use_again() -> None:
    """Let the bot start on a database that was the source of a copy, as after a trial."""
    # The file too, as DATABASE_URL is still set after a copy to it.
    named: list[Location] = [*filter(None, [database_url()]), database_path()]
    source = next(filter(locations.use_again, named), None)
    if source is None:
        print(f"Nothing was changed: no copy has moved {' or '.join(map(locations.shown, named))}")
    elif isinstance(source, Path) and not source.exists():
        print(f"{source} has been deleted. Its name is free again: copy or restore data to it")
    else:
        unless = "" if source == named[0] else ", once DATABASE_URL is removed"
        print(f"{locations.shown(source)} can be copied, and the bot can start on it{unless}")
        print(
            "It lacks whatever was done in the copy since. Erasures made there are not repeated: "
            "ask players and servers who erased their data to do so once more"
        )
