"""What the PostgreSQL engine does to save round trips must never change an answer."""

import asyncio

import psycopg
import pytest

from storage.engine.errors import StorageTrouble
from storage.postgres.connecting import connect
from storage.postgres.database import PostgresDatabase
from storage.records import players
from tests.harness.postgres import needs_postgres, new_database

pytestmark = needs_postgres

ADD = "INSERT INTO players VALUES (:guild, :id, :name)"
RENAME = "UPDATE players SET name = :name WHERE guild_id = :guild AND id = :id"


@pytest.fixture
async def database():
    with new_database() as url:
        opened = PostgresDatabase(url, patience=60)
        await opened.open()
        yield opened
        await opened.close()


def adding(number, name="Ada"):
    return lambda ledger: ledger.execute(ADD, id=number, name=name).rowcount


async def test_a_query_sees_the_changes_that_were_sent_before_it(database):
    def work(ledger):
        seen = [players.name_of(ledger, 1)]
        for sql in (ADD, RENAME, "DELETE FROM players WHERE guild_id = :guild AND id = :id"):
            assert ledger.execute(sql, id=1, name=sql[:6]).rowcount == 1
            seen.append(players.name_of(ledger, 1))
        return seen

    assert await database.write(1, work) == [players.UNKNOWN, "INSERT", "UPDATE", players.UNKNOWN]


async def test_a_job_that_raises_is_undone_alone_and_nobody_sees_its_work(database):
    def regret(ledger):
        ledger.execute(ADD, id=2, name="Bram")
        assert 2 in players.every(ledger)
        raise LookupError

    def refuse(ledger):
        raise LookupError

    works = [adding(0), adding(1), refuse, regret, players.every, adding(3)]
    results = await asyncio.gather(*(database.write(1, w) for w in works), return_exceptions=True)
    assert [type(result) for result in results[2:4]] == [LookupError] * 2
    assert set(results[4]) == {0, 1}
    assert set(await database.read(1, players.every)) == {0, 1, 3}


async def test_a_failed_statement_that_nobody_waited_for_is_never_confirmed(database):
    await database.write(1, adding(1))

    def work(ledger):
        ledger.execute(ADD, id=2, name="Bram")
        ledger.execute(ADD, id=1, name="Ada again")

    with pytest.raises(psycopg.IntegrityError):
        await database.write(1, work)
    assert await database.read(1, players.every) == {1: "Ada"}


async def test_nor_is_one_whose_error_was_swallowed(database):
    def work(ledger):
        ledger.execute(ADD, id=1, name="Ada")
        with pytest.raises(psycopg.DataError):
            ledger.one("SELECT :guild / 0")

    with pytest.raises(StorageTrouble):
        await database.write(1, work)
    assert await database.read(1, players.every) == {}


async def test_two_processes_take_turns_at_one_servers_ids(database):
    other = PostgresDatabase(database.location, patience=60)
    await other.open()
    try:
        writes = (one.write(1, lambda to: to.next_id("x")) for one in [database, other] * 40)
        assert sorted(await asyncio.gather(*writes)) == list(range(1, 81))
    finally:
        await other.close()


async def test_a_server_whose_lock_is_held_does_not_hold_up_another(database):
    with connect(database.location) as other:
        other.execute("SELECT pg_advisory_lock(1)")
        held = [asyncio.create_task(database.write(1, adding(n))) for n in range(20)]
        await database.write(2, adding(1))
        assert not any(task.done() and not task.exception() for task in held)
    await asyncio.wait(held)
    stored = {n for n, task in enumerate(held) if not task.exception()}
    assert set(await database.read(1, players.every)) == stored


async def test_a_connection_lost_while_idle_costs_no_request(database):
    await database.write(1, adding(1))
    await database.read(1, players.every)
    with connect(database.location) as other:
        other.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
    await database.write(1, adding(2))
    assert set(await database.read(1, players.every)) == {1, 2}


@pytest.mark.parametrize(
    ("name", "stored"), [("100% :name '; --", "100% :name '; --"), ("a\0b", "a\ufffdb")]
)
async def test_text_stays_text(database, name, stored):
    await database.write(1, adding(1, name))
    assert await database.read(1, players.every) == {1: stored}
