"""Random tables: reading their rows as people paste them, and writing them out to edit."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from typing import NamedTuple

from dice.errors import Refusal
from dice.games.lookups import Ranges, in_order, range_text
from dice.games.row_numbers import Start, in_one_column, of_rows, starts_in, texts_of
from dice.notation import parse_formula
from dice.user_text import read_line
from dice.wording import counted

INSET = re.compile(r"\[\[(.*?)\]\]")
"""Dice, or another table, inside a row."""
MOST_ROWS, ROW_LIMIT = 1_000, 300
TOO_LONG = f"A table has at most {MOST_ROWS:,} rows of {ROW_LIMIT} characters. Split it."

_DIE = re.compile(r"(?<![\w\[])\d*d(?:\d+|%)(?:\+\d*d\d+|[-+]\d+)?(?!\w)", re.IGNORECASE)
_DICE_HEADING = re.compile(r"(?:roll )?@(?::?$|\s*[\t|])|.*\(@\):?$", re.IGNORECASE)
_BULLET = re.compile(r"^[-–*•]\s+")
_HEADING_LINES = 3
_USUAL_DICE = {(2, 8): "2d4", (2, 12): "2d6", (3, 18): "3d6", (11, 66): "d66", (0, 99): "1d100"}
_DIE_SIZES = (2, 3, 4, 6, 8, 10, 12, 20, 100, 1000)
_LIGATURES = str.maketrans(
    dict(zip("ﬀﬁﬂﬃﬄﬅﬆ", ("ff", "fi", "fl", "ffi", "ffl", "st", "st"), strict=True))
)
_D66 = [10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)]
NOT_ON_D66 = frozenset(range(11, 67)).difference(_D66)


class TableRow(NamedTuple):
    text: str
    changes: str

    @property
    def shown(self) -> str:
        return f"{self.text} ⇒ {self.changes}".strip() if self.changes else self.text


@dataclass(frozen=True)
class RandomTable:
    name: str
    roll: str
    rows: Ranges[TableRow]


def read_table(name: str, pasted: str, roll: str = "") -> RandomTable:
    """Read rows. Their dice are `roll`, or those of a line above, or follow from their numbers."""
    if len(pasted) > MOST_ROWS * (ROW_LIMIT + 50):
        raise Refusal(TOO_LONG)
    whole = re.sub("[\xad\ufffe](?:\r?\n)?", "", pasted).translate(_LIGATURES)
    # Bars and rules are what is left of a table's frame.
    lines = [one.strip().strip("|").strip() for one in whole.splitlines()]
    lines = [one for one in lines if one.strip("-|: \t\xa0")]
    said = lines.pop(0)[5:] if lines and lines[0].lower().startswith("dice:") else ""
    roll, is_trusted = " ".join((roll.strip() or said).split()), bool(roll.strip())
    if 2 * sum(bool(re.match(r"[\d–-]+ [-–—] \D", one)) for one in lines) > len(lines):
        # Among rows like "5 - Rats", "6 - 100 gp" is no range.
        lines = [re.sub(r"^(\d+) [-–—] (?=\d+(?!\d| [-–—] ))", r"\1: ", one) for one in lines]
    lines = in_one_column(lines)
    starts = starts_in(lines)
    kept = of_rows(lines, starts)
    if _is_numbered(lines, starts, roll) or _is_numbered(lines, kept, roll):
        try:
            dice, rows = _numbered(lines, kept, roll, is_trusted)
        except Refusal as refusal:
            # Rows that are out of order look like wrapped lines.
            try:
                dice, rows = _numbered(lines, starts, roll, is_trusted)
            except Refusal:
                raise refusal from None
    else:
        dice, rows = _listed(lines, roll)
    if len(rows.rows) > MOST_ROWS:
        raise Refusal(TOO_LONG)
    read = ((low, high, _row(low, text)) for low, high, text in rows.rows)
    return RandomTable(name, dice, Ranges(tuple(read)))


def numbers_of(table: RandomTable) -> list[str]:
    """Each row's numbers, with an open end where its dice can pass that."""
    rows = table.rows.rows
    numbers = [range_text(low, high) for low, high, _ in rows]
    with suppress(Refusal):
        faces: Sequence[float] = [-inf, inf] if "{" in table.roll else [rows[0][0]]
        faces = _faces(table.roll) if _DIE.fullmatch(table.roll) else faces
        numbers[-1] += "+" * (rows[-1][1] < faces[-1])
        numbers[0] += " or less" * (faces[0] < rows[0][0] and "+" not in numbers[0])
    return numbers


