"""The exact odds of the classic methods."""

from collections import defaultdict
from fractions import Fraction
from math import comb

from dice.abilities import abilities
from dice.errors import Refusal
from dice.notation import parse_formula
from dice.odds.distribution import Distribution
from dice.odds.effort import spend
from dice.odds.expressions import outlook_of
from dice.odds.outlook import Branch, MethodOdds, Outlook, best_to_worst, shared_evenly
from dice.odds.ranks import odds_of, ranked_means
from dice.rolls import Dice
from dice.rulesets.classic.methods import STANDARD_ARRAY
from dice.rulesets.classic.standard import HIGHEST, LOWEST, Standard
from dice.sheet import Options

_AS_THEY_FELL = "Ability means are for scores left as they fell; arranging them keeps the total."


def drop_lowest(options: Options) -> Outlook:
    names, score = abilities(options), odds_of(Dice(4, 6, drop_lowest=1))
    notes = (_AS_THEY_FELL, best_to_worst("the scores", ranked_means(score, len(names))))
    return Outlook((shared_evenly(score.repeated(len(names)), names, notes=notes),))


def in_order(options: Options) -> Outlook:
    names = abilities(options)
    return Outlook((shared_evenly(odds_of(Dice(3, 6)).repeated(len(names)), names),))


def standard_array(options: Options) -> Outlook:
    means = dict(zip(abilities(options), map(Fraction, STANDARD_ARRAY), strict=True))
    note = "Nothing is rolled. The scores are shown best first, and may be placed in any order."
    return Outlook((Branch(Distribution.constant(sum(STANDARD_ARRAY)), means, notes=(note,)),))


def point_buy(options: Options) -> Outlook:
    raise Refusal(
        "Point buy rolls no dice, so it has no odds. For a fixed set to compare with, "
        "use standard-array."
    )


def custom(options: Options) -> Outlook:
    names, sets = abilities(options), int(options["sets"])
    throw = outlook_of(parse_formula(options["roll"]).tree)
    total = _sound_set(throw.branches[0].total, len(names), Standard.of(options))
    if not total.weights:
        raise Refusal(f"No set of {options['roll']} meets those rules. Loosen them.")
    policy = "takes the highest set" if sets > 1 else ""
    notes = (_AS_THEY_FELL,) if options["arrange"] == "true" else ()
    return Outlook((shared_evenly(total.best_of(sets), names, policy, notes),), throw.notes)


def _sound_set(score: Distribution, size: int, standard: Standard) -> Distribution:
    """The total of a set that meets the standard.

    Each quota limits how many scores lie at or under some value. Those values cut the scores
    into bands, which are dealt from the lowest up: `dealt[n]` is the sum of the n so far.
    """
    allowed: defaultdict[int, set[int]] = defaultdict(lambda: set(range(size + 1)))
    for count, value in standard.over:
        allowed[value] &= set(range(size - count + 1))
    for count, value in standard.under:
        allowed[value - 1] &= set(range(count, size + 1))
    allowed[HIGHEST] &= {size}

    dealt, rest = {0: Distribution.constant(0)}, score.given(LOWEST.__le__)
    for top in sorted(allowed):
        band, rest = rest.given(top.__ge__), rest.given(top.__lt__)
        sums: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        for more in range(size + 1 if band.weights else 1):
            if not (before := [done for done in dealt if done + more in allowed[top]]):
                continue
            added = band.repeated(more) if more else Distribution.constant(0)
            for done in before:
                weights, places = (dealt[done] + added).weights, comb(size - done, more)
                spend(len(weights))
                sums[done + more] += ((total, ways * places) for total, ways in weights.items())
        dealt = {done: Distribution.of(weighted) for done, weighted in sums.items()}
    low, high = standard.min_total, standard.max_total
    return dealt.get(size, Distribution({})).given(
        lambda total: (low is None or total >= low) and (high is None or total <= high)
    )


ODDS: dict[str, MethodOdds] = {
    "4d6-drop-lowest": drop_lowest,
    "3d6-in-order": in_order,
    "standard-array": standard_array,
    "point-buy": point_buy,
    "custom": custom,
}
