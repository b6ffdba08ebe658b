"""Run a bot and count its work: `counted MODULE [ARGUMENT]...`. SIGUSR1 prints the counts so far.

They are its statements, and its calls of Python functions in all and in each of `PARTS`.
"""

import runpy
import signal
import sqlite3
import sys
import threading
from collections import Counter
from pathlib import Path

MARK = "Counted:"

PARTS = ("cogs", "bot", "dice", "storage")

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
    folders = (str(Path(__file__).parents[1] / part) for part in PARTS)
    ours = [sum(n for c, n in counts.items() if c.co_filename.startswith(it)) for it in folders]
    print(MARK, statements.total(), sum(counts.values()), *ours, flush=True)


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
