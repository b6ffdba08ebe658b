"""The PostgreSQL engine behind a real PgBouncer."""

import asyncio
from contextlib import ExitStack, closing

import pytest

from storage.engine.base import Shards
from storage.engine.errors import DatabaseAway, DatabaseRefused
from storage.postgres.connecting import connect
from storage.postgres.database import PostgresDatabase
from storage.postgres.sessions import Session
from storage.records import players
from tests.harness.hosting import TOKEN, stock
from tests.harness.loopback.process import until
from tests.harness.pooler import needs_pooler, pooler
from tests.harness.postgres import needs_postgres, new_database, run
from tests.harness.postgres_server import PostgresServer

pytestmark = [needs_postgres, needs_pooler]

ALL = Shards.of(None, None)
TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
IDLE = "SELECT 1 FROM pg_stat_activity WHERE pid = {} AND state = 'idle' AND query = 'DISCARD ALL'"


@pytest.fixture
def url():
    with new_database(empty=True) as url:
        yield url


@pytest.mark.parametrize("backends", [0, 2, 3])
@pytest.mark.parametrize(
    ("mode", "settings"),
    [
        ("transaction", {}),
        ("transaction", {"server_round_robin": 1}),
        ("transaction", {"server_reset_query_always": 1}),
        ("statement", {}),
    ],
)
def test_one_that_shares_sessions_is_refused_by_all_that_would_use_it(
    url, rollwright, monkeypatch, tmp_path, mode, settings, backends
):
    asyncio.run(stock(tmp_path / "old.db", "Ada"))
    with pooler(url, mode, **settings) as pooled:
        # As other clients leave the pool.
        with ExitStack() as others:
            for _ in range(backends * (mode == "transaction")):
                others.enter_context(connect(pooled)).execute("BEGIN")
        with pytest.raises(DatabaseRefused, match="transaction mode") as refused:
            asyncio.run(PostgresDatabase(pooled).open())
        assert refused.type is DatabaseRefused
        monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
        monkeypatch.setenv("DATABASE_URL", pooled)
        for command in (["doctor"], ["copy", "old.db", "DATABASE_URL"]):
            said = rollwright(*command)
            assert said.code == 2 and said.err.count("direct or session URL") == 1
    assert run(url, TABLES) == []


def test_one_in_session_mode_will_do_whatever_its_url_says(url, rollwright, monkeypatch, tmp_path):
    asyncio.run(stock(tmp_path / "old.db", "Ada"))
    with pooler(url, "session") as pooled:
        monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
        monkeypatch.setenv("DATABASE_URL", f"{pooled}?pgbouncer=true")
        assert rollwright("doctor").code == 0
        assert rollwright("copy", "old.db", "DATABASE_URL").code == 0
        monkeypatch.setenv("DATABASE_URL", f"{pooled}?schema=dice")
        assert "ALTER ROLE" in rollwright("doctor").err
    assert run(url, "SELECT name FROM players") == [("Ada",)]


@pytest.mark.parametrize("lent", [False, True])
async def test_a_reconnect_ends_no_backend_that_is_in_use_again(url, lent):
    def backend(server):
        return server.execute("SELECT pg_backend_pid()").fetchone()[0]

    with pooler(url, "session") as pooled, closing(Session(pooled)) as ours:
        first = backend(ours.open())
        ours.close()
        await until(lambda: run(url, IDLE.format(first)))
        with closing(Session(pooled)) as theirs:
            user = theirs if lent else ours
            assert backend(user.open()) == first
            ours.open()
            assert backend(user.open()) == first


async def test_shards_are_had_in_turn_through_one_in_session_mode(url, caplog):
    with pooler(url, "session") as pooled:
        one, other = (PostgresDatabase(pooled, patience=60) for _ in range(2))
        try:
            await asyncio.gather(one.open(), other.open())
            await one.claim(ALL, pytest.fail)
            taking = asyncio.create_task(other.claim(ALL, pytest.fail))
            await until(lambda: "Waiting to start" in caplog.text)
            await one.write(1, lambda to: players.remember(to, 1, "Ada"))
            await one.close()
            await taking
            await other.write(1, lambda to: players.remember(to, 2, "Bram"))
            assert await other.read(1, players.every) == {1: "Ada", 2: "Bram"}
        finally:
            await asyncio.gather(one.close(), other.close())


@pytest.mark.parametrize("used", [False, True])
async def test_a_server_that_is_down_behind_one_is_waited_for(used):
    with (
        PostgresServer(fsync="off") as server,
        pooler(server.url, "session", query_wait_timeout=2) as pooled,
    ):
        if used:
            run(pooled, "SELECT 1")
        server.stop()
        # The pooler's words change once it has tried the server.
        for _ in range(2):
            with pytest.raises(DatabaseAway):
                await PostgresDatabase(pooled).open()
