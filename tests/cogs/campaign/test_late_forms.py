"""The panel's forms and menus, answered after someone else has changed the setting."""

import pytest

from tests.harness import taps
from tests.harness.taps import OPTIONS, RULESET


async def shown(table):
    return (await table.ada.slash("campaign")).text


async def change_to(table, ruleset, **options):
    if ruleset:
        await taps.set_rules(table.referee, ruleset, **options)
    else:
        await taps.panel(table.referee, "Rules", "Clear")


@pytest.mark.parametrize(
    ("ruleset", "options", "told"),
    [
        ("traveller", {"method": "fudged", "out_of_range": "cap"}, "They are now"),
        ("traveller", {}, "They are now"),
        ("exp", {}, "They are now EXP"),
        (None, {}, "There are now none"),
    ],
)
async def test_late_house_rules_are_handed_back(table, ruleset, options, told):
    await taps.set_rules(table.referee, "traveller", method="fudged")
    form = await table.referee.choose(await taps.panel(table.referee, "Rules"), RULESET, "classic")
    await change_to(table, ruleset, **options)
    before = await shown(table)
    refusal = await table.referee.fill(form, method="3d6-in-order", abilities="Body,Mind,Soul")
    assert refusal.private and told in refusal
    assert "method: 3d6-in-order" in refusal and "Body,Mind,Soul" in refusal
    assert await shown(table) == before


async def test_a_late_option_does_not_undo_one_set_meanwhile(table):
    await taps.set_rules(table.referee, "traveller", method="fudged")
    rules = await taps.panel(table.referee, "Rules")
    late, other = [await table.referee.choose(rules, OPTIONS, "out-of-range") for _ in "12"]
    await table.referee.fill(other, out_of_range="cap")
    before = await shown(table)
    assert "changed while the form was open" in await table.referee.fill(late)
    assert await shown(table) == before


async def test_other_changes_hold_up_no_form(club, table):
    await taps.set_rules(table.referee, "traveller")
    rules = await table.referee.choose(await taps.panel(table.referee, "Rules"), RULESET, "exp")
    limit, name = (
        await taps.panel(table.referee, "Attempts", "Limit"),
        await taps.panel(table.referee, "More", "Rename"),
    )
    await taps.panel(table.referee, "Rules", "Lock")
    await table.referee.fill(name, name="Reft")
    await table.referee.fill(limit, attempts="7")
    await table.referee.fill(rules)
    after = await shown(table)
    assert all(words in after for words in ("Reft", "7", "EXP", "Locked"))


@pytest.mark.parametrize(("ruleset", "told"), [("exp", "EXP"), (None, "None")])
async def test_an_old_menu_of_options_does_not_bring_its_ruleset_back(table, ruleset, told):
    await taps.set_rules(table.referee, "traveller", method="fudged")
    rules = await taps.panel(table.referee, "Rules")
    await change_to(table, ruleset)
    await table.referee.choose(rules, OPTIONS, "out-of-range")
    assert "no longer Traveller" in rules and told in rules


@pytest.mark.parametrize(("limit", "told"), [(0, "set to 0"), (None, "lifted")])
async def test_a_late_limit_is_handed_back(table, limit, told):
    await taps.set_limit(table.referee, 3)
    form = await taps.panel(table.referee, "Attempts", "Limit")
    await taps.set_limit(table.referee, limit)
    before = await shown(table)
    refusal = await table.referee.fill(form, attempts="17")
    assert told in refusal and "17" in refusal
    assert await shown(table) == before


async def test_a_late_name_is_handed_back(table):
    form = await taps.panel(table.referee, "More", "Rename")
    await taps.rename(table.referee, "Reft")
    refusal = await table.referee.fill(form, name="Deneb")
    assert "“Reft”" in refusal and "Deneb" in refusal
    assert "Reft" in await shown(table)
