"""EXP's `Play`: the figures that rolls can name, HPS as a tracker, and the buttons of a fight."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dice.character.scores import check_score
from dice.character.sheet import Change, Sheet
from dice.character.traits import Tracker
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.ruleset_parts import ButtonAction, Play, Trackers
from dice.rulesets.exp import actions
from dice.rulesets.exp.condition import Body
from dice.rulesets.exp.method import BOUNDS
from dice.rulesets.exp.wounds import (
    Wounds,
    condition,
    derive,
    edit,
    forget_steps,
    headline,
    state,
    units_to_live,
)
from dice.wording import counted


def _unable(sheet: Sheet) -> str:
    return "" if (now := state(sheet)) == "fine" else now


def _figures(sheet: Sheet) -> dict[str, int | str | None]:
    found = derive(sheet)
    return {
        "Move": found["move"],
        "Wate": found["wate"] and int(found["wate"]),
        "Shock": found["shock"],
        "Recovery": found["recovery"],
        "Recovery Duration": found["recovery_units"],
        "Dies At": found["dies_at"],
    }


def _trackers(sheet: Sheet) -> dict[str, Tracker]:
    return {"HPS": Tracker(Wounds.of(sheet).now.hps, sheet.scores["HPS"])}


def _move(tray: DiceTray, sheet: Sheet, name: str, by: int) -> Change:
    moved = actions.heal(tray, sheet, by) if by > 0 else actions.damage(tray, sheet, -by)
    now = _unable(moved.sheet)
    words = moved.words.replace(f" {headline(moved.sheet)}.", now and f" {now.capitalize()}.")
    return replace(moved, words=words)


def _set_maximum(sheet: Sheet, name: str, maximum: int | None) -> Sheet:
    if maximum is None:
        raise Refusal("Every persona has HPS, so they cannot be removed. Set them to a number.")
    check_score(name, maximum, BOUNDS[name])
    edited, now = edit(sheet, name, maximum), Wounds.of(sheet).now
    if "wounds" not in sheet.facts or maximum <= sheet.scores["HPS"]:
        return edited
    hps = now.hps + maximum - sheet.scores["HPS"]
    now = replace(now, hps=hps) if hps < 0 else replace(now, hps=hps, bleeding=False, carried=0)
    return Wounds(now, now, hits=Wounds.of(sheet).hits).onto(edited)


def _countdown(sheet: Sheet) -> str:
    match state(sheet):
        case "stunned" if units := _units_to_wait(sheet):
            return f"stunned for {counted(units, 'unit')}"
        case "dying":
            return f"dies in {counted(units_to_live(sheet), 'unit')}"
    return ""


def _units_to_wait(sheet: Sheet) -> int:
    return Body.of(sheet).units_to_wait(condition(sheet))


def _is(*states: str) -> Callable[[Sheet], bool]:
    return lambda sheet: state(sheet) in states


_REMEDIES = (
    ButtonAction(
        "recover",
        "Recover",
        "recover",
        actions.recover,
        _is("stunned"),
        lambda sheet: not _units_to_wait(sheet),
    ),
    ButtonAction("treat", "Treat", "treat", actions.treat, _is("dying")),
)
_WAITS = tuple(
    ButtonAction(
        f"wait-{units}",
        f"+{counted(units, 'unit')}",
        "wait",
        partial(actions.wait, units=units),
        _is("stunned", "dying"),
    )
    for units in (1, 5, 10)
)
_FIGHT_END = ButtonAction(
    "end-combat", "The stunned wake.", "end-combat", actions.end_combat, _is("stunned")
)

PLAY = Play(
    figures=_figures,
    trackers=Trackers(("HPS",), _trackers, _move, _set_maximum),
    hit=("HPS",),
    edit=edit,
    unable=_unable,
    countdown=_countdown,
    remedies=_REMEDIES,
    waits=_WAITS,
    fight_end=_FIGHT_END,
    forget_steps=forget_steps,
)
