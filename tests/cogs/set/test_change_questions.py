"""Changes that could mean two things: what asks, what does not, and what each button does."""

import json
import random
import re
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import pytest

from benchmarks.traits import CASES as BENCHMARKED
from bot.game.scene import Actor, Scene
from bot.game.set import changes, questions
from dice.character.traits import SavedRoll, Tracker, Trait, amount_left, is_slip, value_to_json
from dice.errors import Refusal
from storage.records import characters, traits, typed_changes
from tests.harness.cast import enter

ROOT = Path(__file__).parents[3]
CASES = json.loads((ROOT / "tests/cases/changes.json").read_text("utf-8"))
# For each case that asks: its buttons, and the traits after each, with every die a 4.
ANSWERS = {
    "SAN-1/1d6": {
        "Take 1 from SAN": {"SAN": {"now": 59, "max": 60}},
        "Take 1d6 from SAN": {"SAN": {"now": 56, "max": 60}},
    },
    "Gold-10%": {
        "Take 20 (10% of 200) from Gold": {"Gold": 180},
        "Take 10 from Gold": {"Gold": 190},
    },
    "Longbow=d20+7": {
        "Save d20+7 as Longbow": {"Longbow": {"roll": "d20+7"}},
        "Roll d20+7 now for Longbow": {"Longbow": 11},
    },
    "Gold=1.200": {
        "Start Gold at 1,200": {"Gold": 1200},
        "Set Gold to the text “1.200”": {"Gold": "1.200"},
    },
    "Amo-3": {"Take 3 from Ammo": {"Ammo": {"now": 27, "max": 30}}, "Start Amo at 3": {"Amo": 3}},
    "Age+4, Pilot+1": {"Set Pilot to 1": {"Age": 34, "Pilot": 1}},
}
SHEET = (
    "HP=20/30, Gold=200, Ammo=30/30, Pilot=3, M-16=40, Zero-G Combat=12, Slots 1=3/4, Luck=5, "
    "Class=Cleric, Sword=[1d8+1]"
)


async def held(club, table):
    found = await club.bot.database.read(table.guild.id, lambda to: traits.of(to, 1))
    return {trait.name: value_to_json(trait.value) for trait in found}


async def start(table, ruleset, before):
    await enter(table.ada, ruleset)
    assert not (await table.ada.slash("set", changes=before)).private


@dataclass
class Outcome(Exception):
    """What a change left. It is raised, so that the change is rolled back."""

    traits: dict
    lost: dict


async def attempt(club, table, use_case, *arguments):
    """The `Outcome`, `Question` or `Refusal` of a use case, with every die a 4. Nothing is kept."""
    here = table.channel.id
    actor = Actor(id=table.ada.id, name="Ada", channel_id=here, home_channel_id=here)

    def run(ledger):
        use_case(Scene(ledger, actor, 0, lambda sides: 4), *arguments)
        found = {trait.name: trait.value for trait in traits.of(ledger, 1)}
        raise Outcome(found, dict(characters.get(ledger, 1).sheet.lost))

    with pytest.raises((Outcome, Refusal)) as raised:
        await club.bot.database.write(table.guild.id, run)
    return raised.value


def press(scene, question, label):
    waiting_id, numbers = questions.hold(scene, question)
    changes.answer(scene, waiting_id, numbers[label])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["set"])
async def test_the_cases(club, table, case):
    await start(table, case["ruleset"], case["before"])
    before = await held(club, table)
    if "traits" in case:
        assert not (await table.ada.slash("set", changes=case["set"])).private
        assert await held(club, table) == before | case["traits"]
        return
    for label, after in ANSWERS[case["set"]].items():
        asked = await table.ada.slash("set", changes=case["set"])
        assert asked.private and asked.buttons == list(ANSWERS[case["set"]])
        assert await held(club, table) == before
        club.dice.load(4)
        reply = await table.ada.press(asked, label)
        assert await held(club, table) == before | after
        await table.referee.press(reply, "Undo")


