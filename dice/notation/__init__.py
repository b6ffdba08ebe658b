"""Dice notation: the whole input is read, or it is refused.

Text passes through `characters`, `parser` (with `pools`, `steps`, `keeping`, `targets` and
`labels`) and `limits` to a `tree`. From there `rolling` makes a result, `reading` and `spelling`
say what was understood, and `rendering` lays it out. A refusal passes through `offers`.
"""

from dice.notation.expression import (
    Expression,
    Outline,
    PlainFormula,
    Result,
    Scores,
    outline,
    parse,
    parse_formula,
)
from dice.notation.rendering import render
from dice.notation.rolling import Outcome

__all__ = [
    "Expression",
    "Outcome",
    "Outline",
    "PlainFormula",
    "Result",
    "Scores",
    "outline",
    "parse",
    "parse_formula",
    "render",
]
