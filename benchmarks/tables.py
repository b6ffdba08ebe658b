"""A referee's tables, monsters and splits, small and large, beside the bare bot's /roll.

    python -m benchmarks.tables

Each case is timed through the real process to its whole answer, with one request in flight.
"""

import asyncio
import time
from statistics import median

from benchmarks.rig import BARE, OURS, rig
from tests.harness.loopback.people import Server

TURNS = 15
GOBLIN = "HP 1d8-1, AC 6, ML 7, Axe 1d6"


def table(rows):
    lines = (f"{n} [[2d6]] of the things in a row => Gold+{n}" for n in range(1, rows + 1))
    return "table", {"name": "Loot", "file": ("loot.txt", "\n".join(lines).encode())}


SAVE = "set", {"changes": GOBLIN, "save": "Goblin"}
ROLL = "roll", {"expression": "Loot"}
# The players with a character, what the referee sends first, and then again and again.
CASES = (
    ("Saving a file of 20 rows", 0, (), table(20), "Saved"),
    ("Saving a file of 1,000 rows", 0, (), table(1000), "Saved"),
    ("A roll on 20 rows", 0, [table(20)], ROLL, "things"),
    ("A roll on 1,000 rows", 0, [table(1000)], ROLL, "things"),
    ("Saving a stat line", 0, (), SAVE, "Saved"),
    ("6 monsters", 0, [SAVE], ("game npc", {"template": "Goblin", "count": 6}), "NPCs"),
    ("100 monsters", 0, [SAVE], ("game npc", {"template": "Goblin", "count": 100}), "NPCs"),
    ("A split among 5", 5, (), ("set", {"changes": "Gold+1340 split"}), "each"),
    ("A split among 50", 50, (), ("set", {"changes": "Gold+1340 split"}), "each"),
    ("The party sheet", 1, (), ("set", {"changes": "Oil=3", "name": "Party sheet"}), "Oil"),
)


async def timed(who, command, options, says=""):
    began = time.perf_counter()
    asked = who.slash(command, **options)
    assert says in await asked, asked.messages
    return time.perf_counter() - began


async def main():
    # The stand-in that starts last is the one that serves files.
    async with rig(BARE) as bare, rig(OURS) as ours:
        # A server for each turn, so that no flood limit is met.
        servers = [[Server(ours.loopback) for _ in range(TURNS)] for _ in CASES]
        other = Server(bare.loopback)
        await asyncio.gather(ours.start(), bare.start())
        print(f"{'Whole answer, ms':<30}{'Ours':>7}{'Bare':>7}{'Ratio':>7}")
        for each, (name, players, first, asked, says) in zip(servers, CASES, strict=True):
            times = [], []
            for server in each:
                for _ in range(players):
                    await timed(server.join("P"), "traveller roll", {})
                for request in first:
                    await timed(server.referee, *request)
                times[0].append(await timed(server.referee, *asked, says))
                times[1].append(await timed(other.join("P"), "roll", {"expression": "2d6"}))
            our, their = (median(one) * 1e3 for one in times)
            print(f"{name:<30}{our:>7.2f}{their:>7.2f}{our / their:>7.1f}")


if __name__ == "__main__":
    asyncio.run(main())
