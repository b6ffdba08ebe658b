"""The other games whose characters are ready to play, against the figures of their sources."""

import pytest

from dice.character.figures import Figures
from tests.dice.games.playing import made, scored, stepped


def test_an_investigator():
    one = made("CoC", [4, 4, 4, 3, 4, 4, *[2] * 6, 4, 4, 5, 3, 4, 6, 6, 5, 5, 1, 2, 6])
    assert one.has("Str", "Con", "Dex", "App") == (60, 55, 30, 30)
    assert one.has("Pow", "Siz", "Int", "Edu") == (65, 65, 90, 80)
    assert one.has("Luck", "HP", "MP", "SAN") == (45, "12/12", "13/13", "65/99")
    assert one.has("Dodge", "Own Language", "Personal points") == (15, 80, 180)
    assert one.has("Spot Hidden", "First Aid", "Library Use", "Locksmith") == (25, 30, 20, 1)
    assert (one.roll("SAN", 65), one.set("SAN-1").roll("SAN", 65)) == ("65 Regular", "65 Failure")
    assert (one.roll("Luck", 46), one.roll("Initiative")) == ("46 Failure", "30")
    assert one.set("HP-20")["HP"] == "0/12"


@pytest.mark.parametrize(
    ("skill", "bands"),
    [
        (60, "1 Critical, 2 Extreme, 11 Extreme, 12 Extreme, 13 Hard, 30 Hard, 31 Regular"),
        (60, "60 Regular, 61 Failure, 99 Failure, 100 Fumble"),
        (50, "96 Failure, 99 Failure, 100 Fumble"),
        (49, "9 Extreme, 10 Hard, 24 Hard, 25 Regular, 95 Failure, 96 Fumble"),
        (110, "99 Regular, 100 Fumble"),
        (0, "1 Critical, 2 Failure"),
    ],
)
def test_cthulhu_bands(skill, bands):
    one = scored("CoC").set(f"Spot Hidden={skill}")
    for band in bands.split(", "):
        assert one.roll("Spot Hidden", int(band.split()[0])) == band


def test_cthulhu_fumbles_by_the_number_that_is_needed():
    one = scored("CoC", 60)
    assert [one.roll("Dex/2", face) for face in (31, 96)] == ["31 Failure", "96 Fumble"]


@pytest.mark.parametrize(
    ("sums", "bonus", "build"),
    [
        ((30, 64), -2, -2),
        ((65, 84), -1, -1),
        ((85, 124), 0, 0),
        ((125, 164), "1d4", 1),
        ((165, 204), "1d6", 2),
        ((205, 284), "2d6", 3),
        ((285, 364), "3d6", 4),
        ((365, 444), "4d6", 5),
        ((445, 524), "5d6", 6),
    ],
)
def test_cthulhu_damage_bonus(sums, bonus, build):
    for total in sums:
        assert scored("CoC", Str=total - 15, Siz=15).has("Damage bonus", "Build") == (bonus, build)


def test_cthulhu_unarmed_damage():
    assert scored("CoC", 70).roll("Unarmed damage", 3, 4) == "7"
    assert scored("CoC", 30).roll("Unarmed damage", 1) == "0"


@pytest.mark.parametrize(
    ("strength", "dex", "age", "move"),
    [
        (55, 55, "", 9),
        (55, 50, "", 8),
        (50, 50, "", 8),
        (55, 45, "", 8),
        (45, 50, "", 8),
        (45, 45, "", 7),
        (55, 55, "Age=39", 9),
        (55, 55, "Age=40", 8),
        (45, 45, "Age=59", 5),
        (50, 50, "Age=80", 3),
    ],
)
def test_cthulhu_move_at_a_size_of_50(strength, dex, age, move):
    assert scored("CoC", Str=strength, Dex=dex, Siz=50).set(age)["Move"] == move


def test_dcc_level_0():
    one = stepped("DCC", [3, 1, 2, 3, 4, 12], Agi=16, Sta=13, Per=5, Luck=13)
    assert one.has("HP", "Copper", "AC") == ("4/4", 22, 12)
    rolls = ("Fortitude", "Reflex", "Will", "Initiative", "Agi", "Melee", "Missile")
    assert [one.roll(name, 10) for name in rolls] == ["11", "12", "8", "12", "12", "10", "12"]
    assert [one.roll("Luck", face) for face in (13, 14)] == ["13 success", "14 failure"]
    assert made("DCC", [1] * 24)["HP"] == "1/1"
    assert (one.game.game.each, one.game.step_tables) == (4, ("Occupation",))


def test_mork_borg_throws_become_scores():
    scores = [scored("MB").game.score_for(throw) for throw in range(3, 19)]
    assert scores == [-3, -3, -2, -2, -1, -1, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3]


