"""What `rollwright copy` refuses, and that a copy which fails leaves nothing."""

import asyncio
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from psycopg.errors import LockNotAvailable

from storage.admin import copying
from storage.engine.base import Shards
from storage.engine.errors import DatabaseRefused
from storage.locations import engine_at, use_again
from storage.postgres.claim import ShardClaim
from storage.sqlite import migrations
from tests.harness.copies import KINDS, tables_in
from tests.harness.hosting import bots, contents, damage, names_in, stock
from tests.harness.postgres import needs_postgres, new_database, run
from tests.harness.records import query
from tests.harness.relay import Relay

# The real command, which waits as it begins to compare: every row has then been written.
PAUSING = """
import sys
from bot.cli import main

class Pausing:
    def write(self, text):
        if text.startswith("Comparing"):
            print("written", flush=True)
            sys.stdin.readline()
        return sys.__stderr__.write(text)

    def flush(self): ...

sys.stderr = Pausing()
main()
"""


@pytest.fixture
def source(tmp_path):
    asyncio.run(stock(path := tmp_path / "rollwright.db", "Ada"))
    return path


@pytest.fixture
def refusal(rollwright):
    def refusal(*arguments):
        done = rollwright("copy", *arguments)
        assert (done.code, done.out) == (2, "")
        assert "hunter" not in done.err
        return done.err

    return refusal


@pytest.fixture
def filled(rollwright, source, new):
    def filled(kind):
        place = new(kind)
        assert rollwright("copy", source, place).code == 0
        assert use_again(source)
        return place

    return filled


@pytest.mark.parametrize("kind", KINDS)
class TestEitherEngine:
    def test_a_target_with_data(self, refusal, source, filled, kind):
        query(target := filled(kind), "UPDATE players SET name = 'Bram'")
        assert "already data" in refusal(source, target)
        assert query(target, "SELECT name FROM players") == [("Bram",)]

    def test_another_programs_tables(self, refusal, source, new, kind):
        query(theirs := new(kind), "CREATE TABLE orders (id INTEGER)")
        for said in (refusal(source, theirs), refusal(theirs, new("file"))):
            assert "another program's" in said and "DATABASE_" not in said
        assert tables_in(theirs) == ["orders"]

    def test_a_newer_format(self, refusal, source, filled, new, kind):
        sql = {
            "file": "PRAGMA user_version = 999",
            "url": "UPDATE rollwright_format SET version=999",
        }
        query(newer := filled(kind), sql[kind])
        assert "Upgrade Rollwright" in refusal(newer, new("file"))
        assert "Upgrade Rollwright" in refusal(source, newer)

    def test_an_empty_source(self, refusal, source, new, kind):
        empty = new(kind)
        assert "nothing to copy" in refusal(empty, source)
        assert tables_in(empty) == []

    def test_one_place_under_two_names(self, refusal, filled, kind, tmp_path):
        place = filled(kind)
        if kind == "file":
            (other := tmp_path / "link.db").symlink_to(place)
        else:
            other = place.replace("postgresql://", "postgres://")
        assert "FROM and TO are both" in refusal(place, other)

    def test_an_end_that_a_bot_has_open(self, refusal, source, new, kind):
        async def while_open():
            database = engine_at(place := new(kind))
            await database.open()
            try:
                # It connects when it is first used.
                await database.survey(lambda db: db.execute("SELECT 1").fetchall())
                assert "Stop the bot" in refusal(source, place)
                assert "Stop the bot" in refusal(place, new("file"))
            finally:
                await database.close()

        asyncio.run(while_open())

    @pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
    def test_an_interrupted_copy_leaves_nothing(self, rollwright, source, new, kind, stop):
        target = new(kind)
        with subprocess.Popen(
            [sys.executable, "-c", PAUSING, "copy", source, target],
            cwd=Path(__file__).parents[4],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            # A job in the background inherits deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            assert process.stdout.readline() == "written\n"
            process.send_signal(stop)
            assert process.wait(60) != 0
            said = process.stderr.read()
        assert tables_in(target) == []
        if stop != signal.SIGKILL:
            assert "Stopped" in said and "Traceback" not in said
            assert not list(source.parent.glob("*.partial"))
        assert rollwright("copy", source, target).code == 0
        assert query(target, "SELECT name FROM players") == [("Ada",)]
        assert not list(source.parent.glob("*.partial"))


def test_a_bot_in_another_process(refusal, source, new):
    with bots(source):
        target = new("file")
        assert "Stop the bot" in refusal(source, target)
    assert not target.exists()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (damage, "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "malformed"),
        (lambda path: path.write_bytes(path.read_bytes()[:-1]), "cut short"),
        (lambda path: path.write_bytes(b""), "missing or empty"),
        (lambda path: path.write_text("name,score\n" * 50), "cannot be read as a database"),
        (lambda path: (path.unlink(), path.mkdir()), "is a folder"),
    ],
)
@pytest.mark.parametrize("kind", KINDS)
def test_a_source_that_is_no_sound_database(refusal, source, new, kind, spoil, cause):
    spoil(source)
    target = new(kind)
    assert cause in refusal(source, target)
    assert tables_in(target) == []


