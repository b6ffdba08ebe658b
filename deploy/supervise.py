"""Keeps a command running inside a container, which Docker's own restart rules cannot do safely.

They know no exit codes, so they would restart into a refused token for ever. And they forget
their back-off once a container has lasted ten seconds, which allows thousands of logins a day
where Discord resets the token after 1,000. So the container stays up and this restarts the bot.
"""

import argparse
import signal
import subprocess
import sys
import time
from pathlib import Path

NEEDS_A_PERSON = (2, 3)
FIRST_WAIT, LONGEST_WAIT = 5.0, 900.0
SETTLED_AFTER = 3600.0


def next_wait(last: float | None, lasted: float, first: float = FIRST_WAIT) -> float:
    if last is None or lasted >= SETTLED_AFTER:
        return first
    return min(last * 2, LONGEST_WAIT)


class Supervisor:
    def __init__(self, command: list[str], running: Path) -> None:
        self._command = command
        self._running = running
        self._child: subprocess.Popen[bytes] | None = None
        self._stopping = False

    def stop(self, *_: object) -> None:
        self._stopping = True
        if self._child:
            self._child.terminate()

    def keep_running(self, first_wait: float) -> int:
        wait = None
        while not self._stopping:
            began = time.monotonic()
            code = self._run_once()
            if code == 0 or self._stopping:
                return code
            if code in NEEDS_A_PERSON:
                _say(f"Exit {code}: not restarting. Mend the cause above, then start it again.")
                self._sleep(float("inf"))
                return code
            wait = next_wait(wait, time.monotonic() - began, first_wait)
            _say(f"Exit {code}: restarting in {wait:g} s.")
            self._sleep(wait)
        return 0

    def _run_once(self) -> int:
        self._child = subprocess.Popen(self._command)
        if self._stopping:
            self._child.terminate()
        self._running.touch()
        code = self._child.wait()
        self._running.unlink(missing_ok=True)
        # As a shell gives the end of a process that was killed.
        return code if code >= 0 else 128 - code

    def _sleep(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while not self._stopping and (left := until - time.monotonic()) > 0:
            time.sleep(min(left, 0.25))


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--running", type=Path, required=True, help="exists while the command runs")
    parser.add_argument("--first-wait", type=float, default=FIRST_WAIT, help="in seconds")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    given = parser.parse_args()
    supervisor = Supervisor(given.command, given.running)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, supervisor.stop)
    sys.exit(supervisor.keep_running(given.first_wait))


if __name__ == "__main__":
    main()
