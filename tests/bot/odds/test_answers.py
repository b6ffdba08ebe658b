import asyncio
import subprocess
import sys
from pathlib import Path

import pytest

from bot.limits.workers import Workers
from bot.odds.answers import OddsCache
from bot.odds.questions import read_question
from dice.character.sheet import Rules
from dice.errors import Refusal
from dice.rulesets import RULESETS

TRAVELLER, CLASSIC = RULESETS["traveller"], RULESETS["classic"]
PNG = b"\x89PNG"


def heavy_rules():
    return CLASSIC.rules("custom", {"roll": "4d6!k3"})


@pytest.fixture
async def odds():
    yield (odds := OddsCache(workers := Workers()))
    await odds.close()
    await workers.close()


async def test_a_report_is_worked_out_once(odds):
    asked = (odds.report(read_question(roll=roll), 1) for roll in ("d4", "d6", "d4"))
    first, second, twin = await asyncio.gather(*asked)
    assert (first.title, second.title) == ("1d4", "1d6")
    assert first.png.startswith(PNG)
    assert twin is first is await odds.report(read_question(roll="d4"), 2)


async def test_too_large_a_roll_is_refused(odds):
    with pytest.raises(Refusal, match="too large"):
        await odds.report(read_question(roll="1000d1000"), 1)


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
async def test_percentile(odds, method, total, words):
    sentence = await odds.percentile(TRAVELLER.rules(method), total, wait=0)
    assert sentence.startswith(f"A total of {total} is {words}")


@pytest.mark.parametrize(
    ("rules", "total"),
    [
        (TRAVELLER.rules(), 73),
        (CLASSIC.rules("standard-array"), 72),
        (CLASSIC.rules("point-buy"), 72),
        (Rules("traveller", "since-removed", {}), 42),
    ],
)
async def test_no_percentile_where_no_roll_gives_the_total(odds, rules, total):
    assert await odds.percentile(rules, total, wait=60) is None


async def test_a_heavy_percentile_is_finished_after_its_caller_gives_up(odds):
    assert await odds.percentile(heavy_rules(), 80, wait=0) is None
    async with asyncio.timeout(60):
        await asyncio.wait(asyncio.all_tasks() - {asyncio.current_task()})
    assert "higher than" in await odds.percentile(heavy_rules(), 80, wait=0)


def test_the_usual_percentiles_need_no_process_and_no_large_library():
    script = """
import asyncio, sys, psutil
from bot.limits.workers import Workers
from bot.odds.answers import OddsCache
from dice.rulesets import RULESETS

async def main():
    odds = OddsCache(workers := Workers())
    for ruleset in RULESETS.values():
        for method in ruleset.methods:
            await odds.percentile(ruleset.rules(method.id), 0, 60)
    print(psutil.Process().children())
    assert await odds.percentile(RULESETS["classic"].rules("custom", {"roll": "4d6!k3"}), 80, 60)
    print({"icepool", "numpy", "matplotlib", "discord"} & set(sys.modules))
    await workers.close()

asyncio.run(main())
"""
    root = Path(__file__).parents[3]
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True)
    assert printed.split() == ["[]", "set()"]
