"""Our JSON, out and in."""

import json
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from pydantic import ValidationError

from bot.exchange import file_limits
from bot.exchange.reading.json_shapes import CharacterJson
from bot.exchange.reading.table_reader import Defaults
from bot.exchange.writing import json_writer, markdown_writer
from bot.game.characters.logs import LogSection
from bot.game.files import importing
from bot.game.scene import Player
from cogs.character.list import list_line
from cogs.character.log import log_card
from dice.character.status import Status
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.rulesets import RULESETS, ruleset_of
from dice.rulesets.exp import actions as exp
from dice.rulesets.rifts import actions
from tests.bot.exchange.samples import ADA, NOW, event, history, read_whole, written
from tests.dice.rulesets.playing import act, derived, entered, seeded
from tests.dice.rulesets.test_every_method import ALL, finished
from tests.dice.rulesets.test_rifts import evolved

ODD_DICE = [
    ("classic", "custom", {"roll": roll}) for roll in ("d66", "d%", "3d6min3", "4d6ro1max5")
]
TERMS = importing.ImportTerms(
    importer=Player(id=9, name="Ref"),
    referee=True,
    owner=None,
    known={},
    hidden=False,
    followers={},
    campaign_id=0,
    now=NOW,
    defaults=Defaults(),
)


def read(data):
    return read_whole(data, Defaults(), "cp1252").arrivals


def exported(*histories):
    (data,) = written(json_writer.write, histories or [history(events=[event()])], NOW)
    return data


def changed(**values):
    whole = json.loads(exported())
    whole["characters"].append(whole["characters"][0] | values)
    return json.dumps(whole).encode()


