"""Several processes on one database: who serves which shards, and who logs in when."""

import asyncio
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path

import pytest

from storage.engine.base import Shards
from storage.engine.errors import ShardsTaken
from storage.locations import engine_at
from storage.records import host_notes
from tests.harness.loopback.process import until


@pytest.fixture
async def process(location):
    """Opens another engine on the test's database."""
    async with AsyncExitStack() as stack:

        async def open_one():
            await (engine := engine_at(location, patience=60)).open()
            stack.push_async_callback(engine.close)
            return engine

        yield open_one


def claim(engine, count, ids=None):
    return asyncio.ensure_future(engine.claim(Shards.of(count, ids), pytest.fail))


@pytest.mark.parametrize(
    ("first", "second", "clash"),
    [
        ((4, [0, 1]), (4, [1, 2]), "serves shard 1"),
        ((4, [3]), (4,), "serves shard 3"),
        ((4, [0]), (8, [1]), "has SHARD_COUNT=4"),
        ((None,), (4, [3]), "serves all shards"),
        ((4, [3]), (None,), "has SHARD_COUNT=4"),
        ((None,), (None,), "serves all shards"),
    ],
)
async def test_shards_that_overlap_are_had_only_in_turn(
    location, process, caplog, first, second, clash
):
    one, other = await process(), await process()
    await claim(one, *first)
    taking = claim(other, *second)
    if isinstance(location, Path):
        with pytest.raises(ShardsTaken, match=clash):
            await taking
        await one.close()
        await claim(other, *second)
    else:
        await until(lambda: clash in caplog.text)
        assert not taking.done()
        await one.close()
        await taking


async def test_a_refused_process_keeps_none_of_its_shards_from_others(process, caplog):
    await claim(await process(), 4, [1])
    refused = claim(await process(), 4, [0, 1, 2])
    await until(lambda: refused.done() or "Waiting" in caplog.text)
    await asyncio.wait_for(claim(await process(), 4, [0, 2, 3]), 60)
    refused.cancel()
    await asyncio.gather(refused, return_exceptions=True)


async def test_each_bucket_gives_out_turns_five_seconds_apart(process):
    engines = [await process(), await process()]

    def book(number, bucket=0):
        return engines[number % 2].write_for_host(partial(host_notes.book_login, bucket=bucket))

    async def booked():
        return float(await host_notes.recall(engines[0], "last login in bucket 0"))

    assert await book(0) == 0
    # Ahead, so that no turn depends on how long this test takes.
    start = await booked() + 20
    await host_notes.note(engines[0], "last login in bucket 0", str(start))
    assert all(await asyncio.gather(*map(book, range(3))))
    assert await booked() == pytest.approx(start + 3 * 5.25, abs=0.01)
    assert await book(0, bucket=1) == 0
    assert None in await asyncio.gather(*map(book, range(20)))


async def test_a_clock_that_was_set_back_holds_up_no_login(process):
    engine = await process()
    await host_notes.note(engine, "last login in bucket 0", "9e12")
    wait = await engine.write_for_host(partial(host_notes.book_login, bucket=0))
    assert wait == pytest.approx(5.25)
