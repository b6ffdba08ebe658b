"""Reading a random table's file, text or spreadsheet, into the rows that a referee would paste."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from bot.exchange.columns import without_decimals
from bot.exchange.reading.code_pages import read_text
from bot.exchange.reading.results import Answer, Question
from bot.exchange.reading.table_search import csv_rows, filled_rows
from bot.exchange.reading.workbooks import is_workbook, sheets_of
from dice.errors import Refusal
from dice.games.row_numbers import starts_in
from dice.games.tables import MOST_ROWS, TOO_LONG
from dice.user_text import showable
from dice.wording import counted, quote

FILE_BYTES = 2**20

_MOST_ANSWERS, _HEADER_WITHIN = 25, 10
_NOT_TEXT = (
    "That file is not plain text, CSV, .xlsx or .ods. If it is a PDF, a picture or a document, "
    "copy its text and paste that into /table."
)
_MARKED_UP = re.compile(rb"%PDF-|\{\\rtf|\s*<(?:!doctype|html|\?xml)", re.IGNORECASE)
_OF_NUMBERS = re.compile(r"roll|from|min|range|dic?e|#|no\.|(?:roll )?\d*d(?:\d+|%)|[12]d", re.I)
_OF_TEXT = re.compile("changes|results?|name|item|text|description", re.IGNORECASE)
_DATE = re.compile(
    r"\d{1,4}([-./]) ?\d\d?\1 ?\d{1,4}(?: 00:00:00)?|\d\d?[-./] ?[^\W\d]{3}|[^\W\d]{3}[-.] ?\d\d?"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_FAULTY = re.compile(r"#[A-Z/0 ]{3,9}[!?]|#N/A|Err:\d+|\d{4}-\d\d-\d\d")

_Row = tuple[int, list[str]]
"""A row's number in its file, and its cells."""


def rows_in(data: bytes, answer: str) -> str | Question:
    """The text of a file, as `read_table` takes it.

    A file raises one question at most, and `answer` is the key of what was picked.
    """
    if _MARKED_UP.match(data):
        raise Refusal(_NOT_TEXT)
    if is_workbook(data):
        return _from_workbook(data, answer)
    try:
        text = read_text(data, answer)
    except Refusal:
        raise Refusal(_NOT_TEXT) from None
    return text if isinstance(text, Question) else _from_text(text)


def _from_workbook(data: bytes, answer: str) -> str | Question:
    shown = [one for one in sheets_of(data) if not one.hidden and any(map(any, one.rows))]
    sheets = {f"sheet{at}": one for at, one in enumerate(shown, 1)}
    if len(shown) > _MOST_ANSWERS:
        raise Refusal(
            f"The workbook has over {_MOST_ANSWERS} sheets. Save the table's own sheet as CSV."
        )
    if shown[1:] and answer not in sheets:
        answers = [
            Answer(key, showable(one.name)[:80], counted(sum(map(any, one.rows)), "row"))
            for key, one in sheets.items()
        ]
        return Question("Which sheet is the table?", "A table is read from one sheet.", answers)
    return _from_cells(sheets.get(answer, shown[0]).rows) if shown else ""


def _from_text(text: str) -> str:
    text = re.sub(r'\A"?sep=.*\n', "", re.sub(r"\r\n?", "\n", text))
    # Markdown's headings, fences, rules and bold are no part of a row.
    text = re.sub(r"(?m)^(?:#+ (?!.*\bd\d|.*\dd\d).*|```.*|[-|: ]+)$", "", text)
    text = re.sub(r"\*\*([^*\n]+)\*\*", r"\1", re.sub(r"(?m)^#+ (.*)", r"\1:", text))
    lines = text.split("\n")
    if 2 * sum(line.startswith("|") for line in lines) > sum(map(bool, lines)):
        cells = (re.split(r"(?<!\\)\|", line.removeprefix("|")) for line in lines)
        return _from_cells([cell.replace("\\|", "|") for cell in row] for row in cells)
    fit, separator = max((_fit(text, one), one) for one in "\t;,")
    if not fit:
        return text
    try:
        rows = list(csv_rows(text, separator))
    except Refusal:
        # Text with tabs may hold speech, in quotation marks that no spreadsheet put there.
        if separator != "\t":
            raise
        rows = [line.split("\t") for line in lines]
    return _from_cells(rows)


