"""A persona's state in play, as kept in the sheet's facts."""

from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Self

from dice.facts import has_keys, is_one_of, is_whole, require
from dice.rulesets.exp.condition import (
    ACTIONS,
    LONGEST_DURATION,
    UNITS_PER_BLEED,
    Body,
    Condition,
    Step,
)
from dice.sheet import Sheet
from dice.wording import counted, listed

VITAL = ("AWE", "CON", "DEX", "INT", "MSTR", "PSTR")
STEPS_KEPT = 50
AMOUNT_LIMIT = 9_999
_HITS_LIMIT = 10**9


@dataclass(frozen=True)
class Wounds:
    """The condition `now`, and the recent `steps` that led to it from `before`."""

    now: Condition
    before: Condition
    steps: tuple[Step, ...] = ()
    hits: int = 0

    @classmethod
    def of(cls, sheet: Sheet) -> Self:
        kept = sheet.facts.get("wounds")
        if kept is None:
            unhurt = Condition(sheet.scores["HPS"])
            return cls(unhurt, unhurt)
        steps = tuple(Step(*step) for step in kept["steps"])
        return cls(Condition(**kept["now"]), Condition(**kept["before"]), steps, kept["hits"])

    def onto(self, sheet: Sheet) -> Sheet:
        """The sheet with these wounds, less the steps that no reversal can need any more."""
        body, before, steps = Body.of(sheet), self.before, list(self.steps)
        while steps and (len(steps) > STEPS_KEPT or not steps[0].hit):
            before = body.after(before, steps.pop(0))
        kept = {
            "now": asdict(self.now),
            "before": asdict(before),
            "steps": [list(step) for step in steps],
            "hits": self.hits,
        }
        return replace(sheet, facts={**sheet.facts, "wounds": kept})


def state(sheet: Sheet) -> str:
    """One of fine, stunned, unconscious, dying and dead."""
    now = Wounds.of(sheet).now
    if now.dead or now.hps <= Body.of(sheet).dies_at or _failed(sheet):
        return "dead"
    if now.hps <= 0:
        return "dying" if now.bleeding else "unconscious"
    return "stunned" if now.stunned else "fine"


def standing(sheet: Sheet) -> str:
    """The state and the HPS, as a sheet's headline."""
    return f"{state(sheet).capitalize()} at {Wounds.of(sheet).now.hps} of {sheet.scores['HPS']} HPS"


def outlook(sheet: Sheet) -> str:
    """What the state means for the player; empty for a persona who is fine."""
    body, now = Body.of(sheet), Wounds.of(sheet).now
    match state(sheet):
        case "dead" if failed := _failed(sheet):
            return f"{listed(failed)} under 1 is fatal."
        case "dying":
            left = (now.hps - body.dies_at) * UNITS_PER_BLEED - now.carried
            return (
                f"Loses 1 HPS every {UNITS_PER_BLEED} units, and dies in "
                f"{counted(left, 'unit')} unless treated."
            )
        case "unconscious":
            return "Not bleeding. Wakes when healed above 0."
        case "stunned" if units := body.units_to_wait(now):
            return f"May roll to recover in {counted(units, 'unit')}."
        case "stunned":
            return "May roll to recover now."
    return ""


def check_wounds(sheet: Sheet) -> None:
    kept, maximum = sheet.facts["wounds"], sheet.scores["HPS"]
    require(
        has_keys(kept, ("now", "before", "steps", "hits"))
        and _is_condition(kept["now"], maximum)
        and _is_condition(kept["before"], maximum)
        and is_whole(kept["hits"], 0, _HITS_LIMIT)
        and isinstance(kept["steps"], list)
        and len(kept["steps"]) <= STEPS_KEPT
        and all(_is_step(step, kept["hits"]) for step in kept["steps"]),
        "the persona's wounds",
    )


def _failed(sheet: Sheet) -> list[str]:
    return [name for name in VITAL if sheet.scores[name] < 1]


def _is_condition(kept: Any, maximum: int) -> bool:
    return (
        has_keys(kept, [field.name for field in fields(Condition)])
        and is_whole(kept["hps"], -2 * AMOUNT_LIMIT, maximum)
        and is_whole(kept["waited"], 0, LONGEST_DURATION)
        and is_whole(kept["carried"], 0, UNITS_PER_BLEED - 1)
        and all(isinstance(kept[flag], bool) for flag in ("stunned", "bleeding", "dead"))
        and not (kept["stunned"] and kept["hps"] <= 0)
        and not (kept["bleeding"] and kept["hps"] >= 0)
    )


def _is_step(kept: Any, hits: int) -> bool:
    if not (isinstance(kept, list) and len(kept) == len(Step._fields)):
        return False
    step = Step(*kept)
    return (
        is_one_of(step.action, ACTIONS)
        and is_whole(step.amount, 0, AMOUNT_LIMIT)
        and is_whole(step.die, 0, 100)
        and is_whole(step.hit, 0, hits)
        and (step.action == "damage") == bool(step.hit)
    )
