"""Run a bot and count its work: `counted MODULE [ARGUMENT]...`. SIGUSR1 prints the counts so far.

They are its calls of Python functions in this project, those in libraries, and its statements.
"""

import runpy
import signal
import sqlite3
import sys
import threading
from collections import Counter
from pathlib import Path

MARK = "Counted:"

_OURS = tuple(
    str(Path(__file__).parents[1] / one) for one in ("bot", "cogs", "dice", "storage", "benchmarks")
)

calls, statements = Counter(), Counter()


def _note_call(frame, event, _):
    if event == "call":
        calls[frame.f_code] += 1


def _connect(*given, connect=sqlite3.connect, **options):
    db = connect(*given, **options)
    db.set_trace_callback(_note_statement)
    return db


def _note_statement(sql):
    statements[sql.split(maxsplit=1)[0]] += 1


def _print_counts(*_):
    counts = {code: n for code, n in calls.copy().items() if code.co_filename != __file__}
    ours = sum(n for code, n in counts.items() if code.co_filename.startswith(_OURS))
    print(MARK, ours, sum(counts.values()) - ours, statements.total(), flush=True)


def main():
    _, module, *arguments = sys.argv
    sys.argv = [module, *arguments]
    sqlite3.connect = _connect
    signal.signal(signal.SIGUSR1, _print_counts)
    threading.setprofile(_note_call)
    sys.setprofile(_note_call)
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()
