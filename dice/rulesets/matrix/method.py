"""Rafu's matrix: two columns that the player arranges, and a third that falls in order."""

from collections.abc import Sequence
from functools import partial
from itertools import count

from dice.character.abilities import abilities
from dice.character.sheet import Options
from dice.creation.log import Mark
from dice.creation.prompts import Alternative, Choose, Column, Filling, Place
from dice.creation.throws import Dice
from dice.creation.tray import DiceTray, totals
from dice.formatting import BLANK, align, cell
from dice.ruleset import Rolled

D6 = Dice(1, 6)
MEDIAN = Dice(3, 6, drop_lowest=1, drop_highest=1)

_GROWTH = (1, 6, 5, 2, 4, 3, 4, 3, 5, 2, 6, 1)
"""The order in which numbers join the second column: from the middle, the higher first."""


def second_column(abilities: int) -> tuple[int, ...]:
    return tuple(sorted(_GROWTH[:abilities]))


def may_reroll(kept: Sequence[int]) -> bool:
    return kept.count(1) >= 2 or max(kept) <= 4


def headings(options: Options) -> tuple[str, ...]:
    return ("#1", "#2", "#3") if options["range"] == "3-18" else ("#2", "#3")


def matrix(tray: DiceTray, options: Options) -> Rolled:
    names = abilities(options)
    pools = [Column("Column 2", second_column(len(names)))]
    what = "the numbers of column 2"
    if options["range"] == "3-18":
        pools.insert(0, Column("Column 1", _first_column(tray, len(names), options)))
        what = f"your dice in column 1 and {what}"
    placing = Place(
        key="columns",
        question=f"Place {what}. Column 3 is rolled in order once you confirm, and nothing "
        "moves after that.",
        slots=names,
        columns=tuple(pools),
        preview=partial(_preview, names, headings(options)),
        advised_rank=tuple(range(len(names))),
    )
    placed = tray.place(placing)
    if options["third"] == "two-sets":
        third = _better_set(tray, names, placed[0])
    else:
        dice = MEDIAN if options["third"] == "median" else D6
        third = totals(tray.roll_each(dice, len(names), "Column 3"))
    rows = zip(names, *placed, third, strict=True)
    return Rolled(
        {name: sum(values) for name, *values in rows},
        {"columns": [list(column) for column in (*placed, third)]},
    )


def _first_column(tray: DiceTray, size: int, options: Options) -> tuple[int, ...]:
    trim = int(options["trim"])
    for attempt in count(1):
        label = "Column 1" if attempt == 1 else f"Column 1, try {attempt}"
        throws = tray.roll_each(D6, size + 2 * trim, label)
        kept = totals(tray.drop(throws, lowest=trim, highest=trim))
        if options["reroll"] == "false" or not may_reroll(kept):
            return kept
        fault = "two or more 1s" if kept.count(1) >= 2 else "nothing above 4"
        offer = Choose(
            key="reroll",
            question=f"Column 1 holds {fault}. You may roll it again, and these dice are then "
            "lost.",
            options=(Alternative("reroll", "Reroll column 1"), Alternative("keep", "Keep these")),
            preview=" ".join(map(str, sorted(kept, reverse=True))),
        )
        if tray.choose(offer) == "keep":
            return kept
        tray.mark(throws, Mark.REJECTED)
    raise AssertionError("count() never ends")


def _better_set(tray: DiceTray, names: Sequence[str], placed: Sequence[int]) -> tuple[int, ...]:
    sets = {
        which: tray.roll_each(D6, len(names), f"Column 3, {which} set")
        for which in ("first", "second")
    }
    first, second = (
        [number + die for number, die in zip(placed, totals(throws), strict=True)]
        for throws in sets.values()
    )
    rows = [*zip(names, first, second, strict=True), ("Total", sum(first), sum(second))]
    offer = Choose(
        key="set",
        question="These are your scores with each set of dice. Take one whole set.",
        options=(Alternative("first", "First set"), Alternative("second", "Second set")),
        preview=align([("", "First", "Second"), *([*map(str, row)] for row in rows)]),
        advised="second" if sum(second) > sum(first) else "first",
        gives={"first": first, "second": second},
    )
    taken = sets.pop(tray.choose(offer))
    for other in sets.values():
        tray.mark(other, Mark.REJECTED)
    return totals(taken)


def _preview(names: Sequence[str], headings: Sequence[str], filling: Filling) -> str:
    rows = [
        (name, *map(cell, values), BLANK, cell(sum(filter(None, values)) or None))
        for name, *values in zip(names, *filling, strict=True)
    ]
    return align([("", *headings, "So far"), *rows])