def rows_text(table: RandomTable) -> str:
    """The rows, one to a line, which `read_table` reads back with the table's `roll`."""
    rows, numbers = table.rows.rows, numbers_of(table)
    texts = [
        f"{row.text} => {row.changes}".strip() if row.changes or not row.text else row.text
        for _, _, row in rows
    ]
    # A mark keeps the numbers of the rows apart from those in their texts.
    for mark in (" ", ": ", ". ", ") "):
        written = "\n".join(map(mark.join, zip(numbers, texts, strict=True)))
        with suppress(Refusal):
            if read_table(table.name, written, table.roll) == table:
                break
    return written


def _is_numbered(lines: Sequence[str], starts: Sequence[Start], roll: str) -> bool:
    """Whether the numbers are those of rows, and not of the goblins in a list with none."""
    in_turn = sum(later.follows(one) for one, later in pairwise(starts))
    if not starts or starts[0].at > max(_HEADING_LINES, in_turn):
        return False
    first, headed = starts[0], any(map(_DIE.search, lines[: starts[0].at]))
    if first.at + len(starts) == len(lines) and not any(one.text or one.mark for one in starts):
        return False
    all_start = len(starts) == len(lines) - headed
    if len(starts) == 1:
        return all_start and not first.may_be_words and bool(first.low == 1 or roll or headed)
    marked = sum(not one.may_be_words for one in starts)
    if not first.may_be_words or marked + all_start > 1 or in_turn > _HEADING_LINES:
        return True
    if all_start and first.low == 1 and starts[-1].high <= 2 * len(starts):
        return True
    tells_dice = roll or headed or first.low == 1 or (first.low, starts[-1].high) in _USUAL_DICE
    return 2 * in_turn >= len(starts) - 1 and bool(tells_dice or all_start)


def _numbered(
    lines: Sequence[str], starts: list[Start], roll: str, is_trusted: bool
) -> tuple[str, Ranges[str]]:
    """Rows by their numbers. Unless `roll` is trusted, each total of the dice needs a row."""
    first, last = min(starts, key=lambda one: one.low), max(starts, key=lambda one: one.high)
    low, high = first.low, last.high
    if starts[0] is not first and all(one.may_be_words and one.is_lower for one in starts):
        raise Refusal("Its numbers are out of order. If they count things, begin each with a dash.")
    # Traveller writes 2D for 2d6.
    above = re.sub(r"\b([12])D\b", r"\1d6", " ".join(reversed(lines[: starts[0].at])))
    heading, usual = _DIE.search(above), _usual_dice(starts, low, last)
    dice = roll or (heading[0] if heading else usual)
    skipped = NOT_ON_D66 if "d66" in dice.lower() or (not dice and low >= 11) else ()
    try:
        places = in_order(((one.low, one.high, one.at) for one in starts), skipped)
    except Refusal as refusal:
        raise Refusal(f"{refusal} Join a line that is no row to the one above it.") from None
    texts = texts_of(lines, starts)
    rows = Ranges(tuple((least, most, texts[at]) for least, most, at in places.rows))
    if not dice:
        raise Refusal(
            f"Its rows run from {low} to {high}, which does not say what to roll. Add any that "
            "are missing, or make the first line like Dice: 2d10. If they are a plain list, "
            "begin each with a dash."
        )
    if roll and not _DIE.fullmatch(roll):
        return roll, rows
    faces = _faces(dice)
    if low == 0 and high in (9, 99) and faces == range(1, high + 2):
        return f"{dice}-1", rows
    lacks_least = faces[0] < low and not (first.open_end or "-" in first.mark)
    lacks_most = high < faces[-1] and not last.open_end
    # "Roll 1d4 times" above the rows of a d20 does not give their dice.
    is_other = not roll and faces[-1] < high and high in _DIE_SIZES and usual
    if not is_trusted and (lacks_least or lacks_most or is_other):
        raise _unlike(dice, f"its rows run from {low} to {high}")
    return dice, rows


