import io
import logging
import os
from contextlib import nullcontext
from dataclasses import dataclass

import pytest

from bot.cli import main
from bot.host.settings.env_file import NAMES
from tests.harness import postgres, wal_fix
from tests.harness.club import Club

# No test, nor any process that one starts, may reach a developer's own database.
os.environ.pop("DATABASE_URL", None)
# Some tests write to a file beside a child process. test_claims.py has the refusal.
wal_fix.assume()


def pytest_addoption(parser):
    parser.addoption(
        "--postgres",
        action="store_true",
        help="run only the tests that use a database, on a throwaway PostgreSQL server",
    )


def pytest_configure(config):
    config.add_cleanup(postgres.leftovers.close)
    if config.option.postgres and not postgres.SERVER:
        postgres.start_server()


def pytest_collection_modifyitems(config, items):
    if config.option.postgres:
        config.hook.pytest_deselected(items=[one for one in items if not _suits_postgres(one)])
        items[:] = filter(_suits_postgres, items)


def _suits_postgres(item):
    marks = {mark.name for mark in item.iter_markers()}
    uses_database = "location" in item.fixturenames or "needs_postgres" in marks
    return uses_database and "sqlite_only" not in marks


def pytest_runtest_setup(item):
    if item.get_closest_marker("needs_postgres") and not postgres.SERVER:
        pytest.skip("Runs with --postgres")


@pytest.fixture
def location(request, tmp_path):
    """Where a test's database is: on PostgreSQL if the run has a server, or else in a file."""
    in_file = not postgres.SERVER or request.node.get_closest_marker("sqlite_only")
    with nullcontext(tmp_path / "club.db") if in_file else postgres.new_database() as place:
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
