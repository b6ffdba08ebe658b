"""A campaign's tables, named changes, party sheet and monsters, in exports and imports."""

import json
from dataclasses import replace

import pytest

from bot.game.characters import party_sheet
from bot.game.characters.traits import set_trait
from bot.game.files import campaign_data
from bot.game.scene import Actor, Scene
from bot.game.tables import saving
from dice.character.sheet import Rules, Sheet
from dice.character.traits import SavedRoll, Tracker, Trait
from dice.games.campaign_content import Saved
from dice.games.tables import read_table
from dice.rulesets import ANY_GAME, games, own_game
from storage.records import characters, traits
from tests.bot.exchange.samples import LANTERN, NOW, history
from tests.cogs.character.test_files import export
from tests.cogs.character.test_games_in_files import add, everyone
from tests.harness.cast import enter, second_campaign
from tests.harness.records import query


def table_of(name, rows, is_open=False):
    return Saved(name, read_table(name, rows), is_open)


WEATHER = table_of("Weather", "1-3 Rain, “hard”\n4-5 [[1d4]] flasks => Oil+2\n6 => HP-1", True)
LAIR = table_of("Lair", "d66\n11-36 Owlbear\n41-66 [[Weather]]")
GOBLIN = Saved("Goblin", "HP=1d8, AC=6, Fang=1d6")
LOOT = {"Torches": Tracker(2, 6), "Gold": 40, "Ship": "Beowulf", "Ram": SavedRoll("2d6")}


async def play(server, use):
    """Run a use case as the server's referee."""
    who = {"id": server.referee.id, "name": "Ref", "manages_server": True}
    actor, club = Actor(channel_id=1, home_channel_id=1, **who), server.club
    return await club.bot.database.write(
        server.id, lambda to: use(Scene(to, actor, NOW, club.dice))
    )


async def keep(server, *saved, campaign=0, **on_sheet):
    def store(scene):
        saving.store(scene, campaign, *saved)
        for name, value in on_sheet.items():
            party_sheet.ensure_stored(scene, sheet := party_sheet.of(scene, campaign))
            set_trait(scene, sheet.id, name, value)

    await play(server, store)


async def held(server, campaign=0):
    """A campaign's tables and named changes, and its party sheet's traits and log."""

    def read(scene):
        data = campaign_data.of(scene, campaign)
        log = [(one.actor_name, one.words, one.imported) for one in data.events]
        return data.saved, {one.name: one.value for one in data.traits}, log

    return await play(server, read)


async def bring(member, file, **options):
    await member.server.club.wait(minutes=2)
    return await member.slash("character import", file=file, **options)


async def test_a_campaign_comes_back_whole_and_a_second_import_adds_nothing(club, table):
    await enter(table.ada, "traveller", "Kell")
    await keep(table, WEATHER, LAIR, GOBLIN, **LOOT)
    reply = await table.referee.slash("character export", what="campaign")
    assert "Exported 1 character, 2 tables, 1 named change and 1 party sheet." in reply
    assert "includes 1 secret table and 1 secret named change, so mind" in reply
    file, there = await export(table.referee, what="campaign"), club.server("Elsewhere")
    assert [one["name"] for one in json.loads(file[1])["characters"]] == ["Kell"]
    reply = await bring(there.referee, file)
    assert "Imported 1 character, 2 tables, 1 named change, 4 party-sheet traits and 4" in reply
    assert "1 secret table · 1 secret named change" in reply
    saved, sheet, log = after = await held(there)
    assert (saved, sheet) == ([LAIR, WEATHER, GOBLIN], LOOT)
    assert log[:4] == [(who, words, True) for who, words, _ in (await held(table))[2]]
    assert log[4:] == [("Ref", "Imported 4 traits.", False)]
    reply = await bring(there.referee, file)
    assert "Imported 1 character\n" in reply and "Left out" not in reply
    assert await held(there) == after