def test_a_target_that_cannot_be_a_new_file(refusal, source, tmp_path):
    (tmp_path / "notes.txt").write_text("Buy dice")
    (tmp_path / "moved.db-wal").write_text("The last commits")
    before = contents(tmp_path)
    assert "cannot be read as a database" in refusal(source, "notes.txt")
    assert "Create it first" in refusal(source, "nowhere/new.db")
    assert "is a folder" in refusal(source, ".")
    assert "names a folder" in refusal(source, "new/")
    assert "Move it along" in refusal(source, "moved.db")
    assert "part of" in refusal(source, "rollwright.db-journal")
    assert "part of" in refusal("new.db-wal", "new.db")
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (["DATABASE_URL"], "is not set"),
        ([""], "is blank"),
        (["to", "postgresql://ada:hunter2@127.0.0.1:1/db"], "nothing else"),
        (["postgresql://ada:my", "hunter2@127.0.0.1:1/db"], "nothing else"),
        (["--to=postgresql://ada:hunter2@127.0.0.1:1/db"], "nothing else"),
        (["postgresql:/ada:hunter2@127.0.0.1:1/db"], "not a URL"),
        (["postgresql//ada:hunter2@127.0.0.1:1/db"], "not a URL"),
        (["ada:hunter2@127.0.0.1:1/db"], "not a URL"),
        (["host=127.0.0.1 port=1 password=hunter2"], "not a URL"),
        (["mysql://ada:hunter2@127.0.0.1:1/db"], "only PostgreSQL's"),
        (["sqlite:///new.db"], "by its path"),
        (["DATABASE_ULR"], "Check its spelling"),
        (["$POSTGRES_URL"], "Check its spelling"),
        (["postgres"], "Check its spelling"),
    ],
)
def test_a_mistyped_url_is_neither_shown_nor_made_a_file(refusal, source, typed, cause):
    before = contents(source.parent)
    assert cause in refusal(source, *typed)
    assert contents(source.parent) == before


def test_a_file_with_no_ending_is_named_by_its_folder_or_by_being_there(rollwright, source):
    assert rollwright("copy", source, "./first").code == 0
    assert "erasures will not reach the source" in rollwright("copy", "first", "second.db").out
    assert names_in(source.with_name("second.db")) == ["Ada"]


def test_without_the_extra(refusal, source, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert '".[postgres]"' in refusal(source, "postgresql://ada:hunter2@127.0.0.1:1/db")


@needs_postgres
class TestPostgres:
    @pytest.mark.parametrize("password", ["hunter2", "a@hunter2", "a/hunter2", "%zz hunter2"])
    def test_a_failed_login_shows_no_password(self, refusal, source, new, password):
        parts = urlsplit(new("url"))
        url = f"postgresql://nobody:{password}@{parts.netloc.rpartition('@')[2]}{parts.path}"
        assert "Check the user and password" in refusal(source, url)
        assert "Check the user and password" in refusal(url, "new.db")

    def test_a_bot_under_another_name_is_known_by_its_shards(self, refusal, filled):
        async def while_serving(url):
            claim = ShardClaim(f"{url}?application_name=dice", len(migrations.scripts()), print)
            await claim.take(Shards(1, [0]))
            try:
                assert "Stop the bot" in refusal(url, "new.db")
            finally:
                await claim.release()

        asyncio.run(while_serving(filled("url")))

    def test_the_table_that_a_bot_reads_first_is_locked_meanwhile(self, filled, location):
        ends, stages = (filled("url"), location), []

        def look(stage, _done, _total):
            stages.append(stage)
            for url in ends:
                with pytest.raises(LockNotAvailable):
                    run(url, "SET lock_timeout = 10; SELECT version FROM rollwright_format")

        copying.copy(*ends, look)
        assert stages[-1] == "Comparing"

    def test_a_row_that_postgres_refuses(self, refusal, source, new):
        query(source, "INSERT INTO removals VALUES (1, 'yesterday')")
        target = new("url")
        assert "A row was refused" in refusal(source, target)
        assert tables_in(target) == []

    @pytest.mark.parametrize("change", ["NEW.name = 'Eve'; RETURN NEW", "RETURN NULL"])
    def test_the_comparison_finds_a_changed_or_lost_row(self, refusal, source, change):
        with new_database() as target:
            query(
                target,
                "INSERT INTO host_notes VALUES ('mine', 'still here'); "
                f"CREATE FUNCTION f() RETURNS trigger AS $$BEGIN {change}; END$$ LANGUAGE plpgsql;"
                "CREATE TRIGGER t BEFORE INSERT ON players FOR EACH ROW EXECUTE FUNCTION f()",
            )
            assert "players came back different" in refusal(source, target)
            assert query(target, "SELECT key FROM host_notes") == [("mine",)]
            assert query(target, "SELECT * FROM players") == []

    def test_a_connection_that_is_lost_midway(self, source, filled, new):
        for away, empty in ((filled("url"), new("file")), (url := new("url"), url)):
            with Relay(away) as relay:
                ends = (source, relay.url) if away == empty else (relay.url, empty)
                with pytest.raises(DatabaseRefused, match="Nothing was copied"):
                    copying.copy(*ends, lambda _, done, __: done and relay.go_away())
            assert tables_in(empty) == []
        assert names_in(source) == ["Ada"]

    def test_a_commit_with_no_answer_is_said_to_be_unknown(self, refusal, source, new):
        with Relay(target := new("url")) as relay:
            relay.cut_after_commit()
            said = refusal(source, relay.url)
        assert "did not confirm" in said and "Nothing was copied" not in said
        assert "already data" in refusal(source, target)
