"""A log in lines for reading. The caller supplies the markup."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from dice.log import Choice, Die, Log, Mark, Throw

# Keeps a throw whole when a narrow screen wraps the line.
_GLUE = "\N{NO-BREAK SPACE}"


@dataclass(frozen=True)
class Markup:
    text: Callable[[str], str]
    bold: Callable[[str], str]
    struck: Callable[[str], str]


UNMARKED = Markup(str, str, lambda text: f"[{text}]")
"""For files and plain terminals: what does not count stands in square brackets."""


def transcript(log: Log, markup: Markup = UNMARKED) -> list[str]:
    lines = []
    for label, run in groupby(log, lambda e: e.label if isinstance(e, Throw) else None):
        entries = list(run)
        throws = [entry for entry in entries if isinstance(entry, Throw)]
        if throws:
            request = throws[0].request
            gap = " " if all(len(t.dice) == 1 and t.request == request for t in throws) else " · "
            shown = gap.join(_throw(throw, request, markup) for throw in throws)
            lines.append(f"{markup.text(f'{label}, {request}')}: {shown}")
        lines += [
            markup.text(f"Chose: {entry.words}" if isinstance(entry, Choice) else entry.words)
            for entry in entries
            if not isinstance(entry, Throw)
        ]
    return lines


def _throw(throw: Throw, usual_request: str, markup: Markup) -> str:
    total = str(throw.total).replace("-", "−")
    parts = [total if throw.mark.struck else markup.bold(total)]
    if throw.request != usual_request:
        parts.insert(0, markup.text(f"{throw.request}:"))
    if throw.mark is Mark.BONUS:
        parts.insert(0, "bonus")
    if [die.face for die in throw.dice] != [throw.total] and throw.dice:
        # Strikes do not nest, and a struck throw strikes its dice anyway.
        strike = str if throw.mark.struck else markup.struck
        gap = _GLUE if len(throw.dice) <= 6 else " "
        parts.append(f"({gap.join(_die(die, strike) for die in throw.dice)})")
    text = _GLUE.join(parts)
    return markup.struck(text) if throw.mark.struck else text


def _die(die: Die, strike: Callable[[str], str]) -> str:
    if die.mark.struck:
        return strike(str(die.face))
    return {Mark.SUBTRACTED: "−", Mark.BONUS: "+"}.get(die.mark, "") + str(die.face)
