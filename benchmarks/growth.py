"""A game's steps, tables, monsters and splits, at their usual size and at ten times that.

    python -m benchmarks.growth

Each case is timed through the real process to its whole answer, with one request in flight,
beside the bare bot's /roll. `benchmarks.fights` does the same for a fight.
"""

import asyncio
import sys
import time
from statistics import median

from benchmarks.rig import BARE, OURS, rig, verdict
from tests.harness.game_files import names, toml
from tests.harness.loopback.people import Server

TURNS, TIMES = 11, 10
GOBLIN = "set", {"changes": "HP 1d8-1, AC 6, ML 7, Axe 1d6", "save": "Goblin"}
PLAYER = "traveller roll", {}


def game(steps):
    each = [
        {"table": "Kit"} if at % 4 == 3 else {"set": f"{name}=1d6+{{Might.mod}}"}
        for at, name in enumerate(names(steps, "Skill"))
    ]
    keys = {
        "name": "Salt",
        "abilities": ["Might", "Grace", "Lore"],
        "modifiers": "({X}-10)/2",
        "methods": {"Rolled": {"roll": "3d6", "arrange": False}},
        "tables": {"Kit": {"rows": "Rope\nLamp\n[[1d4]] jars"}},
        "steps": each,
    }
    return "game add", {"file": ("salt.toml", toml(keys).encode())}


def table(rows):
    lines = (f"{n} [[2d6]] of the things in a row => Gold+{n}" for n in range(1, rows + 1))
    return "table", {"name": "Loot", "file": ("loot.txt", "\n".join(lines).encode())}


# The usual size, and for any size the requests to send. The last is timed, and says these words.
CASES = {
    "Adding a game of N steps": (4, lambda n: [game(n)], "Added"),
    "A character of N steps": (4, lambda n: [game(n), ("game roll", {"game": "Salt"})], "Might"),
    "Saving a table of N rows": (100, lambda n: [table(n)], "Saved"),
    "A roll on N rows": (100, lambda n: [table(n), ("roll", {"expression": "Loot"})], "things"),
    "N monsters": (
        10,
        lambda n: [GOBLIN, ("game npc", {"template": "Goblin", "count": n})],
        "NPCs",
    ),
    "A split among N": (
        5,
        lambda n: [*[PLAYER] * n, ("set", {"changes": "Gold+1340 split"})],
        "each",
    ),
}


async def timed(server, request, says=""):
    command, options = request
    who = server.join("P") if request is PLAYER else server.referee
    began = time.perf_counter()
    asked = who.slash(command, **options)
    assert says in await asked, asked.messages
    return time.perf_counter() - began


async def main():
    # The stand-in that starts last is the one that serves files.
    async with rig(BARE) as bare, rig(OURS) as ours:
        # A server for each turn, so that no flood limit is met.
        servers = [Server(ours.loopback) for _ in range(2 * TURNS * len(CASES))]
        other, most = Server(bare.loopback), 0
        await asyncio.gather(ours.start(), bare.start())
        print(f"{'Over the bare /roll':<28}{'N':>5}{'At N':>8}{'At 10 N':>9}{'Growth':>8}")
        for name, (usual, requests, says) in CASES.items():
            times = {usual: [], usual * TIMES: [], "bare": []}
            for size in [usual, usual * TIMES] * TURNS:
                (*first, last), server = requests(size), servers.pop()
                for request in first:
                    await timed(server, request)
                times[size].append(await timed(server, last, says))
                asked = other.join("P").slash("roll", expression="2d6")
                await asked
                times["bare"].append(asked.seconds)
            small, large, unit = map(median, times.values())
            most = max(most, large / small)
            print(f"{name:<28}{usual:>5}{small / unit:>8.1f}{large / unit:>9.1f}", end="")
            print(f"{large / small:>8.1f}")
    print(f"Nothing grows over {TIMES} times: {verdict(most <= TIMES)}")
    return int(most > TIMES)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
