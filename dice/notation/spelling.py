"""The one way in which a tree is written back. It parses to the same tree, and never asks."""

import re
from collections.abc import Callable

from dice.notation.limits import MAX_REPEATS
from dice.notation.tree import (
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
    Reference,
    Reroll,
    Step,
    TensDice,
    Test,
    may_hold_dice,
)

_TIGHTNESS = {"+": 1, "-": 1, "*": 2, "/": 2, "/up": 3}
_OPERATORS = {operator: operator for operator in (*_TIGHTNESS, "#")}
_DIVIDED_NUMBER = re.compile(r"-*\d+/-?\d+(?![\dd])")
_THREAT_RANGE = re.compile(r"/1\d -20(?![\dd])")


def spell_roll(tree: Node, repeats: int, test: Test | None) -> str:
    text = f"({tree.value})" if isinstance(tree, Number) else spell(tree)
    if test:
        text = f"({text})" if could_be_a_count(tree, test) else text
        text += f" {test.comparison} {spell(test.against)}"
    return text if repeats == 1 else f"{repeats}#{text}"


def could_be_a_count(tree: Node, test: Test) -> bool:
    """Whether this is several bare dice against a number that one can show.

    Other bots read that as a count of successes.
    """
    if not isinstance(tree, Pool) or tree.count == 1 or tree.steps:
        return False
    match test.against:
        case Number(value):
            return value in tree.faces
        case Negate(Number(value)):
            return -value in tree.faces
    return False


def spell(node: Node) -> str:
    return _pool(node) if isinstance(node, Pool) else lay_out(node, _leaf, _OPERATORS)


def spell_values(node: Node) -> str:
    """The tree with each name's value in its place: 1d6-1 for 1d6+{Con.mod}."""
    return spell(_valued(node))


def _valued(node: Node) -> Node:
    match node:
        case Reference(value=value):
            return Negate(Number(-value)) if value < 0 else Number(value)
        case Binary("+" | "-", left, Reference(value=0)):
            return _valued(left)
        case Binary("+" | "-" as sign, left, Reference(value=value)) if value < 0:
            return Binary("-" if sign == "+" else "+", _valued(left), Number(-value))
        case Binary(operator, left, right):
            return Binary(operator, _valued(left), _valued(right))
        case Negate(operand):
            return Negate(_valued(operand))
        case Extreme(which, options):
            return Extreme(which, tuple(map(_valued, options)))
    return node


def lay_out(
    node: Node, leaf: Callable[[Pool | Number | Reference], str], operators: dict[str, str]
) -> str:
    """Write a tree out, with the brackets that it needs.

    Like options of a max or min are written once, as a repeat, if `operators` has a "#".
    """
    if isinstance(node, Binary):
        left, right = lay_out(node.left, leaf, operators), lay_out(node.right, leaf, operators)
        if node.operator == "/up":
            return f"ceil({lay_out(Binary('/', node.left, node.right), leaf, operators)})"
        tightness = _TIGHTNESS[node.operator]
        if isinstance(node.left, Binary) and _TIGHTNESS[node.left.operator] < tightness:
            left = f"({left})"
        if isinstance(node.right, Binary) and _TIGHTNESS[node.right.operator] <= tightness:
            right = f"({right})"
        if operators is _OPERATORS and "/" in node.operator + left + right:
            left, right = _plainly_divided(node, left, right)
        return left + operators[node.operator] + right
    if isinstance(node, Negate):
        operand = lay_out(node.operand, leaf, operators)
        return f"-({operand})" if isinstance(node.operand, Binary) else f"-{operand}"
    if isinstance(node, Extreme):
        options = [lay_out(option, leaf, operators) for option in node.options]
        if "#" in operators and len(set(options)) == 1 and len(options) <= MAX_REPEATS:
            options = [f"{len(options)}#{options[0]}"]
        return f"{'max' if node.which == 'highest' else 'min'}({', '.join(options)})"
    return leaf(node)


def _plainly_divided(node: Binary, left: str, right: str) -> tuple[str, str]:
    """The two sides, with brackets where a slash could pass for a rule book's."""
    if node.operator == "/" and isinstance(node.right, Pool) and right[0] != "(":
        return left, f"({right})"
    if node.operator in ("+", "-"):
        if _THREAT_RANGE.search(f"{left} {node.operator}{right}"):
            left = f"({left})"
        if _DIVIDED_NUMBER.match(right) and may_hold_dice(node.left):
            right = f"({right})"
    return left, right


def _leaf(node: Pool | Number | Reference) -> str:
    if isinstance(node, Number):
        return str(node.value)
    if isinstance(node, Reference):
        default = "" if node.default is None else f"|{node.default}"
        return f"{{{node.name}{'.mod' * node.mod}{default}}}"
    return f"({_pool(node)})" if node.tens_dice else _pool(node)


def _pool(pool: Pool) -> str:
    die = pool.sides if pool.kind is Kind.NUMBERED else "F" if pool.kind is Kind.FUDGE else 66
    text, kept = f"{pool.count}d{die}", False
    for step in pool.steps:
        if kept and isinstance(step, (Reroll, Explode)) and " " not in text:
            text += " then "
        kept = kept or isinstance(step, (Keep, Drop))
        text += spell_step(step, pool)
    return text


def spell_step(step: Step, pool: Pool) -> str:
    match step:
        case Keep():
            return f"k{step.which[0]}{step.count}"
        case Drop():
            return f"d{step.which[0]}{step.count}"
        case TensDice():
            return f" {step.word}" + f" {step.count}" * (step.count > 1)
        case Clamp():
            return f"{'mi' if step.bound == 'least' else 'ma'}{step.value}"
        case Reroll():
            return f"{'ro' if step.once else 'rr'}{step.when.text}"
        case Explode():
            faces = "" if step.when.text == str(pool.sides) else step.when.text
            return "!" * (1 + step.compound) + "o" * step.once + faces
        case Count():
            failure = f"f{step.failure.comparison}{step.failure.number}" if step.failure else ""
            return f"cs{step.success.comparison}{step.success.number}{failure}"
