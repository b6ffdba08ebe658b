"""The mix of rolls, clicks and look-ups: its cost, the most we hold, and the wait at half that.

    python -m benchmarks.speed [--turns 10]
    python -m benchmarks.speed --only cost --turns 5
    python -m benchmarks.speed --only waits burdens --rate 120 --turns 4
    python -m benchmarks.speed --postgres    # the bare bot stays on SQLite

Rollwright and the bare bot take turns, so a busy machine slows both alike. The waits and the
rates by the clock mean something only on a quiet one.
"""

import argparse
import asyncio
import gc
import sys
import time
from itertools import count
from statistics import median, quantiles

from benchmarks.rig import BARE, OURS, rig, verdict
from benchmarks.traffic import Traffic
from tests.harness.loopback.people import Server
from tests.harness.postgres_server import PostgresServer

COST_TARGET, WAIT_TARGET, BURDENED_TARGET, DEADLINE = 0.55, 3, 8, 3.0
PARTS = ("cost", "waits", "burdens")

AT_ONCE = 32
TURN_SECONDS = 3
HOLD_SECONDS = 20
EXPORTED = 1_000


class Burdens:
    """A chart, an export and 100 NPCs, from a new referee each time to keep under the limits."""

    def __init__(self, loopback, turns):
        self._servers = [Server(loopback) for _ in range(turns + 1)]
        self._sides = count(20)

    async def prepare(self):
        for server in self._servers:
            for _ in range(EXPORTED // 100):
                npcs = server.join("Ref", server.managers).slash("traveller npc", count=100)
                assert "100 NPCs" in await npcs
        await self.bear()

    async def bear(self):
        """All three at once. Gives the waits for their first responses."""
        referee = self._servers.pop().referee
        asked = {
            # New dice each time, or the chart would be remembered.
            "Mean": referee.slash("odds", roll=f"20d{next(self._sides)}"),
            "Exported": referee.slash("character export", what="server"),
            "100 NPCs": referee.slash("traveller npc", count=100),
        }
        for words, one in asked.items():
            assert words in await one, one.messages
        return [one.seconds for one in asked.values()]


async def cost(pairs, at_once, each, turns):
    """The ratio of CPU times, and how many a second Rollwright answered by the clock."""
    cpu, clock = ([], []), ([], [])
    for _ in range(turns):
        for side, (running, traffic) in enumerate(pairs):
            spent, began = running.cpu_seconds(), time.perf_counter()
            await traffic.in_flight(at_once, each)
            clock[side].append(time.perf_counter() - began)
            cpu[side].append(running.cpu_seconds() - spent)
    ours, bare, our_rate, bare_rate = (each * turns / sum(times) for times in (*cpu, *clock))
    ratios = [theirs / our for our, theirs in zip(*cpu, strict=True)]
    print(
        f"{at_once:>9}{ours:>12.0f}{bare:>7.0f}{ours / bare:>7.2f}"
        f"   {min(ratios):.2f} to {max(ratios):.2f}{our_rate:>12.0f}{bare_rate:>7.0f}"
    )
    return ours / bare, our_rate


async def costs(pairs, turns):
    """The table of costs. Gives `cost`'s figures for the most in flight."""
    print(f"{'':<9}{'Per second of CPU time':>26}{'':>15}{'By the clock':>19}")
    print("In flight  Rollwright   Bare  Ratio   Turn by turn  Rollwright   Bare")
    figures = await cost(pairs, AT_ONCE, 1_000, turns)
    await cost(pairs, 1, 300, turns)
    sent = pairs[0][1].sent
    shares = (f"{kind} {n / sent.total():.0%}" for kind, n in sent.most_common())
    print(f"Sent to Rollwright: {', '.join(shares)}\n")
    return figures


async def most_held(traffic, rate):
    """Step down from the closed loop's rate until an open one leaves no queue that grows."""
    while True:
        rate *= 0.9
        waits = [wait for _, wait in sorted(await traffic.at_rate(rate, HOLD_SECONDS))]
        last = median(waits[-int(rate) :])
        held = last < 0.1 and max(waits) < 1
        print(
            f"{rate:.0f} a second for {HOLD_SECONDS} s: longest wait {max(waits) * 1e3:.0f} ms, "
            f"median in the last second {last * 1e3:.0f} ms: {'held' if held else 'not held'}"
        )
        if held:
            return rate


async def under_burdens(traffic, burdens, rate):
    """The waits of only those that were due while one of the three was under way."""

    async def bear():
        await asyncio.sleep(0.2)
        return time.perf_counter(), await burdens.bear(), time.perf_counter()

    waits, (began, own, ended) = await asyncio.gather(traffic.at_rate(rate, TURN_SECONDS), bear())
    return own + [wait for due, wait in waits if began <= due <= ended]


async def latency(ours, bare, burdens, rate, options):
    theirs, plain, burdened = [], [], []
    for _ in range(options.turns):
        theirs += [wait for _, wait in await bare.at_rate(rate, TURN_SECONDS)]
        if "waits" in options.only:
            plain += [wait for _, wait in await ours.at_rate(rate, TURN_SECONDS)]
        if burdens:
            burdened += await under_burdens(ours, burdens, rate)
    rows = {"Bare": theirs, "Rollwright": plain, "Rollwright, chart, export, NPCs": burdened}
    print(f"\nMilliseconds to the first response, at {rate:.0f} a second")
    print(f"{'':<32}{'Count':>7}{'Median':>8}{'p99':>8}{'Longest':>9}{'p99 ratio':>11}")
    for name, waits in rows.items():
        if not waits:
            continue
        ratio = _p99(waits) / _p99(theirs)
        print(
            f"{name:<32}{len(waits):>7}{median(waits) * 1e3:>8.1f}{_p99(waits) * 1e3:>8.1f}"
            f"{max(waits) * 1e3:>9.1f}{ratio:>11.2f}"
        )
    targets = {
        f"p99{beside} at most {times} times the bare bot's": _p99(waits) <= times * _p99(theirs)
        for beside, waits, times in (
            ("", plain, WAIT_TARGET),
            (" with the three under way", burdened, BURDENED_TARGET),
        )
        if waits
    }
    return targets | {f"None over {DEADLINE:.0f} s": max(plain + burdened) <= DEADLINE}


def _p99(waits):
    return quantiles(waits, n=100)[98]


def _options():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--turns", type=int, default=10)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--rate", type=float, help="of the waits, in place of half the most held")
    parser.add_argument("--postgres", action="store_true", help="on a server of its own")
    return parser.parse_args()


