"""A database that another program has locked, and a disk with no room."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import psutil

from tests.faults.drills import records
from tests.harness.loopback.people import Server

CAN_FILL_DISK = hasattr(psutil, "RLIMIT_FSIZE")

_PLAYERS = 20


@contextmanager
def locked(bot):
    with closing(sqlite3.connect(bot.database, timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full_disk(bot):
    """The system refuses to let its files grow. Two pages still fit, so a commit is torn."""
    with closing(sqlite3.connect(bot.database, timeout=30)) as other:
        assert other.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0] == 0
    process = psutil.Process(bot.pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (10_000, before[1]))
    try:
        yield
        assert Path(f"{bot.database}-wal").stat().st_size, "No write was even begun"
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, before)


async def roll_through(trouble, loopback, bot):
    """Players roll during the trouble and after it. Returns the longest wait to be told."""
    server = Server(loopback)
    players = [server.join(f"P{number}") for number in range(_PLAYERS)]
    await server.referee.slash("traveller roll", name="Kell")
    board = await server.referee.slash("traveller group")
    await players[0].press(board, "Roll")
    await records.comes_right(bot.database, server, board)
    refused = []
    with trouble(bot):
        for player in players[1:]:
            refused += [player.press(board, "Roll"), player.slash("traveller roll")]
            await asyncio.sleep(0.06)
        assert "UPP" in await players[0].slash("character show", name="Kell")
        for asked in refused:
            answer = await asked
            assert answer.private and "nothing was changed" in answer, answer
    records.check_whole(bot.database)
    for player in players[1:]:
        assert records.characters_of(bot.database, player) == 0
        assert "attempt 1" in await player.press(board, "Roll")
    await records.comes_right(bot.database, server, board)
    records.check_whole(bot.database)
    return max(asked.seconds for asked in refused)
