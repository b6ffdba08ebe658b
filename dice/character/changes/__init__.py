"""Changes to a character as people type them, such as `HP-2d6, Pilot=2`.

`lists` parts the text into changes and finds each one's name, and `amounts` reads their values.
`words` finds a change that was put in words.
"""

from dice.character.changes.amounts import (
    has_dice,
    is_formula,
    is_other_unit,
    number_in,
    roll_in,
    rolled_now,
    text_in,
    tracker_in,
    two_amounts,
    with_commas,
    without_thousands,
)
from dice.character.changes.lists import (
    LENGTH_LIMIT,
    MOST_CHANGES,
    Item,
    TypedChange,
    read_change,
    split,
)

__all__ = [
    "LENGTH_LIMIT",
    "MOST_CHANGES",
    "Item",
    "TypedChange",
    "has_dice",
    "is_formula",
    "is_other_unit",
    "number_in",
    "read_change",
    "roll_in",
    "rolled_now",
    "split",
    "text_in",
    "tracker_in",
    "two_amounts",
    "with_commas",
    "without_thousands",
]
