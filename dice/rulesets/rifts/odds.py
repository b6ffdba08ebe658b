"""The exact odds of a Rifts character's attributes, as they stand before evolution."""

from collections import Counter
from dataclasses import replace

from dice.character.sheet import Options
from dice.creation.throws import Dice
from dice.odds.distribution import Distribution
from dice.odds.kept_dice import odds_of
from dice.odds.outlook import Branch, Outlook
from dice.odds.sets import Ranking
from dice.rulesets.rifts.method import MOST_BONUS_DICE
from dice.rulesets.rifts.race import bonus_die, read_race

_NOTHING = Distribution.constant(0)


def character(options: Options) -> Outlook:
    race = read_race(options.get("attributes", ""))
    uses = Counter(race.values())
    scores = {formula: _attribute(formula) for formula in uses}
    total = sum((scores[formula].repeated(count) for formula, count in uses.items()), _NOTHING)
    means = {name: scores[formula].mean for name, formula in race.items()}
    notes = ("All figures are from before evolution.",) if options["evolution"] == "true" else ()
    throws = [scores[formula] for formula in race.values()]
    return Outlook((Branch(total, means).ranked(lambda: Ranking.of_throws(throws)),), notes)


def _attribute(formula: Dice) -> Distribution:
    sides, earned_at = bonus_die(formula)
    bonus = _NOTHING
    for _ in range(MOST_BONUS_DICE):
        bonus = _with_bonus(Distribution.die(sides), sides, bonus)
    rolled = odds_of(replace(formula, count=formula.count + 1, drop_lowest=1))
    return _with_bonus(rolled, earned_at, bonus)


def _with_bonus(roll: Distribution, earned_at: int, bonus: Distribution) -> Distribution:
    plain, earned = roll.given(earned_at.__gt__), roll.given(earned_at.__le__)
    return Distribution.mixture([(plain, plain.ways), (earned + bonus, earned.ways)])
