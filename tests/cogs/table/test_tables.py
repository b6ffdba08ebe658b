"""A campaign's tables: saving, rolling, applying, secrecy and limits."""

import textwrap

import pytest

from bot.game.tables import saving
from tests.bot.interactions.test_second_tap import tap
from tests.harness import taps
from tests.harness.cast import add_game, add_table, enter, open_to_players, second_campaign

LOOT = "1-3 Dust\n4-5 [[1d4]] flasks\n6 A purse => Gold+10, Gear+Purse"
SKILLS = "1 +1 Str\n2 Dex +1\n3 Pilot\n4 Gun Combat-1\n5 Ship's Boat\n6 -1 Soc"


def file_of(club, message):
    return club.env.backend.cdn.get(message.raw.attachments[0].url).decode()


async def test_a_d100_table_from_a_page_is_ready_in_one_command_and_one_paste(club, table):
    rows = [
        f"{low:02}–{(low + 3) % 100:02} Traveller {chr(65 + low // 4)} is on the road with a cart"
        f" and {low + 7} goats to sell at the fair"
        for low in range(1, 100, 4)
    ]
    page = "\n".join(["Encounters", "d% Result", *(textwrap.fill(one, 49) for one in rows)])
    assert "\n8 goats" in page
    saved = await add_table(table.referee, "Road", page)
    assert saved.private and "25 rows" in saved
    club.dice.load(100)
    rolled = await table.referee.slash("roll", expression="road")
    assert "> Traveller Y is on the road with a cart and 104 goats to sell at the fair" in rolled


async def test_a_paste_that_fills_the_box_is_refused_and_handed_back(club, table):
    rows = "\n".join(f"{n} A row that goes on for a good while, number {n}" for n in range(1, 101))
    refused = await add_table(table.referee, "Long", rows[:4000])
    assert "cut off" in refused and file_of(club, refused) == rows[:4000]
    form, cut = await table.referee.press(refused, "Open the form again"), rows.index("\n70 ")
    assert "100 rows" in await table.referee.fill(form, rows=rows[:cut], more=rows[cut:])
    again = await table.referee.slash("table", name="long")
    assert f"{again.shown['rows']}\n{again.shown['more']}" == rows


async def test_dice_are_asked_for_where_the_rows_do_not_tell(club, table):
    rows = "\n".join(f"{n} Benefit {chr(64 + n)}" for n in range(1, 8))
    assert "does not say what to roll" in await add_table(table.referee, "Cash", rows)
    assert "only with a bonus" in await add_table(table.referee, "Cash", rows, dice="1d6")
    club.dice.load(6)
    assert "> Benefit G" in await table.referee.slash("roll", expression="Cash+1")
    assert "rows run from 1 to 7" in await add_table(table.referee, "Cash", rows, dice="d20")


async def test_dice_that_follow_from_the_rows_follow_an_edit(table):
    await add_table(table.referee, "Loot", LOOT)
    assert "1d8 · 4 rows" in await add_table(table.referee, "loot", f"{LOOT}\n7-8 Gems")


async def test_a_form_that_another_referee_has_overtaken_saves_nothing(table):
    form = await table.referee.slash("table", name="Loot")
    await add_table(table.referee, "Loot", LOOT)
    refused = await table.referee.fill(form, rows="Mine\nOwn")
    assert "changed in the meantime" in refused and "Mine\nOwn" in refused


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("1 A => Str+1\n2 B", "Row 1: Does Str+1 raise the score, or heal it? Write Str.max+1 or"),
        ("1 A\n2 B => Axe=1d6", "Row 2: Is “1d6” a roll to save as Axe, or one to make each time?"),
        ("1 A\n2 B => wibble", "Row 2: “wibble” is not a change"),
        ("1 [[2d0]] rats\n2 B", "Row 1: There is no such die"),
        ("1-2 A\n4-6 B", "Rows 1-2 and 4-6 leave out 3"),
    ],
)
async def test_a_mistake_is_refused_by_row(table, rows, cause):
    assert cause in await add_table(table.referee, "Bad", rows)
    assert "Nothing here yet" in await table.referee.slash("table")


async def test_a_travellers_skill_level_in_a_row_is_asked_about(table):
    await enter(table.ada, "traveller")
    assert "Write Pilot=1 or Pilot-=1" in await add_table(table.referee, "T", "A => Pilot-1\nB")


