"""The order of a fight: who has acted this round, whose turn it is, and who is to come."""

from collections.abc import Callable, Collection, Iterable, Sequence
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

PLAYERS, NPCS, QUICK = "Players", "NPCs", "The quick"
"""The sides. The quick are those players who passed a roll to act before their foes."""


class Stage(IntEnum):
    """How far someone is with this round's turn. The values are stored."""

    TO_COME = 0
    ACTING = 1
    DONE = 2


class Place(NamedTuple):
    """One character in the order. Those of one side stand together, and act at once."""

    character_id: int
    total: int | None = None
    """Its initiative, or its side's."""
    modifier: int = 0
    side: str = ""
    stage: int = Stage.TO_COME


Order = list[Place]


def acting(order: Iterable[Place]) -> list[int]:
    return [one.character_id for one in order if one.stage == Stage.ACTING]


def at_stage(order: Iterable[Place], ids: Collection[int], stage: int) -> Order:
    return [one._replace(stage=stage) if one.character_id in ids else one for one in order]


def ranked(places: Iterable[Place], lowest: bool) -> Order:
    """By their totals, and of a tie the higher modifier first. Otherwise they stay as they came."""
    return sorted(places, key=lambda one: _rank(one, lowest), reverse=True)


def next_turn(order: Order, can_act: Callable[[int], bool]) -> tuple[Order, list[int]]:
    """Begin the round's next turn, if it has one. Also returns those who were passed over."""
    passed: list[int] = []
    able: list[int] = []
    coming = [] if acting(order) else [one for one in order if one.stage == Stage.TO_COME]
    for _, turn in groupby(coming, lambda one: one.side or one.character_id):
        ids = [one.character_id for one in turn]
        # The rest of a side stay to come, since those who act may yet bring them round.
        if able := [*filter(can_act, ids)]:
            break
        passed += ids
    return at_stage(at_stage(order, {*passed}, Stage.DONE), {*able}, Stage.ACTING), passed


def joined(order: Order, new: Place, lowest: bool = False) -> Order:
    """The order with a latecomer, who waits for the next round if its place has gone by."""
    own = [at for at, one in enumerate(order) if new.side and one.side == new.side]
    if own:
        mates = [order[at] for at in own]
        stages = {one.stage for one in mates}
        stage = Stage.ACTING if Stage.ACTING in stages else min(stages)
        new = new._replace(total=mates[0].total, stage=stage)
        return [*order[: own[-1] + 1], new, *order[own[-1] + 1 :]]
    rank = _rank(new, lowest)
    slower = (at for at, one in enumerate(order) if not new.side and _rank(one, lowest) < rank)
    at = next(slower, len(order))
    is_late = any(one.stage == Stage.ACTING for one in order[at:])
    return [*order[:at], new._replace(stage=Stage.DONE * is_late), *order[at:]]


def moved(order: Order, character_id: int, before: int | None) -> Order:
    """The order with one character put before another, or last. It loses and gains no turn."""
    (mover,) = (one for one in order if one.character_id == character_id)
    rest = [one for one in order if one is not mover]
    at = next((at for at, one in enumerate(rest) if one.character_id == before), len(rest))
    return [*rest[:at], mover, *rest[at:]]


def with_side(order: Order, character_id: int, side: str) -> Order:
    """The order with one character on another side. It gains no turn by that."""
    (mover,) = (one for one in order if one.character_id == character_id)
    order = joined([one for one in order if one is not mover], Place(character_id, side=side))
    return at_stage(order, [character_id] * (mover.stage == Stage.DONE), Stage.DONE)


def by_sides(places: Iterable[Place], sides: Sequence[str]) -> Order:
    return sorted(places, key=lambda one: sides.index(one.side))


def _rank(place: Place, lowest: bool) -> tuple[int, int]:
    return (place.total or 0) * (-1 if lowest else 1), place.modifier
