"""The odds of any expression of the notation, built up from those of its pools.

Until a keep or a drop compares them, a pool's dice are independent, so a step need only change
each die's own distribution. Two things break that. An explosion before a keep changes how many
dice there are, and a keep before a reroll or an explosion leaves dice that depend on each
other. Both are met the same way: split into cases in which the dice are independent again,
and mix the results.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import partial, reduce
from math import comb, log
from operator import add

from dice.notation.tree import (
    EXTREMES,
    OPERATORS,
    Binary,
    Clamp,
    Condition,
    Count,
    Drop,
    Explode,
    Extreme,
    Keep,
    Negate,
    Node,
    Pool,
    Reroll,
    Step,
    TensDice,
)
from dice.odds.distribution import Distribution
from dice.odds.effort import spend
from dice.odds.kept_dice import Bag, bag_of, kept_faces, kept_sum, kept_worth, size_of
from dice.odds.outlook import Branch, Outlook
from dice.wording import counted

NEGLIGIBLE = Fraction(1, 10**9)
"""An explosion is followed until the chance of its going further is under this."""

_Steps = tuple[Step, ...]


class PoolOdds:
    """The odds of one pool.

    `total` is the pool's distribution. `cut_off` tells where its explosions stop, if they do.
    """

    def __init__(self, pool: Pool) -> None:
        spend(len(pool.faces) * 2)
        self._fresh = Distribution(dict.fromkeys(pool.faces, 1))
        self._worths: dict[tuple[Distribution, _Steps], Distribution] = {}
        self._most_extra, self._counted_for = 0, ""
        if tens := pool.tens_dice:
            self.total = _with_tens_dice(tens)
        else:
            self.total = self._total(bag_of([(self._fresh, pool.count)]), pool.steps)

    @property
    def cut_off(self) -> str:
        if not self._most_extra:
            return ""
        return f"{counted(self._most_extra, 'extra die', 'extra dice')} {self._counted_for}"

    def _total(self, bag: Bag, steps: _Steps) -> Distribution:
        spend(20)
        if not any(isinstance(step, Keep | Drop) for step in steps):
            return reduce(add, (self._worth(die, steps).repeated(count) for die, count in bag))
        step, rest = steps[0], steps[1:]
        if isinstance(step, Keep | Drop):
            if not any(isinstance(later, Reroll | Explode) for later in rest):
                return _ranked(bag, steps)
            lowest, highest = _dropped(size_of(bag), (step,))
            if lowest + highest == size_of(bag) - 1:
                return self._total(bag_of([(_ranked(bag, (step,)), 1)]), rest)
            return Distribution.mixture(
                (self._total(bag_of((Distribution.constant(f), 1) for f in faces), rest), ways)
                for faces, ways in kept_faces(bag, lowest, highest)
            )
        if isinstance(step, Explode) and not step.compound:
            cases = self._exploded(bag, step)
            return Distribution.mixture((self._total(b, rest), share) for b, share in cases.items())
        return self._total(bag_of((self._worth(die, (step,)), count) for die, count in bag), rest)

    def _worth(self, die: Distribution, steps: _Steps) -> Distribution:
        """What one die, with any that it brings, comes to after steps that compare no dice."""
        if not steps or not die.weights:
            return die
        if (die, steps) not in self._worths:
            self._worths[die, steps] = self._work_out(die, steps[0], steps[1:])
        return self._worths[die, steps]

    def _work_out(self, die: Distribution, step: Step, rest: _Steps) -> Distribution:
        if isinstance(step, Reroll):
            met, others = _split(die, step.when)
            new = self._fresh if step.once else _split(self._fresh, step.when)[1]
            return self._worth(Distribution.mixture([(others, others.ways), (new, met.ways)]), rest)
        if isinstance(step, Explode):
            if step.compound:
                return self._worth(self._chained(die, step, ()), rest)
            return self._chained(die, step, rest)
        return self._worth(die.map(partial(_value, (step,))), rest)

    def _chained(self, die: Distribution, step: Explode, rest: _Steps) -> Distribution:
        def followed_by(first: Distribution, chain: Distribution) -> Distribution:
            hot, calm = _split(first, step.when)
            onward = self._worth(hot, rest) + chain if hot.weights else hot
            return Distribution.mixture([(self._worth(calm, rest), calm.ways), (onward, hot.ways)])

        chain = self._worth(self._fresh, rest)
        again = self._fresh.chance(step.when.holds)
        if again and not step.once and die.chance(step.when.holds):
            depth = int(log(NEGLIGIBLE) / log(again)) + 1
            self._most_extra, self._counted_for = depth, "for each die"
            spend(depth**2 * len(self._fresh.weights) / 2)
            for _ in range(depth - 1):
                chain = followed_by(self._fresh, chain)
        return followed_by(die, chain)

    def _exploded(self, bag: Bag, step: Explode) -> dict[Bag, Fraction]:
        """The dice after an explosion, for each count of those that met its condition."""
        starts = list(_by_number_met(list(bag), step.when))
        cases: defaultdict[Bag, Fraction] = defaultdict(Fraction)
        if step.once:
            for dice, met, share in starts:
                cases[bag_of([*dice, (self._fresh, met)])] += share
            return cases
        hot, calm = _split(self._fresh, step.when)
        again = self._fresh.chance(step.when.holds)

        def drawn(n_hot: int, n_calm: int, orders: int) -> Fraction:
            spend(40)
            return orders * again**n_hot * (1 - again) ** n_calm

        # Fresh dice are drawn until each chain has ended in a calm one, or `most` are drawn.
        def cut_short(met: int, most: int) -> Iterator[tuple[int, int, Fraction]]:
            for ended in range(min(met, most + 1)):
                yield most - ended, ended, drawn(most - ended, ended, comb(most, ended))

        def risk(most: int) -> Fraction:
            cut = (
                share * chance for _, met, share in starts for *_, chance in cut_short(met, most)
            )
            return sum(cut, Fraction())

        most = next(most for most in itertools.count() if risk(most) < NEGLIGIBLE)
        self._most_extra, self._counted_for = max(self._most_extra, most), "in all"
        for dice, met, share in starts:
            endings = [(0, 0, Fraction(1))]
            if met:
                endings = [
                    (n, met, drawn(n, met, comb(n + met - 1, n))) for n in range(most - met + 1)
                ]
            for n_hot, n_calm, chance in (*endings, *cut_short(met, most)):
                if chance:
                    cases[bag_of([*dice, (hot, n_hot), (calm, n_calm)])] += share * chance
        return cases


def _with_tens_dice(step: TensDice) -> Distribution:
    throws = itertools.product(range(1, 101), *[range(1, 11)] * step.count)
    spend(100 * 10**step.count)
    choose = EXTREMES[step.which]
    results = (choose([d100, *(step.result(d100, it) for it in tens)]) for d100, *tens in throws)
    return Distribution.of((result, 1) for result in results)


def _split(die: Distribution, when: Condition) -> tuple[Distribution, Distribution]:
    spend(len(die.weights) / 2)
    return die.given(when.holds), die.given(lambda face: not when.holds(face))


def _by_number_met(
    dice: list[tuple[Distribution, int]], when: Condition
) -> Iterator[tuple[list[tuple[Distribution, int]], int, Fraction]]:
    """The dice sorted by `when`, how many of them meet it, and the chance of that case."""
    if not dice:
        yield [], 0, Fraction(1)
        return
    (die, count), others = dice[0], dice[1:]
    hot, calm = _split(die, when)
    for sorted_out, met, share in _by_number_met(others, when):
        for n in range(count + 1):
            spend(20 + count)
            if ways := comb(count, n) * hot.ways**n * calm.ways ** (count - n):
                chance = share * Fraction(ways, die.ways**count)
                yield [*sorted_out, (hot, n), (calm, count - n)], met + n, chance


def _ranked(bag: Bag, steps: _Steps) -> Distribution:
    # A clamp never changes the order of the dice, so it can wait until they are chosen.
    lowest, highest = _dropped(size_of(bag), steps)
    worth = partial(_value, steps)
    if len(bag) > 1:
        return kept_worth(bag, lowest, highest, worth)
    ((die, count),) = bag
    return kept_sum(die, count, lowest=lowest, highest=highest, worth=worth)


def _dropped(size: int, steps: _Steps) -> tuple[int, int]:
    """How many of the lowest and of the highest dice the steps take away."""
    lowest = highest = 0
    for step in steps:
        if isinstance(step, Keep):
            spare = size - lowest - highest - step.count
            from_below = {"highest": spare, "middle": spare // 2, "lowest": 0}[step.which]
            lowest, highest = lowest + from_below, highest + spare - from_below
        elif isinstance(step, Drop) and step.which == "lowest":
            lowest += step.count
        elif isinstance(step, Drop):
            highest += step.count
    return lowest, highest


def _value(steps: _Steps, face: int) -> int:
    for step in steps:
        if isinstance(step, Clamp):
            face = max(face, step.value) if step.bound == "least" else min(face, step.value)
        elif isinstance(step, Count):
            face = step.success.holds(face) - bool(step.failure and step.failure.holds(face))
    return face


def outlook_of(root: Node) -> Outlook:
    """The odds of a tree: one branch, with a note for each explosion that is cut off."""
    pools: dict[Pool, PoolOdds] = {}
    total = _total(root, pools)
    notes = [
        f"Exploding d{pool.sides}s are cut off after {odds.cut_off}; the chance of a longer "
        "run is under one in a billion."
        for pool, odds in pools.items()
        if odds.cut_off
    ]
    return Outlook((Branch(total),), tuple(dict.fromkeys(notes)))


def _total(node: Node, pools: dict[Pool, PoolOdds]) -> Distribution:
    if isinstance(node, Pool):
        if node not in pools:
            pools[node] = PoolOdds(node)
        return pools[node].total
    if isinstance(node, Negate):
        return -_total(node.operand, pools)
    if isinstance(node, Extreme):
        totals = {option: _total(option, pools) for option in set(node.options)}
        if node.which == "highest":
            return reduce(Distribution.higher, (totals[option] for option in node.options))
        return -reduce(Distribution.higher, (-totals[option] for option in node.options))
    if not isinstance(node, Binary):
        return Distribution.constant(node.value)
    left, right = _total(node.left, pools), _total(node.right, pools)
    if node.operator == "+":
        return left + right
    if node.operator == "-":
        return left + -right
    return left.combine(right, OPERATORS[node.operator])
