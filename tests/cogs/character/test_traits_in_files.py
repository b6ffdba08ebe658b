"""Traits, wounds and trackers through export, import and erasure, and on stored characters."""

import csv
import io
import json
from pathlib import Path

import pytest

from tests.harness.cast import enter, hide
from tests.harness.records import naming
from tests.harness.release import export, release_table, reopen

TRAITS = {
    "Cr": 70_000,
    "Debt": -5,
    "Luck": {"now": -1, "max": 3},
    "Motto": "=cmd|' /C calc'!A0",
    "Origin": "Regina",
    "PE": 4,
    "Serial": "007",
    "Shares": "5/8",
    "Sword": {"roll": "d20+{Str.mod}; 1d8"},
}
KELL = {
    "name": "Kell",
    "ruleset": "traveller",
    "scores": dict.fromkeys(("Str", "Dex", "End", "Int", "Edu", "Soc"), 7),
    "traits": TRAITS,
}


async def bring(member, data, **options):
    if isinstance(data, dict):
        data = json.dumps({"format": "rollwright", "version": 1, "characters": [data]})
    data = data.encode() if isinstance(data, str) else data
    return await member.slash("character import", file=("party", data), **options)


async def stored(member, **options):
    return json.loads(await export(member, **options))["characters"]


@pytest.mark.parametrize("form", ["json", "csv"])
async def test_traits_and_trackers_come_back(club, table, form):
    await bring(table.ada, KELL)
    await enter(table.ada, "rifts", "Vex")
    await table.ada.slash("set", changes="HP=20/20, SDC=9/9, SDC-12, Dex=3")
    other = club.server("Other")
    done = await bring(other.referee, await export(table.referee, what="server", format=form))
    assert "Not read" not in done
    kell, vex = await stored(other.referee, what="server")
    assert kell["traits"] == TRAITS
    assert (vex["traits"], vex["lost"]) == ({"Dex": 3}, {"HP": 3, "SDC": 9})
    assert "HP 17 → 16 of 20" in await other.referee.slash("set", changes="SDC-1", name="Vex")


async def test_json_carries_a_wound(table):
    await bring(table.ada, KELL)
    await table.ada.slash("set", changes="Edu-1")
    await bring(table.bram, await export(table.ada), player=table.bram)
    assert "6 of 7" in await table.bram.slash("character show")


async def test_traits_are_text_in_a_spreadsheet_and_in_markdown(table):
    await bring(table.ada, KELL)
    (row,) = csv.DictReader(
        io.StringIO((await export(table.ada, format="csv")).decode("utf-8-sig"))
    )
    cells = [row[name] for name in ("Cr", "Luck", "Motto", "Trait: Origin", "Origin")]
    assert cells == ["70000", "'-1 of 3", "'=cmd|' /C calc'!A0", "Regina", "imported"]
    page = (await export(table.ada, format="markdown")).decode()
    assert "### Traits\n\nCr: 70,000  \nDebt: −5  \nLuck: −1 of 3  \nMotto: =cmd\\|" in page


async def test_a_spreadsheets_other_columns_become_traits(table):
    done = await bring(
        table.referee,
        "Name;I.Q.;M.E.;M.A.;P.S.;P.P.;P.E.;P.B.;Spd;"
        "Hit Points;S.D.C.;Prowl;Cash:;O.C.C.;Trust;Bio\n"
        f"Vex;9;9;9;9;9;9;9;9;21;12/30;45%;1,200.00;Juicer;99;{'x' * 201}\n"
        "Wen;9;9;9;9;9;9;9;9;;;;;;;Short\n",
    )
    assert "column “Trust” and some of column “Bio”" in done
    vex, wen = await stored(table.referee, what="server")
    assert vex["traits"] == {"Cash": 1200, "O.C.C.": "Juicer", "Prowl": 45}
    assert (vex["derived"]["hp"], vex["derived"]["sdc"], vex["lost"]) == (21, 30, {"SDC": 18})
    assert wen["traits"] == {"Bio": "Short"}


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"traits": {"Strength": 1}}, "has Str already"),
        ({"traits": {"Gold": 1, "GOLD": 2}}, "has Gold already"),
        ({"traits": {"=A1": 1}}, "cannot name a trait"),
        ({"traits": {"Gold": True}}, "must be a whole number, text"),
        ({"traits": {"HP": {"now": 9, "max": 8}}}, "over its maximum"),
        ({"traits": {f"T{n}": 1 for n in range(201)}}, "at most 200 traits"),
        ({"lost": {"Str": 8}}, "what the character has lost"),
        ({"lost": {"HP": 1}}, "what the character has lost"),
    ],
)
async def test_a_file_cannot_bring_what_set_would_refuse(table, given, cause):
    assert cause in await bring(table.ada, KELL | given)


async def test_a_hidden_npcs_traits_stay_out_of_a_players_files(club, table):
    await bring(table.ada, KELL)
    await bring(table.ada, KELL | {"name": "Spy", "traits": {"Poison": 3}})
    hide(club, "Spy")
    for form in ("json", "csv", "markdown"):
        assert b"Poison" not in await export(table.ada, what="player", format=form)
        assert b"Poison" in await export(table.referee, what="server", format=form)


async def test_a_players_data_holds_their_traits_until_erased(club, table):
    await bring(table.ada, KELL)
    await table.ada.slash("set", changes="Origin=Efate")
    card = await table.ada.slash("privacy")
    files = (await table.ada.press(card, "Export my data")).raw.attachments
    assert b'"Origin":"Efate"' in b"".join([await file.read() for file in files])
    assert naming(club.location, table.ada.id, "Efate")
    await table.ada.press(card, "Erase my data", "Erase it all")
    assert not naming(club.location, table.ada.id, "Efate")


@pytest.mark.sqlite_only
async def test_characters_of_the_first_release_gain_it_all(club):
    table, release = release_table(club), Path(__file__).parents[2] / "fixtures" / "0.1.0"
    await reopen(club, release)
    pools = 0
    for old in json.loads((release / "server.json").read_bytes())["characters"]:
        name, first = f"#{old['id']}", next(iter(old["scores"]))
        reply = await table.referee.slash("set", changes=f"Gold=5, {first}-1", name=name)
        assert f"Gold 5 (new)\n{first} {old['scores'][first]} → " in reply
        for pool in ("hp", "sdc", "mdc", "isp", "ppe"):
            if full := old["derived"].get(pool):
                reply = await table.referee.slash("set", changes=f"{pool}-1", name=name)
                assert f"{pool.upper()} {full} → {full - 1} of {full}" in reply
                pools += 1
    assert pools
