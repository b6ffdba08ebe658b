"""Workbooks, and their limits."""

import io
import random
import struct
import zipfile

import pytest

from dice.errors import Refusal
from tests.bot.exchange.reading.test_table_reader import gist, read, traits
from tests.bot.exchange.samples import brought

SHEET = "xl/worksheets/sheet2.xml"
FLOAT = 'office:value-type="float" office:value="1"'


def changed(kind, part, old, new, book="crew"):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(brought(f"{book}.{kind}"))) as before,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as after,
    ):
        assert old.encode() in before.read(part)
        for name in before.namelist():
            data = before.read(name)
            after.writestr(name, data.replace(old.encode(), new.encode()) if name == part else data)
    return packed.getvalue()


def xlsx_with(rows):
    return changed("xlsx", SHEET, "</sheetData>", f"{rows}</sheetData>")


def ods_with(rows, columns, cell, text="1"):
    return changed(
        "ods",
        "content.xml",
        "</office:spreadsheet>",
        f'<table:table table:name="More"><table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" {cell}><text:p>{text}'
        "</text:p></table:table-cell></table:table-row></table:table></office:spreadsheet>",
    )


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_the_sheet_with_the_table_is_read_and_the_others_are_named(kind):
    data = brought(f"crew.{kind}")
    assert gist(data) == [
        ("Łukasz", "traveller", 7, 8, 9, 10, 6, 11),
        ("美咲", "traveller", 2, 3, 4, 5, 12, 13),
    ]
    reading = read(data)
    assert (reading.left_out, reading.cautions) == (["sheet “Loot”"], [])
    assert reading.arrivals[0].place == "Row 4, “Łukasz”"
    assert [(one.name, one.value) for one in reading.arrivals[0].traits] == [("Credits", 1200)]


def test_a_date_is_pointed_out():
    old = 'office:value-type="float" office:value="1200"'
    data = changed(
        "ods", "content.xml", old, 'office:value-type="date" office:date-value="2026-07-09"'
    )
    assert "Row 4 holds a date" in read(data).cautions[0]


def test_an_id_that_was_stored_as_a_number_is_refused():
    with zipfile.ZipFile(io.BytesIO(brought("crew.ods"))) as book:
        old = book.read("content.xml").decode()
    new = old.replace("Credits", "Player ID").replace('"1200"', '"123456789012345678"')
    with pytest.raises(Refusal, match=r"Row 4.*rounded"):
        read(changed("ods", "content.xml", old, new))


def marked(old, new, part="xl/worksheets/sheet1.xml"):
    return changed("ods" if part == "content.xml" else "xlsx", part, old, new, "marked")


@pytest.mark.parametrize(
    "after",
    [
        "",
        '<dataValidations><dataValidation type="list" sqref="M2"><formula1>"a,b"</formula1>'
        "</dataValidation></dataValidations>",
        '<conditionalFormatting sqref="C2"><cfRule type="cellIs"><formula>900</formula></cfRule>'
        "</conditionalFormatting>",
    ],
    ids=["footer", "drop-down", "conditional format"],
)
def test_what_follows_a_last_cell_of_text_is_no_damage(after):
    end = "</sheetData>"
    assert (
        len(gist(changed("xlsx", "xl/worksheets/sheet1.xml", end, end + after, "page-footer"))) == 3
    )


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_hidden_rows_merged_cells_percentages_and_errors(kind):
    data = brought(f"marked.{kind}")
    assert read(data).words == "Row 4, “Ghost”"
    without, with_it = (one.key for one in read(data).answers)
    reading = read(data, without)
    assert [(one.name, one.hidden) for one in reading.arrivals] == [
        ("Boss", True),
        ("Spy", True),
        ("Kell", False),
    ]
    assert reading.left_out == ["“Pay” in row 2 (the error #DIV/0!)", "1 hidden row"]
    assert traits(data, answer=with_it) == [
        {"Dodge": 45, "Ship": "Beowulf"},
        {"Dodge": 7, "Pay": 1200},
        {"Dodge": 100, "Ship": "Far"},
        {"Dodge": "12.5%", "Pay": 300, "Ship": "Scout"},
    ]


def test_a_formula_with_no_value_is_named():
    assert read(brought("uncalculated.xlsx"), "all").left_out == [
        "“Pay” in row 2 and 2 more (a formula that was saved with no value)",
        "“Ship” in row 3 (a formula that was saved with no value)",
    ]
    saved = ' office:value-type="float" office:value="1200" calcext:value-type="float">'
    data = marked(f"{saved}<text:p>1200</text:p>", ">", "content.xml")
    assert "“Pay” in row 3 (a formula that was saved with no value)" in read(data, "all").left_out
    last = marked("</sheetData>", '<row r="9"><c r="B9"><f>B2</f></c></row></sheetData>')
    with pytest.raises(Refusal, match="Row 9: “UPP” holds a formula"):
        read(last, "all")


