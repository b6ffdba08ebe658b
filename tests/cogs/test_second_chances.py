"""Ways round the record that take more than one door."""

import pytest

from tests.harness.sights import latest


async def seat_of(table, board, player):
    await table.referee.press(board, "Referee")
    return await table.referee.choose(latest(table.referee), "Absent player or new try", player)


@pytest.mark.xfail(strict=True, raises=AssertionError, reason="Any owner can restore it")
@pytest.mark.parametrize("retired_first", [False, True])
async def test_a_player_cannot_restore_what_a_new_try_replaced(table, retired_first):
    board = await table.referee.slash("traveller group")
    await table.ada.press(board, "Roll")
    if retired_first:
        await table.ada.slash("character retire")
    await table.referee.press(await seat_of(table, board, table.ada), "New try")
    await table.ada.press(board, "Roll")
    assert (await table.ada.slash("character restore", name="#1")).private
    assert not (await table.referee.slash("character restore", name="#1")).private


@pytest.mark.xfail(strict=True, raises=AssertionError, reason="A reserved seat ignores the trace")
async def test_a_player_who_erased_a_roll_is_no_latecomer(table):
    board = await table.referee.slash("traveller group")
    await table.ada.press(board, "Roll")
    await table.ada.press(await table.ada.slash("privacy"), "Erase my data", "Erase it all")
    await table.referee.press(board, "Referee")
    await table.referee.choose(latest(table.referee), "Add latecomers", table.ada)
    answer = await table.ada.press(board, "Roll")
    assert "had your roll" in answer or "↻" in board
