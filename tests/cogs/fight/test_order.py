"""Starting a fight, its public order, and its turns."""

import pytest

from tests.cogs.character.test_deaths import kill
from tests.cogs.fight.fighting import gather, hit, lines, monsters, pick, start, title
from tests.harness import taps
from tests.harness.cast import add_game, enter, hide, manage, turn_notices_on
from tests.harness.sights import crowd, fits, latest

KELL_FIRST = (18, 10, 12, 2)
"""Kell, Goblin 1, Vex and Goblin 2."""


@pytest.fixture
async def view(table):
    return await gather(table)


@pytest.fixture
async def order(table, view):
    return await start(table, view, *KELL_FIRST)


async def test_the_order_is_public_follows_play_and_outlasts_a_restart(club, table, view):
    order = await start(table, view, 14, 5, 15, 7)
    assert not order.private and "Round 1 · Kell\nWaiting for Ada." in order
    assert lines(order) == [
        "▶️ 17 (tie, +3) Kell · HP 12/12",
        "⬜ 17 (tie) Goblin 1 · unhurt",
        "⬜ 9 Goblin 2 · unhurt",
        "⬜ 8 Vex · HP 12/12",
    ]
    await club.restart()
    await hit(table, view, "Goblin 1", "3")
    await hit(table, view, "Goblin 2", "7")
    await table.bram.slash("set", changes="HP-4, +prone")
    await table.ada.press(order, "End turn")
    assert lines(order)[1:] == [
        "▶️ 17 (tie) Goblin 1 · hurt",
        "🔻 9 Goblin 2 · down",
        "⬜ 8 Vex · HP 8/12 · prone",
    ]
    await table.referee.press(order, "End turn")
    assert title(order) == "Round 1 · Vex"
    copy = await table.bram.slash("fight")
    assert copy.private and copy.text == order.text
    await table.bram.press(copy, "End turn")
    assert title(order) == title(copy) == "Round 2 · Kell"


async def test_every_die_is_on_record_and_a_hidden_npcs_only_for_referees(table, order):
    assert "21 = (18) + 3" in (seen := await table.ada.slash("rolls")) and "Goblin" not in seen
    assert "14 = (12) + 2" in await table.referee.slash("rolls")


async def test_only_its_player_or_a_referee_ends_a_turn(table, order):
    assert "waiting for Kell" in await table.bram.press(order, "End turn")
    await table.referee.press(order, "End turn")
    assert "waiting for Goblin 1" in await table.ada.press(order, "End turn")
    assert title(order) == "Round 1 · Goblin 1"


async def test_fifty_taps_at_once_end_one_turn(club, table, order):
    tappers = [table.ada, table.referee] * 25
    answers = await club.at_once([(one, order, order.id_of("End turn")) for one in tappers])
    assert title(order) == "Round 1 · Goblin 1"
    assert sum(one is not None and "That turn has ended" in one for one in answers) == 49


async def test_a_double_tap_ends_one_turn_though_the_order_was_painted_between(club, table, order):
    club.bot.board_pace = 60
    await club.wait(minutes=2)
    await table.referee.press(order, "End turn")
    assert "double tap" in await table.referee.press(order, "End turn")
    await club.wait(minutes=2)
    await table.referee.press(order, "End turn")
    assert title(order) == "Round 1 · Vex"


async def test_a_double_tap_on_other_ways_starts_no_fight(club, table):
    view = await gather(table)
    club.bot.board_pace = 60
    await table.referee.press(view, "Other ways")
    assert "double tap" in await table.referee.press(view, "Players first")
    await club.wait(minutes=2)
    assert title(await table.referee.press(view, "Players first")) == "Round 1 · Players"


async def test_a_side_ends_when_each_of_its_players_has_in_any_order(club, table):
    view = await gather(table, "old-school-essentials")
    assert "each side rolls 1d6, every round" in view
    order = await start(table, view, 3, 3, 5, 2)
    assert "Round 1 · Players\nWaiting for Ada and Bram." in order and "rolled 5" in order
    button = order.id_of("End turn")
    await table.bram.press_id(order, button)
    assert "waiting for Kell" in await table.bram.press_id(order, button)
    await table.ada.press_id(order, button)
    assert title(order) == "Round 1 · NPCs"
    club.dice.load(1, 6)
    await table.referee.press(order, "End turn")
    assert title(order) == "Round 2 · NPCs"
    await table.referee.press(order, "End turn")
    await table.ada.press(order, "End turn")
    club.dice.load(6, 1)
    await table.referee.press(order, "End turn")
    assert title(order) == "Round 3 · Players"


