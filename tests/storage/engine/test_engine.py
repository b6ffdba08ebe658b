"""Transactions, turns and patience, which are the same on either engine."""

import asyncio
import threading
from contextlib import asynccontextmanager

import pytest

from storage.engine.errors import StorageTrouble
from storage.engine.unfinished import ledger_of
from storage.locations import engine_at, read_apart
from storage.records import players
from tests.harness.records import query, records_at


@asynccontextmanager
async def opened(location, patience=60):
    database = engine_at(location, patience)
    await database.open()
    try:
        yield database
    finally:
        await database.close()


@pytest.fixture
async def database(location):
    async with opened(location) as database:
        yield database


@asynccontextmanager
async def busy(database):
    """Keep a write of server 1 under way. Those that are asked for meanwhile wait together."""
    begun, gate = threading.Event(), threading.Event()
    job = asyncio.create_task(database.write(1, lambda to: (begun.set(), gate.wait(60))))
    assert await asyncio.to_thread(begun.wait, 60)
    try:
        yield job
        await asyncio.sleep(0)
    finally:
        gate.set()
        await job


def remember(number, name="Ada"):
    return lambda ledger: players.remember(ledger, number, name)


async def test_a_transaction_is_all_or_nothing_and_keeps_to_its_server(database):
    def fail_halfway(ledger):
        players.remember(ledger, 5, "Half")
        ledger.execute("SELECT name FROM players")

    await database.write(1, remember(5))
    with pytest.raises(ValueError, match="keep to its server"):
        await database.write(1, fail_halfway)
    assert await database.read(1, players.every) == {5: "Ada"}
    assert await database.read(2, players.every) == {}


async def test_a_failure_among_writes_that_share_a_commit_undoes_only_itself(database, location):
    def write(number):
        def work(ledger):
            players.remember(ledger, number, "Somebody")
            return 1 / (number % 3)

        return database.write(1, work)

    outcomes = await asyncio.gather(*map(write, range(30)), return_exceptions=True)
    stored = [number for number in range(30) if number % 3]
    assert [n for n, outcome in enumerate(outcomes) if isinstance(outcome, float)] == stored
    assert query(location, "SELECT id FROM players ORDER BY id") == [(n,) for n in stored]


async def test_a_finished_job_does_not_wait_for_later_ones(database):
    gate = threading.Event()
    async with busy(database):
        later = asyncio.create_task(database.write(1, lambda to: gate.wait(20)))
    gate.set()
    assert await later


async def test_a_server_with_a_backlog_lets_another_go_first(database):
    served = threading.Event()
    async with busy(database):
        jobs = [asyncio.create_task(database.write(1, lambda to: served.wait(5))) for _ in range(3)]
        jobs.append(asyncio.create_task(database.write(2, lambda to: served.set())))
    assert await asyncio.gather(*jobs) == [True, True, True, None]


async def test_a_job_whose_turn_comes_too_late_is_refused_and_never_run(location):
    ran = []
    async with opened(location, patience=-1) as database:
        with pytest.raises(StorageTrouble):
            await database.write(1, ran.append)
    assert ran == []


async def test_a_waiter_is_told_while_the_writer_is_still_busy(database, monkeypatch):
    ran = []
    async with busy(database) as job:
        monkeypatch.setattr(database, "_patience", 0.01)
        with pytest.raises(StorageTrouble):
            await database.write(1, ran.append)
        assert not job.done()
    await database.close()
    assert ran == []


async def test_a_held_lock_stops_writes_and_no_reads(database, location):
    await database.write(1, remember(1))
    with records_at(location) as other:
        other.lock(1)
        with pytest.raises(StorageTrouble):
            await database.write(1, remember(2))
        assert await database.read(1, players.every) == {1: "Ada"}
    await database.write(1, remember(3))
    assert set(await database.read(1, players.every)) == {1, 3}


async def test_a_long_read_sees_one_moment(database, location):
    await database.write(1, remember(1))
    with read_apart(location, 1) as ledger:
        await database.write(1, remember(2))
        assert players.every(ledger) == {1: "Ada"}


async def test_a_closed_database_is_a_passing_fault(database):
    await database.close()
    with pytest.raises(StorageTrouble):
        await database.write(1, remember(1))


async def test_a_connection_that_hangs_in_its_first_query_holds_up_no_other(database):
    begun, gate = threading.Event(), threading.Event()

    class Hanging:
        def execute(self, sql, values):
            begun.set()
            gate.wait(60)
            raise StorageTrouble("gone")

    hanging = asyncio.create_task(asyncio.to_thread(ledger_of, Hanging(), 1))
    assert await asyncio.to_thread(begun.wait, 60)
    try:
        assert await asyncio.wait_for(database.read(2, players.every), 20) == {}
    finally:
        gate.set()
    with pytest.raises(StorageTrouble):
        await hanging