async def test_a_secret_table_does_not_exist_for_players_until_it_is_opened(club, table):
    ada, referee = table.ada, table.referee
    await enter(ada, "matrix")

    async def seen():
        answers = [await ada.slash("table"), await ada.slash("table", name="hoard")]
        answers += [await ada.slash("roll", expression=it) for it in ("hoard", "hoart")]
        answers.append(await ada.slash("set", changes="Gold=roll {hoard}"))
        lists = [
            await ada.suggestions(*it, "ho") for it in (("roll", "expression"), ("table", "name"))
        ]
        return [*(one.text for one in answers), *map(list, lists)]

    before = await seen()
    shown = await add_table(referee, "Hoard", "Rubies\nPearls")
    assert await seen() == before
    assert "Hoard" in await referee.suggestions("roll", "expression", "ho")
    club.dice.load(1)
    rolled = await referee.slash("roll", expression="Hoard")
    assert "Rubies" in rolled and not rolled.private
    assert (await ada.press(rolled, "Roll again")).private

    await referee.press(shown, "Open to players")
    assert "Hoard" in await ada.suggestions("roll", "expression", "ho")
    read = await ada.slash("table", name="hoard")
    assert "Pearls" in read and "Edit" not in read.buttons
    club.dice.load(2)
    assert "> Pearls" in await table.bram.slash("roll", expression="hoards")
    hiding = next(one for one in shown.controls if one["label"] == "Make secret")
    assert not {"Open to players", "Remove"} & {
        one["label"] for one in await tap(referee, shown, hiding)
    }
    assert "Hoard" not in await ada.slash("table")


async def test_a_table_belongs_to_its_campaign(table):
    channel, rival = await second_campaign(table)
    await open_to_players(table.referee, await add_table(table.referee, "Loot", LOOT))
    assert "not dice" in await rival.slash("roll", expression="Loot", where=channel)


async def test_a_blind_roll_shows_its_row_only_to_referees(club, table):
    await enter(table.ada, "matrix")
    await open_to_players(table.referee, await add_table(table.referee, "Loot", LOOT))
    club.dice.load(6)
    await table.ada.slash("roll", expression="Loot", visibility="blind")
    assert "purse" not in await table.ada.slash("rolls")
    assert "A purse" in await table.referee.slash("rolls")


async def test_each_roll_is_applied_once_whatever_came_after_it(club, table):
    ada, referee = table.ada, table.referee
    await enter(ada, "matrix")
    await add_table(referee, "Loot", LOOT)
    club.dice.load(6, 6)
    first, second = [await referee.slash("roll", expression="Loot", character="Kell") for _ in "12"]
    await club.restart()
    assert "belongs to Ada" in await table.bram.press(first, "Apply")
    taps_at_once = [(one, first, first.id_of("Apply")) for one in (ada, referee)]
    answers = await club.at_once(taps_at_once)
    assert sorted("Gold 10 (new)" in one for one in answers) == [False, True]
    assert "Gold 10 → 20" in await ada.press(second, "Apply")
    assert "Purse, Purse" in await ada.slash("character show")


async def test_an_open_table_draws_on_a_secret_one_and_keeps_what_it_cannot_roll(club, table):
    await add_table(table.referee, "Gem", "1 Ruby\n2-3 Opal\n4 Pearl")
    saved = await add_table(table.referee, "Chest", "[[Gem+1]], [[Map]] and [[1d4+{Luck}]]\nDust")
    assert "no table “Map” yet" in saved
    await open_to_players(table.referee, saved)
    club.dice.load(1, 3)
    assert "> Pearl, [[Map]] and [[1d4+{Luck}]]" in await table.ada.slash(
        "roll", expression="Chest"
    )


async def test_a_table_that_holds_itself_ends(club, table):
    await add_table(table.referee, "Echo", "1-2 o[[Echo]]")
    assert "> oooooo[[Echo]]" in await table.referee.slash("roll", expression="Echo")
    await add_table(table.referee, "Swarm", "1-2 " + "[[Swarm]]" * 30)
    assert "too much to roll" in await table.referee.slash("roll", expression="Swarm")


async def test_a_traveller_term_is_one_command_and_leaves_no_edit_mark(club, table):
    ada, referee = table.ada, table.referee
    club.dice.load(*[3, 4] * 6)
    await ada.slash("traveller roll", name="Kell")
    await ada.slash("set", changes="Age=18")
    skills = await add_table(referee, "Navy skills", SKILLS)
    await referee.press(skills, "Rows are skills", "Open to players")
    for change in ("Str.max+1", "Dex.max+1", "Gun Combat+1", "Ship's Boat+1", "Soc.max-1"):
        assert f"⇒ {change}" in skills
    rows = "4 or less Mishap\n5+ Survived => Age+4, Terms+1"
    await open_to_players(referee, await add_table(referee, "Survival", rows, dice="2d6+{Int.mod}"))
    club.dice.load(3, 3, 1, 3, 3)
    term = await ada.slash("roll", expression="Survival; 3#Navy skills")
    applied = await ada.press(term, "Apply")
    for words in ("Age 18 → 22", "Terms 1 (new)", "Str 7 → 8", "Pilot 1 → 2"):
        assert words in applied
    sheet = await ada.slash("character show")
    assert "877777" in sheet and "edited" not in sheet.text + applied.text
    assert "edited" not in await ada.slash("roll", expression="2d6+{Str}")


