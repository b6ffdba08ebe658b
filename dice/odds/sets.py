"""The odds of a whole set of scores: of each set, and of its best score, second best and so on."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise, product
from math import comb, lcm, prod
from typing import Self

from dice.odds.distribution import Distribution
from dice.odds.effort import spend

Sets = Mapping[tuple[int, ...], int]
"""Sets of scores, each best first, with their weights."""


_Growing = defaultdict[tuple[int, ...], int]


@dataclass(frozen=True)
class Ranking:
    """How high the best `size` scores of a set reach.

    `rows` has an entry for each of the `heights`, which rise: the number of `ways` in which at
    least one score reaches it, then at least two, and so on. That n scores reach a height is
    the same as that the nth best does, so the rows also give each rank's mean.
    """

    size: int
    ways: int = 1
    heights: Sequence[int] = ()
    rows: Sequence[Sequence[int]] = ()

    @classmethod
    def of_throws(cls, throws: Sequence[Distribution], size: int | None = None) -> "Ranking":
        """The ranking of independent throws, or of the best `size` of them."""
        ranking = Ranking(size or len(throws))
        for throw in throws:
            ranking = ranking.with_throw(throw)
        return ranking

    @classmethod
    def of_sets(cls, sets: Sets) -> Self:
        size = len(next(iter(sets)))
        spend(len(sets) * size / 5)
        heights = sorted(set().union(*sets))
        level = {height: [0] * size for height in heights}
        for scores, ways in sets.items():
            for rank, score in enumerate(scores):
                level[score][rank] += ways
        from_the_top = (accumulate(rank) for rank in zip(*reversed(level.values()), strict=True))
        return cls(size, sum(sets.values()), heights, [*zip(*from_the_top, strict=True)][::-1])

    @classmethod
    def mixture(cls, parts: Iterable[tuple["Ranking", int]]) -> Self:
        """The ranking of one of several parts, each as likely as its share of the shares."""
        shares = [(part, share) for part, share in parts if share]
        common, size = lcm(*(part.ways for part, _ in shares)), shares[0][0].size
        heights = sorted({height for part, _ in shares for height in part.heights})
        spend(len(shares) * len(heights) * (1 + size / 6))
        rows = [[0] * size] * len(heights)
        for part, share in shares:
            scale = share * common // part.ways
            rows = [
                [so_far + ways * scale for so_far, ways in zip(row, part._row(at), strict=True)]
                for at, row in zip(heights, rows, strict=True)
            ]
        return cls(size, common * sum(share for _, share in shares), heights, rows)

    def with_throw(self, throw: Distribution) -> "Ranking":
        """The ranking after one more throw, which pushes out the worst score of a full set."""
        heights = sorted({*self.heights, *throw.weights})
        spend(len(heights) * (1.5 + self.size * (0.15 + self.ways.bit_length() / 2_000)))
        rows, under = [], 0
        for height in heights:
            over, steps = throw.ways - under, pairwise((self.ways, *self._row(height)))
            rows.append([one_short * over + enough * under for one_short, enough in steps])
            under += throw.weights.get(height, 0)
        return Ranking(self.size, self.ways * throw.ways, heights, rows)

    def without_best(self, count: int) -> "Ranking":
        rows = [row[count:] for row in self.rows]
        return Ranking(self.size - count, self.ways, self.heights, rows)

    def chance(self, count: int, height: int) -> Fraction:
        """The chance that at least `count` scores are `height` or more."""
        return Fraction(self._row(height)[count - 1] if count <= self.size else 0, self.ways)

    @property
    def means(self) -> list[Fraction]:
        """The mean of the best score, then of the second best, and so on."""
        steps = [higher - lower for lower, higher in pairwise((0, *self.heights))]
        return [
            Fraction(sum(step * ways for step, ways in zip(steps, rank, strict=True)), self.ways)
            for rank in zip(*self.rows, strict=True)
        ]

    @property
    def scores(self) -> list[int]:
        """The heights from the least that the worst score can be to the most that the best can."""
        rows = [*zip(self.heights, self.rows, strict=True)]
        least = max(height for height, row in rows if row[-1] == self.ways)
        return [height for height, row in rows if height >= least and row[0]]

    def _row(self, height: int) -> Sequence[int]:
        at = bisect_left(self.heights, height)
        return self.rows[at] if at < len(self.rows) else (0,) * self.size


def every_set(throws: Sequence[Distribution], size: int) -> Sets:
    """Each set that the best `size` of independent throws can make.

    Values are handed out from the highest down. A state is how many throws of each kind are
    still without one. Once enough are kept, the rest need only be lower.
    """
    kinds = Counter(throws)
    values = sorted({value for kind in kinds for value in kind.weights}, reverse=True)
    by_kind = prod(comb(len(kind.weights) + n - 1, n) for kind, n in kinds.items())
    # Paid first, so that what is out of reach is refused before any is listed.
    spend(min(comb(len(values) + size - 1, size), by_kind) * 2)
    states: dict[tuple[int, ...], _Growing] = {tuple(kinds.values()): defaultdict(int, {(): 1})}
    below = [kind.ways for kind in kinds]
    finished: _Growing = defaultdict(int)
    for value in values:
        level = [kind.weights.get(value, 0) for kind in kinds]
        below = [ways - weight for ways, weight in zip(below, level, strict=True)]
        later: defaultdict[tuple[int, ...], _Growing] = defaultdict(lambda: defaultdict(int))
        for left, sets in states.items():
            kept, enough = len(throws) - sum(left), 0
            for rest, ways in shares(left, level, below):
                if (now := len(throws) - sum(rest)) >= size:
                    enough += ways * prod(map(pow, below, rest))
                else:
                    _extend(later[rest], sets, (value,) * (now - kept), ways)
            if enough:
                _extend(finished, sets, (value,) * (size - kept), enough)
        states = later
    return finished


def shares(
    left: tuple[int, ...], level: Sequence[int], below: Sequence[int]
) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each way for some throws to take a value: how many of each kind remain, and its weight."""
    choices = [
        [(n - k, comb(n, k) * weight**k) for k in range(n + 1 if weight else 1) if lower or k == n]
        for n, weight, lower in zip(left, level, below, strict=True)
    ]
    spend(prod(map(len, choices)) * (8 + len(left)))
    for choice in product(*choices):
        yield tuple(rest for rest, _ in choice), prod(ways for _, ways in choice)


def best_of(sets: Sets, count: int) -> Sets:
    """The first with the highest total among `count` sets."""
    spend(len(sets) * 1.5)
    totals = Distribution.of((sum(scores), ways) for scores, ways in sets.items())
    best = totals.best_of(count).weights
    # Whole numbers, since a - b divides a**n - b**n.
    gains = {total: best[total] // ways for total, ways in totals.weights.items()}
    return {scores: ways * gains[sum(scores)] for scores, ways in sets.items()}


def _extend(into: _Growing, sets: Sets, more: tuple[int, ...], ways: int) -> None:
    spend(len(sets) * 0.4)
    for scores, weight in sets.items():
        into[scores + more] += weight * ways
