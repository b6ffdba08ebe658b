from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest

from dice.errors import Refusal
from dice.games.tables import read_table, rows_text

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


JOBS = [f"{first}{last}" for first in "BCDFGHLMPR" for last in ("aker", "ellman", "ower", "u", "y")]
D100 = [(2 * at + 1, 2 * at + 2, job) for at, job in enumerate(JOBS)]
D20 = [(at, at, job) for at, job in enumerate(JOBS[:20], 1)]


def printed(rows):
    if len(rows) == len(D20):
        return [f"{low} {text}" for low, _, text in rows]
    return [f"{low:02}–{high % 100:02} {text}" for low, high, text in rows]


@pytest.mark.parametrize("rows", [D20, D100], ids=["d20", "d100"])
@pytest.mark.parametrize(
    ("wrapped", "text"),
    [
        ("A purse of\n10 gp", "A purse of 10 gp"),
        ("A purse of\n21 gp", "A purse of 21 gp"),
        ("A purse of\n1 gp and\n2 sp", "A purse of 1 gp and 2 sp"),
        ("A chest of\n1,000 gp", "A chest of 1,000 gp"),
        ("A band of\n2d6 goblins", "A band of 2d6 goblins"),
        ("A band of\n2-5 goblins", "A band of 2-5 goblins"),
        ("A pedlar with a tray that holds\n3 Potions", "A pedlar with a tray that holds 3 Potions"),
        ("A sleeping gob-\nlin", "A sleeping goblin"),
        ("A sleeping gob\xad\nlin", "A sleeping goblin"),
        ("A half-\nelf and a Were-\nRat", "A half-elf and a Were-Rat"),
        ("A ﬂask of ﬁne cof\xadfee", "A flask of fine coffee"),
        ("Roll\nd100 twice", "Roll d100 twice"),
        ("\nRope", "Rope"),
        ("\n10 torches", "10 torches"),
        ("Rope\n147", "Rope"),
        ("Rope\n10", "Rope"),
        ("Rope\nPage 12", "Rope"),
        ("Rope\n12\nTrades (continued)\nRoll Trade", "Rope"),
        ("A coil of rope as long as a\n147\nRoll Trade\nship", "A coil of rope as long as a ship"),
    ],
    ids=lambda text: text[:20],
)
def test_a_row_from_a_page_reads_whole_wherever_it_is(rows, wrapped, text):
    # Beside the row of the same number, these could be rows, and are refused.
    unclear = {"21 gp": [19], "3 Potions": [1, 2], "10 torches": [9]}.get(
        wrapped.split("\n")[-1], []
    )
    for at in set(range(len(rows))).difference(unclear * (rows is D20)):
        before, (low, high, _), after = rows[:at], rows[at], rows[at + 1 :]
        pasted = "\n".join(
            ["Trades", "Roll Trade", *printed([*before, (low, high, wrapped), *after])]
        )
        assert read(pasted) == (f"1d{rows[-1][1]}", [*before, (low, high, text), *after])


@pytest.mark.parametrize("rows", [D20, D100], ids=["d20", "d100"])
@pytest.mark.parametrize("height", [1, 5, 7, 10, 17])
@pytest.mark.parametrize("gap", [" ", "\t"])
def test_columns_side_by_side_are_one_table(rows, height, gap):
    down = [gap.join(printed(rows)[at::height]) for at in range(height)]
    across = [gap.join(printed(rows)[at : at + height]) for at in range(0, len(rows), height)]
    for lines in (down, across):
        assert read("\n".join(["Roll Trade Roll Trade", *lines]))[1] == rows


def test_columns_go_on_over_a_page():
    lines = printed(D20)
    pages = [
        "\n".join(f"{lines[at]} {lines[at + 5]}" for at in range(top, top + 5)) for top in (0, 10)
    ]
    assert read("Trades\n" + "\n147\nTrades\n".join(pages)) == ("1d20", D20)


@pytest.mark.parametrize(
    "above", ["20 Trades", "147\nTrades", "Trades\nWho is\nthe one that\nyou meet\non the road?"]
)
def test_what_is_above_the_rows_is_no_row(above):
    assert read("\n".join([above, *printed(D20)])) == ("1d20", D20)


@pytest.mark.parametrize(
    "texts",
    [
        ["+1 Str", "Ship's Boat", "Gun Combat-1", "Cr10,000", "-1 Soc", "—"],
        ["1000", "5000", "5000", "10000", "20,000", "50000"],
        ["Gain 7 gold", "Gain 8 gold", "Gain 9 gold", "Lose 10 gold", "Rest", "Flee"],
        ["7 Dwarves", "8 Elves", "9 Men", "10 Orcs", "11 Rats", "12 Bats"],
    ],
    ids=lambda texts: texts[0],
)
def test_numbers_in_a_careers_rows_are_its_text(texts):
    rows = [(at, at, text) for at, text in enumerate([*texts, "10000"], 1)]
    lines = [f"{at} {text}" for at, _, text in rows]
    assert read("\n".join(lines[:6])) == ("1d6", rows[:6])
    with pytest.raises(Refusal, match="does not say what to roll"):
        read("\n".join(lines))
    assert read("\n".join(["1D Benefit", *lines])) == ("1d6", rows)


