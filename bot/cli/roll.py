"""`rollwright roll`: roll dice in the terminal."""

import json
import re
from typing import Annotated, Any

import typer

from bot.cli.terminal import RICH, AsJson, Faces, console
from bot.fair_dice import fair_die
from dice import notation
from dice.errors import Refusal
from dice.notation.advice.other_rollers import advised
from dice.source import ScriptedDice
from dice.wording import quote


def roll(
    expression: Annotated[list[str], typer.Argument(help="Like 4d6k3, or '2d6+1 8+'.")],
    dice: Faces = None,
    label: Annotated[str, typer.Option(metavar="TEXT", help="What the roll is for.")] = "",
    as_json: AsJson = False,
) -> None:
    """Roll dice in the terminal."""
    if stray := next((word for word in expression if re.match("--[a-z]{2}", word)), None):
        raise Refusal(f"There is no option {quote(stray)}. Use --dice, --label or --json.")
    text = " ".join(expression)
    try:
        first, *others = notation.parse_all(text)
    except Refusal as refusal:
        raise advised(refusal, text) from None
    faces = None if dice is None else ScriptedDice.read(dice)
    results = notation.roll_all((first.labelled(label), *others), faces or fair_die)
    if faces:
        faces.check_all_used()
    if not as_json:
        for result in results:
            console().print(notation.render(result, RICH))
        return
    rolls = [_told(result) for result in results]
    print(json.dumps(_together(rolls) if others else rolls[0]))


def _told(result: notation.Result) -> dict[str, Any]:
    read = result.expression
    told: dict[str, Any] = {
        "expression": read.text,
        "label": read.label or None,
        "reading": read.reading,
        "cautions": read.cautions,
        "totals": result.totals,
        "dice": [[die._asdict() for die in outcome.dice] for outcome in result.outcomes],
    }
    if result.success is not None:
        told |= {"success": result.success, "margins": result.margins}
    if any(naturals := [outcome.natural for outcome in result.outcomes]):
        told["naturals"] = naturals
    return told


def _together(rolls: list[dict[str, Any]]) -> dict[str, Any]:
    """Several rolls in the shape of one, with each by itself under `rolls`.

    A list has an item for every total, which is null where that roll has none.
    """
    told: dict[str, Any] = {
        key: "; ".join(filter(None, (roll[key] for roll in rolls))) or None
        for key in ("expression", "label", "reading")
    }
    told["cautions"] = [caution for roll in rolls for caution in roll["cautions"]]
    for key in ("totals", "dice", "success", "margins", "naturals"):
        if any(key in roll for roll in rolls):
            told[key] = [it for roll in rolls for it in roll.get(key, [None] * len(roll["totals"]))]
    return told | {"rolls": rolls}
