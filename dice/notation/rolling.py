"""Rolling a tree. A pool's own dice are drawn first, then those that its steps call for."""

from collections import deque
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from dice.creation.log import Die, Mark
from dice.errors import Refusal
from dice.notation.limits import MAX_EXTRA_DICE
from dice.notation.tree import (
    EXTREMES,
    OPERATORS,
    Binary,
    Clamp,
    Count,
    Drop,
    Explode,
    Extreme,
    Keep,
    Kind,
    Negate,
    Node,
    Number,
    Pool,
    Reroll,
    TensDice,
)
from dice.source import DiceSource

# Python 3.11 is slow to look up an enum member, and every roll needs these.
_UNMARKED, _DROPPED, _NUMBERED = Mark.NONE, Mark.DROPPED, Kind.NUMBERED


class StepResults(NamedTuple):
    """What the steps made of a pool's dice, each known by its place in the order of drawing."""

    marks: tuple[Mark, ...]
    standing: Mapping[int, int]
    """The dice that count in the end, and their values then."""
    chains: Mapping[int, list[int]]
    """For a compounding die, the dice that were added into it."""


class RolledPool(NamedTuple):
    """One pool after it was rolled: its values, its total, and what its steps did to it."""

    pool: Pool
    total: int
    values: tuple[int, ...]
    """The values as they fell, in order: -1 to 1 for Fudge dice, 11 to 66 for a d66."""
    fate: StepResults | None

    def dice(self) -> Iterator[Die]:
        """The pool's dice as they were asked of the source: a d66 is two d6, a Fudge die a d3."""
        kind, sides = self.pool.kind, self.pool.sides
        tens_dice = self.pool.tens_dice
        for at, value in enumerate(self.values):
            mark = self.fate.marks[at] if self.fate else _UNMARKED
            if kind is Kind.DIGITS:
                yield from (Die(sides, digit, mark) for digit in divmod(value, 10))
            elif at and tens_dice:
                yield Die(10, value // 10 or 10, mark)
            else:
                yield Die(sides, value + 2 if kind is Kind.FUDGE else value, mark)


class Outcome(NamedTuple):
    """One repeat of a roll."""

    total: int
    pools: tuple[RolledPool, ...]

    @property
    def dice(self) -> tuple[Die, ...]:
        return tuple(die for pool in self.pools for die in pool.dice())

    @property
    def natural(self) -> int | None:
        """20 or 1, if a single d20 counts towards the total and that is how it fell."""
        twenties = [rolled for rolled in self.pools if rolled.pool.sides == 20]
        if len(twenties) != 1:
            return None
        _, _, values, fate = twenties[0]
        standing = fate.standing if fate else dict(enumerate(values))
        if len(standing) != 1:
            return None
        ((at, value),) = standing.items()
        return value if value == values[at] and value in (1, 20) else None


class Roller:
    """Rolls from one source, within one budget of extra dice."""

    __slots__ = ("_extra", "_source")

    def __init__(self, source: DiceSource) -> None:
        self._source = source
        self._extra = 0

    def roll(self, tree: Node) -> Outcome:
        pools: list[RolledPool] = []
        return Outcome(self._total(tree, pools), tuple(pools))

    def _total(self, node: Node, pools: list[RolledPool]) -> int:
        if isinstance(node, Pool):
            pools.append(rolled := self._pool(node))
            return rolled.total
        if isinstance(node, Binary):
            left, right = self._total(node.left, pools), node.right
            if isinstance(right, Number):
                return OPERATORS[node.operator](left, right.value)
            return OPERATORS[node.operator](left, self._total(right, pools))
        if isinstance(node, Negate):
            return -self._total(node.operand, pools)
        if isinstance(node, Extreme):
            return self._extreme(node, pools)
        return node.value

    def _extreme(self, node: Extreme, pools: list[RolledPool]) -> int:
        """Roll every option, and strike the dice of those that lose."""
        dice: list[list[RolledPool]] = [[] for _ in node.options]
        totals = [self._total(one, own) for one, own in zip(node.options, dice, strict=True)]
        best: int = EXTREMES[node.which](totals)
        # Among equals the leftmost drops first, but dice never give way to a bare number.
        _, kept = max((bool(dice[at]), at) for at, total in enumerate(totals) if total == best)
        for at, own in enumerate(dice):
            pools += own if at == kept else map(_dropped, own)
        return best

    def _pool(self, pool: Pool) -> RolledPool:
        values: tuple[int, ...]
        if pool.kind is not _NUMBERED:
            values = tuple(self._draw(pool) for _ in range(pool.count))
        elif pool.count == 1:
            values = (self._source(pool.sides),)
        else:
            source, sides = self._source, pool.sides
            values = tuple([source(sides) for _ in range(pool.count)])
        if not pool.steps:
            return RolledPool(pool, sum(values), values, None)
        return _Tray(self, pool, list(values)).work_through()

    def _draw(self, pool: Pool) -> int:
        face = self._source(pool.sides)
        if pool.kind is Kind.DIGITS:
            return 10 * face + self._source(pool.sides)
        return face - 2 if pool.kind is Kind.FUDGE else face

    def draw_tens(self) -> int:
        return self._source(10)

    def draw_extra(self, pool: Pool) -> int:
        self._extra += 1
        if self._extra > MAX_EXTRA_DICE:
            raise Refusal(
                f"The dice were still rolling again after {MAX_EXTRA_DICE:,} more. "
                "Let fewer faces explode or be rerolled."
            )
        return self._draw(pool)


def _dropped(rolled: RolledPool) -> RolledPool:
    marks, _, chains = rolled.fate or StepResults((_UNMARKED,) * len(rolled.values), {}, {})
    marks = tuple(mark if mark.struck else _DROPPED for mark in marks)
    return rolled._replace(fate=StepResults(marks, {}, chains))


class _Tray:
    """A pool's dice while its steps work on them."""

    __slots__ = ("_chains", "_counting", "_marks", "_pool", "_roller", "_values")

    def __init__(self, roller: Roller, pool: Pool, values: list[int]) -> None:
        self._roller = roller
        self._pool = pool
        self._values = values
        self._marks = [_UNMARKED] * len(values)
        self._counting = dict(enumerate(values))
        self._chains: dict[int, list[int]] = {}

    def work_through(self) -> RolledPool:
        counting = self._counting
        count = None
        for step in self._pool.steps:
            if isinstance(step, Keep):
                self._keep(step)
            elif isinstance(step, Drop):
                self._drop(step.count, highest=step.which == "highest")
            elif isinstance(step, Reroll):
                self._reroll(step)
            elif isinstance(step, Explode):
                self._explode(step)
            elif isinstance(step, Clamp):
                clamp = max if step.bound == "least" else min
                for at, value in counting.items():
                    counting[at] = clamp(value, step.value)
            elif isinstance(step, TensDice):
                self._roll_tens(step)
            else:
                count = step
        total = self._count(count) if count else sum(counting.values())
        fate = StepResults(tuple(self._marks), counting, self._chains)
        return RolledPool(self._pool, total, tuple(self._values), fate)

    def _keep(self, step: Keep) -> None:
        spare = len(self._counting) - step.count
        if step.which == "middle":
            self._drop(spare // 2, highest=False)
            self._drop(spare // 2, highest=True)
        else:
            self._drop(spare, highest=step.which == "lowest")

    def _drop(self, count: int, *, highest: bool) -> None:
        # The sort is stable either way round, so the leftmost of equal dice goes first.
        for at in sorted(self._counting, key=self._counting.__getitem__, reverse=highest)[:count]:
            self._strike(at, _DROPPED)

    def _reroll(self, step: Reroll) -> None:
        holds = step.when.holds
        waiting = deque([at for at, value in self._counting.items() if holds(value)])
        while waiting:
            self._strike(waiting.popleft(), Mark.REJECTED)
            at, value = self._draw(_UNMARKED)
            self._counting[at] = value
            if not step.once and holds(value):
                waiting.append(at)

    def _explode(self, step: Explode) -> None:
        holds = step.when.holds
        waiting = deque([at for at, value in self._counting.items() if holds(value)])
        while waiting:
            first = waiting.popleft()
            at, value = self._draw(Mark.BONUS)
            if step.compound:
                self._counting[first] += value
                self._chains.setdefault(first, []).append(at)
            else:
                self._counting[at] = value
            if not step.once and holds(value):
                waiting.append(first)

    def _roll_tens(self, step: TensDice) -> None:
        for at in range(1, step.count + 1):
            self._counting[at] = step.result(self._values[0], self._roller.draw_tens())
            self._values.append(self._counting[at])
            self._marks.append(_UNMARKED)
        self._drop(step.count, highest=step.which == "lowest")

    def _count(self, step: Count) -> int:
        values = self._counting.values()
        failures = sum(map(step.failure.holds, values)) if step.failure else 0
        return sum(map(step.success.holds, values)) - failures

    def _draw(self, mark: Mark) -> tuple[int, int]:
        value = self._roller.draw_extra(self._pool)
        self._values.append(value)
        self._marks.append(mark)
        return len(self._values) - 1, value

    def _strike(self, at: int, mark: Mark) -> None:
        del self._counting[at]
        self._marks[at] = mark
        for added in self._chains.get(at, ()):
            self._marks[added] = mark
