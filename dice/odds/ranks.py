"""Odds that depend on how like dice rank against each other."""

from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate, combinations
from math import comb, log2

from dice.creation.throws import Dice
from dice.odds.distribution import Distribution
from dice.odds.effort import spend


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


def ranked_means(die: Distribution, count: int) -> list[Fraction]:
    """The mean of the best of `count` like dice, then of the second best, and so on."""
    spend(len(die.weights) * count * (1 + (die.ways.bit_length() * count / 600) ** 2))
    sums = [die.least * die.ways**count] * count
    faces = list(die.weights)
    for face, higher, at_most in zip(
        faces, faces[1:], accumulate(die.weights.values()), strict=False
    ):
        # The nth best is past this face whenever n or more of the dice are.
        ways = 0
        for past in range(count, 0, -1):
            ways += comb(count, past) * (die.ways - at_most) ** past * at_most ** (count - past)
            sums[past - 1] += (higher - face) * ways
    return [Fraction(total, die.ways**count) for total in sums]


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
