"""A random table's file, as people save it."""

import io
import zipfile
from datetime import date
from xml.sax.saxutils import escape

import pytest

from bot.exchange.reading.results import Question
from bot.exchange.reading.table_file import rows_in
from dice.errors import Refusal
from dice.games.tables import read_table, rows_text

LOOT = "1d6", "1-3 Rope, frayed\n4-5 3 torches => Light+3\n6 A map"
CELLS = [["1-3", "Rope, frayed"], ["4-5", "3 torches", "=> Light+3"], [6, "A map"]]


def read(data, answer=""):
    table = read_table("Loot", rows_in(data.encode() if isinstance(data, str) else data, answer))
    return {"d6": "1d6"}.get(table.roll, table.roll), rows_text(table)


def zipped(parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as book:
        for name, content in parts.items():
            book.writestr(name, content)
    return packed.getvalue()


def xlsx(sheets, hidden=()):
    def cell(value):
        if isinstance(value, date):
            return f'<c s="1"><v>{(value - date(1899, 12, 30)).days}</v></c>'
        if isinstance(value, int):
            return f"<c><v>{value}</v></c>"
        return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'

    listed = links = ""
    parts = {
        "xl/styles.xml": '<styleSheet><cellXfs><xf/><xf numFmtId="16"/></cellXfs></styleSheet>'
    }
    for at, (name, rows) in enumerate(sheets.items(), 1):
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name="{name}" sheetId="{at}" state="{state}" r:id="s{at}"/>'
        links += f'<Relationship Id="s{at}" Target="worksheets/s{at}.xml" Type="{LINK}/worksheet"/>'
        data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        parts[f"xl/worksheets/s{at}.xml"] = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
    book = f'<Relationship Id="b" Target="xl/workbook.xml" Type="{LINK}/officeDocument"/>'
    return zipped(
        {
            **parts,
            "_rels/.rels": f"<Relationships>{book}</Relationships>",
            "xl/workbook.xml": f'<workbook xmlns:r="{LINK}"><sheets>{listed}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        }
    )


LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def ods(sheets):
    def cell(value):
        kind = 'office:value-type="string"'
        if isinstance(value, date):
            kind = f'office:value-type="date" office:date-value="{value}"'
        if isinstance(value, int):
            kind = f'office:value-type="float" office:value="{value}"'
        return f"<table:table-cell {kind}><text:p>{escape(str(value))}</text:p></table:table-cell>"

    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for name, rows in sheets.items()
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:spreadsheet>{tables}</office:spreadsheet>",
        }
    )


@pytest.mark.parametrize(
    "text",
    [
        LOOT[1],
        "Loot\r\n1-3\tRope,\r\nfrayed\r\n4-5\t3 torches => Light+3\r\n6\tA map\r\n",
        '1-3,"Rope, frayed"\n4-5,3 torches,=> Light+3\n6,A map',
        'Roll,Result,Changes\n1-3,"Rope,\nfrayed",\n4-5,3 torches,Light+3\n6,A map,\n,,\n',
        "sep=;\n20 Loot;;\nd6;Result;Changes\n1-3;Rope, frayed;\n4-5;3 torches;Light+3\n6;A map;",
        "Dice: 1d6\t\t\n1-3\tRope\tfrayed\n4-5\t3 torches\t=> Light+3\n6\tA map\t",
        "From,To,Item,State,Changes\n1,3,Rope,frayed,\n4,5,3 torches,,Light+3\n6,,A map,,",
        "1.0,3.0,Rope,frayed\n4.0,5.0,3 torches,=> Light+3\n6.0,6.0,A map,",
        ',Changes,Result,Roll\n0,,"Rope, frayed",1-3\n1,Light+3,3 torches,4-5\n2,,A map,6',
        "Roll;Result;Roll;Result\n1-3;Rope, frayed;6;A map\n4-5;3 torches => Light+3;;",
        "3-Jan,Rope,frayed\n5-Apr,3 torches,=> Light+3\n6,A map,",
        "01.03.2027;Rope;frayed\n04. Mai;3 torches;=> Light+3\n6;A map;",
        "# Loot\n\n| d6 | Result | Changes |\n|:-:|---|---|\n| **1-3** | Rope, frayed | |\n"
        "| 4-5 | 3 torches | Light+3 |\n| 6 | A map | |",
    ],
)
def test_text_files_read_like_the_clean_form(text):
    assert read(text) == read(text.encode("utf-16")) == LOOT


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Rope, frayed\nOil, rancid", ["Rope, frayed", "Oil, rancid"]),
        ("Rope; frayed\nOil; rancid", ["Rope; frayed", "Oil; rancid"]),
        ("Name,State\nRope,frayed\nOil,rancid", ["Rope, frayed", "Oil, rancid"]),
        ("Name, State\nRope, frayed\nOil, rancid", ["Rope, frayed", "Oil, rancid"]),
        ("Dagger,1d4\nSword,1d8", ["Dagger, 1d4", "Sword, 1d8"]),
        ("1,Roll\n2,Item", ["Roll", "Item"]),
        ('"Rope, frayed"\nOil', ["Rope, frayed", "Oil"]),
        ("1,000 gp\n2,000 gp", ["1,000 gp", "2,000 gp"]),
        ("Cr10,000\nCr20,000", ["Cr10,000", "Cr20,000"]),
        ("1,1000,Low passage\n2,5000,Blade", ["1000, Low passage", "5000, Blade"]),
        ('1\t"Help," she says\n2\tOil', ['"Help," she says', "Oil"]),
        ("# Loot\n\n- Rope\n- **Oil**", ["Rope", "Oil"]),
    ],
)
def test_commas_and_marks_in_a_row_are_kept_for_what_they_are(text, rows):
    assert read(text) == ("1d2", f"1 {rows[0]}\n2 {rows[1]}")


