"""The shell lines in docs/postgres.md work as they are written."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from storage.sqlite import files
from tests.cogs.privacy.test_privacy import erase, mentions
from tests.harness.postgres import needs_postgres, run
from tests.harness.postgres_server import PostgresServer, programs
from tests.harness.release import release_table
from tests.test_releases import RELEASES

pytestmark = needs_postgres

PAGE = (Path(__file__).parents[3] / "docs/postgres.md").read_text("utf-8")
# What a container would run is run here.
DOCKER = """docker() {
    [ "$2" = exec ] || return 0
    shift 2; [ "$1" = -T ] && shift; shift; "$@"
}"""


def paragraphs(word):
    """Those of the one block of shell lines that has the word."""
    [block] = (block for block in re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL) if word in block)
    return block.split("\n\n")


@pytest.fixture
def server():
    with PostgresServer(fsync="off") as server:
        run(server.url, "CREATE USER rollwright")
        for name in ("rollwright", "restored"):
            run(server.url, f"CREATE DATABASE {name} OWNER rollwright")
        yield server


@pytest.fixture
def location(server):
    url = f"postgresql://rollwright@127.0.0.1:{server.port}/rollwright"
    run(url, (RELEASES[1] / "postgres.sql").read_text("utf-8"))
    return url


@pytest.fixture
def paste(server, tmp_path):
    """Run lines in one shell, and tell whether the last succeeded."""
    path = f"{programs()}{os.pathsep}{os.environ['PATH']}"
    env = {"PATH": path, "PGHOSTADDR": "127.0.0.1", "PGPORT": str(server.port)}

    def paste(*lines):
        script = "\n".join([DOCKER, *lines])
        return not subprocess.run(["sh", "-c", script], cwd=tmp_path, env=env).returncode

    return paste


@pytest.fixture
def dumped_before_the_upgrade(location, paste):
    assert paste(paragraphs("URL=")[0])


@pytest.mark.parametrize("word", ["URL=", "db pg_dump"])
async def test_a_restore_in_place_after_one_that_failed(club, paste, word):
    table, (dump, restore) = release_table(club), paragraphs(word)
    names = re.findall("^URL=.*", dump)
    assert not paste(*names, restore)
    assert paste(dump)
    await club.wait(days=1)
    await erase(table.ada)
    await club.bot.database.close()
    assert paste(*names, restore)
    assert mentions(club, table.ada)
    await club.restart()
    assert mentions(club, table.bram) and not mentions(club, table.ada)


async def test_a_restore_into_another_database(dumped_before_the_upgrade, club, location, paste):
    table, (restore, bring) = release_table(club), paragraphs("NEW=")
    names = re.findall("^(?:URL|NEW)=.*", PAGE, re.MULTILINE)
    await club.wait(days=1)
    await erase(table.ada)
    await club.bot.database.close()
    assert not paste(*names, paragraphs("URL=")[1])
    assert paste(restore)
    assert not paste(*names, 'URL="$URL-missing"', bring)
    assert paste(*names, bring) and paste(*names, bring)
    club.location = location.removesuffix("rollwright") + "restored"
    await club.restart()
    assert mentions(club, table.bram) and not mentions(club, table.ada)


def test_deleting_the_old_files_leaves_the_note_of_the_move(paste, tmp_path):
    (daily := tmp_path / "data/rollwright.db.daily").mkdir(parents=True)
    for file in (*files.parts(daily.with_suffix("")), daily / "2027-01-31.db"):
        file.touch()
    [line] = paragraphs("-delete")
    assert paste(line.replace("/data", str(daily.parent)))
    assert [file.name for file in daily.parent.iterdir()] == ["rollwright.db.moved"]