def test_only_text_has_points_between_its_thousands():
    for cell, pay in (('t="n"><v>1.125', "1.125"), ('t="str"><v>20.000', 20_000)):
        assert traits(marked('t="n"><v>300', cell), answer="all")[3]["Pay"] == pay


def test_a_merged_range_makes_no_characters_of_its_own():
    assert [one.npc for one in read(marked("C2:C3", "C2:XFD1048576"), "all").arrivals] == [True] * 4
    named_alike = marked("C2:C3", "A2:A3")
    assert [row[0] for row in gist(named_alike, answer="all")] == ["Boss", "Boss", "Ghost", "Kell"]
    one_of_two_rows = marked('"C2:C3"/>', '"A2:A3"/><mergeCell ref="B2:B3"/>')
    reading = read(one_of_two_rows, "all")
    assert [one.name for one in reading.arrivals] == ["Boss", "Ghost", "Kell"]
    assert "row 3 (more of the character above)" in reading.left_out


@pytest.mark.parametrize(
    ("number_format", "value", "trait"),
    [
        ("0&quot;%&quot;", "45", 45),
        ("[Red]0 &quot;days&quot;", "45", 45),
        ("0.0%;[Red]-0.0%", "-0.1", -10),
        ("d/m", "46212", "2026-07-09"),
        ("[h]:mm", "0.0625", "1:30:00"),
        ("d/m", "-5", -5),
        ("d/m", "3000000", 3_000_000),
        ("d/m", "-1e300", "-1e+300"),
        ("[h]:mm", "1e18", "1e+18"),
        ("[h]:mm", "NaN", "nan"),
        ("d/m", "inf", "inf"),
    ],
)
def test_any_number_can_have_any_format(number_format, value, trait):
    styled = zipfile.ZipFile(io.BytesIO(marked('"0.0%"', f'"{number_format}"', "xl/styles.xml")))
    packed = io.BytesIO()
    with styled, zipfile.ZipFile(packed, "w") as book:
        for name in styled.namelist():
            book.writestr(name, styled.read(name).replace(b">0.125<", f">{value}<".encode()))
    assert traits(packed.getvalue(), answer="all")[3]["Dodge"] == trait


TEXT = 'office:value-type="string"'
TOO_LARGE = {
    "far corner": (lambda: xlsx_with('<row><c r="XFD1048576"><v>1</v></c></row>'), "1,000,000"),
    "far row": (lambda: xlsx_with('<row r="900000"><c><v>1</v></c></row>'), "row 900,000"),
    "long part": (lambda: xlsx_with(" " * 2**25), "32 MiB unpacked"),
    "repeated cells": (lambda: ods_with(10**6, 10**4, FLOAT), "1,000,000 cells"),
    "repeated text": (lambda: ods_with(1000, 100, TEXT, "x" * 4000), "32 MiB unpacked"),
    "merged text": (
        lambda: xlsx_with(
            f'<row r="9"><c r="A9" t="str"><v>{"x" * 4000}</v></c></row>'
            '<row r="20000"><c><v>1</v></c></row><mergeCell ref="A9:A20000"/>'
        ),
        "32 MiB",
    ),
    "repeated space": (lambda: ods_with(1, 1, TEXT, '<text:s text:c="999999999"/>'), "32 MiB"),
}


@pytest.mark.parametrize("kind", TOO_LARGE)
def test_a_small_file_that_unpacks_too_far_is_refused(kind):
    make, cause = TOO_LARGE[kind]
    data = make()
    assert len(data) < 50_000
    with pytest.raises(Refusal, match=cause):
        read(data)


def test_shared_text_counts_at_each_use():
    packed = io.BytesIO(xlsx_with("<row>" + '<c t="s"><v>0</v></c>' * 400 + "</row>"))
    with zipfile.ZipFile(packed, "a") as book:
        book.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'x' * 100_000}</t></si></sst>")
    with pytest.raises(Refusal, match="32 MiB unpacked"):
        read(packed.getvalue())


def test_a_header_that_understates_a_part_is_refused():
    data = xlsx_with(" " * 2**25)
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        size = struct.pack("<I", book.getinfo(SHEET).file_size)
    with pytest.raises(Refusal, match="damaged"):
        read(data.replace(size, struct.pack("<I", 1000)))


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_a_damaged_workbook_is_refused_or_reads_the_same(kind):
    rng, whole = random.Random(1), brought(f"crew.{kind}")
    for _ in range(150):
        data = bytearray(whole)
        data[rng.randrange(4, len(data))] ^= 1 << rng.randrange(8)
        try:
            found = gist(bytes(data))
        except Refusal:
            continue
        assert found == gist(whole)
