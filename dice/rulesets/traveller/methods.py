"""MegaTraveller's ways to roll the six attributes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from dice.character.sheet import Options
from dice.creation.log import Die, Mark, Throw
from dice.creation.prompts import Alternative, Choose, Column, Filling, Place
from dice.creation.throws import Dice, extremes
from dice.creation.tray import DiceTray, totals
from dice.formatting import cell
from dice.ruleset import Rolled
from dice.rulesets.traveller.upp import ATTRIBUTES, upp
from dice.source import DiceSource

TWO_D6 = Dice(2, 6)
LOW_TOTAL, HIGH_TOTAL = 39, 45
FUDGED_LOW, FUDGED_HIGH = 2, 15


def straight(tray: DiceTray, options: Options) -> Rolled:
    return _in_order(totals(tray.roll_each(TWO_D6, 6, "Throws")))


def safe_range(tray: DiceTray, options: Options) -> Rolled:
    bonus = options["mustering-bonus"] == "true"
    for number in count(1):
        throws = tray.roll_each(TWO_D6, 6, f"Set {number}")
        scores = totals(throws)
        if sum(scores) >= LOW_TOTAL:
            return _in_order(scores)
        reward = "Keeping it earns one more mustering-out roll." if bonus else ""
        offer = Choose(
            key="reroll",
            question=f"The total is {sum(scores)}, under {LOW_TOTAL}. You may roll all six again, "
            f"and this set is then lost. {reward}".strip(),
            options=(
                Alternative("reroll", "Reroll all six"),
                Alternative("keep", f"Keep {upp(scores)}"),
            ),
            preview=_profile(scores),
        )
        if tray.choose(offer) == "keep":
            return Rolled(_in_order(scores).scores, {"mustering_bonus": True} if bonus else {})
        tray.mark(throws, Mark.REJECTED)
    raise AssertionError("count() never ends")


def average_range(tray: DiceTray, options: Options) -> Rolled:
    for number in count(1):
        throws = tray.roll_each(TWO_D6, 6, f"Set {number}")
        total = sum(totals(throws))
        if LOW_TOTAL <= total <= HIGH_TOTAL:
            return _in_order(totals(throws))
        tray.mark(throws, Mark.REJECTED)
        tray.remark(f"Total {total} is outside {LOW_TOTAL}–{HIGH_TOTAL}: rejected.")
    raise AssertionError("count() never ends")


def best_six(tray: DiceTray, options: Options, *, of: int) -> Rolled:
    throws = tray.roll_each(TWO_D6, of, "Throws")
    return _in_order(totals(tray.drop(throws, lowest=of - 6)))


def limited_rearrangement(tray: DiceTray, options: Options) -> Rolled:
    throws = tray.roll_each(TWO_D6, 6, "Throws")
    first = totals(throws)
    offer = _keep_or_rearrange(
        "Keep these in order, or rearrange: you roll two more throws and lose the highest two "
        "of the eight. You can still go back afterwards.",
        first,
        _profile(first),
    )
    if tray.choose(offer) == "keep":
        return _in_order(first)
    extra = tray.roll_each(TWO_D6, 2, "Extra throws")
    pool = tray.drop(throws + extra, highest=2)
    back = Alternative("back", f"Go back to {upp(first)}")
    arrangement = _arrangement(pool, "The highest two throws are gone.", back)
    if arranged := tray.place(replace(arrangement, way_out_gives=first)):
        return _in_order(arranged[0])
    tray.mark(throws, Mark.NONE)
    tray.mark(extra, Mark.REJECTED)
    return _in_order(first)


def limited_best_six(tray: DiceTray, options: Options, *, of: int) -> Rolled:
    throws = tray.roll_each(TWO_D6, of, "Throws")
    spare, values = of - 6, totals(throws)
    ordered = _without(values, extremes(values, lowest=spare))
    free = sorted(_without(values, extremes(values, highest=spare)), reverse=True)
    how_many = "two " if spare == 2 else ""
    offer = _keep_or_rearrange(
        f"Lose the {how_many}lowest and keep the order, or lose the {how_many}highest and "
        "arrange the rest. You can still go back afterwards.",
        ordered,
        f"Keep, in order\n{_profile(ordered)}\n\n"
        f"Rearrange, in any order\n{_row(map(str, free))}\nTotal {sum(free)}",
    )
    if tray.choose(offer) == "rearrange":
        pool = tray.drop(throws, highest=spare)
        back = Alternative("back", f"Go back to {upp(ordered)}")
        arrangement = _arrangement(pool, "Each throw is used once.", back)
        arrangement = replace(arrangement, way_out_added=True, way_out_gives=tuple(ordered))
        if arranged := tray.place(arrangement):
            return _in_order(arranged[0])
        tray.mark(throws, Mark.NONE)
    return _in_order(totals(tray.drop(throws, lowest=spare)))


def full_rearrangement(tray: DiceTray, options: Options) -> Rolled:
    throws = tray.roll_each(TWO_D6, 6, "Throws")
    return _in_order(tray.place(_arrangement(throws, "Each throw is used once."))[0])


def pick_and_choose(tray: DiceTray, options: Options) -> Rolled:
    pairing = Place(
        key="pair",
        question="Give each attribute two dice. Each die is used once.",
        slots=ATTRIBUTES,
        columns=(Column("Dice", totals(tray.roll_each(Dice(1, 6), 12, "Dice"))),),
        per_slot=2,
        preview=_preview,
    )
    return _in_order(tray.place(pairing)[0])


class _Fudged:
    text = "2d6+1d6-1d6"

    def throw(self, source: DiceSource) -> tuple[tuple[Die, ...], int]:
        added = [Die(6, source(6)) for _ in range(3)]
        taken = Die(6, source(6), Mark.SUBTRACTED)
        return (*added, taken), sum(die.face for die in added) - taken.face


def fudged(tray: DiceTray, options: Options) -> Rolled:
    return _in_order([_fudged_score(tray, name, options) for name in ATTRIBUTES])


def _fudged_score(tray: DiceTray, name: str, options: Options) -> int:
    while True:
        throw = tray.roll(_Fudged(), name)
        score = min(max(throw.total, FUDGED_LOW), FUDGED_HIGH)
        if score == throw.total:
            return score
        if options["out-of-range"] == "cap":
            tray.remark(f"{name} {throw.total} is capped at {score}.")
            return score
        tray.mark([throw], Mark.REJECTED)


def two_of_three(tray: DiceTray, options: Options, *, dice: Dice) -> Rolled:
    return _in_order([tray.roll(dice, name).total for name in ATTRIBUTES])


def _in_order(values: Sequence[int]) -> Rolled:
    return Rolled(dict(zip(ATTRIBUTES, values, strict=True)))


def _without(values: Sequence[int], dropped: set[int]) -> list[int]:
    return [value for at, value in enumerate(values) if at not in dropped]


def _keep_or_rearrange(question: str, ordered: Sequence[int], preview: str) -> Choose:
    options = (Alternative("keep", f"Keep {upp(ordered)}"), Alternative("rearrange", "Rearrange"))
    return Choose(
        key="rearrange",
        question=question,
        options=options,
        preview=preview,
        leads_to_placing="rearrange",
    )


def _arrangement(throws: Sequence[Throw], cost: str, way_out: Alternative | None = None) -> Place:
    return Place(
        key="arrange",
        question=f"Arrange the throws as you like. {cost}",
        slots=ATTRIBUTES,
        columns=(Column("Throws", totals(throws)),),
        way_out=way_out,
        preview=_preview,
    )


def _preview(filling: Filling) -> str:
    return _profile(filling[0])


def _profile(scores: Sequence[int | None]) -> str:
    total = "" if None in scores else f"   Total {sum(filter(None, scores))}"
    return f"{_row(ATTRIBUTES)}\n{_row(map(cell, scores))}\nUPP {upp(scores)}{total}"


def _row(cells: Iterable[str]) -> str:
    return " ".join(text.rjust(3) for text in cells)