@pytest.mark.parametrize(
    ("typed", "buttons"),
    [
        ("Glod=5", ["Set Gold to 5", "Start Glod at 5"]),
        ("Glod-50", ["Take 50 from Gold"]),
        ("Glod=", ["Remove Gold"]),
        ("Hit Pionts 5", ["Set HP to 5", "Start Hit Pionts at 5"]),
        ("Strenght-2", ["Take 2 from Str", "Start Strenght at 2"]),
        ("Pilto-2", ["Set Pilot to 2", "Take 2 from Pilot", "Start Pilto at 2"]),
        ("Swrod=d8", ["Save d8 as Sword", "Save d8 as Swrod", "Roll d8 now for Swrod"]),
        ("HP: -5", ["Take 5 from HP", "Set HP to -5"]),
        ("HP=+5", ["Add 5 to HP", "Set HP to 5"]),
        ("Gold=+50", ["Add 50 to Gold", "Set Gold to 50"]),
        ("Gold=-50", ["Take 50 from Gold", "Set Gold to -50"]),
        ("Ammo=-5", ["Take 5 from Ammo", "Set Ammo to -5"]),
        ("Torches=3, Torches=+2", ["Add 2 to Torches", "Set Torches to 2"]),
        ("Favour=40, Favour=+2", ["Add 2 to Favour", "Set Favour to 2"]),
        ("HP-7 (2d6) fire", ["Take 7 fire from HP", "Take 2d6 fire from HP"]),
        ("HP-1/1d6*2", ["Take 1 from HP", "Take 1d6*2 from HP"]),
        ("HP--5", ["Take 5 from HP", "Add 5 to HP"]),
        ("HP-0/1", ["Take 0 from HP", "Take 1 from HP"]),
        ("Gold+1.200", ["Add 1,200 to Gold"]),
        ("HP-4d6r1", ["Take 4d6ro1 from HP", "Take 4d6rr1 from HP"]),
        ("Axe=[4d6r1]", ["Save 4d6ro1 as Axe", "Save 4d6rr1 as Axe"]),
        ("Axe=d20+5>=15", ["Save d20+5>=15 as Axe"]),
        ("Axe=1d8, Bow=1d6, HP-Axe", ["Save the rolls", "Roll them now"]),
        ("Axe={Sword}+1", ["Save {Sword}+1 as Axe", "Roll {Sword}+1 now for Axe"]),
        ("Axe=d8 edged", ["Save d8 edged as Axe", "Set Axe to the text “d8 edged”"]),
        ("Amo=50", ["Set Ammo to 50/50", "Start Amo at 50"]),
        ("Gunner+1, Medic+2", ["Start them"]),
        ("Pilot-2, Luck-1", ["Set them", "Take them away"]),
    ],
)
async def test_each_reading_has_a_button(table, typed, buttons):
    await start(table, "traveller", SHEET)
    asked = await table.ada.slash("set", changes=typed)
    assert asked.buttons == buttons
    assert "Undo" in (await table.ada.press(asked, buttons[-1])).buttons


@pytest.mark.parametrize(
    ("typed", "button", "told"),
    [
        ("HP minus 5", "Take 5 from HP", "HP 20 → 15"),
        ("reduce hit points by 5", "Take 5 from HP", "HP 20 → 15"),
        ("Kell takes 5", "Take 5 from HP", "HP 20 → 15"),
        ("Kell HP-5", "Take 5 from HP", "HP 20 → 15"),
        ("damage 5", "Take 5 from HP", "HP 20 → 15"),
        ("heal 5", "Add 5 to HP", "HP 20 → 25"),
        ("HP to 12", "Set HP to 12", "HP 20 → 12"),
        ("HP down to 12", "Set HP to 12", "HP 20 → 12"),
        ("HP to max", "Set HP to max", "HP 20 → 30"),
        ("set HP 12", "Set HP to 12", "HP 20 → 12"),
        ("Kell HP 12", "Set HP to 12", "HP 20 → 12"),
        ("kell's HP=12", "Set HP to 12", "HP 20 → 12"),
        ("set Max HP to 40", "Set HP.max to 40", "→ 30 of 40"),
        ("set Class=Thief", "Set Class to Thief", "“Cleric” → “Thief”"),
        ("set Mana 12", "Start Mana at 12", "Mana 12 (new)"),
        ("Gold plus 5", "Add 5 to Gold", "Gold 200 → 205"),
        ("Gold x2", "Set Gold to {Gold}*2", "Gold 200 → 400"),
        ("Gold×2", "Set Gold to {Gold}*2", "Gold 200 → 400"),
        ("Torch x2", "Start Torch at 2", "Torch 2 (new)"),
    ],
)
async def test_a_change_in_words_asks_and_offers_first_what_was_meant(table, typed, button, told):
    await start(table, "classic", SHEET)
    asked = await table.ada.slash("set", changes=typed)
    assert asked.private and asked.buttons[0] == button
    assert told in await table.ada.press(asked, button)


