"""Manage: its entries, the active character, and retiring."""

from tests.harness.cast import (
    enter,
    give,
    make_active,
    manage_panel,
    retire,
    second_campaign,
)


async def test_the_active_character_is_the_chosen_one_or_else_the_newest_in_play(table):
    async def active():
        return (await table.bram.slash("character show", player=table.ada)).raw.embeds[0].title

    for name in ("Kell", "Mira", "Oswin"):
        await table.ada.slash("traveller roll", name=name)
    assert await active() == "Oswin"
    assert "Ada's active" in await make_active(table.ada, "kell")
    assert await active() == "Kell"
    stale = await manage_panel(table.ada, "Kell")
    retired = await retire(table.ada)
    assert retired.text == "Kell #1 · Retired.\nAda's active character is Oswin."
    assert await active() == "Oswin"
    for label in ("In play too", "Died", "Retire"):
        refusal = await table.ada.press(stale, label)
        assert "Kell is retired, so nothing was changed" in refusal
    restoring = refusal.id_of("Restore")
    assert "Back from retirement" in await table.ada.press(refusal, "Restore")
    assert "not retired" in await table.ada.press_id(refusal, restoring)
    await make_active(table.referee, "Kell")
    assert await active() == "Kell"
    log = await table.bram.slash("character log", name="Kell")
    assert "Ada\nBack from retirement." in log
    assert "Ref\nMade the active character." in log


async def test_the_newest_character_can_be_kept_active(table):
    await enter(table.ada, "traveller")
    panel = await manage_panel(table.ada)
    assert "Play this one" not in panel.buttons
    assert not (await table.ada.press(panel, "Keep active")).private
    assert "Keep active" not in panel.buttons
    await enter(table.ada, "traveller", "Mira")
    assert "Ada\nKell" in await table.ada.slash("character show")


async def test_only_the_owner_or_the_campaigns_referee_changes_it(table):
    sheet = await table.ada.slash("traveller roll", name="Kell")
    _, other_referee = await second_campaign(table)
    for member in (table.bram, other_referee):
        for refusal in (
            await member.press(sheet, "Manage"),
            await member.slash("character delete", name="Kell"),
        ):
            assert refusal.private
            assert "belongs to Ada" in refusal


async def test_each_campaign_has_its_own_active_character_and_is_named(table):
    assert "Main campaign" not in await enter(table.ada, "traveller")
    channel, _ = await second_campaign(table)
    assert "Reft" in await enter(table.ada, "traveller", name="Mira", where=channel)
    assert "Main campaign" in await table.ada.slash("character show")
    assert "Mira" in await table.ada.slash("character show", where=channel)
    assert "#2, Ada, Reft" in await table.ada.slash("character list")
    party = await table.bram.slash("party", where=channel)
    assert "The party · Reft" in party
    assert "Kell" not in party


async def test_use_names_the_campaign_where_there_are_several(table):
    channel, _ = await second_campaign(table)
    await enter(table.ada, "traveller", where=channel)
    assert "Ada's active character in Reft." in await make_active(table.ada, "Kell")


async def test_manage_renames_notes_retires_exports_and_transfers(table):
    ada = table.ada
    mara = await enter(ada, "traveller", "Mara")
    panel = await ada.press(mara, "Manage")
    assert panel.private
    assert panel.buttons == [
        *("Rename", "Notes", "Edit a score"),
        *("Export", "Transfer", "Modifiers"),
        *("Retire", "Died", "Delete"),
        *("In play too", "Keep active"),
    ]
    assert "from Mara to Ione" in await ada.submit(await ada.press(panel, "Rename"), "Ione")
    noted = await ada.submit(await ada.press(panel, "Notes"), "Owes Cr500")
    assert noted.text == "Ione #1 · Notes saved."
    assert not (await ada.press(panel, "Retire")).private and "retired" in panel
    assert "Back from retirement" in await ada.press(panel, "Restore")
    assert (await ada.press(panel, "Export", "CSV")).raw.attachments
    await ada.press(panel, "Back", "Transfer")
    offer = await ada.choose(panel, "The new owner", table.bram)
    assert not offer.private and "from Ada to Bram" in offer and "must approve" in offer


async def test_manage_asks_before_it_reveals_or_deletes(table):
    referee = table.referee
    sheet = await referee.slash("traveller npc", name="Zed")
    panel = await referee.press(sheet, "Manage")
    assert "cannot be hidden again" in await referee.press(panel, "Reveal")
    shown = await referee.press(panel, "Reveal it")
    assert not shown.private
    panel = await referee.press(shown, "Manage")
    assert "Delete this character?" in await referee.press(panel, "Delete")
    assert "Deleted" in await referee.press(panel, "Delete it")


async def test_the_panel_follows_a_death(table):
    await enter(table.ada, "classic", "Bartholomew Fitzwilliam Montgomery-Smythe")
    panel = await manage_panel(table.ada)
    form = await table.ada.press(panel, "Died")
    assert form.raw.modal["title"] == "Mark Bartholomew Fitzwilliam… as dead"
    assert "is dead" in await table.ada.submit(form, "")
    assert "dead" in panel
    assert "Died" not in panel.buttons


async def test_a_referee_who_picks_or_gives_away_a_players_character_is_named(table):
    for name in ("Kell", "Mira"):
        await enter(table.ada, "traveller", name)
    assert "By Ref" in await make_active(table.referee, "Kell")
    assert "By " not in await make_active(table.ada, "Mira")
    assert "By Ref" in await give(table.referee, table.bram, "Kell")
