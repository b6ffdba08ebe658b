"""Whatever is killed leaves the old state or the new, and the next start clears up after it."""

import asyncio
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from storage.sqlite import backups, copying, health, migrations
from tests.harness.hosting import bots, contents, names_in, stock
from tests.harness.kills import command, killed_at_each_step, started

OLD = ("Bram", "Twin", "Twin")
LASTING = re.compile(
    r"rollwright\.db(\.before-\w+-[\d-]+)?(-wal|-shm|\.marker|\.erasures|(\.\w+)?\.lock|\.moved)?"
    r"|(copy|new)\.db(\.lock|\.marker|\.erasures)?"
)
UPGRADE = [*migrations.scripts(), "UPDATE players SET name = upper(name);"]

# A transaction too large for the cache has already changed the file when it is killed.
TORN = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.executescript('''PRAGMA cache_size = 1; BEGIN; DELETE FROM players;
    CREATE TABLE half AS SELECT zeroblob(500000)''')
os.kill(os.getpid(), 9)
"""


@pytest.fixture
def home(tmp_path):
    """The folder of a bot that crashed. The twins are only in its log, and copy.db holds Ada."""
    path = tmp_path / "home" / "rollwright.db"
    asyncio.run(stock(path, "Ada"))
    backups.back_up(path, path.with_name("copy.db"))
    asyncio.run(stock(path, "Bram"))
    with bots(path):
        pass
    return path.parent


def after_a_start(folder, steps=None):
    """The players in the database. Nothing is left over, and what was set aside is whole."""
    for lock in folder.glob("*.lock"):
        # One that was made this minute may be about to be taken.
        os.utime(lock, (0, 0))
    asyncio.run(stock(folder / "rollwright.db", steps=steps))
    assert [file for file in folder.iterdir() if not LASTING.fullmatch(file.name)] == []
    for aside in folder.glob("*.before-*[0-9]"):
        assert tuple(names_in(aside)) == OLD
    return tuple(names_in(folder / "rollwright.db"))


def upgrade():
    asyncio.run(stock(Path("rollwright.db").absolute(), steps=UPGRADE))


@pytest.mark.parametrize(("words", "new"), [("restore copy.db", ("Ada",)), ("start-anew", ())])
def test_a_restore(home, words, new):
    found = set()
    for folder in killed_at_each_step(home, command, *words.split()):
        assert health.examine(folder / "rollwright.db")
        found.add(names := after_a_start(folder))
        assert names == OLD or list(folder.glob("*.before-restore-*[0-9]"))
    assert found == {OLD, new}


def test_a_restore_on_a_new_machine(home):
    for file in home.glob("rollwright.db*"):
        file.unlink()
    killed = killed_at_each_step(home, command, "restore", "copy.db")
    assert set(map(after_a_start, killed)) == {(), ("Ada",)}


def test_an_upgrade(home):
    for folder in killed_at_each_step(home, upgrade):
        assert after_a_start(folder, UPGRADE) == ("BRAM", "TWIN", "TWIN")
        assert list(folder.glob("*.before-upgrade-*"))


def test_an_upgrade_of_a_restored_file_is_undone_for_whoever_reads_it_next(rollwright, home):
    shutil.copy(home / "copy.db", "rollwright.db")
    subprocess.run([sys.executable, "-c", TORN, "rollwright.db"], check=False)
    assert Path("rollwright.db-journal").exists()
    assert rollwright("copy", "rollwright.db", "new.db").code == 0
    assert names_in(Path("new.db")) == ["Ada"]


@pytest.mark.parametrize("words", ["backup new.db", "copy rollwright.db new.db"])
def test_a_backup_or_a_copy(home, words):
    made = set()
    for folder in killed_at_each_step(home, command, *words.split()):
        moved = copying.use_again(folder / "rollwright.db")
        assert after_a_start(folder) == OLD
        made.add((new := folder / "new.db").exists() and tuple(names_in(new)))
        assert moved or not new.exists() or "backup" in words
    assert made == {False, OLD}


@pytest.mark.parametrize("place", ["rollwright.db.daily", "elsewhere"])
def test_what_a_backup_left_in_another_folder(home, place):
    (folder := home / place).mkdir()
    started(home, command, "backup", f"{place}/a.db", at="os.link").join()
    assert any(b"Bram" in data for data in contents(folder).values())
    if place == "elsewhere":
        backups.back_up(home / "rollwright.db", folder / "b.db").unlink()
    else:
        asyncio.run(stock(home / "rollwright.db"))
    assert contents(folder) == {}


def test_a_start_leaves_a_backup_that_is_under_way(home):
    backup = started(home, command, "backup", "new.db", at="os.link", sent=signal.SIGSTOP)
    try:
        while not any(copy.stat().st_size for copy in home.glob("*.partial")):
            assert backup.is_alive()
        asyncio.run(stock(home / "rollwright.db"))
    finally:
        while backup.is_alive():
            os.kill(backup.pid, signal.SIGCONT)
            backup.join(0.1)
    assert backup.exitcode == 0 and tuple(names_in(home / "new.db")) == OLD


def test_a_start_tells_the_hosts_files_from_what_the_last_release_left(home):
    (left := home / "rollwright-k3_x9a0q.partial").touch(0o600)
    for name in ("rollwright-notes.partial", "rollwright.db.partial", "a.partial"):
        (home / name).touch(0o600)
    (home / "rollwright-download.partial").touch(0o644)
    (home / "rollwright-shortcut.partial").symlink_to("copy.db")
    (home / "rollwright-a_folder.partial").mkdir(0o700)
    before = set(home.glob("*.partial"))
    asyncio.run(stock(home / "rollwright.db"))
    assert set(home.glob("*.partial")) == before - {left}
    assert names_in(home / "copy.db") == ["Ada"]
