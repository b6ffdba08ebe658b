"""Things in a game's file that name others of their kind: their order, circles and depth."""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from dice.games.game import DEPTH
from dice.games.mistakes import Mistakes


def inner_first(
    kind: str, named: Mapping[str, Iterable[str]], mistakes: Mistakes
) -> dict[str, bool]:
    """Each name after those that it names, and whether it can be followed into them.

    One that closes a circle, or holds others over `DEPTH` deep, cannot, and is a mistake.
    """
    inner = {name: list(others) for name, others in named.items()}
    cut: set[str] = set()
    while True:
        try:
            order = list(TopologicalSorter(inner).static_order())
            break
        except CycleError as error:
            circle = error.args[1][::-1]
            words = f"It goes round in a circle: {' → '.join(circle)}. Break it."
            mistakes.add((kind, circle[0]), words)
            inner[circle[0]] = []
            cut.add(circle[0])
    depths: dict[str, int] = {}
    for name in order:
        depths[name] = max((1 + depths[one] for one in inner[name]), default=0)
        if depths[name] > DEPTH:
            mistakes.add((kind, name), f"It holds {kind} over {DEPTH} deep. Write some out.")
            depths[name] = 0
            cut.add(name)
    return {name: name not in cut for name in order}