def _fit(text: str, separator: str) -> int:
    """How well a separator parts the text into cells, which is 0 if it is not a spreadsheet's."""
    read = csv.reader(io.StringIO(text), delimiter=separator)
    rows = [row for row in read if "".join(row).strip()]
    body = rows[next((at for at, row in enumerate(rows) if row[1:]), len(rows)) :]
    if not body:
        # A spreadsheet of one column quotes the cells that hold a comma.
        return any(separator in row[0] for row in rows) and text.count('"') % 2 == 0
    # "1,000 gp" is one amount.
    numbered = sum(
        _is_number(next(filter(str.strip, row))) and not re.match(r"0\d\d", row[1])
        for row in body
        if row[1:]
    )
    if 2 * numbered > len(body):
        is_wrapped = separator == "\t" and min(map(len, body)) == 1
        return 0 if is_wrapped else 1 + numbered
    if len({len(row) for row in body}) > 1 or 2 * len(body) <= len(rows):
        return 0
    is_prose = any(
        later[:1] == " " or re.fullmatch(r"\d,\d{3}", one[-1:] + separator + later[:3])
        for row in body
        for one, later in pairwise(row)
    )
    return not is_prose or any(_OF_TEXT.fullmatch(one.strip()) for one in body[0])


def _from_cells(cells: Iterable[list[str]]) -> str:
    rows = [(at, [" ".join(cell.split()) for cell in row]) for at, row in filled_rows(cells)]
    if len(rows) > MOST_ROWS + 10 * _HEADER_WITHIN:
        raise Refusal(TOO_LONG)
    dice = []
    if rows and (line := " ".join(filter(None, rows[0][1]))).lower().startswith("dice:"):
        dice, rows = [line], rows[1:]
    used = sorted({at for _, row in rows for at, cell in enumerate(row) if cell})
    rows = [(at, [row[one] if one < len(row) else "" for one in used]) for at, row in rows]
    if not rows:
        return ""
    top, place = _layout([row for _, row in rows])
    header = rows[top - 1][1] if top else [""] * len(used)
    body, headings = [row for row in rows[top:] if row[1] != header], [*map(str.lower, header)]
    if place is None:
        return "\n".join([*dice, *(_text(at, row, headings) for at, row in body)])
    if top:
        # In brackets, since a title may begin with a number.
        dice.append(f"({' '.join(one for _, row in rows[top - 1 :: -1] for one in row if one)})")
    return "\n".join([*dice, *_numbered(body, headings, place)])


def _layout(rows: Sequence[list[str]]) -> tuple[int, int | None]:
    """How many rows are titles or headings, and which column has the numbers, if any has."""
    for top, row in enumerate(rows[:_HEADER_WITHIN] if rows[0][1:] else (), 1):
        if sum(map(bool, row)) < 2 and not _is_number(row[0]):
            continue
        for at, cell in enumerate([] if _is_number(row[0]) else row):
            below = [one[at] for one in rows[top:]] if _OF_NUMBERS.fullmatch(cell) else []
            if any(_is_number(one) or re.match(r"\d[^d]*$", one) for one in below):
                return top, at
        if _is_number(row[0]) and 2 * sum(_is_number(one[0]) for one in rows) > len(rows) - top:
            return top - 1, 0
    top = next((at for at, row in enumerate(rows) if sum(map(bool, row)) > 1), 0)
    return (top + 1) * any(map(_OF_TEXT.fullmatch, rows[top])) * (top < _HEADER_WITHIN), None


def _numbered(rows: Sequence[_Row], headings: list[str], place: int) -> list[str]:
    """The lines of rows whose numbers are in column `place`, and of any set beside them."""
    numbers = [row[place] for _, row in rows]
    after = place + 1
    ends = ["".join(row[after : after + 1]) for _, row in rows]
    if headings[after + 1 :] and (headings[after] in ("to", "max") or _are_ends(numbers, ends)):
        pairs = zip(map(without_decimals, numbers), map(without_decimals, ends), strict=True)
        # A spreadsheet keeps one zero of 00.
        numbers = [
            f"{low}-{'00' if high == '0' and low[1:].isdecimal() and low[0] != '-' else high}"
            if high and low.lstrip("-").isdecimal()
            else low
            for low, high in pairs
        ]
        after += 1
    numbers = _without_dates(numbers, rows)
    beyond = {low for one in starts_in(numbers[-1:]) for low in one.next_lows}
    end = next(
        (
            at
            for at in range(after + 1, len(headings) - 1)
            if (headings[at] and headings[at] == headings[place])
            or (not headings[at] and beyond & {low for low, _ in _ranges(rows[0][1][at])})
        ),
        len(headings),
    )
    places = [*(at for at in range(place) if headings[at]), *range(after, end)]
    lines = [
        f"{number}: {_text(at, [row[one] for one in places], [headings[one] for one in places])}"
        for number, (at, row) in zip(numbers, rows, strict=True)
    ]
    beside = [(at, row[end:]) for at, row in rows if any(row[end:])]
    return lines + (_numbered(beside, headings[end:], 0) if beside else [])


