"""Whose turn it is at a connection: that of the waiting server that has had least of its time."""

import math
import threading
from collections import deque
from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Turns(Generic[T]):
    """A line of jobs for each server, which any thread may use.

    A server that joins starts with the used time of the one last served. It can therefore neither
    save time up while idle nor be kept behind another's backlog.
    """

    def __init__(self) -> None:
        self._lines: dict[Hashable, deque[T]] = {}
        self._used: dict[Hashable, float] = {}
        self._last: dict[Hashable, float] = {}
        self._held: set[Hashable] = set()
        self._level = 0.0
        self._lock = threading.Lock()

    def __len__(self) -> int:
        with self._lock:
            return sum(map(len, self._lines.values()))

    def join(self, server: Hashable, job: T) -> None:
        with self._lock:
            self._lines.setdefault(server, deque()).append(job)
            self._used[server] = max(self._used.get(server, 0.0), self._level)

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

        With `hold`, its server has no more turns until it is released.
        """
        with self._lock:
            if not self._lines and not self._held:
                self._used.clear()
                self._last.clear()
                self._level = 0.0
            if not (free := [one for one in self._lines if one not in self._held]):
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