@pytest.mark.parametrize(("ruleset", "method", "options"), [*ALL, *ODD_DICE])
def test_whatever_can_be_rolled_comes_back_whole(ruleset, method, options):
    rules = RULESETS[ruleset].rules(method, options)
    made = [finished(rules, seed) for seed in range(4)]
    arrivals = read(exported(*(history(one.sheet, one.log, [event(one.log)]) for one in made)))
    for one, arrival in zip(made, arrivals, strict=True):
        assert (arrival.sheet, arrival.log, arrival.player_id) == (one.sheet, one.log, ADA)
        assert arrival.events[0].words == "Rolled as attempt 2."
        assert arrival.events[1:] == [replace(event(one.log), imported=True)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_reads_the_same_after_an_editor_has_saved_it(encoding):
    data = exported(history(name="Zoë"))
    text = json.dumps(json.loads(data), indent=4, sort_keys=True, ensure_ascii=False)
    (arrival,) = read(text.replace("\n", "\r\n").encode(encoding))
    assert [arrival] == read(data)
    assert list(arrival.sheet.scores) == ["Str", "Dex", "End", "Int", "Edu", "Soc"]


def test_an_unlucky_run_of_rejected_sets_comes_back():
    abilities = ",".join("ABCDEFGHIJKL")
    options = {"abilities": abilities, "roll": "36#d6", "min-total": "70"}
    made = finished(RULESETS["classic"].rules("custom", options), 1)
    # As if it had taken 500 tries, where 100 are allowed on average.
    log = (made.log * 20_000)[: 500 * 37]
    data = exported(history(made.sheet, log))
    assert len(data) > 2**20
    assert read(data)[0].log == log


def test_a_whole_number_may_have_a_point_and_a_name_may_be_empty():
    (arrival,) = read(exported().replace(b'"Str":7', b'"Str":7.0').replace(b'"Kell"', b'""'))
    assert (arrival.name, repr(arrival.sheet.scores["Str"])) == (None, "7")


def test_scores_changed_in_the_file_count_as_edited():
    scores = dict.fromkeys(("Str", "Dex", "End", "Int", "Edu", "Soc"), 15)
    assert [arrival.edited for arrival in read(changed(scores=scores))] == [False, True]


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"ruleset": "gurps"}, "no game “gurps”"),
        ({"method": "lucky"}, "no Traveller method"),
        ({"options": {"out-of-range": 1}}, "must be text"),
        ({"scores": {"Str": 7}}, "one score each"),
        ({"scores": dict.fromkeys(("Str", "Dex", "End", "Int", "Edu", "Soc"), 34)}, "0 to 33"),
        ({"scores": dict.fromkeys(("Str", "Dex", "End", "Int", "Edu", "Soc"), True)}, "whole"),
        ({"facts": {"rich": True}}, "mustering bonus"),
        ({"notes": "x" * 1001}, "at most 1,000"),
        ({"owner": {"id": "9" * 19}}, "Discord user's id"),
        ({"made_at": "2026-01-31"}, "with its zone"),
        ({"log": [{"throw": "d6", "label": "", "dice": [[6, 7]], "total": 7}]}, "Entry 1 .* face"),
        ({"log": [{"remark": "x" * 5001}]}, "at most 5,000"),
        ({"log": [{"remark": "x" * 5000}] * 900}, "4 MiB"),
        ({"events": [{"log": [{"remark": "x" * 5000}] * 6}] * 40}, "Each 40 events"),
        ({"continues": "1"}, "a file to itself"),
        ({"continued_in": "2", "events": [], "made_by": None}, "has no start"),
        ({"events": [7]}, "Event 1 must be an object"),
        ({"events": [{"actor": {"id": 3}}]}, "Event 1: “actor”: “id” must be a Discord user's id"),
        ({"attempt": "3"}, "“attempt” must be a whole number.$"),
        ({"npc": 1}, "“npc” must be true or false.$"),
        ({"facts": {"mustering_bonus": 1}}, "mustering bonus"),
        ({"lost": {"End": True}}, "“lost”: “End” must be a whole number.$"),
        ({"traits": {"HP": {"now": "5", "max": 8}}}, "“HP” must be a whole number, text, "),
        ({"log": [{"choice": "", "answer": [0, "1"]}]}, "log: Item 2 of “answer” must be a whole"),
        ({"log": [{"throw": "d6", "label": "", "dice": [[6, True]]}]}, "log: Die 1 must be"),
        ({"ruleset": None}, "“ruleset” is missing"),
        ({"made_at": None}, "“made_by” needs"),
    ],
)
def test_a_fault_is_refused_with_its_place_and_cause(values, cause):
    with pytest.raises(Refusal, match=f"Character 2, “Kell”: .*{cause}"):
        read(changed(**values))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (exported()[:-20], "broken at line 2"),
        (b"// The crew\n" + exported(), "broken at line 1"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"format":' + b"9" * 5000 + b"}", "number too long"),
        (b'{"name":"Kell"}', "not Rollwright's"),
        (exported().replace(b'"version":1', b'"version":2'), "version 2"),
        (exported().replace(b'"Str":7', b'"Str":7,"Str":9'), "“Str” twice"),
        (b'{"format":"rollwright","version":1,"characters":[]}', "no characters"),
        (b" \n", "no characters"),
        (written(markdown_writer.write, [history()])[0], "Markdown is for reading"),
        (b"PK\x03\x04", "workbook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_export_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        read(data)


def test_no_damaged_file_can_crash_an_import_a_sheet_or_a_log():
    made = [finished(ruleset.rules(), seed) for ruleset in RULESETS.values() for seed in (0, 1)]
    hurt = exp.damage(DiceTray(seeded(1)), entered("exp", "9 9 9 9 9 9 9 500 30"), 20).sheet
    sound = [history(one.sheet, one.log[:3], [event(one.log[-1:])]) for one in made]
    sources = [exported(one) for one in (*sound, history(hurt))]
    odd = [None, True, 0, -1, 10**30, 1.5, float("nan"), "", "\ud800\0\n", [], [[]], {}, {"a": []}]
    chance, taken = Random(5), 0
    for _ in range(1200):
        whole = json.loads(chance.choice(sources))
        holder, key = chance.choice(list(places(whole["characters"])))
        holder[key] = chance.choice(odd)
        data = json.dumps(whole).encode()
        try:
            prepared = importing.prepare(TERMS, data, "")
        except Refusal as refusal:
            str(refusal).encode()
            continue
        if prepared.bad_rows:
            assert (prepared.bad_rows[0].name + prepared.bad_rows[0].cause).encode()
            continue
        (arrival,) = read(data)
        back = history(arrival.sheet, arrival.log, arrival.events, name=arrival.name)
        ruleset_of(arrival.sheet.rules).layout(arrival.sheet)
        assert list_line(back.character, Status())
        assert log_card(back, 0, LogSection(0, 0)).embeds[0].description.encode()
        assert all(rows.decode() for _, rows in prepared.packed.statements)
        assert read(exported(back))[0].sheet == arrival.sheet
        taken += 1
    assert 100 < taken < 1000


@pytest.mark.parametrize(
    "values",
    [
        {"log": [0] * 200_000},
        {"log": [{"throw": "", "label": "", "dice": [0] * 200_000}]},
        {"lost": dict.fromkeys(map(str, range(100_000)), "")},
        {"traits": {"HP": dict.fromkeys(map(str, range(100_000)), "")}},
    ],
    ids=["entries", "dice", "lost", "a trait"],
)
def test_checking_stops_at_the_first_of_many_faults(values):
    (character,) = json.loads(exported())["characters"]
    with pytest.raises(ValidationError) as caught:
        CharacterJson.model_validate(character | values)
    assert caught.value.error_count() <= 2


def test_pydantic_is_loaded_only_to_read_json():
    code = "import sys, bot.cli, bot.game.files.importing; print('pydantic' in sys.modules)"
    root = Path(__file__).parents[4]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root).split() == [b"False"]


def places(holder):
    for key in range(len(holder)) if isinstance(holder, list) else holder:
        yield holder, key
        if isinstance(holder[key], list | dict) and key != "derived":
            yield from places(holder[key])


@pytest.mark.parametrize(
    "histories",
    [
        lambda: [history()] * (file_limits.MOST_CHARACTERS + 1),
        lambda: [history(events=[replace(event(), words="é" * 5000)] * 100)] * 11,
        lambda: [
            history(entered("matrix", "1 2", options={"abilities": f"A,B{at}"}))
            for at in range(file_limits.MOST_RULES + 1)
        ],
    ],
    ids=["characters", "bytes", "rules"],
)
def test_an_export_is_parted_wherever_an_import_would_refuse_it(histories):
    parts = written(json_writer.write, many := histories(), NOW)
    assert len(parts) == 2
    assert max(map(len, parts)) <= 10 * 2**20
    assert sum(len(read(part)) for part in parts) == len(many)


def test_the_manual_names_every_key_and_its_example_imports():
    manual = (Path(__file__).parents[4] / "docs" / "files.md").read_text(encoding="utf-8")
    (character,) = json.loads(exported())["characters"]
    assert [key for key in (*character, *character["events"][0]) if f"`{key}`" not in manual] == []
    least, entries = re.findall(r"```json\n(.*?)```", manual, re.DOTALL)
    assert read(least.encode())[0].sheet == entered("traveller", "789A6B")
    assert len(read(changed(log=[*map(json.loads, entries.splitlines())]))[1].log) == 3


def test_gains_can_be_reversed_after_a_trip_through_json():
    start = evolved("normal", options={"race": "Human", "attributes": "", "level": "2"})
    levelled = act(actions.level_up, start, faces=[4]).sheet
    sheet = act(actions.bonus, levelled, "training", "sdc", "15").sheet
    for earlier in (levelled, start):
        (arrival,) = read(exported(history(sheet)))
        assert arrival.sheet == sheet
        sheet = act(actions.reverse, arrival.sheet).sheet
        assert derived(sheet) == derived(earlier)
