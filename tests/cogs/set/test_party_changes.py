"""Changing the whole party or a list, splitting a sum, and the party's own sheet."""

import pytest

from tests.harness.cast import enter, second_campaign


@pytest.fixture
async def three(table):
    """Kell, Mira and Osk, of whom only Kell has Gold, and a hidden Guard."""
    table.cleo = table.join("Cleo")
    for member, name in ((table.ada, "Kell"), (table.bram, "Mira"), (table.cleo, "Osk")):
        await enter(member, "matrix", name)
    await table.ada.slash("set", changes="Gold=10")
    await table.referee.slash("matrix npc", name="Guard")
    return table


async def only_tonight(table, *members):
    await table.referee.choose(
        await table.referee.slash("tonight"), "Pick tonight's players", *members
    )


async def test_a_treasure_split_is_one_command_with_one_undo(three):
    made = await three.referee.slash("set", changes="Gold+1,340 split")
    assert not made.private and "1,340 Gold among 3: 446 each, and 2 left over" in made
    assert "Kell: Gold 10 → 456" in made and "Osk: Gold 446 (new)" in made and "Guard" not in made
    assert "Gold 456 → 10" in await three.referee.press(made, "Undo")


async def test_the_party_is_tonights(three):
    await only_tonight(three, three.ada, three.bram)
    made = await three.referee.slash("set", changes="Gold+100 split, XP=5", name="The Party")
    assert "50 each, and none left over" in made and "Osk" not in made


async def test_a_lone_star_asks_if_it_fits_more_than_the_party(three):
    await only_tonight(three, three.ada, three.bram)
    asked = await three.referee.slash("set", changes="XP=5", name="*")
    assert asked.buttons == ["The party of 2", "All 4"]
    made = await three.referee.press(asked, "The party of 2")
    assert "Mira: XP 5" in made and "Osk" not in made


@pytest.mark.parametrize("names", ["Kell, Mira", "kell and mira", "#1; Mira, Kell", "Kell, and M*"])
async def test_a_list_names_each_once(three, names):
    made = await three.referee.slash("set", changes="Gold+9 split", name=names)
    assert "among 2: 4 each, and 1 left over" in made and "Kell: Gold 10 → 14" in made


async def test_a_list_with_a_stranger_changes_nobody(three):
    assert "fits “Myra”" in await three.referee.slash("set", changes="Gold=1", name="Kell, Myra")
    assert "Gold 10" in await three.ada.slash("character show")


async def test_dice_are_rolled_once_and_kept(club, three):
    club.dice.load(1, 2, 4)
    made = await three.referee.slash("set", changes="Gold+3d6*10 split between them")
    assert "70 Gold among 3: 23 each" in made and "(1 2 4)" in made
    assert "(1 2 4)" in await three.ada.slash("character log")


async def test_dice_that_are_too_little_to_split_stay_on_record(club, three):
    club.dice.load(2)
    assert "too little" in await three.referee.slash("set", changes="Gold+1d4 split")
    assert "1d4: 2" in await three.ada.slash("character log")


async def test_a_share_for_a_hidden_npc_is_not_counted_in_public(club, three):
    await three.referee.slash("set", changes="Gold+100 split", name="party, Guard")
    told = [
        club.message(three.channel.id, one) for one in club.env.backend.messages[three.channel.id]
    ]
    assert [one.private for one in told if "among 4" in one] == [True]


async def test_split_at_the_end_of_a_list_asks_about_the_sums_before_it(three):
    for label, each in (("Split it too", "XP 100 (new)"), ("Give it to each", "XP 100 → 400")):
        asked = await three.referee.slash("set", changes='"XP"+300, Gold+30 split')
        assert each in await three.referee.press(asked, label)


async def test_a_slip_in_a_split_is_asked_about(three):
    asked = await three.referee.slash("set", changes="Glod+30 split")
    assert "Kell: Gold 10 → 20" in await three.referee.press(asked, "Split it as Gold")


@pytest.mark.parametrize(
    ("typed", "name", "cause"),
    [
        ("Gold 100 split", None, "like Gold+1340 split"),
        ("Gold+3d6 spilt", "party", "would not change the amount"),
        *(
            (typed, None, "like Gold+1340 split")
            for typed in ("Gold+300 split 4 ways", "1340gp split")
        ),
        *(
            (typed, None, "like Gold+1340 split")
            for typed in ("split 500 gold", "Gold+1340, split")
        ),
        ("Gold+100 split", "Kell", "two or more"),
        ("Gold-30 split", None, "Mira has no “Gold”"),
    ],
)
async def test_a_split_that_cannot_be_made_changes_nobody(three, typed, name, cause):
    assert cause in await three.referee.slash(
        "set", changes=typed, **{"name": name} if name else {}
    )
    assert "Gold 10" in await three.ada.slash("character show")


