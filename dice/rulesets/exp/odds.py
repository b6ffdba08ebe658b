"""The exact odds of an EXP persona."""

from fractions import Fraction

from dice.odds.outlook import Branch, MethodOdds, Outlook
from dice.odds.ranks import odds_of
from dice.rolls import Dice
from dice.rulesets.exp.method import ATTRIBUTES, KILO_DIE, MSTR_DICE, THREE_D6, hit_dice
from dice.rulesets.exp.tables import MSTR_ADJUSTMENT
from dice.sheet import Options


def persona(options: Options) -> Outlook:
    score, mstr = odds_of(THREE_D6), odds_of(MSTR_DICE)
    # MSTR leans on INT, so its adjustment is counted with INT rather than with its own dice.
    adjusted_int = score.map(lambda intelligence: intelligence + MSTR_ADJUSTMENT[intelligence - 1])
    total = score.repeated(len(("AWE", "CHA", "CON", "DEX", "PSTR"))) + adjusted_int + mstr
    rolled_hps = sum(_mean(hit_dice(con, options)) * ways for con, ways in score.weights.items())
    means = dict.fromkeys(ATTRIBUTES, score.mean) | {
        "MSTR": mstr.mean + adjusted_int.mean - score.mean,
        "SS": _mean(KILO_DIE) + score.mean,
        "HPS": Fraction(rolled_hps, score.ways) + score.mean,
    }
    return Outlook((Branch(total, means),), ("The total leaves out SS and HPS.",))


def _mean(dice: Dice) -> Fraction:
    return Fraction(dice.count * (dice.sides + 1), 2)


ODDS: dict[str, MethodOdds] = {"straight": persona}
