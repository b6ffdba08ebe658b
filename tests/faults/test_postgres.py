"""Real processes on PostgreSQL."""

from functools import partial

import pytest

from bot.host.mistakes import MISTAKE
from storage.postgres import migrations
from storage.postgres.connecting import connect
from tests.faults.drills import outages, records
from tests.harness.loopback.people import Server
from tests.harness.loopback.process import BotProcess, until
from tests.harness.postgres import needs_postgres, new_database, run
from tests.harness.postgres_server import PostgresServer
from tests.harness.relay import Relay

pytestmark = needs_postgres

PATIENT = ("tests.faults.patient", "run")
END_THE_CLAIM = (
    "SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_database ON database = oid "
    "WHERE datname = current_database() AND classid = 'rollwright_format'::regclass"
)


@pytest.fixture
def url():
    with new_database() as url:
        yield url


@pytest.fixture
def process(loopback, tmp_path):
    def at(url, **settings):
        return BotProcess(loopback, tmp_path, program=PATIENT, DATABASE_URL=url, **settings)

    return at


async def test_the_drill(loopback, tmp_path):
    loopback.latency = (0, 0.02)
    with PostgresServer() as postgres:
        done = await outages.drill(loopback, postgres, tmp_path, outages.BLOWS[:3], program=PATIENT)
    assert done.witness.sheets and done.witness.drafts
    assert done.rolls[outages.SHOWN, True] and done.rolls[outages.UNCHANGED, False]


@pytest.mark.parametrize("cut", [Relay.go_away, Relay.go_silent])
async def test_a_process_that_is_cut_off_leaves_before_a_spare_joins(loopback, url, process, cut):
    server, gateway = Server(loopback), loopback.gateway
    with Relay(url) as relay:
        async with process(relay.url) as old, process(url) as new:
            await old.start()
            await new.launch()
            await new.says("Waiting to start, as another process serves all shards")
            assert gateway.identified == 1

            cut(relay)
            # The server knows at once, whether or not the process does.
            run(url, END_THE_CLAIM)
            await until(lambda: not gateway.connected or gateway.identified == 2)
            assert gateway.identified == 1
            await until(lambda: gateway.identified == 2)
            assert "attempt 1" in await server.referee.slash("traveller roll")

            relay.come_back()
            await old.says("Waiting to start")
            assert await new.stop() == 0
            await until(lambda: gateway.identified == 3)
            assert "attempt 2" in await server.referee.slash("traveller roll")
            assert "did not stop" in new.log and "did not stop" not in old.log
            assert not old.errors + new.errors, old.log + new.log


async def test_a_lone_process_comes_back_after_a_long_outage(loopback, url, process):
    server, gateway = Server(loopback), loopback.gateway
    with Relay(url) as relay:
        async with process(relay.url) as bot:
            await bot.start()
            relay.go_away()
            await bot.says("cannot be reached")
            assert not gateway.connected
            relay.come_back()
            await until(lambda: gateway.identified == 2)
            assert "attempt 1" in await server.referee.slash("traveller roll")
    assert "did not stop" not in bot.log and not bot.errors, bot.log


async def test_an_older_process_stops_when_the_database_is_upgraded(loopback, url, process):
    steps = migrations.scripts()
    newer = steps[-1][0] + 1
    async with process(url) as bot:
        await bot.start()
        with connect(url) as server:
            migrations.migrate(server, "it", [*steps, (newer, "SELECT 1")])
        Server(loopback).referee.slash("traveller roll")
        assert await bot.exit_code() == MISTAKE
        assert f"format is now {newer}" in bot.lines[-1] and "Upgrade Rollwright" in bot.lines[-1]
        await bot.launch()
        assert await bot.exit_code() == MISTAKE
        assert "newer release" in bot.lines[-1] and not bot.errors, bot.log
    assert not records.rows(url, "SELECT * FROM drafts")


async def test_a_server_is_waited_for_but_a_wrong_password_is_not(loopback, process):
    server, password = Server(loopback), "s3same-open"
    with PostgresServer(password, fsync="off") as postgres:
        postgres.stop()
        async with process(postgres.url, LOG_LEVEL="DEBUG") as bot:
            await bot.launch()
            await bot.says("cannot be reached")
            assert not loopback.requests
            postgres.start()
            await until(lambda: loopback.gateway.identified)
            assert "UPP" in await server.referee.slash("traveller roll")
            assert await bot.stop() == 0

            bot.settings["DATABASE_URL"] = postgres.url.replace(password, f"{password}2")
            await bot.launch()
            assert await bot.exit_code() == MISTAKE
    assert "password" in bot.lines[-1]
    assert password not in bot.log and not bot.errors, bot.log


async def test_it_can_be_stopped_while_the_database_is_silent(loopback, url, process):
    server = Server(loopback)
    with Relay(url) as relay:
        async with process(relay.url) as bot:
            await bot.start()
            assert "UPP" in await server.referee.slash("traveller roll")
            relay.go_silent()
            assert "nothing was changed" in await server.referee.slash("traveller roll")
            assert await bot.stop() == 0
    assert not bot.errors, bot.log


async def test_a_board_comes_right_after_a_commit_that_arrives_late(loopback, url, tmp_path):
    server = Server(loopback)
    with Relay(url) as relay:
        async with BotProcess(loopback, tmp_path, DATABASE_URL=relay.url) as bot:
            await bot.start()
            # This bot is in a hurry, so a slow machine may need more tries.
            for number in range(10):
                if "Roll" not in (board := await server.referee.slash("traveller group")).buttons:
                    continue
                # The board's message is noted after it is sent. That is not the commit to hold.
                noted = f"SELECT 1 FROM boards WHERE message_id = {board.id}"
                await until(partial(records.rows, url, noted))
                passed = relay.hold_commit()
                told = await server.join(f"P{number}").press(board, "Roll")
                passed.set()
                if "may or may not" in told:
                    break
            assert "may or may not" in told
            await until(lambda: f"P{number}" in records.seats_shown(board))
    assert not bot.errors, bot.log
