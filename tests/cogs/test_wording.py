"""What holds for messages whatever the command: examples, links, readings and cuts."""

import re

import pytest

from bot.interactions.text import clip, size
from dice.rulesets import RULESETS
from tests.harness.cast import enter

TRAVELLERS = re.compile(r"Pilot|\b(?:2D|Cr|UPP|DM)\b")
LINKS = [
    "https://www.dndbeyond.com/characters/12345678",
    "https://docs.google.com/spreadsheets/d/1aB-2c/edit?usp=sharing#gid=0",
    "ddb.ac/characters/12345678/AbC1",
    "<https://app.roll20.net/characters/9>",
    "my sheet is at www.example.de/kell",
]
ORDINARY = ["d20+5 15+", "2d6+Dex 8+", "d100<=45", "d20+5 adv", "2d6 boon 8+", "4d6 drop lowest"]


@pytest.mark.parametrize("typed", [*ORDINARY, "2d6ro1", "d20>10", "3d6km1", "d6/2", "d66"])
async def test_only_a_roll_that_is_not_plain_is_told_in_words(table, typed):
    await enter(table.ada, "traveller")
    roll = await table.ada.slash("roll", expression=typed)
    check = await table.referee.slash("group roll", expression=typed)
    assert not roll.private and "Group check" in check
    assert ("Read as" in roll) == ("Read as" in check) == (typed not in ORDINARY)


@pytest.mark.parametrize(
    ("text", "limit", "shown"),
    [
        ("Classic · Custom · arranged freely", 26, "Classic · Custom…"),
        ("Six throws, arranged freely", 21, "Six throws, arranged…"),
        ("Six throws\narranged freely", 15, "Six throws…"),
        ("A Supercalifragilistic", 10, "A Superca…"),
        ("😀😀😀", 5, "😀😀…"),
        ("ab😀", 3, "ab…"),
    ],
)
def test_text_is_cut_between_words(text, limit, shown):
    assert clip(text, limit) == shown and size(shown) <= limit


async def test_a_sheets_footer_holds_whole_parts(table):
    options = {"method": "custom", "roll": "3d6", "arrange": False, "min-total": 20}
    await table.ada.slash("classic roll", name="Kell", **options)
    sheet = await table.ada.slash("character show")
    assert "Classic · Custom" in sheet and "…" not in sheet.text.replace("Roll…", "")


@pytest.mark.parametrize("game", RULESETS)
async def test_a_games_examples_work_as_written(table, game):
    await enter(table.ada, game)
    words = RULESETS[game].words
    assert not (await table.ada.slash("set", changes=words.example_changes)).private
    assert not (await table.ada.slash("roll", expression=words.example_check)).private


@pytest.mark.parametrize("game", sorted(RULESETS.keys() - {"traveller"}))
async def test_no_example_is_from_another_game(table, game):
    sheet = await enter(table.ada, game)
    traits = await table.ada.press(sheet, "Traits")
    shown = [traits.text, str((await table.ada.press(traits, "Change")).shown)]
    for typed in ("Swim", "1d6", ",", "Swim-1d6", "Swim=max", LINKS[0]):
        shown.append((await table.ada.slash("set", changes=typed)).text)
    for typed in ("d20+Swim", "d20+{Swim|x}", "d20+Swim|2", "2d6 8+ +1", "3d6 boon", "2d6 dm+1"):
        shown.append((await table.ada.slash("roll", expression=typed)).text)
    assert RULESETS[game].words.example_changes in shown[0]
    assert not [text for text in shown if TRAVELLERS.search(text)]


async def test_no_option_is_described_in_one_games_words(club):
    common = [one for one in club.bot.tree.get_commands() if one.name != "traveller"]
    assert len(common) > 10
    assert not TRAVELLERS.findall(str([one.to_dict(club.bot.tree) for one in common]))


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("d20+{Stealth|low}", "The default after | must be a whole number, as in {Stealth|0}."),
        ("d20+{Str.mod|}", "as in {Str.mod|0}."),
        ("d20+{Swim|9999999999}", "a whole number up to 1,000,000,000, as in {Swim|0}."),
        ("d20+Swim", "To count it as 0, write {Swim|0}."),
        ("d20+{Wit.mod}", "write {Wit.mod|0}."),
        ("d20+Str|3", "goes in braces, as in {Str|0}."),
    ],
)
async def test_what_was_typed_is_the_example(table, typed, told):
    await enter(table.ada, "classic", options="modifiers=5e")
    assert told in await table.ada.slash("roll", expression=typed)
    assert "like Swim=2" in await table.ada.slash("set", changes="Swim")


@pytest.mark.parametrize("link", LINKS)
async def test_a_link_is_told_what_to_give_instead(table, link):
    refusal = await enter(table.ada, "rifts", scores=link)
    assert "opens no links" in refusal and "like IQ 10, ME 8" in refusal
    await enter(table.ada, "classic")
    for refusal in (
        await table.ada.slash("set", changes=link),
        await table.ada.slash("set", changes=f"Str={link}"),
        await table.ada.slash("roll", expression=link),
        await table.ada.slash("odds", roll=link),
        await table.referee.slash("group roll", expression=link),
    ):
        assert refusal.private and "opens no links" in refusal


@pytest.mark.parametrize(
    "text",
    [
        "{}",
        "\ufeff[InternetShortcut]\r\nURL={}\r\n",
        "Name,Ruleset,Scores\nKell,classic,{}",
        "Name,Str,Dex,End,Int,Edu,Soc\nKell,{},7,7,7,7,7",
    ],
)
async def test_a_link_in_a_file_is_not_opened_either(table, text):
    file = ("party.txt", text.format(LINKS[1]).encode())
    assert "opens no links" in await table.ada.slash("character import", file=file)


async def test_a_link_beside_the_scores_or_under_a_name_is_only_text(table):
    scores = f"{LINKS[0]}\nStr 15 Dex 14 Con 13 Int 12 Wis 10 Cha 8"
    sheet = await enter(table.ada, "classic", scores=scores)
    assert "Not read: “https" in sheet and "Read as traits" not in sheet
    assert not (await table.ada.slash("set", changes=f"Sheet={LINKS[0]}")).private
    assert not (await table.ada.slash("set", changes=f"Notebook: {LINKS[1]}")).private
