import random

import pytest

from dice.character.changes import MOST_CHANGES, split
from dice.character.pasted.stat_lines import stat_line_changes
from dice.character.setting.applying import Applier
from dice.character.sheet import Sheet
from dice.character.sheet_names import SheetNames
from dice.character.traits import SavedRoll, Tracker, Traits
from dice.creation.tray import DiceTray
from dice.rulesets import ANY_GAME, GameRuleset, by_id


def made(changes, game):
    """The traits of a monster with no scores, whose dice all show their highest face."""
    ruleset = game if isinstance(game, GameRuleset) else ANY_GAME
    names = SheetNames(ruleset, Sheet(ruleset.rules(), {}), Traits())
    applier = Applier(names, DiceTray(lambda sides: sides))
    for item in split(", ".join(changes), any_length=True):
        assert applier.grant(item.text) == ""
    assert len(names.traits.held) == len(changes)
    return {trait.name: trait.value for trait in names.traits.held.values()}


def test_each_kind_of_change_makes_its_kind_of_trait():
    line = 'Ogre: HD 4+1*, AC 5 [14], Club +4 (1d10), MV 9", AL Chaotic, Str 18, Rocks 3/3'
    changes, unread = stat_line_changes(line, ANY_GAME)
    assert unread == []
    assert made(changes, ANY_GAME) == {
        "HD": "4+1*",
        "HP": Tracker(33, 33),
        "AC": 5,
        "AAC": 14,
        "Club": SavedRoll("d20+4; 1d10"),
        "MV": '9"',
        "AL": "Chaotic",
        "Str": 18,
        "Rocks": Tracker(3, 3),
    }


