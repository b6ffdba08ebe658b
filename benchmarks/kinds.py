"""Each kind of interaction in the mix, beside the plain bot: its CPU time, calls and statements.

    python -m benchmarks.kinds [--turns 6] [--only time|counts]

The counts come from a run of their own, since counting is slow. They do not wander with the
machine. Both include what an answer leaves to be done later, such as noting a posted sheet.
"""

import argparse
import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager

from benchmarks.counted import MARK, PARTS
from benchmarks.rig import OURS, PLAIN, rig, verdict
from benchmarks.traffic import MIX, Traffic

TARGET = 1.5
AT_ONCE, TIMED, COUNTED = 32, 1_000, 500

# Longer than the bot puts off what it does after an answer.
_AFTERMATH_SECONDS = 1.5


@asynccontextmanager
async def _both(at_once, *wrapper):
    async with rig((*wrapper, *OURS)) as ours, rig((*wrapper, *PLAIN)) as plain:
        pairs = [(running, Traffic(running.loopback)) for running in (ours, plain)]
        await asyncio.gather(ours.start(), plain.start())
        for _, traffic in pairs:
            await traffic.make_parties()
            await traffic.in_flight(at_once, 1_000)
        await asyncio.sleep(_AFTERMATH_SECONDS)
        yield pairs


async def times(turns):
    """Print the milliseconds of CPU time for each kind, and give whether all are within target."""
    spent = {kind: [0.0, 0.0] for kind in MIX}
    async with _both(AT_ONCE) as pairs:
        for kind in [*MIX] * turns:
            before = [running.cpu_seconds() for running, _ in pairs]
            for _, traffic in pairs:
                await traffic.in_flight(AT_ONCE, TIMED, kind)
            await asyncio.sleep(_AFTERMATH_SECONDS)
            for side, (running, _) in enumerate(pairs):
                spent[kind][side] += (running.cpu_seconds() - before[side]) * 1e3 / TIMED / turns
    mix = [sum(MIX[kind] * ms[side] for kind, ms in spent.items()) / 100 for side in (0, 1)]
    print(f"{'CPU ms':<10}{'Rollwright':>11}{'Plain':>8}{'Ratio':>7}")
    for kind, (ours, plain) in (spent | {"weighted": mix}).items():
        print(f"{kind:<10}{ours:>11.2f}{plain:>8.2f}{ours / plain:>7.2f}")
    met = all(ours <= TARGET * plain for ours, plain in spent.values())
    print(f"Each at most {TARGET} times the plain bot's: {verdict(met)}\n")
    return met


async def counts():
    print(f"{'':<10}{'Statements':>19}{'Calls':>20}   Of which in")
    print(f"{'Each':<10}", *[f"{'Rollwright':>11}{'Plain':>8}"] * 2, *(f"{it:>7}" for it in PARTS))
    async with _both(1, "benchmarks.counted") as pairs:
        for kind in MIX:
            (sql, calls, *parts), plain = [await _count(*pair, kind) for pair in pairs]
            both = f"{sql:>11.1f}{plain[0]:>8.1f} {calls:>11.0f}{plain[1]:>8.0f}"
            print(f"{kind:<10}", both, *(f"{n:>7.0f}" for n in parts))


async def _count(running, traffic, kind):
    before = await _counts_so_far(running.bot)
    # One at a time, so that no commit is shared.
    await traffic.in_flight(1, COUNTED, kind)
    await asyncio.sleep(_AFTERMATH_SECONDS)
    after = await _counts_so_far(running.bot)
    return [(now - was) / COUNTED for was, now in zip(before, after, strict=True)]


async def _counts_so_far(bot):
    times = bot.log.count(MARK) + 1
    os.kill(bot.pid, signal.SIGUSR1)
    await bot.says(MARK, times)
    return [int(n) for n in bot.log.rpartition(MARK)[2].partition("\n")[0].split()]


async def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--turns", type=int, default=6)
    parser.add_argument("--only", choices=("time", "counts"))
    options = parser.parse_args()
    met = options.only == "counts" or await times(options.turns)
    if options.only != "time":
        await counts()
    return int(not met)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
