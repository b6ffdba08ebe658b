"""The worker process as its parent sees it: started when needed, and killed when late.

It works out odds, and makes the calls of `bot.limits.bulk`.
"""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import IO, Any, Literal

from bot.odds.figures import Report
from bot.odds.percentiles import Percentiles
from bot.odds.questions import Question
from dice.character.sheet import Rules
from dice.errors import Refusal
from dice.odds.effort import TooLarge
from storage.engine.errors import StorageTrouble

WORK_SECONDS = 2.0
"""The processor time allowed for a calculation of odds, without starting up and drawing."""

PATIENCE_SECONDS = 60.0
"""The time by the clock for starting up, odds or drawing. A first chart waits for a font index."""

IDLE_SECONDS = 600.0
"""After this long without a job the worker leaves, and gives its memory back."""

OUT_OF_TIME = 3
"""The exit code of a worker whose calculation has used up its processor time."""

_NICENESS = 10

Stage = Literal["started", "done", "drawn", "part", "refused", "trouble", "failed"]


@dataclass(frozen=True)
class Job:
    """A question for the worker, and whether its chart and its JSON are wanted."""

    question: Question
    chart: bool = True
    data: bool = False


@dataclass(frozen=True)
class Call:
    """A function for the worker to run. One that `streams` is also given a `sink`."""

    function: Callable[..., object]
    arguments: tuple[object, ...]
    streams: bool = False


@dataclass(frozen=True)
class Part:
    """What a streaming call gave to its `sink`."""

    arguments: tuple[object, ...]


TOO_MUCH = "That is more than the bot can work through at once. Ask for less of it at a time."


class Interrupted(Refusal):
    """The refusal for a calculation that was cut short."""

    def __init__(self) -> None:
        super().__init__("The odds were interrupted before they were ready. Ask again.")


class Worker:
    """A handle on the worker process.

    Its calls block, and are for one thread at a time. `close` may come from any. Plain pipes
    and timers are used, not asyncio's: they work on every platform and event loop, run on real
    time under a simulated clock, and leave no task waiting between jobs.
    """

    def __init__(self, work_seconds: float = WORK_SECONDS, idle_seconds: float = IDLE_SECONDS):
        self._work_seconds, self._idle_seconds = work_seconds, idle_seconds
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._starting = threading.Lock()
        self._in_use = threading.Lock()

    def report(self, job: Job) -> Report:
        with self._in_use:
            report: Report = self._calculate(job)
            return replace(report, png=self._receive(PATIENCE_SECONDS)) if job.chart else report

    def percentiles(self, rules: Rules) -> Percentiles:
        with self._in_use:
            percentiles: Percentiles = self._calculate(rules)
            return percentiles

    def call(self, job: Call, sink: Callable[..., None] | None = None) -> Any:
        with self._in_use:
            try:
                return self._calculate(job, sink)
            except TooLarge:
                raise Refusal(TOO_MUCH) from None
            except Interrupted:
                raise Refusal("That was interrupted before it was ready. Ask again.") from None

    def close(self) -> None:
        with self._starting:
            self._closed = True
            if process := self._process:
                process.kill()
        with self._in_use:
            self._end()

    def _calculate(self, job: Job | Rules | Call, sink: Callable[..., None] | None = None) -> Any:
        try:
            self._hand_over(job)
        except Interrupted:
            # The last worker may have left of its own accord.
            self._hand_over(job)
        # Odds are timed by the worker, which may have to wait for a core.
        seconds = self._work_seconds if isinstance(job, Call) else PATIENCE_SECONDS
        while isinstance(body := self._receive(seconds, too_large_if_late=True), Part):
            assert sink
            try:
                sink(*body.arguments)
            except BaseException:
                # Or the rest of this job would be taken for the answer to the next.
                self._end()
                raise
        return body

    def _hand_over(self, job: Job | Rules | Call) -> None:
        with self._starting:
            if self._closed:
                raise Interrupted
            process = self._process or _start(self._work_seconds, self._idle_seconds)
            self._process = process
        assert process.stdin
        # A dead worker is noticed by the read that follows.
        with contextlib.suppress(OSError):
            send(process.stdin, job)
        self._receive(PATIENCE_SECONDS)

    def _receive(self, seconds: float, *, too_large_if_late: bool = False) -> Any:
        process, late = self._process, threading.Event()
        assert process
        assert process.stdout

        def give_up() -> None:
            late.set()
            process.kill()

        timer = threading.Timer(seconds, give_up)
        timer.daemon = True
        timer.start()
        try:
            stage, body = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self._end()
            overran = process.returncode == OUT_OF_TIME or (late.is_set() and too_large_if_late)
            raise (TooLarge if overran else Interrupted)() from None
        finally:
            timer.cancel()
        if stage == "refused":
            raise Refusal(*body)
        if stage == "trouble":
            raise StorageTrouble(body)
        if stage == "failed":
            self._end()
            raise RuntimeError(f"The worker failed:\n{body}")
        return body

    def _end(self) -> None:
        process, self._process = self._process, None
        if process:
            # Leaving the block closes the pipes and collects the exit status.
            with contextlib.suppress(OSError), process:
                process.kill()


def send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _start(work_seconds: float, idle_seconds: float) -> subprocess.Popen[bytes]:
    environment = {key: value for key, value in os.environ.items() if key != "DISCORD_TOKEN"}
    # The same code as the parent's, wherever that was found, and nothing from the working folder.
    environment["PYTHONPATH"] = os.pathsep.join(sys.path)
    # Each BLAS thread reserves address space, and a chart has no use for them.
    for library in ("OPENBLAS", "OMP", "MKL"):
        environment[f"{library}_NUM_THREADS"] = "1"
    # A group of its own keeps the terminal's Ctrl-C from it, even while it is starting.
    # Not a session: Linux shares the cores equally between those, whatever their priority.
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "bot.odds.serve", str(idle_seconds), str(work_seconds)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        process_group=0,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
        | getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )
    # Where cores are short, answering comes first. Set from here, to cover its imports too.
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + _NICENESS)
    return process
