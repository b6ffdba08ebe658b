"""A result in lines for reading. The caller supplies the markup.

    sneak attack: 2d20kh1+5 >= 15
    22 success by 7 · ([4] 17) + 5

What is cut to fit is cut before it is marked up, so no bold or strike is ever left open.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from dice.creation.log import Mark
from dice.formatting import UNMARKED, Markup
from dice.notation.expression import Expression, Result
from dice.notation.rolling import Outcome, RolledPool, StepResults
from dice.notation.tree import Count, Kind
from dice.wording import shortened

_FUDGE = {-1: "−", 0: "0", 1: "+"}
_HARMLESS = re.compile(r"[0-9][0-9a-z+!-]*")
# The dice shown of each pool, and the characters of each line of words, as room runs out.
_SHORTER = ((100, 600), (40, 600), (12, 300), (4, 300), (0, 300), (0, 80), (0, 20))


def render(result: Result, markup: Markup = UNMARKED, limit: int | None = None) -> str:
    """A result in lines, within `limit` characters. The totals are never cut to fit."""
    text = _lines(result, markup, None, None)
    if limit is None or 2 * len(text) <= limit or _fits(text, limit):
        return text
    for shown, width in _SHORTER:
        text = _lines(result, markup, shown, width)
        if _fits(text, limit):
            return text
    return ", ".join(_total(result.expression, outcome, markup) for outcome in result.outcomes)


def outcome_lines(results: Sequence[Result], limit: int) -> list[list[str]]:
    """For each result, a line of plain text for each total. Only bands' names are users' words.

    Dice are left out until all of it is within `limit`, with room to mark those struck out.
    """
    dice = sum(len(p.values) for one in results for each in one.outcomes for p in each.pools)
    for shown in (None, 100, 40, 12, 4, 0)[2 * dice > limit :]:
        lines = [
            [_line(result.expression, outcome, UNMARKED, shown) for outcome in result.outcomes]
            for result in results
        ]
        if sum(len(line) + 2 * line.count("[") for one in lines for line in one) <= limit:
            break
    return lines


def working(result: Result, limit: int) -> str:
    """The first total's dice and arithmetic in plain text, or nothing where they cannot fit."""
    frame, outcome = result.expression.frame, result.outcomes[0]
    texts = (_working(frame, outcome, UNMARKED, shown) for shown in (None, 40, 12, 4))
    return next((text for text in texts if len(text) <= limit), "") if outcome.pools else ""


def _fits(text: str, limit: int) -> bool:
    # In places Discord counts an emoji as two.
    return len(text.encode("utf-16-le", "replace")) <= 2 * limit


def _lines(result: Result, markup: Markup, shown: int | None, width: int | None) -> str:
    expression = result.expression
    label, text, note = expression.label, expression.text, expression.small_print
    if width:
        label = shortened(label, width // 2)
        text, note = shortened(text, width), shortened(note, width)
    # Escaping costs more than rolling, so it is left out where there is nothing to escape.
    if label or not _HARMLESS.fullmatch(text):
        text = _escaped(markup.text, f"{label}: {text}" if label else text)
    for outcome in result.outcomes:
        text += "\n" + _line(expression, outcome, markup, shown)
    if shown == 0 and len(expression.frame) > 1:
        text += "\nThere is no room to show the dice."
    if note:
        text += "\n" + _escaped(markup.text, note)
    for caution in expression.cautions:
        said = shortened(caution, width) if width else caution
        text += "\n" + _escaped(markup.text, f"Caution: {said}")
    return text


def _line(expression: Expression, outcome: Outcome, markup: Markup, shown: int | None) -> str:
    line = _total(expression, outcome, markup)
    if shown != 0 and outcome.pools:
        # An equals sign after a margin would seem to be about the margin.
        line += " · " if expression.target or expression.bands else " = "
        line += _working(expression.frame, outcome, markup, shown)
    if "d20" in expression.text and (natural := outcome.natural):
        line += " · " + markup.bold(f"natural {natural}")
    return line


def _working(frame: Sequence[str], outcome: Outcome, markup: Markup, shown: int | None) -> str:
    text = frame[0]
    for at, pool in enumerate(outcome.pools, 1):
        text += f"({_pool(pool, markup, shown)}){frame[at]}"
    return text


@lru_cache(maxsize=256)
def _escaped(escape: Callable[[str], str], text: str) -> str:
    return escape(text)


def _total(expression: Expression, outcome: Outcome, markup: Markup) -> str:
    total = markup.bold(f"{outcome.total}".replace("-", "−"))
    if expression.target is None and not expression.bands:
        return total
    return f"{total} {expression.verdict(outcome.total)}".rstrip()


def _pool(rolled: RolledPool, markup: Markup, shown: int | None) -> str:
    pool, _, values, fate = rolled
    faces = [*map(_FUDGE.__getitem__ if pool.kind is Kind.FUDGE else str, values[:shown])]
    hidden = len(values) - len(faces)
    if fate:
        faces = _marked(faces, rolled, fate, markup)
    if hidden:
        faces.append(f"… {hidden:,} more")
    return " ".join(faces)


def _marked(faces: list[str], rolled: RolledPool, fate: StepResults, markup: Markup) -> list[str]:
    marks, counting, chains = fate
    values = rolled.values
    steps = rolled.pool.steps
    count = steps[-1] if steps and isinstance(steps[-1], Count) else None
    chained = {at for chain in chains.values() for at in chain} if chains else ()
    shown = []
    for at, face in enumerate(faces):
        if at in chained:
            continue
        fell = values[at]
        if at in chains:
            added = [values[link] for link in chains[at]]
            face = "+".join(
                [face, *(str(values[link]) for link in chains[at] if link < len(faces))]
            )
            face += "+…" * (chains[at][-1] >= len(faces))
            fell += sum(added)
        value = counting.get(at)
        if value is None:
            shown.append(markup.struck(face))
            continue
        if value != fell:
            face = f"{face}→{value}"
        if marks[at] is Mark.BONUS:
            face = "+" + face
        if count and count.success.holds(value):
            face += "✓"
        elif count and count.failure and count.failure.holds(value):
            face += "✗"
        shown.append(face)
    return shown