def _are_ends(lows: Sequence[str], highs: Sequence[str]) -> bool:
    """Whether a second column of numbers ends the ranges that the first begins."""
    if not any(highs) or not all(_is_number(one) for one in highs if one):
        return False
    ends = starts_in([without_decimals(high or low) for low, high in zip(lows, highs, strict=True)])
    starts = starts_in([without_decimals(one) for one in lows[1:]])
    return 2 * sum(one.follows(end) for one, end in zip(starts, ends, strict=False)) >= len(starts)


def _is_number(cell: str) -> bool:
    return bool(_ranges(cell.strip()))


def _ranges(cell: str) -> set[tuple[int, int]]:
    """The range in a cell. For a date, those that a spreadsheet may have made it of."""
    if not _DATE.fullmatch(cell):
        return {(one.low, one.high) for one in starts_in([without_decimals(cell)]) if not one.text}
    parts = re.findall(r"\d+|[^\W\d]+", cell.lower())[:3]
    if word := next((one for one in parts if one.isalpha()), ""):
        months = [_MONTHS.index(word) + 1] if word in _MONTHS else range(1, 13)
        other = int(min(parts))
        return {(min(month, other), max(month, other)) for month in months}
    year = int(parts.pop(0 if len(parts[0]) == 4 else 2)) % 100
    low, high = sorted(map(int, parts))
    # 4-50 becomes the first of April 1950.
    return {(low, high), *[(high, year)] * (low == 1 and year > high)}


def _without_dates(numbers: Sequence[str], rows: Sequence[_Row]) -> list[str]:
    """The rows' numbers, with each date as the one range that fits between its neighbours."""
    ranges, read = [_ranges(one) for one in numbers], []
    for at, (cell, (number, _)) in enumerate(zip(numbers, rows, strict=True)):
        if not ranges[at]:
            raise Refusal(
                f"Row {number} of the file has {quote(cell) if cell else 'nothing'} for its "
                "number. Give it one like 4 or 4-5, or remove the row."
            )
        if not _DATE.fullmatch(cell):
            read.append(without_decimals(cell).rstrip(".:)"))
            continue
        before, after = ranges[at - 1] if at else set(), set().union(*ranges[at + 1 : at + 2])
        ranges[at] = {
            (low, high)
            for low, high in ranges[at]
            if (before or after)
            and (not before or any(end + 1 == low for _, end in before))
            and (not after or any(high + 1 == start for start, _ in after))
        }
        if len(ranges[at]) != 1:
            raise Refusal(
                f"Row {number} of the file has the date {cell} for its number, as a spreadsheet "
                "makes of 1-3. Write the range like 1 to 3."
            )
        read += [f"{low}-{high}" for low, high in ranges[at]]
    return read


def _text(number: int, cells: Sequence[str], headings: Sequence[str]) -> str:
    texts, changes = [], []
    for cell, heading in zip(cells, headings, strict=True):
        if _FAULTY.fullmatch(cell):
            raise Refusal(
                f"Row {number} of the file has {cell}, which a spreadsheet makes of text like "
                "2-5 or +1 Str. Type that cell again, with an apostrophe first."
            )
        text, _, change = ("", "", cell) if heading == "changes" else cell.partition("=>")
        # Beside other columns, a bare 5d6 needs its heading to mean anything.
        is_bare = heading and cells[1:] and re.fullmatch(r"[-+\d][-+\dd,x*× ]*", text.strip())
        texts.append(
            f"{heading}: {text.strip()}" if is_bare and heading != "changes" else text.strip()
        )
        changes.append(change.removeprefix("=>").strip())
    text, change = (", ".join(filter(None, some)) for some in (texts, changes))
    return f"{text} => {change}".strip() if change else text