@pytest.mark.parametrize(
    ("game", "scores", "faces", "shown"),
    [
        ("traveller", "7A7777", (1, 1, 2, 2, 6, 6, 1, 2), "12 Goblin 1|6 Vex|4 Kell|3 Goblin 2"),
        ("rifts", None, (3, 9, 20, 1), "20 Goblin 1|9 Vex|3 Kell|1 Goblin 2"),
        ("exp", None, (3, 9, 20, 1), "35 Goblin 1|20 Vex|16 Goblin 2|14 Kell"),
        ("cairn", "10 10 10", (15, 4), "The quick|Vex|NPCs|Goblin 1|Goblin 2|Players|Kell"),
        ("knave", "1 1 1 1 1 1", (3,), "NPCs|Goblin 1|Goblin 2|rolled 3|Kell|Vex"),
        ("adnd-2e", "9 9 9 9 9 9", (7, 2), "rolled 2|Goblin 1|Goblin 2|rolled 7|Kell|Vex"),
        ("matrix", None, (6, 1), "rolled 6|Kell|Vex|rolled 1|Goblin 1|Goblin 2"),
        ("call-of-cthulhu", "50 " * 8, (), "50 (tie) Kell|50 (tie) Vex|⬜ Goblin 1|⬜ Goblin 2"),
    ],
)
async def test_each_game_has_its_own_initiative(club, table, game, scores, faces, shown):
    view = await gather(table, game, scores, "HP 7, Dex 14", kit="Gold=1")
    before = club.dice.rolled
    order = await start(table, view, *faces)
    assert club.dice.rolled - before == len(faces)
    rows = [line for line in lines(order) if "each round" not in line]
    for line, words in zip(rows, shown.split("|"), strict=True):
        assert words in line, order


async def test_a_characters_own_initiative_comes_before_its_games(table):
    view = await gather(table, "rifts", None, "SDC 20, HP 7, Init +4", kit="Initiative=2")
    await table.bram.slash("set", changes="Initiative=, Initiative=[2d20kh1]")
    order = await start(table, view, 10, 1, 19, 10, 2)
    assert [line.split()[1] for line in lines(order)] == ["19", "14", "12", "6"]


async def test_a_referees_own_game_says_how_its_fights_go(table):
    game = 'name = "Duel"\n[fight]\nsides = "{}"\nlowest = true\n'
    assert "no names or repeats" in await add_game(table.referee, game.format("d6+{Dex}"))
    await add_game(table.referee, game.format("2d4"))
    assert "by 2d4, the lowest first" in await table.ada.slash("game show", game="Duel")
    await table.ada.slash("game roll", game="Duel", name="Kell")
    order = await start(table, await table.referee.slash("fight"), 4, 4, 1, 1)
    assert lines(order)[0] == "__Players__ · rolled 8"


async def test_a_check_with_no_target_starts_a_fight_with_its_totals(club, table, view):
    referee = table.referee
    club.dice.load(16)
    check = await referee.slash("group roll", expression="Initiative", npcs="Goblin 1")
    club.dice.load(4, 10, 1)
    await table.ada.press(check, "Roll")
    assert "Only a referee" in await table.ada.press(check, "Start fight")
    order = await referee.press(check, "Start fight")
    assert [line.split(" · ")[0][2:].strip() for line in lines(order)] == [
        *("18 Goblin 1", "13 Vex", "7 Kell", "3 Goblin 2")
    ]
    assert "Roll" not in check.buttons
    assert "A fight is on already" in await referee.press(check, "Start fight")
    for more in ({"expression": "d20 10+"}, {"expression": "d20", "secret": True}):
        other = await referee.slash("group roll", **more)
        await table.ada.press(other, "Roll")
        assert "Start fight" not in other.buttons


async def test_the_down_are_passed_over_unless_they_have_something_to_do(table, view, order):
    await hit(table, view, "Goblin 1", "7")
    await hit(table, view, "Vex", "12")
    await table.ada.press(order, "End turn")
    assert "▶️ 13 Vex · HP 0/12 · down · Death save" in order
    await table.bram.slash("set", changes="+stable")
    for _ in range(3):
        await table.referee.press(order, "End turn")
    assert title(order) == "Round 2 · Goblin 2"


