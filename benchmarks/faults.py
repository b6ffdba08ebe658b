"""The long fault drills, against the real process on loopback. Linux only.

    python -m benchmarks.faults [--kills 200] [--crowds 100] [--outages 0] [--seed 1]

--outages needs PostgreSQL's server programs, and starts a server of its own.
Discord's 3 s limit is in force, except where a drill measures the wait itself.
A broken promise stops the run with an AssertionError.
"""

import argparse
import asyncio
import sys
from contextlib import asynccontextmanager
from tempfile import TemporaryDirectory

from tests.faults.drills import crashes, crowds, disks, floods, outages
from tests.harness.loopback.api import Loopback
from tests.harness.loopback.people import PATIENCE
from tests.harness.loopback.process import BotProcess
from tests.harness.postgres_server import PostgresServer

_CROWDS_AT_ONCE = 2


@asynccontextmanager
async def rig(**options):
    with TemporaryDirectory() as folder:
        async with Loopback(**options) as loopback, BotProcess(loopback, folder) as bot:
            yield loopback, bot
            assert not bot.errors, bot.log[-4000:]


async def kills(count, seed):
    def progress(outcome):
        print(f"kill {outcome.kills} of {count}", end="\r", file=sys.stderr, flush=True)

    async with rig(latency=(0, 0.02), seed=seed) as (loopback, bot):
        done = await crashes.crash_repeatedly(loopback, bot, count, seed=seed, progress=progress)
    seen = done.witness
    print(
        f"{done.kills} kills under load and {done.kills_at_start} while starting, "
        f"with {done.unanswered} interactions cut off.\n"
        f"  {seen.answers} answers showed {len(seen.sheets)} sheets and {len(seen.drafts)} "
        "drafts: none lost, changed or doubled.\n"
        f"  Every integrity check passed. {done.boards_behind} boards were left behind, "
        "and all came right."
    )


async def crowded_boards(count, seed):
    async with rig(latency=crowds.LATENCY, seed=seed) as (loopback, bot):
        await bot.start()
        right = 0
        for done in range(0, count, _CROWDS_AT_ONCE):
            runs = range(min(_CROWDS_AT_ONCE, count - done))
            right += sum(await asyncio.gather(*(crowds.crowd_a_board(loopback, bot) for _ in runs)))
    print(f"{crowds.CLICKS} staggered clicks, 0-150 ms latency: right in {right} of {count} runs.")
    assert right == count


async def storage_and_floods():
    async with rig(deadline=PATIENCE) as (loopback, bot):
        await bot.start()
        for name, trouble in (("Locked database", disks.locked), ("Full disk", disks.full_disk)):
            wait = max([await disks.roll_through(trouble, loopback, bot) for _ in range(5)])
            print(f"{name}: told within {wait:.2f} s, nothing half written, recovered.")
        print(f"{'Flood':<24}{'sent':>6}{'let through':>13}{'refused':>9}{'bystanders waited':>19}")
        for kind, ask in floods.REQUESTS.items():
            for who in ("user", "server"):
                met = await floods.flood(loopback, kind, ask, whole_server=who == "server")
                name = f"{kind}, one {who}"
                counts = f"{met.sent:>6}{met.let_through:>13}{met.refused:>9}"
                print(f"{name:<24}{counts}{met.longest_wait:>17.2f} s")


async def postgres_outages(rounds, seed):
    with PostgresServer() as postgres, TemporaryDirectory() as folder:
        async with Loopback(latency=(0, 0.02), seed=seed) as loopback:
            done = await outages.drill(loopback, postgres, folder, outages.BLOWS * rounds, seed)
    seen = done.witness
    print(
        f"Two processes on PostgreSQL, {rounds} times each of: {', '.join(outages.BLOWS)}.\n"
        f"  {seen.answers} answers showed {len(seen.sheets)} sheets and {len(seen.drafts)} "
        "drafts: none lost, changed or doubled. Every board came right."
    )
    for (said, stored), count in sorted(done.rolls.items()):
        print(f"  {count:>6} marked rolls {said}, and {'stored' if stored else 'not stored'}")
    print(f"  The longest wait for an answer was {done.longest_wait:.2f} s.")


async def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for option, default in (("--kills", 200), ("--crowds", 100), ("--outages", 0), ("--seed", 1)):
        parser.add_argument(option, type=int, default=default)
    options = parser.parse_args()
    if options.outages:
        await postgres_outages(options.outages, options.seed)
        return
    if options.kills:
        await kills(options.kills, options.seed)
    if options.crowds:
        await crowded_boards(options.crowds, options.seed)
    await storage_and_floods()


if __name__ == "__main__":
    asyncio.run(main())
