"""Resident memory: with 2,500 servers beside the bare bot, and over a long run.

    python -m benchmarks.memory [--servers 2500] [--interactions 100000]

Workers are counted with the bot. No chart is asked for.
"""

import argparse
import asyncio
import sys

from benchmarks.rig import BARE, OURS, rig, verdict
from benchmarks.traffic import Traffic
from tests.harness.loopback.people import Server

SERVERS_TARGET, GROWTH_TARGET = 1.3, 1.1

SHAPES = ((20, 10), (1, 2))
"""Channels and roles in each server. The first is held to the target; the second is the least."""


async def with_servers(program, count, channels, roles):
    """Megabytes after start-up, and after 100 of the servers have played."""
    async with rig(program) as running:
        backend = running.loopback.backend
        traffic = Traffic(running.loopback)
        while len(backend.guilds) < count:
            Server(running.loopback)
        for guild in backend.guilds.values():
            for number in range(1, channels):
                backend.create_channel(guild.id, f"channel-{number}")
            for number in range(2, roles):
                backend.create_role(guild.id, f"Role {number}")
        await running.start()
        idle = running.megabytes()
        await traffic.make_parties()
        await traffic.in_flight(32, 2_000)
        return idle, running.megabytes()


async def servers(count):
    print(f"{f'{count:,} servers':<38}{'Rollwright':>11}{'Bare':>11}{'Ratio':>7}")
    ratios = []
    for channels, roles in SHAPES:
        ours, bare = [await with_servers(one, count, channels, roles) for one in (OURS, BARE)]
        for when, our_size, bare_size in zip(("idle", "after play"), ours, bare, strict=True):
            ratios.append(our_size / bare_size)
            name = f"{channels} channels, {roles} roles, {when}"
            print(f"{name:<38}{our_size:>8.1f} MB{bare_size:>8.1f} MB{ratios[-1]:>7.2f}")
    met = max(ratios[:2]) <= SERVERS_TARGET
    print(f"At most {SERVERS_TARGET} in the first two rows: {verdict(met)}")
    return met


async def long_run(total):
    async with rig(OURS) as running:
        traffic = Traffic(running.loopback)
        await running.start()
        await traffic.make_parties()
        sizes, step = [], total // 10
        for done in range(step, total + 1, step):
            await traffic.in_flight(32, max(done - traffic.sent.total(), 0))
            sizes.append(running.megabytes())
            print(f"After {traffic.sent.total():>7,} interactions {sizes[-1]:6.1f} MB", flush=True)
    growth = sizes[-1] / sizes[0]
    print(f"Last over first is {growth:.3f}. At most {GROWTH_TARGET}: ", end="")
    print(verdict(met := growth <= GROWTH_TARGET))
    return met


async def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--servers", type=int, default=2_500, help="0 skips this part")
    parser.add_argument("--interactions", type=int, default=100_000, help="0 skips this part")
    options = parser.parse_args()
    parts = ((servers, options.servers), (long_run, options.interactions))
    return int(not all([await part(size) for part, size in parts if size]))


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
