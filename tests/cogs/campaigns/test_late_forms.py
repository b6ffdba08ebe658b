"""The panel's forms and menus, answered after someone else has changed the setting."""

import pytest

from tests.cogs.campaigns.test_panel import OPTIONS, RULESET, page


async def shown(table):
    return (await table.ada.slash("campaign show")).text


@pytest.mark.parametrize(
    ("command", "options", "told"),
    [
        ("campaign rules traveller", {"method": "fudged", "out_of_range": "cap"}, "They are now"),
        ("campaign rules traveller", {}, "They are now"),
        ("campaign rules exp", {}, "They are now EXP"),
        ("campaign rules clear", {}, "There are now none"),
    ],
)
async def test_late_house_rules_are_handed_back(table, command, options, told):
    await table.referee.slash("campaign rules traveller", method="fudged")
    form = await table.referee.choose(await page(table.referee, "House rules"), RULESET, "classic")
    await table.referee.slash(command, **options)
    before = await shown(table)
    refusal = await table.referee.fill(form, method="3d6-in-order", abilities="Body,Mind,Soul")
    assert refusal.private and told in refusal
    assert "method: 3d6-in-order" in refusal and "Body,Mind,Soul" in refusal
    assert await shown(table) == before


async def test_a_late_option_does_not_undo_one_set_meanwhile(table):
    await table.referee.slash("campaign rules traveller", method="fudged")
    rules = await page(table.referee, "House rules")
    late, other = [await table.referee.choose(rules, OPTIONS, "out-of-range") for _ in "12"]
    await table.referee.fill(other, out_of_range="cap")
    before = await shown(table)
    assert "changed while the form was open" in await table.referee.fill(late)
    assert await shown(table) == before


async def test_other_changes_hold_up_no_form(club, table):
    await table.referee.slash("campaign rules traveller")
    rules = await table.referee.choose(await page(table.referee, "House rules"), RULESET, "exp")
    limit, name = await page(table.referee, "Limit"), await page(table.referee, "More", "Rename")
    await table.referee.slash("campaign rules lock")
    await table.referee.fill(name, name="Reft")
    await table.referee.fill(limit, attempts="7")
    await table.referee.fill(rules)
    after = await shown(table)
    assert all(words in after for words in ("Reft", "7", "EXP", "Locked"))


@pytest.mark.parametrize(
    ("command", "told"), [("campaign rules exp", "EXP"), ("campaign rules clear", "None")]
)
async def test_an_old_menu_of_options_does_not_bring_its_ruleset_back(table, command, told):
    await table.referee.slash("campaign rules traveller", method="fudged")
    rules = await page(table.referee, "House rules")
    await table.referee.slash(command)
    await table.referee.choose(rules, OPTIONS, "out-of-range")
    assert "no longer Traveller" in rules and told in rules


@pytest.mark.parametrize(
    ("change", "told"), [({"attempts": 0}, "set to 0"), ({"clear": True}, "lifted")]
)
async def test_a_late_limit_is_handed_back(table, change, told):
    await table.referee.slash("referee limit", attempts=3)
    form = await page(table.referee, "Limit")
    await table.referee.slash("referee limit", **change)
    before = await shown(table)
    refusal = await table.referee.fill(form, attempts="17")
    assert told in refusal and "17" in refusal
    assert await shown(table) == before


async def test_a_late_name_is_handed_back(table):
    form = await page(table.referee, "More", "Rename")
    await table.referee.slash("campaign rename", name="Reft")
    refusal = await table.referee.fill(form, name="Deneb")
    assert "“Reft”" in refusal and "Deneb" in refusal
    assert "Reft" in await shown(table)
