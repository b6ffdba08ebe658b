"""Rolling one set of a custom method: its throws or cards, the drop and the check."""

from dataclasses import dataclass
from itertools import count, groupby

from dice.creation.log import Mark, Throw
from dice.creation.throws import Dice, extremes
from dice.creation.tray import DiceTray, totals
from dice.rulesets.classic.entries import has_dice, numbers
from dice.rulesets.classic.plan import Plan
from dice.rulesets.classic.standard import Standard


@dataclass(frozen=True)
class CandidateSet:
    """A score for each ability, and the throws in the log that made them."""

    scores: tuple[int, ...]
    throws: tuple[Throw, ...] = ()


def roll_set(tray: DiceTray, plan: Plan, title: str = "") -> CandidateSet:
    """Roll until a set meets the limits that are forced. Nothing is asked of the player."""
    forced = Standard() if plan.if_poor else plan.standard
    for attempt in count(1):
        label = title or ("Draws" if plan.deal else "Throws")
        label += f", try {attempt}" if attempt > 1 else ""
        rolled = _dealt(tray, plan, label) if plan.deal else _thrown(tray, plan, label)
        if not (fault := forced.fault(rolled.scores)):
            return rolled
        tray.mark(rolled.throws, Mark.REJECTED)
        tray.remark(f"{fault}: rejected.")
    raise AssertionError("count() never ends")


def _thrown(tray: DiceTray, plan: Plan, label: str) -> CandidateSet:
    if not (plan.random or plan.alike):
        array = numbers(plan.entries)
        dropped = extremes(array, lowest=plan.surplus)
        return CandidateSet(tuple(score for at, score in enumerate(array) if at not in dropped))
    labels = [label] * len(plan.entries) if plan.alike else _labels(plan, label)
    throws = tuple(map(tray.roll, plan.entries, labels))
    return CandidateSet(totals(tray.drop(throws, lowest=plan.surplus)), throws)


def _labels(plan: Plan, label: str) -> list[str]:
    """Labels that give unlike throws lines of their own in the log."""
    before = "" if label == "Throws" else f"{label}, "
    if not plan.arrange:
        return [before + name for name in plan.names]
    labels: list[str] = []
    for entry, run in groupby(plan.entries):
        first, size = len(labels) + 1, len(list(run))
        what = "Throw" if has_dice(entry) else "Number"
        which = f"{what}s {first} to {first + size - 1}" if size > 1 else f"{what} {first}"
        labels += [before + (which.lower() if before else which)] * size
    return labels


def _dealt(tray: DiceTray, plan: Plan, label: str) -> CandidateSet:
    deck, draws, cards = list(numbers(plan.entries)), [], []
    for _ in range(plan.size * plan.deal):
        draws.append(tray.roll(Dice(1, len(deck)), label))
        cards.append(deck.pop(draws[-1].total - 1))
    hands = [cards[at : at + plan.deal] for at in range(0, len(cards), plan.deal)]
    tray.remark(f"Cards drawn: {', '.join('+'.join(map(str, hand)) for hand in hands)}.")
    return CandidateSet(tuple(map(sum, hands)), tuple(draws))
