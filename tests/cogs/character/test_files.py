"""Exporting and importing, as conversations."""

import json

from tests.harness import taps
from tests.harness.cast import (
    add_note,
    edit_score,
    enter,
    give,
    hide,
    make_active,
    rename,
    second_campaign,
)

CREW = "Name,Player,UPP\nKell,,789A6B\n"


async def export(member, **options):
    """The file's name and contents, as an attachment takes them."""
    message = await member.slash("character export", **options)
    assert message.private
    (file,) = message.raw.attachments
    return file.filename, await file.read()


async def names_in(member, **options):
    _, data = await export(member, **options)
    return [character["name"] for character in json.loads(data)["characters"]]


async def bring(member, text, **options):
    return await member.slash("character import", file=("crew.csv", text.encode()), **options)


async def test_a_server_moves_whole_and_is_marked_imported(club, table):
    club.dice.load(*[3, 4] * 6)
    await table.ada.slash("traveller roll", name="Kell")
    await edit_score(table.ada, "Soc", 11, "knighted")
    await add_note(table.ada, "Owes Cr500")
    await give(table.referee, table.bram, name="Kell")
    await make_active(table.bram, "Kell")
    await table.bram.slash("exp roll", name="Mira")
    await table.bram.slash("exp damage", amount=1, name="Mira")
    await enter(table.referee, "rifts", "Vane")
    hide(club, "Vane")
    file = await export(table.referee, what="server")
    assert file[0] == "server.json"

    there = club.server("Elsewhere")
    await there.ada.slash("traveller roll", name="Local")
    rolled = club.dice.rolled
    assert "Imported 3 characters" in await there.referee.slash("character import", file=file)
    bram = there.join(table.bram)
    sheet = await bram.slash("character show")
    for words in ("Bram\nKell\nUPP 77777B", "Owes Cr500", "#2 · Imported by Ref · edited"):
        assert words in sheet
    assert "Soc 7" in await bram.press(sheet, "Dice")
    assert "attempt" not in sheet
    await rename(bram, "Kell II")
    log = await bram.slash("character log")
    assert "As the imported file tells it:\n> Throws, 2d6: 7 (3 4)" in log
    assert "Ada (imported)\n> Rolled as attempt 1." in log
    assert "Ref (imported)\n> Transferred. From Ada to Bram." in log
    assert "· Bram\nRenamed from Kell" in log
    assert "There is no" in await bram.slash("character show", name="Vane")
    assert club.dice.rolled == rolled
    assert "#5 ·" in await bram.slash("traveller roll")

    before = json.loads(file[1])["characters"]
    after = json.loads((await export(there.referee, what="server"))[1])["characters"][1:4]
    assert "wounds" in before[1]["facts"]
    for key in ("owner", "scores", "first_scores", "facts", "derived", "log", "hidden", "chosen"):
        assert [one[key] for one in after] == [one[key] for one in before]


async def test_who_may_export_what(club, table):
    channel, other_referee = await second_campaign(table)
    await enter(table.ada, "traveller", "Kell")
    await enter(table.bram, "exp", "Mira")
    await enter(table.bram, "exp", "Oswin", where=channel)
    await enter(table.referee, "rifts", "Vane")
    hide(club, "Vane")
    assert await names_in(table.ada) == ["Kell"]
    assert await names_in(table.ada, what="party") == ["Kell", "Mira"]
    assert await names_in(table.bram, what="player") == ["Mira", "Oswin"]
    assert await names_in(other_referee, what="server") == ["Oswin"]
    assert await names_in(table.referee, what="campaign") == ["Kell", "Mira", "Vane"]
    assert await names_in(table.referee, what="player", player=table.bram) == ["Mira", "Oswin"]
    assert "1 hidden NPC" in await table.referee.slash("character export", name="Vane")
    for member, options, cause in [
        (table.ada, {"what": "server"}, "Only a referee"),
        (table.ada, {"name": "Mira"}, "Only a referee"),
        (table.ada, {"what": "player", "player": table.referee}, "Only a referee"),
        (other_referee, {"what": "campaign"}, "Only a referee"),
        (other_referee, {"name": "Vane"}, "There is no"),
        (table.ada, {"what": "party", "name": "Kell"}, "Leave it out"),
        (club.server("Empty").ada, {"what": "party"}, "no characters"),
    ]:
        refusal = await member.slash("character export", **options)
        assert cause in refusal
        assert refusal.private
        assert not refusal.raw.attachments


