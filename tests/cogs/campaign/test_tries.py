"""What a player is allowed and told under a limit or a lock, at a board and away from it."""

import pytest

from tests.harness import taps
from tests.harness.cast import manage
from tests.harness.sights import latest


async def seat_of(table, board, player):
    await table.referee.press(board, "Referee")
    return await table.referee.choose(latest(table.referee), "Absent player or new try", player)


async def abandon_at(board, player):
    draft = await player.press(board, "Roll")
    await player.press(draft, "Abandon", "Abandon it")


async def erase(player):
    await player.press(await player.slash("privacy"), "Erase my data", "Erase it all")


@pytest.fixture
async def board(table):
    await taps.set_limit(table.referee, 1)
    return await table.referee.slash("traveller group", method="full-rearrangement")


@pytest.mark.parametrize("new_try", [False, True])
async def test_one_grant_is_one_try_at_a_board(table, board, new_try):
    await abandon_at(board, table.ada)
    await taps.grant(table.referee, table.ada)
    if new_try:
        await table.referee.press(await seat_of(table, board, table.ada), "New try")
    draft = await table.ada.press(board, "Roll")
    assert "attempt 2" in draft
    assert "try 2" in board
    await table.ada.press(draft, "Abandon", "Abandon it")
    assert "You have had your roll" in await table.ada.press(board, "Roll")
    assert "the limit is 1" in await table.ada.slash("traveller roll")


async def test_a_grant_used_away_from_the_board_is_gone(table, board):
    await abandon_at(board, table.ada)
    await taps.grant(table.referee, table.ada)
    assert "attempt 2" in await table.ada.slash("traveller roll")
    assert "You have had your roll" in await table.ada.press(board, "Roll")


async def test_a_first_seat_and_a_look_at_it_use_no_grant(table, board):
    await table.ada.slash("traveller roll")
    await taps.grant(table.referee, table.ada)
    await table.ada.press(board, "Roll", "Roll")
    assert "2 made, 1 left" in await table.ada.slash("campaign")


async def test_a_grant_serves_a_player_who_erased_their_roll(table, board):
    await abandon_at(board, table.ada)
    await erase(table.ada)
    await taps.grant(table.referee, table.ada)
    assert "attempt 2" in await table.ada.press(board, "Roll")
    assert "none left" in await table.ada.slash("campaign")


async def test_a_grant_in_a_ruleset_that_is_locked_out_says_so(table, board):
    await taps.set_rules(table.referee, "traveller", lock=True)
    grant = await taps.grant(table.referee, table.ada, "exp")
    assert "`/exp roll` is refused" in grant
    assert "locked out" in await table.ada.slash("campaign")
    assert "locked" not in await taps.grant(table.referee, table.ada)


async def test_abandoning_the_last_attempt_warns_first_and_tells_the_truth_after(table):
    await taps.set_limit(table.referee, 2)
    for last in (False, True):
        draft = await table.ada.slash("traveller roll", method="full-rearrangement")
        assert ("your last attempt" in await table.ada.press(draft, "Abandon")) is last
        await table.ada.press(draft, "Abandon it")
        assert ("starts anew" in draft, "then Attempts" in draft) == (not last, last)


async def test_abandoning_in_an_archived_campaign_promises_no_new_roll(table):
    draft = await table.ada.slash("matrix roll")
    await taps.panel(table.referee, "More", "Archive")
    assert "archived" in await table.ada.press(draft, "Abandon")
    assert "starts anew" not in await table.ada.press(draft, "Abandon it")


async def test_an_open_draft_keeps_its_name_and_names_what_it_did_not_use(table):
    await table.ada.slash("traveller roll", method="full-rearrangement", name="Alice")
    again = await table.ada.slash("traveller roll", method="straight", name="*Bob*")
    assert again.raw.embeds[0].title == "Alice"
    assert "Not used, since this draft has its own: the name *Bob* and the method." in again
    assert "Not used" not in await table.ada.slash("traveller roll", name="Alice")
    await table.ada.slash("matrix roll", modifiers="bx")
    assert "its own: trim." in await table.ada.slash("matrix roll", modifiers="bx", trim=1)


async def test_a_lock_and_a_limit_name_the_boards_still_open(table):
    board = await table.referee.slash("exp group")
    await table.referee.slash("group roll", expression="2d6")
    locked = await taps.set_rules(table.referee, "traveller", lock=True)
    locked_again = await taps.panel(table.referee, "Rules", "Unlock", "Lock")
    for reply in (locked, locked_again, await taps.set_limit(table.referee, 0)):
        assert f"/{table.id}/{table.channel.id}/{board.id})" in reply
        assert reply.text.count("https://") == 1
    await table.referee.press(board, "Close")
    assert "Still open" not in await taps.panel(table.referee, "Rules", "Unlock", "Lock")


@pytest.mark.parametrize(
    ("ruleset", "mark"), [("traveller", "attempt 2"), ("exp", "rolled before")]
)
async def test_a_board_marks_a_repeat_roller(table, ruleset, mark):
    board = await table.referee.slash("traveller group")
    await table.ada.slash(f"{ruleset} roll")
    await table.bram.press(board, "Roll")
    assert mark not in board
    await table.ada.press(board, "Roll")
    assert board.text.count(mark) == 1


