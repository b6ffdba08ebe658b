"""The ability checks that a classic sheet offers."""

from dice.character.abilities import ROLL_UNDER, TABLES, checks, usual_check
from dice.character.sheet import Options, Sheet

# The games whose check does not follow from their modifiers.
_OF_RECIPES = {
    "Cairn": ROLL_UNDER,
    "DCC funnel": "d20+{_.mod}",
    "Dungeon World": "2d6+{_.mod}",
    "Call of Cthulhu 7e": "d100<={_}",
    "Call of Cthulhu 7e quick-fire": "d100<={_}",
    "Knave 1e": "d20+{_}",
}


def classic_checks(sheet: Sheet) -> dict[str, str]:
    # Custom dice with no modifiers could be of any game.
    usual = usual_check(sheet, "" if sheet.rules.method == "custom" else ROLL_UNDER)
    return checks(sheet, _OF_RECIPES.get(sheet.rules.options.get("recipe", ""), usual))


def attack_die(options: Options) -> str:
    """A d20, unless the game's checks use other dice."""
    table = TABLES.get(options["modifiers"])
    check = _OF_RECIPES.get(options.get("recipe", ""), table.check if table else ROLL_UNDER)
    return "d20" if check.startswith("d20") else ""
