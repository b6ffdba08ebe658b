"""The worker process itself. It answers each job in stages, so that each can be timed apart."""

import contextlib
import os
import pickle
import queue
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from importlib import import_module
from typing import IO

from bot.odds.figures import report_on, with_gain
from bot.odds.percentiles import percentiles_of
from bot.odds.study import study
from bot.odds.worker import OUT_OF_TIME, TOO_MUCH, WORK_SECONDS, Call, Job, Part, Stage, send
from dice.character.sheet import Rules
from dice.errors import Refusal
from dice.odds.effort import FULL, TooLarge, allowance
from storage.engine.errors import StorageTrouble

MEMORY_BYTES = 768 * 2**20
"""The worker's limit on address space, of which matplotlib and numpy take nearly half."""

_MOST_OBJECTS = 1_500_000
"""The most objects that a worker holds before it is replaced: icepool's caches only grow."""


def main(idle_seconds: float, work_seconds: float = WORK_SECONDS) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _limit_memory()
    incoming, outgoing = _take_pipes()
    jobs: queue.SimpleQueue[Job | Rules | Call] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, jobs), daemon=True).start()
    with contextlib.suppress(queue.Empty, OSError):
        while sys.getallocatedblocks() < _MOST_OBJECTS:
            for message in _replies(jobs.get(timeout=idle_seconds), outgoing, work_seconds):
                send(outgoing, message)
    # Not a plain return: the listener still holds the pipe, and shutdown would wait for it.
    os._exit(0)


def _replies(
    job: Job | Rules | Call, outgoing: IO[bytes], seconds: float
) -> Iterator[tuple[Stage, object]]:
    try:
        if isinstance(job, Call):
            yield "started", None
            yield "done", _call(job, outgoing)
            return
        import_module("icepool")
        yield "started", None
        with _processor_time(seconds):
            with allowance(FULL):
                if isinstance(job, Rules):
                    yield "done", percentiles_of(job)
                    return
                studied = study(job.question)
            report = report_on(studied, data=job.data)
            with allowance(FULL):
                report = with_gain(report, job.question)
        yield "done", report
        if job.chart:
            from bot.odds.chart import draw

            yield "drawn", draw(studied)
    except Refusal as refusal:
        cause = str(refusal).removesuffix(f" {refusal.advice}")
        yield "refused", (cause, refusal.excerpt, refusal.offers, refusal.advice)
    except (MemoryError, RecursionError):
        yield "refused", (TOO_MUCH if isinstance(job, Call) else str(TooLarge()),)
    except StorageTrouble as trouble:
        yield "trouble", str(trouble)
    except Exception:
        yield "failed", traceback.format_exc()


def _call(job: Call, outgoing: IO[bytes]) -> object:
    if not job.streams:
        return job.function(*job.arguments)
    return job.function(*job.arguments, sink=lambda *part: send(outgoing, ("part", Part(part))))


@contextlib.contextmanager
def _processor_time(seconds: float) -> Iterator[None]:
    """Exit if the work inside takes longer. Waiting for a core does not count."""
    until, done = time.process_time() + seconds, threading.Event()

    def watch() -> None:
        while (left := until - time.process_time()) > 0:
            if done.wait(max(left, 0.01)):
                return
        os._exit(OUT_OF_TIME)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _listen(incoming: IO[bytes], jobs: "queue.SimpleQueue[Job | Rules | Call]") -> None:
    """Queue the parent's jobs, and exit when the pipe closes.

    However the parent dies, its end of the pipe closes, and that ends us even in mid-job.
    """
    try:
        while True:
            jobs.put(pickle.load(incoming))
    finally:
        os._exit(0)


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the pipes off the standard streams.

    A library's stray print would garble a reply, and on Windows numpy's import hangs while
    another thread reads standard input.
    """
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return pipes


def _limit_memory() -> None:
    # Windows has no such limit and macOS refuses it. There the estimates alone bound memory.
    if sys.platform == "linux":
        import resource

        set_already = [n for n in resource.getrlimit(resource.RLIMIT_AS) if n > 0]
        limit = min([MEMORY_BYTES, *set_already])
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
