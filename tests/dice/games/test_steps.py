import pytest

from dice import notation, replay
from dice.character.figures import Figures
from dice.character.setting.applying import Applier
from dice.character.sheet_names import SheetNames
from dice.character.traits import Tracker, Traits
from dice.creation.log import Remark
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.games.drawing import draw_on
from dice.games.steps import is_met
from dice.rulesets import check_game_file, own_game
from dice.source import ScriptedDice

TOP = """
name = "Mine"
abilities = ["Str", "Sixth Sense"]
modifiers = "({X}-10)/2"
methods.Fixed = { roll = "16,8", arrange = false }
"""


def make(text, *faces, answers=()):
    """The names of a character with Str 16 and Sixth Sense 8, and the remarks in its log."""
    game, source, left = own_game(check_game_file(TOP + text)), ScriptedDice(faces), list(answers)
    made = replay.play_out(game.rule(game.rules()), source, lambda waiting: left.pop(0))
    source.check_all_used()
    assert not left
    remarks = [one.words for one in made.log if isinstance(one, Remark)]
    return SheetNames(game, made.sheet, Traits(made.sheet.granted)), remarks


def traits(names):
    return {one.name: one.value for one in names.sheet.granted}


@pytest.mark.parametrize(
    ("condition", "is_so"),
    [
        ("{Str}>=16", True),
        ("Str>16", False),
        ("str ≥ 16", True),
        ("Str 16+", True),
        ("Str.mod=3", True),
        ("Str+Sixth Sense=24", True),
        ("Sixth Sense<Str", True),
        ("Level=2", True),
        ("Level+Level>4", False),
        ("Class=Magic-User", True),
        ("class = magic user", True),
        ("{Class}=='Magic-User'", True),
        ("Class=Thief", False),
    ],
)
def test_a_condition_reads_a_bare_name_as_its_value(condition, is_so):
    names, _ = make('steps = [{ set = "Level=2, Class=Magic-User" }]')
    assert is_met(names, condition) is is_so


@pytest.mark.parametrize(
    ("figure", "value"),
    [
        ('"10+Str"', 13),
        ('"10 - Sixth Sense"', 11),
        ('"Str*10"', 160),
        ('"Str/2"', 8),
        ('"max(Str, Sixth Sense)"', 16),
        ('"Str mod*2"', 6),
        ('{ by = "Str", rows = { "3-15" = 0, "16-18" = 1 } }', 1),
        ('{ by = "Sixth Sense+Str", rows = { "23" = 0, "24" = 1, "25" = 2 } }', 1),
    ],
)
def test_a_bare_ability_in_a_figure_is_its_modifier_only_where_it_is_added(figure, value):
    names, _ = make(f"figures.Carry = {figure}")
    assert Figures(names.ruleset, names.sheet, ()).derived()["Carry"] == value


CHOICE = """
changes = { Rope = "Climb=1d4", Lamp = "Oil=2/2" }
[[steps]]
choose = "Gear"
count = 2
from = ["Rope", "Wand", "Lamp", "Chalk"]
needs = { Wand = "Sixth Sense>=9" }
"""


def test_a_choice_of_several_is_stored_as_text_and_brings_each_change():
    names, _ = make(CHOICE, 3, answers=[(0, 1)])
    assert traits(names) == {"Gear": "Rope, Lamp", "Climb": 3, "Oil": Tracker(2, 2)}


def test_the_dice_pick_only_among_the_open_options():
    names, remarks = make(CHOICE, 3, 2, answers=[()])
    assert traits(names) == {"Gear": "Chalk, Lamp", "Oil": Tracker(2, 2)}
    assert remarks == ["Gear: Chalk and Lamp."]


def test_a_choice_with_none_open_is_not_asked():
    names, remarks = make('steps = [{ choose = "Art", from = ["Hex"], needs.Hex = "Str<9" }]')
    assert (traits(names), remarks) == ({}, ["Art: none, as no other is open."])


def test_a_change_that_bad_luck_rules_out_is_passed_over_and_the_rest_made():
    names, remarks = make('steps = [{ set = "Rank=1d4-1, Pool={Rank}d6, Str.max+1" }]', 1)
    assert traits(names) == {"Rank": 0} and names.sheet.grown == {"Str": 1}
    assert remarks[0].startswith("“Pool={Rank}d6” was passed over.")


@pytest.mark.parametrize("step", ['set = "Gold=2d6"', 'table = "Loot"'])
@pytest.mark.parametrize(("faces", "cause"), [((1,), "Too few dice"), ((1, 7), "cannot show 7")])
def test_faces_that_do_not_fit_are_refused_and_not_passed_over(step, faces, cause):
    with pytest.raises(Refusal, match=cause):
        make(
            f'tables.Loot.rows = "2-12 Dust"\ntables.Loot.roll = "2d6"\nsteps = [{{{step}}}]',
            *faces,
        )


def test_one_request_draws_only_so_much_on_tables():
    names, _ = make('tables.Hoard.rows = "[[190d6]]"')
    tray, table = DiceTray(lambda sides: 1), names.content.tables["hoard"]
    assert draw_on(names, tray, table, 1).text == "190"
    with pytest.raises(Refusal, match="in parts"):
        for _ in range(100):
            draw_on(names, tray, table, 1)


def test_one_request_makes_only_so_many_of_a_games_changes():
    names, _ = make(f'changes.Drill = "{"XP=1," * 40}"')
    applier = Applier(names, DiceTray(lambda sides: 1))
    applier.apply("Drill")
    applier.apply("Drill")
    with pytest.raises(Refusal, match="over 100 changes"):
        applier.apply("Drill")


def test_a_roll_that_adds_its_own_name_asks_for_that_number():
    names, _ = make('rolls.Initiative = "d6+{Initiative}"')
    with pytest.raises(Refusal, match="has no “Initiative”"):
        notation.parse_all("Initiative", names)
