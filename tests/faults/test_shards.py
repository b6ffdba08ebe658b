"""Growth: Discord's own sharding, in one process and in two over one file."""

import asyncio

from tests.faults.drills import records
from tests.harness.loopback.people import Server
from tests.harness.loopback.process import BotProcess, until

PATIENT = ("tests.faults.patient", "run")


async def roll_together(servers, board_of):
    asked = [
        server.join(f"P{number}").press(board_of[server], "Roll")
        for number in range(25)
        for server in servers
    ]
    for one in asked:
        assert "attempt 1" in await one


async def test_one_process_takes_as_many_shards_as_discord_advises(loopback, bot):
    loopback.shards = 2
    servers = [Server(loopback, shard=(number, 2)) for number in range(2)]
    await bot.start(shards=2)
    assert [(one.shard, one.shard_count) for one in loopback.gateway.connected] == [(0, 2), (1, 2)]
    for server in servers:
        assert "UPP" in await server.referee.slash("traveller roll")


async def test_logins_take_turns_across_processes_unless_their_buckets_differ(loopback, tmp_path):
    loopback.session_start_limit = {"max_concurrency": 2}
    async with (
        BotProcess(loopback, tmp_path, program=PATIENT, SHARD_COUNT=4, SHARD_IDS="0-1") as first,
        BotProcess(loopback, tmp_path, program=PATIENT, SHARD_COUNT=4, SHARD_IDS="2-3") as second,
    ):
        await asyncio.gather(first.start(shards=4), second.start(shards=4))
        notes = "SELECT key FROM host_notes WHERE key LIKE 'last login%' ORDER BY key"
        assert [key[-8:] for (key,) in records.rows(first.database, notes)] == [
            "bucket 0",
            "bucket 1",
        ]
    at = loopback.gateway.logins
    # Left to itself, each would send its first at once. A slow machine may send one a little late.
    assert abs(at[0] - at[2]) > 4 and abs(at[1] - at[3]) > 4


async def test_two_processes_share_one_file_and_keep_to_their_own_servers(loopback, tmp_path):
    servers = [Server(loopback, shard=(number, 2)) for number in range(2)]
    async with (
        BotProcess(loopback, tmp_path, program=PATIENT, SHARD_COUNT=2, SHARD_IDS=0) as first,
        BotProcess(loopback, tmp_path, program=PATIENT, SHARD_COUNT=2, SHARD_IDS=1) as second,
    ):
        # Together, so that both find the file missing.
        await asyncio.gather(first.start(shards=2), second.start(shards=2))
        assert loopback.count("PUT", "/applications/*/commands") == 1
        board_of = {server: await server.referee.slash("traveller group") for server in servers}
        await roll_together(servers, board_of)
        for server, board in board_of.items():
            await records.comes_right(first.database, server, board)

        # Both die with their boards behind, and only the first comes back.
        loopback.fail("PATCH", "/channels/*", 429, times=None, retry_after=30)
        for server, board in board_of.items():
            await server.join("P99").press(board, "Roll")
        await until(lambda: all("rate limited" in one.log for one in (first, second)))
        await asyncio.gather(first.kill(), second.kill())
        loopback.mend()
        await first.start()
        await records.comes_right(first.database, servers[0], board_of[servers[0]])
        assert "P99" not in board_of[servers[1]]
        await second.start()
        await records.comes_right(first.database, servers[1], board_of[servers[1]])
        records.check_whole(first.database)
        assert not first.errors + second.errors, first.log + second.log
