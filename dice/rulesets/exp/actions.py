"""EXP in play: what its commands do, and the `Play` that gives those to /set and to buttons.

Each action refuses before it rolls, and tells what it changed.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dice.character.scores import check_score
from dice.character.sheet import Change, Sheet
from dice.character.traits import Tracker
from dice.creation.throws import Dice
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.games.game import Content, FightRules
from dice.ruleset_parts import ButtonAction, Play, Trackers
from dice.rulesets.exp.method import BOUNDS
from dice.rulesets.exp.wounds import (
    AMOUNT_LIMIT,
    STEPS_STORED,
    Body,
    Condition,
    Step,
    Wounds,
    condition,
    derive,
    edit,
    forget_steps,
    headline,
    prognosis,
    shock_is_due,
    state,
    units_to_live,
)
from dice.wording import counted, listed

D100 = Dice(1, 100)


def damage(tray: DiceTray, sheet: Sheet, amount: int) -> Change:
    _check_amount(amount, "Damage", " To give HPS back, heal.")
    now = _living(sheet)
    step = Step("damage", amount, hit=Wounds.of(sheet).hits + 1)
    words = f"Hit {step.hit}: {amount} damage."
    if shock_is_due(now, amount):
        step = step._replace(die=tray.roll(D100, "Shock").total)
        words += f" Shock roll {_verdict(step.die, Body.of(sheet).shock(now.hps - amount))}"
    return _take(sheet, step, words)


def heal(tray: DiceTray, sheet: Sheet, amount: int) -> Change:
    _check_amount(amount, "Healing", " To take HPS away, deal damage.")
    missing = sheet.scores["HPS"] - _living(sheet).hps
    if not missing:
        raise Refusal(f"There is nothing to heal: the persona has all {sheet.scores['HPS']} HPS.")
    capped = f" of the {amount} offered, up to the maximum" if amount > missing else ""
    return _take(sheet, Step("heal", amount), f"Healed {min(amount, missing)} HPS{capped}.")


def treat(tray: DiceTray, sheet: Sheet) -> Change:
    if not _living(sheet).bleeding:
        raise Refusal("The persona is not bleeding, so needs no treatment. To restore HPS, heal.")
    return _take(sheet, Step("treat"), "Treated: the bleeding stops.")


def wait(tray: DiceTray, sheet: Sheet, units: int) -> Change:
    _check_amount(units, "The wait")
    now, step = _living(sheet), Step("wait", units)
    words = "1 unit passes." if units == 1 else f"{units:,} units pass."
    if lost := now.hps - Body.of(sheet).after(now, step).hps:
        words += f" Bled {lost} HPS."
    return _take(sheet, step, words)


def recover(tray: DiceTray, sheet: Sheet) -> Change:
    body, now = Body.of(sheet), _living(sheet)
    if not now.stunned:
        raise Refusal(
            f"Only a stunned persona rolls to recover, and this one is {state(sheet)}. "
            "To restore HPS, heal."
        )
    if units := body.units_to_wait(now):
        raise Refusal(f"It is too soon to roll for recovery. Wait {counted(units, 'more unit')}.")
    die = tray.roll(D100, "Recovery").total
    words = f"Recovery roll {_verdict(die, body.recovery(now.hps))}"
    return _take(sheet, Step("recover", die=die), words)


def end_combat(tray: DiceTray, sheet: Sheet) -> Change:
    """End combat, which wakes a persona who is only stunned.

    It refuses nobody, so a whole party can be passed.
    """
    woken = " The stun wears off." if state(sheet) == "stunned" else ""
    return _take(sheet, Step("end-combat"), f"Combat ends.{woken}")


def reversible_hits(sheet: Sheet) -> dict[int, int]:
    """The damage of each hit that is recent enough to reverse, by its number, oldest first."""
    return {step.hit: step.amount for step in Wounds.of(sheet).steps if step.hit}


def reverse(tray: DiceTray, sheet: Sheet, hit: int | None = None) -> Change:
    """Run the fight again without one hit, by default the latest, on the dice it recorded."""
    body, wounds, recent = Body.of(sheet), Wounds.of(sheet), reversible_hits(sheet)
    if hit is None:
        hit = max(recent, default=wounds.hits)
    if hit not in recent:
        raise Refusal(_why_not(hit, wounds.hits, list(recent)))
    steps = tuple(step for step in wounds.steps if step.hit != hit)
    now = wounds.before
    for step in steps:
        if step.hit and not step.die and shock_is_due(now, step.amount):
            raise Refusal(
                f"Without hit {hit}, hit {step.hit} would have called for a shock roll that was "
                f"never made. Reverse hit {step.hit} first, then hit {hit}, and deal the "
                f"{step.amount} damage again."
            )
        now = body.after(now, step)
    reversed_ = replace(wounds, now=now, steps=steps).onto(sheet)
    return _told(reversed_, f"Hit {hit} ({recent[hit]} damage) is reversed.")


def _why_not(hit: int, hits: int, recent: list[int]) -> str:
    if not hits:
        return "The persona has taken no hit that can be reversed."
    cause = f"There is no hit {hit}."
    if 1 <= hit <= hits:
        cause = (
            f"Hit {hit} was reversed already, is more than {STEPS_STORED} actions old, or came "
            "before an edit of CON or HPS."
        )
    way_on = f"Choose hit {listed(recent[-10:], 'or')}." if recent else "Heal the damage instead."
    return f"{cause} {way_on}"


def _check_amount(amount: int, what: str, otherwise: str = "") -> None:
    if not 1 <= amount <= AMOUNT_LIMIT:
        hint = otherwise if amount < 0 else ""
        raise Refusal(f"{what} must be from 1 to {AMOUNT_LIMIT:,}, not {amount}.{hint}")


def _living(sheet: Sheet) -> Condition:
    if state(sheet) == "dead":
        raise Refusal(
            "The persona is dead. If that was a mistake, a referee can reverse the hit or "
            "correct the score."
        )
    return condition(sheet)


def _verdict(die: int, target: int) -> str:
    return f"{die}, needing under {target}: {'made' if die < target else 'failed'}."


def _take(sheet: Sheet, step: Step, words: str) -> Change:
    wounds = Wounds.of(sheet)
    now = Body.of(sheet).after(wounds.now, step)
    taken = Wounds(now, wounds.before, (*wounds.steps, step), max(wounds.hits, step.hit))
    return _told(taken.onto(sheet), words)


def _told(sheet: Sheet, words: str) -> Change:
    return Change(sheet, f"{words} {headline(sheet)}. {prognosis(sheet)}".strip())


def _unable(sheet: Sheet) -> str:
    return "" if (now := state(sheet)) == "fine" else now


_FIGURE_KEYS = {
    "Move": "move",
    "Wate": "wate",
    "Shock": "shock",
    "Recovery": "recovery",
    "Recovery Duration": "recovery_units",
    "Dies At": "dies_at",
}


def _figure(key: str, sheet: Sheet) -> int | None:
    value = derive(sheet)[key]
    return None if value is None else int(value)


def _trackers(sheet: Sheet) -> dict[str, Tracker]:
    return {"HPS": Tracker(condition(sheet).hps, sheet.scores["HPS"])}


def _move(tray: DiceTray, sheet: Sheet, name: str, by: int) -> Change:
    moved = heal(tray, sheet, by) if by > 0 else damage(tray, sheet, -by)
    now = _unable(moved.sheet)
    words = moved.words.replace(f" {headline(moved.sheet)}.", now and f" {now.capitalize()}.")
    return replace(moved, words=words)


def _set_maximum(sheet: Sheet, name: str, maximum: int | None) -> Sheet:
    if maximum is None:
        raise Refusal("Every persona has HPS, so they cannot be removed. Set them to a number.")
    check_score(name, maximum, BOUNDS[name])
    edited, now = edit(sheet, name, maximum), condition(sheet)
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
        recover,
        _is("stunned"),
        lambda sheet: not _units_to_wait(sheet),
        takes_turn=True,
    ),
    ButtonAction("treat", "Treat", "treat", treat, _is("dying")),
)
_WAITS = tuple(
    ButtonAction(
        f"wait-{units}",
        f"+{counted(units, 'unit')}",
        "wait",
        partial(wait, units=units),
        _is("stunned", "dying"),
    )
    for units in (1, 5, 10)
)
_FIGHT_END = ButtonAction(
    "end-combat", "The stunned wake.", "end-combat", end_combat, _is("stunned")
)

_CHECKED = ("AWE", "CHA", "CON", "DEX", "INT", "MSTR", "PSTR")
_ROLLS = {name: f"d20<={{{name}}}" for name in _CHECKED} | {"Initiative": "d20+{DEX|10}+{Level|1}"}

PLAY = Play(
    figures={name: partial(_figure, key) for name, key in _FIGURE_KEYS.items()},
    content=Content(rolls=_ROLLS),
    fight=FightRules(reroll=True),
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
