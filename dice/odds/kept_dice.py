"""The odds of keeping the highest or lowest dice. icepool ranks dice that are not all alike."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import comb, factorial, log2, prod
from typing import Any

from dice.creation.throws import Dice
from dice.odds.distribution import Distribution
from dice.odds.effort import beyond_a_glance, spend

Bag = frozenset[tuple[Distribution, int]]
"""Independent dice: each kind, and how many there are of it."""

_FEW_SETS = 500
"""The most sets of faces to list by hand. Six d6 take less time than importing icepool."""


def odds_of(dice: Dice) -> Distribution:
    die = Distribution.die(dice.sides)
    kept = kept_sum(die, dice.count, lowest=dice.drop_lowest, highest=dice.drop_highest)
    return kept.map(lambda total: total * dice.times + dice.plus)


def kept_sum(
    die: Distribution,
    count: int,
    *,
    lowest: int = 0,
    highest: int = 0,
    worth: Callable[[int], int] = int,
) -> Distribution:
    """The summed `worth` of `count` like dice, less the `lowest` and `highest` of them.

    The faces are dealt out from the top down. `dealt[n]` holds the weight of each sum so far
    when n dice have their face, packed into one long integer so that shifting it adds to
    every sum at once. Past the last kept die the other faces no longer matter.
    """
    if not (lowest or highest):
        return die.map(worth).repeated(count)
    if highest > lowest:
        return kept_sum(-die, count, lowest=highest, highest=lowest, worth=lambda f: worth(-f))
    end = count - lowest
    if len(die.weights) == 1:
        return Distribution({worth(die.least) * (end - highest): die.ways**count})
    spend(len(die.weights))
    floor, ceiling = min(map(worth, die.weights)), max(map(worth, die.weights))
    size = (ceiling - floor) * (end - highest) + 1
    width = int(log2(die.ways) * count) // 8 + 1
    factor_bits = log2(max(die.weights.values()) * 2) * count
    each = 1 + size * width * (1 + factor_bits / 150) / 2_500
    spend(len(die.weights) * end * (end + 3) / 2 * each + size)

    dealt, finished, below = [1] + [0] * (end - 1), 0, die.ways
    for face, weight in reversed(list(die.weights.items())):
        below -= weight
        shift = (worth(face) - floor) * width * 8
        for done in reversed(range(end)):
            left, kept_from = count - done, max(done, highest)
            enough = (weight + below) ** left - below**left
            for more in range(1, end - done):
                ways = comb(left, more) * weight**more
                enough -= ways * below ** (left - more)
                dealt[done + more] += dealt[done] * ways << shift * max(done + more - kept_from, 0)
            finished += dealt[done] * enough << shift * (end - kept_from)
    packed = finished.to_bytes(size * width, "little")
    return Distribution.of(
        (
            floor * (end - highest) + at,
            int.from_bytes(packed[at * width : (at + 1) * width], "little"),
        )
        for at in range(size)
    )


def means_in_order(die: Distribution, count: int, *, lowest: int) -> list[Fraction]:
    """The mean of each throw that stays in its order when the `lowest` are dropped.

    Among equals the leftmost drops, so a low throw survives more often on the right and the
    means fall from left to right. Given the `bar`, the highest value dropped, a throw is
    under it, level with it or over it, and those over it all share one mean.
    """
    sums = [0] * (count - lowest)
    spend(len(die.weights) * sum(comb(count, n) for n in range(lowest)) * count * 4)
    for bar, level in die.weights.items():
        over = die.given(bar.__lt__)
        over_sum = sum(face * weight for face, weight in over.weights.items())
        under, rest = die.ways - level - over.ways, level + over.ways
        for n_under in range(lowest):
            places, ties = count - n_under, lowest - n_under
            # The places of the tied throws that drop. Any other before the last of them must
            # be over the bar, or it would have dropped instead; those after it may be level.
            for tied in combinations(range(places), ties):
                before, after = tied[-1] + 1 - ties, places - tied[-1] - 1
                ways = comb(count, n_under) * under**n_under * level**ties
                for slot in range(before):
                    sums[slot] += ways * over_sum * over.ways ** (before - 1) * rest**after
                for slot in range(before, before + after):
                    sums[slot] += (
                        ways * (over_sum + bar * level) * over.ways**before * rest ** (after - 1)
                    )
    return [Fraction(total, die.ways**count) for total in sums]


def bag_of(dice: Iterable[tuple[Distribution, int]]) -> Bag:
    counts: Counter[Distribution] = Counter()
    for die, count in dice:
        counts[die] += count
    return frozenset((+counts).items())


def size_of(bag: Bag) -> int:
    return sum(count for _, count in bag)


def kept_worth(bag: Bag, lowest: int, highest: int, worth: Callable[[int], int]) -> Distribution:
    """The summed `worth` of the dice, less the `lowest` and `highest` of them."""
    worths = {face: worth(face) for face in _faces(bag)}
    kept = size_of(bag) - lowest - highest
    sums = kept * (max(worths.values()) - min(worths.values())) + 1
    deals = sum(len(die.weights) * min(count, kept + min(lowest, highest)) for die, count in bag)
    spend(deals * size_of(bag) * len(bag) * sums / 45)
    pool = _kept(bag, lowest, highest)
    import icepool  # type: ignore[import-untyped]

    class Worth(icepool.MultisetEvaluator):  # type: ignore[misc]
        def next_state(self, state: Any, order: Any, outcome: int, /, *counts: Any) -> int:
            return int((state or 0) + worths[outcome] * counts[0])

    return Distribution.of(Worth().evaluate(pool).items())


def kept_faces(bag: Bag, lowest: int, highest: int) -> list[tuple[tuple[int, ...], int]]:
    """Every set of faces that can be left, in rising order, with its weight."""
    size = size_of(bag)
    kept = size - lowest - highest
    if len(bag) == 1 and (sets := comb(len(_faces(bag)) + size - 1, size)) <= _FEW_SETS:
        spend(sets * (6 + size))
        ((die, _),) = bag
        left: Counter[tuple[int, ...]] = Counter()
        for faces in combinations_with_replacement(die.weights, size):
            orders = factorial(size) // prod(factorial(faces.count(face)) for face in set(faces))
            left[faces[lowest : size - highest]] += orders * prod(
                map(die.weights.__getitem__, faces)
            )
        return list(left.items())
    sets = min(
        comb(len(_faces(bag)) + kept - 1, kept),
        prod(comb(len(die.weights) + count - 1, count) for die, count in bag),
    )
    spend(sets * (10 + size))
    return [(tuple(faces), ways) for faces, ways in _kept(bag, lowest, highest).expand().items()]


def _faces(bag: Bag) -> set[int]:
    return {face for die, _ in bag for face in die.weights}


def _kept(bag: Bag, lowest: int, highest: int) -> Any:
    # icepool recurses once for each face, and holds a copy of the dice at every level.
    spend(500 + 3 * len(_faces(bag)) ** 2)
    beyond_a_glance()
    import icepool

    pool = icepool.Pool({icepool.Die(die.weights): count for die, count in bag})
    return pool[lowest : size_of(bag) - highest]
