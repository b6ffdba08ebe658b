import pytest

from dice.errors import Refusal
from dice.games.tables import read_table

D66 = [10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)]


def read(pasted, roll=""):
    table = read_table("Loot", pasted, roll)
    return table.roll, [(low, high, row.text) for low, high, row in table.rows.rows]


@pytest.mark.parametrize(
    "pasted",
    [
        "1 Rope\n2-3 3 torches\n4 A map",
        "1. Rope\n2–3. 3 torches\n4. A map",
        "1: Rope\r\n2 – 3: 3 torches\r\n\r\n4: A map\r\n",
        "1) Rope\n2 to 3) 3 torches\n4) A map",
        "1 - Rope\n2-3 - 3 torches\n4 - A map",
        "1,Rope\n2-3, 3 torches\n4,A map",
        "d4\tResult\n1\tRope\n2-3\t3 torches\n4\tA map",
        "What you find\nRoll Result\n01 Rope\n02-03 3 torches\n04 A map",
        "Loot (1d4)\n1\xa0Rope\n2-3\xa03 torches\n4+ A map",
        "| d4 | Result |\n|---|---|\n| 1 | Rope |\n| 2-3 | 3 torches |\n| 4 | A map |",
        "1\nRope\n2-3 3\ntorches\n4\nA map",
        "1. Rope\n2-3.\n3 torches\n4. A\n   map",
        "4 A map\n2-3 3 torches\n1 Rope",
    ],
)
def test_rows_read_as_they_are_copied(pasted):
    dice, rows = read(pasted)
    assert dice in ("1d4", "d4")
    assert rows == [(1, 1, "Rope"), (2, 3, "3 torches"), (4, 4, "A map")]


@pytest.mark.parametrize(
    ("pasted", "dice", "ranges"),
    [
        ("01-15 A\n16-95 B\n96-00 C", "1d100", [(1, 15), (16, 95), (96, 100)]),
        ("01-99 A\n00 B", "1d100", [(1, 99), (100, 100)]),
        ("00-49 A\n50-99 B", "1d100-1", [(0, 49), (50, 99)]),
        ("d100\n00-49 A\n50-99 B", "d100-1", [(0, 49), (50, 99)]),
        ("1-8 A\n9-0 B", "1d10", [(1, 8), (9, 10)]),
        ("1-9 A\n0 B", "1d10", [(1, 9), (10, 10)]),
        ("2-6 A\n7-12 B", "2d6", [(2, 6), (7, 12)]),
        ("3-9 A\n10-18 B", "3d6", [(3, 9), (10, 18)]),
        ("11-36 A\n41-66 B", "d66", [(11, 36), (41, 66)]),
        ("2d10\n2-9 A\n10-20 B", "2d10", [(2, 9), (10, 20)]),
        ("2d6\n6 or less A\n7-9 B\n10+ C", "2d6", [(6, 6), (7, 9), (10, 10)]),
        ("2d6\n6- A\n7-9 B\n10+ C", "2d6", [(6, 6), (7, 9), (10, 10)]),
        ("1d6-3\n-2 to -1 A\n0 B\n1-3 C", "1d6-3", [(-2, -1), (0, 0), (1, 3)]),
        ("1-6 A", "1d6", [(1, 6)]),
        ("\n".join(f"{at} A" for at in D66), "d66", [(at, at) for at in D66]),
        ("d66\n" + "A\n" * 36, "d66", [(at, at) for at in D66]),
        ("2d4:\n" + "A\n" * 7, "2d4", [(at, at) for at in range(2, 9)]),
        ("Weather (d2)\nRain\nSun", "d2", [(1, 1), (2, 2)]),
        ("d2 Weather\nRain\nSun", "d2", [(1, 1), (2, 2)]),
    ],
)
def test_the_dice_follow_from_the_ranges_or_the_heading(pasted, dice, ranges):
    found, rows = read(pasted)
    assert (found, [row[:2] for row in rows]) == (dice, ranges)


@pytest.mark.parametrize(
    "lines",
    [
        ["A dragon"],
        ["3 goblins"],
        ["3 goblins", "2 orcs", "5 rats"],
        ["2 orcs", "3 goblins", "A dragon"],
        ["1 torch", "3 rations", "50 feet of rope"],
        ["A dragon", "3 goblins", "12 rats"],
        ["1d4", "1d6", "1d8"],
        ["1d2 goblins", "A dragon", "A troll"],
        ["10", "20", "50"],
    ],
    ids=", ".join,
)
def test_lines_with_no_numbers_are_equally_likely(lines):
    rows = [(at, at, line) for at, line in enumerate(lines, 1)]
    assert read("\n".join(lines)) == (f"1d{len(lines)}", rows)
    assert read("\n".join(f"- {line}" for line in lines)) == (f"1d{len(lines)}", rows)


def test_a_wrapped_line_may_begin_with_a_number():
    assert read("1 A band of\n12 goblins\n2 An ogre")[1][0] == (1, 1, "A band of 12 goblins")


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("", "no rows"),
        ("1 A\n2 B\n4 C", "Rows 2 and 4 leave out 3."),
        ("1-3 A\n5 B", "Rows 1-3 and 5 leave out 4."),
        ("1. A\n2. B\n4 C", "Rows 2 and 4 leave out 3."),
        ("1 A\n2 B\n2 C\n3 D", "Rows 2 and 2 both hold 2."),
        ("1-3 A\n3-4 B\n6 C", "Rows 1-3 and 3-4 both hold 3. Rows 3-4 and 6 leave out 5."),
        ("1-2 A\n6-3 B", "Row 6-3 runs backwards."),
        ("11-16 A\n22-66 B", "leave out 21."),
        ("2-9 A\n10-20 B", "does not say what to roll"),
        ("11-16 A\n17-20 B\n21-66 C", "does not say what to roll"),
        ("d8\n1-3 A\n4-6 B", "Its dice are d8, but its rows run from 1 to 6."),
        ("d6\nA\nB", "it has 2 rows for 6 totals"),
        ("1 A\n2 " + "B" * 301, "Row 2 holds at most 300"),
        ("A\n" * 1001, "at most 1,000 rows"),
        ("1 A\n2 B\u202e", "Row 2 cannot hold control"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_is_refused_by_row(pasted, cause):
    with pytest.raises(Refusal) as refusal:
        read(pasted)
    assert cause in str(refusal.value)
