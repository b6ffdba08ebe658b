"""The four questions that a rule can ask."""

from dice.prompts.base import Answer, Key, Keypad, Moves, Option, Prompt, Swap
from dice.prompts.choose import Choose, Pick
from dice.prompts.place import Column, Filling, Place
from dice.prompts.spend import Spend

__all__ = [
    "Answer",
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