async def test_a_funnel_of_sixteen_has_its_occupations(club, table):
    referee = table.referee
    await taps.set_rules(referee, "dcc")
    assert "Occupation" in await referee.suggestions("table", "name")
    await add_table(
        referee, "Occupation", "1-3 Farmer => Gear+Hoe, Luck.max+1\n4-6 Smith => Gear+Tongs"
    )
    board = await referee.slash("game group")
    for player in (table.ada, table.bram, table.join("Cleo"), table.join("Dev")):
        made = await player.press(board, "Roll")
        assert made.text.count("· Farmer") + made.text.count("· Smith") == 4
    shown = await referee.slash("party", show="Occupation, Gear")
    assert "16 characters" in shown and shown.text.count("Hoe") == shown.text.count("Farmer") > 0
    assert "edited" not in await referee.slash("character list")
    npc = await referee.slash("game npc")
    assert "Occupation Farmer" in npc or "Occupation Smith" in npc


async def test_a_character_made_before_the_table_gets_its_row_by_apply(club, table):
    assert "/roll Occupation" in await table.ada.slash("game roll", game="DCC", name="Hob")
    await add_table(table.referee, "Occupation", 'Farmer, "poor" => Gear+Hoe\nSmith')
    club.dice.load(1)
    rolled = await table.referee.slash("roll", expression="Occupation", character="Hob")
    await table.ada.press(rolled, "Apply")
    sheet = await table.ada.slash("character show")
    assert 'Occupation Farmer, "poor"' in sheet and "Gear Hoe" in sheet and "/table" not in sheet


async def test_the_campaigns_table_wins_in_a_step_but_a_secret_one_not_by_name(club, table):
    await add_game(
        table.referee, 'name = "G"\ntables.Omen.rows = "Crow"\n[[steps]]\ntable = "Omen"'
    )
    await add_table(table.referee, "Omen", "Comet")
    assert "Omen Comet" in await table.ada.slash("game roll", game="G")
    assert "> Crow" in await table.ada.slash("roll", expression="Omen")
    assert "> Comet" in await table.referee.slash("roll", expression="Omen")
    assert "Omen Comet" in await table.referee.slash("game npc", game="G")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("2 x Loot", ["2# Loot"]),
        ("2× loot", ["2# loot"]),
        ("Loot x 2", ["2#Loot", "Loot*2"]),
        ("2*Loot", []),
        ("1+Loot", []),
        ("Loot+Loot", []),
    ],
)
async def test_a_table_is_never_taken_for_its_bare_dice(table, typed, offered):
    await add_table(table.referee, "Loot", LOOT)
    refused = await table.referee.slash("roll", expression=typed)
    assert refused.buttons == offered
    assert offered or "Loot is a table, so it cannot stand inside another roll" in refused


async def test_a_check_refuses_a_table(table):
    await enter(table.ada, "traveller")
    await add_table(table.referee, "Loot", LOOT)
    assert "is a table" in await table.referee.slash("group roll", expression="Loot")


async def test_a_file_is_named_by_itself_asks_for_its_letters_and_hands_back_the_old(club, table):
    referee = table.referee
    saved = await referee.slash("table", file=("first_names.csv", b"d4,Name\n1-3,Al\n4,Bo\n"))
    assert "/roll first names" in saved
    file = "x.csv", "1–2;Zoë\n3–4;Cy\n".encode("cp1252")
    asked = await referee.slash("table", name="First Names", file=file)
    saved = await referee.press(asked, asked.buttons[0])
    assert "1-2 Zoë" in saved and file_of(club, saved) == "Dice: d4\n1-3 Al\n4 Bo"


async def test_a_large_table_is_paged_and_edited_as_a_file(club, table):
    rows = "\n".join(f"{n} Thing *{n}* @everyone of the list" for n in range(1, 1001))
    saved = await table.referee.slash("table", name="Big", file=("big.txt", rows.encode()))
    await table.referee.press(saved, "Next")
    assert "15 Thing *15*" in saved and "Page 2 of 72" in saved
    assert file_of(club, await table.referee.press(saved, "Edit")) == f"Dice: 1d1000\n{rows}"


