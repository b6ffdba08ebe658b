"""What `{Dex}` and `{Dex.mod}` stand for."""

from dice import notation
from dice.errors import Refusal
from dice.rulesets import ruleset_of
from dice.scores import find_attribute
from storage.characters import Character


def scores_of(character: Character) -> notation.Scores:
    sheet = character.sheet

    def value(typed: str, mod: bool) -> int:
        try:
            name = find_attribute(typed, sheet.scores, "score")
        except Refusal as missing:
            raise Refusal(f"{character.called} does not fit this roll. {missing}") from None
        if not mod:
            return sheet.scores[name]
        modifier = ruleset_of(sheet.rules).modifier(sheet, name)
        if modifier is None:
            raise Refusal(
                f"The rules that {character.called} was made by give no modifier for {name}. "
                f"Use {{{name}}} for the score itself, or write the number."
            )
        return modifier

    return value
