"""Reading the sheets of an .xlsx or .ods workbook."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

from dice.errors import Refusal

MOST_SHEETS = 100


@dataclass(frozen=True)
class Worksheet:
    """One sheet that holds anything. `rows` begin at row 1 and column A."""

    name: str
    rows: Sequence[Sequence[object]]
    hidden: bool

    def texts(self) -> Iterator[list[str]]:
        return ([_text(value) for value in row] for row in self.rows)

    def rows_with_dates(self) -> set[int]:
        rows = enumerate(self.rows, 1)
        return {number for number, row in rows if any(isinstance(cell, date) for cell in row)}


def is_workbook(data: bytes) -> bool:
    """Whether the file is a zip archive, as both kinds of workbook are."""
    return data.startswith(b"PK\x03\x04")


def sheets_of(data: bytes) -> list[Worksheet]:
    # Only a worker reads workbooks, so the live bot need not carry these.
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    from bot.exchange.workbook_size import DAMAGED, measured

    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(measured(data))) as book:
            if len(book.sheets_metadata) > MOST_SHEETS:
                raise Refusal(f"A workbook holds at most {MOST_SHEETS} sheets. Remove some.")
            sheet = partial(book.get_sheet_by_index, load_merged_cells=False)
            return [
                Worksheet(about.name, rows, about.visible != SheetVisibleEnum.Visible)
                for at, about in enumerate(book.sheets_metadata)
                if about.typ == SheetTypeEnum.WorkSheet
                and (rows := sheet(at).to_python(skip_empty_area=False))
            ]
    except CalamineError:
        raise Refusal(DAMAGED) from None


def _text(value: object) -> str:
    # A spreadsheet holds 15 digits, so a longer number must show that it was rounded.
    return f"{value:.15g}" if type(value) in (int, float) else str(value)
