"""What may be rolled. All of it is checked before the first die."""

from dice.errors import Refusal
from dice.notation.bounds import (
    PoolBounds,
    Span,
    combine,
    extreme_span,
    overlap,
    share_meeting,
    span,
)
from dice.notation.tree import (
    Binary,
    Clamp,
    Condition,
    Count,
    Drop,
    Explode,
    Extreme,
    Keep,
    Kind,
    Negate,
    Node,
    Pool,
    Reroll,
    Step,
    pools_of,
)
from dice.wording import counted

MAX_LENGTH = 500
MAX_DICE = 1_000
"""The most dice in one roll, before explosions and rerolls. Each repeat may have as many."""
MAX_REPEATS = 20
"""The most totals that one command gives, from repeats and several rolls together."""
MAX_SIDES = 1_000_000
MAX_NUMBER = 1_000_000_000
MAX_TERMS = 100
MAX_STEPS = 10
"""The most keeps, rerolls and the like on one term."""
MAX_NESTING = 20
MAX_TOTAL = 10**15
"""The largest total. It is below 2**53, so that any reader of the JSON gets it exactly."""
MAX_EXTRA_DICE = 20_000
"""The most dice that explosions and rerolls may draw, over all repeats."""

# A roll is let through only if it should need a good deal less than the budget.
_LIKELY_EXTRA_DICE = MAX_EXTRA_DICE // 2
# For judging sizes, an explosion is taken to end after this many dice.
_LONG_CHAIN = 100


def pool_fault(pool: Pool) -> tuple[int, str] | None:
    """The place of the first step that makes no sense, and why."""
    reach = PoolBounds.fresh(pool)
    for at, step in enumerate(pool.steps):
        if at == MAX_STEPS:
            return (
                at,
                f"The same dice take at most {MAX_STEPS} rules, such as keep or reroll. Take some "
                f"out.",
            )
        if at:
            reach = reach.after(pool.steps[at - 1], pool.faces)
        if fault := _order_fault(step, pool.steps[:at]) or _step_fault(step, pool, reach):
            return at, fault
    return None


def divisor_fault(divisor: Span) -> str | None:
    low, high = divisor
    if low == high == 0:
        return "That divides by zero. Divide by something else."
    if low <= 0 <= high:
        return (
            "That could divide by zero. Divide by something that is always 1 or more, such as 1d4."
        )
    return None


def check_dice(rolls: list[tuple[list[Pool], int]]) -> None:
    """Hold one roll or several, each given as its pools and repeats, to the limits of one."""
    totals, dice, extra = 0, 0, 0.0
    for pools, repeats in rolls:
        totals += repeats
        for pool in pools:
            dice += pool.count
            extra += repeats * likely_extra(pool)
    if totals > MAX_REPEATS:
        raise Refusal(
            f"A command can make {MAX_REPEATS} rolls, repeats included, and this makes "
            f"{totals:,}. Make fewer."
        )
    if dice > MAX_DICE:
        raise Refusal(f"A roll can have {MAX_DICE:,} dice, and this has {dice:,}. Roll fewer.")
    if extra > _LIKELY_EXTRA_DICE:
        raise Refusal(
            f"That would reroll or explode about {round(extra):,} times, and the limit is "
            f"{_LIKELY_EXTRA_DICE:,}. Roll fewer dice, or let fewer faces roll again."
        )


def check_spelled_length(length: int) -> None:
    if length > MAX_LENGTH:
        raise Refusal(f"Written out in full, that is over {MAX_LENGTH} characters. Shorten it.")


def check_arithmetic(node: Node) -> Span:
    """A tree's bounds. A divisor that can be zero, or a part that can be too large, is refused."""
    if isinstance(node, Negate):
        low, high = check_arithmetic(node.operand)
        return -high, -low
    if isinstance(node, Extreme):
        return extreme_span(node, [check_arithmetic(option) for option in node.options])
    if not isinstance(node, Binary):
        return span(node, _LONG_CHAIN)
    left, right = check_arithmetic(node.left), check_arithmetic(node.right)
    if node.operator[0] == "/" and (fault := divisor_fault(span(node.right))):
        raise Refusal(fault)
    low, high = combine(node.operator, left, right)
    if low < -MAX_TOTAL or high > MAX_TOTAL:
        raise Refusal(f"That could come to more than {MAX_TOTAL:,}. Use smaller numbers.")
    return low, high