async def test_what_only_looks_like_words_or_a_move_does_not_ask(club, table):
    await start(table, "classic", f"{SHEET}, Stealth=5, Athletics=2, Init=1, AC=4")
    new = {"Heal": 5, "Set Traps": 25, "Damage Bonus": 2, "Gold bars": 5, "Sword damage": 3}
    typed = "Heal=5, Set Traps 25, Damage Bonus 2, Gold bars 5, Sword damage 3"
    await table.ada.slash(
        "set", changes=f'{typed}, Stealth=+7, Athletics=+4, Init=-1, AC=-1, "Gold"=-50'
    )
    changed = {"Stealth": 7, "Athletics": 4, "Init": -1, "AC": -1, "Gold": -50}
    assert (new | changed).items() <= (await held(club, table)).items()


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *(("MP", "HP"), ("XP", "HP"), ("Max MP", "Max HP"), ("Temp MP", "Temp HP"), ("CA", "AC")),
        *(("Slots 2", "Slots 1"), ("Slots", "Slots 1"), ("Slots B", "Slots A"), ("PPE", "PPS")),
        *(("Ring III", "Ring II"), ("Init", "Int"), ("Coin", "Con"), ("Ride", "Hide")),
        ("Weight", "Height"),
    ],
)
def test_like_names_that_are_no_slips(typed, name):
    assert not is_slip(typed, name)


@pytest.mark.parametrize("typed", ["Glod", "Gld", "Goldd", "Gokd", "Golds", "Gol", "Godl"])
def test_each_kind_of_slip(typed):
    assert is_slip(typed, "Gold")


async def test_names_of_one_list_or_of_unlike_kinds_are_no_slips(table):
    await start(table, "classic", "Rope=1, Robe=1, Race=Elf")
    assert "Rage 3 of 3 (new)" in await table.ada.slash("set", changes="Rage=3/3")


async def test_a_character_with_two_names_for_one_thing_keeps_both(club, table):
    await start(table, "traveller", "Cr=10")
    await club.bot.database.write(
        table.guild.id, lambda to: traits.save(to, 1, Trait("Credits", 7))
    )
    await table.ada.slash("set", changes="Cr+1, Credits-20")
    assert await held(club, table) == {"Cr": 11, "Credits": -13}


async def test_a_roll_knows_the_common_names(club, table):
    await start(table, "classic", "Hit Points=5/8, Sword=[d20+5; 1d8+3]")
    club.dice.load(1, 10, 2)
    assert "6 = (1) + 5" in await table.ada.slash("roll", expression="1d6+{HP}")
    assert "1d8+3" in await table.ada.slash("roll", expression="Sword")
    assert "would overwrite" in await table.ada.slash("roll", expression="1d6", save="HP")


@pytest.mark.parametrize(("flag", "told"), [(1, "Pilot 3 → 2"), (2, "Pilot 3 → 1")])
async def test_a_button_that_holds_only_a_flag_still_answers(club, table, flag, told):
    await start(table, "traveller", "Pilot=3")
    asked = await table.ada.slash("set", changes="Pilot-2")
    waiting_id = await club.bot.database.write(
        table.guild.id, lambda to: typed_changes.add_question(to, table.ada.id, [1], ["Pilot-2"])
    )
    assert told in await table.ada.press_id(asked, f"rw1:set-meant:{waiting_id}:{flag}")


async def test_a_button_means_what_it_said_after_the_sheet_changes(table):
    await start(table, "classic", "Ammo=30")
    asked = await table.ada.slash("set", changes="Amo=3")
    await table.ada.slash("set", changes='"Amo"=9')
    assert "Ammo 30 → 3" in await table.ada.press(asked, "Set Ammo to 3")


NAMES = ("HP", "Hit Points", "HP.max", "Gold", "Pilot", "M-16", "Zero-G Combat", "Slots 1", "Str")
UNKNOWN = ("Amo", "Glod", "Pilto", "Swrod", "Gunner", "Jack-of-Trades")
AMOUNTS = (
    *(["2"], ["12"], ["1,200"], ["1d6"], ["d6"], ["2D"], ["Luck"], ["{Luck}"], ["Slots 1"]),
    *(["2d6", "+", "1"], ["2d6", "-", "1"], ["Sword", "+", "2"], ["(5", "-", "2)"], ["max"]),
    *(["1", "/", "1d6"], ["1d4", "*", "2"], ["10%"], ["1.200"], ["-", "5"], ["Cr5"], ["4d6r1"]),
)


def some_changes(seed, count):
    """Changes as lists of the parts between which there may be spaces."""
    every = product((*NAMES, *UNKNOWN), (["-"], ["−"], ["+"], ["="], ["-", "="], [":"]), AMOUNTS)
    return [
        [name, *sign, *amount] for name, sign, amount in random.Random(seed).sample([*every], count)
    ]


