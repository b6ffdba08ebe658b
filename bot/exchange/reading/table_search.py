"""Finding the table in a CSV file, a workbook's sheet, or text in a game's own format."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from itertools import islice

from bot.exchange.columns import ALL_SCORES, MEANINGS, key, unescaped
from bot.exchange.file_limits import MOST_BYTES, MOST_CHARACTERS
from bot.exchange.reading.results import check_count
from bot.exchange.reading.workbooks import Worksheet
from dice.errors import Refusal
from dice.rulesets import RULESETS
from dice.user_text import RAW_LINE_LIMIT

MOST_COLUMNS, MOST_ROWS = 500, 100_000

_SEPARATORS = ",;\t|"
_HEADER_WITHIN, _HEADER_WITHIN_ROWS = 2**16, 1_000
_CELL_LIMIT = 5_000

# Or the module's error for a long cell could not be told from that for a stray quotation mark.
csv.field_size_limit(max(csv.field_size_limit(), MOST_BYTES))

TO_PASTE = "For one character's sheet, copy its text and paste that into /character enter."


class NoTable(Refusal):
    """The refusal for a file in which no row can be the header."""

    def __init__(self) -> None:
        super().__init__(
            "No row has a Name heading beside headings for the scores. Begin the table with a "
            f"row of headings: Name, and then each score as your game calls it. {TO_PASTE}"
        )


@dataclass(frozen=True)
class Spreadsheet:
    """The table in a file.

    `rows` are those under the header that hold anything, numbered as a spreadsheet does. `unit`
    is the word for what those numbers count. `carried` is as in `Worksheet`.
    """

    header_row: int
    headings: list[str]
    rows: Iterator[tuple[int, list[str]]]
    unit: str = "Row"
    carried: Mapping[int, Set[int]] = field(default_factory=dict)
    in_workbook: bool = False


def find_table(text: str, attributes: Set[str]) -> Spreadsheet:
    """Find the separator and the header row, and return the table under it.

    `attributes` are the keys of the score headings to expect, which a title lacks.
    """
    separators = _SEPARATORS
    if hint := re.match(r'"?sep=(.)"?[,;\t ]*(?:\r\n?|\n)', text, re.IGNORECASE):
        separators, text = hint[1] if hint[1] != '"' else separators, text[hint.end() :]
    candidates = [
        (*rank, separator)
        for separator in separators
        for rank in _header_ranks(_opening_rows(text, separator), attributes)
    ]
    if not candidates:
        raise NoTable
    _, header_row, _, separator = min(candidates)
    # A spreadsheet may save a million empty rows after the table.
    return _table(csv_rows(text.rstrip(f" \t\r\n{separator}"), separator), header_row)


def find_sheet(sheets: list[Worksheet], attributes: Set[str]) -> tuple[Worksheet, Spreadsheet]:
    """Find the first sheet in view that has a table, and return it with that table."""
    candidates = [
        (unlike, at, number)
        for at, sheet in enumerate(sheets)
        if not sheet.hidden
        for unlike, number, _ in _header_ranks(sheet.rows[:_HEADER_WITHIN_ROWS], attributes)
    ]
    if not candidates:
        raise NoTable
    _, at, header_row = min(candidates)
    return sheets[at], replace(
        _table(sheets[at].rows, header_row), carried=sheets[at].carried, in_workbook=True
    )


def _header_ranks(
    rows: Iterable[list[str]], attributes: Set[str]
) -> Iterator[tuple[int, int, int]]:
    """For each row that could be the header, a rank that holds its number. The least is best."""
    for number, whole in enumerate(rows, 1):
        # Cut before they are compared with headings. `filled_rows` refuses those that are too long.
        keys = [key(cell[:RAW_LINE_LIMIT]) for cell in whole if cell]
        if len(keys) > 1 and "Name" in map(MEANINGS.get, keys):
            has_scores = any(one in attributes or MEANINGS.get(one) in ALL_SCORES for one in keys)
            yield not has_scores, number, -len(whole)


def _opening_rows(text: str, separator: str) -> Iterator[list[str]]:
    lines = io.StringIO(text[:_HEADER_WITHIN], newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def csv_rows(text: str, separator: str) -> Iterator[list[str]]:
    # Strict, or one stray quote would swallow the rows after it without a word.
    lines, count = io.StringIO(text, newline=""), 0
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            count += 1
            yield cells
    except csv.Error:
        raise Refusal(
            f"Row {count + 1}: A quotation mark is out of place or never closed. "
            "Remove it, or save the file again from a spreadsheet."
        ) from None


def _table(rows: Iterable[list[str]], header_row: int) -> Spreadsheet:
    filled = (row for row in filled_rows(rows) if row[0] >= header_row)
    _, headings = next(filled)
    return Spreadsheet(header_row, headings, (row for row in filled if row[1] != headings))


def filled_rows(rows: Iterable[list[str]]) -> Iterator[tuple[int, list[str]]]:
    for number, cells in enumerate(rows, 1):
        if number > MOST_ROWS:
            raise Refusal(
                f"A table ends by row {MOST_ROWS:,}. Remove the empty rows in it, or split it."
            )
        if not "".join(cells).strip():
            continue
        while not cells[-1].strip():
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise Refusal(f"Row {number}: A row holds at most {MOST_COLUMNS} cells. Remove some.")
        if (longest := max(map(len, cells))) > _CELL_LIMIT:
            raise Refusal(
                f"Row {number}: A cell holds at most {_CELL_LIMIT:,} characters, and one has "
                f"{longest:,}. Shorten it."
            )
        yield number, [unescaped(cell.strip()) for cell in cells]


def table_in(text: str) -> Spreadsheet | None:
    """The characters that a ruleset finds in a text. `header_row` is the line of the first."""
    if len(lines := text.splitlines()) > MOST_ROWS:
        return None
    for ruleset in RULESETS.values():
        if found := list(islice(ruleset.formats.rows_in(lines), MOST_CHARACTERS + 1)):
            check_count(len(found))
            rows = ((row.line, [row.name, ruleset.id, row.text]) for row in found)
            return Spreadsheet(found[0].line, ["Name", "Ruleset", "Scores"], rows, "Line")
    return None
