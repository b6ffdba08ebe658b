"""Reading an attached file, whichever kind it is."""

from dataclasses import replace

from bot.exchange.columns import MEANINGS, key
from bot.exchange.reading.code_pages import read_text
from bot.exchange.reading.results import Answer, Question, Reading
from bot.exchange.reading.table_reader import Defaults, read_table, score_headings
from bot.exchange.reading.table_search import (
    TO_PASTE,
    NoTable,
    Spreadsheet,
    find_sheet,
    find_table,
    table_in,
)
from bot.exchange.reading.workbooks import is_workbook, sheets_of
from bot.exchange.writing import markdown_writer
from bot.exchange.writing.json_writer import FORMAT
from dice.errors import Refusal
from dice.user_text import showable
from dice.wording import counted, quote, require_no_link

_NAMED = 6
_WITHOUT_HIDDEN, _WITH_HIDDEN = "shown", "all"


def read(data: bytes, defaults: Defaults, answer: str) -> Reading | Question:
    """Parse a file. Its content decides how, since its name proves nothing.

    A file raises one question at most, and `answer` is the key of what was picked.
    """
    if data.startswith(b"%PDF-"):
        raise Refusal(f"That is a PDF, and not a spreadsheet. {TO_PASTE}")
    if is_workbook(data):
        reading = _read_workbook(data, defaults, answer)
    else:
        text = read_text(data, answer)
        reading = text if isinstance(text, Question) else _read_text(text, defaults)
    if isinstance(reading, Reading) and not (
        reading.arrivals or reading.bad_rows or reading.campaign
    ):
        raise Refusal("The file holds no characters. Check that it is the right one.")
    return reading


def _read_text(text: str, defaults: Defaults) -> Reading:
    start = "".join(text[:200].split())
    if text.startswith(markdown_writer.HEADING):
        raise Refusal("Markdown is for reading. Export as JSON or CSV, and import that.")
    if start.startswith(('{"', "{}", "[{", "[[", "[]")) or f'"format":"{FORMAT}"' in start:
        if defaults.ruleset or defaults.options:
            raise Refusal("A JSON file carries its own rules. Leave out ruleset and options.")
        # Here, since pydantic takes 6 MB that a bot with no JSON to read need not carry.
        from bot.exchange.reading import json_reader

        return json_reader.read(text, defaults.games)
    return _read_csv(text, defaults) if text.strip() else Reading()


def _read_csv(text: str, defaults: Defaults) -> Reading:
    """Read a CSV file, or text in a game's own format."""
    try:
        sheet = find_table(text, score_headings(defaults))
    except NoTable:
        if (found := table_in(text)) is None:
            require_no_link(text, "Download the sheet as .xlsx or CSV, and attach that.")
            raise
        reading = read_table(found, defaults)
        if any(map(str.strip, text.splitlines()[: found.header_row - 1])):
            reading.left_out.append(f"the text above line {found.header_row}")
        return reading
    return read_table(sheet, defaults)


def _read_workbook(data: bytes, defaults: Defaults, answer: str) -> Reading | Question:
    sheets = sheets_of(data)
    chosen, table = find_sheet(sheets, score_headings(defaults))
    rows = list(table.rows)
    hidden = {number: cells for number, cells in rows if number in chosen.hidden_rows}
    if hidden and answer not in (_WITHOUT_HIDDEN, _WITH_HIDDEN):
        return _about_hidden(hidden, table)
    skipped = hidden if answer == _WITHOUT_HIDDEN else {}
    table = replace(table, rows=(row for row in rows if row[0] not in skipped))
    reading = read_table(table, defaults)
    if skipped:
        reading.left_out.append(counted(len(skipped), "hidden row"))
    reading.left_out.extend(f"sheet {quote(one.name)}" for one in sheets if one is not chosen)
    if dated := sorted(chosen.dated_rows & {number for number, _ in rows} - skipped.keys()):
        reading.cautions.append(
            f"Row {dated[0]}{' and others hold' if dated[1:] else ' holds'} a date, which was read "
            "as text. If it was typed like 7/9, the spreadsheet changed it: write 7 of 9."
        )
    return reading


def _about_hidden(rows: dict[int, list[str]], table: Spreadsheet) -> Question:
    place = [MEANINGS.get(key(heading)) for heading in table.headings].index("Name")
    lines = [
        f"Row {number}, {quote(name)}"
        if (name := "".join(cells[place : place + 1]))
        else f"Row {number}"
        for number, cells in list(rows.items())[:_NAMED]
    ]
    if more := len(rows) - len(lines):
        lines.append(f"…and {more:,} more.")
    them = "it" if len(rows) == 1 else "them"
    return Question(
        f"The sheet has {counted(len(rows), 'hidden row')}",
        "\n".join(map(showable, lines)),
        [
            Answer(_WITHOUT_HIDDEN, f"Import without {them}"),
            Answer(_WITH_HIDDEN, f"Import {them} too"),
        ],
    )
