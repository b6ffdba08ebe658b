"""What players are told, and what comes right, when PostgreSQL drops away in mid-request."""

import asyncio
import re

import pytest

from tests.bot.interactions.test_in_parts import CREW, dying, posted, waits
from tests.cogs.campaign.test_blind_channel import name, received
from tests.harness.cast import private_channel
from tests.harness.loopback.process import until
from tests.harness.postgres import needs_postgres, new_database
from tests.harness.records import query
from tests.harness.relay import Relay

pytestmark = needs_postgres


@pytest.fixture
def relay():
    with new_database() as url, Relay(url) as relay:
        yield relay


@pytest.fixture
def location(relay):
    return relay.url


@pytest.fixture
async def table(table):
    # The first request has the bot note the time, which no test here means to strike.
    await table.bram.slash("character list")
    return table


def count(club, table):
    return query(club.location, f"SELECT count(*) FROM {table}")[0][0]


async def through_outage(club, relay, action):
    """Do it, and bring the database back only once the player has been told of the trouble."""

    def told():
        messages = club.env.backend.messages.values()
        texts = (one.content for channel in messages for one in channel.values())
        return any("The records" in (text or "") for text in texts)

    doing = asyncio.ensure_future(action)
    await until(told)
    relay.come_back()
    return await doing


async def test_a_lost_commit_is_looked_up(club, table, relay):
    relay.cut_before_commit()
    assert "nothing was changed" in await table.ada.slash("traveller roll")
    relay.cut_after_commit()
    assert "attempt 1" in await table.ada.slash("traveller roll")
    assert relay.cuts == 2 and count(club, "characters") == 1


async def test_one_that_cannot_be_is_said_to_be_unknown_and_its_board_comes_right(
    club, table, relay
):
    board = await table.referee.slash("traveller group")
    relay.cut_after_commit(then=relay.go_away)
    told = await through_outage(club, relay, table.ada.press(board, "Roll"))
    assert told.private and "may or may not" in told and "nothing" not in told
    assert "Ada" in board


@pytest.mark.parametrize("spared", [1, 2])
async def test_a_blind_result_is_sent_once_whichever_commit_is_lost(club, table, relay, spared):
    screen = private_channel(table, table.referee)
    await club.env.settle()
    await name(table, screen)

    def roll(total, member=table.bram):
        return member.slash("roll", expression=f"1d1+{total - 1}", visibility="blind")

    relay.cut_after_commit(then=relay.go_away)
    await through_outage(club, relay, roll(41, table.ada))
    assert "→ 41" in received(table, screen)
    # The second or the third commit marks it as sent, and the other the roll as answered.
    relay.spared = spared
    relay.cut_before_commit()
    await roll(51)
    await roll(61)
    assert relay.cuts == 2
    assert re.findall(r"→ (\d+)", received(table, screen)) == ["41", "51", "61"]


async def test_a_fight_names_the_characters_in_doubt(club, table, relay):
    await dying(club, table, 30)
    relay.spared = 1
    relay.cut_after_commit(then=relay.go_away)
    await through_outage(club, relay, table.referee.slash("exp wait", units=1, everyone=True))
    assert "#13 to #24 may or may not" in posted(club, table)[-1]
    assert waits(club) == list(range(1, 25))


async def test_a_part_of_an_import_is_never_in_doubt(club, table, relay):
    relay.spared = 2
    relay.cut_after_commit(then=relay.go_away)
    told = await through_outage(club, relay, table.ada.slash("character import", file=CREW))
    assert "nothing was changed" in told
    assert count(club, "characters")
    assert "Hand" not in await table.ada.slash("character list")
    assert not count(club, "characters")


async def test_an_erasure_that_stops_midway_is_not_said_to_be_done(club, table, relay):
    await table.ada.slash("traveller roll")
    await table.ada.slash("roll", expression="d6")
    page = await table.ada.slash("privacy")
    await table.ada.press(page, next(label for label in page.buttons if "Erase" in label))
    relay.spared = 1
    relay.cut_before_commit()
    told = await table.ada.press(page, next(label for label in page.buttons if "Erase" in label))
    assert "partway" in told and "for the rest" in told
    assert (count(club, "rolls"), count(club, "characters")) == (0, 1)
