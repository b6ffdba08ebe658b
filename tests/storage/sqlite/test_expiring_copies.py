"""The copies from before an upgrade or a restore go after the stated time."""

import re
from datetime import timedelta
from pathlib import Path

import discord
import pytest

from storage.sqlite import backups
from tests.harness.hosting import damage

pytestmark = pytest.mark.sqlite_only


def copies(club):
    return {file.name for file in club.location.parent.glob("*before-*")}


@pytest.fixture
async def made(club, table):
    """One of each kind, the restore's of a damaged file with its log."""
    await table.ada.slash("traveller roll")
    backup = backups.before_upgrade(club.location)
    await club.bot.database.close()
    damage(club.location)
    Path(f"{club.location}-wal").write_text("The last commits")
    backups.restore(club.location, backup)
    # As under a clock that is far behind, or from a release that kept them for good.
    for name in copies(club):
        file = club.location.with_name(name)
        file.rename(file.with_name(re.sub(r"\d{8}-\d{6}", "20210101-000000", name)))
    await club.restart()
    await table.ada.slash("traveller roll")
    await club.wait(minutes=11)
    assert len(copies(club)) == 3
    return copies(club)


async def test_they_go_in_time_and_the_hosts_own_stay(club, table, made):
    mine = {
        "club.db.before-restore-20200101-000000.keep",
        "club.db.before-upgrade-mine",
        "other.db.before-upgrade-20200101-000000",
        # The host has pointed a bot at this one.
        "club.db.before-upgrade-20200101-000000",
        "club.db.before-upgrade-20200101-000000.marker",
    }
    for name in mine:
        club.location.with_name(name).touch()
    await club.wait(days=backups.KEPT_DAYS - 1)
    assert copies(club) == made | mine
    await club.wait(days=2)
    assert copies(club) == mine


async def test_players_and_hosts_are_told_the_time(club, table):
    club.options["daily_backups"] = 1
    await club.restart()
    stated = f"for {backups.KEPT_DAYS} days"
    assert f"a restore {stated}" in await table.ada.slash("privacy")
    for page in ("privacy.md", "hosting.md"):
        assert stated in (Path(__file__).parents[3] / "docs" / page).read_text("utf-8")


async def test_they_stay_while_the_database_is_damaged(club, table, made):
    await club.wait(days=backups.KEPT_DAYS - 1)
    assert await club.bot.database.scrub()
    damage(club.location)
    await club.wait(days=2)
    assert copies(club) == made
    club.errors_expected = 1


async def test_a_clock_that_is_ahead_deletes_none(club, made, monkeypatch):
    wrong = discord.utils.utcnow() + timedelta(days=365)
    monkeypatch.setattr(discord.utils, "utcnow", lambda: wrong)
    await club.restart()
    await club.wait(hours=7)
    assert copies(club) == made


async def test_the_days_are_not_counted_by_the_clock_in_an_old_backup(club, table):
    await table.ada.slash("traveller roll")
    await club.wait(hours=7)
    backup = backups.back_up(club.location, club.location.with_name("old.db"))
    await club.wait(days=60)
    await club.bot.database.close()
    backups.restore(club.location, backup)
    await club.restart()
    await club.wait(hours=7)
    await table.ada.slash("party")
    await club.wait(days=backups.KEPT_DAYS - 1)
    await club.restart()
    assert len(copies(club)) == 1
    await club.wait(days=2)
    assert not copies(club)
