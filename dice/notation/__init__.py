"""Dice notation: the whole input is read, or it is refused.

The path of a roll such as `4d6k3+Dex 12+`:

1. `commands` parts the text into rolls, and puts in a character's `names`.
2. `reading/` turns each roll into a `tree`, and `limits` checks it before any die falls.
3. `expression` holds the checked roll, with its one `spelling` and its meaning `in_words`.
4. `rolling` throws the dice, and `rendering` lays the result out.

Where step 2 fails, or finds two readings, `advice/` makes the refusal and its offers.
"""

from dice.notation.commands import has_label, needs_no_character, parse_all, roll_all
from dice.notation.expression import Expression, PlainFormula, Result, outline, parse, parse_formula
from dice.notation.names import Named, Names
from dice.notation.reading.parser import Outline
from dice.notation.rendering import render

__all__ = [
    "Expression",
    "Named",
    "Names",
    "Outline",
    "PlainFormula",
    "Result",
    "has_label",
    "needs_no_character",
    "outline",
    "parse",
    "parse_all",
    "parse_formula",
    "render",
    "roll_all",
]