async def test_players_who_erased_their_data_are_counted_once_and_not_named(table):
    for player in (table.ada, table.bram, table.ada):
        await player.slash("traveller roll")
        await player.slash("exp roll")
        await erase(player)
    report = await taps.panel(table.referee, "Attempts")
    assert "2 players rolled here and then erased" in report
    assert "Ada" not in report
    await table.referee.slash("traveller roll")
    assert "2 players rolled" in await taps.panel(table.referee, "Attempts")


async def test_lock_alone_keeps_the_house_rules_and_any_other_change_is_named(table):
    await taps.set_rules(table.referee, "traveller", method="fudged", out_of_range="cap")
    form = await table.referee.choose(
        await taps.panel(table.referee, "Rules"), taps.RULESET, "traveller"
    )
    locked = await table.referee.fill(form, lock="yes")
    assert all(words in locked for words in ("Fudged", "cap", "Locked."))
    assert "Changed from" not in locked
    assert "Changed from\nTraveller · Fudged" in await taps.set_rules(table.referee, "traveller")


async def test_making_everyone_a_referee_asks_first(table):
    asked = await taps.set_role(table.referee, table.guild.default_role)
    assert asked.private
    assert (await table.ada.slash("traveller group")).private
    assert "every member" in await table.referee.press(asked, "Everyone referees")
    assert not (await table.ada.slash("traveller group")).private


async def test_two_presses_of_post_again_leave_one_board(club, table, board):
    await table.referee.press(board, "Referee")
    panel = latest(table.referee)
    for _ in range(2):
        press = (table.referee, panel, panel.id_of("Post again"))
        await club.at_once([press, press])
    shown = [m for m in table.channel.history(viewer=table.ada.actor) if m.embeds]
    assert len(shown) == 1
    await table.ada.press(latest(table.ada), "Roll")
    assert "choosing" in club.message(table.channel.id, shown[0].id)


async def test_finishing_for_a_player_leaves_the_dice_theirs(table, board):
    await table.ada.press(board, "Roll")
    await table.referee.press(await seat_of(table, board, table.ada), "Finish for them")
    assert "Rolled by Ada" in await table.ada.slash("character show")
    assert "finished by the referee" in board
    assert "rolled by" not in await taps.attempts_of(table.referee, table.ada)


async def test_npcs_made_by_hand_are_numbered(table):
    async def by_hand(**options):
        return await table.referee.slash("traveller npc", by_hand=True, name="Guard", **options)

    assert [(await by_hand()).raw.embeds[0].title for _ in range(2)] == ["Guard", "Guard 2"]
    draft = await by_hand(method="limited-rearrangement")
    await table.referee.slash("traveller npc", name="Guard")
    assert "Guard 4" in await table.referee.press(draft, draft.buttons[0])


async def test_an_unsaved_race_points_to_attributes_where_they_would_work(table):
    assert "attributes option works alone" in await table.ada.slash("rifts roll", race="Elf")
    await taps.set_rules(table.referee, "rifts", lock=True)
    assert "works alone" not in await table.ada.slash("rifts roll", race="Elf")


@pytest.mark.parametrize(("race", "tier"), [("Elf", "Not evolved"), ("human", "Normal human")])
async def test_only_a_human_is_a_normal_human(club, table, race, tier):
    await table.referee.slash("rifts race", name="Elf", attributes="PB:4d6", evolution=True)
    club.dice.load(*[3] * (33 if race == "Elf" else 32), 50, 90)
    sheet = await table.ada.slash("rifts roll", race=race, class_="scholar")
    assert tier in sheet.raw.embeds[0].description
    assert ("Normal human" in sheet) is (race == "human")


async def test_a_grant_used_at_a_board_under_the_limit_takes_no_other_attempt(table, board):
    ada = table.ada
    await taps.set_limit(table.referee, 2)
    await abandon_at(board, ada)
    assert "1 made, 2 left" in await taps.grant(table.referee, ada)
    await abandon_at(board, ada)
    assert "2 made, 1 left" in await ada.slash("campaign")
    assert "You have had your roll" in await ada.press(board, "Roll")
    assert "attempt 3" in await ada.slash("traveller roll")
    assert "the limit is 2" in await ada.slash("traveller roll")


async def test_deleting_warns_when_no_attempt_is_left(table):
    ada, referee, warning = table.ada, table.referee, "Ada has no attempt left"
    await taps.set_limit(referee, 1)
    await ada.slash("traveller roll", name="Kell")
    assert warning in await ada.slash("character delete")
    assert warning in await manage(referee, "Kell", "Delete")
    await taps.grant(referee, ada)
    assert warning not in await ada.slash("character delete")
    await taps.set_limit(referee, 0)
    await referee.slash("traveller npc", name="Guard")
    assert "no attempt left" not in await referee.slash("character delete", name="Guard")
