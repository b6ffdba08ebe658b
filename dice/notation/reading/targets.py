"""Reading a target, and telling it from a modifier or a count of successes."""

from dataclasses import replace

from dice.notation.advice.cautions import Edit
from dice.notation.reading.lookahead import as_target, take_open_end
from dice.notation.reading.tokens import Cursor, Token
from dice.notation.spelling import could_be_a_count, spell
from dice.notation.tree import Comparison, Explode, Node, Number, Pool, Reroll, Test


def take_short_target(cursor: Cursor) -> Test:
    """Take a target that has no sign before it: 8+, 11-, 10 or more."""
    token = cursor.next
    number = Number(cursor.take_number())
    comparison: Comparison = "="
    if cursor.next.text in ("+", "-"):
        comparison = ">=" if cursor.take().text == "+" else "<="
    test = Test(take_open_end(cursor, comparison), number)
    if cursor.next.text in ("+", "-", "dm"):
        raise cursor.unclear(
            "A modifier goes before the target.",
            cursor.next,
            {as_target(cursor, token): "to change the roll by it"},
            "Move it there, as in 2d6+1 8+.",
        )
    return test


def ask_of_pool(cursor: Cursor, tree: Node, test: Test, first: Token, start: Token) -> Test:
    """The target that began at `start`, unless it may be for each of the dice: 5d10 8+."""
    is_pool = first.number is not None and isinstance(tree, Pool) and tree.count > 2
    if is_pool and could_be_a_count(_rolled_once(tree), test):
        dice, end = spell(tree), len(cursor.typed[: start.start].rstrip())
        counting = f"{dice}cs{test.comparison}{spell(test.against)}"
        offers = {
            cursor.edited(Edit(first.start, end, f"({dice})")): "to test the total",
            cursor.offer(first, cursor.last, counting): "to count the dice that pass",
        }
        cursor.doubt("This could test the total or count successes.", start, offers)
    return test


def _rolled_once(tree: Node) -> Node:
    """A pool without its reroll and explosion, through which Roll20 counts: 5d10ro1>7."""
    if not isinstance(tree, Pool):
        return tree
    steps = tuple(step for step in tree.steps if not isinstance(step, Reroll | Explode))
    return replace(tree, steps=steps)


def check_is_no_count(cursor: Cursor, tree: Node, test: Test, first: Token, sign: Token) -> None:
    """Refuse a target that could be meant as a count of successes.

    `first` begins the dice and `sign` the target, which has just been read.
    """
    if not could_be_a_count(tree if sign.spaced else _rolled_once(tree), test):
        return
    dice, face = spell(tree), spell(test.against)
    strict = test.comparison in ("<", ">")
    counting = f"{dice}cs{test.comparison}{'=' * strict}{face}"
    raise cursor.unclear(
        "This could test the total or count successes.",
        sign,
        {
            cursor.offer(first, sign, f"({dice}){' ' * sign.spaced}{sign.text}"): (
                "to test the total"
            ),
            cursor.offer(first, cursor.last, counting): (
                "to count as Roll20 does" if strict else "to count the dice that pass"
            ),
        },
        "Test the total as in (5d10)>7, or count as in 5d10cs>=7.",
    )
