"""EXP's four tables, and rolling a persona: nine values in order, with no swap and no reroll."""

from collections.abc import Sequence
from typing import TypeVar

from dice.character.sheet import Options
from dice.creation.throws import Dice
from dice.creation.tray import DiceTray
from dice.formatting import signed
from dice.ruleset import Rolled

_Entry = TypeVar("_Entry")

# fmt: off
RECOVERY_UNITS = (20, 18, 16, 16, 14, 14, 12, 12, 10, 10, 10, 9, 9, 9, 8, 8, 7, 7, 6, 6,
                  5, 4, 3, 2, 1)
"""The units that a stunned persona waits before rolling to recover, by CON."""

MOVE = (1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7, 8, 9, 10,
        11, 12, 13, 14, 15)
"""Hexes per unit, by DEX."""

MSTR_ADJUSTMENT = (-5, -4, -3, -3, -2, -1, -1, -1, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 4, 4,
                   5, 5, 6, 6, 7)
"""The adjustment to MSTR, by INT."""

WATE = (4.5, 5.6, 6.81, 8, 9, 10, 12, 13, 14, 15, 16, 17, 18, 19, 20, 22, 25, 28, 31, 34,
        39, 45, 52, 60, 69, 79, 90, 102, 115)
"""Kilograms, by PSTR. The 6.81 is the author's own."""
# fmt: on


def look_up(table: Sequence[_Entry], score: int) -> _Entry | None:
    """A table's entry for a score, or None for a score that is off the table."""
    return table[score - 1] if 1 <= score <= len(table) else None


ATTRIBUTES = ("AWE", "CHA", "CON", "DEX", "INT", "MSTR", "PSTR", "SS", "HPS")
BOUNDS = {"MSTR": (-25, 99), "PSTR": (-25, 99), "SS": (-25, 9_999), "HPS": (1, 999)}
"""The least and greatest that may be entered, for the scores that have their own."""
THREE_D6, MSTR_DICE, KILO_DIE = Dice(3, 6), Dice(4, 4), Dice(1, 1000)


def hit_dice(con: int, options: Options) -> Dice:
    return Dice((con + (options["hit-dice"] == "up")) // 2, 8)


def persona(tray: DiceTray, options: Options) -> Rolled:
    scores: dict[str, int] = {}
    parts: dict[str, list[int]] = {}

    def roll_and_add(name: str, dice: Dice, added: int, source: str) -> None:
        throw = tray.roll(dice, name)
        scores[name] = throw.total + added
        parts[name] = [*(die.face for die in throw.dice), added]
        tray.remark(f"{signed(added)} for {source} {scores[source]}: {name} {scores[name]}.")

    for name in ATTRIBUTES[:5]:
        scores[name] = tray.roll(THREE_D6, name).total
    roll_and_add("MSTR", MSTR_DICE, MSTR_ADJUSTMENT[scores["INT"] - 1], "INT")
    scores["PSTR"] = tray.roll(THREE_D6, "PSTR").total
    roll_and_add("SS", KILO_DIE, scores["CHA"], "CHA")
    roll_and_add("HPS", hit_dice(scores["CON"], options), scores["CON"], "CON")
    return Rolled(scores, {"rolled": parts})