async def test_markdown_holds_the_sheet_and_the_log_as_text(club, table):
    club.dice.load(*[3, 4] * 6)
    await table.ada.slash("traveller roll", name="<b>Zoë</b>")
    await add_note(table.ada, "[x](https://a.example)")
    name, data = await export(table.ada, format="markdown")
    assert name == "b-zoe-b.md"
    for words in (r"## \<b\>Zoë", "| Str | 7 | +1 |", r"\[x\](https\://a", "Throws, 2d6: **7**"):
        assert words in data.decode()


async def test_a_player_imports_only_for_themself(club, table):
    await table.ada.slash("traveller roll", name="Kell")
    for form in ("json", "csv"):
        file = await export(table.ada, format=form)
        assert "belongs to “Ada”" in await table.bram.slash("character import", file=file)
        assert "Only a referee" in await table.bram.slash(
            "character import", file=file, player=table.ada
        )
        assert "Ada, imported" in await table.ada.slash("character import", file=file)
        assert "Bram, imported" in await table.bram.slash(
            "character import", file=file, player=table.bram
        )
    assert "only a referee" in await bring(table.bram, CREW + "Mira,Ada,777777")
    assert "is an NPC" in await bring(table.bram, "Name,UPP,Hidden\nVane,777777,yes")
    await taps.set_rules(table.referee, "traveller", lock=True)
    assert "locked" in await bring(table.bram, CREW)


async def test_a_file_cannot_rename_a_player_or_take_their_chosen_character(table):
    await table.ada.slash("traveller roll", name="Kell")
    await make_active(table.ada, "Kell")
    name, data = await export(table.ada)
    file = name, data.replace(b'"Ada"', b'"Fool"').replace(b'"Kell"', b'"Copy"')
    assert "Imported 1" in await table.referee.slash("character import", file=file)
    assert "Ada\nKell" in await table.bram.slash("character show", player=table.ada)


async def test_a_referees_spreadsheet_goes_to_the_players_it_names(table):
    await table.ada.slash("traveller roll")
    done = await bring(table.referee, "Name,Player,UPP,#\nKell,,789A6B,30\nMira,ADA,777777,")
    for words in ("#2, Ref, imported", "#3, Ada, imported", "Not read\ncolumn “#”"):
        assert words in done
    assert "Ada\nMira" in await table.bram.slash("character show", name="mira")


async def test_one_bad_row_and_nothing_is_imported(table):
    refusal = await bring(table.ada, CREW + "Mira,,77777")
    assert refusal.private
    assert "Row 3, “Mira”: “77777” is not a UPP" in refusal
    assert "No characters" in await table.ada.slash("character list")


async def test_a_file_past_the_limit_is_refused(table):
    assert "at most 10 MiB" in await bring(table.ada, CREW.ljust(10 * 2**20 + 1))


async def test_a_large_server_comes_in_several_files_that_each_import(club, table):
    await bring(table.referee, "Name,UPP\n" + "Clone,777777\n" * 2000)
    await table.ada.slash("traveller roll", name="Last")
    name, data = await export(table.referee, what="server", format="csv")
    assert name == "server-2-of-2.csv"
    there = club.server("Elsewhere")
    assert "Last" in await there.referee.slash("character import", file=(name, data))


async def test_a_csv_has_the_present_level_and_says_what_it_drops(club, table):
    async def warned():
        reply = await table.ada.slash("character export", format="csv")
        return "leaves out dice and logs." not in reply and reply

    await enter(table.ada, "rifts", "Vane", options="level=2")
    await table.ada.slash("rifts level-up")
    assert not await warned()
    await table.bram.slash(
        "character import", file=await export(table.ada, format="csv"), player=table.bram
    )
    (back,) = json.loads((await export(table.bram))[1])["characters"]
    assert back["derived"]["level"] == 3

    await enter(table.ada, "exp", "Ecks")
    assert not await warned()
    club.dice.load(100)
    await table.ada.slash("exp damage", amount=20)
    assert not await warned()

    await table.ada.slash("rifts roll", name="Rook", evolution=False, **{"class": "adventurer"})
    assert "dice and logs; Rook's level dice." in await warned()
    assert "leaves out" not in await table.ada.slash("character export")


async def test_a_csv_keeps_whom_a_player_picked(club, table):
    for name in ("Kell", "Mira"):
        await enter(table.ada, "traveller", name)
    await make_active(table.ada, "Kell")
    there = club.server("Elsewhere")
    file = await export(table.referee, what="server", format="csv")
    await there.referee.slash("character import", file=file)
    assert "Ada\nKell" in await there.join(table.ada).slash("character show")
