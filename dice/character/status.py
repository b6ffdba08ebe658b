"""A character's status: what is left of its scores and trackers."""

from collections.abc import Mapping

from dice.character.sheet import Sheet
from dice.character.traits import Tracker
from dice.ruleset import Ruleset

_SPACE = "\N{NO-BREAK SPACE}"
_TRAITS_SHOWN = 3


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


def status_line(
    ruleset: Ruleset, sheet: Sheet, traits: Mapping[str, Tracker], *, brief: bool = False
) -> str:
    """The ruleset's line of scores, what is left of each that is lowered, and the state.

    Of the trackers among the `traits` it has the first few, lowered ones first.
    """
    line = f" {ruleset.words.brief(sheet) if brief else ruleset.words.line(sheet)} "
    apart = []
    for name, tracker in lowered(scores_and_trackers(ruleset, sheet)).items():
        # A line that writes the scores as one code names none, and stays as it is.
        if (score := f" {name}{_SPACE}{tracker.maximum} ") in line:
            line = line.replace(score, f" {labelled(name, tracker)} ")
        else:
            apart.append(labelled(name, tracker))
    first = list({**lowered(traits), **traits}.items())
    apart += [labelled(*pair) for pair in first[: 1 if brief else _TRAITS_SHOWN]]
    return " · ".join(filter(None, (line.strip(), " ".join(apart), ruleset.play.unable(sheet))))
