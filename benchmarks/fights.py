"""A fight's taps, small and large, beside the bare bot's /roll.

    python -m benchmarks.fights

Each is timed through the real process to its first answer, with one request in flight. The order's
message is painted after that.
"""

import asyncio
import time
from collections import defaultdict
from statistics import median

from benchmarks.rig import BARE, OURS, rig
from tests.harness.loopback.people import Server

TURNS = 9
SIZES = (10, 100)
PLAYERS = 4
# Longer than a double tap, and than the painting of an order.
PAUSE = 1.1


async def play(server, size, bare, times):
    async def timed(name, asked, says=""):
        began = time.perf_counter()
        answer = await asked
        times[name].append(time.perf_counter() - began)
        assert not says or says in answer, answer
        return asked

    referee, players = server.referee, [server.join(f"P{n}") for n in range(PLAYERS)]
    for player in players:
        await player.slash("traveller roll")
        await player.slash("set", changes="Rifle=[2D+9 8+; 3D]")
    await referee.slash("traveller npc", name="Guard", count=size - PLAYERS)
    for first in range(1, size - PLAYERS, 48):
        guards = f"Guard {first}-{first + 47}"
        await referee.slash("set", changes="+dazed 9 rounds", name=guards)
    view = await referee.slash("fight", add="Guard*")
    await timed("Start fight", referee.press(view, "Start fight"))
    await asyncio.sleep(PAUSE)
    await timed("End turn", referee.press(view, "End turn"))
    await timed("A player's /fight", players[0].slash("fight"), "Round 1")
    (roll,) = (await timed("An attack", players[0].slash("roll", expression="Rifle"))).messages
    (asked,) = (await timed("Apply", players[0].press(roll, "Apply"), "Who gets")).messages
    menu = asked.controls[0]
    await players[0].press_id(asked, menu["custom_id"], menu["options"][0]["value"])
    await timed("Full", players[0].press(asked, asked.buttons[0]))
    assert "Applied" in asked
    await timed("The bare /roll", bare.join("P").slash("roll", expression="2d6"))


async def main():
    async with rig(BARE) as bare, rig(OURS) as ours:
        # A server for each turn, so that no flood limit is met.
        servers = {size: [Server(ours.loopback) for _ in range(TURNS)] for size in SIZES}
        other, times = Server(bare.loopback), {size: defaultdict(list) for size in SIZES}
        await asyncio.gather(ours.start(), bare.start())
        for size in SIZES:
            for server in servers[size]:
                await play(server, size, other, times[size])
    print(f"{'Over the bare /roll, among':<28}", *(f"{size:>6}" for size in SIZES), "Growth")
    for name in times[SIZES[0]]:
        small, large = (median(one[name]) / median(one["The bare /roll"]) for one in times.values())
        print(f"{name:<28}", *(f"{ratio:>6.1f}" for ratio in (small, large, large / small)))
    print(f"The bare /roll took {median(times[SIZES[0]]['The bare /roll']) * 1e3:.2f} ms.")


if __name__ == "__main__":
    asyncio.run(main())
