"""The demo, started as a newcomer starts it and driven in a browser."""

import asyncio
import os
import re
import sys
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.harness.browser import chromium, visit


@pytest.mark.skipif(not chromium(), reason="no Chromium on the PATH or in CHROMIUM")
async def test_a_group_rolls_in_the_demo_and_the_real_database_is_untouched(tmp_path):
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
            await expect(visitor.channel).to_contain_text("/traveller group")
            await visitor.type_command("traveller group", method="Limited Rearrangement")
            await visitor.become("Ada")
            await visitor.press("Roll")
            await expect(visitor.channel).to_contain_text("Ada · choosing")
            await visitor.press("Rearrange")
            await visitor.press(re.compile("^Go back"))
            await visitor.press("Give a name")
            await visitor.page.get_by_role("dialog").get_by_role("textbox").fill("Jamison")
            await visitor.page.get_by_role("button", name="Submit").click()
            await visitor.settle()
            await visitor.become("Bram")
            await visitor.type_command("character list")
            await expect(visitor.channel).to_contain_text(re.compile(r"Jamison · \w{6} · #1, Ada"))
            await expect(visitor.channel).to_contain_text("1 of 1 finished")
    finally:
        process.terminate()
        _, errors = await process.communicate()
    assert errors == b""
    assert [path.name for path in tmp_path.iterdir()] == [".env"]
