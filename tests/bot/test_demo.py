"""The demo, started as a newcomer starts it and driven in a browser."""

import asyncio
import os
import re
import sys
from pathlib import Path

import pytest
from playwright.async_api import expect

from bot.demo import WELCOME, open_demo
from tests.harness.browser import chromium, visit
from tests.harness.camera import PHONE
from tests.harness.club import LoadedDice

pytestmark = pytest.mark.skipif(not chromium(), reason="no Chromium on the PATH or in CHROMIUM")

STEPS = re.findall(r"^\d\. (.+)", WELCOME, re.MULTILINE)
DEED = re.compile(
    r"send `/(?P<command>[a-z ]+)` with (?P<options>(?:(?: and )?(?:\*\w+\* )?`.+?`)+)"
    r"|(?P<if_first>if the bandit goes first, )?tap \*\*(?P<button>.+?)\*\*"
    r"|pick \*\*(?P<pick>.+?)\*\*",
    re.IGNORECASE,
)


async def follow(visitor, step):
    """Do what one step of the first message says, and nothing else."""
    assert not re.search(r"[`*]", DEED.sub("", step)), f"Part of this was not read: {step}"
    for deed in DEED.finditer(step):
        if deed["command"]:
            options = re.findall(r"(?:\*(\w+)\* )?`(.+?)`", deed["options"])
            await visitor.type_command(deed["command"], options)
        elif deed["pick"]:
            await visitor.pick(deed["pick"])
        elif not deed["if_first"] or "Round 1 · NPCs" in await visitor.channel.inner_text():
            # A button for damage also has the amount.
            await visitor.press(re.compile(rf"^{deed['button']}( \d+)?$"))


@pytest.mark.parametrize(
    ("initiative", "next_turn"),
    [((6, 1), "Round 1 · NPCs"), ((1, 6), "Round 2")],
    ids=["Kell first", "the bandit first"],
)
async def test_the_first_message_fits_a_phone_and_leads_through_a_turn(initiative, next_turn):
    dice = LoadedDice()
    async with (
        open_demo(port=0, dice=dice) as demo,
        visit(demo.preview.url, width=PHONE, height=760) as visitor,
    ):
        welcome = visitor.channel.locator("> *", has_text="pretend server")
        await expect(welcome).to_be_in_viewport(ratio=1)
        for step in STEPS:
            if "Start fight" in step:
                # The two sides, then the attack and its damage.
                dice.load(*initiative, 15, 1)
            await follow(visitor, step)
        await visitor.become("Ada")
        for words in ("1 damage", "Bandit · hurt", next_turn):
            await expect(visitor.channel).to_contain_text(words)


async def test_the_other_games_that_it_names_are_known(table):
    games = re.findall(r"`(\w+)`", WELCOME.splitlines()[-1])
    assert games
    for game in games:
        assert "attempt 1" in await table.ada.slash("game roll", game=game)


async def test_the_demo_starts_with_no_token_and_the_real_database_is_untouched(tmp_path):
    (tmp_path / ".env").write_text("DATABASE_PATH=real.db\n")
    settings = {k: v for k, v in os.environ.items() if k not in ("DISCORD_TOKEN", "DATABASE_PATH")}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot"),
        cwd=tmp_path,
        env=settings | {"PYTHONPATH": str(Path(__file__).parents[2])},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        said = (await asyncio.wait_for(process.stdout.readuntil(b"Ctrl-C"), 120)).decode()
        assert "Reset Token" in said
        async with visit(re.search(r"http://127\.0\.0\.1\S+", said)[0]) as visitor:
            await follow(visitor, STEPS[0])
            await visitor.become("Bram")
            await expect(visitor.channel).to_contain_text("Class Fighter")
    finally:
        process.terminate()
        _, errors = await process.communicate()
    assert errors == b""
    assert [path.name for path in tmp_path.iterdir()] == [".env"]
