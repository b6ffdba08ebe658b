"""The exact odds of each Traveller method."""

from collections import Counter
from collections.abc import Callable
from operator import add, sub

from dice.character.sheet import Options
from dice.creation.throws import Dice
from dice.odds.distribution import Distribution
from dice.odds.kept_dice import kept_sum, means_in_order, odds_of
from dice.odds.outlook import Branch, Outlook, shared_evenly
from dice.odds.sets import Ranking, every_set
from dice.rulesets.traveller.methods import FUDGED_HIGH, FUDGED_LOW, HIGH_TOTAL, LOW_TOTAL, TWO_D6
from dice.rulesets.traveller.upp import ATTRIBUTES

_SIX = len(ATTRIBUTES)
_KEEPS = "always keeps the order"


def straight(options: Options) -> Outlook:
    return _each(odds_of(TWO_D6))


def safe_range(options: Options) -> Outlook:
    rerolled = _sets_where(LOW_TOTAL.__le__, "always rerolls")
    return Outlook((rerolled, _six_of(odds_of(TWO_D6), "never rerolls")))


def average_range(options: Options) -> Outlook:
    return Outlook((_sets_where(lambda total: LOW_TOTAL <= total <= HIGH_TOTAL),))


def best_six(options: Options, *, of: int) -> Outlook:
    return Outlook((_best_six(of),))


def limited_rearrangement(options: Options) -> Outlook:
    return _or_rearranged(_six_of(odds_of(TWO_D6), _KEEPS), of=8)


def limited_best_six(options: Options, *, of: int) -> Outlook:
    return _or_rearranged(_best_six(of, _KEEPS), of)


def full_rearrangement(options: Options) -> Outlook:
    note = "Attribute means are for throws left as they fell; arranging them keeps the total."
    return _each(odds_of(TWO_D6), note)


def pick_and_choose(options: Options) -> Outlook:
    note = "Attribute means are for dice paired as they fell; any pairing keeps the total."
    branch = _six_of(odds_of(TWO_D6), notes=(note,))
    return Outlook((branch.ranked(_paired, "Single scores are for high dice paired with high."),))


def _paired() -> Ranking:
    sets: Counter[tuple[int, ...]] = Counter()
    for dice, ways in every_set([Distribution.die(TWO_D6.sides)] * 2 * _SIX, 2 * _SIX).items():
        sets[tuple(map(add, dice[::2], dice[1::2]))] += ways
    return Ranking.of_sets(sets)


def fudged(options: Options) -> Outlook:
    throw = odds_of(Dice(3, 6)).combine(Distribution.die(6), sub)
    if options["out-of-range"] == "cap":
        return _each(throw.map(lambda score: min(max(score, FUDGED_LOW), FUDGED_HIGH)))
    return _each(throw.given(lambda score: FUDGED_LOW <= score <= FUDGED_HIGH))


def two_of_three(options: Options, *, dice: Dice) -> Outlook:
    return _each(odds_of(dice))


def _each(score: Distribution, *notes: str) -> Outlook:
    return Outlook((_six_of(score, notes=notes),))


def _six_of(score: Distribution, policy: str = "", notes: tuple[str, ...] = ()) -> Branch:
    branch = shared_evenly(score.repeated(_SIX), ATTRIBUTES, policy, notes)
    return branch.ranked(lambda: Ranking.of_throws([score] * _SIX))


def _sets_where(passes: Callable[[int], bool], policy: str = "") -> Branch:
    throw = odds_of(TWO_D6)

    def ranking() -> Ranking:
        sets = every_set([throw] * _SIX, _SIX)
        return Ranking.of_sets({scores: w for scores, w in sets.items() if passes(sum(scores))})

    return shared_evenly(throw.repeated(_SIX).given(passes), ATTRIBUTES, policy).ranked(ranking)


def _best_six(of: int, policy: str = "") -> Branch:
    throw = odds_of(TWO_D6)
    means = dict(zip(ATTRIBUTES, means_in_order(throw, of, lowest=of - _SIX), strict=True))
    note = "Among equal throws the leftmost drops, so in order the first average a little more."
    branch = Branch(kept_sum(throw, of, lowest=of - _SIX), means, policy, (note,))
    return branch.ranked(lambda: Ranking.of_throws([throw] * of, _SIX))


def _or_rearranged(kept: Branch, of: int) -> Outlook:
    throw, spare = odds_of(TWO_D6), of - _SIX
    note = "Rearranged attribute means are for throws placed without regard to their value."
    total = kept_sum(throw, of, highest=spare)
    branch = shared_evenly(total, ATTRIBUTES, "always rearranges", (note,))
    branch = branch.ranked(lambda: Ranking.of_throws([throw] * of).without_best(spare))
    return Outlook((kept, branch))
