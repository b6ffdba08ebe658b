import io
import logging
import os
from contextlib import nullcontext
from dataclasses import dataclass

import pytest

from bot.cli import main
from bot.settings.sources import NAMES
from tests.harness import postgres
from tests.harness.club import Club

# No test, nor any process that one starts, may reach a developer's own database.
os.environ.pop("DATABASE_URL", None)


@pytest.fixture
def location(tmp_path):
    """Where a test's database is: on PostgreSQL if TEST_DATABASE_URL is set, or else in a file."""
    with postgres.new_database() if postgres.SERVER else nullcontext(tmp_path / "club.db") as place:
        yield place


@pytest.fixture
async def club(location, caplog):
    """The running bot. The test fails if anything goes unanswered or an error is logged."""
    club = Club(location)
    await club.open()
    try:
        yield club
        records = caplog.get_records("setup") + caplog.get_records("call")
        club.check([record for record in records if record.levelno >= logging.ERROR])
    finally:
        await club.close()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Run the test itself on the simulated clock."""
    club = item.funcargs.get("club")
    with club.env.time_context() if club else nullcontext():
        return (yield)


@pytest.fixture
async def table(club):
    """A server with a referee and two players, Ada and Bram."""
    server = club.server()
    await club.env.settle()
    return server


@dataclass
class Outcome:
    code: int
    out: str
    err: str


@pytest.fixture
def rollwright(capsys, monkeypatch, tmp_path):
    """Run the command line in an empty folder, with no settings from outside."""
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Outcome(stopped.value.code, *capsys.readouterr())

    return run
