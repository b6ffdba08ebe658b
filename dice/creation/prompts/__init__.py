"""The questions that a rule can ask."""

from dice.creation.prompts.assign import Assign
from dice.creation.prompts.base import Answer, Key, Keypad, Moves, Option, Prompt, Swap
from dice.creation.prompts.choose import Choose, Pick
from dice.creation.prompts.place import Column, Filling, Place
from dice.creation.prompts.spend import Spend

__all__ = [
    "Answer",
    "Assign",
    "Choose",
    "Column",
    "Filling",
    "Key",
    "Keypad",
    "Moves",
    "Option",
    "Pick",
    "Place",
    "Prompt",
    "Spend",
    "Swap",
]
