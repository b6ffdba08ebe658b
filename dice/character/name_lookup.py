"""What a name stands for on a character: an attribute, a ruleset's tracker or figure, a trait."""

from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from enum import StrEnum
from typing import NamedTuple

from dice.character.scores import attribute_named
from dice.character.sheet import Sheet
from dice.character.traits import NAME_LIMIT, SavedRoll, Tracker, Trait, Value, synonyms, trait_key
from dice.errors import Refusal
from dice.ruleset import Ruleset

_ALSO_TRAITS = ("agility", "stamina", "personality", "willpower", "will")
"""Attributes in full, which give way to a trait of that name."""
_CHOOSE_A_TABLE = " To choose a table, tap Manage on the sheet, then Modifiers."


class NameKind(StrEnum):
    """Where a name comes from. A tracker that a player made is a `TRAIT`."""

    ATTRIBUTE = "attribute"
    TRACKER = "tracker"
    FIGURE = "figure"
    FORMULA = "formula"
    """A figure of a game's file, which a trait of its name replaces."""
    TRAIT = "trait"


class Meaning(NamedTuple):
    """A name in its proper spelling, and what it holds.

    An attribute's value is a `Tracker` of what is left of its score. A figure that is dice is a
    `SavedRoll`. The value is None for a ruleset's tracker or figure that this character lacks.
    """

    name: str
    kind: NameKind
    value: Value | None
    mod: int | None = None
    is_score: bool = False
    """Whether the name is one of the scores. A score can be a ruleset's tracker as well."""
    hint: str = ""
    """How it could get a modifier, if it has none."""

    def number(self, part: str = "") -> int:
        """What the name stands for in a roll, bare or with now, max or mod. Refused if nothing.

        A bare score that is also a tracker, as HPS is in EXP, stands for its maximum.
        """
        name, value = self.name, self.value
        if value is None:
            raise Refusal(f"The rules give this character no {name}. Write the number instead.")
        if isinstance(value, str):
            raise Refusal(f"{name} is text, not a number, so it cannot be part of a roll.")
        if isinstance(value, SavedRoll):
            raise Refusal(f"{name} is a roll, not a number. Roll it by its name alone.")
        if part == "mod":
            if self.mod is None:
                raise Refusal(
                    f"{name} has no modifier. Use {{{name}}} for the number itself.{self.hint}"
                )
            return self.mod
        if isinstance(value, Tracker):
            usual = "max" if self.is_score and self.kind is NameKind.TRACKER else "now"
            return value.maximum if (part or usual) == "max" else value.now
        if part == "max":
            raise Refusal(f"{name} has no maximum. Write {{{name}}}.")
        return value


def own_meaning(ruleset: Ruleset, sheet: Sheet, typed: str) -> Meaning | None:
    """What the rules mean by a name, or None if they leave it free for a trait."""
    attribute = attribute_named(typed, sheet.scores)
    if attribute and trait_key(attribute) != trait_key(typed) in _ALSO_TRAITS:
        return None
    key = trait_key(attribute or typed)
    tracked = ruleset.play.trackers.names
    if tracked and (name := attribute_named(typed, tracked) or _among(tracked, key)):
        tracker = ruleset.play.trackers.of(sheet).get(name)
        return Meaning(name, NameKind.TRACKER, tracker, is_score=bool(attribute))
    if attribute:
        left = Tracker(sheet.left[attribute], sheet.scores[attribute])
        mod = ruleset.play.modifier(sheet, attribute)
        hint = _CHOOSE_A_TABLE if ruleset.play.modifier_choice else ""
        return Meaning(attribute, NameKind.ATTRIBUTE, left, mod, is_score=True, hint=hint)
    if name := _among(figures := ruleset.play.figures, key):
        figure = figures[name](sheet)
        return Meaning(
            name, NameKind.FIGURE, SavedRoll(figure) if isinstance(figure, str) else figure
        )
    return None


def _among(names: Iterable[str], key: str) -> str | None:
    for name in names:
        if trait_key(name) == key:
            return name
    return None


def find_meaning(
    ruleset: Ruleset, sheet: Sheet, typed: str, traits: Callable[[str], Mapping[str, Trait]]
) -> Meaning | None:
    """What a name stands for, or else what another common name of the same thing does.

    `traits` gives the character's traits under any of those names, by `trait_key`.
    """
    if own := own_meaning(ruleset, sheet, typed):
        return own
    held = traits(typed)
    for name in (typed, *synonyms(typed)):
        if trait := held.get(trait_key(name)):
            # Beside D&D's abilities, CR is a challenge rating.
            rating = "Wis" in sheet.scores and "CR" in (typed, trait.name)
            if name == typed or not rating:
                return Meaning(trait.name, NameKind.TRAIT, trait.value)
        elif name != typed and (own := own_meaning(ruleset, sheet, name)):
            return own
    attribute = trait_key(typed) in _ALSO_TRAITS and attribute_named(typed, sheet.scores)
    return own_meaning(ruleset, sheet, attribute) if attribute else None


def own_names(ruleset: Ruleset, sheet: Sheet) -> list[str]:
    """The names that the rules give a value on this sheet."""
    figures = [name for name, figure in ruleset.play.figures.items() if figure(sheet) is not None]
    return list(dict.fromkeys([*sheet.scores, *ruleset.play.trackers.of(sheet), *figures]))


def nearest(typed: str, names: Iterable[str], keyed: Mapping[str, str] | None = None) -> list[str]:
    """Up to three of `names` that may have been meant, the likeliest first.

    `keyed` are more names, each under its `trait_key`.
    """
    key = trait_key(typed[: 2 * NAME_LIMIT])
    known = {trait_key(name): name for name in names} | dict(keyed or {})
    begun = [other for other in known if len(key) > 1 and other.startswith(key)]
    return [known[near] for near in dict.fromkeys([*get_close_matches(key, known), *begun])][:3]
