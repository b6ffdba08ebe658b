"""How a persona fares, and what each step of a fight does to that.

The steps are pure and take their die ready rolled, so that a fight can be run again
without one of its hits.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from dice.character.sheet import Sheet
from dice.rulesets.exp.method import RECOVERY_UNITS, look_up
from dice.wording import counted

UNITS_PER_BLEED = 5
LONGEST_DURATION = max(RECOVERY_UNITS)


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
