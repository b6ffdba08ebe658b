"""Fifty presses at once on one board, with PostgreSQL a millisecond further away.

    python -m benchmarks.presses [--milliseconds 1]

It starts a PostgreSQL server of its own, with its usual durability.
"""

import argparse
import asyncio
import sys

from benchmarks.rig import OURS, rig, verdict
from tests.harness.loopback.people import Server
from tests.harness.loopback.process import until
from tests.harness.postgres_server import PostgresServer
from tests.harness.relay import Relay

PLAYERS, DEADLINE = 50, 3.0

BOARDS = {
    "Traveller, straight": ("traveller group", {}),
    "Traveller, with choices": ("traveller group", {"method": "full-rearrangement"}),
    "D&D, 4d6 drop lowest": ("classic group", {"method": "4d6-drop-lowest"}),
    "Rifts": ("rifts group", {}),
    "EXP": ("exp group", {}),
    "A check": ("group roll", {"expression": "2d6+{Dex.mod} 8+"}),
}


async def rush(relay, server, players, command, options):
    """How many presses were served in time, the longest wait, and the round trips of each."""
    board = await server.referee.slash(command, **options)
    await asyncio.sleep(0.5)
    before = relay.round_trips
    pressed = [player.press(board, "Roll") for player in players]
    await until(lambda: all(one.answered for one in pressed))
    refused = [one for one in pressed if any("cannot be reached" in m for m in one.messages)]
    served = sum(one.seconds < DEADLINE and one not in refused for one in pressed)
    return served, max(one.seconds for one in pressed), (relay.round_trips - before) / PLAYERS


async def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--milliseconds", type=float, default=1, help="added to each round trip")
    latency, all_served = parser.parse_args().milliseconds / 1e3, True
    with PostgresServer() as postgres, Relay(postgres.url, latency) as relay:
        async with rig(OURS, DATABASE_URL=relay.url) as running:
            servers = [Server(running.loopback) for _ in BOARDS]
            tables = [[server.join(f"P{n}") for n in range(PLAYERS)] for server in servers]
            await running.start()
            print(f"{'Board':<26}{'Served':>7}{'Longest wait':>14}{'Round trips each':>18}")
            for name, server, players in zip(BOARDS, servers, tables, strict=True):
                if name == "A check":
                    for player in players:
                        await player.slash("traveller roll")
                served, longest, trips = await rush(relay, server, players, *BOARDS[name])
                print(f"{name:<26}{served:>7}{longest:>12.2f} s{trips:>18.1f}")
                all_served &= served == PLAYERS
    print(f"\nAll {PLAYERS} served: {verdict(all_served)}")
    return int(not all_served)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
