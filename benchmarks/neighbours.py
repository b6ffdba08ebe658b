"""What a busy server costs the others: their waits and the bot's memory, beside an idle one's.

    python -m benchmarks.neighbours [LOAD ...] [--seconds 8]

Each load has a server of its own. The others play first beside idle ones, then beside each load.
"""

import argparse
import asyncio
import gc
import sys
import time
from dataclasses import dataclass
from itertools import count

from benchmarks.loads import LOADS, REFUSED, Busy
from benchmarks.rig import OURS, rig, verdict
from bot.limits.workers import MEMORY_BYTES
from storage.sqlite.database import Database
from tests.harness.loopback.people import Server
from tests.harness.loopback.process import until

WAIT_TARGET, MEMORY_TARGET = 10, 2
SERVERS, PER_SECOND = 20, 50

# Each request, and words that only a proper answer has.
_ROLL = ("roll", {"expression": "2d6+1", "label": "Climb"}, "Climb")
_SHOW = ("character show", {}, "UPP")
_NPC = ("traveller npc", {}, "UPP")
# It runs on from spell to spell, or the same referees would reach their limit on NPCs.
_TURNS = count()
_SUCCESSES = ("Exported", "Revealed", "Deleted", "Added", "Saved")


@dataclass(frozen=True)
class Spell:
    p99: float
    slowest: float
    """Both are of the waits for a first response."""
    longest: float
    """To the whole answer, which for an NPC comes after the first response."""
    turned_away: int
    megabytes: float
    worker: float


async def play(running, others, seconds, load=None):
    """Ask at a steady rate for `seconds`, and on until the load has had its answers."""

    async def ask(who, command, options, words):
        began, asked = time.perf_counter(), who.slash(command, **options)
        served = words in await asked and asked.seconds < 3
        return asked.seconds, time.perf_counter() - began, served

    began, asks, sizes = time.perf_counter(), [], []
    for number in count():
        if number >= seconds * PER_SECOND and (load is None or load.done()):
            break
        server = others[(turn := next(_TURNS)) % SERVERS]
        request = _NPC if turn % 49 == 0 else _SHOW if turn % 3 == 0 else _ROLL
        asks.append(asyncio.create_task(ask(server.referee, *request)))
        if number % 5 == 0:
            sizes.append(running.megabytes_apart())
        await asyncio.sleep(began + (number + 1) / PER_SECOND - time.perf_counter())
    first, whole, served = zip(*await asyncio.gather(*asks), strict=True)
    p99 = sorted(first)[len(first) * 99 // 100]
    return Spell(
        p99, max(first), max(whole), served.count(False), *map(max, zip(*sizes, strict=True))
    )


async def outcome(asked):
    """The answer, past any word that the work has begun."""
    if (first := await asked) and first.text.startswith("Going through"):
        await until(lambda: len(asked.messages) > 1)
        return asked.messages[1]
    return first


async def answers(send):
    """How many of the load's requests were carried out, and how many there were."""
    found = [await outcome(asked) for asked in await send()]
    # A refusal is a private line of text, as are a few words of success.
    texts = [one.text for one in found if one and one.private and not one.raw.embeds]
    refused = sum(bool(text) and not text.startswith(_SUCCESSES) for text in texts)
    refused += sum(bool(one and one.raw.embeds) and "Nothing was imported" in one for one in found)
    return len(found) - refused, len(found)


async def settle(running):
    """Wait until the last load has left the bot nothing to do."""
    # The stand-in's own collections would count as waits, so they are made only here.
    gc.collect()
    gc.freeze()
    spent = -1
    while running.cpu_seconds() - spent > 0.03:
        spent = running.cpu_seconds()
        await asyncio.sleep(0.2)


async def measure(names, seconds):
    """For each load: its name, the idle spell and its own, and what `answers` counts."""
    async with rig(OURS) as running:
        others = [Server(running.loopback) for _ in range(SERVERS)]
        database, now = Database(running.bot.database), int(time.time())
        await database.open()
        sends = [await LOADS[name](Busy(Server(running.loopback), database, now)) for name in names]
        await database.close()
        await running.start()
        for server in others:
            await server.referee.slash("traveller roll")
        gc.disable()
        await play(running, others, 1)
        await settle(running)
        idle = await play(running, others, 2 * seconds)
        for name, send in zip(names, sends, strict=True):
            await settle(running)
            sending = asyncio.create_task(answers(send))
            yield name, idle, await play(running, others, seconds, sending), *sending.result()


async def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("loads", nargs="*", help=f"of {', '.join(LOADS)}; by default all")
    parser.add_argument("--seconds", type=int, default=8, help="beside each load")
    options = parser.parse_args()
    if unknown := set(options.loads) - set(LOADS):
        parser.error(f"no such load: {', '.join(sorted(unknown))}")
    print(
        f"{'Load':<15}{'Done':>8}{'Away':>5}{'Idle p99':>10}{'p99':>9}{'Ratio':>6}{'Slowest':>9}"
        f"{'Longest':>9}{'Memory':>9}{'Ratio':>6}{'Worker':>9}"
    )
    every = []
    async for name, idle, busy, done, sent in measure(options.loads or [*LOADS], options.seconds):
        wait, memory = busy.p99 / idle.p99, busy.megabytes / idle.megabytes
        met = not busy.turned_away and wait <= WAIT_TARGET and memory < MEMORY_TARGET
        # A load that was all refused, though it passes no limit, has measured nothing.
        met &= bool(done) != (name in REFUSED)
        every.append(met and busy.worker * 1e6 < MEMORY_BYTES)
        print(
            f"{name:<15}{f'{done}/{sent}':>8}{busy.turned_away:>5}{idle.p99 * 1000:>7.0f} ms"
            f"{busy.p99 * 1000:>6.0f} ms{wait:>6.1f}{busy.slowest * 1000:>6.0f} ms"
            f"{busy.longest:>7.2f} s{busy.megabytes:>6.0f} MB"
            f"{memory:>6.2f}{busy.worker:>6.0f} MB  {verdict(every[-1])}  {LOADS[name].__doc__}",
            flush=True,
        )
    return int(not all(every))


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
