"""The PostgreSQL engine behind a network that fails, and beside other processes."""

import asyncio
import traceback
from contextlib import AsyncExitStack

import psycopg
import pytest

from storage.engine.base import Shards
from storage.engine.errors import (
    DatabaseAway,
    DatabaseRefused,
    DatabaseReplaced,
    FormatChanged,
    OutcomeUnknown,
    ShardsTaken,
    StorageTrouble,
)
from storage.postgres import claim, migrations
from storage.postgres.database import PostgresDatabase
from storage.records import players
from tests.harness.loopback.process import until
from tests.harness.postgres import needs_postgres, new_database
from tests.harness.postgres_server import PostgresServer
from tests.harness.records import query
from tests.harness.relay import Relay

pytestmark = needs_postgres

ALL = Shards.of(None, None)


@pytest.fixture
def url():
    with new_database() as url:
        yield url


@pytest.fixture
def relay(url):
    with Relay(url) as relay:
        yield relay


@pytest.fixture
async def opened(relay):
    async with AsyncExitStack() as stack:

        async def open_one(url, steps=None):
            await (engine := PostgresDatabase(url, steps, patience=60)).open()
            stack.push_async_callback(engine.close)
            return engine

        yield open_one
        relay.come_back()


@pytest.fixture
async def database(opened, relay):
    """It reaches its server through the relay, and has written player 1."""
    engine = await opened(relay.url)
    await add(engine, 1)
    return engine


async def add(database, number, guild_id=1):
    await database.write(guild_id, lambda to: to.insert("players", {"id": number, "name": "Ada"}))


async def hurried(database, transaction, *, answered=False):
    # It is given only the time in which a transaction may run.
    database._patience = 0
    with database.deadline(lambda: answered):
        database._patience = 60
        return await transaction


def stored(url):
    return [number for (number,) in query(url, "SELECT id FROM players ORDER BY id")]


@pytest.mark.parametrize("one_sided", [False, True])
async def test_a_commit_that_never_arrived_is_known_to_have_changed_nothing(
    url, relay, database, one_sided
):
    relay.one_sided = one_sided
    relay.cut_before_commit()
    with pytest.raises(StorageTrouble) as raised:
        await add(database, 2)
    assert raised.type is StorageTrouble and relay.cuts == 1
    await add(database, 3)
    assert stored(url) == [1, 3]


async def test_a_commit_whose_answer_was_lost_is_found_and_counts(url, relay, database):
    relay.cut_after_commit()
    await add(database, 2)
    assert relay.cuts == 1 and stored(url) == [1, 2]


@pytest.mark.parametrize(("cut", "kept"), [("before", [1, 3]), ("after", [1, 2, 3])])
async def test_one_that_cannot_be_looked_up_is_unknown(url, relay, database, cut, kept):
    getattr(relay, f"cut_{cut}_commit")(then=relay.go_away)
    with pytest.raises(OutcomeUnknown):
        await add(database, 2)
    with pytest.raises(StorageTrouble) as raised:
        await add(database, 4)
    assert raised.type is StorageTrouble
    relay.come_back()
    await add(database, 3)
    assert stored(url) == kept


@pytest.mark.parametrize("connected", [True, False])
async def test_a_hurried_task_does_not_wait_for_a_silent_server(url, relay, database, connected):
    engine = database if connected else PostgresDatabase(relay.url, patience=60)
    if not connected:
        await engine.open()
    relay.go_silent()
    for transaction in (add(engine, 2), engine.read(1, players.every)):
        with pytest.raises(StorageTrouble, match="in time") as raised:
            await hurried(engine, transaction)
        assert raised.type is StorageTrouble
    relay.come_back()
    await add(engine, 3)
    assert stored(url) == [1, 3]
    await engine.close()


async def test_nor_for_one_that_answers_slowly(url, relay, database):
    def chatter(ledger):
        ledger.insert("players", {"id": 2, "name": "Bram"})
        return [players.name_of(ledger, number) for number in range(20)]

    relay.latency = 0.1
    with pytest.raises(StorageTrouble, match="in time"):
        await hurried(database, database.write(1, chatter))
    await add(database, 3)
    assert stored(url) == [1, 3]
    # One that has answered its user has time.
    await hurried(database, database.write(1, chatter), answered=True)
    assert stored(url) == [1, 2, 3]


async def test_silence_during_a_commit_is_unknown(url, relay, database):
    relay.go_silent_at_commit()
    with pytest.raises(OutcomeUnknown):
        await hurried(database, add(database, 2))
    await until(lambda: stored(url) == [1, 2])


async def test_no_write_is_taken_between_the_loss_of_a_claim_and_its_return(
    url, relay, database, opened
):
    lost = asyncio.Future()
    await database.claim(ALL, lost.set_result)
    other = await opened(url)
    relay.go_away()
    await other.claim(ALL, pytest.fail)
    relay.come_back()
    for _ in range(2):
        with pytest.raises(StorageTrouble, match="lost its hold"):
            await add(database, 2)
        assert isinstance(await lost, ShardsTaken)
    await add(other, 3)
    assert stored(url) == [1, 3]


