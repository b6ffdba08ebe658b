"""The buttons of an EXP fight, and a persona's state at its shortest."""

from collections.abc import Callable
from functools import partial

from dice.actions import ButtonAction
from dice.character.sheet import Sheet
from dice.rulesets.exp import play
from dice.rulesets.exp.condition import Body
from dice.rulesets.exp.wounds import condition, state, units_to_live
from dice.wording import counted


def state_in_fight(sheet: Sheet) -> str:
    match now := state(sheet):
        case "stunned" if units := _units_to_wait(sheet):
            return f"stunned for {counted(units, 'unit')}"
        case "dying":
            return f"dies in {counted(units_to_live(sheet), 'unit')}"
    return "" if now == "fine" else now


def _units_to_wait(sheet: Sheet) -> int:
    return Body.of(sheet).units_to_wait(condition(sheet))


def _is(*states: str) -> Callable[[Sheet], bool]:
    return lambda sheet: state(sheet) in states


REMEDIES = (
    ButtonAction(
        "recover",
        "Recover",
        "recover",
        play.recover,
        _is("stunned"),
        lambda sheet: not _units_to_wait(sheet),
    ),
    ButtonAction("treat", "Treat", "treat", play.treat, _is("dying")),
)
WAITS = tuple(
    ButtonAction(
        f"wait-{units}",
        f"+{counted(units, 'unit')}",
        "wait",
        partial(play.wait, units=units),
        _is("stunned", "dying"),
    )
    for units in (1, 5, 10)
)
FIGHT_END = ButtonAction(
    "end-combat", "The stunned wake.", "end-combat", play.end_combat, _is("stunned")
)
