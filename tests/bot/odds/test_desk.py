import asyncio
import io
import subprocess
import sys
from pathlib import Path

import discord
import pytest
import simcord
from discord.ext import commands

from bot.odds.desk import QUEUE_LIMIT, OddsDesk
from bot.odds.questions import read_question
from dice.character.sheet import Rules
from dice.errors import Refusal
from dice.rulesets import RULESETS

TRAVELLER, CLASSIC = RULESETS["traveller"], RULESETS["classic"]
PNG = b"\x89PNG"


def heavy_rules():
    return CLASSIC.rules("custom", {"roll": "4d6!k3"})


@pytest.fixture
async def desk(workers):
    desk = OddsDesk(work_seconds=60)
    yield desk
    await desk.close()


async def test_a_full_queue_refuses_and_the_rest_are_served_once(desk):
    rolls = [f"1d{sides}" for sides in range(2, QUEUE_LIMIT + 3)]
    asked = [desk.report(read_question(roll=roll)) for roll in (*rolls, rolls[0])]
    *served, refused, twin = await asyncio.gather(*asked, return_exceptions=True)
    assert [report.title for report in served] == rolls[:-1]
    assert all(report.png.startswith(PNG) for report in served)
    assert isinstance(refused, Refusal)
    assert "Try again" in str(refused)
    assert twin is served[0]
    assert await desk.report(read_question(roll=rolls[1])) is served[1]


async def test_one_asker_holds_one_place_even_after_giving_up(desk):
    first = asyncio.create_task(desk.report(read_question(roll="1d4"), asker=1))
    await asyncio.sleep(0)
    first.cancel()
    with pytest.raises(Refusal, match="still being worked out"):
        await desk.report(read_question(roll="1d6"), asker=1)
    assert (await desk.report(read_question(roll="1d8"), asker=2)).title == "1d8"
    assert (await desk.report(read_question(roll="1d6"), asker=1)).title == "1d6"


async def test_closing_ends_the_work_in_hand(desk):
    jobs = [asyncio.create_task(desk.report(read_question(roll=roll))) for roll in ("d4", "d6")]
    await asyncio.sleep(0.05)
    await desk.close()
    for job in jobs:
        with pytest.raises(Refusal, match="interrupted"):
            await job


@pytest.mark.parametrize(
    ("method", "total", "words"),
    [
        ("straight", 42, "higher than 47% of characters rolled this way."),
        ("straight", 35, "lower than 86% of characters rolled this way."),
        ("straight", 72, "higher than over 99.9% of characters rolled this way."),
        ("safe-range", 39, "lower than 92% of characters rolled this way by a player who always"),
        ("safe-range", 35, "lower than 86% of characters rolled this way by a player who never"),
    ],
)
async def test_percentile(desk, workers, method, total, words):
    rules = TRAVELLER.rules(method)
    assert desk.percentile(rules, total) is None
    await desk.learn(rules)
    assert desk.percentile(rules, total).startswith(f"A total of {total} is {words}")
    assert not workers()


@pytest.mark.parametrize(
    ("rules", "total"),
    [
        (TRAVELLER.rules(), 73),
        (CLASSIC.rules("standard-array"), 72),
        (CLASSIC.rules("point-buy"), 72),
        (Rules("traveller", "since-removed", {}), 42),
    ],
)
async def test_no_standing_where_no_roll_gives_the_total(desk, rules, total):
    await desk.learn(rules)
    assert desk.percentile(rules, total) is None


async def test_a_heavy_standing_is_finished_after_its_caller_gives_up(desk, workers):
    rules = heavy_rules()
    await desk.learn(rules, wait=0)
    assert desk.percentile(rules, 80) is None
    await desk.learn(rules)
    assert "higher than" in desk.percentile(rules, 80)
    if sys.platform == "linux":
        (worker,) = workers()
        assert not any("matplotlib" in part.path for part in worker.memory_maps())


def test_the_usual_percentiles_need_no_process_and_no_large_library():
    script = """
import asyncio, sys, psutil
from bot.odds.desk import OddsDesk
from dice.rulesets import RULESETS

async def main():
    desk = OddsDesk()
    for ruleset in RULESETS.values():
        for method in ruleset.methods:
            await desk.learn(ruleset.rules(method.id))
    print(psutil.Process().children())
    await desk.learn(RULESETS["classic"].rules("custom", {"roll": "4d6!k3"}))
    print({"icepool", "numpy", "matplotlib", "discord"} & set(sys.modules))
    await desk.close()

asyncio.run(main())
"""
    root = Path(__file__).parents[3]
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True)
    assert printed.split() == ["[]", "set()"]


async def test_it_settles_in_a_simulated_server(desk):
    bot = commands.Bot("!", intents=discord.Intents(guilds=True))

    @bot.tree.command()
    async def odds(interaction: discord.Interaction, roll: str):
        await interaction.response.defer()
        await desk.learn(heavy_rules(), wait=0.01)
        report = await desk.report(read_question(roll=roll), interaction.user.id)
        chart = discord.File(io.BytesIO(report.png), "odds.png", description=report.alt)
        await interaction.followup.send(report.figures, file=chart)

    bot.setup_hook = bot.tree.sync
    async with simcord.run(bot, settle_timeout=60) as env:
        guild = env.create_guild()
        channel = guild.create_text_channel("table")
        player = guild.add_member(env.create_user("player"))
        for roll, mean in (("2d6", "7.00"), ("3d6", "10.50")):
            reply = (await player.slash(channel, "odds", roll=roll)).response
            assert mean in reply.content
            assert reply.attachments[0].filename == "odds.png"
    assert desk.percentile(heavy_rules(), 80)


async def test_one_server_cannot_fill_the_queue(desk):
    asks = [
        desk.report(read_question(roll=f"{user}d6"), user, guild_id)
        for user, guild_id in enumerate((1, 1, 1, 2), 1)
    ]
    found = await asyncio.gather(*asks, return_exceptions=True)
    assert [isinstance(one, Exception) for one in found] == [False, False, True, False]
    assert "Too many odds" in str(found[2])
    assert await desk.report(read_question(roll="9d6"), 3, 1)
