"""A pass over a workbook's XML before the library reads it, for its size and its marks.

The library lays out every cell from A1 to the last, and ends the process when they do not fit in
memory. Two far corners take only 2 kB of a file, so the cells are counted first. Nor does it tell
of hidden rows, percentages, formulas with no value, or the merged cells of an .ods. Dates are found
here too, since it crashes on a number that is too large for one.
"""

import io
import re
import zipfile
import zlib
from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import PurePosixPath
from xml.parsers import expat

from dice.errors import Refusal

MOST_UNPACKED = 32 * 2**20
"""The most XML in a workbook, with shared, repeated or merged text counted at each use."""
MOST_CELLS = 1_000_000
"""The most cells in all sheets together, each taken from A1 to its last filled row and column."""

DAMAGED = (
    "That is an archive, or a workbook that is damaged. Open it, and save it as .xlsx, .ods or CSV."
)
_MOST_PARTS = 2_000
_ADDRESS = re.compile("([A-Z]{1,7})([0-9]{1,10})")
_ODS_CELLS = ("table-cell", "covered-table-cell")
_TRUE = ("1", "true")
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]')
_LONGEST_FORMAT = 255
_BYTES_PER_MARK = 16


class Kind(Enum):
    """What a cell is, where its value does not tell."""

    PERCENT = auto()
    DATE = auto()
    TIME = auto()
    NO_VALUE = auto()


_BUILT_IN_FORMATS = {
    **dict.fromkeys((9, 10), Kind.PERCENT),
    **dict.fromkeys((*range(14, 18), 22, *range(27, 37), *range(50, 59)), Kind.DATE),
    **dict.fromkeys((*range(18, 22), 45, 46, 47), Kind.TIME),
}


@dataclass
class Marks:
    """What a sheet says of its cells beside their values. Rows and columns count from 1."""

    height: int = 0
    width: int = 0
    hidden_rows: set[int] = field(default_factory=set)
    kinds: dict[tuple[int, int], Kind] = field(default_factory=dict)
    merged: dict[tuple[int, int], int] = field(default_factory=dict)
    """The last row of each merged range, by its first cell."""


def surveyed(data: bytes) -> tuple[bytes, "Survey"]:
    """The workbook's XML, packed afresh so that the library gets only what was measured."""
    fresh, survey = io.BytesIO(), Survey()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(fresh, "w") as new:
            if len(old.infolist()) > _MOST_PARTS:
                raise Refusal(DAMAGED)
            parts = {part.filename: part for part in old.infolist()}
            for name, part in sorted(parts.items(), key=lambda one: "styles" not in one[0].lower()):
                if not name.lower().endswith((".xml", ".rels", "mimetype")):
                    continue
                # Other methods unpack a whole block, however little is asked for.
                if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise Refusal(DAMAGED)
                survey.add(part.file_size)
                with old.open(part) as file:
                    # No more than was declared: a part that is longer fails its checksum.
                    content = file.read(part.file_size)
                root = survey.scan(name, content) if content and name != "mimetype" else ""
                # Without the formats, the library leaves every date a number.
                if root != "styleSheet":
                    new.writestr(name, content)
    except (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError):
        raise Refusal(DAMAGED) from None
    except (ValueError, LookupError, RuntimeError):
        # A number or an encoding that is none, or a part with a password.
        raise Refusal(DAMAGED) from None
    survey.add(sum(survey.shared[at] * uses for at, uses in survey.uses.items()))
    return fresh.getvalue(), survey


