"""The bot backs itself up each day, and says how long erased data lives on there."""

from datetime import date, timedelta
from pathlib import Path

import discord
import pytest

from bot.host.settings import HostMistake, load_settings
from storage.engine.errors import DatabaseRefused
from storage.sqlite import backups
from tests.harness.hosting import contents, damage, names_in, stock

pytestmark = pytest.mark.sqlite_only


def made(club):
    return sorted(backups.daily_folder(club.location).glob("*"))


async def test_there_are_none_unless_they_are_asked_for(club, table):
    assert "daily" not in await table.ada.slash("privacy")
    await club.wait(days=1)
    assert not backups.daily_folder(club.location).exists()


async def test_erased_data_leaves_them_in_the_time_that_is_stated(club, table):
    club.options["daily_backups"] = 3
    await club.restart()
    await table.ada.slash("traveller roll")
    await club.wait(minutes=11)
    assert [names_in(copy) for copy in made(club)] == [["Ada"]]
    statement = await table.ada.slash("privacy")
    assert "daily backups for up to 4 days" in statement
    await table.ada.press(await table.ada.press(statement, "Erase my data"), "Erase it all")
    await club.wait(days=4)
    assert [names_in(copy) for copy in made(club)] == [[], [], []]


@pytest.mark.parametrize("years", [-5, 5])
async def test_a_wrong_clock_and_many_starts_push_none_out(club, table, monkeypatch, years):
    club.options["daily_backups"] = 2
    await club.restart()
    await table.ada.slash("traveller roll")
    await club.wait(hours=30)
    before, right = made(club), discord.utils.utcnow()
    for day in range(3):
        wrong = right + timedelta(days=365 * years + day)
        monkeypatch.setattr(discord.utils, "utcnow", lambda wrong=wrong: wrong)
        await club.restart()
    assert len(before) == 2 and made(club) == before


async def test_only_the_bots_own_go_and_only_after_a_sound_one_is_made(tmp_path):
    await stock(path := tmp_path / "a.db", "Ada")
    backups.rotate_daily(path, date(2027, 1, 1), 1)
    folder = backups.daily_folder(path)
    (folder / "mine.db").touch()
    (folder / "rollwright-0123abcd.partial").touch(0o600)
    backups.rotate_daily(path, date(2027, 1, 2), 1)
    damage(path)
    with pytest.raises(DatabaseRefused, match="damaged"):
        backups.rotate_daily(path, date(2027, 1, 3), 1)
    assert set(contents(folder)) == {"2027-01-02.db", "mine.db"}


@pytest.mark.parametrize(("text", "count"), [("", 7), ("14", 14), ("0", 0), ("Off", 0)])
def test_the_setting(rollwright, monkeypatch, text, count):
    monkeypatch.setenv("DAILY_BACKUPS", text)
    assert load_settings().daily_backups == count


@pytest.mark.parametrize("text", ["-1", "366", "weekly"])
def test_a_bad_setting_is_named(rollwright, monkeypatch, text):
    monkeypatch.setenv("DAILY_BACKUPS", text)
    with pytest.raises(HostMistake, match="DAILY_BACKUPS must"):
        load_settings()


def test_the_statement_gives_the_default_time(rollwright):
    statement = (Path(__file__).parents[3] / "docs" / "privacy.md").read_text("utf-8")
    assert f"daily backups, for up to {load_settings().daily_backups + 1} days" in statement
