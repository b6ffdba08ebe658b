"""The referee's panel does what the commands do."""

import pytest

from dice.describing import rules_title
from dice.rulesets import RULESETS
from tests.harness.cast import second_campaign
from tests.harness.records import query
from tests.harness.sights import latest

RULESET, OPTIONS = "Choose the ruleset and method", "Change options"


async def page(member, *labels, **options):
    return await member.press(await member.slash("campaign show", **options), *labels)


def settings(server):
    tables = ("campaigns", "house_rules", "referees", "attempt_grants")
    rows = (
        query(server.club.location, f"SELECT * FROM {one} WHERE guild_id = {server.id}")
        for one in tables
    )
    return [{row[1:] for row in found} for found in rows]


async def test_each_change_is_stored_and_announced_as_its_command_does(club, table):
    typed = club.server("Typed")
    referee, ada = table.referee, typed.join(table.ada)

    async def same(tapped, command, **options):
        said = await typed.referee.slash(command, **options)
        assert not tapped.private and tapped.text == said.text
        assert settings(table) == settings(typed)

    form = await referee.choose(await page(referee, "House rules"), RULESET, "traveller")
    await same(
        await referee.fill(form, method="fudged"), "campaign rules traveller", method="fudged"
    )
    await same(await page(referee, "Lock"), "campaign rules lock")
    form = await referee.choose(await page(referee, "House rules"), OPTIONS, "out-of-range")
    capped = await referee.fill(form, out_of_range="cap")
    await same(capped, "campaign rules traveller", method="fudged", out_of_range="cap")
    await same(
        await referee.fill(await page(referee, "Limit"), attempts=" 2 "),
        "referee limit",
        attempts=2,
    )
    for deed in ("grant", "withdraw"):
        form = await referee.press(await page(referee, "Attempts"), "Grant an attempt")
        granted = await referee.fill(form, player=table.ada, deed=deed)
        await same(granted, "referee grant", player=ada, withdraw=deed == "withdraw")
    await same(
        await referee.fill(await page(referee, "Limit"), attempts=""), "referee limit", clear=True
    )
    await same(await page(referee, "Unlock"), "campaign rules unlock")
    await same(await page(referee, "House rules", "No house rules"), "campaign rules clear")
    added = await referee.choose(await page(referee, "Referees"), "Add a referee", table.ada)
    await same(added, "referee add", member=ada)
    removed = await referee.choose(await page(referee, "Referees"), "Remove a referee", str(ada.id))
    await same(removed, "referee remove", member=ada)
    renamed = await referee.fill(await page(referee, "More", "Rename"), name="*Reft*")
    await same(renamed, "campaign rename", name="*Reft*")
    await same(await page(referee, "More", "Archive"), "campaign archive")
    await same(await page(referee, "More", "Restore"), "campaign restore")


async def test_only_a_referee_gets_the_panel_and_it_follows_each_change(club, table):
    assert not (await table.ada.slash("campaign show")).controls
    await table.referee.slash("campaign rules traveller")
    panel = await table.referee.slash("campaign show")
    assert panel.private and [len(row["components"]) for row in panel.raw.components] == [3, 3, 3]
    await club.restart()
    await table.referee.press(panel, "Lock")
    assert "Locked." in panel and "Unlock" in panel.buttons
    assert "locked to" in await table.ada.slash("exp roll")


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
async def test_every_method_and_option_can_be_reached(table, ruleset):
    referee, reached = table.referee, set()
    rules = await page(referee, "House rules")
    for method in ruleset.methods:
        form = await referee.choose(rules, RULESET, ruleset.id)
        news = await referee.fill(form, **({"method": method.id} if "method" in form.shown else {}))
        assert not news.private and rules_title(ruleset, ruleset.rules(method.id)) in news
        for menu in (one for one in rules.controls if one.get("placeholder") == OPTIONS):
            for option in menu["options"]:
                if option["value"] not in reached:
                    reached.add(option["value"])
                    form = await referee.choose(rules, OPTIONS, option["value"])
                    assert not (await referee.fill(form)).private
    assert reached == {option.key for option in ruleset.options}


