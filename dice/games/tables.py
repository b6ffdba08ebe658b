"""Random tables: reading their rows as people paste them, and drawing on them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from dice.errors import Refusal
from dice.games.lookups import RANGE, Ranges, in_order
from dice.notation import parse_formula
from dice.notation.reading.tokens import plain_text
from dice.user_text import read_line
from dice.wording import counted

INSET = re.compile(r"\[\[(.*?)\]\]")
"""Dice, or another table, inside a row."""
MOST_ROWS, ROW_LIMIT = 1_000, 300

_NUMBERED = re.compile(rf"{RANGE}( ?[.:)|,;](?!\d)| ?-(?!\S)|\t| |$)\s*", re.IGNORECASE)
_DIE = re.compile(r"(?<![\w\[])\d*d(?:\d+|%)(?:\+\d*d\d+|[-+]\d+)?(?!\w)", re.IGNORECASE)
_DICE_HEADING = re.compile(r"(?:roll )?@(?::?$|\s*[\t|])|.*\(@\):?$", re.IGNORECASE)
_HEADING_LINES = 3
_USUAL_DICE = {(2, 8): "2d4", (2, 12): "2d6", (3, 18): "3d6", (11, 66): "d66", (0, 99): "1d100"}
_D66 = [10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)]
_NOT_ON_D66 = frozenset(range(11, 67)).difference(_D66)


@dataclass(frozen=True)
class TableRow:
    text: str
    changes: str


@dataclass(frozen=True)
class RandomTable:
    name: str
    roll: str
    rows: Ranges[TableRow]


class _Line(NamedTuple):
    """A line that begins with a number or a range. `mark` is what follows that, if not a space."""

    at: int
    low: int
    high: int
    open_end: str
    mark: str
    text: str

    @property
    def may_be_words(self) -> bool:
        """Whether it begins as "3 goblins" does."""
        return self.low == self.high and not (self.mark or self.open_end)

    def follows(self, other: "_Line") -> bool:
        return self.low == other.high + 1 or (other.high % 10, self.low - other.high) == (6, 5)


def read_table(name: str, pasted: str, roll: str = "") -> RandomTable:
    """Read rows. Their dice are `roll`, or those of a heading, or follow from their numbers."""
    # Bars and rules are what is left of a table's frame.
    lines = [
        one.strip().strip("|").strip() for one in pasted.splitlines() if one.strip("-|: \t\xa0")
    ]
    starts, roll = _starts(lines), roll.strip()
    if _is_numbered(lines, starts, roll):
        dice, rows = _numbered(lines, starts, roll)
    else:
        dice, rows = _listed(lines, roll)
    if len(rows.rows) > MOST_ROWS:
        raise Refusal(f"A table has at most {MOST_ROWS:,} rows. Split it.")
    read = ((low, high, _row(low, text)) for low, high, text in rows.rows)
    return RandomTable(name, dice, Ranges(tuple(read)))


def _starts(lines: Sequence[str]) -> list[_Line]:
    starts: list[_Line] = []
    for at, line in enumerate(lines):
        if found := _NUMBERED.match(plain_text(line).replace("\xa0", " ")):
            first, last = found[1], found[2] or found[1]
            low, high, top = int(first), int(last), 10 ** len(last)
            # Dice show 0 for 10 and 00 for 100, unless the table begins with it.
            if not low and not high and starts and (top > 10 or starts[-1].high == 9):
                low = top
            mark = found[4].strip(" ") or "0" * (first[0] == "0")
            high = high or top * (low > 0)
            starts.append(_Line(at, low, high, found[3] or "", mark, line[found.end() :]))
    return starts


def _is_numbered(lines: Sequence[str], starts: Sequence[_Line], roll: str) -> bool:
    """Whether the numbers are those of rows, and not of the goblins in a list with none."""
    if (
        not starts
        or starts[0].at > _HEADING_LINES
        or not (starts[-1].text or lines[starts[-1].at + 1 :])
    ):
        return False
    first, headed = starts[0], any(map(_DIE.search, lines[: starts[0].at]))
    all_start = len(starts) == len(lines) - headed
    if len(starts) == 1:
        return all_start and not first.may_be_words and bool(first.low == 1 or roll or headed)
    marked = sum(not one.may_be_words for one in starts)
    if not first.may_be_words or marked + all_start > 1:
        return True
    in_turn = sum(later.follows(one) for one, later in pairwise(starts))
    if all_start and first.low == 1 and starts[-1].high <= 2 * len(starts):
        return True
    tells_dice = roll or headed or first.low == 1 or (first.low, starts[-1].high) in _USUAL_DICE
    return 2 * in_turn >= len(starts) - 1 and bool(tells_dice or all_start)


def _numbered(lines: Sequence[str], starts: list[_Line], roll: str) -> tuple[str, Ranges[str]]:
    try:
        return _at_numbers(lines, starts, roll)
    except Refusal:
        # A wrapped line may begin with a number too, which is then unlike the rows' own.
        kept = starts[:1]
        for one in starts[1:]:
            is_odd = starts[0].mark or one.low > starts[-1].high
            may_be_next = 0 < one.low - kept[-1].high < 3 and one is starts[-1]
            kept += [one] * (may_be_next or not (one.may_be_words and is_odd))
        with suppress(Refusal):
            if 2 * len(kept) > len(starts):
                return _at_numbers(lines, kept, roll)
        raise


def _at_numbers(lines: Sequence[str], starts: list[_Line], roll: str) -> tuple[str, Ranges[str]]:
    ends = [*(one.at for one in starts[1:]), len(lines)]
    first, last = min(starts, key=lambda one: one.low), max(starts, key=lambda one: one.high)
    low, high = first.low, last.high
    heading = _DIE.search(" ".join(reversed(lines[: starts[0].at])))
    fits_d66 = not any({one.low, one.high} <= _NOT_ON_D66 for one in starts)
    # A last row of 7+ may be for a d6 with a bonus.
    is_die = low == 1 and (not last.open_end or high in (4, 6, 8, 10, 12, 20, 100))
    usual = f"1d{high}" if is_die else _USUAL_DICE.get((low, high), "") * (low != 11 or fits_d66)
    dice = roll or (heading[0] if heading else usual)
    rows = in_order(
        (
            (one.low, one.high, " ".join([one.text, *lines[one.at + 1 : end]]))
            for one, end in zip(starts, ends, strict=True)
        ),
        _NOT_ON_D66 if "d66" in dice.lower() or (not dice and low >= 11) else (),
    )
    if not dice:
        raise Refusal(
            f"Its rows run from {low} to {high}, which does not say what to roll. Put the dice on "
            "a line above them, like 2d10. If they are a plain list, begin each with a dash."
        )
    if roll and not _DIE.fullmatch(roll):
        return roll, rows
    faces = _faces(dice)
    if (low, high) == (0, faces[-1] - 1) and high in (9, 99):
        return f"{dice}-1", rows
    lacks_least = faces[0] < low and not (first.open_end or "-" in first.mark)
    if not roll and (lacks_least or (high < faces[-1] and not last.open_end)):
        raise _unlike(dice, f"its rows run from {low} to {high}")
    return dice, rows


def _listed(lines: Sequence[str], roll: str) -> tuple[str, Ranges[str]]:
    """Rows with no numbers, one for each total of their dice."""
    dice = roll
    # In a list of "1d6 goblins" and "2d4 rats", the first is no heading.
    if lines[1:] and not any(map(_DIE.match, lines[1:])):
        die = _DIE.search(lines[0])
        counts_them = die and not die.start() and die[0].lower() == f"d{len(lines) - 1}"
        if counts_them or lines[0].endswith(":") or _DICE_HEADING.match(_DIE.sub("@", lines[0])):
            dice, lines = roll or (die[0] if die else ""), lines[1:]
    faces = _faces(dice) if _DIE.fullmatch(dice) else range(1, len(lines) + 1)
    if lines and len(faces) != len(lines):
        raise _unlike(dice, f"it has {counted(len(lines), 'row')} for {len(faces)} totals")
    texts = (re.sub(r"^[-–*•]\s+", "", line) for line in lines)
    rows = in_order(((at, at, text) for at, text in zip(faces, texts, strict=False)), _NOT_ON_D66)
    return dice or f"1d{len(lines)}", rows


def _faces(dice: str) -> Sequence[int]:
    formula = parse_formula(dice, settled=True)
    is_d66 = (formula.least, formula.greatest) == (11, 66)
    return _D66 if is_d66 else range(formula.least or 0, (formula.greatest or 0) + 1)


def _unlike(dice: str, rows: str) -> Refusal:
    return Refusal(f"Its dice are {dice}, but {rows}. Mend the rows, or change the dice.")


def _row(number: int, line: str) -> TableRow:
    text, _, changes = read_line(line, f"Row {number}", ROW_LIMIT).partition("=>")
    return TableRow(text.strip(), changes.strip())
