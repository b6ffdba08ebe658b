"""The exact odds of the classic methods."""

from dataclasses import replace
from fractions import Fraction

from dice.character.abilities import abilities
from dice.character.sheet import Options
from dice.creation.throws import Dice
from dice.errors import Refusal
from dice.odds.distribution import Distribution
from dice.odds.outlook import Branch, Outlook, shared_evenly
from dice.odds.ranking import Ranking
from dice.odds.ranks import odds_of
from dice.rulesets.classic.custom_odds import AS_THEY_FELL, plan_odds
from dice.rulesets.classic.plan import STANDARD_ARRAY, Plan, bonuses


def drop_lowest(options: Options) -> Outlook:
    return _each(options, Dice(4, 6, drop_lowest=1), AS_THEY_FELL)


def in_order(options: Options) -> Outlook:
    return _each(options, Dice(3, 6))


def _each(options: Options, dice: Dice, *notes: str) -> Outlook:
    names, score = abilities(options), odds_of(dice)
    branch = shared_evenly(score.repeated(len(names)), names, notes=notes)
    return _with_bonuses(options, branch.ranked(lambda: Ranking.of_throws([score] * len(names))))


def standard_array(options: Options) -> Outlook:
    means = dict(zip(abilities(options), map(Fraction, STANDARD_ARRAY), strict=True))
    note = "Nothing is rolled. The scores are shown best first, and may be placed in any order."
    total = Distribution.constant(sum(STANDARD_ARRAY))
    branch = Branch(total, means, notes=(note,))
    return _with_bonuses(options, branch.ranked(lambda: Ranking.of_sets({STANDARD_ARRAY: 1})))


def point_buy(options: Options) -> Outlook:
    raise Refusal(
        "Point buy rolls no dice, so it has no odds. For a fixed set to compare with, "
        "use standard-array."
    )


def custom(options: Options) -> Outlook:
    outlook = plan_odds(Plan.of(options))
    return _with_bonuses(options, outlook.branches[0], outlook.notes)


def _with_bonuses(options: Options, branch: Branch, notes: tuple[str, ...] = ()) -> Outlook:
    if added := bonuses(options):
        given = dict(zip(branch.means, added, strict=False))
        means = {name: mean + given.get(name, 0) for name, mean in branch.means.items()}
        branch = replace(branch, total=branch.total.map(sum(added).__add__), means=means)
        before = f"{branch.ranking_note} Single scores are from before the bonus."
        branch = replace(branch, ranking_note=before.strip())
        where = ", given to the abilities as listed" if means else ""
        notes += (f"The total includes the bonus{where}.",)
    return Outlook((branch,), notes)
