"""What the classic methods make of a set that a table shares."""

from dice.character.abilities import abilities
from dice.character.sheet import Rules
from dice.creation.tray import DiceTray, totals
from dice.errors import Refusal
from dice.ruleset_parts import ShownSet
from dice.rulesets.classic.entries import has_dice
from dice.rulesets.classic.methods import BEST_THREE, THREE_D6
from dice.rulesets.classic.plan import Plan
from dice.rulesets.classic.rolling import roll_set


def obstacle(rules: Rules) -> str:
    if "mulligan" in rules.options:
        return "A mulligan lets a player throw the set away, and the next would be theirs alone."
    if "place-first" in rules.options:
        return "With place-first, each player places the throws before any is rolled."
    return ""


def shown(tray: DiceTray, rules: Rules) -> ShownSet:
    """The scores as they fell, before any choice or bonus. Several sets count as their highest."""
    if rules.method == "custom":
        plan = Plan.of(rules.options)
        sets = [roll_set(tray, plan).scores for _ in range(plan.sets)]
    else:
        dice = THREE_D6 if rules.method == "3d6-in-order" else BEST_THREE
        sets = [totals(tray.roll_each(dice, len(abilities(rules.options)), "Throws"))]
    return ShownSet(" or ".join(" ".join(map(str, one)) for one in sets), max(map(sum, sets)))


def decided(rules: Rules) -> None:
    """A set decides the whole total, unless dice that depend on it come later: that is refused."""
    if rules.method == "custom" and (new := Plan.of(rules.options).replace) and has_dice(new):
        raise Refusal(
            "What replace adds is rolled after a set is taken, and depends on that set, so the "
            "gain has no exact figure here. Leave out replace, or share."
        )
