"""Which character a name means, and what a name may be."""

import pytest

from tests.harness.cast import manage, retire


async def test_show_by_name_number_player_and_default(club, table):
    club.dice.load(*[3] * 12, *[4] * 12)
    await table.ada.slash("traveller roll", name="Zoë Smith")
    await table.bram.slash("traveller roll", name="Kell")
    assert "666666" in await table.bram.slash("character show", name=" ZOE  smith")
    assert "666666" in await table.bram.slash("character show", name="#1")
    assert "666666" in await table.bram.slash("character show", player=table.ada)
    assert "888888" in await table.bram.slash("character show")
    assert "Did you mean Zoë Smith #1" in await table.bram.slash("character show", name="zo")
    assert "Ada has no" in await table.bram.slash("character show", name="Kell", player=table.ada)
    assert "/help" in await table.referee.slash("character show")


async def test_a_name_is_found_as_any_keyboard_types_it(table):
    await table.ada.slash("traveller roll", name="Bjørn O’Łaska")
    assert "#1 ·" in await table.bram.slash("character show", name="bjorn o'laska")
    assert [*(await table.bram.suggestions("character show", "name", "O'l")).values()] == ["#1"]


async def test_two_of_one_name_are_told_apart(table):
    await table.ada.slash("traveller roll", name="Kell")
    await table.bram.slash("traveller roll", name="kell")
    refusal = await table.ada.slash("character show", name="Kell")
    assert "Kell #1 (Ada, 5A2686) or kell #2 (Bram, 355396)" in refusal
    assert "#2 ·" in await table.ada.slash("character show", name="Kell", player=table.bram)
    for label, value in (await table.ada.suggestions("character show", "name", "ke")).items():
        assert f"{value} ·" in await table.ada.slash("character show", name=label)
    assert "There is no" in await table.ada.slash("character show", name="Guard #2")


async def test_suggestions_match_any_word_and_heed_the_player(table):
    await table.ada.slash("traveller roll", name="Jackson Smith")
    await table.bram.slash("traveller roll", name="Smithy 100%")

    async def offered(typed, command="character log", **options):
        return list((await table.ada.suggestions(command, "name", typed, **options)).values())

    assert await offered("smi") == ["#1", "#2"]
    assert await offered("smi", player=table.bram) == ["#2"]
    assert await offered("") == ["#1", "#2"]
    assert await offered("%") == []
    assert await offered("jack", "character list") == ["Jackson Smith"]


async def test_one_server_never_sees_another(club, table):
    sheet = await table.ada.slash("traveller roll", name="Kell")
    other = club.server("Elsewhere")
    ada = other.join(table.ada)
    for name in ("Kell", "#1"):
        assert "There is no" in await ada.slash("character show", name=name)
    assert await ada.suggestions("character show", "name") == {}
    empty = await ada.slash("character list")
    assert "No characters" in empty
    assert "There is no" in await ada.press_id(empty, sheet.id_of("Full log"))


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", "@\u200beveryone"),
        ("**x**", r"\*\*x\*\*"),
        ("a`b", r"a\`b"),
        ("[x](https://a.example)", "\\[x\\](https:\u200b//a.example)"),
        ("<@1> 👩‍🚀", "\\<@\u200b1> 👩‍🚀"),
        ("'; DROP TABLE characters; --", "'; DROP TABLE characters; --"),
    ],
)
async def test_names_stay_text(table, name, shown):
    assert shown in (await table.ada.slash("traveller roll", name=name)).markdown
    assert shown in (await table.bram.slash("character show", name=name)).markdown
    assert shown in (await table.bram.slash("character list")).markdown


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("x" * 200, "at most 50"),
        ("\u200b\u3164", "can be seen"),
        ("a\u202eb", "control"),
        ("#7", "numbered"),
    ],
)
async def test_a_bad_name_is_refused_before_any_die(club, table, name, cause):
    assert cause in await table.ada.slash("traveller roll", name=name)
    assert club.dice.rolled == 0


async def test_a_character_is_kept_without_a_name_and_only_its_keeper_names_it(table):
    sheet = await table.ada.slash("traveller roll")
    assert "belongs to Ada" in await table.bram.press(sheet, "Give a name")
    assert "numbered" in await table.ada.submit(await table.ada.press(sheet, "Give a name"), "#3")
    assert "Unnamed" in await table.bram.slash("character show", player=table.ada)


async def enter(member, name, upp="777777", **more):
    await member.slash("character enter", ruleset="traveller", scores=upp, name=name, **more)


