"""How SQLite's one writer divides its commits, and the order of turns."""

import asyncio
import sqlite3
import threading
import time
from pathlib import Path

from storage.engine.turns import Turns
from storage.sqlite.health import HarmWatch
from storage.sqlite.transaction_queue import BATCH_SECONDS, TransactionQueue


def queue():
    return TransactionQueue(
        lambda: sqlite3.connect(":memory:", isolation_level=None),
        lambda db: db.execute("BEGIN"),
        HarmWatch(Path("unused.db")),
        writes=True,
    )


async def held(writer):
    """Occupy the connection's thread until the returned event is set."""
    begun, gate = threading.Event(), threading.Event()
    job = asyncio.create_task(writer.transact(lambda db: (begun.set(), gate.wait(60)), 60))
    await asyncio.to_thread(begun.wait)
    return gate, job


async def test_a_server_with_a_backlog_takes_turns_and_no_commit_holds_all_of_it():
    log = []

    def slow(db):
        time.sleep(BATCH_SECONDS)
        log.append("busy")

    async with queue() as writer:
        await writer.set_trace_callback(lambda sql: sql == "COMMIT" and log.append(sql))
        gate, first = await held(writer)
        jobs = [asyncio.create_task(writer.transact(slow, 60, 1)) for _ in range(3)]
        jobs.append(asyncio.create_task(writer.transact(lambda db: log.append("quiet"), 60, 2)))
        await asyncio.sleep(0)
        gate.set()
        await asyncio.gather(first, *jobs)
    assert [one for one in log if one != "COMMIT"] == ["busy", "quiet", "busy", "busy"]
    assert all(log[at + 1] == "COMMIT" for at, one in enumerate(log) if one == "busy")
    assert log[log.index("quiet") + 1] == "COMMIT"


def test_turns_go_by_time_used_and_not_by_jobs():
    turns, order = Turns(), ""
    for server in "SSSqqqqqq":
        turns.join(server, server)
    while server := turns.take():
        order += server
        turns.count(server, 3.5 if server == "S" else 1)
    assert order == "SqqqqSqqS"
