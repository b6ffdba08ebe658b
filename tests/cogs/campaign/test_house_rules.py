"""House rules, as defaults and locked."""

import pytest

from dice.rulesets import RULESETS
from tests.harness import taps

LOCKED = "house rules here are locked"

# For each ruleset: house options, how they read on a roll, and a departure from them.
HOUSES = {
    "traveller": (
        {"method": "fudged", "out_of_range": "cap"},
        "Fudged 2d6 · capped, not rerolled",
        {"out_of_range": "reroll"},
    ),
    "matrix": ({"trim": 1, "reroll": True}, "each end · a poor column 1 may", {"range": "2-12"}),
    "rifts": ({"level": 3, "percent": "example"}, "start · percent bonuses", {"level": 4}),
    "exp": ({"hit_dice": "up"}, "hit dice round up", {"shock_adds_con": False}),
    "classic": ({"method": "custom", "roll": "2d6+6"}, "2d6 plus 6", {"method": "3d6-in-order"}),
}


@pytest.mark.parametrize("ruleset", HOUSES)
async def test_house_rules_are_defaults_until_they_are_locked(table, ruleset):
    house, named, departure = HOUSES[ruleset]
    roll = f"{ruleset} roll"
    announced = await taps.set_rules(table.referee, ruleset, **house)
    assert not announced.private
    assert "Not locked" in announced
    assert named in await table.ada.slash(roll)
    assert not (await table.bram.slash(roll, **departure)).private

    assert "Locked" in await taps.panel(table.referee, "Rules", "Lock")
    cleo, dev = table.join("Cleo"), table.join("Dev")
    rolled = table.club.dice.rolled
    others = [await cleo.slash(f"{other} roll") for other in RULESETS if other != ruleset]
    for refusal in [await cleo.slash(roll, **departure), *others]:
        assert refusal.private
        assert LOCKED in refusal and named in refusal and f"/{roll}" in refusal
    assert table.club.dice.rolled == rolled
    for allowed in (await cleo.slash(roll, name="Bare"), await dev.slash(roll, **house)):
        assert not allowed.private
        assert named in allowed


async def test_a_lock_accepts_the_same_rule_in_other_words_and_no_other(table):
    await taps.set_rules(table.referee, "classic", method="custom", roll="2d6+6", lock=True)
    same = await table.ada.slash("classic roll", roll="2D6 + 6", sets=1, modifiers="none")
    assert "attempt 1" in same
    for extra in ({"min_total": 80}, {"roll": "nonsense"}, {"abilities": "A B C"}):
        assert LOCKED in await table.bram.slash("classic roll", **extra)


@pytest.mark.parametrize(
    ("ruleset", "house", "asked", "present", "absent"),
    [
        # An option of the house method stays behind; one of every method comes along.
        (
            "classic",
            {"method": "custom", "roll": "2d6+6", "modifiers": "5e"},
            {"method": "3d6-in-order"},
            "3d6 in order · 5e modifiers",
            "2d6",
        ),
        # An option of the house method needs no method beside it.
        ("traveller", {"method": "fudged"}, {"out_of_range": "cap"}, "Fudged", "Straight"),
        # A default that followed from a house option follows from the typed one.
        ("matrix", {"range": "2-12"}, {"range": "3-18"}, "Rafu's matrix", "column 3"),
        ("rifts", {"level": 2}, {"attributes": "PS:4d6"}, "level 2", "evolution"),
        # The same value, chosen by the referee, stays.
        ("rifts", {"evolution": True}, {"attributes": "PS:4d6"}, "with evolution", "level"),
        # A typed option may lean on a house option.
        ("matrix", {"range": "2-12"}, {"third": "two-sets"}, "2-12 · column 3 is one of", "drops"),
        # A house option that cannot go with the typed one gives way, and only that one.
        (
            "matrix",
            {"trim": 1, "abilities": "Grit Wits"},
            {"range": "2-12"},
            "abilities: Grit",
            "drops",
        ),
    ],
)
async def test_a_partial_request(table, ruleset, house, asked, present, absent):
    await taps.set_rules(table.referee, ruleset, **house)
    rules = (await table.ada.slash(f"{ruleset} roll", **asked)).raw.embeds[0].footer.text
    assert present in rules
    assert absent not in rules


async def test_a_wish_that_is_wrong_in_itself_is_refused_with_its_own_reason(table):
    await taps.set_rules(table.referee, "matrix", reroll=True)
    assert "trim works on column 1" in await table.ada.slash("matrix roll", range="2-12", trim=1)
    refusal = await taps.set_rules(table.referee, "matrix", range="2-12", trim=1)
    assert "trim works on column 1" in refusal
    assert "may be rerolled" in await table.ada.slash("campaign")


async def test_a_change_alters_no_draft_and_no_character(table):
    await taps.set_rules(table.referee, "exp", hit_dice="up")
    await table.ada.slash("exp roll", name="Before")
    sheet = (await table.ada.slash("character show", name="Before")).text
    draft = await table.ada.slash("traveller roll", method="limited-rearrangement")
    await taps.set_rules(table.referee, "exp", shock_adds_con=False, lock=True)
    assert (await table.ada.slash("character show", name="Before")).text == sheet
    assert "same dice" in await table.ada.slash("traveller roll")
    await table.ada.press(draft, draft.buttons[0])
    assert "Limited Rearrangement" in draft and "Full log" in draft.buttons


