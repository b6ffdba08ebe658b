"""A sheet with its game's figures, which follow from its traits as well as its scores."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from dice import notation
from dice.character.sheet import TEMPLATE, Layout, Section, Sheet, Side
from dice.character.sheet_names import SheetNames
from dice.character.traits import SavedRoll, Trait, Traits, shown, trait_key
from dice.errors import Refusal
from dice.formatting import BLANK, signed
from dice.notation.spelling import spell_values
from dice.ruleset import Ruleset


class Figures:
    """What is worked out for one character. Each figure is worked out only if it is shown."""

    def __init__(self, ruleset: Ruleset, sheet: Sheet, traits: Iterable[Trait]) -> None:
        self._ruleset, self._sheet, self._traits = ruleset, sheet, list(traits)
        self.names = SheetNames(ruleset, sheet, Traits(self._traits))
        figures = ruleset.play.content.figures
        first = next(iter(sheet.scores), "") + " "
        # A figure that every score has, such as Str save, is a column beside them.
        words = (name.removeprefix(first) for name in figures if name.startswith(first))
        self._columns = [w for w in words if all(f"{one} {w}" in figures for one in sheet.scores)][
            :2
        ]
        self._in_columns = {f"{one} {word}" for word in self._columns for one in sheet.scores}

    def of(self, names: Iterable[str]) -> dict[str, int | str]:
        """Each of these figures that the character has: a number, or dice."""
        values = ((name, self._value(name)) for name in names)
        return {name: value for name, value in values if value is not None}

    def derived(self) -> dict[str, Any]:
        return self._ruleset.derived(self._sheet) | self.of(self.names.content.figures)

    def layout(self, *, whole: bool = True) -> Layout:
        """The ruleset's layout with the figures. Unless it is `whole`, their page is left empty."""
        layout, sections = self._ruleset.layout(self._sheet), []
        for word in self._columns:
            values = [self._value(f"{one} {word}") for one in self._sheet.scores]
            # Beside modifiers, it is added to a die as they are.
            adds = layout.grid[0][-1] == "Mod"
            cells = [
                BLANK if v is None else signed(v) if adds and isinstance(v, int) else str(v)
                for v in values
            ]
            rows = zip(layout.grid, (word.capitalize(), *cells), strict=True)
            layout = replace(layout, grid=tuple((*row, cell) for row, cell in rows))
        if others := [one for one in self.names.content.figures if one not in self._in_columns]:
            lines = (f"{name}: {shown(value)}" for name, value in self.of(others * whole).items())
            sections.append(Section("Figures", tuple(lines)))
        for name in () if self._sheet.rules.method == TEMPLATE else self._ruleset.step_tables:
            if not (trait_key(name) in self.names.content.tables or self.names.stored(name)):
                how = f"none yet. A referee adds the table with /table, and /roll {name} gives one."
                sections.append(Section(name, (how,), Side.FRONT))
        return replace(layout, sections=(*layout.sections, *sections))

    def traits(self, *, front: bool) -> list[Trait]:
        """The traits, with the value of each that is a figure.

        The `front` has the game's chief figures too, and nothing that stands beside the scores.
        """
        content, traits = self.names.content, list(map(self._valued, self._traits))
        if not (front and content.figures):
            return traits
        chief = content.figures if content.front is None else content.front
        figures = self.of(name for name in chief if not self.names.stored(name))
        apart = set(map(trait_key, self._in_columns))
        both = (*(Trait(*pair) for pair in figures.items()), *traits)
        return [trait for trait in both if trait_key(trait.name) not in apart]

    def _valued(self, trait: Trait) -> Trait:
        meaning = self.names.meaning(trait.name) if isinstance(trait.value, SavedRoll) else None
        return (
            Trait(trait.name, meaning.value)
            if meaning and isinstance(meaning.value, int)
            else trait
        )

    def _value(self, name: str) -> int | str | None:
        meaning = self.names.meaning(name)
        if not (meaning and isinstance(meaning.value, SavedRoll)):
            value = meaning.value if meaning else None
            return value if isinstance(value, int | None) else shown(value)
        try:
            rolls = notation.parse_all(meaning.value.expression, self.names, settled=True)
        except Refusal:
            return None
        return "; ".join(spell_values(roll.tree) for roll in rolls)
