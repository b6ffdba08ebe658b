"""Roll this: the dice in a player's own message."""

import pytest

from tests.cogs.fight.fighting import apply, gather, start
from tests.harness.cast import enter


async def post(member, text):
    return await member.actor.send(member.server.channel, text)


async def roll_this(member, message):
    channel = member.server.channel
    return member.server.club.answer(await member.actor.context_menu(channel, "Roll this", message))


@pytest.fixture
async def ada(table):
    await enter(table.ada, "5e", "Kell", "15 16 14 10 12 8")
    return table.ada


async def test_a_post_is_rolled_once_from_its_authors_character(club, table, ada):
    message = await post(ada, "Kell swings [[d20+5]], and *hides* ||[[ Stealth ]]||.")
    assert "your own messages" in await roll_this(table.bram, message)
    club.dice.load(11, 4)
    first = await roll_this(ada, message)
    assert not first.private and not first.buttons
    assert "Kell · 1d20+5\n16 = (11) + 5\nStealth check" in first and "7 = (4) + 3" in first
    await ada.actor.edit(message, "Kell swings [[d20+50]].")
    await club.restart()
    second = await roll_this(ada, message)
    assert "1d20+5 → 16 = (11) + 5" in second and "7 = (4) + 3" in second
    assert club.dice.rolled == 2 and "16 = (11) + 5" in await table.bram.slash("rolls")
    assert not club.bot.intents.message_content


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("[[1d6 [fire]]]", "fire: 1d6\n3"),
        (r"[[1d6\*10]]", "30 = "),
        ("[[1d6\n+1]] [[1d6]]", "4 = (3) + 1\n1d6"),
        ("[[**1d6**]]", "3 = "),
        ("`[[1d6]]` @everyone", "3 = "),
    ],
)
async def test_a_post_is_read_as_people_write_it(club, ada, text, shown):
    club.dice.load(3)
    assert shown in await roll_this(ada, await post(ada, text))


@pytest.mark.parametrize(
    "text",
    [
        "No dice here, d20.",
        "[[d20]] and [[d20+5]",
        "[[d20]] and [1d8]]",
        "[[d20]] [[]]",
        "[[d20]] then [[d20+Wibble]]",
        "[[d20]] [[d20+5 d8+3]]",
        "[[d20 secret]]",
        "[[d6]]" * 11,
        "[[20#1000d6]]" * 2,
    ],
)
async def test_nothing_is_rolled_until_all_of_a_post_can_be(club, ada, text):
    message = await post(ada, text)
    assert (await roll_this(ada, message)).private and club.dice.rolled == 0
    await ada.actor.edit(message, "[[d20]]")
    assert not (await roll_this(ada, message)).private


async def test_a_post_is_not_rolled_anew_once_its_rolls_have_expired(club, ada):
    message = await post(ada, "[[d20]]")
    await club.wait(days=31)
    assert "over 30 days old" in await roll_this(ada, message)


async def test_damage_in_a_post_can_be_applied(club, table):
    order = await start(table, await gather(table), way="Players first")
    club.dice.load(15, 4)
    rolled = await roll_this(table.ada, await post(table.ada, "[[d20+5]] for [[1d8+3]]"))
    await apply(table.ada, rolled, "Goblin 1")
    assert "Goblin 1 · down" in order and "End turn" in rolled.buttons
