"""What a game looks up by a number: a modifier, a figure, a table's row."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from typing import Any, Generic, TypeVar

from dice.character.traits import trait_key
from dice.errors import Refusal
from dice.notation import parse_formula
from dice.notation.checks import SUBJECT, Asked
from dice.notation.reading.tokens import plain_text
from dice.wording import quote, whole_number

T = TypeVar("T")

RANGE = (
    r"([-+]?\d{1,9})(?: *(?:-|to|\.\.) *([-+]?\d{1,9}))?"
    r"(\+| or (?:more|less|higher|lower|above|below|over|under))?"
)
"""A number or two. An open end adds nothing, since a value off a table takes its nearer end."""

_BRACED_OR_WORDS = re.compile(r"\{.*?\}|[^\W\d](?:[^-+*/(),<>=≤≥{]*[^-+*/(),<>=≤≥{\s])?")


@dataclass(frozen=True)
class Ranges(Generic[T]):
    """Values by ranges of numbers, as (lowest, highest, value) in rising order."""

    rows: Sequence[tuple[int, int, T]]

    def at(self, number: int) -> T:
        """The value for a number. One off the table takes the nearer end."""
        place = bisect_left(self.rows, number, hi=len(self.rows) - 1, key=itemgetter(1))
        return self.rows[place][2]


def in_order(rows: Iterable[tuple[int, int, T]], skipped: Collection[int] = ()) -> Ranges[T]:
    """Rows that leave out no number but those `skipped`, and hold none twice."""
    rising = sorted(rows, key=lambda row: sorted(row[:2]))
    if not rising:
        raise Refusal("It has no rows. Add some.")
    if faults := list(_faults([row[:2] for row in rising], skipped)):
        raise Refusal(f"{' '.join(faults[:8])} Give each number one row, the lower number first.")
    return Ranges(tuple(rising))


def _faults(rising: list[tuple[int, int]], skipped: Collection[int]) -> Iterator[str]:
    before, reached = "", min(rising[0]) - 1
    for ends in rising:
        row, low, high = range_text(*ends), min(ends), max(ends)
        if ends[0] > ends[1]:
            yield f"Row {row} runs backwards."
        elif low <= reached:
            yield f"Rows {before} and {row} both hold {low}."
        elif gap := next(([n] for n in range(reached + 1, low) if n not in skipped), None):
            yield f"Rows {before} and {row} leave out {gap[0]}."
        if high > reached:
            before, reached = row, high


def ranges_of(rows: Mapping[str, T]) -> Ranges[T]:
    return in_order((*_range(key), value) for key, value in rows.items())


def is_range(key: str) -> bool:
    return bool(re.fullmatch(RANGE, plain_text(key).strip()))


def _range(key: str) -> tuple[int, int]:
    if not (found := re.fullmatch(RANGE, plain_text(key).strip())):
        raise Refusal(f"{quote(key)} is not a range. Write it like 3, 4-5 or -6 to -5.")
    return int(found[1]), int(found[2] or found[1])


def range_text(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}{' to ' if low < 0 else '-'}{high}"


def scale_text(given: str | Mapping[str, int]) -> str:
    """A file's `modifiers` or `scores` in one line, as `on_scale` takes them."""
    if isinstance(given, str):
        return SUBJECT if given == "score" else given
    return ",".join(
        f"{range_text(low, high)}:{value}" for low, high, value in ranges_of(given).rows
    )


@lru_cache(maxsize=1024)
def on_scale(scale: str, score: int) -> int:
    """What a scale gives for a score. It is rows such as `3:-3,4-5:-2`, or arithmetic on {X}."""
    if ":" in scale:
        return whole_number(_rows_of(scale).at(score), "A modifier")
    if SUBJECT not in scale:
        raise Refusal(f'Give ranges, "score", or arithmetic on the score, like ({SUBJECT}-10)/2.')
    formula = parse_formula(scale.replace(SUBJECT, f"({score})"), settled=True)
    if formula.least is None or formula.least != formula.greatest:
        raise Refusal("A modifier cannot have dice. Take them out.")
    return formula.least


@lru_cache(maxsize=64)
def _rows_of(scale: str) -> Ranges[str]:
    return ranges_of(dict(row.partition(":")[::2] for row in scale.split(",")))


@dataclass(frozen=True)
class Lookup:
    """A figure that goes `by` a number, or by a text trait such as a class."""

    by: str
    rows: "Ranges[Formula] | Mapping[str, Formula]"

    @property
    def trait(self) -> str:
        """The text trait that it goes by, if it does not go by a number."""
        return "" if isinstance(self.rows, Ranges) else self.by.strip("{ }")

    @property
    def formulas(self) -> "list[Formula]":
        rows = self.rows
        return [row[2] for row in rows.rows] if isinstance(rows, Ranges) else list(rows.values())


Formula = str | Lookup
"""A game's figure: notation, or a table of it."""


def formula_of(
    given: int | str | Mapping[str, Any], abilities: Collection[str] = (), modified: bool = False
) -> Formula:
    """A figure as a file gives it. `modified` is whether the abilities have modifiers."""
    if isinstance(given, int | str):
        return braced(str(given).strip(), abilities, modified)
    rows = {key: formula_of(row, abilities, modified) for key, row in given["rows"].items()}
    by_text = bool(rows) and not any(map(is_range, rows))
    return Lookup(braced(given["by"].strip(), abilities), rows if by_text else ranges_of(rows))


def braced(text: str, abilities: Collection[str], modified: bool = False) -> str:
    """Notation with each bare ability as its score, or if `modified` and added, its modifier."""
    known = {trait_key(one): one for one in abilities}
    for found in reversed(list(_BRACED_OR_WORDS.finditer(text))):
        if name := known.get(trait_key(found[0])):
            asked = Asked(f"{{{name}}}", f"{{{name}{'.mod' * modified}}}", {})
            text = asked.filled(text[: found.start()] + SUBJECT + text[found.end() :].lstrip())
    return text
