"""Names from a character: bare, with defaults, and standing for dice."""

import pytest

from dice.character.traits import trait_key
from dice.errors import Refusal
from dice.notation import Named, outline, parse, parse_all
from dice.notation.checks import Check

HAS = {
    **{"Pilot": 2, "Gun": 9, "Gun Combat": 1, "Jack-o-Trades": 3, "Pilot (small craft)": 4},
    **{"Trust": 47, "HP.now": 5, "HP.max": 8, "Max": 6, "DX": 12, "Épée": 1, "Ход": 2, "Zero": 0},
    **{"Punch": "1d4+2", "Sneak": "2d6", "Sword": "d20+Str; d8+Str damage", "Adv": 1},
    **{"Task": "2D+Pilot+Dex 8+ landing", "Roll with punch": "d20+3", "Stats": "6#4d6k3"},
}


class Sheet:
    check = Check()

    def __init__(self, **more):
        self.names = {trait_key(name): Named(name, it) for name, it in (HAS | more).items()}

    def find(self, name, mod):
        if attribute := {"dex": ("Dex", 9, 1), "str": ("Str", 5, -1)}.get(name.lower()):
            return Named(attribute[0], attribute[1 + mod], is_attribute=True)
        return self.names.get(trait_key(name))

    def saved_rolls(self, initial):
        rolls = (it for key, it in self.names.items() if key.startswith(initial))
        return [named.name for named in rolls if isinstance(named.value, str)]

    def missing(self, name):
        return f"Kell has no {name}."

    @property
    def aside(self):
        return self

    def check_on(self, name):
        return f"2D+{name}"


def told(text, **more):
    rolls = parse_all(text, Sheet(**more))
    return "; ".join(f"{roll.label}: {roll.text}".removeprefix(": ") for roll in rolls)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2D+pilot+dex 8+", "2d6+{Pilot}+{Dex.mod} >= 8"),
        ("2d6 - Dex", "2d6-{Dex.mod}"),
        ("Dex+2d6", "{Dex.mod}+2d6"),
        ("d20<=Dex", "1d20 <= {Dex}"),
        ("d100<=Dex*5", "1d100 <= {Dex}*5"),
        ("d100<=Trust-10", "1d100 <= {Trust}-10"),
        ("d20>=8+Dex.mod", "1d20 >= 8+{Dex.mod}"),
        ("2D+Dex DM 8+", "2d6+{Dex.mod} >= 8"),
        ("d20<=HP.max", "1d20 <= {HP.max}"),
        ("2D+Gun Combat 8+", "2d6+{Gun Combat} >= 8"),
        ("2D+Gun-Pilot", "2d6+{Gun}-{Pilot}"),
        ("2D+jack-o-trades-1", "2d6+{Jack-o-Trades}-1"),
        ("2D+Pilot (small craft)", "2d6+{Pilot (small craft)}"),
        ("d20+Dex save", "save: 1d20+{Dex.mod}"),
        ("d20+Dex adv", "2d20kh1+{Dex.mod}"),
        ("2d6ro2+Str", "2d6ro2+{Str.mod}"),
        ("3d6<=DX", "3d6 <= {DX}"),
        ("d6+Max+max(d4,Pilot)", "1d6+{Max}+max(1d4, {Pilot})"),
        ("d6+epee+Ход", "1d6+{Épée}+{Ход}"),
        ("２d６＋Ｐｉｌｏｔ", "2d6+{Pilot}"),
        ("{d8+{Pilot},d6}kh1", "max(1d8+{Pilot}, 1d6)"),
        ("{Punch}*2", "Punch: (1d4+2)*2"),
        ("d8+Sneak+{Punch}", "1d8+2d6+(1d4+2)"),
        ("sword", "Sword: 1d20+{Str.mod}; damage: 1d8+{Str.mod}"),
        ("Sword+2 adv 15+", "Sword: 2d20kh1+{Str.mod}+2 >= 15; damage: 1d8+{Str.mod}"),
        ("3#Sword", "Sword: 3#1d20+{Str.mod}; damage: 3#1d8+{Str.mod}"),
        ("Task-1 boon", "Task, landing: 3d6kh2+{Pilot}+{Dex.mod}-1 >= 8"),
        ("Task 10+ in fog", "Task, landing, in fog: 2d6+{Pilot}+{Dex.mod} >= 10"),
        ("Punch, 2#Sneak, hard", "Punch: 1d4+2; Sneak, hard: 2#2d6"),
        ("Roll with punch+1", "Roll with punch: 1d20+3+1"),
        ("/r Sneak", "Sneak: 2d6"),
        ("d20; {Sneak}", "1d20; Sneak: 2d6"),
        # These were read before there were names, and mean what they did.
        ("d20 Sneak", "Sneak: 1d20"),
        ("d20+{Pilot} Sneak", "Sneak: 1d20+{Pilot}"),
        ("2D 8+ [Pilot]", "Pilot: 2d6 >= 8"),
        ("attack d20+Dex", "attack: 1d20+{Dex.mod}"),
        ("adv d20+{Pilot}", "2d20kh1+{Pilot}"),
    ],
)
def test_what_is_read(typed, meant):
    assert told(typed) == meant


