"""One bot as a real process, on a stand-in Discord of its own."""

import asyncio
from contextlib import asynccontextmanager, suppress
from tempfile import TemporaryDirectory

import psutil

from tests.harness.loopback.api import Loopback
from tests.harness.loopback.people import PATIENCE
from tests.harness.loopback.process import BotProcess
from tests.harness.workers import live_workers

OURS, BARE, PLAIN = ("bot", "run"), ("benchmarks.bare",), ("benchmarks.plain",)

# discord.py takes this long without a new server to mean that it has them all.
_READY_SECONDS = 2.5


class Rig:
    def __init__(self, loopback, bot):
        self.loopback, self.bot = loopback, bot

    async def start(self):
        """Make the servers first. This returns once the bot has taken them in and is idle."""
        await self.bot.start()
        spent = -1
        while self.cpu_seconds() - spent > 0.1:
            spent = self.cpu_seconds()
            await asyncio.sleep(_READY_SECONDS)

    def cpu_seconds(self):
        """User and system time, of every thread and of the workers."""
        return sum(sum(process.cpu_times()[:4]) for process in self._processes())

    def megabytes(self):
        return sum(process.memory_info().rss for process in self._processes()) / 1e6

    def megabytes_apart(self):
        """The bot's own memory, and that of its largest worker."""
        sizes = [0]
        for worker in live_workers(self.bot.pid):
            with suppress(psutil.NoSuchProcess):
                sizes.append(worker.memory_info().rss)
        return psutil.Process(self.bot.pid).memory_info().rss / 1e6, max(sizes) / 1e6

    def _processes(self):
        process = psutil.Process(self.bot.pid)
        return [process, *process.children(recursive=True)]


@asynccontextmanager
async def rig(program, **settings):
    """A late answer is taken and timed, not refused, so that the slowest are counted."""
    with TemporaryDirectory() as folder:
        async with (
            Loopback(deadline=PATIENCE) as loopback,
            BotProcess(loopback, folder, program=program, **settings) as bot,
        ):
            yield Rig(loopback, bot)
            assert not bot.errors, bot.log[-4000:]


def verdict(met):
    return "met" if met else "MISSED"
