"""The pool of workers, on real processes."""

import asyncio
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from bot.limits import workers as module
from bot.limits.workers import MEMORY_BYTES, WORKERS, Interrupted, TooMuch, Workers
from dice.errors import Offer, Refusal
from dice.odds.effort import spend
from storage.engine.errors import StorageTrouble
from tests.harness.workers import live_workers, read_only_shared_memory

ROOT = Path(__file__).parents[3]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Reads Linux's view of a process.")


@pytest.fixture
async def workers():
    yield (workers := Workers())
    await workers.close()
    assert not live_workers()


async def until_ended(*processes):
    for process in processes:
        async with asyncio.timeout(30):
            with suppress(psutil.NoSuchProcess):
                while process.status() != psutil.STATUS_ZOMBIE:
                    await asyncio.sleep(0.01)


async def test_they_start_when_needed_and_leave_when_idle(workers, monkeypatch):
    monkeypatch.setattr(module, "IDLE_SECONDS", 0.1)
    assert not live_workers()
    first = await workers.run(os.getpid)
    assert first in [process.pid for process in live_workers()]
    await until_ended(*live_workers())
    assert await workers.run(os.getpid) != first


async def test_refusals_and_trouble_come_back_and_bugs_with_their_traceback(workers):
    with pytest.raises(Refusal, match="too large"):
        await workers.run(spend, 10**12)
    refuse = "from dice.errors import *; raise Refusal('No.', '^', [Offer('Go', 'go')], 'See /a.')"
    with pytest.raises(Refusal) as caught:
        await workers.run(exec, refuse, {})
    refusal = caught.value
    assert (str(refusal), refusal.excerpt, refusal.advice) == ("No. See /a.", "^", "See /a.")
    assert refusal.offers == (Offer("Go", "go"),)
    with pytest.raises(StorageTrouble, match="format is now 9"):
        await workers.run(
            exec, "from storage.engine.errors import *; raise FormatChanged(9, 8)", {}
        )
    with pytest.raises(RuntimeError) as caught:
        await workers.run(divmod, 1, 0)
    assert "ZeroDivisionError" in str(caught.value.__cause__)


async def test_a_late_job_is_killed_and_the_next_is_served(workers, monkeypatch):
    monkeypatch.setattr(module, "WORKERS", 1)
    worker = psutil.Process(await workers.run(os.getpid))
    monkeypatch.setattr(module, "LONG_JOB_SECONDS", 0.5)
    with pytest.raises(TooMuch):
        await workers.run_long(time.sleep, 600)
    await until_ended(worker)
    assert await workers.run(max, 1, 2) == 2


@linux_only
async def test_a_job_past_the_memory_cap_is_refused(workers):
    with pytest.raises(TooMuch):
        await workers.run(bytearray, MEMORY_BYTES)
    assert await workers.run(max, 1, 2) == 2


async def test_workers_that_die_in_a_job_or_between_jobs_are_replaced(workers, caplog):
    with pytest.raises(Interrupted):
        await workers.run(os._exit, 9)
    assert "A worker was stopped" in caplog.text
    idle = psutil.Process(await workers.run(os.getpid))
    idle.kill()
    await until_ended(idle)
    await asyncio.sleep(0.5)
    assert await workers.run(max, 1, 2) == 2


async def test_a_pool_that_cannot_start_says_why_and_is_tried_again(workers, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr("_multiprocessing.SemLock", read_only_shared_memory)
        with pytest.raises(Refusal, match="host"):
            await workers.run(max, 1, 2)
    assert "Read-only" in caplog.text and "/dev/shm" in caplog.text
    assert await workers.run(max, 1, 2) == 2


async def test_long_jobs_and_a_servers_backlog_leave_a_worker_to_the_others(workers):
    async def job(guild_id, run):
        async with workers.lock(guild_id):
            await run(time.sleep, 600)

    for jobs in ([(1, workers.run)] * WORKERS, [(at, workers.run_long) for at in range(WORKERS)]):
        tasks = [asyncio.create_task(job(*one)) for one in jobs]
        await asyncio.sleep(0)
        async with asyncio.timeout(30), workers.lock(99):
            assert await workers.run(max, 1, 2) == 2
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


async def test_closing_ends_the_job_in_hand_and_starts_no_other(workers):
    job = asyncio.create_task(workers.run(time.sleep, 600))
    await workers.run(os.getpid)
    await workers.close()
    await asyncio.wait([job], timeout=30)
    assert job.cancelled()
    with pytest.raises(Interrupted):
        await workers.run(os.getpid)


@linux_only
async def test_they_give_way_ignore_ctrl_c_and_inherit_no_secret_or_file(
    workers, monkeypatch, tmp_path
):
    monkeypatch.setattr(module, "WORKERS", 1)
    monkeypatch.setenv("DISCORD_TOKEN", "not-a-real-token")
    before = dict(os.environ), sys.modules["__main__"]
    with (tmp_path / "locked.db").open("w"):
        worker = psutil.Process(await workers.run(os.getpid))
    assert (dict(os.environ), sys.modules["__main__"]) == before
    assert "not-a-real-token" not in worker.environ().values()
    assert not [file for file in worker.open_files() if "locked.db" in file.path]
    assert worker.nice() == min(os.nice(0) + 10, 19)
    worker.send_signal(signal.SIGINT)
    assert await workers.run(os.getpid) == worker.pid


async def test_they_run_nothing_of_the_hosts_and_do_not_outlive_a_killed_bot(tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "pickle.py").write_text("raise SystemExit(5)")
    # As in api.md, it has no guard on __name__.
    (script := tmp_path / "host.py").write_text(
        "import asyncio, time\n"
        "from bot.limits.workers import Workers\n"
        "print('started', flush=True)\n"
        "async def main():\n"
        "    workers = Workers()\n"
        "    job = asyncio.create_task(workers.run(time.sleep, 600))\n"
        "    print(await workers.run(max, 1, 2), flush=True)\n"
        "    await job\n"
        "asyncio.run(main())\n"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT), "DISCORD_TOKEN": "not-a-real-token"}
    with subprocess.Popen(
        [sys.executable, script], cwd=tmp_path / "home", env=environment, stdout=subprocess.PIPE
    ) as bot:
        try:
            assert [bot.stdout.readline().strip() for _ in range(2)] == [b"started", b"2"]
            children = psutil.Process(bot.pid).children()
            assert len(live_workers(bot.pid)) == WORKERS
            assert not [one for one in children if one.environ().get("DISCORD_TOKEN")]
        finally:
            bot.kill()
        await until_ended(*children)
