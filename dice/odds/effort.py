"""An allowance of work, so that a calculation too large to finish is refused before it starts.

The core has no clock. Each costly step instead declares its estimate to `spend` first, in
steps of very roughly a microsecond. The same question therefore always gets the same answer,
however busy the machine is.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from dice.errors import Refusal

FULL = 1_200_000
"""What one calculation may take."""

GLANCE = 10_000
"""What may be done between two clicks, without a worker."""

_left: ContextVar[float | None] = ContextVar("steps_left", default=None)


class TooLarge(Refusal):
    """The refusal for a calculation that is beyond its allowance of work."""

    def __init__(self) -> None:
        super().__init__(
            "That is too large to work out exactly. Use fewer dice, smaller dice or fewer "
            "modifiers."
        )


@contextmanager
def allowance(steps: int) -> Iterator[None]:
    """Share `steps` among all the work inside, and charge them to any allowance round it.

    Outside every allowance, each step may take `FULL`.
    """
    left = _left.get()
    given = steps if left is None else min(steps, left)
    _left.set(given)
    try:
        yield
    finally:
        _left.set(None if left is None else left - given + (_left.get() or 0))


def beyond_a_glance() -> None:
    """Raise `TooLarge` if the allowance is no more than a glance.

    Called before importing icepool, which the bot's own process must never load.
    """
    if (left := _left.get()) is not None and left <= GLANCE:
        raise TooLarge


def spend(steps: float) -> None:
    left = _left.get()
    if steps > (FULL if left is None else left):
        raise TooLarge
    if left is not None:
        _left.set(left - steps)
