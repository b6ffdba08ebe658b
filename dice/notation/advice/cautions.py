"""Forms that are read here as most people mean them, and another way by a widely used roller.

The parser notes each as it reads, with the edits that would spell the other reading.
"""

from collections.abc import Callable, Iterable
from enum import Enum
from typing import NamedTuple

from dice.notation.advice.offers import shown


class Caution(Enum):
    """How a form is read, up to the other reading's spelling."""

    STRICT = "< and > leave out the number itself. To take it in, as Roll20 does, write"
    DETACHED_BANG = "The ! explodes the dice, where Dice Maiden starts a comment. Without it, write"
    MAIDENS_E = "e explodes again and again. For once only, as in Dice Maiden, write"
    X_AS_EXPLOSION = "x multiplies. To explode the dice, as Foundry does, write"


class Edit(NamedTuple):
    """Other text for a stretch of the input."""

    start: int
    end: int
    text: str


def edited(typed: str, edits: Iterable[Edit]) -> str:
    for start, end, text in sorted(edits, key=lambda edit: edit[:2])[::-1]:
        typed = typed[:start] + text + typed[end:]
    return " ".join(typed.split())


def caution_lines(
    typed: str, noted: dict[Caution, list[Edit]], is_read: Callable[[str], bool]
) -> tuple[str, ...]:
    """A line for each caution. Where the other reading is no roll, nobody meant it."""
    others = ((caution, edited(typed, edits)) for caution, edits in noted.items())
    return tuple(f"{one.value} {shown(other, typed)}." for one, other in others if is_read(other))
