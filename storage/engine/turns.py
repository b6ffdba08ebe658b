"""Whose turn it is at a connection: that of the waiting server that has had least of its time."""

import math
import threading
import time
from collections import deque
from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")

LIGHT_SECONDS = 0.002
"""The processor time of an ordinary job. For twice what it takes beyond that, its server rests."""

LONGEST_REST = 0.1

# A server that has had the connection to itself for so long has nobody to rest for.
_ALONE_SECONDS = 10.0


class Turns(Generic[T]):
    """A line of jobs for each server, which any thread may use.

    Time is counted on a shared scale. A server that comes in starts level with the one last
    served, so it can neither save time up nor be kept behind another's backlog.

    Turns alone are not enough: while any thread computes, each of the dozens of steps of an answer
    waits for the interpreter. So a server rests after a heavy job, even if no other waits here.
    """

    def __init__(self) -> None:
        self._lines: dict[Hashable, deque[T]] = {}
        self._used: dict[Hashable, float] = {}
        self._last: dict[Hashable, float] = {}
        self._held: set[Hashable] = set()
        self._level = 0.0
        self._resting: dict[Hashable, float] = {}
        self._latest: Hashable = None
        self._shared_at = -math.inf
        self._lock = threading.Lock()
        self._joined = threading.Condition(self._lock)

    def __len__(self) -> int:
        with self._lock:
            return sum(map(len, self._lines.values()))

    def join(self, server: Hashable, job: T) -> None:
        with self._lock:
            self._lines.setdefault(server, deque()).append(job)
            self._used[server] = max(self._used.get(server, 0.0), self._level)
            if server is not None:
                if self._latest not in (None, server):
                    self._shared_at = time.perf_counter()
                self._latest = server
            self._joined.notify_all()

    def leave(self, server: Hashable, job: T) -> bool:
        """Take a job out of its line. False if its turn has already come."""
        with self._lock:
            if job not in (line := self._lines.get(server, deque())):
                return False
            line.remove(job)
            if not line:
                del self._lines[server]
            return True

    def line(self, server: Hashable) -> list[T]:
        with self._lock:
            return list(self._lines.get(server, ()))

    def take(self, within: float = math.inf, *, hold: bool = False) -> T | None:
        """The job whose turn it is. None if none waits, or its server's last took over `within`.

        If all that wait are resting, it waits for one, unless `within` is given.
        With `hold`, its server has no more turns until it is released.
        """
        with self._lock:
            if not self._lines and not self._held:
                self._used.clear()
                self._last.clear()
                self._level = 0.0
            if not (free := self._free(wait=within == math.inf)):
                return None
            server = min(free, key=self._used.__getitem__)
            if self._last.get(server, 0.0) > within:
                return None
            if hold:
                self._held.add(server)
            self._level = max(self._used[server], self._level)
            line = self._lines.pop(server)
            job = line.popleft()
            if line:
                self._lines[server] = line
            return job

    def release(self, server: Hashable) -> None:
        with self._lock:
            self._held.remove(server)

    def count(self, server: Hashable, seconds: float) -> None:
        """Add the time that a server's job took."""
        with self._lock:
            self._used[server] = self._used.get(server, self._level) + seconds
            self._last[server] = seconds

    def rest(self, server: Hashable, computed: float) -> None:
        """Give a server the rest that is due for a job with so much processor time."""
        if computed > LIGHT_SECONDS:
            with self._lock:
                if (now := time.perf_counter()) - self._shared_at < _ALONE_SECONDS:
                    self._resting[server] = now + min(2 * (computed - LIGHT_SECONDS), LONGEST_REST)

    def _free(self, *, wait: bool) -> list[Hashable]:
        """The servers that could have a turn now."""
        while (waiting := [one for one in self._lines if one not in self._held]) and self._resting:
            now = time.perf_counter()
            self._resting = {one: end for one, end in self._resting.items() if end > now}
            if (free := [one for one in waiting if one not in self._resting]) or not wait:
                return free
            self._joined.wait(min(self._resting.values()) - now)
        return waiting