@pytest.mark.parametrize("book", [xlsx, ods])
def test_a_workbook_reads_like_the_clean_form(book):
    dated = [[date(2027, 3, 1), "Rope", "frayed"], [date(2027, 4, 5), *CELLS[1][1:]], CELLS[2]]
    for rows in (CELLS, [["Loot"], [], ["Roll", "Result"], *dated]):
        assert read(book({"Empty": [], "Loot": rows})) == LOOT


def test_a_hundred_may_be_saved_as_zero_or_a_range_as_a_year():
    assert read(xlsx({"A": [[1, 95, "A"], [96, 0, "B"]]})) == ("1d100", "1-95 A\n96-100 B")
    rows = [[date(1950, 1, 1), "A"], ["51-00", "B"]]
    assert read(xlsx({"A": rows})) == ("1d100", "1-50 A\n51-100 B")


def test_of_several_sheets_in_view_the_referee_picks_one():
    data = xlsx({"Notes": [["Rain"]], "Old": [["Sun"]], "Loot": CELLS}, hidden=["Old"])
    question = rows_in(data, "")
    assert [one.label for one in question.answers] == ["Notes", "Loot"]
    assert read(data, question.answers[1].key) == LOOT


def test_a_file_that_is_not_unicode_asks_for_its_spelling():
    data = "1;Épée\n2;Bière".encode("cp1252")
    assert isinstance(rows_in(data, ""), Question)
    assert read(data, "cp1252") == ("1d2", "1 Épée\n2 Bière")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7\n1 0 obj", "copy its text and paste"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "copy its text and paste"),
        (b"{\\rtf1 1 Rope}", "copy its text and paste"),
        (xlsx({f"S{at}": CELLS for at in range(26)}), "over 25 sheets"),
        ("1,A\n" * 5000, "at most 1,000 rows"),
        (xlsx({"A": []}), "no rows"),
        (xlsx({"A": [[date(2027, 1, 3), "A"], [5, "B"]]}), "Row 1 of the file has the date"),
        (xlsx({"A": [[date(2027, 1, 6), "A"]]}), "like 1 to 3"),
        (xlsx({"A": [[1, date(2027, 2, 5)], [2, "B"]]}), "Row 1 of the file has 2027-02-05"),
        ("1,#NAME?\n2,Blade", "with an apostrophe first"),
        ("1,A\n2,B\n,C\n3,D", "Row 3 of the file has nothing for its number"),
        ("1,A\n2,B\n3,C\nTotal,3", "Row 4 of the file has “Total”"),
        ("Roll,Item\nn/a,A\n2-6,B\n7-12,C", "Row 2 of the file has “n/a”"),
        ("Roll,Item\n1E+00,A\n2E+00,B", "Row 2 of the file has “1E+00”"),
        ("From,To,Item\n1,3,\n4,6,", "Row 1 needs something"),
        ("From,To,Item\n,3,A\n4,6,B", "Row 2 of the file has nothing"),
        ("From,To,Item\n1,3,A\n5,6,B", "leave out 4"),
        ('1,A\n2,"B\n3,C', "Row 2: A quotation mark"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "file",
)
def test_a_file_that_could_be_misread_is_refused(data, cause):
    with pytest.raises(Refusal) as refusal:
        read(data)
    assert cause in str(refusal.value)


def test_a_bare_amount_beside_other_columns_keeps_its_heading():
    rows = rows_in(b"d100,CP,SP\n01-30,5d6,\n31-00,,4d6\n", "")
    assert [row.text for *_, row in read_table("T", rows).rows.rows] == ["cp: 5d6", "sp: 4d6"]
