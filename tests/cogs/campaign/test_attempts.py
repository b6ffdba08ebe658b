"""Limits on attempts, grants, and the record."""

import re
from dataclasses import replace

import pytest

from dice.rulesets import RULESETS
from storage.records import characters
from tests.harness import taps

SPENT = "/campaign, then Attempts"
DICE = "All the dice of an attempt"


async def abandon(member, draft):
    await member.press(draft, "Abandon", "Abandon it")


async def place_until_the_first_die(member, draft):
    """Returns the answer to Confirm."""
    while "Confirm" not in draft.buttons:
        await member.press(draft, draft.buttons[0])
    return await member.press(draft, "Confirm")


def values_of(message, placeholder):
    menu = next(c for c in message.controls if c.get("placeholder") == placeholder)
    return [option["value"] for option in menu["options"]]


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_a_limit_holds_and_a_grant_gives_one_more(club, table, ruleset):
    async def attempt():
        answer = await table.ada.slash(f"{ruleset} roll")
        text = answer.text
        if "Abandon" in answer.buttons:
            await abandon(table.ada, answer)
        return text

    await taps.set_limit(table.referee, 1)
    assert "attempt 1" in await attempt()
    rolled = club.dice.rolled
    assert f"1 attempt at {RULESETS[ruleset].name} here, and the limit is 1" in await attempt()
    assert club.dice.rolled == rolled
    granted = await taps.grant(table.referee, table.ada)
    assert "1 made, 1 left" in granted and not granted.private
    await club.restart()
    assert "attempt 2" in await attempt()
    assert SPENT in await attempt()
    record = await taps.attempts_of(table.referee, table.ada)
    assert "2 made" in record and "none left" in record
    assert f"Attempt 2 · {RULESETS[ruleset].name}" in record
    assert "attempt 1" in await table.bram.slash(f"{ruleset} roll")


async def test_another_method_is_no_way_round_and_an_open_draft_comes_back(table):
    await taps.set_limit(table.referee, 1)
    draft = await table.ada.slash("classic roll")
    assert "same dice" in await table.ada.slash("classic roll")
    await abandon(table.ada, draft)
    for method in RULESETS["classic"].methods:
        assert SPENT in await table.ada.slash("classic roll", method=method.id)


async def test_a_first_die_that_comes_late_meets_the_limit_then(table):
    await taps.set_limit(table.referee, 1)
    late = await table.ada.slash("matrix roll", range="2-12")
    await table.ada.press(await table.referee.slash("matrix group"), "Roll")
    assert SPENT in await place_until_the_first_die(table.ada, late)
    await taps.grant(table.referee, table.ada)
    assert "attempt 2" in await table.ada.press(late, "Confirm")
    assert SPENT in await table.ada.slash("matrix roll", range="2-12")


async def test_a_draft_abandoned_before_its_first_die_costs_nothing(table):
    await taps.set_limit(table.referee, 0)
    await taps.grant(table.referee, table.ada, "matrix")
    await abandon(table.ada, await table.ada.slash("matrix roll", range="2-12"))
    record = await taps.attempts_of(table.referee, table.ada)
    assert "no attempt on record" in record and "0 made, 1 left" in record
    assert "attempt 1" in await table.ada.slash("matrix roll")


async def test_a_seat_at_a_board_counts_and_is_never_blocked(table):
    await taps.set_limit(table.referee, 0)
    assert "only when the referee calls a group roll" in await table.ada.slash("traveller roll")
    for number in (1, 2):
        board = await table.referee.slash("traveller group")
        assert f"attempt {number}" in await table.ada.press(board, "Roll")
    await taps.set_limit(table.referee, 2)
    assert SPENT in await table.ada.slash("traveller roll")
    assert "group roll" in await taps.attempts_of(table.referee, table.ada)


async def test_a_grant_is_one_attempt_however_far_past_the_limit(table):
    for _ in range(3):
        await table.ada.slash("traveller roll")
    assert "Grant" not in (await taps.panel(table.referee, "Attempts")).buttons
    await taps.set_limit(table.referee, 1)
    for _ in range(2):
        await taps.grant(table.referee, table.ada)
    assert "1 left" in await taps.grant(table.referee, table.ada, withdraw=True)
    assert "attempt 4" in await table.ada.slash("traveller roll")
    assert SPENT in await table.ada.slash("traveller roll")
    assert "no unused" in await taps.grant(table.referee, table.ada, withdraw=True)
    assert "1 attempt for each" in await table.ada.slash("campaign")
    late = await taps.panel(table.referee, "Attempts", "Grant")
    await taps.set_limit(table.referee, None)
    assert "not limited" in await table.referee.fill(late, player=table.ada)
    assert "attempt 5" in await table.ada.slash("traveller roll")


async def test_a_grant_never_guesses_between_rulesets(table):
    await taps.set_limit(table.referee, 1)
    assert "Pick one" in await taps.grant(table.referee, table.ada)
    await table.ada.slash("traveller roll")
    await table.ada.slash("exp roll")
    assert "Pick one" in await taps.grant(table.referee, table.ada)
    await taps.set_rules(table.referee, "exp", lock=True)
    assert "EXP: 1 made, 1 left" in await taps.grant(table.referee, table.ada)


