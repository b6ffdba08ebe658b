"""Death, the party's history, and replacements."""

from bot.interactions.routes import custom_id
from tests.harness import taps
from tests.harness.cast import active, enter, make_active, manage, manage_panel, restore
from tests.harness.records import query
from tests.harness.sights import fits


async def kill(member, name, cause=""):
    return await member.submit(await manage(member, name, "Died"), cause)


async def under_a_limit(table):
    await taps.set_limit(table.referee, 1)
    await table.ada.slash("traveller roll", name="Kell")


async def is_refused(player):
    return "the limit is" in await player.slash("traveller roll")


async def test_a_confirmed_death_allows_one_replacement_which_is_no_reroll(club, table):
    ada, referee = table.ada, table.referee
    await under_a_limit(table)
    notice = await kill(ada, "Kell", "Shot at *Regina* @everyone")
    assert not notice.private
    assert "once a referee taps Confirm death" in await ada.slash("traveller roll")
    await club.restart()
    assert "Only a referee" in await ada.press(notice, "Confirm death")
    assert "Ada may make a replacement" in await referee.press(notice, *["Confirm death"] * 2)
    assert "1 replacement owed" in await taps.panel(referee, "Attempts")
    sheet = await ada.slash("traveller roll", name="Mira")
    assert "replaces Kell" in sheet
    assert "attempt" not in sheet
    assert await is_refused(ada)
    record = await taps.attempts_of(referee, ada)
    for words in ("1 made", "1 replacement for the dead", "Replacement for #1 · Traveller"):
        assert words in record
    assert "Attempt 2" not in record
    history = await table.bram.press(await table.bram.slash("party"), "History: 1 dead")
    assert "Kell #1 · Ada" in history
    assert "Shot at *Regina*" in history


async def test_an_abandoned_replacement_is_spent_and_stays_on_record(table):
    await under_a_limit(table)
    await kill(table.referee, "Kell")
    draft = await table.ada.slash("traveller roll", method="full-rearrangement")
    assert "replaces #1" in draft
    await table.ada.press(draft, "Abandon")
    await table.ada.press(draft, next(one for one in draft.buttons if "Abandon" in one))
    assert await is_refused(table.ada)
    record = await taps.attempts_of(table.referee, table.ada)
    assert "Replacement for #1 · Traveller · abandoned" in record


async def test_a_replacement_without_dice_is_used_up_too(table):
    await enter(table.ada, "classic", "Kell", "Str 9, Dex 9, Con 9, Int 9, Wis 9, Cha 9")
    await taps.set_limit(table.referee, 0)
    await kill(table.referee, "Kell")
    await table.ada.slash("character delete", name="Kell")
    draft = await table.ada.slash("classic roll", method="standard-array")
    await table.ada.press(draft, "15", "14", "13", "12", "10", "Confirm")
    assert "replaces Kell" in await table.ada.slash("character show")
    assert "only when the referee" in await table.ada.slash("classic roll", method="standard-array")


async def test_a_replacement_at_a_board_is_not_marked_as_a_repeat(table):
    await under_a_limit(table)
    await kill(table.referee, "Kell")
    board = await table.referee.slash("traveller group")
    await table.ada.press(board, "Roll")
    assert "replaces Kell" in await table.ada.slash("character show")
    assert "attempt" not in board
    assert await is_refused(table.ada)


async def test_undoing_a_slip_puts_all_back(table):
    ada, referee = table.ada, table.referee
    for name in ("Kell", "Spare"):
        await enter(ada, "traveller", name)
    await make_active(ada, "Kell")
    await taps.set_limit(referee, 0)
    notice = await kill(referee, "Kell")
    assert "Ada's active character is Spare" in notice
    assert "Only a referee" in await ada.press(notice, "Undo")
    assert "Only a referee" in await restore(ada, name="Kell")
    assert "Not dead after all" in await referee.press(notice, "Undo")
    assert await active(ada) == "Kell"
    assert "only when the referee" in await ada.slash("traveller roll")
    assert "History: 1 dead" not in (await ada.slash("party")).buttons
    notice = await kill(ada, "Kell")
    await restore(ada, name="Kell")
    assert "is not dead" in await referee.press(notice, "Confirm death")


async def test_a_followers_replacement_follows_unless_it_is_withdrawn(table):
    for name in ("Kell", "Porter"):
        await enter(table.ada, "traveller", name)
    await manage(table.ada, "Porter", "In play too")
    await kill(table.referee, "Porter")
    await table.ada.slash("traveller roll", name="Mule")
    assert await active(table.ada) == "Kell"
    notice = await kill(table.referee, "Mule")
    assert "No replacement is owed" in await table.referee.press(notice, "No replacement")
    assert "attempt 1" in await table.ada.slash("traveller roll")


async def test_a_death_by_the_rules_is_marked_and_can_be_reversed_or_confirmed(table):
    ada, referee = table.ada, table.referee
    await enter(ada, "exp", "Ecks")
    await taps.set_limit(table.referee, 0)
    slip = await ada.slash("set", changes="HPS-100")
    assert "History: 1 dead" in (await ada.slash("party")).buttons
    await referee.press(slip, "Undo")
    assert "History: 1 dead" not in (await ada.slash("party")).buttons
    blow = await referee.slash("exp damage", amount=100, player=ada)
    panel = await manage_panel(ada, "Ecks")
    assert "Restore" not in panel.buttons
    assert "dead by the rules" in await ada.press_id(panel, custom_id("restore", 1))
    await referee.press(blow, "Confirm death")
    empty = await ada.slash("party")
    assert "Nobody has a character" in empty
    assert "Died by the rules" in await ada.press(empty, "History: 1 dead")
    assert "replaces Ecks" in await ada.slash("exp roll")


async def test_a_hidden_npc_dies_in_private_and_outside_the_history(table):
    await enter(table.referee, "traveller", "Baron", hidden=True)
    notice = await kill(table.referee, "Baron")
    assert notice.private
    assert notice.buttons == ["Undo"]
    assert (await table.ada.slash("party")).buttons == ["Party sheet"]


async def test_a_long_history_is_paged(table):
    rows = b"Name,UPP,Dead\n" + (b"_" * 50 + b",777777,yes\n") * 11
    await table.ada.slash("character import", file=("a.csv", rows))
    history = await table.ada.press(await table.ada.slash("party"), "History: 11 dead")
    assert fits(history)
    assert (await table.ada.press(history, "Next")).text.count("unconfirmed") == 1


async def test_erasing_takes_the_dead_and_what_is_owed(club, table):
    await under_a_limit(table)
    await kill(table.referee, "Kell")
    await table.ada.press(await table.ada.slash("privacy"), "Erase my data", "Erase it all")
    assert (await table.bram.slash("party")).buttons == ["Party sheet"]
    assert query(club.location, "SELECT count(*) FROM replacements") == [(0,)]
