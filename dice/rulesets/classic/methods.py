"""The common ways to roll abilities, and the referee's own."""

from collections.abc import Mapping, Sequence
from itertools import count
from math import ceil

from dice.abilities import abilities
from dice.grid import PHONE_COLUMNS, align
from dice.log import Mark, Throw
from dice.notation import parse_formula
from dice.prompts import Choose, Column, Option, Place, Spend
from dice.rolls import Dice, Formula
from dice.ruleset import Rolled
from dice.rulesets.classic.standard import Standard
from dice.sheet import Options
from dice.table import Table, totals
from dice.wording import listed

STANDARD_ARRAY = (15, 14, 13, 12, 10, 8)
COSTS = {8: 0, 9: 1, 10: 2, 11: 3, 12: 4, 13: 5, 14: 7, 15: 9}
BUDGET = 27


def drop_lowest(table: Table, options: Options) -> Rolled:
    throws = table.roll_each(Dice(4, 6, drop_lowest=1), len(abilities(options)), "Throws")
    return _arranged(table, options, totals(throws))


def in_order(table: Table, options: Options) -> Rolled:
    return Rolled({name: table.roll(Dice(3, 6), name).total for name in abilities(options)})


def standard_array(table: Table, options: Options) -> Rolled:
    return _arranged(table, options, STANDARD_ARRAY)


def point_buy(table: Table, options: Options) -> Rolled:
    spending = Spend(
        key="buy",
        question=f"Buy your scores with {BUDGET} points.",
        slots=abilities(options),
        costs=COSTS,
        budget=BUDGET,
        advised=STANDARD_ARRAY,
    )
    return _named(options, table.ask(spending))


def custom(table: Table, options: Options) -> Rolled:
    formula, wanted = parse_formula(options["roll"]), int(options["sets"])
    labels = [f"Set {number}" for number in range(1, wanted + 1)] if wanted > 1 else ["Throws"]
    sets = [_sound_set(table, options, formula, label) for label in labels]
    scores = totals(_chosen(table, options, sets) if wanted > 1 else sets[0])
    if options["arrange"] == "true":
        return _arranged(table, options, scores)
    return _named(options, scores)


def _sound_set(table: Table, options: Options, formula: Formula, label: str) -> list[Throw]:
    standard, size = Standard.of(options), len(abilities(options))
    for attempt in count(1):
        throws = table.roll_each(
            formula, size, label if attempt == 1 else f"{label}, try {attempt}"
        )
        if not (fault := standard.fault(totals(throws))):
            return throws
        table.mark(throws, Mark.REJECTED)
        table.remark(f"{fault}: rejected.")
    raise AssertionError("count() never ends")


def _chosen(table: Table, options: Options, sets: Sequence[list[Throw]]) -> list[Throw]:
    scores = {str(number): totals(throws) for number, throws in enumerate(sets, 1)}
    order = "You arrange it next."
    if options["arrange"] == "false":
        order = f"Its scores go to {listed(abilities(options))} in order."
    offer = Choose(
        key="set",
        question=f"Take one whole set. {order}",
        options=tuple(Option(key, f"Set {key}") for key in scores),
        preview=_side_by_side(scores),
        advised=max(scores, key=lambda key: sum(scores[key])),
    )
    taken = sets[int(table.choose(offer)) - 1]
    for throws in sets:
        if throws is not taken:
            table.mark(throws, Mark.REJECTED)
    return taken


def _side_by_side(sets: Mapping[str, tuple[int, ...]]) -> str:
    """The sets in columns, each over as few lines as fit a phone, with its total on the last."""
    size = max(map(len, sets.values()))
    for depth in range(1, size + 1):
        across = ceil(size / depth)
        rows = []
        for key, scores in sets.items():
            cells = [*map(str, scores), *[""] * (-size % across)]
            for at in range(0, size, across):
                total = ("=", str(sum(scores))) if at + across >= size else ("", "")
                rows.append(("" if at else f"{key}:", *cells[at : at + across], *total))
        table = align(rows, gap=1)
        if max(map(len, table.splitlines())) <= PHONE_COLUMNS:
            break
    return table


def _arranged(table: Table, options: Options, pool: tuple[int, ...]) -> Rolled:
    arrangement = Place(
        key="arrange",
        question="Arrange the scores as you like. Each is used once.",
        slots=abilities(options),
        columns=(Column("Scores", pool),),
    )
    return _named(options, table.place(arrangement)[0])


def _named(options: Options, scores: Sequence[int]) -> Rolled:
    return Rolled(dict(zip(abilities(options), scores, strict=True)))
