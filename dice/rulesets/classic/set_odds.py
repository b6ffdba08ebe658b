"""The exact odds of one set of a custom method, before the player chooses anything.

Weights count the ways among all sets, sound or not, so those under two standards can be compared.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import reduce
from math import comb, prod
from operator import add
from typing import NamedTuple

from dice.errors import Refusal
from dice.odds.distribution import Distribution
from dice.odds.effort import spend
from dice.odds.kept_dice import kept_sum
from dice.odds.sets import shares
from dice.rulesets.classic.plan import Plan
from dice.rulesets.classic.roll_option import numbers
from dice.rulesets.classic.set_limits import HIGHEST, LOWEST, SetLimits


class SetOutcome(NamedTuple):
    """All that the later steps need to know of a set."""

    total: int
    judged: int = 0
    """The sum of its modifiers, where the limits are on that."""
    lowest: int = 0
    """Its lowest score, where one is replaced."""
    room: int = 0
    """How many of the points its other scores could take."""


def no_exact_odds(what: str) -> Refusal:
    return Refusal(f"There are no exact odds for {what}, and none are guessed. Leave one out.")


def set_totals(plan: Plan, throws: Sequence[Distribution], limits: SetLimits) -> Distribution:
    """The total of a set that meets the limits."""
    only_total = not (limits.over or limits.under or limits.modifiers)
    if plan.deal:
        if not only_total:
            raise no_exact_odds("dealt cards with limits on single scores or on modifiers")
        return _dealt(numbers(plan.entries), plan.size * plan.deal).given(limits.allows)
    if plan.alike and not (plan.surplus or limits.modifiers):
        return _like_throws(throws[0], plan.size, limits)
    if only_total and not plan.surplus:
        return reduce(add, throws).given(limits.allows)
    if only_total and plan.alike:
        return kept_sum(throws[0], len(throws), lowest=plan.surplus).given(limits.allows)
    return Distribution.of((one.total, ways) for one, ways in outcomes(plan, throws, limits))


def outcomes(
    plan: Plan, throws: Sequence[Distribution], limits: SetLimits
) -> list[tuple[SetOutcome, int]]:
    """Each outcome that meets the limits, with its weight.

    Values are handed out from the highest down. A state is how many throws of each kind are
    still without one, and the outcome so far. Once enough are kept, the rest need only be lower.
    """
    kinds, size = Counter(throws), plan.size
    states = {tuple(kinds.values()): Counter({SetOutcome(0): 1})}
    below = [kind.ways for kind in kinds]
    finished: Counter[SetOutcome] = Counter()
    for value in sorted({value for kind in kinds for value in kind.weights}, reverse=True):
        level = [kind.weights.get(value, 0) for kind in kinds]
        below = [ways - weight for ways, weight in zip(below, level, strict=True)]
        later: defaultdict[tuple[int, ...], Counter[SetOutcome]] = defaultdict(Counter)
        for left, so_far in states.items():
            kept, enough = len(throws) - sum(left), 0
            for rest, ways in shares(left, level, below):
                now = len(throws) - sum(rest)
                if now >= size:
                    enough += ways * prod(map(pow, below, rest))
                elif _keeps_quotas(limits, size, value, kept, now):
                    _extend(later[rest], so_far, ways, _step(plan, limits, value, now - kept))
            if enough and _keeps_quotas(limits, size, value, kept, size):
                _extend(finished, so_far, enough, _step(plan, limits, value, size - kept, True))
        states = later
    return [
        (outcome, ways)
        for outcome, ways in finished.items()
        if limits.allows(outcome.judged if limits.modifiers else outcome.total)
    ]


def room_in(plan: Plan, score: int) -> int:
    """How far points can raise a score."""
    prices = plan.raises.prices if plan.raises else {}
    return max(prices) - score if score in prices else 0


def _keeps_quotas(limits: SetLimits, size: int, value: int, before: int, after: int) -> bool:
    """Whether the scores ranked from `before` up to `after`, best first, may have this value."""
    ranks = range(before, after)
    return all(value > bar for count, bar in limits.over if count - 1 in ranks) and all(
        value < bar for count, bar in limits.under if size - count in ranks
    )


def _step(
    plan: Plan, limits: SetLimits, value: int, count: int, last: bool = False
) -> tuple[SetOutcome, int]:
    """What `count` scores of one value add to an outcome, and the most room that matters."""
    replaced = last and plan.replace is not None
    judged = limits.worth(value) * count if limits.modifiers else 0
    room = room_in(plan, value) * (count - replaced)
    most = plan.raises.points if plan.raises else 0
    return SetOutcome(value * count, judged, value if replaced else 0, room), most


def _extend(
    into: Counter[SetOutcome],
    outcomes: Counter[SetOutcome],
    ways: int,
    step: tuple[SetOutcome, int],
) -> None:
    spend(len(outcomes) * (1.2 + ways.bit_length() / 200))
    (more, judged_more, lowest, room_more), most = step
    for (total, judged, _, room), weight in outcomes.items():
        room = min(room + room_more, most)
        into[SetOutcome(total + more, judged + judged_more, lowest, room)] += weight * ways


def _dealt(deck: Sequence[int], count: int) -> Distribution:
    """The sum of `count` cards."""
    hands: list[Counter[int]] = [Counter({0: 1}), *(Counter() for _ in range(count))]
    for card in deck:
        spend(sum(map(len, hands)) / 2)
        for held in reversed(range(count)):
            for total, ways in hands[held].items():
                hands[held + 1][total + card] += ways
    return Distribution.of(hands[count].items())


def _like_throws(score: Distribution, size: int, limits: SetLimits) -> Distribution:
    """The total of `size` like throws that meet the limits.

    Each quota limits how many scores lie at or under some value. Those values cut the scores
    into bands, which are dealt from the lowest up: `dealt[n]` is the sum of the n so far.
    """
    allowed: defaultdict[int, set[int]] = defaultdict(lambda: set(range(size + 1)))
    for count, value in limits.over:
        allowed[value] &= set(range(size - count + 1))
    for count, value in limits.under:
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
    return dealt.get(size, Distribution({})).given(limits.allows)
