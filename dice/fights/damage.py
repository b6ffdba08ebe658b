"""Which of a command's totals are damage, and what a critical hit makes of one."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dice import notation
from dice.character.setting.amounts import DAMAGE, HEALING
from dice.fights.initiative import INITIATIVE
from dice.notation import Expression, Result
from dice.notation.checks import CHECK_WORDS
from dice.notation.spelling import spell_values
from dice.notation.tree import added_terms, pools_of

MOST_BLOWS = 8

_NO_DAMAGE = re.compile(
    rf"\b(?:{'|'.join(CHECK_WORDS)}|{INITIATIVE}|init|save|morale|reactions?|timer)\b", re.I
)
_TO_HIT = re.compile(r"\b(?:to hit|attack)$", re.IGNORECASE)


class Blow(NamedTuple):
    """One total that can be applied. `words` are its label's, which may say where it lands."""

    amount: int
    words: str
    number: int
    """Its place among the roll's totals. A critical hit has that of the damage which it doubles."""
    is_critical: bool = False


def blows_in(results: Sequence[Result]) -> list[Blow]:
    """The damage among a command's results, less that of attacks which missed their target."""
    return [blow for blow, _, _ in _with_attacks(results)]


def criticals(results: Sequence[Result], doubles: str) -> Iterator[tuple[Blow, Expression]]:
    """For each damage that follows a natural 20, the roll that makes it critical."""
    for blow, damage, is_natural in _with_attacks(results):
        if is_natural:
            terms = added_terms(damage.tree)
            dice = (f"{'-+'[n > 0]}{spell_values(it)}" for n, it in terms if pools_of(it))
            text = f"{blow.amount}{'*2' if doubles == 'total' else ''.join(dice)}"
            yield blow, notation.parse(text, settled=True).labelled("Critical damage")


def is_attack(results: Sequence[Result]) -> bool:
    """Whether a command has damage in it, even if that missed."""
    return any(_is_damage(results, at) for at in range(len(results)))


def _with_attacks(results: Sequence[Result]) -> Iterator[tuple[Blow, Expression, bool]]:
    """Each blow, its roll, and whether the attack before it was a natural 20."""
    attack, number = None, 0
    for at, result in enumerate(results):
        if not _is_damage(results, at):
            attack = result
            continue
        roll = result.expression
        words = roll.label.removeprefix(roll.saved).strip(", ")
        for repeat, total in enumerate(result.totals):
            hits, is_natural = True, False
            if attack and len(attack.outcomes) in (1, roll.repeats):
                thrown, target = (
                    attack.outcomes[repeat % len(attack.outcomes)],
                    attack.expression.target,
                )
                is_natural = thrown.natural == 20 and not (target and "<" in target.comparison)
                hits = is_natural or not target or target.holds(thrown.total)
            if hits and number < MOST_BLOWS:
                yield Blow(max(total, 0), words, number), roll, is_natural
                number += 1


def _is_damage(results: Sequence[Result], at: int) -> bool:
    roll = results[at].expression
    sides = {pool.sides for pool in pools_of(roll.tree)}
    if roll.target or roll.bands or not sides:
        return False
    if DAMAGE.search(roll.label) or HEALING.search(roll.label):
        return True
    if sides & {20, 100} or _NO_DAMAGE.search(roll.label):
        return False
    if at or not results[1:]:
        return True
    # Where attacks are made on small dice, one begins a saved roll, or adds a skill.
    return not (roll.saved or roll.values or _TO_HIT.search(roll.label))
