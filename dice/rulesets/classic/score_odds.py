"""The exact odds of a custom method's single scores, for a player who chooses as an NPC does."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod

from dice.odds.distribution import Distribution
from dice.odds.effort import TooLarge, spend
from dice.odds.sets import Ranking, Sets, best_of, every_set
from dice.rulesets.classic.dry_run import usual_total
from dice.rulesets.classic.plan import Plan
from dice.rulesets.classic.roll_option import numbers
from dice.rulesets.classic.set_limits import SetLimits


def plan_ranking(plan: Plan, throws: Sequence[Distribution], new: Distribution | None) -> Ranking:
    """The ranking before any points or bonus. `new` is the throw that may replace a score."""
    judged = plan.limits != SetLimits() or plan.sets > 1 or plan.mulligans
    if judged or plan.flip or plan.fallback_scores or plan.deal:
        taken, fallen_back = _taken(plan, _best_offered(plan, throws))
        parts = [(Ranking.of_sets(taken), sum(taken.values()))] if taken else []
    else:
        parts, fallen_back = [(Ranking.of_throws(throws, plan.size), 1)], 0
    if new:
        parts = [(ranking.with_throw(new), ways) for ranking, ways in parts]
    if fallen_back:
        fallback = Ranking.of_throws([*map(Distribution.constant, plan.fallback_scores)])
        parts.append((fallback, fallen_back))
    return Ranking.mixture(parts)


def _best_offered(plan: Plan, throws: Sequence[Distribution]) -> Sets:
    """The highest among the sets of one roll and their flips, once a set is sound."""
    if plan.flip and (len(set(plan.mirrors)) > 1 or plan.sets > 1):
        # A sorted set no longer tells which dice gave a score, nor which set came first.
        raise TooLarge
    every = _dealt(plan) if plan.deal else every_set(throws, plan.size)
    sound = every if plan.limits == SetLimits() else _meeting(plan.limits, every)
    if plan.flip:
        return _flipped_if_higher(sound, plan.mirrors[0])
    if plan.sets == 1:
        return sound
    if not plan.if_poor:
        return best_of(sound, plan.sets)
    # Poor sets stay on offer, and only a roll of nothing else is thrown away.
    poor = best_of({s: ways for s, ways in every.items() if s not in sound}, plan.sets)
    return {s: ways - poor.get(s, 0) for s, ways in best_of(every, plan.sets).items()}


def _meeting(limits: SetLimits, sets: Sets) -> Sets:
    """The sound sets. Asking `limits.meets` of each would take several times as long."""
    spend(len(sets) * 1.5)
    worth, allows = cache(limits.worth), cache(limits.allows)
    sound = {scores: ways for scores, ways in sets.items() if allows(sum(map(worth, scores)))}
    for count, bar in limits.over:
        sound = {scores: ways for scores, ways in sound.items() if scores[count - 1] > bar}
    for count, bar in limits.under:
        sound = {scores: ways for scores, ways in sound.items() if scores[-count] < bar}
    return sound


def _flipped_if_higher(sets: Sets, mirror: int) -> Sets:
    spend(len(sets) * 1.5)
    taken: Counter[tuple[int, ...]] = Counter()
    for scores, ways in sets.items():
        low = 2 * sum(scores) < mirror * len(scores)
        taken[tuple(mirror - score for score in reversed(scores)) if low else scores] += ways
    return taken


def _taken(plan: Plan, offered: Sets) -> tuple[Sets, int]:
    """The sets that are taken after any mulligans, and the weight of taking the fallback."""
    if not (plan.mulligans or plan.fallback_scores):
        return offered, 0
    spend(len(offered) * 1.5)
    floor = sum(plan.fallback_scores) if plan.fallback_scores else min(map(sum, offered))
    if plan.mulligans and floor < (usual := usual_total(plan)):
        whole = sum(offered.values())
        low = sum(ways for scores, ways in offered.items() if sum(scores) < usual)
        # A low set is taken only from the last roll, and any other from whichever gives it.
        by_roll = [low**n * whole ** (plan.mulligans - n) for n in range(plan.mulligans + 1)]
        last, any_roll = by_roll[-1], sum(by_roll)
        offered = {s: w * (last if sum(s) < usual else any_roll) for s, w in offered.items()}
    taken = {scores: ways for scores, ways in offered.items() if ways and sum(scores) >= floor}
    return taken, sum(offered.values()) - sum(taken.values())


def _dealt(plan: Plan) -> Sets:
    """Each set that the deck can deal. A state is the cards left, and the sets dealt so far."""
    deck = Counter(numbers(plan.entries))
    # Every hand is tried on every remainder. Paid first, so that a large deck is refused at once.
    remainders = prod(count + 1 for count in deck.values())
    spend(remainders * comb(len(deck) + plan.deal - 1, plan.deal) * (2 + len(deck) / 10))
    hands = [
        (sum(hand), [hand.count(card) for card in deck])
        for hand in combinations_with_replacement(deck, plan.deal)
    ]
    states = {tuple(deck.values()): Counter[tuple[int, ...]]({(): 1})}
    for _ in range(plan.size):
        later = defaultdict[tuple[int, ...], Counter[tuple[int, ...]]](Counter)
        for left, sets in states.items():
            for score, cards in hands:
                if ways := prod(map(comb, left, cards)):
                    spend(2 + len(sets))
                    into = later[tuple(map(int.__sub__, left, cards))]
                    for scores, weight in sets.items():
                        into[tuple(sorted((*scores, score), reverse=True))] += weight * ways
        states = later
    dealt: Counter[tuple[int, ...]] = Counter()
    for sets in states.values():
        dealt.update(sets)
    return dealt