async def test_a_removed_table_is_handed_back_and_rolls_no_more(club, table):
    shown = await add_table(table.referee, "Loot", LOOT)
    assert file_of(club, await table.referee.press(shown, "Remove")) == f"Dice: 1d6\n{LOOT}"
    assert "not dice" in await table.referee.slash("roll", expression="Loot")


@pytest.mark.parametrize("name", ["2d6 rats", "d20", "@everyone", "www.x.com/a", "x" * 31])
async def test_a_name_that_could_not_be_rolled_is_refused_before_the_form(table, name):
    refused = await table.referee.slash("table", name=name)
    assert "cannot be its name" in refused or "at most 30" in refused


async def test_a_campaign_keeps_only_so_much(table, monkeypatch):
    monkeypatch.setattr(saving, "MOST_OF_A_KIND", 2)
    monkeypatch.setattr(saving, "CAMPAIGN_SIZE", 20)
    for name in ("One", "Two", "One"):
        assert "Saved" in await add_table(table.referee, name, "Ash\nElm")
    assert "at most 2 tables" in await add_table(table.referee, "Three", "Ash\nElm")
    assert "at most 20 characters" in await add_table(table.referee, "Two", "Ash\n" + "Elm" * 5)


async def test_a_row_is_applied_only_from_the_open_and_undone_only_by_a_referee(club, table):
    ada, referee = table.ada, table.referee
    await enter(ada, "traveller", scores="777777")
    await open_to_players(referee, await add_table(referee, "Age", "Old => End.max-1\nFit"))
    club.dice.load(1, 2, 1)
    assert "Apply" not in (await ada.slash("roll", expression="Age", visibility="private")).buttons
    applied = await ada.press(await ada.slash("roll", expression="Age-5"), "Apply")
    assert "Age 1d2-5: End 7 → 6" in await ada.slash("character log")
    assert "Only a referee" in await ada.press(applied, "Undo")
    unseen = await referee.slash("roll", expression="Age", character="Kell", visibility="private")
    told = await referee.press(unseen, "Apply")
    assert "End 6 → 5" in told and "Age" not in told


async def test_a_secret_table_is_not_rolled_again_as_a_skill(table):
    await enter(table.ada, "traveller")
    await add_table(table.referee, "Curse", "Boils\nFleas")
    rolled = await table.referee.slash("roll", expression="Curse")
    assert "Only a referee rolls on that" in await table.ada.press(rolled, "Roll again")


async def test_a_saved_roll_on_a_table_draws_its_row(club, table):
    await enter(table.ada, "matrix")
    await open_to_players(table.referee, await add_table(table.referee, "Loot", LOOT))
    club.dice.load(1, 5)
    assert "> Dust" in await table.ada.slash("roll", expression="Loot+1", save="Search")
    assert "> A purse" in await table.ada.slash("roll", expression="Search")


@pytest.mark.parametrize(
    ("rows", "label", "changes"),
    [
        (
            "+1 Intel/+1 Educ/Int or Edu/Vacc Suit",
            "skills",
            ["Int.max+1", "Edu.max+1", "Vacc Suit+1"],
        ),
        (
            "Cr1,000/5000/Cr 10,000/20,000",
            "credits",
            ["Cr+1000", "Cr+5000", "Cr+10000", "Cr+20000"],
        ),
    ],
)
async def test_a_careers_rows_give_what_they_name(table, rows, label, changes):
    pasted = "\n".join(f"{at}. {row}" for at, row in enumerate(rows.split("/"), 1))
    shown = await add_table(table.referee, "Navy", pasted)
    await table.referee.press(shown, f"Rows are {label}")
    assert [line.split(" ⇒ ")[1] for line in shown.text.split("\n") if "⇒" in line] == changes


async def test_a_secret_table_inside_a_steps_is_not_named_in_the_log(table):
    await add_table(table.referee, "Traitor", "[[1d4]] friends\nno friends")
    await add_table(table.referee, "Occupation", "Farmer with [[Traitor]]")
    assert "friends" in await table.ada.slash("game roll", game="DCC")
    assert "Traitor" not in await table.ada.slash("character log")


async def test_a_table_cannot_take_the_name_of_a_figure(table):
    await taps.set_rules(table.referee, "dnd-5e")
    assert "like “Stealth table”" in await table.referee.slash("table", name="Stealth")


async def test_a_file_over_the_limit_is_refused_at_once(table):
    assert "at most 1 MiB" in await table.referee.slash(
        "table", file=("a.txt", b"x" * 2**20 + b"y")
    )


async def test_open_ends_are_shown_as_they_were_typed(table):
    rows = "4 or less Mishap\n5+ Survived"
    shown = await add_table(table.referee, "Survival", rows, dice="2d6+{Int.mod}")
    assert "4 or less Mishap\n5+ Survived" in shown
