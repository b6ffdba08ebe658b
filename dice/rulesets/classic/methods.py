"""The common ways to roll abilities, and the referee's own."""

from collections.abc import Sequence

from dice.character.abilities import abilities
from dice.character.sheet import Options
from dice.creation.throws import Dice
from dice.creation.tray import DiceTray, totals
from dice.ruleset import Rolled
from dice.rulesets.classic import steps
from dice.rulesets.classic.choosing import take_set
from dice.rulesets.classic.plan import STANDARD_ARRAY, Plan, Purchase, bonuses

THREE_D6, BEST_THREE = Dice(3, 6), Dice(4, 6, drop_lowest=1)


def drop_lowest(tray: DiceTray, options: Options) -> Rolled:
    names = abilities(options)
    throws = tray.roll_each(BEST_THREE, len(names), "Throws")
    return _finished(tray, options, steps.arrange(tray, names, totals(throws)))


def in_order(tray: DiceTray, options: Options) -> Rolled:
    scores = [tray.roll(THREE_D6, name).total for name in abilities(options)]
    return _finished(tray, options, scores)


def standard_array(tray: DiceTray, options: Options) -> Rolled:
    return _finished(tray, options, steps.arrange(tray, abilities(options), STANDARD_ARRAY))


def point_buy(tray: DiceTray, options: Options) -> Rolled:
    return _finished(tray, options, steps.buy(tray, abilities(options), Purchase.of(options)))


def custom(tray: DiceTray, options: Options) -> Rolled:
    plan = steps.place_first(tray, Plan.of(options))
    if taken := take_set(tray, plan):
        scores = steps.adjust(tray, plan, taken)
    elif plan.fallback_purchase:
        scores = steps.buy(tray, plan.names, plan.fallback_purchase)
    else:
        scores = steps.arrange(tray, plan.names, plan.fallback_array)
    return _finished(tray, options, scores)


def _finished(tray: DiceTray, options: Options, scores: Sequence[int]) -> Rolled:
    names = abilities(options)
    scores = steps.add_bonuses(tray, names, tuple(scores), bonuses(options))
    return Rolled(dict(zip(names, scores, strict=True)))
