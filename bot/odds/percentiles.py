"""Percentiles: how a total ranks among the characters that the same rules make."""

from array import array
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from dice.character.sheet import Rules
from dice.odds.effort import TooLarge, spend
from dice.odds.outlook import Branch
from dice.rulesets import ruleset_of

_MOST_TOTALS = 2_000
"""The most totals in a cached ladder. Only a custom rule with huge dice has more."""


@dataclass(frozen=True)
class _Ladder:
    policy: str
    totals: tuple[int, ...]
    below: Sequence[float]
    """The share of characters under each total, and last the whole."""


@dataclass(frozen=True)
class Percentiles:
    """How each total ranks under one set of rules, for each branch of its odds."""

    ladders: tuple[_Ladder, ...] = ()

    def sentence(self, total: int) -> str | None:
        """How a total ranks, in words, by the first branch that can give it. None if none can."""
        for ladder in self.ladders:
            at = bisect_left(ladder.totals, total)
            if ladder.totals[at : at + 1] != (total,):
                continue
            below, above = ladder.below[at], 1 - ladder.below[at + 1]
            side = "higher" if round(below - above, 9) >= 0 else "lower"
            who = f" by a player who {ladder.policy}" if ladder.policy else ""
            share = _share(max(below, above))
            return f"A total of {total} is {side} than {share} of characters rolled this way{who}."
        return None


def percentiles_of(rules: Rules) -> Percentiles:
    branches = ruleset_of(rules).odds(rules).branches
    return Percentiles(tuple(_ladder(b) for b in branches if len(b.total.weights) > 1))


def _ladder(branch: Branch) -> _Ladder:
    weights, ways = branch.total.weights, branch.total.ways
    if len(weights) > _MOST_TOTALS:
        raise TooLarge
    spend(len(weights))
    below = array("d", (so_far / ways for so_far in accumulate(weights.values(), initial=0)))
    return _Ladder(branch.policy, tuple(weights), below)


def _share(share: float) -> str:
    if share > 0.999:
        return "over 99.9%"
    return f"{share:.1%}" if share > 0.99 else f"{share:.0%}"
