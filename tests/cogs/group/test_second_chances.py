"""Ways round the record that take more than one door."""

import pytest

from tests.harness import taps
from tests.harness.cast import restore, retire
from tests.harness.sights import latest


async def seat_of(table, board, player):
    await table.referee.press(board, "Referee")
    return await table.referee.choose(latest(table.referee), "Absent player or new try", player)


@pytest.mark.parametrize("retired_first", [False, True])
async def test_a_player_cannot_restore_what_a_new_try_replaced(table, retired_first):
    board = await table.referee.slash("traveller group")
    await table.ada.press(board, "Roll")
    if retired_first:
        await retire(table.ada)
    await table.referee.press(await seat_of(table, board, table.ada), "New try")
    await table.ada.press(board, "Roll")
    assert (await restore(table.ada, name="#1")).private
    assert not (await restore(table.referee, name="#1")).private


async def test_a_player_who_erased_a_roll_is_no_latecomer(table):
    board = await table.referee.slash("traveller group")
    await table.ada.press(board, "Roll")
    await table.ada.press(await table.ada.slash("privacy"), "Erase my data", "Erase it all")
    await table.referee.press(board, "Referee")
    await table.referee.choose(latest(table.referee), "Add latecomers", table.ada)
    assert "attempt 2" in await table.ada.press(board, "Roll")
    assert "try 2" in board
    assert "2 made (1 erased)" in await taps.attempts_of(table.referee, table.ada)


async def test_a_character_from_another_campaign_says_so(table):
    side = table.guild.create_text_channel("side")
    await taps.new_campaign(table.referee, "Side Game", side)
    await table.ada.slash("exp roll", name="Ringer", where=side)
    assert "Side Game" in await table.ada.slash("roll", expression="d6+{DEX}", character="Ringer")
    assert "Side Game" in await table.ada.slash("exp damage", amount=1, name="Ringer")
    assert "Side Game" not in await table.ada.slash("roll", expression="d6+{DEX}", where=side)