LINES = [
    ("any-game", "HP 4, AC 6, Axe 1d6", "HP.max=4, AC=6, Axe=[1d6]", []),
    ("any-game", "hp 4 ac 6 axe 1d6", "HP.max=4, AC=6, Axe=[1d6]", []),
    ("any-game", "AC 9, Dmg 1d6", "AC=9, Dmg=[1d6]", []),
    (
        "old-school-essentials",
        "Mudling: AC 6 [13], HD 1-1 (3hp), Att 1 × axe (1d6), THAC0 19 [0], MV 60' (20'), SV "
        "D14 W15 P16 B17 S18, ML 7, AL Chaotic, XP 5, NA 2d4 (6d10)",
        'AC=6, AAC=13, HD="1-1 (3hp)", THAC0=19, MV="60\' (20\')", Death save=14, '
        "Wands save=15, Paralysis save=16, Breath save=17, Spells save=18, "
        'Morale=7, AL="Chaotic", XP=5, NA="2d4 (6d10)", HP.max=1d8-1, Axe=[1d6]',
        [],
    ),
    (
        "any-game",
        "AC -1 [20], HD 4+1** (19hp), Att 2 × claw (1d4), 1 × bite (1d8 + poison), XP 1,250",
        'AC=-1, AAC=20, HD="4+1** (19hp)", XP=1250, HP.max=4d8+1, Claw=[1d4], Bite=[1d8]',
        ["Claw: 2 ×", "Bite: + poison"],
    ),
    (
        "any-game",
        "Armor Class 6 [13] Hit Dice 2 Attacks 1 × spear (1d6) THAC0 18 Morale 7 Alignment "
        "Neutral XP 20",
        'AC=6, AAC=13, HD=2, THAC0=18, Morale=7, Alignment="Neutral", XP=20, HP.max=2d8, '
        "Spear=[1d6]",
        [],
    ),
    (
        "adnd",
        'Bog man (AC 6; MV 9"; HD 1; hp 5; #AT 1; D 2-8; AL LE)',
        'AC=6, MV=«9"», HD=1, HP.max=5, AL="LE", AT=1, Dmg=[2d4]',
        [],
    ),
    (
        "classic",
        "4 Raiders: AC 6, HD 1, hp 5, 4, 3, 7, Dmg 1d6, Save F1",
        'AC=6, HD=1, HP.max=5, Save="F1", Dmg=[1d6]',
        ["4 Raiders", "4, 3, 7"],
    ),
    (
        "adnd",
        "Armor Class: 6 Hit Dice: 1+1 Damage/Attack: 1-8 Attacks 2 Int Low",
        'AC=6, HD="1+1", HP.max=1d8+1, Dmg=[1d8]',
        ["Attacks 2 Int Low"],
    ),
    (
        "any-game",
        "Creeper: HD 2; AC 6[13]; Atk bite (1d4); Move 9; Save 16; CL/XP 3/60; Special: "
        "chilling touch.",
        'HD=2, AC=6, AAC=13, Move=9, Save=16, CL/XP="3/60", Special="chilling touch", '
        "HP.max=2d8, Bite=[1d4]",
        [],
    ),
    (
        "dcc",
        "Rat: Init +4; Atk bite -1 melee (1d3); AC 13; HD 1d6+2; Act 1d20; SV Fort +4, Ref "
        "+2, Will -1; AL N.",
        'AC=13, HD="1d6+2", Act="1d20", AL="N", HP.max=1d6+2, Init=4, Fort=4, Ref=2, Will=-1,'
        " Bite=[d20-1; 1d3]",
        [],
    ),
    (
        "shadowdark",
        "AC 11, HP 5, ATK 1 club +0 (1d4) or 1 sling +1 (1d4), MV near, S +0, D +1, AL C, LV 1",
        'AC=11, HP.max=5, MV="near", AL="C", S=0, D=1, LV=1, Club=[d20+0; 1d4], Sling=[d20+1; 1d4]',
        [],
    ),
    (
        "cairn",
        "4 HP, 8 STR, 14 DEX, 8 WIL, spear (d6)",
        "HP.max=4, Str=8, Dex=14, Wil=8, Spear=[d6]",
        [],
    ),
    (
        "any-game",
        "Moss Troll 4 HP 1 Armor 9 STR 14 DEX 8 WIL spear (d6)",
        "HP.max=4, Armor=1, Str=9, Dex=14, Wil=8, Spear=[d6]",
        [],
    ),
    ("cairn", "4 HP, 12 STR, bite (d8)", "HP.max=4, Str=12, Bite=[d8]", []),
    (
        "mork-borg",
        "Grub HP 6 Morale 7 Thick hide -d2, Knife d4, Strength +1",
        "HP.max=6, Morale=7, Strength=1, Knife=[d4]",
        ["Thick hide -d2"],
    ),
    (
        "mausritter",
        "3hp, STR 12, DEX 8, WIL 8, Armour 1 Attacks: d6 cleaver",
        "HP.max=3, Armour=1, Str=12, Dex=8, Wil=8, Attacks=[d6]",
        ["Attacks: cleaver"],
    ),
    (
        "dnd-5e",
        "Sneak Armor Class 15 (hide) Hit Points 7 (2d6) Speed 30 ft. STR 8 (-1) DEX 14 (+2) "
        "Challenge 1/4 (50 XP) Hook. Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) damage.",
        'AC=15, HP.max=2d6, Speed="30 ft", Challenge="1/4 (50 XP)", Str=8, Dex=14, '
        "Hook=[d20+4; 1d6+2]",
        ["Armor Class: (hide)"],
    ),
    (
        "any-game",
        "AC 15 HP 7 STR DEX CON 8 (-1) 14 (+2) 10 (+0) Scimitar +4 (1d6+2)",
        "AC=15, HP.max=7, Str=8, Dex=14, Con=10, Scimitar=[d20+4; 1d6+2]",
        [],
    ),
    (
        "dnd-5e",
        "HP 6, AC 12, Str +2, Saving Throws Dex +4, Con +2",
        "HP.max=6, AC=12, Str mod=2, Dex save=4, Con save=2",
        [],
    ),
    (
        "call-of-cthulhu",
        "STR 80 CON 65 SIZ 70 POW 55 HP: 13 Build: 1 Move: 9 Fighting 40% (20/8), damage "
        "1D6+1D4, Sanity Loss: 0/1D6",
        'HP.max=13, Move=9, Sanity Loss="0/1D6", Str=80, Con=65, Pow=55, Siz=70, Build=1, '
        "Fighting=40, Damage=[1d6+1d4]",
        ["Fighting: (20/8)"],
    ),
    ("mothership", "Health 3, Combat 45, Claw 2d10", "Health.max=3, Combat=45, Claw=[2d10]", []),
    (
        "rifts",
        "M.D.C.: 1,200, S.D.C. 3d6x10, Hit Points: 20, P.S. 22, Claws 2d6 M.D., +3 to strike",
        "MDC.max=1200, SDC.max=3d6*10, HP.max=20, PS=22, Claws=[2d6 M.D.]",
        ["+3 to strike"],
    ),
    ("exp", "HPS 30, PSTR 12", "HPS.max=30, PSTR=12", []),
    (
        "traveller",
        "Hits 18, Speed 6m, Skills Melee-1, Recon-2, Attacks Bite (2D)",
        'Hits.max=18, Speed="6m", Melee=1, Recon=2, Bite=[2D]',
        [],
    ),
    (
        "traveller",
        "Thug 787A55 Blade-1, Hits 3D",
        "Hits.max=3D, Str=7, Dex=8, End=7, Int=10, Edu=5, Soc=5, Blade=1",
        [],
    ),
    ("traveller", "Hits 9, Blade-1", "Hits.max=9, Blade=1", []),
    ("any-game", "HP 5 of 8, AC 13 [6]", "HP=5/8, AC=13", ["AC: [6]"]),
    (
        "any-game",
        "Fighter, HP 4, AC 6, AC 5, Init+2",
        "HP.max=4, AC=6",
        ["Fighter", "Init+2", "AC 5"],
    ),
]


