"""What a rule can ask the table to roll."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from dice.creation.log import Die, Mark
from dice.source import DiceSource


class Formula(Protocol):
    """Dice that a table can throw for one total."""

    @property
    def text(self) -> str:
        """The formula as it is recorded beside the faces. Equal texts must mean equal dice."""

    def throw(self, source: DiceSource) -> tuple[tuple[Die, ...], int]:
        """Roll, and return the dice in the order they were drawn, and their total."""


@dataclass(frozen=True)
class Dice:
    """Like dice, summed. Among equal faces the leftmost drops first."""

    count: int
    sides: int
    plus: int = 0
    times: int = 1
    drop_lowest: int = 0
    drop_highest: int = 0

    @cached_property
    def text(self) -> str:
        return (
            f"{self.count}d{self.sides}"
            + (f"dl{self.drop_lowest}" if self.drop_lowest else "")
            + (f"dh{self.drop_highest}" if self.drop_highest else "")
            + (f"x{self.times}" if self.times != 1 else "")
            + (f"{self.plus:+}" if self.plus else "")
        )

    def throw(self, source: DiceSource) -> tuple[tuple[Die, ...], int]:
        faces = [source(self.sides) for _ in range(self.count)]
        dropped = extremes(faces, lowest=self.drop_lowest, highest=self.drop_highest)
        dice = tuple(
            Die(self.sides, face, Mark.DROPPED if at in dropped else Mark.NONE)
            for at, face in enumerate(faces)
        )
        return dice, sum(die.face for die in dice if not die.mark) * self.times + self.plus


def extremes(values: Sequence[int], *, lowest: int = 0, highest: int = 0) -> set[int]:
    """Positions of the lowest and highest values, leftmost first among equals."""
    if not (lowest or highest):
        return set()
    rising = sorted(range(len(values)), key=values.__getitem__)
    falling = sorted(rising[lowest:], key=lambda at: (-values[at], at))
    return {*rising[:lowest], *falling[:highest]}
