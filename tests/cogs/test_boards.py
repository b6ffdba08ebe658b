"""Group rolls."""

import re


def upp_of(sheet):
    return re.search(r"UPP (\w{6})", sheet.text)[1]


async def test_a_whole_table_rolls_through_a_restart_and_is_looked_up(club, table):
    players = [table.ada, table.bram, *map(table.join, ("Cleo", "Dev", "Eli"))]
    board = await table.referee.slash("traveller group", method="full-rearrangement")
    assert not board.private
    assert "Full Rearrangement" in board
    drafts = [await player.press(board, "Roll") for player in players]
    assert all(draft.private for draft in drafts)
    assert board.text.count("choosing") == 5
    await club.restart()
    await club.wait(minutes=16)
    for player, draft in zip(players, drafts, strict=True):
        while "Full log" not in draft.buttons:
            await player.press(draft, draft.buttons[0])
        await player.submit(await player.press(draft, "Give a name"), f"Captain {player.name}")
        assert f"{player.name} · Captain {player.name} · {upp_of(draft)}" in board
    assert "5 of 5 finished" in board
    await table.referee.press(board, "Close")
    assert "closed" in board
    assert "Roll" not in board.buttons
    for player, draft in zip(players, drafts, strict=True):
        assert upp_of(await table.ada.slash("character show", player=player)) == upp_of(draft)


async def test_only_referees_call_and_close(table):
    assert "Only a referee" in await table.ada.slash("traveller group")
    role = table.guild.create_role("GM")
    gm = table.join("Gil", role)
    assert "Manage Server" in await gm.slash("referee role", role=role)
    assert role.mention in await table.referee.slash("referee role", role=role)
    board = await gm.slash("traveller group")
    assert "Only a referee" in await table.ada.press(board, "Close")
    assert "Roll" in board.buttons
    await table.referee.slash("referee role", clear=True)
    assert "Only a referee" in await gm.press(board, "Close")


async def test_one_character_per_player_even_after_abandoning(club, table):
    board = await table.referee.slash("traveller group", method="full-rearrangement")
    draft = await table.ada.press(board, "Roll")
    assert "same dice" in await table.ada.press(board, "Roll")
    await table.ada.press(draft, "Abandon", "Abandon it")
    assert "Ada · abandoned" in board
    assert "Ask the referee" in await table.ada.press(board, "Roll")
    assert club.dice.rolled == 12


async def test_a_board_draft_is_apart_from_the_players_own(table):
    await table.ada.slash("traveller roll", method="full-rearrangement")
    board = await table.referee.slash("traveller group")
    assert "attempt 2" in await table.ada.press(board, "Roll")
    assert "same dice" in await table.ada.slash("traveller roll")


async def test_closing_seats_nobody_new_and_loses_no_draft(table):
    board = await table.referee.slash("traveller group", method="limited-rearrangement")
    roll = board.id_of("Roll")
    await table.ada.press(board, "Roll")
    await table.referee.press(board, "Close")
    assert "closed" in await table.bram.press_id(board, roll)
    draft = await table.ada.press(board, "Finish my character")
    await table.ada.press(draft, draft.buttons[0])
    assert upp_of(draft) in board
    assert "Finish my character" not in board.buttons


async def test_fifty_players_click_twice_at_once(club, table):
    players = [table.join(f"Player {number}") for number in range(50)]
    board = await table.referee.slash("traveller group")
    sheets = await club.at_once([(player, board, board.id_of("Roll")) for player in players * 2])
    assert club.dice.rolled == 50 * 12
    assert "50 of 50 finished" in board
    for player, sheet in zip(players * 2, sheets, strict=True):
        assert f"{player.name} · {upp_of(sheet)}" in board


async def test_a_board_left_behind_comes_right_at_the_next_start(club, table):
    board = await table.referee.slash("traveller group")
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001)
    await club.wait(minutes=16)
    sheet = await table.ada.press(board, "Roll")
    assert upp_of(sheet) not in board
    await club.restart()
    assert upp_of(sheet) in board
