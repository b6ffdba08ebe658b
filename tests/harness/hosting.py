"""What a host has: a token, a database with something in it, and a bot in another process."""

import base64
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from storage.records import players
from storage.sqlite.database import Database
from tests.harness import wal_fix
from tests.harness.records import query

APPLICATION = 123456789012345678
# Put together here, so that no scanner takes it for a leak.
TOKEN = ".".join([base64.b64encode(b"%d" % APPLICATION).decode(), "Gmade1", "up_f0r-tests" * 3])

_BOT = """
import asyncio, itertools, sqlite3, sys
from pathlib import Path
from storage.records import players
from storage.sqlite import migrations
from storage.sqlite.database import Database

async def main(path, work, version, *more_steps):
    sqlite3.sqlite_version_info = tuple(map(int, version.split(".")))
    database = Database(Path(path), [*migrations.scripts(), *more_steps])
    print("ready", flush=True)
    sys.stdin.readline()
    await database.open()
    for n in itertools.count(1_000, 2):
        await database.write(1, lambda to: [players.remember(to, n + i, "Twin") for i in (0, 1)])
        if n == 1_000:
            print("open", flush=True)
        if work == "idle":
            sys.stdin.readline()

asyncio.run(main(*sys.argv[1:]))
"""


@contextmanager
def bots(path, count=1, *, work="idle", more_steps=(), sqlite=wal_fix.VERSION):
    """Processes that open the database at one moment and store pairs of players. Ends in a kill."""
    command = [sys.executable, "-c", _BOT, path, work, ".".join(map(str, sqlite)), *more_steps]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    started = [
        subprocess.Popen(command, cwd=Path(__file__).parents[2], **pipes) for _ in range(count)
    ]
    try:
        assert [process.stdout.readline() for process in started] == ["ready\n"] * count
        for process in started:
            process.stdin.write("go\n")
        assert [process.stdout.readline() for process in started] == ["open\n"] * count
        yield started
    finally:
        for process in started:
            process.kill()
            process.communicate()


async def stock(path, *names, steps=None):
    """Open a database, store these players in it, and close it."""
    database = Database(path, steps)
    await database.open()
    try:
        for number, name in enumerate(names):
            await database.write(1, lambda to, n=number, name=name: players.remember(to, n, name))
    finally:
        await database.close()


def names_in(path):
    return [name for (name,) in query(path, "SELECT name FROM players ORDER BY id")]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def damage(path):
    """Spoil a page of players, which only a check of the whole file will notice."""
    [(page,)] = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'players'")
    [(size,)] = query(path, "PRAGMA page_size")
    with path.open("rb+") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
