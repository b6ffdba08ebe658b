"""A persona's wounds: what each step of a fight does, and how the sheet's facts store that.

The steps are pure and take their die ready rolled, so that a fight can be run again
without one of its hits.
"""

from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple, Self

from dice.character.sheet import Sheet, has_keys, is_one_of, is_whole, require
from dice.rulesets.exp.method import MOVE, RECOVERY_UNITS, WATE, look_up
from dice.wording import counted, listed

UNITS_PER_BLEED = 5
LONGEST_DURATION = max(RECOVERY_UNITS)
VITAL = ("AWE", "CON", "DEX", "INT", "MSTR", "PSTR")
STEPS_STORED = 50
AMOUNT_LIMIT = 9_999
_HITS_LIMIT = 10**9


@dataclass(frozen=True)
class Condition:
    """A persona's HPS, and whether they are stunned, bleeding or dead.

    `waited` counts units toward a recovery roll, and `carried` toward the next HPS bled.
    """

    hps: int
    stunned: bool = False
    waited: int = 0
    bleeding: bool = False
    carried: int = 0
    dead: bool = False


class Step(NamedTuple):
    """One action in play. `die` is its d100, or 0 where none was rolled; `hit` numbers a hit."""

    action: str
    amount: int = 0
    die: int = 0
    hit: int = 0


ACTIONS = ("damage", "heal", "treat", "wait", "recover", "end-combat")


