"""A character as the rules know it, its layout for reading, and checks on facts from a file."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from dice.character.traits import Trait
from dice.errors import Refusal
from dice.formatting import Grid

Options = Mapping[str, str]
Scores = Mapping[str, int]
Facts = Mapping[str, Any]
"""JSON values that the ruleset stores beside the scores: pool dice, choices, state in play."""
GROWN = "grown"
TEMPLATE = "template"
"""The method of a monster. Its options list its abilities, even if it has none."""


@dataclass(frozen=True)
class Rules:
    """How a character is rolled. Defaults are spelled out, so a new default alters nobody."""

    ruleset: str
    method: str
    options: Options
    file: str = ""
    """The text of the game, if it is a server's own. It is stored apart, once."""


@dataclass(frozen=True)
class Sheet:
    """A character's rules, scores and facts. Every other figure is derived when it is shown."""

    rules: Rules
    scores: Scores
    facts: Facts = field(default_factory=dict)
    lost: Mapping[str, int] = field(default_factory=dict)
    """What play has taken from each attribute, and from trackers that the ruleset stores here."""
    granted: tuple[Trait, ...] = field(default=(), compare=False)
    """The traits that a rule has just given it. They are stored apart, and not read back here."""

    @property
    def grown(self) -> Scores:
        """How far its game has moved each score since it was rolled. That is no edit."""
        grown: Scores = self.facts.get(GROWN, {})
        return grown

    @property
    def ungrown(self) -> Scores:
        return {name: score - self.grown.get(name, 0) for name, score in self.scores.items()}

    def having_grown(self, attribute: str, by: int) -> "Sheet":
        grown = {**self.grown, attribute: self.grown.get(attribute, 0) + by}
        return replace(self, facts={**self.facts, GROWN: grown})

    @property
    def left(self) -> Scores:
        """What is left of each score after wounds."""
        if not self.lost:
            return self.scores
        return {name: score - self.lost.get(name, 0) for name, score in self.scores.items()}

    def score_shown(self, attribute: str) -> str:
        """A score for a sheet: "9", or "4 of 9" when it is wounded."""
        score, left = self.scores[attribute], self.left[attribute]
        return str(score) if left == score else f"{left} of {score}"

    def moved(self, name: str, by: int) -> "Sheet":
        """The sheet with more or less left of an attribute or a tracker, but never over full."""
        lost = {**self.lost, name: self.lost.get(name, 0) - by}
        return replace(self, lost={key: amount for key, amount in lost.items() if amount > 0})

    def with_left(self, attribute: str, left: int) -> "Sheet":
        return self.moved(attribute, left - self.left[attribute])

    def with_score(self, attribute: str, score: int) -> "Sheet":
        edited = replace(self, scores={**self.scores, attribute: score})
        # A wound stays, but takes no more than there now is.
        return edited.moved(attribute, max(-edited.left[attribute], 0))


@dataclass(frozen=True)
class Change:
    """What one action in play made of a sheet, and a plain sentence or two that tells it."""

    sheet: Sheet
    words: str


class Side(Enum):
    """Where a section stands, on a sheet that is shown a page at a time."""

    FRONT = auto()
    FIGURES = auto()
    DICE = auto()


@dataclass(frozen=True)
class Section:
    """A titled run of lines under a sheet's grid."""

    title: str
    lines: tuple[str, ...]
    side: Side = Side.FIGURES


@dataclass(frozen=True)
class Layout:
    """A sheet in plain text, for Discord, the terminal and exports alike."""

    headline: str
    grid: Grid
    sections: tuple[Section, ...] = ()
    front_grid: Grid | None = None
    """The scores as play needs them, where `grid` shows how they were made."""
    tells_incapacity: bool = False
    """Whether the headline says how the character fares."""

    def on(self, side: Side) -> list[Section]:
        return [section for section in self.sections if section.side is side]


def require(sound: object, what: str) -> None:
    if not sound:
        raise Refusal(
            f"The record of {what} is not one that Rollwright could have written. "
            "Export the character again, or enter it by its scores."
        )


def is_whole(value: object, low: int, high: int) -> bool:
    # Not isinstance: JSON's true would pass for 1.
    return type(value) is int and low <= value <= high


def are_whole(values: object, low: int, high: int, counts: Collection[int]) -> bool:
    """Whether `values` is a list of whole numbers, as long as one of `counts`."""
    return (
        isinstance(values, list)
        and len(values) in counts
        and all(is_whole(value, low, high) for value in values)
    )


def is_one_of(value: object, names: Collection[str]) -> bool:
    return isinstance(value, str) and value in names


def has_keys(value: object, keys: Collection[str]) -> bool:
    return isinstance(value, dict) and set(value) == set(keys)