async def test_new_rules_replace_the_old_and_keep_the_lock(table):
    assert (await taps.panel(table.referee, "Rules")).buttons == ["Back"]
    await taps.set_rules(table.referee, "exp", hit_dice="up", lock=True)
    changed = await taps.set_rules(table.referee, "exp", shock_adds_con=False)
    assert "Locked" in changed and "hit-dice" not in changed.raw.embeds[0].description
    await taps.panel(table.referee, "Rules", "Unlock")
    assert "UPP" in await table.ada.slash("traveller roll")
    late = await taps.panel(table.referee, "Rules")
    await taps.panel(table.referee, "Rules", "Clear")
    assert "no longer any house rules" in await table.referee.press(late, "Lock")
    assert "shock-adds-con" not in await table.ada.slash("exp roll")


async def test_a_board_takes_the_house_rules_as_defaults_only(table):
    await taps.set_rules(table.referee, "traveller", method="fudged", lock=True)
    assert "Fudged" in await table.referee.slash("traveller group")
    board = await table.referee.slash("exp group")
    assert "attempt 1" in await table.ada.press(board, "Roll")
    assert LOCKED in await table.referee.slash("exp roll")


async def test_a_house_race_gives_way_whole(table):
    await table.referee.slash("rifts race", name="Elf", attributes="PB:5d6", evolution=True)
    await table.referee.slash("rifts race", name="Dwarf", attributes="PS:4d6")
    await taps.set_rules(table.referee, "rifts", race="elf", level=2)
    elf = await table.ada.slash("rifts roll")
    assert "race: Elf" in elf and "with evolution" in elf
    for name, asked in {"Cleo": {"race": "Dwarf"}, "Dev": {"attributes": "PS:9d6"}}.items():
        other = await table.join(name).slash("rifts roll", **asked)
        assert "level 2" in other and "Elf" not in other and "with evolution" not in other
    await taps.panel(table.referee, "Rules", "Lock")
    assert LOCKED in await table.bram.slash("rifts roll", race="Dwarf")
    assert "attempt 1" in await table.bram.slash("rifts roll", race="ELF")


async def test_the_longest_house_rules_are_shown_and_named(table):
    abilities = " ".join(f"{letter}{'x' * 11}" for letter in "ABCDEFGHIJKL")
    house = {"method": "custom", "abilities": abilities, "sets": 3, "over": "1:9", "under": "1:15"}
    announced = await taps.set_rules(table.referee, "classic", lock=True, **house)
    assert "Locked" in announced
    assert "Lxxx" in await table.ada.slash("campaign")
    assert (await table.ada.slash("exp roll")).text.endswith("or ask the referee.")


@pytest.mark.parametrize(
    ("house", "asked", "footer"),
    [
        ({}, {"class_": "scholar"}, "Rifts · class: Scholar"),
        ({}, {"race": "dwarf"}, "Rifts · own dice for PS:4d6 · race: Dwarf"),
        ({}, {"race": "human"}, "Rifts · race: Human"),
        ({}, {"race": "elf"}, "with evolution"),
        ({"evolution": True}, {"race": "dwarf"}, "with evolution"),
        ({"evolution": False}, {"race": "elf"}, "Rifts · own dice for PB:5d6 · race: Elf"),
        ({"race": "elf"}, {"class_": "scholar"}, "race: Elf"),
        ({"class_": "adventurer"}, {"class_": "scholar"}, None),
        ({}, {"class_": "scholar", "level": 5}, None),
        ({}, {"attributes": "PS:4d6"}, None),
        ({}, {"race": "dwarf", "evolution": True}, None),
        ({"evolution": False}, {"race": "elf", "evolution": True}, None),
        ({"race": "human"}, {"race": "dwarf"}, None),
        ({"attributes": "PS:3d6"}, {"race": "dwarf"}, None),
        ({"attributes": "PE:4d6"}, {"race": "dwarf"}, None),
    ],
    ids=str,
)
async def test_a_lock_leaves_open_the_class_and_race_that_it_does_not_name(
    table, house, asked, footer
):
    await table.referee.slash("rifts race", name="Elf", attributes="PB:5d6", evolution=True)
    await table.referee.slash("rifts race", name="Dwarf", attributes="PS:4d6")
    await taps.set_rules(table.referee, "rifts", lock=True, **house)
    answer = await table.ada.slash("rifts roll", **asked)
    if footer is None:
        assert LOCKED in answer
    else:
        rules = answer.raw.embeds[0].footer.text
        assert set(footer.split(" · ")) <= set(rules.split(" · "))
        assert ("evolution" in rules) == ("with evolution" in footer or house == {"race": "elf"})


async def test_a_locks_refusal_names_what_is_left_open(table):
    await taps.set_rules(table.referee, "rifts", lock=True)
    assert "but a name, race or class," in await table.ada.slash("rifts roll", level=2)


async def test_a_lock_says_what_it_leaves_to_the_player(table):
    locked = await taps.set_rules(table.referee, "rifts", level=3, lock=True)
    assert "players choose only their race and class" in locked
