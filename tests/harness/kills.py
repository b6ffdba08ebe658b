"""A process that gets a real signal just before one of its steps on the disk."""

import multiprocessing
import os
import shutil
import signal
import sys
from itertools import count

from bot.cli import main
from bot.cli.app import COMMANDS
from bot.host.settings.env_file import NAMES

_COMMANDS = [f"bot.cli.{command.replace('-', '_')}" for command in COMMANDS]
_STEPS = {"open", "sqlite3.connect", "os.remove", "os.rename", "os.link", "os.mkdir", "os.rmdir"}


def command(*words):
    main(list(words))


def started(folder, work, *arguments, at, sent=signal.SIGKILL):
    """Run `work` in that folder. `at` is a step's number, or its name as an audit event."""
    # Forked, or the imports would take most of each run.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, *_COMMANDS, "pytest"])
    process = context.Process(target=_run, args=(str(folder), work, arguments, at, sent))
    process.start()
    return process


def killed_at_each_step(folder, work, *arguments):
    """Yield a copy of the folder as each kill leaves it, and last as the finished work does."""
    for step in count():
        copy = shutil.copytree(folder, folder.with_name(f"killed at {step}"))
        (process := started(copy, work, *arguments, at=step)).join()
        assert process.exitcode in (0, -signal.SIGKILL)
        yield copy
        shutil.rmtree(copy)
        if not process.exitcode:
            return


def _run(folder, work, arguments, at, sent):
    steps = count()

    def before(event, details):
        if event in _STEPS and folder in str(details) and at in (next(steps), event):
            os.kill(os.getpid(), sent)

    os.chdir(folder)
    for name in NAMES:
        os.environ.pop(name, None)
    sys.addaudithook(before)
    work(*arguments)
