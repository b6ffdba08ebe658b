"""A character's status: what is left of its scores and trackers, and whether it can act."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from dice.character.name_lookup import find_meaning
from dice.character.sheet import Sheet
from dice.character.traits import Tracker, Trait, amount_left, is_hit_points
from dice.ruleset import Ruleset

DOWN, DEAD = "down", "dead"

_SPACE = "\N{NO-BREAK SPACE}"
_TRAITS_SHOWN = 3


@dataclass(frozen=True)
class Status:
    """What keeps a character from acting, if anything, and the trackers among its traits."""

    incapacity: str = ""
    trackers: Mapping[str, Tracker] = field(default_factory=dict)


def incapacity(ruleset: Ruleset, sheet: Sheet, traits: Callable[[str], Mapping[str, Trait]]) -> str:
    """The word for a character that cannot act, or nothing. `traits` is as for `find_meaning`."""
    if own := ruleset.play.unable(sheet):
        return own
    # Where healing lands is the body, where a hit may land on armour.
    body = ruleset.play.landing(sheet, "", heals=True)
    assert body
    meanings = filter(None, (find_meaning(ruleset, sheet, name, traits) for name in body.names))
    left = {m.name: amount_left(m.value) for m in meanings if isinstance(m.value, Tracker | int)}
    amounts = list(left.values())
    # The last can be lost past what shields it, but scores that share a hit must all be emptied.
    needed = amounts if left.keys() <= sheet.scores.keys() else amounts[-1:]
    return DOWN if needed and max(needed) <= 0 else ""


def scores_and_trackers(ruleset: Ruleset, sheet: Sheet) -> dict[str, Tracker]:
    """What is left of each score, and of each of the ruleset's trackers."""
    scores = {name: Tracker(left, sheet.scores[name]) for name, left in sheet.left.items()}
    return scores | dict(ruleset.play.trackers.of(sheet))


def lowered(trackers: Mapping[str, Tracker]) -> dict[str, Tracker]:
    return {name: one for name, one in trackers.items() if one.now < one.maximum}


def fraction(value: Tracker | int) -> str:
    """A tracker at its shortest, "18/38", or a bare number."""
    text = f"{value.now}/{value.maximum}" if isinstance(value, Tracker) else str(value)
    return text.replace("-", "−")


def labelled(name: str, value: Tracker | int) -> str:
    """A name and its value, which no line break parts: "HPS 18/38"."""
    return f"{name}{_SPACE}{fraction(value)}"


def status_line(ruleset: Ruleset, sheet: Sheet, status: Status, *, brief: bool = False) -> str:
    """The ruleset's line of scores, what is left of each that is lowered, and the incapacity.

    Of the trackers among the traits it has the first few, lowered ones and then hit points first.
    """
    line = f" {ruleset.words.brief(sheet) if brief else ruleset.words.line(sheet)} "
    apart = []
    for name, tracker in lowered(scores_and_trackers(ruleset, sheet)).items():
        # A line that writes the scores as one code names none, and stays as it is.
        if (score := f" {name}{_SPACE}{tracker.maximum} ") in line:
            line = line.replace(score, f" {labelled(name, tracker)} ")
        else:
            apart.append(labelled(name, tracker))
    first = sorted(
        status.trackers.items(),
        key=lambda it: (it[1].now >= it[1].maximum, not is_hit_points(it[0])),
    )
    apart += [labelled(*pair) for pair in first[: 1 if brief else _TRAITS_SHOWN]]
    return " · ".join(filter(None, (line.strip(), " ".join(apart), status.incapacity)))