async def test_a_player_is_pointed_to_the_party_sheet(three):
    assert "Party sheet as the name" in await three.ada.slash("set", changes="Oil=1", name="party")
    assert list(await three.ada.suggestions("set", "name", "par")) == ["Party sheet"]
    assert list(await three.referee.suggestions("set", "name", "par")) == ["party", "Party sheet"]
    assert not await three.ada.suggestions("set", "name", "Kell, G")
    assert list(await three.referee.suggestions("set", "name", "Kell, G")) == ["Kell, Guard"]


async def test_any_player_changes_the_party_sheet_and_its_message_follows(club, three):
    sheet = await three.ada.press(await three.ada.slash("party"), "Party sheet")
    assert not sheet.private and "Nothing yet" in sheet and "Manage" not in sheet.buttons
    assert "Nothing yet" in await three.ada.press(sheet, "Full log")
    loot = "Loot+A silver chalice with rubies round its rim, Two keys"
    await three.bram.submit(await three.bram.press(sheet, "Change"), f"Torches=6/6, {loot}")
    await club.restart()
    made = await three.cleo.slash("set", changes="Torches-1", name="party sheet")
    assert "Torches 5 of 6" in sheet and "round its rim, Two keys" in sheet
    assert "Torches 5 of 6" in await three.ada.slash("party")
    await three.cleo.press(made, "Undo")
    assert "Torches 6 of 6" in sheet
    assert "Cleo" in await three.ada.press(sheet, "Full log")
    stranger = three.join("Dev")
    assert "character in it" in await stranger.slash("set", changes="Torches=0", name="party sheet")


async def test_the_first_change_to_a_party_sheet_may_ask_or_be_refused_after_dice(club, three):
    asked = await three.ada.slash("set", changes="Guns=2d6", name="party sheet")
    await three.ada.press(asked, "Save 2d6 as Guns")
    club.dice.load(2, 3)
    assert "5 = " in await three.bram.slash("roll", expression="Guns", character="party sheet")
    channel, rival = await second_campaign(three)
    typed = {"changes": "Oil=roll 1d6, wibble", "name": "party sheet", "where": channel}
    assert "were rolled are in" in await rival.slash("set", **typed)
    assert "Guns" not in await rival.press(await rival.slash("party", where=channel), "Party sheet")


async def test_the_party_sheet_is_no_character(three):
    referee = three.referee
    await referee.slash("set", changes="Oil=1", name="party sheet")
    assert "Party" not in await referee.slash("character list")
    assert "no character called" in await referee.slash("character delete", name="Party sheet")
    assert "Party" not in await referee.slash("character delete", name="*")
    assert "Party" not in str(
        (await referee.press(await referee.slash("fight"), "Add or remove")).controls
    )
    assert "Party" not in await referee.slash("fight", add="*")
    assert not await referee.suggestions("character show", "name", "par")


async def test_erasing_a_player_leaves_the_party_sheet_without_their_name(three):
    await three.ada.slash("set", changes="Oil=4", name="party sheet")
    asked = await three.ada.press(await three.ada.slash("privacy"), "Erase my data")
    await three.ada.press(asked, asked.buttons[-1])
    sheet = await three.bram.press(await three.bram.slash("party"), "Party sheet")
    log = await three.bram.press(sheet, "Full log")
    assert "Oil 4" in sheet and "Oil 4" in log and "Ada" not in log


async def test_the_party_sheet_may_take_a_share_and_no_character_takes_the_partys_name(three):
    await enter(three.join("Dev"), "matrix", "Party")
    made = await three.referee.slash("set", changes="Gold+100 split", name="party, party sheet")
    assert "among 5" in made and "Party sheet: Gold 20" in made
    assert "among 4" in await three.referee.slash("set", changes="Gold+100 split")


async def test_each_is_dropped_only_from_an_amount(three):
    made = await three.referee.slash("set", changes="Gold+5 each, Price=5 each", name="Kell")
    assert "Gold 10 → 15" in made and "Price “5 each”" in made