@pytest.mark.parametrize("ruleset", ["classic", "traveller"])
async def test_spaces_round_an_operator_never_change_what_is_done(club, table, ruleset):
    await start(table, ruleset, SHEET)
    chance, done = random.Random(1), 0
    for parts in some_changes(ruleset, 200):
        mixed = ("".join(part + chance.choice(("", " ", "  ")) for part in parts) for _ in range(2))
        seen = {}
        for typed in ("".join(parts), " ".join(parts), *mixed):
            result = await attempt(club, table, changes.set_by_id, 1, typed)
            if isinstance(result, Outcome):
                # Text and saved rolls are stored with the spaces that they were given.
                seen[typed] = repr(result).replace(" ", "")
            else:
                seen[typed] = type(result)
        assert len(set(seen.values())) == 1, seen
        done += isinstance(result, Outcome)
    assert done > 60


def promised(label, before):
    """The name in a button's label, and what the label says that it will hold."""

    def total(amount):
        amount = re.sub(r" \(.*%.*\)|,|Cr|%|[{}]", "", amount).replace("−", "-").replace("/", "//")
        for name, value in (("Sword", "(1d8+1)"), ("Luck", "5"), ("Slots 1", "3")):
            amount = amount.replace(name, value)
        return eval(re.sub(r"(\d*)[dD]\d*(?:r[or]1)?", lambda it: f"({it[1] or 1}*4)", amount))

    if found := re.fullmatch(r"Save (.+) as (.+)", label):
        return found[2], SavedRoll(found[1])
    if found := re.fullmatch(r"Set (.+) to the text “(.+)”", label):
        return found[1], found[2]
    if found := re.fullmatch(r"Roll (.+) now for (.+)", label):
        return found[2], total(found[1])
    if found := re.fullmatch(r"(?:Set|Start) (.+) (?:to|at) (.+)", label):
        name, value = found.groups()
        value = re.sub(r"^(\d+)/\1$", r"\1", value)
        most = getattr(before.get(name), "maximum", None)
        if value == "max":
            return name, most
        return name, min(total(value), most) if most and "d" in value.lower() else total(value)
    verb, amount, name = re.fullmatch(r"(Take|Add) (.+) (?:from|to) (.+)", label).groups()
    old = before[name]
    new = amount_left(old) + total(amount) * (1 if verb == "Add" else -1)
    if isinstance(old, Tracker):
        new = min(new if name == "HP" else max(new, 0), old.maximum)
    return name, new


@pytest.mark.parametrize("ruleset", ["classic", "traveller"])
async def test_every_offer_is_read_asks_no_more_and_does_what_it_says(club, table, ruleset):
    await start(table, ruleset, SHEET)
    before, pressed = (await attempt(club, table, lambda scene: None)).traits, 0
    for parts in some_changes(ruleset, 500):
        if parts[0] in ("Str", "HP.max"):
            continue
        question = await attempt(club, table, changes.set_by_id, 1, typed := "".join(parts))
        for answer in question.answers if isinstance(question, questions.Question) else ():
            result = await attempt(club, table, press, question, answer.label)
            assert isinstance(result, Outcome), (typed, answer, result)
            name, value = promised(answer.label, before)
            got = result.traits.pop(name)
            assert (got.now if isinstance(got, Tracker) else got) == value, (typed, answer)
            assert result.traits == {key: it for key, it in before.items() if key != name}
            pressed += 1
    assert pressed > 150


async def test_no_example_in_the_docs_or_the_benchmarks_asks(club, table):
    await start(table, "traveller", "HP=40/40, Sword=[1d8]")
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    text = "\n".join(page.read_text("utf-8") for page in pages)
    examples = re.findall(r"(?:^|`)/set (?:changes:)?(.+?)(?: name:.*?)?(?:`|$)", text, re.M)
    assert len(examples) > 5
    await enter(table.ada, "5e", "Mira", scores="15 14 13 12 10 8")
    await table.ada.slash("set", changes="Wizard, Level=1, Hit Dice=1/1", name="Mira")
    # Those for a referee are tried with their own features.
    for typed in (one for one in examples if not re.search(" split| save:|Fighter|Torches-1", one)):
        is_named = re.fullmatch("[A-Za-z ]+", typed)
        result = await attempt(club, table, changes.set_by_id, 2 if is_named else 1, typed)
        assert isinstance(result, Outcome), (typed, result)
    await table.ada.slash("set", changes="Pilot=2", name="Kell")
    for case in BENCHMARKED:
        if case.command == "set":
            assert isinstance(await attempt(club, table, changes.set_by_id, 1, case.typed), Outcome)
