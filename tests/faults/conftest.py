import os

import pytest
import pytest_asyncio

from tests.harness.loopback.api import Loopback
from tests.harness.loopback.people import PATIENCE, Server
from tests.harness.loopback.process import BotProcess

# It sends POSIX signals.
collect_ignore_glob = [] if os.name == "posix" else ["test_process.py"]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared(tmp_path_factory):
    """One running bot for a whole file, as each start takes seconds. Time is not judged here."""
    async with (
        Loopback(deadline=PATIENCE) as loopback,
        BotProcess(loopback, tmp_path_factory.mktemp("bot")) as bot,
    ):
        await bot.start()
        yield loopback, bot


@pytest.fixture
def running(shared):
    """The shared bot. The test fails if it stops or logs an error."""
    loopback, bot = shared
    bot.lines.clear()
    yield bot
    loopback.mend()
    loopback.latency, loopback.deadline = (0, 0), PATIENCE
    assert bot.running and not bot.errors, bot.log


@pytest.fixture
def server(shared, running):
    """A new server of the shared bot's, with a referee and two players."""
    server = Server(shared[0])
    server.players = server.join("P1"), server.join("P2")
    return server


@pytest.fixture
async def loopback():
    async with Loopback(deadline=PATIENCE) as loopback:
        yield loopback


@pytest.fixture
async def bot(loopback, tmp_path):
    """A bot of the test's own, not yet started."""
    async with BotProcess(loopback, tmp_path) as bot:
        yield bot
