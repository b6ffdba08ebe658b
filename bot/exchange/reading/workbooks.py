"""Reading the sheets of an .xlsx or .ods workbook."""

import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta

from bot.exchange.reading.workbook_survey import DAMAGED, Kind, Marks, Survey, surveyed
from dice.errors import Refusal

MOST_SHEETS = 100
NO_VALUE = "#NO VALUE!"
"""What stands for a formula that was saved without its value."""

_LEAST_PER_MERGED_CELL = 32


@dataclass(frozen=True)
class Worksheet:
    """One sheet that holds anything, as text. `rows` begin at row 1 and column A."""

    name: str
    hidden: bool
    rows: list[list[str]]
    hidden_rows: set[int]
    dated_rows: set[int] = field(default_factory=set)
    carried: dict[int, set[int]] = field(default_factory=dict)
    """By a row's number, the places in it that a merged cell fills from above."""


def is_workbook(data: bytes) -> bool:
    """Whether the file is a zip archive, as both kinds of workbook are."""
    return data.startswith(b"PK\x03\x04")


def sheets_of(data: bytes) -> list[Worksheet]:
    # Only a worker reads workbooks, so the live bot need not carry this.
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    packed, survey = surveyed(data)
    sheets = []
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(packed)) as book:
            if len(book.sheets_metadata) > MOST_SHEETS:
                raise Refusal(f"A workbook holds at most {MOST_SHEETS} sheets. Remove some.")
            for at, about in enumerate(book.sheets_metadata):
                if about.typ != SheetTypeEnum.WorkSheet:
                    continue
                cells = book.get_sheet_by_index(at, load_merged_cells=False)
                if values := cells.to_python(skip_empty_area=False, preserve_errors=True):
                    hidden = about.visible != SheetVisibleEnum.Visible
                    sheets.append(_worksheet(about.name, hidden, values, survey))
    except CalamineError:
        raise Refusal(DAMAGED) from None
    return sheets


def _worksheet(
    name: str, hidden: bool, values: Sequence[Sequence[object]], survey: Survey
) -> Worksheet:
    marks = survey.marks(name)
    sheet = Worksheet(name, hidden, [], marks.hidden_rows)
    # To the library, a formula with no value is an empty cell, and may lie past the last.
    for number, row in enumerate([*values, *[[]] * (marks.height - len(values))], 1):
        sheet.rows.append(texts := [])
        for column, value in enumerate([*row, *[""] * (marks.width - len(row))], 1):
            if kind := marks.kinds.get((number, column)):
                value = _as_shown(value, kind, survey.dates_from_1904)
            if isinstance(value, date):
                sheet.dated_rows.add(number)
            texts.append(_text(value))
    _fill_merged(sheet, marks, survey)
    return sheet


def _as_shown(value: object, kind: Kind, from_1904: bool) -> object:
    if kind is Kind.NO_VALUE:
        return NO_VALUE if value == "" else value
    if isinstance(value, bool) or not isinstance(value, int | float):
        return value
    if kind is Kind.PERCENT:
        return f"{_text(value * 100)}%"
    # A number that can be no date or time stays a number.
    with suppress(OverflowError, ValueError):
        span = timedelta(seconds=round(value * 86_400))
        if value >= 0 and kind is Kind.TIME:
            return span
        if value >= 0:
            day = (date(1904, 1, 1) if from_1904 else date(1899, 12, 30)) + span
            return (
                datetime.combine(day, time()) + timedelta(0, span.seconds) if span.seconds else day
            )
    return value


def _text(value: object) -> str:
    # A spreadsheet holds 15 digits, so a longer number must show that it was rounded.
    if type(value) in (int, float):
        return f"{value:.15g}"
    # An error cell has its code as its `value`.
    return str(getattr(value, "value", value))


def _fill_merged(sheet: Worksheet, marks: Marks, survey: Survey) -> None:
    """Copy each merged cell down its first column, into the rows that hold anything."""
    filled = [any(row) for row in sheet.rows]
    for (first, column), last in marks.merged.items():
        inside = 0 < first <= len(filled) and column <= len(sheet.rows[first - 1])
        if not (inside and (text := sheet.rows[first - 1][column - 1])):
            continue
        below = range(first + 1, min(last, len(filled)) + 1)
        survey.add(len(below) * max(len(text), _LEAST_PER_MERGED_CELL))
        for number in below:
            if filled[number - 1]:
                sheet.rows[number - 1][column - 1] = text
                sheet.carried.setdefault(number, set()).add(column - 1)
