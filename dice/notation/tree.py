"""What an expression means. Rolling, odds and words all work from these nodes.

Every spelling is settled before it gets here: `d%` is a d100, `2D` is 2d6, `d20 adv` is
`2d20kh1`, and brackets are only the shape of the tree. Each pool is rolled on its own, so
the two sides of any operator are independent.
"""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Literal

Comparison = Literal["=", "<", "<=", ">", ">="]
Operator = Literal["+", "-", "*", "/", "/up"]
End = Literal["highest", "lowest"]

COMPARISONS: dict[Comparison, Callable[[float, int], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
OPERATORS: dict[Operator, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "/up": lambda left, right: -(-left // right),
}
EXTREMES: dict[End, Callable[[Iterable[Any]], Any]] = {"highest": max, "lowest": min}

_TWO_DIGITS = tuple(10 * tens + ones for tens in range(1, 7) for ones in range(1, 7))


@dataclass(frozen=True, slots=True)
class Condition:
    """A test of one value against `number`. `<` and `>` are strict."""

    comparison: Comparison
    number: int

    @property
    def text(self) -> str:
        bare = self.comparison == "=" and self.number >= 0
        return f"{'' if bare else self.comparison}{self.number}"

    def holds(self, value: float) -> bool:
        return COMPARISONS[self.comparison](value, self.number)

    def margin(self, value: int) -> int:
        """How far a value is past the one that only just meets the test; negative if it fails."""
        if self.comparison == "=":
            return -abs(value - self.number)
        past = value - self.number if self.comparison[0] == ">" else self.number - value
        return past - (self.comparison in ("<", ">"))


Band = tuple[str, tuple[Condition, ...]]
"""The name of a check's result, and all that a total must meet for it."""


@dataclass(frozen=True, slots=True)
class Reroll:
    """Each die that meets `when` is replaced by a fresh one, untouched by earlier steps.

    With `once` the new die stands whatever it shows. Without, it is replaced again until it
    no longer meets `when`.
    """

    when: Condition
    once: bool


@dataclass(frozen=True, slots=True)
class Explode:
    """Each die that meets `when` brings one fresh die, untouched by earlier steps.

    A fresh die that meets `when` brings another, without end, unless `once`. Later steps see
    the fresh dice as dice of their own. With `compound` they are added into the die that
    began the chain instead, so the number of dice stays the same. Only numbered dice explode.
    """

    when: Condition
    once: bool = False
    compound: bool = False


@dataclass(frozen=True, slots=True)
class Clamp:
    """Each die below (`least`) or above (`most`) `value` counts as `value`."""

    bound: Literal["least", "most"]
    value: int


@dataclass(frozen=True, slots=True)
class Keep:
    """Only `count` of the dice stay. There are always at least that many.

    For `middle`, as many go from the top as from the bottom. That always comes out even, and
    never follows an explosion that adds dice.
    """

    which: End | Literal["middle"]
    count: int
    better: bool | None = field(default=None, compare=False)
    """Whether advantage or disadvantage asked for it. Then `which` follows the target."""


@dataclass(frozen=True, slots=True)
class Drop:
    """`count` of the dice go. At least one always stays."""

    which: End
    count: int


@dataclass(frozen=True, slots=True)
class Count:
    """The pool is worth the dice that meet `success`, less those that meet `failure`.

    No value meets both. This is always a pool's last step.
    """

    success: Condition
    failure: Condition | None = None


@dataclass(frozen=True, slots=True)
class TensDice:
    """Call of Cthulhu's bonus (`lowest`) or penalty dice, as the only step of one d100.

    Each of `count` d10s is another tens digit for the d100's ones digit, and one result stays.
    """

    which: End
    count: int

    @property
    def word(self) -> str:
        return "bonus" if self.which == "lowest" else "penalty"

    @staticmethod
    def result(d100: int, d10: int) -> int:
        return d10 % 10 * 10 + d100 % 10 or 100


Step = Reroll | Explode | Clamp | Keep | Drop | Count | TensDice


class Kind(StrEnum):
    """The kind of dice in a pool."""

    NUMBERED = "numbered"
    """1 to `sides`."""
    FUDGE = "fudge"
    """Drawn as a d3, whose faces 1, 2 and 3 are worth -1, 0 and 1."""
    DIGITS = "digits"
    """A d66: two d6, the tens and then the ones. Steps treat the pair as one die."""


@dataclass(frozen=True, slots=True)
class Pool:
    """`count` like dice, put through `steps` from left to right, and summed unless counted.

    A step sees only the dice that earlier steps left, at their present values. A pool has at
    most one `Reroll` and one `Explode`. `sides` is what the dice source is asked for.
    """

    count: int
    sides: int
    steps: tuple[Step, ...] = ()
    kind: Kind = Kind.NUMBERED

    @property
    def tens_dice(self) -> TensDice | None:
        first = self.steps[0] if self.steps else None
        return first if isinstance(first, TensDice) else None

    @property
    def faces(self) -> Sequence[int]:
        """The values of a fresh die: rising, and equally likely."""
        if self.kind is Kind.NUMBERED:
            return range(1, self.sides + 1)
        return range(-1, 2) if self.kind is Kind.FUDGE else _TWO_DIGITS


@dataclass(frozen=True, slots=True)
class Number:
    """A whole number, never negative: -5 is `Negate(Number(5))`."""

    value: int


@dataclass(frozen=True, slots=True)
class Reference:
    """A number from a character, `{Dex}`, or its modifier, `{Dex.mod}`. It is worth `value`.

    Any other part stays in the name, as in `HP.max`.
    """

    name: str
    mod: bool
    value: int = 0
    """The score or modifier, filled in for every `Expression`. In an `Outline` it means nothing."""
    default: int | None = None
    """What it is worth to a character that has nothing of this name: `{Pilot|-3}`."""
    lacking: bool = False
    """Whether the value is the default."""


@dataclass(frozen=True, slots=True)
class Negate:
    """Minus `operand`. It binds tighter than any operator: -5/2 is -3."""

    operand: "Node"


@dataclass(frozen=True, slots=True)
class Binary:
    """`OPERATORS[operator]` of the two sides, the left rolled first.

    "/" rounds down, towards minus infinity, and "/up" rounds up. A checked divisor is never zero.
    """

    operator: Operator
    left: "Node"
    right: "Node"


@dataclass(frozen=True, slots=True)
class Extreme:
    """The highest or lowest of two or more totals, all of which are rolled, from the left."""

    which: End
    options: tuple["Node", ...]


Node = Pool | Number | Reference | Negate | Binary | Extreme


@dataclass(frozen=True, slots=True)
class Test:
    """A target as it was written. `against` holds no dice, but may hold references."""

    comparison: Comparison
    against: Node


def leaves(node: Node) -> Iterator[Pool | Number | Reference]:
    """A tree's pools, numbers and references from left to right, which is the order of rolling."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if isinstance(node, Binary):
            waiting += (node.right, node.left)
        elif isinstance(node, Negate):
            waiting.append(node.operand)
        elif isinstance(node, Extreme):
            waiting += reversed(node.options)
        else:
            yield node


def pools_of(node: Node) -> list[Pool]:
    return [leaf for leaf in leaves(node) if isinstance(leaf, Pool)]


def added_terms(node: Node, sign: int = 1) -> Iterator[tuple[int, Node]]:
    """The parts of a sum, each with its sign: 1 or -1."""
    if isinstance(node, Binary) and node.operator in ("+", "-"):
        yield from added_terms(node.left, sign)
        yield from added_terms(node.right, sign if node.operator == "+" else -sign)
    else:
        yield sign, node


def may_hold_dice(node: Node) -> bool:
    """Whether it has dice, or a name that could stand for them."""
    return not all(isinstance(leaf, Number) for leaf in leaves(node))


def with_leaves(node: Node, change: Callable[[Pool | Number | Reference], Node]) -> Node:
    """The same tree with each leaf changed, from left to right."""
    if isinstance(node, Binary):
        left = with_leaves(node.left, change)
        return Binary(node.operator, left, with_leaves(node.right, change))
    if isinstance(node, Negate):
        return Negate(with_leaves(node.operand, change))
    if isinstance(node, Extreme):
        return Extreme(node.which, tuple(with_leaves(one, change) for one in node.options))
    return change(node)