async def test_a_campaign_with_no_characters(club, table):
    await keep(table, LAIR)
    assert "Only JSON" in await table.referee.slash("character export", what="server", format="csv")
    file, there = await export(table.referee, what="campaign"), club.server("Elsewhere")
    assert "only a referee imports. Ask one" in await bring(there.ada, file)
    channel, referee = await second_campaign(there)
    assert "Imported 1 table" in await bring(referee, file, where=channel)
    assert "Nothing new" in await bring(referee, file, where=channel)
    assert [await held(there), await held(there, 1)] == [([], {}, []), ([LAIR], {}, [])]
    assert query(club.location, "SELECT id FROM characters") == []


async def test_only_a_campaigns_referees_export_it(club, table):
    channel, other = await second_campaign(table)
    await enter(table.ada, "traveller", "Kell")
    await keep(table, LAIR, GOBLIN, Ship="Beowulf")
    await keep(table, WEATHER, campaign=1)
    await table.ada.press(await table.ada.slash("privacy"), "Export my data")
    files = [
        await file.read()
        for message in table.channel.history(viewer=table.ada.actor)
        for file in club.message(table.channel.id, message.id).raw.attachments
    ]
    assert len(files) == 2
    for who, what in [*((table.ada, one) for one in ("character", "player")), (other, "party")]:
        files.append((await export(who, what=what))[1])
    assert not any(word in data for data in files for word in (b"Owlbear", b"Fang", b"campaigns"))
    assert "Only a referee" in await other.slash("character export", what="campaign")
    for who, asked, names in [
        (other, {"what": "server"}, ["Reft"]),
        (table.referee, {"what": "campaign", "where": channel}, ["Reft"]),
        (table.referee, {"what": "server"}, ["Main campaign", "Reft"]),
    ]:
        whole = json.loads((await export(who, **asked))[1])
        assert [one["name"] for one in whole["campaigns"]] == names


@pytest.mark.parametrize("form", ["csv", "markdown"])
async def test_the_other_formats_say_what_they_leave_out(table, form):
    await enter(table.ada, "traveller", "Kell")
    asked = {"what": "campaign", "format": form}
    assert "table" not in await table.referee.slash("character export", **asked)
    await keep(table, LAIR, Gold=3)
    reply = await table.referee.slash("character export", **asked)
    first, left_out = reply.text.split("leaves out")
    assert "table" not in first and "1 table" in left_out and "1 party sheet" in left_out
    assert b"Owlbear" not in await reply.raw.attachments[0].read()


async def test_a_player_gets_the_characters_alone(club, table):
    await enter(table.ada, "traveller", "Kell")
    await keep(table, WEATHER, Gold=3)
    file, there = await export(table.referee, what="campaign"), club.server("Elsewhere")
    reply = await bring(there.join(table.ada), file)
    assert "Imported 1 character\n" in reply and "which only a referee imports" in reply
    assert await held(there) == ([], {}, [])


async def test_what_a_campaign_has_stays_and_the_reply_names_each_clash(club, table):
    await second_campaign(table)
    await keep(table, WEATHER, LAIR, GOBLIN, Saved("Orc", "HP=8", True), Gold=40, HP=3, Oil=1)
    other = [replace(WEATHER, open=False), Saved("Orc", "HP=9")]
    await keep(table, *other, campaign=1, Oil=2, Rope=1)
    file, there = await export(table.referee, what="server"), club.server("Elsewhere")
    mine = table_of("LAIR", "Bats\nRats")
    await keep(there, mine, GOBLIN, Gold=7, Rope=1, **{"Hit Points": 9})
    reply = await bring(there.referee, file)
    assert (
        "table “Lair”, named change “Orc”, party-sheet trait “Gold”, party-sheet trait “HP” and "
        "party-sheet trait “Oil”"
    ) in reply
    saved, sheet, _ = await held(there)
    assert saved == [mine, other[0], GOBLIN, Saved("Orc", "HP=8", True)]
    assert sheet == {"Gold": 7, "Hit Points": 9, "Oil": 1, "Rope": 1}


