"""A second tap lands on whatever the first one put under the thumb. It must do nothing final."""

import random

import pytest

from dice import replay
from dice.creation.prompts.base import Answered
from dice.rulesets import RULESETS, ruleset_of
from storage.records import drafts
from tests.harness.sights import latest

FINAL_ACTIONS = {
    "abandoned",
    "roll-for",
    "new-try",
    "rest-rolled",
    "check-rest",
    "erased",
    "erased-at",
    "server-erased",
}

BACKWARD = ("Undo", "Reset", "Abandon", "Go back")

WALKS = [
    (ruleset.id, {"method": method.id} if len(ruleset.methods) > 1 else {}, ())
    for ruleset in RULESETS.values()
    for method in ruleset.methods
    if method.policy
] + [
    ("traveller", {"method": "safe-range"}, [1] * 48),
    ("matrix", {"reroll": True}, [1] * 18),
    ("matrix", {"range": "2-12", "third": "two-sets"}, ()),
    ("matrix", {"abilities": ",".join("ABCDEFGHIJKL")}, ()),
    # Minorly evolved, then normal with a major gift.
    ("rifts", {}, [3] * 32 + [7, 1, 1, 1]),
    ("rifts", {}, [3] * 32 + [50, 1]),
    *(("classic", {"method": "custom", "roll": "3d6", "sets": n}, ()) for n in (2, 6, 10, 15, 20)),
]


def rows_of(message):
    return [row["components"] for row in message.raw.components]


async def tap(member, message, button):
    """Press a button, and return those now in its row, counted from the top or the bottom."""
    before = rows_of(message)
    at = next(at for at, row in enumerate(before) if button in row)
    await member.press_id(message, button["custom_id"])
    after = rows_of(message)
    places = {at, len(after) - len(before) + at}
    under = [one for at, row in enumerate(after) if at in places for one in row]
    return [one for one in under if "label" in one and not one.get("disabled")]


async def is_final(table, button):
    """Judged by what the button would do, and not by how it is marked."""
    _, action, *arguments = button["custom_id"].split(":")
    if action != "move":
        return action in FINAL_ACTIONS
    database = table.club.bot.database
    draft = await database.read(table.id, lambda ledger: drafts.get(ledger, int(arguments[0])))
    prompt = replay.resume(
        ruleset_of(draft.rules).rule(draft.rules), draft.log, draft.pending
    ).prompt
    return isinstance(prompt.press(draft.moves, arguments[2]), Answered)


async def tap_safely(table, member, message, label):
    button = next(c for c in message.controls if c.get("label") == label and not c.get("disabled"))
    for under in await tap(member, message, button):
        assert not await is_final(table, under), f"{under['label']} is where {label} was"


@pytest.mark.parametrize(("ruleset", "options", "faces"), WALKS)
@pytest.mark.parametrize("wanders", [False, True])
async def test_no_method_puts_a_final_choice_under_the_last_tap(
    club, table, ruleset, options, faces, wanders
):
    club.dice.load(*faces)
    draft = await table.ada.slash(f"{ruleset} roll", **options)
    chance = random.Random(3)
    for _ in range(150):
        labels = draft.buttons
        if "Full log" in labels:
            return
        onward = [one for one in labels if not one.startswith(BACKWARD)]
        label = "Confirm" if "Confirm" in labels else chance.choice(onward)
        label = next((one for one in labels if one.startswith(("Rearrange", "Reroll"))), label)
        if wanders and chance.random() < 0.4:
            label = chance.choice([one for one in labels if one not in ("Reset", "Abandon it")])
        await tap_safely(table, table.ada, draft, label)
        await club.wait(seconds=2)
    raise AssertionError(f"Never finished: {draft}")


async def test_the_panel_puts_no_final_choice_under_the_last_tap(table):
    referee = table.referee
    board = await referee.slash("traveller group", method="full-rearrangement")
    await referee.press(board, "Referee")
    panel = latest(referee)
    await referee.choose(panel, "Add latecomers", table.ada, table.bram)
    await table.bram.press(board, "Roll")
    for player, labels in (
        (table.ada, ["Remove"]),
        (table.ada, ["Roll for them", "New try", "Roll for them", "New try", "Back"]),
        (table.bram, ["Finish for them", "New try", "Back", "Close", "Reopen"]),
        (table.bram, ["Back", "Roll for the rest", "Back", "Roll for the rest"]),
    ):
        await referee.choose(panel, "Absent player or new try", player)
        for label in labels:
            await tap_safely(table, referee, panel, label)
    await tap_safely(table, referee, panel, "Roll 2 characters")
    assert "2 of 2 finished" in board


async def test_erasing_is_not_confirmed_by_a_second_tap(table):
    await table.ada.slash("traveller roll")
    card = await table.ada.slash("privacy")
    await tap_safely(table, table.ada, card, "Erase my data")
    assert "Erase it all" in card.buttons


async def test_a_greyed_copy_of_the_last_key_stands_where_it_was_tapped(table):
    draft = await table.ada.slash("classic roll", method="standard-array")
    await table.ada.press(draft, "15", "14", "13", "12", "10")
    assert [row[0]["label"] for row in rows_of(draft)] == ["Confirm", "10", "Undo"]


async def test_a_second_tap_on_the_last_key_neither_undoes_nor_resets(table):
    draft = await table.ada.slash("matrix roll")
    while "Confirm" not in draft.buttons:
        before = rows_of(draft)
        label = next(one for one in draft.buttons if one[0].isdecimal())
        key = next(c for c in draft.controls if c.get("label") == label and not c.get("disabled"))
        await table.ada.press_id(draft, key["custom_id"])
    from_foot = len(before) - next(at for at, row in enumerate(before) if key in row)
    assert [one.get("disabled") for one in rows_of(draft)[-from_foot]] == [True]
