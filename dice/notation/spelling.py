"""The one way in which a tree is written back. It parses to the same tree."""

from collections.abc import Callable

from dice.notation.tree import (
    Binary,
    Clamp,
    Condition,
    Count,
    Drop,
    Explode,
    Keep,
    Kind,
    Negate,
    Node,
    Number,
    Pool,
    Reference,
    Reroll,
    Step,
    Test,
)

_TIGHTNESS = {"+": 1, "-": 1, "*": 2, "/": 2}


def spell_roll(tree: Node, repeats: int, test: Test | None) -> str:
    text = spell(tree)
    if test:
        text = f"({text})" if could_be_a_count(tree, test) else text
        text += f" {test.comparison} {spell(test.against)}"
    return text if repeats == 1 else f"{repeats}#{text}"


def could_be_a_count(tree: Node, test: Test) -> bool:
    """Several bare dice against a number that one can show, which other bots count."""
    if not isinstance(tree, Pool) or tree.count == 1 or tree.steps:
        return False
    match test.against:
        case Number(value):
            return value in tree.faces
        case Negate(Number(value)):
            return -value in tree.faces
    return False


def spell(node: Node) -> str:
    return lay_out(node, _leaf, "{}")


def lay_out(node: Node, leaf: Callable[[Pool | Number | Reference], str], spacing: str) -> str:
    """The tree with the brackets that it needs. `spacing` is a format for each operator."""
    if isinstance(node, Negate):
        operand = lay_out(node.operand, leaf, spacing)
        return f"-({operand})" if isinstance(node.operand, Binary) else f"-{operand}"
    if not isinstance(node, Binary):
        return leaf(node)
    left, right = lay_out(node.left, leaf, spacing), lay_out(node.right, leaf, spacing)
    bracket_left, bracket_right = brackets(node)
    return (
        (f"({left})" if bracket_left else left)
        + spacing.format(node.operator)
        + (f"({right})" if bracket_right else right)
    )


def brackets(node: Binary) -> tuple[bool, bool]:
    """Whether the left and the right side need them."""
    own, left, right = _TIGHTNESS[node.operator], node.left, node.right
    return (
        isinstance(left, Binary) and _TIGHTNESS[left.operator] < own,
        isinstance(right, Binary) and _TIGHTNESS[right.operator] <= own,
    )


def _leaf(node: Pool | Number | Reference) -> str:
    if isinstance(node, Number):
        return str(node.value)
    if isinstance(node, Reference):
        return f"{{{node.name}{'.mod' * node.mod}}}"
    die = node.sides if node.kind is Kind.NUMBERED else "F" if node.kind is Kind.FUDGE else 66
    return f"{node.count}d{die}" + "".join([_step(step, node) for step in node.steps])


def _step(step: Step, pool: Pool) -> str:
    match step:
        case Keep():
            return f"k{step.which[0]}{step.count}"
        case Drop():
            return f"d{step.which[0]}{step.count}"
        case Clamp():
            return f"{'mi' if step.bound == 'least' else 'ma'}{step.value}"
        case Reroll():
            return f"{'ro' if step.once else 'rr'}{step.when.text}"
        case Explode():
            faces = "" if step.when == Condition("=", pool.sides) else step.when.text
            return "!" * (1 + step.compound) + "o" * step.once + faces
        case Count():
            failure = f"f{step.failure.comparison}{step.failure.number}" if step.failure else ""
            return f"cs{step.success.comparison}{step.success.number}{failure}"
