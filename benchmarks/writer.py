"""The most that each engine writes: the mix's rolls and taps, with no Discord at all.

    python -m benchmarks.writer

On SQLite a use case runs inside the one write lock, so this bounds all the processes over a file
together. On PostgreSQL the bound is the server's processors, so its CPU time is shown too. It
starts a server of its own, with its usual durability. Processes share the file even on a SQLite
that lacks the WAL fix, where the bot would refuse to.
"""

import asyncio
import logging
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, repeat
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.traffic import GAMES, MIX, ROLLS
from bot.fair_dice import fair_die
from bot.game.campaigns.house_rules import RulesRequest
from bot.game.creation import drafts
from bot.game.rolls import rolling
from bot.game.scene import Actor, Scene
from dice.creation.prompts.base import CONFIRM
from dice.rulesets import RULESETS
from storage.engine.errors import StorageTrouble
from storage.locations import engine_at
from storage.postgres.connecting import connect
from tests.harness import wal_fix
from tests.harness.postgres_server import PostgresServer

AT_ONCE = 32
SECONDS = 10

WRITES = (MIX["roll"] + MIX["make"]) / sum(MIX.values())


async def play(database, guild_id, end):
    """Give how many writes were committed, and how many were turned away as too late."""
    actor = Actor(id=1, name="Ada", channel_id=1, home_channel_id=1)
    games, expressions, progress = cycle(GAMES), cycle(ROLLS), None
    done = late = 0

    def act(ledger):
        scene = Scene(ledger, actor, 0, fair_die)
        if fair_die(MIX["roll"] + MIX["make"]) <= MIX["roll"]:
            rolling.roll(scene, rolling.Request(next(expressions), settled=False))
            return progress
        if progress is None or progress.character:
            game = next(games)
            request = RulesRequest(RULESETS[game.ruleset], game.options.get("method"), {})
            return drafts.roll(scene, request, f"Kell Vance {done}")
        draft = progress.draft
        keypad = progress.prompt.keypad(draft.moves)
        keys = [key.move for key in keypad.keys if key.enabled]
        move = CONFIRM if keypad.answer is not None else keys[fair_die(len(keys)) - 1]
        return drafts.press(scene, draft.id, draft.revision, move)

    while time.monotonic() < end:
        try:
            progress = await database.write(guild_id, act)
            done += 1
        except StorageTrouble:
            late += 1
    return done, late


def one_process(location, number):
    wal_fix.assume()
    logging.getLogger("storage").setLevel(logging.ERROR)

    async def run():
        database = engine_at(location)
        await database.open()
        try:
            end, guilds = (
                time.monotonic() + SECONDS,
                range(number * AT_ONCE, (number + 1) * AT_ONCE),
            )
            return await asyncio.gather(*(play(database, guild_id, end) for guild_id in guilds))
        finally:
            await database.close()

    return asyncio.run(run())


def measure(engine, location, count):
    with ProcessPoolExecutor(count) as pool:
        results = pool.map(one_process, repeat(location), range(count))
        done, late = map(sum, zip(*(pair for pairs in results for pair in pairs), strict=True))
    rate = done / SECONDS
    print(f"{engine:<12}{count:>9}{rate:>17.0f}{late:>13}{rate / WRITES:>16.0f}", end="")
    return done


def cost_on_server(url):
    """The server's CPU seconds, with those of its ended sessions, and the database's bytes."""
    with connect(url) as session:
        ((size,),) = session.execute("SELECT pg_database_size(current_database())")
        server = psutil.Process(session.info.backend_pid).parent()
        time.sleep(0.5)
        return sum(sum(one.cpu_times()[:4]) for one in (server, *server.children())), size


def main():
    print("Engine      Processes  Writes a second  Turned away  As interactions  Each write costs")
    for count in (1, 2):
        with TemporaryDirectory() as folder:
            done = measure("SQLite", path := Path(folder) / "rollwright.db", count)
            print(f"  {path.stat().st_size / done:.0f} bytes")
        with PostgresServer() as postgres:
            before = cost_on_server(postgres.url)
            done = measure("PostgreSQL", postgres.url, count)
            after = cost_on_server(postgres.url)
            seconds, size = ((now - then) / done for then, now in zip(before, after, strict=True))
            print(f"  {size:.0f} bytes, {seconds * 1e3:.2f} ms of the server's CPU")


if __name__ == "__main__":
    main()
