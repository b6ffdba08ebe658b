"""The questions that a rule can ask."""

from dice.creation.prompts.assign import Assign
from dice.creation.prompts.base import Alternative, Answer, Key, Moves, Prompt
from dice.creation.prompts.choose import Choose, Pick
from dice.creation.prompts.place import Column, Filling, Place
from dice.creation.prompts.spend import Spend

__all__ = [
    "Alternative",
    "Answer",
    "Assign",
    "Choose",
    "Column",
    "Filling",
    "Key",
    "Moves",
    "Pick",
    "Place",
    "Prompt",
    "Spend",
]