class Survey:
    """The running count of a workbook's bytes and cells, and its marks, in either kind's XML."""

    def __init__(self) -> None:
        self.shared: Counter[int] = Counter()
        """The length of each shared text of an .xlsx."""
        self.uses: Counter[int] = Counter()
        self.dates_from_1904 = False
        self._bytes = self._cells = 0
        self._shared_at = -1
        self._formats: dict[int, Kind | None] = dict(_BUILT_IN_FORMATS)
        self._styles: dict[int, Kind | None] = {}
        self._sheets: dict[str, Marks] = {}
        """By name in an .ods. In an .xlsx by part, to which a name leads through an id."""
        self._ids: dict[str, str] = {}
        self._parts: dict[str, str] = {}
        self._open: list[str] = []
        self._part = self._root = ""
        self._new_sheet("")

    def marks(self, sheet: str) -> Marks:
        return self._sheets.get(self._parts.get(self._ids.get(sheet, ""), sheet)) or Marks()

    def add(self, size: int) -> None:
        self._bytes += size
        if self._bytes > MOST_UNPACKED:
            raise Refusal(
                f"A workbook takes at most {MOST_UNPACKED // 2**20} MiB unpacked, pictures aside. "
                "Copy the table into a new workbook, or save it as CSV."
            )

    def scan(self, part: str, xml: bytes) -> str:
        """Go through one part, and return the name of its outermost element."""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = self._start, self._text
        parser.EndElementHandler = lambda _: self._open.pop()
        parser.EntityDeclHandler = _refuse_entity
        self._part = _file_of(part)
        self._new_sheet(self._part)
        parser.Parse(xml, True)
        return self._root

    def _new_sheet(self, name: str) -> None:
        self._marks = self._sheets[name] = Marks()
        self._row = self._column = 0
        self._rows_alike = self._columns_alike = 1
        self._hidden, self._type = False, ""
        self._format: Kind | None = None

    def _start(self, tag: str, given: dict[str, str]) -> None:
        tag, parent = tag.rpartition(":")[2], self._open[-1] if self._open else ""
        self._open.append(tag)
        if not parent:
            self._root = tag
        # Both, so that nothing goes uncounted whichever kind the library takes it for.
        self._start_xlsx(tag, parent, given)
        self._start_ods(tag, parent, given)

    def _start_xlsx(self, tag: str, parent: str, given: dict[str, str]) -> None:
        if tag == "c":
            self._column += 1
            if address := _ADDRESS.fullmatch(given.get("r", "").upper()):
                self._row, self._column = _cell_at(*address.groups())
            self._type, self._format = given.get("t", ""), self._styles.get(int(given.get("s", 0)))
        elif tag == "f" and parent == "c":
            self._fill(Kind.NO_VALUE)
        elif tag == "is" or (tag == "v" and self._type == "str"):
            # Only text can be empty and yet a formula's value.
            self._fill(None)
        elif tag == "row":
            self._row, self._column = int(given.get("r", self._row + 1)), 0
            self._hidden = given.get("hidden") in _TRUE
        elif tag == "si":
            self._shared_at += 1
        elif tag == "mergeCell" and (corners := _ADDRESS.findall(given["ref"].upper())):
            self._marks.merged[_cell_at(*corners[0])] = int(corners[-1][1])
        elif tag == "numFmt" and parent == "numFmts":
            self._formats[int(given["numFmtId"])] = _kind_of(given["formatCode"])
        elif tag == "xf" and parent == "cellXfs":
            self._styles[len(self._styles)] = self._formats.get(int(given.get("numFmtId", 0)))
        elif tag == "workbookPr":
            self.dates_from_1904 |= given.get("date1904") in _TRUE
        elif tag == "sheet" and parent == "sheets":
            self._ids[given["name"]] = next((given[k] for k in given if k.endswith(":id")), "")
        elif tag == "Relationship" and self._part.endswith("workbook.xml.rels"):
            self._parts[given["Id"]] = _file_of(given["Target"])

    def _start_ods(self, tag: str, parent: str, given: dict[str, str]) -> None:
        if tag in _ODS_CELLS:
            self._columns_alike = _count(given, "table:number-columns-repeated")
            self._column += self._columns_alike
            self._type = given.get("office:value-type", "")
            if (rows := _count(given, "table:number-rows-spanned")) > 1:
                self._marks.merged[self._row, self._column] = self._row + rows - 1
            if any("value" in name or "formula" in name for name in given):
                self._fill({"percentage": Kind.PERCENT, "": Kind.NO_VALUE}.get(self._type))
                self._repeat(sum(map(len, given.values())))
        elif tag == "p" and parent in _ODS_CELLS and not self._type:
            # The text of a formula that gives an empty one.
            self._fill(None)
        elif tag == "table-row":
            self._rows_alike = _count(given, "table:number-rows-repeated")
            self._row, self._column = self._row + self._rows_alike, 0
            self._hidden = given.get("table:visibility", "visible") != "visible"
        elif tag == "table":
            self._new_sheet(given.get("table:name", ""))
        elif tag == "s":
            self.add(self._rows_alike * self._columns_alike * _count(given, "text:c"))

    def _text(self, text: str) -> None:
        if self._open[-1] == "v" and text.strip():
            self._fill(self._format)
            if self._type == "s":
                self.uses[int(text)] += 1
        elif self._root == "sst":
            self.shared[self._shared_at] += len(text)
        elif text.strip():
            self._repeat(len(text))

    def _repeat(self, size: int) -> None:
        self.add((self._rows_alike * self._columns_alike - 1) * size)

    def _fill(self, kind: Kind | None) -> None:
        """Count the present cell and its repeats as filled, and mark them."""
        marks = self._marks
        before = marks.height * marks.width
        marks.height, marks.width = max(marks.height, self._row), max(marks.width, self._column, 1)
        self._cells += marks.height * marks.width - before
        if self._cells > MOST_CELLS:
            raise Refusal(
                f"A workbook holds at most {MOST_CELLS:,} cells, counting the empty ones before "
                f"a sheet's last. One sheet reaches row {marks.height:,} and column "
                f"{marks.width:,}. Clear any stray cells, or copy the table into a new workbook."
            )
        if not (self._hidden or kind or (self._row, self._column) in marks.kinds):
            return
        self._repeat(_BYTES_PER_MARK)
        for row in range(self._row, self._row - self._rows_alike, -1):
            if self._hidden:
                marks.hidden_rows.add(row)
            for column in range(self._column, self._column - self._columns_alike, -1):
                if kind:
                    marks.kinds[row, column] = kind
                else:
                    marks.kinds.pop((row, column), None)


def _kind_of(number_format: str) -> Kind | None:
    """What a format such as `0.0%` or `d/m/yy` makes of a number."""
    code = _LITERAL.sub("", number_format[:_LONGEST_FORMAT].lower())
    if "%" in code:
        return Kind.PERCENT
    if re.search("[hs]", code) and not re.search("[dy]", code):
        return Kind.TIME
    return Kind.DATE if re.search("[dmy]", code) else None


def _cell_at(letters: str, row: str) -> tuple[int, int]:
    return int(row), sum((ord(one) - 64) * 26**at for at, one in enumerate(reversed(letters)))


def _file_of(path: str) -> str:
    # The slash tells it from a sheet's name, which cannot hold one.
    return f"/{PurePosixPath(path).name.lower()}"


def _count(given: dict[str, str], name: str) -> int:
    return max(int(given.get(name, 1)), 1)


def _refuse_entity(*_: object) -> None:
    raise Refusal(DAMAGED)