async def test_a_form_leaves_the_other_options_and_a_blank_is_the_default(table):
    referee = table.referee
    await referee.slash("campaign rules matrix", trim=1, modifiers="5e")
    rules = await page(referee, "House rules")
    await referee.fill(await referee.choose(rules, OPTIONS, "reroll"), reroll="true")
    assert all(words in rules for words in ("drops 1", "5e modifiers", "may be rerolled"))
    form = await referee.choose(rules, OPTIONS, "trim")
    assert form.shown == {"trim": "1"}
    await referee.fill(form, trim="")
    assert "drops" not in rules and "5e modifiers" in rules
    refused = await referee.fill(await referee.choose(rules, OPTIONS, "trim"), trim="9")
    assert refused.private and "from 0 to 3" in refused and "What you typed" in refused


async def test_a_recipe_in_the_form_gives_the_rules_that_its_command_does(table):
    referee = table.referee
    rules = await page(referee, "House rules")
    for recipe in ("DCC funnel", "5e point buy", "Cairn"):
        filled = await referee.fill(await referee.choose(rules, RULESET, "classic"), recipe=recipe)
        typed = await referee.slash("campaign rules classic", recipe=recipe)
        assert recipe in filled and "Changed from" not in typed


async def test_a_preset_is_spelled_out_and_replaced_whole(table):
    referee = table.referee
    await referee.slash("rifts race", name="Ogre", attributes="PS:4d6")
    await referee.slash("rifts race", name="Elf", attributes="PB:5d6")
    rules = await page(referee, "House rules")
    await referee.fill(await referee.choose(rules, RULESET, "rifts"), race="ogre")
    await referee.fill(await referee.choose(rules, OPTIONS, "level"), level="3")
    assert "Ogre" in rules and "PS:4d6" in rules
    await referee.fill(await referee.choose(rules, RULESET, "rifts"), race="Elf")
    assert "PB:5d6" in rules and "PS:4d6" not in rules and "level 3" in rules
    form = await referee.choose(rules, OPTIONS, "attributes")
    assert "Elf has its own attributes" in await referee.fill(form, attributes="IQ:1d6")


@pytest.mark.parametrize("typed", ["101", "-1", "two", "1.5"])
async def test_a_bad_limit_changes_nothing(table, typed):
    refused = await table.referee.fill(await page(table.referee, "Limit"), attempts=typed)
    assert refused.private and "limit" in refused
    assert "No limit" in await table.ada.slash("campaign show")


async def test_campaigns_are_made_and_given_channels(table):
    referee = table.referee
    first, second = map(table.guild.create_text_channel, ("first", "second"))
    panel = await page(referee, "More")
    made = await referee.fill(
        await referee.press(panel, "New campaign"), name="Reft", channel=first
    )
    assert f"Reft begins in <#{first.id}>" in made and not made.private
    assert panel.buttons == ["Channels", "Rename", "Archive"]
    await referee.press(panel, "Channels")
    assert "now belong to Reft" in await referee.choose(panel, "Add a channel", second)
    assert "belong to Main campaign" in await referee.choose(panel, "Remove a channel", first)
    other = table.guild.create_text_channel("other")
    await referee.slash("campaign create", name="Deneb", where=other)
    assert "Pick one of this campaign's" in await referee.choose(panel, "Remove a channel", other)
    assert "Deneb" in await referee.slash("campaign show", where=other)
    await referee.press(panel, "Back")
    assert "House rules" in (await referee.choose(panel, "Another campaign", "0")).buttons


async def test_a_panel_never_changes_the_campaign_that_took_its_channel(table):
    await second_campaign(table)
    form = await page(table.referee, "Limit")
    await table.referee.slash("campaign add-channel", campaign="Reft")
    assert "nothing was changed" in await table.referee.fill(form, attempts="1")
    for name in ("Reft", "Main campaign"):
        assert "No limit" in await table.ada.slash("campaign show", campaign=name)


async def test_roles_and_stepping_down(table):
    referee, role = table.referee, table.guild.create_role("Keepers")
    panel = await page(referee, "Referees")
    asked = await referee.choose(panel, "Referee role", table.guild.default_role)
    assert asked.private and "Nothing has changed yet" in asked
    assert f"<@&{role.id}>" in await referee.choose(panel, "Referee role", role)
    assert "<@&" not in await referee.press(panel, "No role")
    await referee.choose(panel, "Add a referee", table.ada)
    own = await page(table.ada, "Referees")
    assert own.buttons == ["Step down", "Back"] and len(own.controls) == 2
    await table.ada.press(own, "Step down")
    assert not own.controls and "Ada" not in latest(table.bram)
