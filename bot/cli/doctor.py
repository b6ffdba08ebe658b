"""`rollwright doctor`: check the settings and the database."""

import multiprocessing
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bot.host.settings import HostMistake, TokenRefused, database_path, database_url, load_settings
from bot.host.settings.database_url import require_no_data_left_behind
from bot.host.settings.tokens import application_id
from bot.limits.workers import CANNOT_START
from storage import locations
from storage.engine.errors import DatabaseRefused
from storage.sqlite import claims, copying, health, migrations


def doctor(
    online: Annotated[
        bool,
        typer.Option("--online", help="Also ask Discord about the token and the install link."),
    ] = False,
) -> None:
    """Check the settings and the database. Changes nothing; only --online contacts Discord."""
    checks: dict[str, Callable[[], str]] = {"Settings": _settings}
    faults: list[str] = []
    try:
        path, url = database_path(), database_url()
    except HostMistake as mistake:
        faults.append(str(mistake))
    else:
        if url:
            checks["Database"] = partial(_postgres, path, url)
            checks["Connections"] = partial(_connections, url)
        else:
            checks["Database"] = partial(_database, path)
            checks["Disk"] = partial(_disk, path)
    try:
        # The workers share such locks, which Linux keeps in /dev/shm.
        multiprocessing.Lock()
    except OSError as error:
        faults.append(CANNOT_START % error)
    if online:
        # Only now, since discord.py is slow to import.
        from bot.cli.doctor_online import ask_discord

        checks["Discord"] = ask_discord
    kind = HostMistake
    for name, check in checks.items():
        try:
            print(f"{name}: {check()}", flush=True)
        except (HostMistake, DatabaseRefused) as mistake:
            faults.append(str(mistake))
            if isinstance(mistake, TokenRefused):
                kind = TokenRefused
        except OSError as error:
            faults.append(f"{name} could not be checked ({error}). Run as the bot's own user.")
    if faults:
        raise kind("\n".join(dict.fromkeys(faults)))
    print("All is well." if online else "All is well. With --online, Discord checks the token too.")


def _settings() -> str:
    settings = load_settings()
    application = application_id(settings.required_token())
    found = [f"a token for application {application}" if application else "a token of unusual form"]
    if settings.sync_guild_id:
        found.append(f"commands go to server {settings.sync_guild_id}")
    if settings.shard_count:
        is_one_of_several = 0 < len(settings.shard_ids or ()) < settings.shard_count
        if is_one_of_several and not settings.database_url and not claims.has_wal_fix():
            raise HostMistake(
                f"SHARD_IDS leaves shards to another process. {claims.why_one_writer()}"
            )
        shards = ",".join(map(str, settings.shard_ids or [])) or "all"
        found.append(f"shards: {shards} of {settings.shard_count}")
    return "; ".join(found)


def _database(path: Path) -> str:
    copying.check_not_moved(path)
    contents = health.examine(path)
    if contents is None:
        return f"{path} will be created at the first start"
    if contents.version < len(migrations.scripts()):
        return f"{path} is sound ({contents}), and will be backed up and upgraded at the next start"
    return f"{path} is sound ({contents})"


def _postgres(path: Path, url: str) -> str:
    name = locations.shown(url)
    from storage.postgres.health import examine

    found = examine(url)
    require_no_data_left_behind(path, url)
    usable = f"{name} can be used (PostgreSQL {found.server_version}; {found.contents or 'empty'})"
    if found.is_outdated:
        return f"{usable}, and will be upgraded at the next start. Back it up first"
    if found.was_restored:
        return f"{usable}. It was restored or moved, so new ids will leap ahead"
    return usable


def _connections(url: str) -> str:
    locations.require_driver()
    from storage.postgres.health import CONNECTIONS, free_connections

    free = free_connections(url)
    return f"room for {free:,}, and each process may need {CONNECTIONS}"


def _disk(path: Path) -> str:
    health.check_writable(path)
    return f"writable, with {health.free_megabytes(path):,} MB free"
