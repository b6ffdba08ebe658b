"""How SQLite's one writer divides its commits, and the order of turns."""

import asyncio
import sqlite3
import threading
import time

import pytest

from storage.engine.turns import LIGHT_SECONDS, LONGEST_REST, Turns
from storage.sqlite.transaction_queue import BATCH_SECONDS, TransactionQueue


def queue():
    return TransactionQueue(
        lambda: sqlite3.connect(":memory:", isolation_level=None),
        lambda db: db.execute("BEGIN"),
        batch=128,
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


def compute(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass


async def test_a_server_rests_after_a_heavy_job():
    times = []

    def heavy(db):
        times.append(time.perf_counter())
        compute(LIGHT_SECONDS + 0.02)
        times.append(time.perf_counter())

    async with queue() as writer:
        await writer.transact(lambda db: None, 60, 2)
        await asyncio.gather(*(writer.transact(heavy, 60, 1) for _ in range(2)))
    assert times[2] - times[1] >= 0.04


@pytest.mark.parametrize(
    ("servers", "computed", "rests"),
    [("qS", 60, True), ("qS", LIGHT_SECONDS, False), ("S", 60, False), ([None, "S"], 60, False)],
)
def test_only_heavy_work_beside_another_server_brings_a_rest(servers, computed, rests, monkeypatch):
    monkeypatch.setattr(time, "perf_counter", lambda: now)
    now, turns = 100, Turns()
    for server in servers:
        turns.join(server, "first")
        turns.take()
    turns.rest("S", computed)
    turns.join("S", "next")
    assert turns.take(within=1) == (None if rests else "next")
    now += LONGEST_REST
    assert turns.take(within=1) == ("next" if rests else None)


async def test_another_server_is_served_during_a_rest(monkeypatch):
    monkeypatch.setattr(time, "perf_counter", lambda: 100)
    turns = Turns()
    turns.join("q", "q")
    turns.take()
    turns.join("S", "S")
    turns.rest("S", 60)
    taking = asyncio.create_task(asyncio.to_thread(turns.take))
    await asyncio.sleep(0.01)
    turns.join("q", "q")
    assert await taking == "q"
