"""What holds for messages whatever the command: examples, links, readings and cuts."""

import pytest

from bot.interactions.text import clip, size
from tests.harness.cast import enter

ORDINARY = ["d20+5 15+", "2d6+Dex 8+", "d100<=45", "d20+5 adv", "2d6 boon 8+", "4d6 drop lowest"]


@pytest.mark.parametrize("typed", [*ORDINARY, "2d6ro1", "d20>10", "3d6km1", "d6/2", "d66"])
async def test_only_a_roll_that_is_not_plain_is_told_in_words(table, typed):
    await enter(table.ada, "traveller")
    roll = await table.ada.slash("roll", expression=typed)
    check = await table.referee.slash("group roll", expression=typed)
    assert not roll.private and "Group check" in check
    assert ("Read as" in roll) == ("Read as" in check) == (typed not in ORDINARY)


@pytest.mark.parametrize(
    ("text", "limit", "shown"),
    [
        ("Classic · Custom · arranged freely", 26, "Classic · Custom…"),
        ("Six throws, arranged freely", 21, "Six throws, arranged…"),
        ("Six throws\narranged freely", 15, "Six throws…"),
        ("A Supercalifragilistic", 10, "A Superca…"),
        ("😀😀😀", 5, "😀😀…"),
        ("ab😀", 3, "ab…"),
    ],
)
def test_text_is_cut_between_words(text, limit, shown):
    assert clip(text, limit) == shown and size(shown) <= limit


async def test_a_sheets_footer_holds_whole_parts(table):
    options = {"method": "custom", "roll": "3d6", "arrange": False, "min-total": 20}
    await table.ada.slash("classic roll", name="Kell", **options)
    sheet = await table.ada.slash("character show")
    assert "Classic · Custom" in sheet and "…" not in sheet.text.replace("Roll…", "")