def likely_extra(pool: Pool) -> float:
    """About how many more dice its explosions and rerolls will draw."""
    dice, extra = float(pool.count), 0.0
    clamped = False
    for step in pool.steps:
        if isinstance(step, (Reroll, Explode)):
            share = share_meeting(step.when, pool.faces)
            fresh = dice * (1 if clamped else share) / (1 if step.once else 1 - share)
            extra += fresh
            if isinstance(step, Explode):
                dice += fresh
        clamped = clamped or isinstance(step, Clamp)
    return extra


def expected_dice(tree: Node) -> int:
    """About how many dice one total will draw, with its rerolls and explosions."""
    return round(sum(pool.count + likely_extra(pool) for pool in pools_of(tree)))


def _order_fault(step: Step, earlier: tuple[Step, ...]) -> str | None:
    if not earlier:
        return None
    if isinstance(earlier[-1], Count):
        return "Successes can be counted only once. For failures too, write 5d10cs>=7f1."
    if isinstance(step, (Reroll, Explode)) and any(type(e) is type(step) for e in earlier):
        # Some bots merge the two and others apply them in turn.
        if isinstance(step, Reroll):
            return "Dice can have only one reroll. Join the two, as in rr<=2."
        return "Dice can have only one explosion. Join the two, as in !>=5."
    return None


def _step_fault(step: Step, pool: Pool, reach: PoolBounds) -> str | None:
    match step:
        case Keep() | Drop():
            return _selection_fault(step, reach)
        case Clamp():
            if step.value > reach.high if step.bound == "least" else step.value < reach.low:
                return (
                    f"That would turn every die into {step.value}: mi and ma apply to each die, "
                    "not to the total. Give a number that a die can show."
                )
        case Count():
            if step.failure and overlap(step.success, step.failure):
                return "A die could be both a success and a failure. Change one of the two."
            return _unmet(step.success, reach) or _unmet(step.failure or step.success, reach)
        case Explode() if pool.kind is not Kind.NUMBERED:
            return "Only numbered dice explode, not Fudge dice or a d66. Take the explosion out."
        case Reroll() | Explode():
            if not step.once and share_meeting(step.when, pool.faces) == 1:
                verb = "explodes" if isinstance(step, Explode) else "is rerolled"
                return f"That never ends, since every face {verb}. Leave a face that stops it."
            return _unmet(step.when, reach)
    return None


def _selection_fault(step: Keep | Drop, reach: PoolBounds) -> str | None:
    dice = int(reach.fewest)
    there = counted(dice, "die", "dice")
    if step.count == 0:
        return f"That {type(step).__name__.lower()}s no dice. Give a number from 1 up."
    if isinstance(step, Drop):
        if step.count >= dice:
            return f"That drops {step.count:,} of {there} and leaves none. Roll more or drop fewer."
    elif step.count > dice:
        return f"That keeps {step.count:,} of only {there}. Roll more or keep fewer."
    elif step.which == "middle" and reach.most != dice:
        return "Exploding dice may have no middle. Use !! to add each chain into one die."
    elif step.which == "middle" and (dice - step.count) % 2:
        return (
            f"There is no middle {step.count:,} of {there}. Keep {step.count + 1:,}, "
            "or say how many go from each end with dl and dh."
        )
    return None


def _unmet(condition: Condition, reach: PoolBounds) -> str | None:
    if reach.can_meet(condition):
        return None
    comparison, number = condition.comparison, condition.number
    fault = f"No die here can be {condition.text}."
    if comparison in ("<", ">") and number in (reach.low, reach.high):
        return f"{fault} {comparison} is strict: write {comparison}={number} to include {number}."
    return f"{fault} Give a number that a die can show."
