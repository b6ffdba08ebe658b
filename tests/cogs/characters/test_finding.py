"""Which character a name means."""

import pytest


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
    assert "Several" in await table.ada.slash("character retire", name="obrien")
    assert "#1 · Retired" in await table.ada.slash("character retire", name="o'brien")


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
    await table.ada.slash("character retire", name="#1")
    assert await offered(table.ada, "roll", option="character") == ["#1", "#2"]
    assert await offered(table.ada, "character retire") == ["#2"]
    assert await offered(table.referee, "character use", "k") == ["#2", "#3"]
    assert await offered(table.referee, "character restore") == ["#1"]
    assert "Kell #2" in await table.ada.slash("character use", name="kell")
    assert "Several" in await table.referee.slash("character retire", name="kell")
    assert "Reveal it" in (await table.referee.slash("character reveal", name="kell")).buttons
    assert "#1 · Back" in await table.referee.slash("character restore", name="kell")
    assert "Several" in await table.ada.slash("roll", expression="2d6+{Str}", character="kell")
    assert "Several" not in await table.bram.slash("roll", expression="{Str}+d6", character="kell")


async def test_one_that_it_cannot_act_on_is_refused_with_the_reason(table):
    await enter(table.ada, "Kell")
    assert "is not retired" in await table.ada.slash("character restore", name="kell")
    assert "belongs to Ada" in await table.bram.slash("character retire", name="kell")


@pytest.mark.parametrize("name", ["Kell", "🐉" * 50, "Clone #7 · Kell"])
async def test_labels_are_read_after_a_restart(club, table, name):
    for upp in ("777777", "888888"):
        await enter(table.ada, name, upp)
    labels = await table.ada.suggestions("character edit", "name")
    (label,) = [label for label, value in labels.items() if value == "#1"]
    await club.restart()
    (attribute,) = await table.ada.suggestions("character edit", "attribute", "so", name=label)
    await club.restart()
    reply = await table.ada.slash(
        "character edit", name=label, attribute=attribute, score=9, reason="Knighted"
    )
    assert "#1 · Soc edited from 7 to 9" in reply