def test_a_cell_to_a_line_reads_as_rows():
    rows = [(at, at, f"{at}000") for at in range(1, 7)]
    assert read("\n".join(f"{at}\n{text}" for at, _, text in rows)) == ("1d6", rows)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([*printed(D100)[:36], "73 Cook"], "from 1 to 73, which does not say what to roll"),
        ([*printed(D100)[:36], "73"], "from 1 to 73, which does not say what to roll"),
        ([f"{at:02} Cook" for at in range(1, 74)], "like Dice: 2d10"),
        (["1-3 A", "4-7 B"], "like Dice: 2d10"),
        (["Dice: 1d100", *printed(D100)[:36]], "Its dice are 1d100, but its rows run from 1 to 72"),
        (["Roll 1d4 times", *printed(D20)], "Its dice are 1d4, but its rows run from 1 to 20"),
        ([*printed(D20), "21 gp"], "from 1 to 21, which does not say"),
        (["1 A", "2 A tray of", "3 Potions", "3 C", "4 D"], "Rows 3 and 3 both hold 3."),
        (["1 a", "2 b", "3 c", "4 d", "6 e", "7 f", "8 g"], "Rows 4 and 6 leave out 5."),
        (["1 A jewel that a fence would buy for", "500", "2 B"], "Row 1 has 500 on a line"),
        (["1 A 4 D", "2 Big 5 Old", "elf", "3 C 6 F"], "row 2 seems to hold rows side by side"),
        (["01-10 A", "11-20 B", "31-00 goblins"], "leave out 21."),
        (["1 A", "2 B", "144 Chapter Seven", "3 C", "4 D"], "Rows 4 and 144 leave out 5."),
        (["1 A 1 D", "2 B 2 E", "3 C 3 F"], "row 1 seems to hold rows of several tables"),
    ],
    ids=lambda value: value[-1][:20],
)
def test_a_page_that_could_be_misread_is_refused(lines, cause):
    with pytest.raises(Refusal) as refusal:
        read("\n".join(lines))
    assert cause in str(refusal.value)


def test_a_list_with_bullets_may_have_a_title_and_wrapped_lines():
    assert read("Loot\n• A long\nrope\n• Oil") == ("1d2", [(1, 1, "A long rope"), (2, 2, "Oil")])


def test_colons_keep_a_line_as_one_row():
    assert read("1: A 3 C\n2: B 4 D") == ("1d2", [(1, 1, "A 3 C"), (2, 2, "B 4 D")])


def test_a_first_line_gives_the_dice_unless_they_are_given():
    pasted = "Dice: 2d6+{Int.mod}\n2-6 A\n7-12 B"
    assert read(pasted) == ("2d6+{Int.mod}", [(2, 6, "A"), (7, 12, "B")])
    assert read(pasted, "3d4") == ("3d4", [(2, 6, "A"), (7, 12, "B")])


def test_rows_are_written_as_a_referee_would_edit_them():
    table = read_table("Loot", "2d6\n6- Rats\n7–9. Oil=>Oil+2\n10+ => HP-1")
    assert rows_text(table) == "6 or less Rats\n7-9 Oil => Oil+2\n10+ => HP-1"


WORDS = [
    *("Rope", "rope", "gob-", "2d6", "d6", "[[1d4]]", "=>", "HP-1", "|", "-", "—", ":", "Dice:"),
    *(
        "to",
        "or more",
        "-1",
        "+1",
        "0",
        "00",
        "1",
        "2",
        "3",
        "4:",
        "5.",
        "7",
        "2-5",
        "1,000",
        "Page",
    ),
]


def any_paste(random):
    lowest, highest, roll = random.choice(
        [
            *[(1, 1, ""), (1, 4, ""), (1, 6, ""), (2, 12, ""), (0, 99, ""), (11, 66, "")],
            *[(-2, 3, "1d6-3"), (-9, -4, "1d6-10"), (5, 5, "1d6"), (6, 10, "2d6"), (1, 7, "1d6")],
            *[(0, 9, "1d10"), (0, 15, "2d6+{Int.mod}"), (11, 66, "d66"), (1, 66, "")],
        ]
    )
    totals = D66 if lowest == 11 else range(lowest, highest + 1)
    share, mark = random.choice([0, 0.3, 1]), random.choice([" ", ": ", ". ", "\t", None])
    lows = [0, *(at for at in range(1, len(totals)) if random.random() < share), len(totals)]
    lines = []
    for at, end in pairwise(lows):
        low, high = totals[at], totals[end - 1]
        number = low if low == high else f"{low} to {high}"
        text = " ".join(random.choices(WORDS, k=random.randint(1, 4)))
        lines.append(f"{number}{mark}{text}" if mark else f"- {text}")
    return "\n".join(lines), roll


def test_every_table_reads_back_from_its_rows():
    random, tables = Random(24), []
    for _ in range(1500):
        with suppress(Refusal):
            tables.append(read_table("Loot", *any_paste(random)))
    assert len(tables) > 800
    for table in tables:
        written = rows_text(table)
        assert read_table("Loot", written, table.roll) == table
        assert read_table("Loot", f"Dice: {table.roll}\n{written}") == table


def test_a_dash_that_parts_the_other_rows_makes_no_range():
    assert read("1 - Rats\n2 - Bats\n3 - Orcs\n4 - 100 gp")[1][-1] == (4, 4, "100 gp")
    assert read("1 - Rats\n2 - Bats\n3 - Orcs\n4 - 6 - Elves")[1][-1] == (4, 6, "Elves")


def test_counts_that_happen_to_fill_a_die_are_asked_about():
    with pytest.raises(Refusal, match="begin each with a dash"):
        read("2 goblins\n3 orcs\n4 wolves\n1 ogre")
