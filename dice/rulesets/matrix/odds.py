"""The exact odds of the matrix method, column by column."""

from fractions import Fraction
from functools import cache, partial
from operator import add

from dice.character.abilities import abilities
from dice.character.sheet import Options
from dice.odds.distribution import Distribution
from dice.odds.effort import TooLarge, spend
from dice.odds.kept_dice import bag_of, kept_faces, kept_sum, odds_of
from dice.odds.outlook import Branch, Outlook
from dice.odds.sets import Ranking, best_of, every_set
from dice.rulesets.matrix.method import D6, MEDIAN, may_reroll, second_column

_RANKED = (
    "Ability means and single scores are for the best values given to the abilities listed "
    "first; any other placing keeps the total."
)

_MOST_RANKED = 8
"""The most abilities whose first columns are few enough to rank one by one."""

_Column = tuple[Distribution, list[Fraction]]
"""A column's total, and the mean of each row."""


def matrix(options: Options) -> Outlook:
    names = abilities(options)
    size, trim = len(names), int(options["trim"])
    numbers = second_column(size)
    second = Distribution.constant(sum(numbers)), [Fraction(n) for n in reversed(numbers)]
    third = _third_column(size, options["third"])

    def branch(policy: str, *columns: _Column, rerolls: bool = False) -> Branch:
        total = sum((total for total, _ in columns), Distribution.constant(0))
        rows = zip(names, *(means for _, means in columns), strict=True)
        means = {name: sum(row, Fraction()) for name, *row in rows}
        return Branch(total, means, policy, (_RANKED,)).ranked(partial(_ranking, options, rerolls))

    branches: tuple[Branch, ...]
    if options["range"] == "2-12":
        policy = "takes the higher set" if options["third"] == "two-sets" else ""
        branches = (branch(policy, second, third),)
    elif options["reroll"] == "true":
        branches = (
            branch("always rerolls", _rerolled_column(size, trim), second, third, rerolls=True),
            branch("never rerolls", _first_column(size, trim), second, third),
        )
    else:
        branches = (branch("", _first_column(size, trim), second, third),)
    return Outlook(branches)


def first_column_odds(options: Options) -> Distribution:
    return _first_column(len(abilities(options)), int(options["trim"]))[0]


def _first_column(size: int, trim: int) -> _Column:
    die, count = odds_of(D6), size + 2 * trim
    total = kept_sum(die, count, lowest=trim, highest=trim)
    return total, Ranking.of_throws([die] * count).means[trim : trim + size]


def _first_faces(size: int, trim: int, rerolls: bool) -> list[tuple[tuple[int, ...], int]]:
    """Each first column that the player goes on with, in rising order, with its weight."""
    every = kept_faces(bag_of([(odds_of(D6), size + 2 * trim)]), trim, trim)
    spend(len(every) * size / 3)
    return [(faces, ways) for faces, ways in every if not (rerolls and may_reroll(faces))]


def _rerolled_column(size: int, trim: int) -> _Column:
    final = _first_faces(size, trim, rerolls=True)
    total = Distribution.of((sum(faces), ways) for faces, ways in final)
    sums = [sum(faces[at] * ways for faces, ways in final) for at in reversed(range(size))]
    return total, [Fraction(row, total.ways) for row in sums]


def _third_column(size: int, third: str) -> _Column:
    total = odds_of(MEDIAN if third == "median" else D6).repeated(size)
    if third == "two-sets":
        total = total.best_of(2)
    return total, [total.mean / size] * size


def _ranking(options: Options, rerolls: bool) -> Ranking:
    size = len(abilities(options))
    third = odds_of(MEDIAN if options["third"] == "median" else D6)
    plus = [third.map(placed.__add__) for placed in range(2 * D6.sides + 1)]
    second = second_column(size)
    if options["range"] == "2-12":
        throws = [plus[number] for number in second]
        if options["third"] == "two-sets":
            return Ranking.of_sets(best_of(every_set(throws, size), 2))
        return Ranking.of_throws(throws)

    if size > _MOST_RANKED:
        raise TooLarge

    @cache
    def of_rows(placed: tuple[int, ...]) -> Ranking:
        return of_rows(placed[:-1]).with_throw(plus[placed[-1]]) if placed else Ranking(size)

    firsts = _first_faces(size, int(options["trim"]), rerolls)
    return Ranking.mixture((of_rows(tuple(map(add, faces, second))), w) for faces, w in firsts)