def test_each_name_is_shown_with_its_value():
    (roll,) = parse_all("2D+Pilot+Str+{Recon|-3}+{Gun|0}+Sneak", Sheet())
    assert roll.dice_names == ("Sneak 2d6",)
    assert roll.values == ("Pilot 2", "Str mod −1", "no Recon −3", "Gun 9")
    assert roll.roll(lambda sides: 1).totals == (2 + 2 - 1 - 3 + 9 + 2,)


def test_a_default_serves_a_scores_callable_too():
    def scores(name, mod):
        raise Refusal("No.")

    assert parse("d6+{Pilot | −3}", scores).roll(lambda sides: 5).totals == (2,)


def test_an_outline_gives_bare_names_their_braces():
    assert outline("Sneak+Dex+{Recon|-3} 8+", Sheet()).text == "{Sneak}+{Dex.mod}+{Recon|-3} >= 8"


@pytest.mark.parametrize(
    ("typed", "more", "cause"),
    [
        ("2D+Pilto 8+", {}, "Kell has no Pilto"),
        ("2D+{Pilto}", {}, "Kell has no Pilto"),
        ("Swrod", {}, "“Swrod” is not dice, such as 2d6+3. Kell has no Swrod"),
        ("Pilot-2", {}, "Pilot is a number, not a roll"),
        ("Dex 8+", {}, "Dex is a number, not a roll"),
        ("d20>=8+Dex", {}, "the score or its modifier"),
        ("d6*Dex", {}, "the score or its modifier"),
        ("Dex-d20", {}, "the score or its modifier"),
        ("2D+Pilot|-3", {}, "goes in braces"),
        ("2D+{Pilot|d6}", {}, "default after | must be a whole number"),
        ("2D+Gun Combat 1 8+", {}, "A sign is missing"),
        ("d6/Zero", {}, "divides by zero"),
        ("2 x Sneak", {}, "Write 2# Sneak to roll 2 times, or 2"),
        ("d6+Sword", {}, "Sword has several rolls"),
        ("d6+Task", {}, "Task has a target"),
        ("d20>=Sneak", {}, "A target is a number"),
        ("Loop", {"Loop": "Loop+1"}, "Loop names itself, so"),
        ("Ping", {"Ping": "d6+Pong", "Pong": "d6; {Ping}"}, "Ping names itself, through Pong"),
        ("Old+1", {"Old": "2D+Recon"}, "Old cannot be rolled. Kell has no Recon"),
        ("Big; Big", {"Big": "600d6"}, "1,000 dice"),
        ("Big+Big", {"Big": "600d6"}, "1,000 dice"),
        ("4#Stats", {}, "20 rolls"),
        ("Long+Long", {"Long": "d6" + "+1000000" * 35}, "over 500 characters"),
        ("N0", {f"N{n}": f"N{n + 1}+N{n + 1}" for n in range(15)} | {"N15": "d6"}, "over 500"),
        ("N0", {f"N{n}": f"N{n + 1}" for n in range(99)}, "20 deep"),
    ],
)
def test_what_is_refused(typed, more, cause):
    with pytest.raises(Refusal) as refused:
        told(typed, **more)
    assert cause in str(refused.value)
