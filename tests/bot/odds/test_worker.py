import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from bot.odds.questions import read_question
from bot.odds.serve import MEMORY_BYTES
from bot.odds.worker import Interrupted, Job, Worker
from dice.character.sheet import Rules
from dice.errors import Refusal
from dice.odds.effort import TooLarge

ROOT = Path(__file__).parents[3]


def mean(worker, roll):
    report = worker.report(Job(read_question(roll=roll), chart=False, data=True))
    return report.data[0]["total"]["mean"]


def until_ended(process):
    for _ in range(3_000):
        try:
            if process.status() == psutil.STATUS_ZOMBIE:
                return
        except psutil.NoSuchProcess:
            return
        time.sleep(0.01)
    pytest.fail("The worker is still running.")


@pytest.fixture
def worker(workers):
    with closing(Worker(work_seconds=60)) as worker:
        yield worker


def test_it_starts_when_needed_and_serves_on_after_a_refusal(worker, workers):
    assert not workers()
    assert mean(worker, "100d100") == 5050
    first = workers()
    with pytest.raises(Refusal, match="too large"):
        mean(worker, "1000d1000")
    assert mean(worker, "2d6") == 7
    assert workers() == first


def test_late_work_is_killed_and_refused(workers):
    with closing(Worker(work_seconds=0.001)) as worker:
        with pytest.raises(TooLarge):
            mean(worker, "100d6dl1")
        assert not workers()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no niceness or sessions.")
def test_it_gives_way_to_the_bot_for_the_cores(worker, workers):
    mean(worker, "1d4")
    (process,) = workers()
    assert process.nice() == min(os.nice(0) + 10, 19)
    # Linux would give a session of its own as much as the bot's.
    assert os.getsid(process.pid) == os.getsid(0)
    assert os.getpgid(process.pid) != os.getpgid(0)


def test_waiting_for_a_core_does_not_make_odds_too_large(workers, monkeypatch):
    with closing(Worker(work_seconds=1)) as worker:
        mean(worker, "1d4")
        (process,) = workers()
        hand_over = worker._hand_over

        def hand_over_and_hold_up(job):
            hand_over(job)
            process.suspend()
            threading.Timer(1.2, process.resume).start()

        monkeypatch.setattr(worker, "_hand_over", hand_over_and_hold_up)
        assert mean(worker, "100d100") == 5050


def test_a_worker_that_died_is_replaced(worker, workers):
    mean(worker, "1d4")
    workers()[0].kill()
    assert mean(worker, "1d6") == 3.5


def test_an_idle_worker_leaves_and_another_comes(workers):
    with closing(Worker(60, idle_seconds=0.2)) as worker:
        mean(worker, "1d4")
        for process in workers():
            until_ended(process)
        assert mean(worker, "1d6") == 3.5


def test_a_closed_worker_starts_nothing(worker):
    worker.close()
    with pytest.raises(Interrupted):
        mean(worker, "1d6")


def test_a_bug_in_the_worker_comes_back_with_its_traceback(worker):
    with pytest.raises(RuntimeError, match=r"(?s)Traceback.*KeyError: 'out-of-range'"):
        worker.percentiles(Rules("traveller", "fudged", {}))
    assert mean(worker, "1d6") == 3.5


@pytest.mark.skipif(sys.platform != "linux", reason="Reads Linux's limits and sends a signal.")
def test_it_has_bounded_memory_no_token_and_no_ear_for_ctrl_c(worker, workers, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "not-a-real-token")
    mean(worker, "1d4")
    (process,) = workers()
    assert 0 < process.rlimit(psutil.RLIMIT_AS)[0] <= MEMORY_BYTES
    assert "DISCORD_TOKEN" not in process.environ()
    process.send_signal(signal.SIGINT)
    assert mean(worker, "1d6") == 3.5
    assert workers() == [process]


def test_it_does_not_outlive_a_killed_parent():
    script = (
        "from bot.odds.questions import read_question\n"
        "from bot.odds.worker import Job, Worker\n"
        "worker = Worker(60)\n"
        "worker.report(Job(read_question(roll='1d6'), chart=False))\n"
        "print('ready', flush=True)\n"
        "while True: worker.report(Job(read_question(roll='100d6dl1'), chart=False))\n"
    )
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as parent:
        try:
            parent.stdout.readline()
            children = psutil.Process(parent.pid).children(recursive=True)
        finally:
            parent.kill()
    assert children
    for child in children:
        until_ended(child)
