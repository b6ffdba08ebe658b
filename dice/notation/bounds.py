"""How low and how high a tree can go, without rolling it."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from dice.notation.tree import (
    EXTREMES,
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
)

Span = tuple[float, float]
"""The least and the greatest: whole numbers, or infinite."""


class PoolBounds(NamedTuple):
    """Part of the way through a pool's steps: what one die can be worth, and how many dice."""

    low: float
    high: float
    fewest: float
    most: float

    @classmethod
    def fresh(cls, pool: Pool) -> "PoolBounds":
        faces = pool.faces
        return cls(faces[0], faces[-1], pool.count, pool.count)

    @classmethod
    def final(cls, pool: Pool, chain: float = math.inf) -> "PoolBounds":
        reach = cls.fresh(pool)
        for step in pool.steps:
            reach = reach.after(step, pool.faces, chain)
        return reach

    def can_meet(self, condition: Condition) -> bool:
        low, high = _span_meeting(condition)
        return low <= self.high and self.low <= high

    def must_meet(self, condition: Condition) -> bool:
        low, high = _span_meeting(condition)
        return low <= self.low and self.high <= high

    def after(self, step: Step, faces: Sequence[int], chain: float = math.inf) -> "PoolBounds":
        """The reach after one more step.

        `chain` is the most fresh dice that one exploding die is taken to bring.
        """
        low, high, fewest, most = self
        match step:
            case Keep():
                fewest = most = step.count
            case Drop():
                fewest, most = fewest - step.count, most - step.count
            case Clamp():
                clamp = max if step.bound == "least" else min
                low, high = clamp(low, step.value), clamp(high, step.value)
            case Reroll():
                fresh = (faces[0], faces[-1]) if step.once else _failing(step.when, faces)
                low = fresh[0] if step.when.holds(low) else min(low, fresh[0])
                high = fresh[1] if step.when.holds(high) else max(high, fresh[1])
            case Explode():
                extra = 1 if step.once else chain
                if step.compound:
                    high += extra * faces[-1]
                else:
                    low, high = min(low, faces[0]), max(high, faces[-1])
                    most *= 1 + extra
            case Count():
                failure = step.failure
                if failure and self.can_meet(failure):
                    low = -1
                else:
                    low = int(self.must_meet(step.success))
                high = 1
        return PoolBounds(low, high, fewest, most)


def share_meeting(condition: Condition, faces: Sequence[int]) -> float:
    """The chance that a fresh die meets the condition."""
    low, high = _span_meeting(condition)
    return (bisect_right(faces, high) - bisect_left(faces, low)) / len(faces)


def overlap(one: Condition, other: Condition) -> bool:
    return PoolBounds(*_span_meeting(one), 1, 1).can_meet(other)


def span(node: Node, chain: float = math.inf) -> Span:
    """Bounds on a tree's total. Both can be rolled, except after some rare mixes of steps."""
    if isinstance(node, Pool):
        if not node.steps:
            return node.count * node.faces[0], node.count * node.faces[-1]
        reach = PoolBounds.final(node, chain)
        return combine("*", (reach.low, reach.high), (reach.fewest, reach.most))
    if isinstance(node, Binary):
        return combine(node.operator, span(node.left, chain), span(node.right, chain))
    if isinstance(node, Negate):
        low, high = span(node.operand, chain)
        return -high, -low
    if isinstance(node, Extreme):
        return extreme_span(node, [span(option, chain) for option in node.options])
    return node.value, node.value


def extreme_span(node: Extreme, options: Sequence[Span]) -> Span:
    low, high = map(EXTREMES[node.which], zip(*options, strict=True))
    return low, high


def combine(operator: str, left: Span, right: Span) -> Span:
    if operator == "+":
        return left[0] + right[0], left[1] + right[1]
    if operator == "-":
        return left[0] - right[1], left[1] - right[0]
    if operator == "/up":
        low, high = combine("/", (-left[1], -left[0]), right)
        return -high, -low
    if operator == "*":
        corners = [a * b if a and b else 0 for a in left for b in right]
    else:
        corners = [_divided(a, b) for a in left for b in right]
    return min(corners), max(corners)


def _divided(a: float, b: float) -> float:
    if math.isinf(b):
        return -1 if a and (a < 0) != (b < 0) else 0
    return a * b if math.isinf(a) else a // b


def _span_meeting(condition: Condition) -> Span:
    comparison, number = condition.comparison, condition.number
    if comparison == "=":
        return number, number
    if comparison[0] == "<":
        return -math.inf, number - (comparison == "<")
    return number + (comparison == ">"), math.inf


def _failing(condition: Condition, faces: Sequence[int]) -> Span:
    """The least and greatest faces that do not meet a condition which some do not."""
    low, high = _span_meeting(condition)
    first = bisect_right(faces, high) if condition.holds(faces[0]) else 0
    last = bisect_left(faces, low) - 1 if condition.holds(faces[-1]) else -1
    return faces[first], faces[last]
