"""Sums of dice as products of polynomials: the fast path under every distribution.

A list holds the weight of 0, 1, 2 and so on. Its first and last weights are not zero.
"""

import decimal
from collections.abc import Sequence
from math import log2, log10
from operator import mul, sub

from dice.odds.effort import spend

_EXACT = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)


def power(weights: Sequence[int], count: int) -> list[int]:
    """The sum of `count` like dice.

    If Q is P to the power n, then Q'P = nP'Q. Matching coefficients gives each weight of Q
    from the few before it (J. C. P. Miller's recurrence), with no large product at all.
    """
    size = (len(weights) - 1) * count + 1
    die_bits = log2(sum(weights))
    if len(weights) > 1 and set(weights) == {1}:
        spend(size * (1 + die_bits * count / 500))
        return _fair_power(len(weights), count)
    spend(size * (len(weights) + 12) * (0.2 + die_bits * count * (die_bits + 60) / 400_000))
    later = weights[1:]
    factors = [(count + 1) * at * weight for at, weight in enumerate(later, 1)]
    result = [weights[0] ** count]
    for k in range(1, size):
        factors = list(map(sub, factors, later))
        result.append(sum(map(mul, factors, reversed(result))) // (k * weights[0]))
    return result


def _fair_power(sides: int, count: int) -> list[int]:
    # A fair die is (1 - x^sides) / (1 - x), which leaves the recurrence three terms. The
    # result is symmetric, so half is enough. The leading zeros stand for totals below 0.
    size = (sides - 1) * count + 1
    found = [0] * sides + [1]
    for k in range((size - 1) // 2):
        total = (
            (k + count) * found[-1]
            + (k + 1 - sides - count * sides) * found[-sides]
            + (count * (sides - 1) + sides - k) * found[-sides - 1]
        )
        found.append(total // (k + 1))
    half = found[sides:]
    return half + half[: size - len(half)][::-1]


def product(left: Sequence[int], right: Sequence[int]) -> list[int]:
    """The sum of two unlike dice, by one multiplication of their weights written end to end.

    `decimal` does it because it multiplies in n log n, where `int` takes n to the 1.58.
    """
    width = _width(left, right)
    size = len(left) + len(right) - 1
    spend(product_steps(size, width))
    digits = str(_EXACT.multiply(_packed(left, width), _packed(right, width))).zfill(size * width)
    # By way of Decimal, since int() and str() refuse numbers of more than 4,300 digits.
    return [int(decimal.Decimal(digits[at : at + width])) for at in range(0, size * width, width)]


def product_steps(size: int, digits: float) -> float:
    return size * (3 + digits / 5 + digits**2 / 15_000)


def _width(left: Sequence[int], right: Sequence[int]) -> int:
    return int(log10(sum(left) * sum(right))) + 2


def _packed(weights: Sequence[int], width: int) -> decimal.Decimal:
    return decimal.Decimal("".join(str(decimal.Decimal(w)).zfill(width) for w in weights))