def test_mork_borg():
    one = made("MB", [1, 6, 6, 5, 1, 1, 2, 2, 3, 4, 4, 2, 2, 3, 6, 2, 3, 4, 4])
    assert one.has("Agility", "Presence", "Strength", "Toughness") == (3, -2, 0, -1)
    assert one.has("HP", "Omens", "Silver", "Food", "Carry") == ("5/5", 2, 70, 4, 8)
    assert [one.roll("Strength", face) for face in (11, 12)] == ["11 failure", "12 success"]
    assert (one.roll("Defence", 9), one.roll("Ranged", 13)) == ("12 success", "11 failure")
    assert (one.roll("Agility 14+", 10), one.roll("Initiative", 4)) == ("13 failure", "7")
    # Exactly 0 is broken and less is dead, so the two must differ.
    assert one.set("HP-6")["HP"] == "-1/5"
    assert one.set("Short rest", 4)["HP"] == "3/5"
    assert one.set("Night's rest", 6)["HP"] == "5/5"
    assert made("MB", [1] * 17, method="straight").has("Toughness", "HP") == (-3, "1/1")


def test_knave():
    one = made("Knave", [2, 5, 6, 1, 1, 1, 6, 4, 3, 1, 2, 3, 6, 6, 6, 2, 2, 2, 8])
    assert one.has("Str", "Str defence", "Wis", "Wis defence") == (2, 12, 6, 16)
    assert one.has("HP", "Slots", "Armour") == ("8/8", 13, 11)
    assert Figures(one.game, one.names.sheet, ()).layout().grid[:2] == (
        ("", "Bonus", "Defence"),
        ("Str", "+2", "12"),
    )
    assert [one.roll("Str", face) for face in (13, 14)] == ["15 failure", "16 success"]
    assert (one.roll("Melee", 10), one.roll("Ranged", 10)) == ("12", "16")
    assert [one.roll("Initiative", face) for face in (3, 4)] == ["3 failure", "4 success"]
    assert one.set("HP-7, Rest", 2)["HP"] == "6/8"
    assert one.set("Safe haven")["HP"] == "8/8"


def test_cairn():
    one = made("Cairn", [3, 4, 5, 2, 2, 2, 6, 6, 6, 5, 1, 2, 3])
    assert one.has("Str", "Dex", "Wil", "HP", "Gold", "Slots") == (12, 6, 18, "5/5", 6, 10)
    assert [one.roll("Str", face) for face in (12, 13)] == ["12 success", "13 failure"]
    assert (one.roll("{Wil.check}+2", 20), one.roll("{Dex.check}-6", 1)) == (
        "20 Failure",
        "1 Success",
    )
    assert one.game.play.hit == ("HP", "Str")
    assert one.set("HP-9, Str-3").roll("Str", 10) == "10 failure"
    assert one.set("Rest").has("HP", "Str") == ("5/5", 9)
    assert one.set("Week of rest")["Str"] == 12


def test_mausritter():
    one = made("Mausritter", [1, 4, 5, 2, 2, 2, 6, 6, 6, 6, 3])
    assert one.has("Str", "Dex", "Wil", "HP", "Pips") == (9, 4, 12, "6/6", 3)
    assert (one.roll("Str adv", 15, 9), one.roll("Str dis", 10, 2)) == ("9 success", "10 failure")
    assert one.set("HP-6, Str-2, Short rest", 2)["HP"] == "3/6"
    assert one.set("Long rest").has("HP", "Str") == ("6/6", 7)
    assert one.set("Full rest")["Str"] == 9
    assert [one.set(f"Level={level}")["Grit"] for level in range(1, 7)] == [0, 1, 2, 2, 3, 3]


@pytest.mark.parametrize(
    ("choices", "scores", "wounds"),
    [
        (["Marine"], (35, 35, 35, 45, 20, 40, 30), "0/3"),
        (["Android", "Speed"], (35, 25, 55, 35, 20, 80, 20), "0/3"),
        (["Scientist", "Combat"], (35, 35, 45, 40, 50, 20, 20), "0/2"),
        (["Teamster"], (40, 40, 40, 40, 30, 30, 30), "0/2"),
    ],
)
def test_mothership_classes(choices, scores, wounds):
    one = made("Mothership", [5] * 17, *choices)
    assert one.has(*one.game.game.abilities) == scores
    assert one.has("Health", "Wounds", "Stress", "Credits") == ("15/15", wounds, "2/20", 100)


@pytest.mark.parametrize(
    ("roll", "faces", "result"),
    [
        ("Speed", [1], "0 success"),
        ("Speed", [35], "34 success"),
        ("Speed", [36], "35 failure"),
        ("Speed adv", [80, 20], "19 success"),
        ("Speed dis", [80, 20], "79 failure"),
        ("Speed+Athletics", [45], "44 success"),
        ("Speed+Athletics", [46], "45 failure"),
        ("Fear", [90], "89 success"),
        ("Fear", [91], "90 failure"),
        ("Fear+Athletics", [91], "90 failure"),
        ("Panic", [2], "2 failure"),
        ("Panic", [3], "3 success"),
    ],
)
def test_mothership_checks(roll, faces, result):
    one = scored("Mothership", Speed=35, Fear=95).set("Athletics=10, Stress=2")
    assert one.roll(roll, *faces) == result


@pytest.mark.parametrize(("damage", "health"), [(15, "15/15"), (19, "11/15")])
def test_mothership_damage_carries_over_a_wound(damage, health):
    one = made("Mothership", [5] * 17, "Marine").set(f"Health-{damage}, Wound")
    assert one.has("Health", "Wounds") == (health, "1/3")