async def test_a_fight_goes_on_when_whoever_was_up_has_gone(table, view, order):
    await kill(table.referee, "Kell")
    assert "Kell" not in order and "Nobody can take this turn" in order
    await table.ada.press(order, "End turn")
    assert title(order) == "Round 1 · Goblin 1"
    await hit(table, view, "Goblin 1", "7")
    await pick(table.referee, view, "Mark as dead", "Goblin 1")
    assert title(order) == "Round 1 · Vex"
    await table.bram.press(await table.bram.slash("character delete"), "Delete it")
    assert "Vex" not in order


async def test_erasing_ones_data_takes_ones_character_off_the_order(table, order):
    asked = await table.ada.press(await table.ada.slash("privacy"), "Erase my data")
    await table.ada.press(asked, next(one for one in asked.buttons if "rase" in one))
    assert "Kell" not in order and "Ada" not in order


async def test_conditions_count_down_as_their_bearers_turn_ends(table, view, order):
    await table.ada.slash("set", changes="+poisoned 2 rounds, +prone")
    await hit(table, view, "Goblin 1", "+blinded 1 round")
    assert "Goblin 1 · unhurt · blinded\n" in order
    await table.ada.press(order, "End turn")
    assert "poisoned (1 round), prone" in order
    told = await table.referee.press(order, "End turn")
    assert told.text == "Goblin 1: Condition ended: blinded" and not told.private
    await table.referee.press(order, "End turn", "End turn")
    assert "Condition ended: poisoned" in await table.ada.press(order, "End turn")
    assert "Conditions: prone\n" in await table.ada.slash("character show")
    await table.referee.press(view, "Refresh", "Go back")
    assert "▶️ 21 Kell · HP 12/12 · poisoned (1 round), prone" in order


async def test_going_back_over_a_round_brings_back_its_order_and_time(club, table):
    view = await gather(table, "exp", None, "HP 7", kit="Gold=1")
    await table.bram.slash("exp damage", amount=31)
    order = await start(table, view, 20, 10, 5, 1)
    await table.referee.press(order, "End turn", "End turn")
    before = order.text
    club.dice.load(1, 2, 3, 20)
    await table.referee.press(order, "End turn")
    assert title(order) == "Round 2 · Goblin 2" and "dies in 74 units" in order
    button = (await table.referee.press(view, "Refresh")).id_of("Go back")
    await table.referee.press_id(view, button)
    assert "nothing was taken back" in await table.referee.press_id(view, button)
    assert order.text == before and "dies in 75 units" in order


async def test_rounds_pass_exps_time_until_the_stunned_may_recover(club, table):
    await enter(table.ada, "exp", "Ecks")
    await enter(table.bram, "exp", "Wye")
    club.dice.load(100)
    await table.ada.slash("exp damage", amount=18)
    await table.bram.slash("exp damage", amount=31)
    order = await start(table, await table.referee.slash("fight"))
    assert "waiting for the referee" in await table.join("Cy").press(order, "End turn")
    told = []
    while "Recover" not in order.buttons:
        assert "Nobody can take this turn" in order and len(told) < 30
        told.append(await table.ada.press(order, "End turn"))
    bled = [one for one in told if one and "Wye: 1 unit passes. Bled 1 HPS" in one]
    assert len(told) == 10 and [one.buttons for one in bled] == [["Treat"]] * 2
    club.dice.load(1)
    assert "made" in await table.ada.press(order, "Recover")
    assert "Ecks · HPS 12/30\n" in order


async def test_moving_someone_gains_and_loses_no_turn(table, view, order):
    referee = table.referee

    async def move(name):
        await pick(referee, await referee.press(view, "Refresh", "Order"), "Move someone", name)

    await move("Kell")
    await pick(referee, view, "Before…", "Before Goblin 2")
    assert title(order) == "Round 1 · Goblin 1"
    await referee.press(order, "End turn")
    await move("Goblin 1")
    await referee.press(view, "Last")
    seen = []
    for _ in range(7):
        seen.append(title(order).split(" · ")[1])
        await referee.press(order, "End turn")
    assert seen == ["Vex", "Kell", "Goblin 2", "Vex", "Kell", "Goblin 2", "Goblin 1"]


