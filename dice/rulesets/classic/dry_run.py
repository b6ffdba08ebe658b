"""Trying a custom method out before anyone rolls it.

This runs while a referee waits, so the exact odds of a whole set, which can take seconds,
are out of reach. An estimate is enough to tell a workable rule from a hopeless one. It uses
fixed sequences in place of dice, so a rule that is accepted once is accepted always.
"""

import struct
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from hashlib import shake_128
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod, sqrt
from statistics import fmean, median_high
from typing import NamedTuple

from dice.errors import Refusal
from dice.notation import PlainFormula, parse_formula
from dice.notation.tree import Explode, Kind, Pool, Reroll, TensDice, pools_of, with_leaves
from dice.rulesets.classic.plan import Plan
from dice.rulesets.classic.roll_option import Entries, entries_of, numbers
from dice.rulesets.classic.set_limits import HIGHEST, LOWEST, SetLimits
from dice.source import ScriptedDice

MOST_DICE = 20
"""The most dice that one throw may take, on average."""
MOST_TRIES, MOST_DICE_IN_ALL = 100, 4_000
"""The most tries and dice for one character, on average, rejected sets included."""

_THROWS, _DICE, _SETS, _SHARES = 256, 1_280, 1_000, 4_096

# Multiples of unrelated irrational numbers cover the dice more evenly than chance does.
_STRIDES = tuple(sqrt(n) for n in range(2, 100) if all(n % m for m in range(2, n)))


class _Spread(NamedTuple):
    scores: list[int]
    """The possible scores, each as often as it is likely."""
    dice_per_throw: float


@lru_cache(maxsize=64)
def check_workable(roll: str, limits: SetLimits, abilities: int, sets: int, deal: int) -> None:
    """Refuse dice that give no score, and rules whose rejected sets would swamp the log."""
    entries, rough = entries_of(roll), limits == SetLimits()
    entries *= abilities if len(entries) == 1 else 1
    dice: float = abilities * deal
    if not deal:
        dice = sum(max(_spread(e, rough).dice_per_throw, 1) for e in entries)
    tries = min(MOST_TRIES, MOST_DICE_IN_ALL / dice)
    if sets > tries:
        raise Refusal(f"{sets} sets of {roll} are too many dice to show. Ask for fewer.")
    met, needed = 0, _SETS * sets / tries
    for scores in _trial_sets(entries, abilities, deal, rough):
        met += limits.meets(scores)
        if met >= needed:
            return
    raise Refusal(
        f"{'Too few sets' if met else 'Hardly any set, or none,'} of {roll} can meet those rules, "
        f"and about 1 in {round(tries / sets)} must. Loosen min-total, max-total, over or under"
        f"{', or ask for fewer sets or mulligans' if sets > 1 else ''}."
    )


def usual_total(plan: Plan) -> int:
    """The middling total of a set that meets the limits. An NPC takes a lower one for poor."""
    return _usual_total(
        tuple(sorted(e.text for e in plan.entries)), plan.limits, plan.size, plan.deal
    )


@lru_cache(maxsize=64)
def _usual_total(texts: tuple[str, ...], limits: SetLimits, abilities: int, deal: int) -> int:
    sets = _trial_sets(tuple(map(parse_formula, texts)), abilities, deal, rough=False)
    return median_high([sum(scores) for scores in sets if limits.meets(scores)] or [0])


@lru_cache(maxsize=128)
def usual_score(formula: PlainFormula) -> float:
    """About what an entry gives on average, by which an NPC tells the better of two."""
    return fmean(_spread(formula, False).scores)


def check_entry(formula: PlainFormula) -> None:
    """Refuse dice that are too many for one score, or give one that no sheet holds."""
    _spread(formula, True)


def _trial_sets(entries: Entries, abilities: int, deal: int, rough: bool) -> Iterator[list[int]]:
    """Sets as the rule would give them, each with its lowest throws dropped."""
    width = abilities * deal or len(entries)
    spreads = [] if deal else [_spread(entry, rough).scores for entry in entries]
    cards = numbers(entries)
    for picks in struct.iter_unpack(f"<{width}H", shake_128().digest(2 * _SETS * width)):
        if deal:
            deck = list(cards)
            drawn = [deck.pop(pick * len(deck) >> 16) for pick in picks]
            yield [sum(drawn[at : at + deal]) for at in range(0, width, deal)]
        else:
            throws = (s[pick * len(s) >> 16] for s, pick in zip(spreads, picks, strict=True))
            yield sorted(throws)[-abilities:]


