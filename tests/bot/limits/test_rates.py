"""The flood limits, with their real figures."""

from contextlib import ExitStack
from pathlib import Path

import pytest

from bot.limits.rates import LIMIT, SERVER_AT_ONCE, STATED, TRACKED, USER_AT_ONCE, Limits
from dice.errors import Refusal
from dice.rulesets import RULESETS


@pytest.fixture
async def limited(club, table):
    club.options["limits"] = STATED
    await club.restart()
    return table


def served(limits, kind, guild_id, users):
    count = 0
    for user_id in users:
        try:
            limits.charge(kind, guild_id, user_id)
            count += 1
        except Refusal:
            pass
    return count


@pytest.mark.parametrize("kind", STATED)
async def test_each_limit_holds_and_refills(club, kind):
    limits, limit = Limits(STATED), STATED[kind]
    assert served(limits, kind, 1, [7] * 2 * limit.server) == limit.user
    assert served(limits, kind, 2, [7]) == served(limits, kind, None, [7]) == 0
    # The flooder's refusals have cost the server nothing.
    assert served(limits, kind, 1, range(10, 5000)) == limit.server - limit.user
    assert served(limits, kind, 2, [8]) == 1
    await club.wait(seconds=limit.seconds)
    assert served(limits, kind, 1, [7] * 2 * limit.user) == limit.user


async def test_a_hundred_players_tapping_quickly_never_meet_them(club):
    limits = Limits(STATED)
    for _ in range(10):
        assert served(limits, "request", 1, [*range(100)] * 2) == 200
        await club.wait(seconds=1)
    for _ in range(120):
        assert (
            served(limits, "request", 2, [7] * 4) + served(limits, "suggestion", 2, [7] * 8) == 12
        )
        await club.wait(seconds=1)


def test_only_so_many_are_under_way_at_once():
    limits = Limits(STATED)

    def admitted(guild_id, users):
        let_in = [one for one in users if limits.admit(guild_id, one)]
        for one in let_in:
            under_way.callback(limits.release, guild_id, one)
        return len(let_in)

    for _ in range(2):
        with ExitStack() as under_way:
            assert admitted(1, [7] * 1000) == USER_AT_ONCE
            assert admitted(1, range(10, 1000)) == SERVER_AT_ONCE - USER_AT_ONCE
            assert admitted(2, [*range(1000, 1100)] * 2) == 200
            assert admitted(None, range(2000, 3000)) == 1000


async def test_memory_is_bounded_and_given_back(club):
    limits = Limits(STATED)
    served(limits, "request", None, range(2 * TRACKED))
    assert len(limits) == TRACKED
    await club.wait(minutes=1)
    served(limits, "request", None, [1] * 50)
    assert len(limits) < TRACKED


async def test_the_stated_wait_is_the_true_one(club, limited):
    for _ in range(STATED["npc"].user):
        assert "Hidden" in await limited.referee.slash("traveller npc")
    rolled = club.dice.rolled
    refusal = await limited.referee.slash("exp npc")
    assert refusal.private and "Try again in 10 seconds" in refusal
    assert club.dice.rolled == rolled
    assert "UPP" in await limited.referee.slash("traveller roll")
    await club.wait(seconds=9)
    assert "Try again in 1 second." in await limited.referee.slash("exp npc")
    await club.wait(seconds=1)
    assert "Hidden" in await limited.referee.slash("exp npc")


async def test_taps_count_and_typing_is_counted_apart(limited):
    ada = limited.ada
    sheet = await ada.slash("traveller roll", name="Kell")
    for _ in range(STATED["suggestion"].user):
        assert await ada.suggestions("character show", "name")
    assert await ada.suggestions("character show", "name") == {}
    for _ in range(STATED["request"].user - 1):
        assert "Log of Kell" in await ada.press(sheet, "Full log")
    assert "too many commands and taps" in await ada.press(sheet, "Full log")
    assert "Log of Kell" in await limited.bram.press(sheet, "Full log")


def test_heavy_commands_declare_their_limit(club):
    declared = {one.qualified_name: one.extras.get(LIMIT) for one in club.bot.tree.walk_commands()}
    assert {name: kind for name, kind in declared.items() if kind} == {
        "odds": "odds",
        "character import": "import",
        "character export": "export",
        "game add": "import",
        **{f"{command} npc": "npc" for command in (*RULESETS, "game")},
    }


def test_the_docs_state_the_figures():
    page = (Path(__file__).parents[3] / "docs" / "faults.md").read_text(encoding="utf-8")
    assert f"{USER_AT_ONCE} from one person or {SERVER_AT_ONCE} from one server" in page
    for limit in STATED.values():
        assert f"| {limit.user} | {limit.server:,} | {limit.seconds} s |" in page