async def test_the_record_shows_what_became_of_each_attempt_with_its_dice(club, table):
    club.dice.load(*[1] * 12, *[2] * 12, *[3] * 12, *[4] * 12)
    await abandon(table.ada, await table.ada.slash("traveller roll", method="full-rearrangement"))
    await table.ada.slash("traveller roll", name="Gone")
    await table.ada.slash("traveller roll", name="Given")
    await table.ada.slash("traveller roll", method="full-rearrangement")
    await table.bram.slash("exp roll")

    def delete_one_and_transfer_one(ledger):
        ledger.execute("DELETE FROM characters WHERE guild_id = :guild AND id = 1")
        characters.save(ledger, replace(characters.get(ledger, 2), owner_id=table.bram.id))

    await club.bot.database.write(table.id, delete_one_and_transfer_one)
    record = await taps.attempts_of(table.referee, table.ada)
    assert record.private
    assert "Traveller: 4 made (1 abandoned, 1 open)" in record
    latest, given, gone = re.split(r"(?=Attempt \d)", record.text)[1:]
    assert "Attempt 4 · Traveller · open" in latest and "8 (4 4)" in latest
    assert "transferred" in given and "Given #2 · now with Bram\n666666" in given
    assert "deleted" in gone and "444444" in gone and "4 (2 2)" in gone
    await club.restart()
    await table.referee.press(record, "Next")
    assert "Attempt 1 · Traveller · abandoned" in record and "2 (1 1)" in record
    assert record.buttons == ["Previous"]


async def test_a_restart_is_on_record_and_not_held_against_the_player(club, table):
    await taps.set_limit(table.referee, 1)
    await table.ada.slash("traveller roll", method="full-rearrangement")
    outdate = "UPDATE drafts SET pending = 'an older question' WHERE guild_id = :guild"
    await club.bot.database.write(table.id, lambda ledger: ledger.execute(outdate).rowcount)
    draft = await table.ada.slash("traveller roll")
    assert "attempt 1" in await table.ada.press(draft, draft.buttons[0])
    record = await taps.attempts_of(table.referee, table.ada)
    assert "Attempt 1 · Traveller · open" in record
    assert "Attempt 1 · Traveller · restarted" in record


async def test_a_character_without_dice_is_listed_and_is_no_attempt(table):
    draft = await table.ada.slash("classic roll", method="standard-array")
    await place_until_the_first_die(table.ada, draft)
    assert "No dice · Classic · finished" in await taps.attempts_of(table.referee, table.ada)
    assert "attempt 1" in await table.ada.slash("classic roll")


async def test_long_dice_are_cut_in_the_list_and_whole_behind_the_menu(club, table):
    await table.ada.slash("classic roll", method="custom", sets=25, roll="6d6k3")
    record = await taps.attempts_of(table.referee, table.ada)
    assert "The menu below has all the dice" in record
    dice = await table.referee.choose(record, DICE, *values_of(record, DICE))
    seen = dice.text
    while "Next" in dice.buttons:
        seen += (await table.referee.press(dice, "Next")).text
    assert len(re.findall(r"\([\d~ ]+\)", seen)) == club.dice.rolled // 6 == 150


async def test_everyone_at_a_glance_for_as_long_as_one_is_a_referee(table):
    await taps.add_referee(table.referee, table.bram)
    assert "Nobody has rolled" in await taps.panel(table.bram, "Attempts")
    players = [table.join(f"Player {number:02}") for number in range(12)]
    for player in [*reversed(players), *[players[-1]] * 3]:
        await player.slash("traveller roll")
    tallies = await taps.panel(table.bram, "Attempts")
    assert "Player 00\nTraveller: 1 made" in tallies and "Player 10" not in tallies
    assert "Player 11\nTraveller: 4 made" in await table.bram.press(tallies, "Next")
    whose = ("A listed player's attempts", str(players[-1].id))
    record = await table.bram.choose(tallies, *whose)
    assert "Attempts of Player 11" in record
    await taps.remove_referee(table.referee, table.bram)
    for refusal in (
        await table.bram.press(tallies, "Previous"),
        await table.bram.choose(tallies, *whose),
        await table.bram.press(record, "Next"),
        await table.bram.choose(record, DICE, values_of(record, DICE)[0]),
    ):
        assert "Only a referee" in refusal


async def test_the_record_says_who_rolled_for_an_absent_player_and_leaves_out_npcs(table):
    await taps.set_limit(table.referee, 0)
    assert "#2" in await table.referee.slash("traveller npc", count=2)
    panel = await table.referee.press(await table.referee.slash("traveller group"), "Referee")
    await table.referee.choose(panel, "Absent player or new try", table.ada)
    await table.referee.press(panel, "Roll for them")
    record = await taps.attempts_of(table.referee, table.ada)
    assert "group roll · rolled by Ref" in record
    assert "Ref\n" not in await taps.panel(table.referee, "Attempts")


async def test_scores_from_outside_take_a_referee_under_a_limit_or_a_lock(table):
    async def enter(member):
        return await member.slash("character enter", ruleset="traveller", scores="777777", name="X")

    await taps.set_limit(table.referee, 1)
    assert "Attempts are limited here" in await enter(table.ada)
    await taps.set_limit(table.referee, None)
    await taps.set_rules(table.referee, "traveller", lock=True)
    assert "locked to Traveller" in await enter(table.ada)
    assert "UPP 777777" in await enter(table.referee)
    await taps.panel(table.referee, "Rules", "Unlock")
    assert "UPP 777777" in await enter(table.ada)