@lru_cache(maxsize=128)
def _spread(formula: PlainFormula, rough: bool) -> _Spread:
    """The spread of one entry. A `rough` one serves where no limit has to be met."""
    spread = _sampled(formula, throws=32) if rough else _counted(formula) or _sampled(formula)
    if spread.dice_per_throw > MOST_DICE:
        raise _too_many_dice(formula)
    ends = {*spread.scores, formula.least or 0, formula.greatest or 0}
    if min(ends) < LOWEST or max(ends) > HIGHEST:
        raise Refusal(
            f"{formula.text} gives scores outside {LOWEST} to {HIGHEST}. Use smaller dice."
        )
    return spread


def _counted(formula: PlainFormula) -> _Spread | None:
    """The true spread of a few plain dice, as most methods are. A sample can miss its rare ends."""
    pools = pools_of(formula.tree)
    steps = (step for pool in pools for step in _after_reroll(pool).steps)
    if (
        any(pool.kind is not Kind.NUMBERED or pool.count > MOST_DICE for pool in pools)
        or any(isinstance(step, Reroll | Explode | TensDice) for step in steps)
        or prod(comb(pool.sides + pool.count - 1, pool.count) for pool in pools) > _THROWS
    ):
        return None
    tree = with_leaves(formula.tree, lambda it: _after_reroll(it) if isinstance(it, Pool) else it)
    throw, shares = replace(formula, tree=tree).throw, defaultdict[int, float](float)
    for hands in product(*map(_hands, pools)):
        score = throw(ScriptedDice(face for faces, _ in hands for face in faces))[1]
        shares[score] += _SHARES * prod(chance for _, chance in hands)
    scores: list[int] = []
    for score, share in shares.items():
        scores += [score] * round(share)
    return _Spread(scores, sum(pool.count * (1 + _rerolls(pool)) for pool in pools))


def _hands(pool: Pool) -> Iterator[tuple[tuple[int, ...], float]]:
    """What a pool can show after an opening reroll, in no order, with the chance of each."""
    chance = dict.fromkeys(pool.faces, 1 / pool.sides)
    if reroll := _opening_reroll(pool):
        rerolls = _rerolls(pool)
        for face in pool.faces:
            stands = not reroll.when.holds(face)
            chance[face] *= stands + rerolls * (stands or reroll.once)
    for faces in combinations_with_replacement(pool.faces, pool.count):
        each = (chance[face] ** (n := faces.count(face)) / factorial(n) for face in set(faces))
        yield faces, factorial(pool.count) * prod(each)


def _opening_reroll(pool: Pool) -> Reroll | None:
    return next((step for step in pool.steps[:1] if isinstance(step, Reroll)), None)


def _after_reroll(pool: Pool) -> Pool:
    return replace(pool, steps=pool.steps[1:]) if _opening_reroll(pool) else pool


def _rerolls(pool: Pool) -> float:
    """How often one die is rerolled, on average."""
    if not (reroll := _opening_reroll(pool)):
        return 0
    missed = sum(map(reroll.when.holds, pool.faces)) / pool.sides
    return missed if reroll.once else missed / (1 - missed)


def _sampled(formula: PlainFormula, throws: int = _THROWS) -> _Spread:
    scores: list[int] = []
    drawn = first = 0

    def source(sides: int) -> int:
        nonlocal drawn
        if drawn > 2 * _DICE:
            raise _too_many_dice(formula)
        lap, at = divmod(drawn - first, len(_STRIDES))
        drawn += 1
        return int((len(scores) + 1) * _STRIDES[at] * (lap + 1) % 1 * sides) + 1

    while len(scores) < throws and drawn < _DICE:
        first = drawn
        scores.append(formula.throw(source)[1])
    return _Spread(scores, drawn / len(scores))


def _too_many_dice(formula: PlainFormula) -> Refusal:
    return Refusal(f"{formula.text} is too many dice for one score. Use {MOST_DICE} at most.")
