"""Brawl: three scores of 2d6, arranged freely."""

from typing import Any

from dice.character.sheet import Layout, Options, Sheet
from dice.creation.prompts import Column, Place
from dice.creation.throws import Dice
from dice.creation.tray import DiceTray, totals
from dice.ruleset import Method, Rolled, Ruleset
from dice.ruleset_parts import Play

ATTRIBUTES = ("Fist", "Foot", "Wit")


def arranged(tray: DiceTray, options: Options) -> Rolled:
    pool = Column("Throws", totals(tray.roll_each(Dice(2, 6), 3, "Throws")))
    prompt = Place(key="arrange", question="Arrange them.", slots=ATTRIBUTES, columns=(pool,))
    return Rolled(dict(zip(ATTRIBUTES, tray.place(prompt)[0], strict=True)))


class Brawl(Ruleset):
    id = "brawl"
    name = "Brawl"
    credit = "An example"
    methods = (Method("arranged", "Arranged", "2d6, arranged.", arranged, "keeps them in order"),)
    play = Play(hit=("Foot", "Fist"))

    def attributes(self, options: Options) -> tuple[str, ...]:
        return ATTRIBUTES

    def bounds(self, attribute: str) -> tuple[int, int]:
        return 2, 12

    def derived(self, sheet: Sheet) -> dict[str, Any]:
        return {}

    def layout(self, sheet: Sheet) -> Layout:
        rows = ((name, str(score)) for name, score in sheet.scores.items())
        return Layout(f"Total {self.total(sheet)}", (("", "Score"), *rows))
