import random
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from dice.creation.throws import extremes
from dice.odds import polynomials
from dice.odds.distribution import Distribution
from dice.odds.effort import TooLarge, allowance
from dice.odds.kept_dice import kept_sum, means_in_order
from dice.odds.sets import Ranking

D6 = Distribution.die(6)


def odd_die(seed):
    """Gaps, negative faces and uneven weights."""
    chance = random.Random(seed)
    faces = chance.sample(range(-4, 9), chance.randint(1, 4))
    return Distribution.of((face * chance.choice([1, 3]), chance.randint(1, 5)) for face in faces)


def every_roll(die, count):
    for rolled in product(die.weights.items(), repeat=count):
        ways = 1
        for _, weight in rolled:
            ways *= weight
        yield [face for face, _ in rolled], ways


def counted(die, count, total_of):
    found = Counter()
    for faces, ways in every_roll(die, count):
        found[total_of(faces)] += ways
    return dict(found)


def test_the_figures_of_two_dice():
    two = D6.repeated(2)
    assert (two.least, two.greatest, two.mean, two.variance) == (2, 12, 7, Fraction(35, 6))
    assert two.chance(lambda total: total >= 8) == Fraction(15, 36)
    assert [two.quantile(Fraction(n, 36)) for n in (1, 2, 18, 21, 22, 36)] == [2, 3, 7, 7, 8, 12]


@pytest.mark.parametrize("seed", range(25))
def test_sums_and_maxima_match_brute_force(seed):
    die, count = odd_die(seed), seed % 5 + 1
    assert die.repeated(count).weights == counted(die, count, sum)
    assert die.best_of(count).weights == counted(die, count, max)


@pytest.mark.parametrize(("count", "sides"), [(2, 2), (3, 2), (7, 3), (12, 20), (5, 100), (41, 6)])
def test_fair_dice_match_icepool(count, sides):
    expected = dict((count @ icepool.d(sides)).items())
    assert Distribution.die(sides).repeated(count).weights == expected


def test_a_long_sum_of_unlike_dice_matches_pair_by_pair():
    left, right = D6.repeated(30).map(lambda t: 2 * t), -Distribution.die(20).repeated(9)
    assert left + right == left.combine(right, lambda a, b: a + b)


def test_weights_may_pass_the_digit_limit_of_int():
    huge = 10**5000
    assert polynomials.product([huge, 1], [1, huge]) == [huge, huge * huge + 1, huge]


def test_a_die_that_is_mostly_gaps_is_still_summed():
    die = Distribution.of([(0, 1), (1, 2), (10**9, 1)])
    assert die.repeated(4).weights == counted(die, 4, sum)


@pytest.mark.parametrize("seed", range(40))
def test_kept_sums_match_brute_force(seed):
    die, count, lowest, highest = odd_die(seed), 5, seed % 3, seed // 3 % 3
    worth = abs if seed % 2 else int
    expected = counted(die, count, lambda f: sum(map(worth, sorted(f)[lowest : count - highest])))
    assert kept_sum(die, count, lowest=lowest, highest=highest, worth=worth).weights == expected


@pytest.mark.parametrize("seed", range(12))
def test_means_by_place_and_by_rank_match_brute_force(seed):
    die, count, lowest = odd_die(seed), 5, seed % 3 + 1
    in_order, ranked = Counter(), Counter()
    for faces, ways in every_roll(die, count):
        dropped, share = extremes(faces, lowest=lowest), Fraction(ways, die.ways**count)
        for slot, face in enumerate(f for at, f in enumerate(faces) if at not in dropped):
            in_order[slot] += face * share
        for rank, face in enumerate(sorted(faces, reverse=True)):
            ranked[rank] += face * share
    assert means_in_order(die, count, lowest=lowest) == list(in_order.values())
    assert Ranking.of_throws([die] * count).means == list(ranked.values())


def test_an_allowance_is_shared_by_all_the_work_inside_it():
    with allowance(1_000):
        D6.repeated(100)
        with pytest.raises(TooLarge):
            D6.repeated(100)
    assert D6.repeated(100).mean == 350