@pytest.mark.parametrize("one_sided", [False, True])
async def test_a_claim_is_taken_again_after_an_outage(
    url, relay, database, opened, caplog, one_sided
):
    caplog.set_level("INFO")
    await database.claim(Shards.of(2, [0]), pytest.fail)
    relay.one_sided = one_sided
    relay.go_away()
    await until(lambda: "The database is away" in caplog.text)
    relay.come_back()
    await until(lambda: "The database is back" in caplog.text)
    # To a server of another shard, as /privacy does from a direct message.
    await add(database, 2, guild_id=1 << 22)
    other = asyncio.create_task((await opened(url)).claim(Shards.of(2, [0]), pytest.fail))
    await until(lambda: "Waiting to start" in caplog.text)
    other.cancel()


@pytest.mark.parametrize(
    ("left", "wanted", "waits"),
    [((4, 1), (4, [0, 1]), True), ((4, 1), (4, [0]), False), ((4, 1), (None, None), True)],
)
async def test_a_process_that_vanished_is_waited_for_once_and_only_on_its_shards(
    url, opened, caplog, monkeypatch, left, wanted, waits
):
    monkeypatch.setattr(claim, "LEASE_SECONDS", 2)
    count, shard = left
    query(url, f"INSERT INTO host_notes VALUES ('serving {count << 16 | shard}', 'another')")
    for name, expected in (("first", waits), ("second", False)):
        caplog.clear()
        monkeypatch.setattr(claim, "_THIS_PROCESS", name)
        await (engine := await opened(url)).claim(Shards.of(*wanted), pytest.fail)
        await engine.close()
        assert ("did not stop cleanly" in caplog.text) == expected


async def test_a_database_that_comes_back_as_a_copy_is_not_written_to_until_opened_anew(
    url, relay, database, opened
):
    lost = asyncio.Future()
    await database.claim(ALL, lost.set_result)
    relay.go_away()
    query(url, "UPDATE rollwright_format SET home = 'where the copy was made'")
    relay.come_back()
    assert isinstance(await lost, DatabaseReplaced)
    with pytest.raises(StorageTrouble, match="lost its hold"):
        await add(database, 2)
    await (anew := await opened(url)).claim(ALL, pytest.fail)
    assert await anew.write(1, lambda to: to.next_id("characters")) > 10_000


async def test_of_several_processes_one_upgrades_and_the_older_writes_no_more(
    url, database, opened
):
    steps = migrations.scripts()
    steps.append((steps[-1][0] + 1, "INSERT INTO players VALUES (1, 9, 'Once')"))
    newer, *_ = await asyncio.gather(*(opened(url, steps) for _ in range(3)))
    for transaction in (add(database, 2), database.read(1, players.every)):
        with pytest.raises(FormatChanged):
            await transaction
    await add(newer, 3)
    assert stored(url) == [1, 3, 9]


async def test_an_upgrade_waits_for_a_write_that_has_begun(url, relay, database, opened):
    steps = migrations.scripts()
    steps.append((steps[-1][0] + 1, "UPDATE players SET id = id + 10"))
    passed, writing = relay.hold_commit(), asyncio.create_task(add(database, 2))
    await until(lambda: relay.cuts)
    upgrading = asyncio.create_task(opened(url, steps))
    blocked = (
        "SELECT 1 FROM pg_locks WHERE relation = 'rollwright_format'::regclass AND NOT granted"
    )
    await until(lambda: query(url, blocked))
    passed.set()
    await asyncio.gather(writing, upgrading)
    assert stored(url) == [11, 12]


async def test_only_what_may_pass_is_waited_for_at_the_start():
    async def refusal(url):
        with pytest.raises(DatabaseRefused) as raised:
            await PostgresDatabase(url).open()
        assert "s3same" not in str(raised.value)
        return raised.type

    with PostgresServer("s3same", fsync="off") as server:
        query(server.url, "CREATE ROLE crowded LOGIN PASSWORD 's3same' CONNECTION LIMIT 0")
        assert await refusal(server.url.replace("//postgres", "//crowded")) is DatabaseAway
        assert await refusal(server.url.replace("s3same", "s3same2")) is DatabaseRefused
        assert await refusal(f"{server.url}2") is DatabaseRefused
        server.stop()
        assert await refusal(server.url) is DatabaseAway


async def test_a_traceback_quotes_no_row(database):
    with pytest.raises(psycopg.IntegrityError) as raised:
        await database.write(1, lambda to: to.insert("players", {"id": 4242 * 2, "name": None}))
    assert "8484" not in "".join(traceback.format_exception(raised.value))