@pytest.mark.parametrize(("game", "line", "expected", "unread"), LINES)
def test_a_line_gives_changes_that_can_be_made(game, line, expected, unread):
    changes, left = stat_line_changes(line, by_id(game))
    assert (", ".join(changes), left) == (expected, unread)
    assert made(changes, by_id(game))


@pytest.mark.parametrize(
    ("given", "points"),
    [
        ("HP 4", "4"),
        ("hp: 4", "4"),
        ("4 HP", "4"),
        ("Max HP 10, Temp HP 5", "10"),
        ("HP 1d8−1", "1d8-1"),
        ("1d6 HP", "1d6"),
        ("HP 7 (2d6)", "2d6"),
        ("HP 22 (4d8 + 4)", "4d8+4"),
        ("Hit Points 2d6 (7)", "2d6"),
        ("HP 1d4 x 10 + 20", "1d4*10+20"),
        ("HD 2", "2d8"),
        ("2 HD", "2d8"),
        ("HD 2 + 1", "2d8+1"),
        ("HD 1-1 (3hp)", "1d8-1"),
        ("HD 1d6", "1d6"),
        ("HD ½", "1d4"),
        ("HD 1/2", "1d4"),
        ("HD 4**", "4d8"),
        ("**HD** 4", "4d8"),
        ("HD 1hp", "1"),
        ("HD 2, HP 4", "4"),
        ("HP 4, HD 2", "4"),
        ("HD 6+3, Special: regenerates 3 hp", "6d8+3"),
    ],
)
def test_hit_points(given, points):
    changes, unread = stat_line_changes(f"{given}, AC 7", ANY_GAME)
    assert [one for one in changes if one.startswith("HP")] == [f"HP.max={points}"]
    assert unread == []
    assert made(changes, ANY_GAME)["HP"].now > 0


@pytest.mark.parametrize(
    "given",
    [
        *("HP 1-8", "HP 2d6+1d4", "HP 9/4", "Hits 12/5", "HD 6-8", "HD 3 to 7", "HD 8+1-4"),
        *("HD 1/4", "HD 1½", "HD 9*+2", "HD 0", "ML 11-12", "Dmg 2-7", "Dmg 3-6"),
    ],
)
def test_a_figure_is_not_cut_short(given):
    assert stat_line_changes(f"AC 7, {given}", ANY_GAME) == (["AC=7"], [given])


@pytest.mark.parametrize("game", ["any-game", "traveller", "old-school-essentials"])
@pytest.mark.parametrize(
    "line",
    [
        *("HP=4, AC 6", "HP-5", "HP - 5", "HP-5, Gold+10", "Age+4", "Str-1", "HP-5, AC-1"),
        *("HP.max+1d8", "THAC0-1", "+5 HP", "lose 5 HP", "HP minus 5", "Gold 10, Str +1"),
        *("HP 4, AC 6, Gold+10", "Blade-1, Age+4", "Fighter", "Fighter, Thief", ""),
        *("Level 2, Gear+Rope", "HP max"),
    ],
)
def test_an_ordinary_line_is_left_alone(game, line):
    assert stat_line_changes(line, by_id(game)) is None


def test_changes_past_the_limit_are_listed():
    items = ["AC 1", *(f"Skill{a}{b} 1" for a in "abcdefg" for b in "abcdef")]
    changes, unread = stat_line_changes(", ".join(items), ANY_GAME)
    assert (len(changes), unread) == (MOST_CHANGES, items[MOST_CHANGES:])


def test_whatever_is_read_from_shuffled_words_can_be_made():
    chance, read = random.Random(24), 0
    words = [word for _, line, _, _ in LINES for word in line.split()]
    for _ in range(300):
        game = by_id(chance.choice(LINES)[0])
        starts = chance.choices(range(len(words)), k=5)
        line = " ".join(word for at in starts for word in words[at : at + 3])
        if found := stat_line_changes(line, game):
            read += bool(made(found[0], game))
    assert read > 100


@pytest.mark.parametrize("given", ["d6 Hit: 5", "Axe (or Club: 6", "Damage Bonus none"])
def test_what_no_change_could_make_is_listed(given):
    assert stat_line_changes(f"HP 4, {given}", by_id("call-of-cthulhu")) == (["HP.max=4"], [given])
