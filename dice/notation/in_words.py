"""A roll told in words, so that a player can see how it was read."""

from dice.notation.tree import (
    Binary,
    Clamp,
    Comparison,
    Condition,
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
    pools_of,
)
from dice.wording import counted

_OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by", "/up": "divided by"}
_ROUNDINGS = {"/": " rounded down", "/up": " rounded up"}
_COMPARISONS: dict[Comparison, str] = {
    "=": "{}",
    "<": "less than {}",
    "<=": "{} or less",
    ">": "more than {}",
    ">=": "{} or more",
}


def tell_roll(tree: Node, repeats: int, test: Test | None, *, values: bool) -> str:
    """A roll in words. With `values`, each reference is shown with the value that it took."""
    words = _tell(tree, values)
    # Until a name has its value, it may stand for dice.
    if not (pools_of(tree) if values else may_hold_dice(tree)):
        words += ", with no dice"
    if test:
        wanted = _COMPARISONS[test.comparison].format(_tell(test.against, values))
        words += f"; succeeds on a total of {'exactly ' * (test.comparison == '=')}{wanted}"
    return words if repeats == 1 else f"{repeats} separate rolls, each {words}"


def tell_value(reference: Reference) -> str:
    """A name with the value that it took, in short: Pilot 2, Dex mod +1, no Pilot −3."""
    value = f"{reference.value:{'+' * reference.mod}}".replace("-", "−")
    return f"{'no ' * reference.lacking}{reference.name}{' mod' * reference.mod} {value}"


def is_plain(node: Node, target: Condition | Test | None = None) -> bool:
    """Whether a roll needs no reading in words: ordinary dice, some perhaps struck out, and sums.

    Dice bots disagree on whether < and > take in the number, so such a target is not plain.
    """
    if target and target.comparison in ("<", ">"):
        return False
    if isinstance(node, Binary):
        return node.operator[0] != "/" and is_plain(node.left) and is_plain(node.right)
    if isinstance(node, Pool):
        return node.kind is Kind.NUMBERED and (not node.steps or _only_selects(*node.steps))
    if isinstance(node, Negate):
        return is_plain(node.operand)
    return not isinstance(node, Extreme)


def _only_selects(first: Step, *others: Step) -> bool:
    return isinstance(first, (Keep, Drop)) and first.which != "middle" and not others


def _tell(node: Node, values: bool) -> str:
    if isinstance(node, Pool):
        return _pool(node)
    if isinstance(node, Number):
        return str(node.value)
    if isinstance(node, Reference):
        name = node.name + " modifier" * node.mod
        if values:
            return f"{'no ' * node.lacking}{name} ({node.value})"
        return name if node.default is None else f"{name} ({node.default} without it)"
    if isinstance(node, Extreme):
        options = [_tell(option, values) for option in node.options]
        if len(set(options)) == 1:
            return f"the {node.which} of {len(options)} rolls of ({options[0]})"
        return f"the {node.which} of ({'; '.join(options)})"
    if isinstance(node, Negate):
        operand = _tell(node.operand, values)
        return (
            f"negative ({operand})" if isinstance(node.operand, Binary) else f"negative {operand}"
        )
    left, right = _tell(node.left, values), _tell(node.right, values)
    # Words are read from left to right, so only the right side needs brackets.
    if isinstance(node.right, Binary):
        right = f"({right})"
    if isinstance(node.left, (Pool, Binary)):
        left += "," if node.operator in "+-" or isinstance(node.left, Pool) else ", all"
    return f"{left} {_OPERATORS[node.operator]} {right}{_ROUNDINGS.get(node.operator, '')}"


def _pool(pool: Pool) -> str:
    dice = "die" if pool.count == 1 else "dice"
    if pool.kind is Kind.FUDGE:
        words = f"{pool.count} Fudge {dice}"
    elif pool.kind is Kind.DIGITS:
        words = f"{pool.count} {'pair' if pool.count == 1 else 'pairs'} of d6 read as tens and ones"
    else:
        words = f"{pool.count} {dice} of {pool.sides} {'side' if pool.sides == 1 else 'sides'}"
    if not pool.steps:
        return words
    return f"{words} ({', then '.join([_step(step) for step in pool.steps])})"


def _step(step: Step) -> str:
    match step:
        case Keep() | Drop():
            verb = "keep" if isinstance(step, Keep) else "drop"
            return f"{verb} the {step.which}" + f" {step.count}" * (step.count > 1)
        case TensDice():
            dice = counted(step.count, f"{step.word} die", f"{step.word} dice")
            return f"{dice} for the tens, keeping the {step.which}"
        case Clamp():
            return f"each die counts as at {step.bound} {step.value}"
        case Reroll():
            return f"reroll {_faces(step.when)} {'once' if step.once else 'until gone'}"
        case Explode():
            added = ", adding into the same die" * step.compound
            return f"explode{' once' * step.once} on {_faces(step.when)}{added}"
        case Count():
            less = f", less those showing {_faces(step.failure)}" if step.failure else ""
            return f"count those showing {_faces(step.success)}{less}"


def _faces(condition: Condition) -> str:
    return _COMPARISONS[condition.comparison].format(condition.number)