async def offered(member, command, typed="", option="name"):
    return sorted((await member.suggestions(command, option, typed)).values())


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Jean-Luc", "luc"), ("O’Brien", "obrien"), ("O'Brien", "o'b"), ("Łukasz (Doc)", "doc")],
)
async def test_any_part_of_a_name_finds_it(table, name, typed):
    await enter(table.ada, name)
    assert await offered(table.bram, "character show", typed) == ["#1"]
    assert "777777" in await table.bram.slash("character list", name=typed)
    assert name in await table.bram.slash("character show", name=typed)


async def test_a_whole_name_needs_no_punctuation_but_is_never_guessed(table):
    await enter(table.ada, "O'Brien")
    assert "UPP 777777" in await table.ada.slash("character show", name="obrien")
    await enter(table.ada, "O.Brien")
    assert "Several" in await table.ada.slash("character delete", name="obrien")
    assert "#1" in await table.ada.slash("character delete", name="o'brien")


async def test_two_of_one_name_are_told_apart_by_their_scores(table):
    for name, upp in (("Kell", "789A6B"), ("kell", "5C6894"), ("Kelly", "222222")):
        await enter(table.ada, name, upp)
    assert list(await table.ada.suggestions("character show", "name", "kel")) == [
        "Kell #1 · 789A6B · Traveller · Ada",
        "kell #2 · 5C6894 · Traveller · Ada",
        "Kelly #3 · Traveller · Ada",
    ]
    refusal = await table.ada.slash("character delete", name="kell")
    assert "Kell #1 (Ada, 789A6B) or kell #2 (Ada, 5C6894)" in refusal


async def test_a_command_considers_only_those_it_could_act_on(table):
    for member in (table.ada, table.ada, table.bram):
        await enter(member, "Kell")
    await enter(table.referee, "Kell", hidden=True)
    await retire(table.ada, name="#1")
    assert await offered(table.ada, "roll", option="character") == ["#1", "#2"]
    assert await offered(table.bram, "character delete", "k") == ["#3"]
    assert "#3" in await table.bram.slash("character delete", name="kell")
    assert "Several" in await table.ada.slash("character delete", name="kell")
    assert "Reveal it" in (await table.referee.slash("character reveal", name="kell")).buttons
    assert "Several" in await table.ada.slash("roll", expression="2d6+{Str}", character="kell")
    assert "Several" not in await table.bram.slash("roll", expression="{Str}+d6", character="kell")


async def test_one_that_it_cannot_act_on_is_refused_with_the_reason(table):
    await enter(table.ada, "Kell")
    assert "belongs to Ada" in await table.bram.slash("character delete", name="kell")


@pytest.mark.parametrize("typed", ["O'Brien", "obrien"])
async def test_show_finds_the_retired_and_dead_but_one_in_play_first(table, typed):
    async def shown(command="character show"):
        return await table.bram.slash(command, name=typed)

    await enter(table.ada, "O'Brien")
    await table.ada.submit(await manage(table.ada, "#1", "Died"), "")
    assert "#1 ·" in await shown()
    await enter(table.ada, "O'Brien", "888888")
    assert "#2 ·" in await shown()
    assert "Log of O'Brien" in await shown("character log")
    assert list(await table.bram.suggestions("character show", "name", "o")) == [
        "O'Brien #2 · 888888 · Traveller · Ada",
        "O'Brien #1 · 777777 · Traveller · Ada · dead",
    ]
    await retire(table.ada)
    asked = await shown()
    assert "#1 (Ada, 777777, dead) or O'Brien #2 (Ada, 888888, retired)" in asked
    assert "UPP 888888" in await table.bram.press(asked, "O'Brien #2")


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("typed", ["kell", "ke"])
async def test_show_offers_each_that_a_name_could_mean(club, table, typed, private):
    await enter(table.ada, "Kell")
    await enter(table.bram, "Kell", "888888")
    await enter(table.referee, "Kell", hidden=True)
    asked = await table.bram.slash("character show", name=typed, private=private)
    assert asked.private
    assert asked.buttons == ["Kell #1", "Kell #2"]
    await club.restart()
    sheet = await table.bram.press(asked, "Kell #2")
    assert "UPP 888888" in sheet
    assert sheet.private == private
    asked = await table.referee.slash("character show", name=typed, private=private)
    assert (await table.referee.press(asked, "Kell #3")).private


@pytest.mark.parametrize("name", ["Kell", "🐉" * 50, "Clone #7 · Kell"])
async def test_labels_are_read_after_a_restart(club, table, name):
    for upp in ("777777", "888888"):
        await enter(table.ada, name, upp)
    labels = await table.ada.suggestions("character show", "name")
    (label,) = [label for label, value in labels.items() if value == "#1"]
    await club.restart()
    assert "UPP 777777" in await table.ada.slash("character show", name=label)