@pytest.mark.parametrize("copies", [1, 600])
@pytest.mark.parametrize("kind", ["named changes", "traits"])
async def test_a_full_campaign_refuses_before_anything_is_stored(club, table, copies, kind):
    await enter(table.ada, "traveller", "Kell")
    await keep(table, WEATHER, GOBLIN, Gold=3)
    whole = json.loads((await export(table.referee, what="campaign"))[1])
    whole["characters"] *= copies
    there, names = club.server("Elsewhere"), [f"Thing {n}" for n in range(200)]
    if kind == "traits":
        await keep(there, **dict.fromkeys(names, 1))
    else:
        await keep(there, *(Saved(name, "HP=1") for name in names))
    before = await held(there)
    reply = await bring(there.referee, file := ("a.json", json.dumps(whole).encode()))
    assert "Nothing was imported" in reply and f"at most 200 {kind}" in reply
    assert query(club.location, "SELECT count(*) FROM characters WHERE id > 0") == [(1,)]
    assert await held(there) == before
    third = club.server("Third")
    assert f"Imported {copies} character" in await bring(third.referee, file)
    assert (await held(third))[:2] == ([WEATHER, GOBLIN], {"Gold": 3})


async def test_the_tables_can_come_without_a_bad_character(club, table):
    await keep(table, LAIR)
    whole = json.loads((await export(table.referee, what="campaign"))[1]) | {"characters": [{}]}
    there = club.server("Elsewhere")
    reply = await bring(there.referee, ("a.json", json.dumps(whole).encode()))
    assert (await held(there))[0] == []
    assert "Imported 1 table" in await there.referee.press(reply, "Import the rest")


async def test_an_import_outdates_the_party_sheet(table):
    await keep(table, Gold=3)

    def admit(scene):
        campaign_data.admit(scene, campaign_data.CampaignData(traits=[Trait("Oil", 1)]))
        return scene.ledger.outdated_sheets

    assert await play(table, admit) == {characters.party_sheet_id(0)}


async def add_monsters(server, rulesets):
    """For each game, a monster with no scores, and others with one score, two and all."""
    held = [Trait("HP", Tracker(4, 4)), Trait("AC", 6), Trait("Axe", SavedRoll("1d6"))]

    def store(scene):
        for game in rulesets:
            every = game.game.abilities
            for names in dict.fromkeys([(), every[-1:], every[:2], every]):
                options = {"abilities": ",".join(names), "steps": "false"}
                sheet = Sheet(
                    Rules(game.id, "template", options, game.file), dict.fromkeys(names, 2)
                )
                number = scene.ledger.next_id("characters")
                who = dict.fromkeys(("owner_id", "rolled_by"), scene.actor.id)
                made = history(sheet, id=number, name="Goblin", npc=True, hidden=True, **who)
                characters.add(scene.ledger, made.character, ())
                # With no such ability, a score's name is free for a trait.
                free = [Trait(name, 3) for name in every or ["Dex"] if name not in names]
                traits.add_all(scene.ledger, number, held + free[:1])

    await play(server, store)


@pytest.mark.parametrize("form", ["json", "csv"])
@pytest.mark.parametrize("company", ["none", "monsters", "characters"])
async def test_monsters_come_back_as_they_were(club, table, form, company):
    there = club.server("Elsewhere")
    await add(table)
    await add(there)
    rulesets = [] if company == "none" else [own_game(LANTERN), *games()]
    await add_monsters(table, [ANY_GAME, *rulesets])
    for game in rulesets * (company == "characters"):
        await club.wait(minutes=1)
        await table.referee.slash("game npc", game=game.name)
    before = await everyone(table)
    reply = await bring(there.referee, await export(table.referee, what="server", format=form))
    assert f"Imported {len(before)} character" in reply
    keys = ("ruleset", "method", "options", "scores", "traits", "derived", "edited", "hidden")
    for old, new in zip(before, await everyone(there), strict=True):
        assert {key: new[key] for key in keys} == {key: old[key] for key in keys}
    for server in (table, there):
        _, text = await export(server.referee, what="server", format="markdown")
        assert text.count(b"## Goblin") == sum(one["method"] == "template" for one in before)
        assert b"HP: 4 of 4" in text