async def measure(options, **settings):
    """Print the figures, and give whether each target was met."""
    targets = {}
    turns, timed = options.turns, bool({"waits", "burdens"} & set(options.only))
    async with rig(OURS, **settings) as our_rig, rig(BARE) as bare_rig:
        pairs = [(running, Traffic(running.loopback)) for running in (our_rig, bare_rig)]
        (_, ours), (_, bare) = pairs
        burdens = Burdens(our_rig.loopback, turns) if "burdens" in options.only else None
        await asyncio.gather(our_rig.start(), bare_rig.start())
        for _, traffic in pairs:
            await traffic.make_parties()
            await traffic.in_flight(AT_ONCE, 1_000)
            traffic.sent.clear()
        if burdens:
            await burdens.prepare()
        # A collection in the stand-in would be timed as the bot's slowness.
        gc.disable()
        if "cost" in options.only or not options.rate:
            ratio, most = await costs(pairs, turns)
            targets[f"At least {COST_TARGET} of the bare bot per CPU second"] = ratio >= COST_TARGET
        if timed:
            rate = options.rate or await most_held(ours, most) / 2
            targets |= await latency(ours, bare, burdens, rate, options)
    return targets


def main():
    options = _options()
    if options.postgres:
        # The targets are for SQLite, which the bare bot shares.
        with PostgresServer() as postgres:
            asyncio.run(measure(options, DATABASE_URL=postgres.url))
        return 0
    targets = asyncio.run(measure(options))
    print("", *(f"{target}: {verdict(met)}" for target, met in targets.items()), sep="\n")
    return int(not all(targets.values()))


if __name__ == "__main__":
    sys.exit(main())