def _usual_dice(starts: Sequence[Start], low: int, last: Start) -> str:
    """The dice that the numbers alone tell, if any."""
    high = last.high
    if low != 1:
        fits_d66 = not any({one.low, one.high} <= NOT_ON_D66 for one in starts)
        return _USUAL_DICE.get((low, high), "") * (low != 11 or fits_d66)
    is_run = all(one.low == one.high == at and one.mark != "0" for at, one in enumerate(starts, 1))
    # A last row of 7+ may be for a d6 with a bonus, and one of "7 gp" may be the end of row 6.
    is_wrapped = [one for one in starts if one.is_lower] == [last] and last.may_be_words
    # Seven rows are as often for a d6 with a bonus.
    is_run &= not (high == 7 or last.open_end or (is_wrapped and high - 1 in _DIE_SIZES[2:]))
    return f"1d{high}" * (is_run or (high in _DIE_SIZES and (high > 3 or not last.open_end)))


def _listed(lines: Sequence[str], roll: str) -> tuple[str, Ranges[str]]:
    """Rows with no numbers, one for each total of their dice."""
    dice = roll
    # In a list of "1d6 goblins" and "2d4 rats", the first is no heading.
    if lines[1:] and not any(map(_DIE.match, lines[1:])):
        die = _DIE.search(lines[0])
        counts_them = die and not die.start() and die[0].lower() == f"d{len(lines) - 1}"
        if counts_them or lines[0].endswith(":") or _DICE_HEADING.match(_DIE.sub("@", lines[0])):
            dice, lines = roll or (die[0] if die else ""), lines[1:]
    # Where rows have bullets, a line with none is a title or is wrapped.
    bullets = [at for at, line in enumerate(lines) if _BULLET.match(line)]
    if bullets[1:] and bullets[0] <= 1:
        lines = [" ".join(lines[at:end]) for at, end in pairwise([*bullets, len(lines)])]
    faces = _faces(dice) if _DIE.fullmatch(dice) else range(1, len(lines) + 1)
    if lines and len(faces) != len(lines):
        raise _unlike(dice, f"it has {counted(len(lines), 'row')} for {len(faces)} totals")
    texts = (_BULLET.sub("", line) for line in lines)
    rows = in_order(((at, at, text) for at, text in zip(faces, texts, strict=False)), NOT_ON_D66)
    return dice or f"1d{len(lines)}", rows


def _faces(dice: str) -> Sequence[int]:
    formula = parse_formula(dice, settled=True)
    is_d66 = "d66" in dice.lower() and (formula.least, formula.greatest) == (11, 66)
    return _D66 if is_d66 else range(formula.least or 0, (formula.greatest or 0) + 1)


def _unlike(dice: str, rows: str) -> Refusal:
    return Refusal(
        f"Its dice are {dice}, but {rows}. Mend the rows, or give other dice in a first line "
        "like Dice: 2d10."
    )


def _row(number: int, line: str) -> TableRow:
    spaced = line.replace("=>", " => ", 1)
    text, _, changes = read_line(spaced, f"Row {number}", ROW_LIMIT).partition("=>")
    return TableRow(text.strip("| "), changes.strip("| "))
