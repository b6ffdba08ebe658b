"""Which of a command's totals are damage, and what a critical hit makes of one."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dice import notation
from dice.fights.initiative import INITIATIVE
from dice.notation import Expression, Result
from dice.notation.checks import CHECK_WORDS, Check
from dice.notation.spelling import spell_values
from dice.notation.tree import added_terms, pools_of

MOST_BLOWS, MOST_CRITICALS = 20, 3
"""Each has a button."""

_OF_CHECKS = rf"(?:{'|'.join(CHECK_WORDS)}|{INITIATIVE}|init|save|morale|reactions?|loyalty|timer)"
_NO_DAMAGE = re.compile(rf"(?:.*, )?(?:\w+ )?{_OF_CHECKS}(?:, .*)?|.*\bto hit", re.IGNORECASE)
_ON_2D = re.compile(r"(?:\d+#)?(?:2d6?|3d6k[hl]2)(?!\d)", re.IGNORECASE)
_SAYS_DAMAGE = re.compile(r"(?:.*, )?(?:\w+ )?(?:damage|dmg|healing)(?: roll)?", re.IGNORECASE)


class Blow(NamedTuple):
    """One total that can be applied. `words` are its label's, which may say where it lands."""

    amount: int
    words: str
    number: int
    """Its place among the roll's totals. A critical hit has that of the damage which it doubles."""
    is_critical: bool = False


def may_be_damage(roll: Expression) -> bool:
    sides = [pool.sides for pool in pools_of(roll.tree)]
    if roll.target or roll.bands or not sides:
        return False
    is_check = max(sides) >= 20 or _NO_DAMAGE.fullmatch(roll.label)
    return not is_check or bool(_SAYS_DAMAGE.fullmatch(roll.label))


def blows_in(results: Sequence[Result], check: Check) -> Iterator[tuple[Blow, Expression | None]]:
    """The damage among a command's results, less that of attacks which missed their target.

    After a natural 20, it comes with the roll that makes it critical.
    """
    attacks: list[Result] = []
    number, after_damage = 0, False
    for at, result in enumerate(results):
        roll = result.expression
        # Where checks are on 2D, so is the attack that begins a list.
        is_on_2d = at == 0 and results[1:] and _ON_2D.match(check.roll) and _ON_2D.match(roll.text)
        if is_on_2d or not may_be_damage(roll):
            attacks, after_damage = [*(() if after_damage else attacks), result], False
            continue
        after_damage, words = True, roll.label.removeprefix(roll.saved).strip(", ")
        for repeat, total in enumerate(result.totals):
            verdicts = [*_verdicts(attacks, repeat, roll.repeats)]
            if number < MOST_BLOWS and (not verdicts or any(hits for hits, _ in verdicts)):
                blow = Blow(max(total, 0), words, number)
                is_critical = any(natural for _, natural in verdicts)
                yield blow, _doubled(blow, roll, check.crit) if is_critical else None
                number += 1


def _verdicts(attacks: Sequence[Result], repeat: int, repeats: int) -> Iterator[tuple[bool, bool]]:
    """For each attack that a repeat of damage may be of: if it hits, and on a natural 20."""
    for attack in attacks:
        target, every = attack.expression.target, attack.outcomes
        for thrown in [every[repeat]] if len(every) == repeats else every:
            is_natural = thrown.natural == 20 and not (target and "<" in target.comparison)
            yield is_natural or not target or target.holds(thrown.total), is_natural


def _doubled(blow: Blow, roll: Expression, what: str) -> Expression:
    terms = added_terms(roll.tree)
    dice = (f"{'-+'[sign > 0]}{spell_values(term)}" for sign, term in terms if pools_of(term))
    text = f"{blow.amount}{'*2' if what == 'total' else ''.join(dice)}"
    return notation.parse(text, settled=True).labelled("Critical damage")