async def test_an_ally_joins_the_players_side_and_stays_there(table, view):
    referee = table.referee
    order = await start(table, view, way="NPCs first")
    await pick(referee, await referee.press(view, "Order"), "Move someone", "Goblin 2")
    await referee.press(view, "Join: Players")
    await pick(referee, await referee.press(view, "Order"), "Move someone", "Kell")
    await referee.press(view, "Their side goes first")
    assert "Players\nWaiting for Ada, Bram and the referee." in order
    await referee.press(view, "Order", "Roll each round")
    table.club.dice.load(6, 1)
    await referee.press(order, "End turn")
    assert "Waiting for Ada and Bram." in order
    await referee.press(order, "End turn", "End turn")
    assert "Round 2 · Players\nWaiting for Ada, Bram and the referee." in order


async def test_latecomers_roll_and_wait_if_their_place_has_gone_by(club, table, view, order):
    await table.ada.press(order, "End turn")
    await monsters(table, "HP 11", name="Wolf")
    club.dice.load(20, 8)
    await table.referee.slash("fight", add="Wolf*")
    assert lines(order)[1] == "✅ 20 Wolf 1 · unhurt" and lines(order)[4] == "⬜ 8 Wolf 2 · unhurt"
    await enter(table.join("Cy"), "5e", "Odo", "9 9 9 9 9 9")
    assert "Odo" not in order
    await pick(table.referee, await table.referee.press(view, "Add or remove"), "Add some", "Odo")
    await table.referee.press(view, "Add or remove")
    await pick(table.referee, view, "Take some out", "Goblin 1", "Odo")
    assert title(order) == "Round 1 · Vex" and "Goblin 1" not in order


async def test_posting_again_and_ending(table, view, order):
    stale = order.id_of("End turn")
    again = await table.referee.press(view, "Order", "Post again")
    assert order.id not in [one.id for one in table.channel.history()] and not again.private
    await table.referee.press(view, "Back", "Add or remove", "End the fight", "End it")
    assert again.text == "The fight is over\nIt lasted 1 round." and not again.buttons
    assert "That fight is over" in await table.ada.press_id(again, stale)
    assert "No fight is on" in await table.ada.slash("fight")
    assert "Goblin" not in await start(table, await table.referee.slash("fight"))


async def test_with_notices_on_whoever_is_next_is_pinged(club, table, view):
    await turn_notices_on(table.referee)

    def pinged():
        return [(one.news, one.users) for one in club.pings.take()]

    await start(table, view, *KELL_FIRST)
    order = club.message(table.channel.id, table.channel.history()[-2].id)
    assert pinged() == [("it is your turn", {table.ada.id})]
    await table.ada.press(order, "End turn")
    assert pinged() == [("it is your turn", {table.referee.id})]
    await table.referee.press(order, "End turn")
    assert pinged() == [("it is your turn", {table.bram.id})]
    await table.referee.press(view, "Refresh", "Order", "Nudge")
    assert pinged() == [("it is your turn", {table.bram.id})]
    await table.referee.press(order, "End turn")
    assert pinged() == []


async def test_a_hidden_npc_with_a_bare_number_of_hit_points_is_seen_to_be_hurt(club, table):
    await enter(table.ada, "classic", "Ogre")
    hide(club, "Ogre")
    order = await start(table, view := await table.referee.slash("fight", add="Ogre"))
    for typed, word in (("HP=19", "unhurt"), ("HP-3", "hurt"), ("+3", "unhurt"), ("19", "down")):
        await hit(table, view, "Ogre", typed)
        assert lines(order)[1].endswith(f"Ogre · {word}")


@pytest.mark.parametrize(("players", "npcs"), [(20, 20), (50, 50)])
async def test_a_long_order_of_the_worst_names_fits(table, players, npcs):
    referee = table.referee
    await taps.set_rules(referee, "traveller")
    for player in crowd(table, players):
        await enter(player, "traveller", f"{'*_' * 20} {player.name[-4:]}")
    await referee.slash("traveller npc", name="_*" * 22, count=npcs)
    worst = f'+"{"*_" * 45}a" 999 rounds, +"{"_*" * 40}b"'
    for name in ("party", "_*"):
        assert "Condition" in await referee.slash("set", changes=worst, name=name)
    order = await start(table, view := await referee.slash("fight", add="_*"))
    assert fits(order) and fits(view)
    assert sum(line[:1] in "▶⬜" for line in order.text.splitlines() if line) == players + npcs
    await referee.press(view, "Order")
    await referee.choose(view, "Move someone", view.controls[0]["options"][0]["value"])
    assert sum(len(one.get("options", ())) for one in view.controls) == players + npcs - 1
    await referee.slash("traveller npc", name="Extra")
    assert ("An order holds 100" in await referee.slash("fight", add="Extra")) == (npcs == 50)


