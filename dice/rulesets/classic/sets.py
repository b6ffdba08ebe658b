"""Rolling a custom method's sets, and the question that offers them, a mulligan and a fallback."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count, groupby
from math import ceil

from dice.creation.log import Mark, Throw
from dice.creation.prompts import Alternative, Choose
from dice.creation.throws import Dice, extremes
from dice.creation.tray import DiceTray, totals
from dice.formatting import PHONE_COLUMNS, align
from dice.rulesets.classic.dry_run import usual_total
from dice.rulesets.classic.plan import FLIP, POINT_BUY, Plan
from dice.rulesets.classic.roll_option import has_dice, numbers
from dice.rulesets.classic.set_limits import SetLimits
from dice.wording import counted, listed

_AGAIN, _ARRAY = "mulligan", "array"

_Offers = Mapping[str, tuple[int, ...]]
"""The scores that may be taken, by the id of their option."""


@dataclass(frozen=True)
class CandidateSet:
    """A score for each ability, and the throws in the log that made them."""

    scores: tuple[int, ...]
    throws: tuple[Throw, ...] = ()


def roll_set(tray: DiceTray, plan: Plan, title: str = "") -> CandidateSet:
    """Roll until a set meets the limits that are forced. Nothing is asked of the player."""
    forced = SetLimits() if plan.if_poor else plan.limits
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


def take_set(tray: DiceTray, plan: Plan) -> tuple[int, ...] | None:
    """Roll, and return the scores that the player takes; None for an array or a point buy."""
    for used in count():
        sets = [roll_set(tray, plan, title) for title in _titles(plan, used)]
        taken = choose_among(tray, plan, sets, used)
        if taken != _AGAIN:
            return _offers(plan, sets).get(taken)
    raise AssertionError("count() never ends")


def choose_among(tray: DiceTray, plan: Plan, sets: Sequence[CandidateSet], used: int) -> str:
    """Ask, if there is a choice, and strike out the sets not taken. `used` counts mulligans."""
    offers = _offers(plan, sets)
    totals = {key: sum(scores) for key, scores in offers.items()}
    options = [Alternative(key, _label(key, len(sets))) for key in offers]
    if fallback := _fallback(plan):
        options.append(fallback)
        totals[fallback.id] = sum(plan.fallback_scores)
    advised = max(totals, key=totals.__getitem__)
    if terms := _mulligan_terms(plan, sets, used):
        options.append(
            Alternative(_AGAIN, "Mulligan", f"{terms} These dice are then gone for good.")
        )
        if plan.if_poor or totals[advised] < usual_total(plan):
            advised = _AGAIN
    if len(options) == 1:
        return advised
    order = "You arrange it next."
    if not plan.arrange:
        order = f"Its scores go to {listed(plan.names)} in order."
    lone = len(sets) == 1
    taken = tray.choose(
        Choose(
            key="set",
            question=f"{'Will you take this set?' if lone else 'Take one whole set.'} {order}",
            options=tuple(options),
            preview=_by_ability(plan, offers) if lone else _side_by_side(_shortened(offers)),
            advised=advised,
            gives={} if plan.arrange else offers,
        )
    )
    for number, rolled in enumerate(sets, 1):
        if taken not in (str(number), _flip_id(number, len(sets))):
            tray.mark(rolled.throws, Mark.REJECTED)
    return taken


def _titles(plan: Plan, used: int) -> list[str]:
    if plan.sets == 1:
        return [f"Mulligan {used}" if used else ""]
    word = f"Mulligan {used}, set" if used else "Set"
    return [f"{word} {number}" for number in range(1, plan.sets + 1)]


def _offers(plan: Plan, sets: Sequence[CandidateSet]) -> _Offers:
    offers = {str(number): rolled.scores for number, rolled in enumerate(sets, 1)}
    if plan.flip:
        for number, rolled in enumerate(sets, 1):
            offers[_flip_id(number, len(sets))] = plan.flipped(rolled.scores)
    return offers


def _flip_id(number: int, sets: int) -> str:
    return FLIP if sets == 1 else f"{FLIP}-{number}"


def _label(key: str, sets: int) -> str:
    if sets == 1:
        return "Flipped" if key == FLIP else "This set"
    return f"Set {key}" if key.isdigit() else key.replace("-", " ").capitalize()


def _fallback(plan: Plan) -> Alternative | None:
    if purchase := plan.fallback_purchase:
        return Alternative(POINT_BUY, "Point buy", f"{counted(purchase.points, 'point')} instead.")
    if array := plan.fallback_array:
        return Alternative(_ARRAY, "Array", f"{listed(array)} instead (total {sum(array)}).")
    return None


def _mulligan_terms(plan: Plan, sets: Sequence[CandidateSet], used: int) -> str:
    """Why a mulligan is open; empty if it is not."""
    if not plan.if_poor:
        return f"roll again ({plan.mulligans - used} left)." if used < plan.mulligans else ""
    faults = [plan.limits.fault(rolled.scores) for rolled in sets]
    if not all(faults):
        return ""
    reason = faults[0] if len(sets) == 1 else "Every set breaks a limit"
    return f"{reason[0].lower()}{reason[1:]}, so you may roll again."


def _by_ability(plan: Plan, offers: _Offers) -> str:
    if plan.arrange:
        return _side_by_side({"Flip" if k == FLIP else "Set": v for k, v in offers.items()})
    columns = [(*scores, sum(scores)) for scores in offers.values()]
    rows = [
        (name, *map(str, row)) for name, *row in zip((*plan.names, "Total"), *columns, strict=True)
    ]
    return align([("", "Rolled", "Flipped"), *rows] if plan.flip else rows)


def _shortened(offers: _Offers) -> _Offers:
    return {key.replace(f"{FLIP}-", "F"): scores for key, scores in offers.items()}


def _side_by_side(sets: Mapping[str, tuple[int, ...]]) -> str:
    """The sets in columns, each over as few lines as fit a phone, with its total on the last."""
    size = max(map(len, sets.values()))
    for depth in range(1, size + 1):
        across = ceil(size / depth)
        rows = []
        for key, scores in sets.items():
            cells = [*map(str, scores), *[""] * (-size % across)]
            for at in range(0, size, across):
                total = ("=", str(sum(scores))) if at + across >= size else ("", "")
                rows.append(("" if at else f"{key}:", *cells[at : at + across], *total))
        table = align(rows, gap=1)
        if max(map(len, table.splitlines())) <= PHONE_COLUMNS:
            break
    return table
