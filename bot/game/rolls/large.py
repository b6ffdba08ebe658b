"""Rolling an expression of any size, without holding the write lock for a large one.

At a large roll the transaction is given up. The dice are charged for and rolled outside it,
and the use case runs again from the top, to be handed the result.
"""

from bot.game.scene import Scene
from dice import notation
from dice.notation import Expression, Outline, Result
from dice.notation.limits import likely_extra
from dice.notation.tree import pools_of

LARGE = 500
"""The most dice to be expected of a roll that is made inside a transaction."""


class RollAhead(Exception):
    """Asks whoever runs the use case to roll these first, and then run it again."""

    def __init__(self, expressions: tuple[Expression, ...]) -> None:
        self.expressions = expressions


def expected_dice(roll: Expression | Outline) -> int:
    """About how many dice it will draw, with its repeats, rerolls and explosions."""
    pools = pools_of(roll.tree)
    return round(roll.repeats * sum(pool.count + likely_extra(pool) for pool in pools))


def roll(scene: Scene, expression: Expression) -> Result:
    return roll_all(scene, (expression,))[0]


def roll_all(scene: Scene, expressions: tuple[Expression, ...]) -> tuple[Result, ...]:
    """Roll one command's rolls, which are large or small together."""
    if scene.rolled_ahead is None or sum(map(expected_dice, expressions)) <= LARGE:
        return notation.roll_all(expressions, scene.dice)
    for at, results in enumerate(scene.rolled_ahead):
        if tuple(result.expression for result in results) == expressions:
            return scene.rolled_ahead.pop(at)
    raise RollAhead(expressions)
