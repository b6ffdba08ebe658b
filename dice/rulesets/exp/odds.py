"""The exact odds of an EXP persona."""

from fractions import Fraction

from dice.character.sheet import Options
from dice.creation.throws import Dice
from dice.odds.distribution import Distribution
from dice.odds.kept_dice import odds_of
from dice.odds.outlook import Branch, Outlook
from dice.odds.sets import Ranking
from dice.rulesets.exp.method import (
    ATTRIBUTES,
    KILO_DIE,
    MSTR_ADJUSTMENT,
    MSTR_DICE,
    THREE_D6,
    hit_dice,
)

_UNRELATED = ("AWE", "CHA", "CON", "DEX", "PSTR")


def persona(options: Options) -> Outlook:
    score, mstr = odds_of(THREE_D6), odds_of(MSTR_DICE)
    # MSTR leans on INT, so its adjustment is counted with INT rather than with its own dice.
    adjusted_int = score.map(lambda intelligence: intelligence + MSTR_ADJUSTMENT[intelligence - 1])
    total = score.repeated(len(_UNRELATED)) + adjusted_int + mstr
    rolled_hps = sum(_mean(hit_dice(con, options)) * ways for con, ways in score.weights.items())
    means = dict.fromkeys(ATTRIBUTES, score.mean) | {
        "MSTR": mstr.mean + adjusted_int.mean - score.mean,
        "SS": _mean(KILO_DIE) + score.mean,
        "HPS": Fraction(rolled_hps, score.ways) + score.mean,
    }
    branch = Branch(total, means).ranked(_ranking, "Single scores leave out SS and HPS.")
    return Outlook((branch,), ("The total leaves out SS and HPS.",))


def _ranking() -> Ranking:
    score, mstr = odds_of(THREE_D6), odds_of(MSTR_DICE)
    unrelated = Ranking.of_throws([score] * len(_UNRELATED), len((*_UNRELATED, "INT", "MSTR")))
    parts = []
    for intelligence, ways in score.weights.items():
        with_int = unrelated.with_throw(Distribution.constant(intelligence))
        adjusted = mstr.map(MSTR_ADJUSTMENT[intelligence - 1].__add__)
        parts.append((with_int.with_throw(adjusted), ways))
    return Ranking.mixture(parts)


def _mean(dice: Dice) -> Fraction:
    return Fraction(dice.count * (dice.sides + 1), 2)
