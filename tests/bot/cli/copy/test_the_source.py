"""The source of a copy is not served until the host says so."""

import asyncio
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from storage import locations
from storage.admin import copying
from storage.engine.base import Shards
from storage.engine.errors import HOW_TO_USE_AGAIN, DatabaseRefused, DatabaseReplaced
from storage.postgres import migrations
from storage.postgres.claim import ShardClaim
from storage.records import players
from tests.harness.copies import KINDS
from tests.harness.hosting import TOKEN, contents, damage, stock
from tests.harness.postgres import PASSWORD, needs_postgres
from tests.harness.records import query
from tests.harness.relay import Relay
from tests.test_releases import RELEASES


def served(place):
    """The players that a bot finds on starting there."""

    async def start():
        await (database := locations.engine_at(place, patience=60)).open()
        try:
            return list((await database.read(1, players.every)).values())
        finally:
            await database.close()

    return asyncio.run(start())


@pytest.fixture
def in_use(new, rollwright, monkeypatch):
    """A database of a kind that holds Ada, and that the settings name."""

    def in_use(kind):
        served(place := new(kind))
        query(place, "INSERT INTO players VALUES (1, 1, 'Ada')")
        monkeypatch.setenv("DATABASE_URL" if kind == "url" else "DATABASE_PATH", str(place))
        monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
        return place

    return in_use


@pytest.mark.parametrize("to", KINDS)
@pytest.mark.parametrize("kind", KINDS)
def test_it_is_refused_until_the_host_says_so(rollwright, in_use, new, kind, to):
    source, target = in_use(kind), new(to)
    assert "Nothing was changed" in rollwright("use-again").out
    assert "rollwright use-again" in rollwright("copy", source, target).out
    with pytest.raises(DatabaseRefused, match="rollwright use-again") as refused:
        served(source)
    said = str(refused.value)
    assert f"to {locations.shown(target)}." in said and PASSWORD not in said
    assert ("set DATABASE_URL" if to == "url" else "set DATABASE_PATH") in said
    assert rollwright("doctor").err.strip() == said

    again = rollwright("copy", source, second := new(to))
    assert again.code == 2 and said in again.err
    assert served(target) == ["Ada"] and served(second) == []
    assert "can start" in rollwright("use-again").out
    assert served(source) == ["Ada"] and rollwright("doctor").code == 0


@needs_postgres
@pytest.mark.parametrize("deleted", [False, True])
def test_an_empty_database_that_is_not_the_copy_is_refused(
    rollwright, in_use, new, monkeypatch, deleted
):
    source, target = in_use("file"), new("url")
    assert rollwright("copy", source, target).code == 0
    if deleted:
        source.unlink()
    monkeypatch.setenv("DATABASE_URL", target)
    query(target, "DELETE FROM players")
    assert rollwright("doctor").code == 0

    monkeypatch.setenv("DATABASE_URL", new("url"))
    said = rollwright("doctor").err
    assert f"to {locations.shown(target)}." in said and "rollwright use-again" in said
    assert "copy DATABASE_PATH" not in said
    if not deleted:
        assert "once DATABASE_URL is removed" in rollwright("use-again").out
        assert rollwright("copy", "DATABASE_PATH", "DATABASE_URL").code == 0


@pytest.mark.parametrize("harm", [Path.unlink, damage])
def test_one_that_is_deleted_or_damaged_can_be_freed_and_restored(rollwright, in_use, harm):
    source = in_use("file")
    assert rollwright("copy", source, "a.db").code == 0
    harm(source)
    said = rollwright("use-again").out
    assert source.exists() or ("deleted" in said and "can start" not in said)
    assert rollwright("restore", "a.db").code == 0
    assert served(source) == ["Ada"]


@pytest.mark.parametrize("words", ["backup b.db", "restore a.db", "start-anew"])
def test_no_command_takes_it_for_the_bots_data(rollwright, in_use, tmp_path, words):
    assert rollwright("copy", in_use("file"), "a.db").code == 0
    before = contents(tmp_path)
    done = rollwright(*words.split())
    assert done.code == 2 and "moved the data" in done.err
    assert contents(tmp_path) == before


@pytest.mark.parametrize("kind", KINDS)
def test_a_copy_back_into_it_is_served(rollwright, in_use, new, kind):
    home, away = in_use(kind), new("file")
    assert rollwright("copy", home, away).code == 0
    query(home, "DELETE FROM players")
    assert rollwright("copy", away, home).code == 0
    assert served(home) == ["Ada"]
    with pytest.raises(DatabaseRefused, match="moved the data"):
        served(away)


@pytest.mark.parametrize("kind", KINDS)
def test_a_bot_that_waited_for_the_copy_is_refused(in_use, new, kind):
    source, starts = in_use(kind), []
    with ThreadPoolExecutor(1) as pool:

        def start_meanwhile(stage, *_):
            if stage == "Copying" and not starts:
                starts.append(pool.submit(served, source))

        copying.copy(source, new("file"), start_meanwhile)
        with pytest.raises(DatabaseRefused, match="moved the data"):
            starts[0].result()


@needs_postgres
def test_a_bot_that_was_cut_off_meanwhile_takes_no_shard(rollwright, in_use, new):
    source = in_use("url")
    assert rollwright("copy", source, new("file")).code == 0

    async def come_back():
        claim = ShardClaim(source, migrations.scripts()[-1][0], print)
        try:
            await claim.take(Shards(1, [0]))
        finally:
            await claim.release()

    with pytest.raises(DatabaseReplaced, match="moved"):
        asyncio.run(come_back())


@pytest.mark.parametrize("kind", KINDS)
def test_a_copy_that_fails_leaves_it_in_use(in_use, new, kind):
    def interrupt(stage, *_):
        if stage == "Comparing":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        copying.copy(source := in_use(kind), new("file"), interrupt)
    assert served(source) == ["Ada"]


@needs_postgres
def test_a_copy_that_may_have_been_committed_does_not(rollwright, in_use, new):
    source = in_use("file")
    with Relay(new("url")) as relay:
        relay.cut_after_commit()
        assert HOW_TO_USE_AGAIN in rollwright("copy", source, relay.url).err
    with pytest.raises(DatabaseRefused, match="moved the data"):
        served(source)


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_file_of_any_release_and_even_once_it_is_deleted(rollwright, tmp_path, release):
    shutil.copyfile(release / "rollwright.db", source := tmp_path / "rollwright.db")
    query(source, "PRAGMA journal_mode = WAL")
    assert rollwright("copy", "DATABASE_PATH", "new.db").code == 0
    for _ in range(2):
        with pytest.raises(DatabaseRefused, match="moved the data"):
            served(source)
        source.unlink(missing_ok=True)


def test_a_backup_is_left_as_it_was(rollwright, tmp_path):
    asyncio.run(stock(tmp_path / "rollwright.db", "Ada"))
    Path("safe").mkdir()
    assert rollwright("backup", "safe/a.db").code == 0
    before = contents(Path("safe"))
    done = rollwright("copy", "safe/a.db", "new.db")
    assert done.code == 0 and "use-again" not in done.out
    assert contents(Path("safe")) == before


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_database_is_announced_with_its_place_and_only_once(new, kind, caplog):
    place = new(kind)
    served(place), served(place)
    [record] = caplog.records
    assert record.levelname == "WARNING" and PASSWORD not in record.message
    assert f"new, empty database: {locations.shown(place)}." in record.message
