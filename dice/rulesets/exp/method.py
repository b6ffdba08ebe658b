"""Rolling a persona: nine values in order, with no swap and no reroll."""

from dice.character.sheet import Options
from dice.creation.throws import Dice
from dice.creation.tray import DiceTray
from dice.grid import signed
from dice.ruleset import Rolled
from dice.rulesets.exp.tables import MSTR_ADJUSTMENT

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