async def test_sheet_opens_the_rolls_of_those_whose_turn_it_is(table, view):
    await enter(table.ada, "5e", "Hound", "9 9 9 9 9 9")
    await manage(table.ada, "Kell", "In play too")
    order = await start(table, view, way="NPCs first")
    assert title(await table.bram.press(order, "Sheet")) == "Vex"
    for member, names in (
        (table.ada, ("Kell", "Hound")),
        (table.referee, ("Goblin 1", "Goblin 2")),
    ):
        shown = await member.press(order, "Sheet")
        menus = [one["placeholder"] for one in shown.controls]
        assert shown.private and menus == [*(f"{one} rolls…" for one in names), "Open a sheet"]
    assert "no character in this fight" in await table.join("Cy").press(order, "Sheet")
    assert latest(table.bram).private


async def test_a_monster_rolls_its_games_dice_when_the_fight_starts_from_a_check(club, table):
    await gather(table, "traveller", None, "HP 7", kit="Gold=1")
    club.dice.load(6, 6)
    check = await table.referee.slash("group roll", expression="Initiative", npcs="Goblin 1")
    assert "Goblin 1 · 12" in check
    club.dice.load(3, 3, 4, 4, 1, 1)
    order = await table.referee.press(check, "Start fight")
    assert "12 Goblin 1" in order and " 2 Goblin 2" in order


async def test_a_visitor_rolls_as_the_party_does(table):
    view = await gather(table, "cairn", "12 12 12", "HP 7", kit="Gold=1")
    await enter(table.join("Cy"), "5e", "Odo", "9 9 9 9 9 9")
    order = await start(table, view, 2, 10, 19)
    assert [line.split(" · ")[0].strip("_▶️⬜ ") for line in lines(order)] == [
        *("The quick", "Kell", "NPCs", "Goblin 1", "Goblin 2", "Players", "Odo", "Vex")
    ]


async def test_no_tie_gives_away_a_hidden_score(table):
    view = await gather(table, "call-of-cthulhu", "65 " * 8, "HP 7, Dex 65", kit="Gold=1")
    await table.bram.slash("set", changes="Dex-5")
    assert "tie" not in (order := await start(table, view)) and order.text.count("65") == 1


async def test_the_lowest_goes_first_where_the_game_says(table):
    view = await gather(table, "adnd-2e", "9 9 9 9 9 9")
    order = await start(table, view, 7, 1, 4, 9, way="Each rolls")
    assert [line.split()[1] for line in lines(order)[:4]] == ["1", "4", "7", "9"]


async def test_one_who_is_healed_or_felled_in_their_sides_turn(table, view):
    await table.bram.slash("set", changes="HP=0, +stable")
    order = await start(table, view, way="Players first")
    await table.bram.slash("set", changes="HP+5")
    await table.ada.press(order, "End turn")
    assert "Players\nWaiting for Bram." in order
    await table.referee.press(order, "End turn", "End turn")
    await table.bram.slash("set", changes="HP=0")
    await table.ada.press(order, "End turn")
    assert title(order) == "Round 2 · NPCs"


async def test_going_back_gives_a_latecomer_no_earlier_turn(club, table, view, order):
    await table.referee.press(order, *["End turn"] * 4)
    await monsters(table, "HP 11", 1, "Wolf")
    club.dice.load(9)
    await table.referee.press(await table.referee.slash("fight", add="Wolf"), "Go back", "End turn")
    assert title(order) == "Round 2 · Kell"


async def test_stale_buttons_in_the_view_do_nothing_to_a_later_turn_or_fight(table, view, order):
    referee = table.referee
    await table.ada.press(order, "End turn")
    assert "That turn has ended" in await referee.press(view, "End turn")
    assert "▶️ 14 Goblin 1" in view
    other = await referee.press(await referee.slash("fight"), "Add or remove", "End the fight")
    await referee.press(view, "Add or remove", "End the fight", "End it")
    later = await start(table, await referee.slash("fight"))
    assert "Another fight has started" in await referee.press(other, "End it")
    assert "End turn" in later.buttons
