"""Fifty players press Roll one after another, while Discord's latency shuffles the edits."""

import asyncio

from tests.faults.drills import records
from tests.harness.loopback.people import Server
from tests.harness.loopback.process import until

LATENCY = (0, 0.15)
CLICKS, APART = 50, 0.02


async def crowd_a_board(loopback, bot):
    """Whether the board is right once all is quiet. Simultaneous clicks would hide the fault."""
    server = Server(loopback)
    players = [server.join(f"P{number}") for number in range(CLICKS)]
    board = await server.referee.slash("traveller group")
    clicks = []
    for player in players:
        clicks.append(player.press(board, "Roll"))
        await asyncio.sleep(APART)
    told = {player.name: await click for player, click in zip(players, clicks, strict=True)}
    behind = "SELECT 1 FROM boards WHERE guild_id = ? AND painted < revision"
    await until(lambda: not records.rows(bot.database, behind, server.id), "Painting")
    # Long enough for any older edit to land on top.
    await asyncio.sleep(2 * LATENCY[1])
    shown = records.seats_shown(board)
    return shown == records.seats_stored(bot.database, server, board) and all(
        f"UPP {shown.get(name)}" in sheet for name, sheet in told.items()
    )
