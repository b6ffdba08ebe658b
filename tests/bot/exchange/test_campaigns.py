"""Writing and reading campaigns in JSON, at and past their limits."""

import json
from dataclasses import replace

import pytest

from bot.exchange.file_limits import MOST_BYTES
from bot.exchange.reading.table_reader import Defaults
from bot.exchange.writing import json_writer
from dice.character.traits import Trait
from dice.errors import Refusal
from dice.games.campaign_content import CAMPAIGN_SIZE, Saved
from dice.games.lookups import Ranges
from dice.games.tables import RandomTable, TableRow, read_table
from storage.records.histories import CampaignData
from tests.bot.exchange.samples import NOW, event, history, read_whole


def written(*campaigns):
    files = []
    json_writer.write([history()], NOW, files.append, (("Reft", one) for one in campaigns))
    assert max(map(len, files)) <= MOST_BYTES
    return files


def read(data):
    return read_whole(data, Defaults(), "").campaign


def tables(count, rows, text):
    held = Ranges(tuple((n, n, TableRow(text, "")) for n in range(1, rows + 1)))
    return [Saved(f"T{n}", RandomTable(f"T{n}", f"1d{rows}", held)) for n in range(count)]


@pytest.mark.parametrize(
    ("rows", "roll"),
    [
        ("01-50 A\n51-00 B", ""),
        ("d10\n0-4 A\n5-9 B", ""),
        ("11-16 A\n21-66 B", ""),
        ("D66\n" + "A\n" * 36, ""),
        ("-3-0 A\n1+ B", "1d6-{Luck}"),
        (f"{'x' * 300}\n{'y' * 292}=>HP+1\n=> HP-1\n=>\nA => B => C", ""),
    ],
)
def test_whatever_can_be_pasted_comes_back(rows, roll):
    saved = [Saved("Loot", read_table("Loot", rows, roll)), Saved("Loot", "x" * 2000, True)]
    (file,) = written(CampaignData(saved))
    assert read(file).saved == saved


@pytest.mark.parametrize(
    "full",
    [
        CampaignData(tables(101, 1, "A")),
        CampaignData([Saved(f"C{n}", "HP=1") for n in range(200)]),
        CampaignData(tables(2, 900, "x" * 300)),
        CampaignData(traits=[Trait(f"T{n}", n) for n in range(101)]),
    ],
)
def test_no_file_holds_more_than_one_campaign_can_take(full):
    found = [read(file) for file in written(*[full] * 4)]
    assert [(one.saved, one.traits) for one in found] == [([*full.saved], [*full.traits])] * 4


def test_a_hundred_small_campaigns_share_a_file():
    (file,) = written(*[CampaignData(tables(1, 6, "A"), [Trait("Gold", 1)], [event()])] * 100)
    assert len(read(file).saved) == len(read(file).events) == 100


def test_the_largest_campaign_goes_on_in_the_next_file():
    saved = tables(200, 1000, "🎲" * (CAMPAIGN_SIZE // 200_000))
    log = [replace(event(), words=f"{n} {'é' * 999}", imported=True) for n in range(1200)]
    found = [read(file) for file in written(CampaignData(saved, [Trait("Gold", 1)], iter(log)))]
    assert len(found) == 3
    assert [one for part in found for one in part.saved] == saved
    assert [one for part in found for one in part.events] == log
    assert [one for part in found for one in part.traits] == [Trait("Gold", 1)]


def row(low, high, text="A", **more):
    return {"from": low, "to": high, "text": text, **more}


def table(*rows, **more):
    return {"tables": [{"name": "Loot", "roll": "1d6", "rows": rows or [row(1, 6)], **more}]}


def file_of(*campaigns):
    return json.dumps({"format": "rollwright", "version": 1, "campaigns": campaigns}).encode()


def test_what_is_not_said_to_be_open_is_secret():
    assert not read(file_of(table())).saved[0].open


@pytest.mark.parametrize(
    ("campaign", "words"),
    [
        (7, "Campaign 2: It must be an object"),
        (table(name="2d6"), "Table 1: “2d6” cannot be its name"),
        (table(open="yes"), "“open” must be true or false"),
        (table(roll="1" * 201), "Its roll holds at most 200"),
        (table(roll=" "), "Its roll needs something"),
        (table(rows=[]), "Table “Loot”: It has no rows"),
        (table(row(1, 2), row(4, 6)), "leave out 3"),
        (table(row(11, 16), row(21, 66)), "leave out 17"),
        (table(row(11, 15), row(21, 66), roll="d66"), "leave out 16"),
        (table(row(1, 3), row(3, 6)), "both hold 3"),
        (table(row(6, 1)), "runs backwards"),
        (table(row(1, 10**30)), "Row 1: “to” is too large"),
        (table(row(1, 6, "x" * 200, changes="y" * 99)), "Row 1 holds at most 300"),
        (table(row(1, 6, changes="HP\x00")), "control characters"),
        (table(row(1, 6, "\ud800")), "Row 1"),
        (table(*(row(n, n) for n in range(1001))), "at most 1,000 rows"),
        ({"tables": table()["tables"] * 200}, "at most 200 tables"),
        ({"changes": [{"name": "Orc", "changes": "x" * 2001}]}, "at most 2000 characters"),
        ({"changes": [{"name": "Orc"}]}, "Named change “Orc”: “changes” is missing"),
        ({"party_sheet": {"traits": {"Gold": 1.5}}}, "Party sheet: “traits”: “Gold” must be"),
        ({"party_sheet": {"traits": {f"T{n}": n for n in range(201)}}}, "at most 200"),
        ({"party_sheet": {"events": [{}]}}, "Party sheet: Event 1"),
        ({"party_sheet": {"events": ["x" * 2**20]}}, "at most 1 MiB"),
    ],
)
def test_a_mistake_is_refused_with_its_place(campaign, words):
    with pytest.raises(Refusal, match=words):
        read(file_of(table(), campaign))