@dataclass(frozen=True)
class Body:
    """The figures of a persona on which a fight turns."""

    maximum: int
    con: int
    adds_con: bool

    @classmethod
    def of(cls, sheet: Sheet) -> Self:
        adds_con = sheet.rules.options["shock-adds-con"] == "true"
        return cls(sheet.scores["HPS"], sheet.scores["CON"], adds_con)

    @property
    def dies_at(self) -> int:
        return -(self.maximum // 2) - 1

    def shock(self, hps: int) -> int:
        return 3 * hps + self.con * self.adds_con

    def recovery(self, hps: int) -> int:
        return 5 * hps + self.con * self.adds_con

    def units_to_wait(self, now: Condition) -> int:
        """How many more units a stunned persona must wait before rolling to recover."""
        return max((look_up(RECOVERY_UNITS, self.con) or LONGEST_DURATION) - now.waited, 0)

    def wounded_to(self, hps: int) -> Condition:
        """The condition that these HPS bring by themselves."""
        return Condition(hps, bleeding=self.dies_at < hps < 0, dead=hps <= self.dies_at)

    def variants(self, hps: int) -> dict[str, Condition]:
        """The other conditions that a persona can be in at these HPS, by their words."""
        usual = self.wounded_to(hps)
        found = {} if usual.dead else {"dead": Condition(hps, dead=True)}
        if hps > 0:
            found["stunned"] = stunned = replace(usual, stunned=True)
            for units in range(1, LONGEST_DURATION + 1):
                found[f"stunned for {counted(units, 'unit')}"] = replace(stunned, waited=units)
        elif usual.bleeding:
            found["treated"] = Condition(hps)
            for units in range(1, UNITS_PER_BLEED):
                found[f"last bled {counted(units, 'unit')} ago"] = replace(usual, carried=units)
        return found

    def after(self, now: Condition, step: Step) -> Condition:
        """The condition after a step. A step that does not apply to `now` changes nothing."""
        if now.dead:
            return now
        match step.action:
            case "damage":
                return self._hit(now, step)
            case "heal":
                hps = min(now.hps + step.amount, self.maximum)
                return replace(now, hps=hps, bleeding=False, carried=0)
            case "treat":
                return replace(now, bleeding=False, carried=0)
            case "wait":
                return self._wait(now, step.amount)
            case "recover" if now.stunned and not self.units_to_wait(now):
                return Condition(now.hps, stunned=step.die >= self.recovery(now.hps))
            case "end-combat":
                return replace(now, stunned=False, waited=0)
        return now

    def _hit(self, now: Condition, step: Step) -> Condition:
        hps = now.hps - step.amount
        if hps <= self.dies_at:
            return Condition(hps, dead=True)
        if hps <= 0:
            return Condition(hps, bleeding=hps < 0, carried=now.carried)
        if shock_is_due(now, step.amount) and step.die >= self.shock(hps):
            return Condition(hps, stunned=True)
        return replace(now, hps=hps)

    def _wait(self, now: Condition, units: int) -> Condition:
        if now.stunned:
            return replace(now, waited=min(now.waited + units, LONGEST_DURATION))
        if not now.bleeding:
            return now
        lost, carried = divmod(now.carried + units, UNITS_PER_BLEED)
        if now.hps - lost <= self.dies_at:
            return Condition(self.dies_at, dead=True)
        return replace(now, hps=now.hps - lost, carried=carried)


def shock_is_due(now: Condition, damage: int) -> bool:
    """Whether a hit calls for a shock roll. One that leaves no HPS knocks out without a roll."""
    return damage < now.hps < 2 * damage


@dataclass(frozen=True)
class Wounds:
    """The condition `now`, and the recent `steps` that led to it from `before`."""

    now: Condition
    before: Condition
    steps: tuple[Step, ...] = ()
    hits: int = 0

    @classmethod
    def of(cls, sheet: Sheet) -> Self:
        stored = sheet.facts.get("wounds")
        if stored is None:
            unhurt = Condition(sheet.scores["HPS"])
            return cls(unhurt, unhurt)
        steps = tuple(Step(*step) for step in stored["steps"])
        return cls(Condition(**stored["now"]), Condition(**stored["before"]), steps, stored["hits"])

    def onto(self, sheet: Sheet) -> Sheet:
        """The sheet with these wounds, less the steps that no reversal can need any more."""
        body, before, steps = Body.of(sheet), self.before, list(self.steps)
        while steps and (len(steps) > STEPS_STORED or not steps[0].hit):
            before = body.after(before, steps.pop(0))
        stored = {
            "now": dict(vars(self.now)),
            "before": dict(vars(before)),
            "steps": [list(step) for step in steps],
            "hits": self.hits,
        }
        return replace(sheet, facts={**sheet.facts, "wounds": stored})


def condition(sheet: Sheet) -> Condition:
    """A persona's present condition, read without the steps that led to it."""
    stored = sheet.facts.get("wounds")
    return Condition(sheet.scores["HPS"]) if stored is None else Condition(**stored["now"])


def state(sheet: Sheet) -> str:
    """A persona's state: fine, stunned, unconscious, dying or dead."""
    now = condition(sheet)
    if now.dead or now.hps <= Body.of(sheet).dies_at or _failed(sheet):
        return "dead"
    if now.hps <= 0:
        return "dying" if now.bleeding else "unconscious"
    return "stunned" if now.stunned else "fine"


def headline(sheet: Sheet) -> str:
    """The state and the HPS, as a sheet's headline."""
    return f"{state(sheet).capitalize()} at {condition(sheet).hps} of {sheet.scores['HPS']} HPS"


def prognosis(sheet: Sheet) -> str:
    """What the state means for the player; empty for a persona who is fine."""
    body, now = Body.of(sheet), condition(sheet)
    match state(sheet):
        case "dead" if failed := _failed(sheet):
            return f"{listed(failed)} under 1 is fatal."
        case "dying":
            return (
                f"Loses 1 HPS every {UNITS_PER_BLEED} units, and dies in "
                f"{counted(units_to_live(sheet), 'unit')} unless treated."
            )
        case "unconscious":
            return "Not bleeding. Wakes when healed above 0."
        case "stunned" if units := body.units_to_wait(now):
            return f"May roll to recover in {counted(units, 'unit')}."
        case "stunned":
            return "May roll to recover now."
    return ""


def units_to_live(sheet: Sheet) -> int:
    """How long a dying persona has, unless treated."""
    now = condition(sheet)
    return (now.hps - Body.of(sheet).dies_at) * UNITS_PER_BLEED - now.carried


def check_wounds(sheet: Sheet) -> None:
    stored, maximum = sheet.facts["wounds"], sheet.scores["HPS"]
    require(
        has_keys(stored, ("now", "before", "steps", "hits"))
        and _is_condition(stored["now"], maximum)
        and _is_condition(stored["before"], maximum)
        and is_whole(stored["hits"], 0, _HITS_LIMIT)
        and isinstance(stored["steps"], list)
        and len(stored["steps"]) <= STEPS_STORED
        and all(_is_step(step, stored["hits"]) for step in stored["steps"]),
        "the persona's wounds",
    )


def _failed(sheet: Sheet) -> list[str]:
    return [name for name in VITAL if sheet.scores[name] < 1]


def _is_condition(stored: Any, maximum: int) -> bool:
    return (
        has_keys(stored, [field.name for field in fields(Condition)])
        and is_whole(stored["hps"], -2 * AMOUNT_LIMIT, maximum)
        and is_whole(stored["waited"], 0, LONGEST_DURATION)
        and is_whole(stored["carried"], 0, UNITS_PER_BLEED - 1)
        and all(isinstance(stored[flag], bool) for flag in ("stunned", "bleeding", "dead"))
        and not (stored["stunned"] and stored["hps"] <= 0)
        and not (stored["bleeding"] and stored["hps"] >= 0)
    )


def _is_step(stored: Any, hits: int) -> bool:
    if not (isinstance(stored, list) and len(stored) == len(Step._fields)):
        return False
    step = Step(*stored)
    return (
        is_one_of(step.action, ACTIONS)
        and is_whole(step.amount, 0, AMOUNT_LIMIT)
        and is_whole(step.die, 0, 100)
        and is_whole(step.hit, 0, hits)
        and (step.action == "damage") == bool(step.hit)
    )


def derive(sheet: Sheet) -> dict[str, Any]:
    body, hps, now = Body.of(sheet), condition(sheet).hps, state(sheet)
    rolls = now in ("fine", "stunned")
    return {
        "move": look_up(MOVE, sheet.left["DEX"]),
        "wate": look_up(WATE, sheet.left["PSTR"]),
        "recovery_units": look_up(RECOVERY_UNITS, body.con),
        "dies_at": body.dies_at,
        "shock": body.shock(hps) if rolls else None,
        "recovery": body.recovery(hps) if rolls else None,
        "current_hps": hps,
        "state": now,
    }


def edit(sheet: Sheet, attribute: str, score: int) -> Sheet:
    edited = sheet.with_score(attribute, score)
    if "wounds" not in sheet.facts or Body.of(edited) == Body.of(sheet):
        return edited
    wounds, maximum = Wounds.of(sheet), edited.scores["HPS"]
    unhurt = wounds.now.hps == sheet.scores["HPS"]
    now = replace(wounds.now, hps=maximum if unhurt else min(wounds.now.hps, maximum))
    # The steps so far were judged by the old figures, and cannot be run again by the new.
    return Wounds(now, now, hits=wounds.hits).onto(edited)


def forget_steps(sheet: Sheet) -> Sheet:
    now = condition(sheet)
    return Wounds(now, now).onto(sheet) if "wounds" in sheet.facts else sheet


def wounded_to(sheet: Sheet, attribute: str, left: int) -> Sheet:
    if attribute != "HPS":
        return sheet.with_left(attribute, left)
    now = Body.of(sheet).wounded_to(left)
    return Wounds(now, now).onto(sheet)


def conditions(sheet: Sheet) -> list[str]:
    now = condition(sheet)
    return [words for words, one in Body.of(sheet).variants(now.hps).items() if one == now]


def with_condition(sheet: Sheet, words: str) -> Sheet | None:
    now = Body.of(sheet).variants(condition(sheet).hps).get(words)
    return Wounds(now, now).onto(sheet) if now else None
