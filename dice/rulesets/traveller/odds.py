"""The exact odds of each Traveller method."""

from collections.abc import Callable
from functools import partial
from operator import add, sub

from dice.odds.distribution import Distribution
from dice.odds.outlook import Branch, MethodOdds, Outlook, best_to_worst, shared_evenly
from dice.odds.ranks import kept_sum, means_in_order, odds_of, ranked_means
from dice.rolls import Dice
from dice.rulesets.traveller.methods import FUDGED_HIGH, FUDGED_LOW, HIGH_TOTAL, LOW_TOTAL, TWO_D6
from dice.rulesets.traveller.upp import ATTRIBUTES
from dice.sheet import Options

_SIX = len(ATTRIBUTES)
_KEEPS = "always keeps the order"


def straight(options: Options) -> Outlook:
    return _each(odds_of(TWO_D6))


def safe_range(options: Options) -> Outlook:
    rerolled = _sets_where(LOW_TOTAL.__le__, "always rerolls")
    return Outlook((rerolled, shared_evenly(_six_throws(), ATTRIBUTES, "never rerolls")))


def average_range(options: Options) -> Outlook:
    return Outlook((_sets_where(lambda total: LOW_TOTAL <= total <= HIGH_TOTAL),))


def best_six(options: Options, *, of: int) -> Outlook:
    return Outlook((_best_six(of),))


def limited_rearrangement(options: Options) -> Outlook:
    return _or_rearranged(shared_evenly(_six_throws(), ATTRIBUTES, _KEEPS), of=8)


def limited_best_six(options: Options, *, of: int) -> Outlook:
    return _or_rearranged(_best_six(of, _KEEPS), of)


def full_rearrangement(options: Options) -> Outlook:
    throw = odds_of(TWO_D6)
    return _each(
        throw,
        "Attribute means are for throws left as they fell; arranging them keeps the total.",
        best_to_worst("the throws", ranked_means(throw, _SIX)),
    )


def pick_and_choose(options: Options) -> Outlook:
    dice = ranked_means(Distribution.die(TWO_D6.sides), 2 * _SIX)
    return _each(
        odds_of(TWO_D6),
        "Attribute means are for dice paired as they fell; any pairing keeps the total.",
        best_to_worst("pairs of high with high", map(add, dice[::2], dice[1::2])),
    )


def fudged(options: Options) -> Outlook:
    throw = odds_of(Dice(3, 6)).combine(Distribution.die(6), sub)
    if options["out-of-range"] == "cap":
        return _each(throw.map(lambda score: min(max(score, FUDGED_LOW), FUDGED_HIGH)))
    return _each(throw.given(lambda score: FUDGED_LOW <= score <= FUDGED_HIGH))


def two_of_three(options: Options, *, dice: Dice) -> Outlook:
    return _each(odds_of(dice))


def _each(score: Distribution, *notes: str) -> Outlook:
    return Outlook((shared_evenly(score.repeated(_SIX), ATTRIBUTES, notes=notes),))


def _six_throws() -> Distribution:
    return odds_of(TWO_D6).repeated(_SIX)


def _sets_where(passes: Callable[[int], bool], policy: str = "") -> Branch:
    return shared_evenly(_six_throws().given(passes), ATTRIBUTES, policy)


def _best_six(of: int, policy: str = "") -> Branch:
    throw = odds_of(TWO_D6)
    means = dict(zip(ATTRIBUTES, means_in_order(throw, of, lowest=of - _SIX), strict=True))
    note = "Among equal throws the leftmost drops, so in order the first average a little more."
    return Branch(kept_sum(throw, of, lowest=of - _SIX), means, policy, (note,))


def _or_rearranged(kept: Branch, of: int) -> Outlook:
    throw, spare = odds_of(TWO_D6), of - _SIX
    notes = (
        "Rearranged attribute means are for throws placed without regard to their value.",
        best_to_worst("the throws to rearrange", ranked_means(throw, of)[spare:]),
    )
    total = kept_sum(throw, of, highest=spare)
    return Outlook((kept, shared_evenly(total, ATTRIBUTES, "always rearranges", notes)))


ODDS: dict[str, MethodOdds] = {
    "straight": straight,
    "safe-range": safe_range,
    "average-range": average_range,
    "best-six-of-eight": partial(best_six, of=8),
    "best-six-of-seven": partial(best_six, of=7),
    "limited-rearrangement": limited_rearrangement,
    "limited-best-six-of-eight": partial(limited_best_six, of=8),
    "limited-best-six-of-seven": partial(limited_best_six, of=7),
    "full-rearrangement": full_rearrangement,
    "pick-and-choose": pick_and_choose,
    "fudged": fudged,
    "best-two-of-three": partial(two_of_three, dice=Dice(3, 6, drop_lowest=1)),
    "worst-two-of-three": partial(two_of_three, dice=Dice(3, 6, drop_highest=1)),
}
