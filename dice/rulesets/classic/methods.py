"""The common ways to roll abilities, and the referee's own."""

from collections.abc import Sequence

from dice.character.abilities import abilities
from dice.character.sheet import Options
from dice.creation.throws import Dice
from dice.creation.tray import Table, totals
from dice.ruleset import Rolled
from dice.rulesets.classic import steps
from dice.rulesets.classic.choosing import take_set
from dice.rulesets.classic.plan import STANDARD_ARRAY, Plan, Purchase, bonuses

THREE_D6, BEST_THREE = Dice(3, 6), Dice(4, 6, drop_lowest=1)


def drop_lowest(table: Table, options: Options) -> Rolled:
    names = abilities(options)
    throws = table.roll_each(BEST_THREE, len(names), "Throws")
    return _finished(table, options, steps.arrange(table, names, totals(throws)))


def in_order(table: Table, options: Options) -> Rolled:
    scores = [table.roll(THREE_D6, name).total for name in abilities(options)]
    return _finished(table, options, scores)


def standard_array(table: Table, options: Options) -> Rolled:
    return _finished(table, options, steps.arrange(table, abilities(options), STANDARD_ARRAY))


def point_buy(table: Table, options: Options) -> Rolled:
    return _finished(table, options, steps.buy(table, abilities(options), Purchase.of(options)))


def custom(table: Table, options: Options) -> Rolled:
    plan = steps.place_first(table, Plan.of(options))
    if taken := take_set(table, plan):
        scores = steps.adjust(table, plan, taken)
    elif plan.fallback_purchase:
        scores = steps.buy(table, plan.names, plan.fallback_purchase)
    else:
        scores = steps.arrange(table, plan.names, plan.fallback_array)
    return _finished(table, options, scores)


def _finished(table: Table, options: Options, scores: Sequence[int]) -> Rolled:
    names = abilities(options)
    scores = steps.add_bonuses(table, names, tuple(scores), bonuses(options))
    return Rolled(dict(zip(names, scores, strict=True)))
