"""/character delete."""

from tests.harness.cast import (
    restore,
)


async def test_deleting_asks_first_and_frees_neither_attempt_nor_seat(club, table):
    board = await table.referee.slash("traveller group")
    await table.ada.press(board, "Roll")
    assert "Cancelled" in await table.ada.press(
        await table.ada.slash("character delete"), "Keep it"
    )
    assert "Retired." in await table.ada.press(
        await table.ada.slash("character delete"), "Retire it"
    )
    assert "Retire it" not in (await table.ada.slash("character delete", name="#1")).buttons
    await restore(table.ada, "#1")
    asked = await table.ada.slash("character delete")
    assert asked.private
    assert "Attempt 1 stays on record" in asked
    delete = asked.id_of("Delete it")
    assert "belongs to Ada" in await table.bram.press_id(board, delete)
    await club.restart()
    assert "Deleted." in await table.ada.press(asked, "Delete it")
    assert "no longer kept" in await table.ada.press_id(asked, delete)
    assert "deleted" in board
    assert "There is no" in await table.ada.slash("character show", name="#1")
    await table.ada.press(board, "Roll")
    assert club.dice.rolled == 12
    assert "#2 · Rolled by Ada · attempt 2" in await table.ada.slash("traveller roll")
