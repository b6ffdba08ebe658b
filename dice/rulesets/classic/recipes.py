"""The well-known games' methods, as ready sets of options.

Stored rules and exports hold these names, so none is ever changed or removed.
"""

from dataclasses import dataclass

from dice.character.abilities import ROLL_UNDER, checks, usual_check
from dice.character.sheet import Options, Rules, Sheet


@dataclass(frozen=True)
class Recipe:
    """A method and its options."""

    method: str
    options: Options
    each: int
    """How many characters the game gives each player."""
    check: str
    """The game's check, where that does not follow from its modifiers."""


def _recipe(
    table: Options, steps: str, method: str = "custom", each: int = 1, check: str = ""
) -> Recipe:
    options = {**table, **dict(step.split("=") for step in steps.split())}
    return Recipe(method, options, each, check)


_SIX = {"abilities": "Str,Dex,Con,Int,Wis,Cha"}
D20 = {**_SIX, "modifiers": "5e"}
_FOURTH = {"abilities": "Str,Con,Dex,Int,Wis,Cha", "modifiers": "5e"}
_FIRST = {"abilities": "Str,Int,Wis,Dex,Con,Cha"}
_CTHULHU = {"abilities": "Str,Con,Dex,App,Pow,Siz,Int,Edu"}
_PATHFINDER = {**D20, "costs": "7:-4,-2,-1,0,1,2,3,5,7,10,13,17"}
_THIRD = {**D20, "costs": "8:0,1,2,3,4,5,6,8,10,13,16"}

# Discord suggests the first 25 until something is typed.
RECIPES = {
    "5e": _recipe(D20, "roll=4d6k3"),
    "5e standard array": _recipe(D20, "", "standard-array"),
    "5e point buy": _recipe(D20, "", "point-buy"),
    "Pathfinder 15 points": _recipe(_PATHFINDER, "points=15", "point-buy"),
    "Pathfinder 20 points": _recipe(_PATHFINDER, "points=20", "point-buy"),
    "Shadowdark": _recipe(D20, "roll=3d6 arrange=false over=1:13 mulligan=if-poor"),
    "Cairn": _recipe({"abilities": "Str,Dex,Wil"}, "roll=3d6 swap=true", check=ROLL_UNDER),
    "DCC funnel": _recipe(
        {"abilities": "Str,Agi,Sta,Per,Int,Luck", "modifiers": "bx"},
        "roll=3d6 arrange=false",
        each=4,
        check="d20+{_.mod}",
    ),
    "B/X": _recipe(_FIRST, "roll=3d6 arrange=false modifiers=bx"),
    "AD&D Method I": _recipe(_FIRST, "roll=4d6k3"),
    "AD&D Method II": _recipe(_FIRST, "roll=12#3d6"),
    "AD&D Method III": _recipe(_FIRST, "roll=max(6#3d6) arrange=false"),
    "AD&D Method IV": _recipe(_FIRST, "roll=3d6 arrange=false sets=12"),
    "Call of Cthulhu 7e": _recipe(
        _CTHULHU, "roll=5#3d6*5,3#(2d6+6)*5 arrange=false", check="d100<={_}"
    ),
    "Call of Cthulhu 7e quick-fire": _recipe(
        _CTHULHU, "roll=80,70,60,60,50,50,50,40", check="d100<={_}"
    ),
    "Dungeon World": _recipe(_SIX, "roll=16,15,13,12,9,8 modifiers=bx", check="2d6+{_.mod}"),
    "Knave 1e": _recipe(_SIX, "roll=3d6kl1 swap=true", check="d20+{_}"),
    "Lamentations of the Flame Princess": _recipe(
        {"abilities": "Cha,Con,Dex,Int,Str,Wis", "modifiers": "bx"},
        "roll=3d6 total-of=modifiers min-total=0 mulligan=if-poor swap=true",
    ),
    "Mongoose Traveller": _recipe({"abilities": "Str,Dex,End,Int,Edu,Soc"}, "roll=2d6"),
    "Mörk Borg classless": _recipe(
        {"abilities": "Agility,Presence,Strength,Toughness"}, "roll=2#4d6k3,2#3d6 place-first=true"
    ),
    "Stars Without Number": _recipe(_SIX, "roll=3d6 arrange=false replace=14"),
    "Worlds Without Number": _recipe(_SIX, "roll=3d6 arrange=false replace=14"),
    "4e array": _recipe(_FOURTH, "roll=16,14,13,12,11,10"),
    "4e rolled": _recipe(_FOURTH, "roll=4d6k3 total-of=modifiers min-total=4 max-total=8"),
    "3.5 25 points": _recipe(_THIRD, "points=25", "point-buy"),
    "3.5 28 points": _recipe(_THIRD, "points=28", "point-buy"),
    "3.5 32 points": _recipe(_THIRD, "points=32", "point-buy"),
    "3.5 organic": _recipe(D20, "roll=4d6k3 replace=4d6k3 swap=true"),
    "Pathfinder 10 points": _recipe(_PATHFINDER, "points=10", "point-buy"),
    "Pathfinder 25 points": _recipe(_PATHFINDER, "points=25", "point-buy"),
    "Pathfinder heroic": _recipe(D20, "roll=2d6+6"),
    "AD&D 2e Method II": _recipe(_SIX, "roll=max(2#3d6) arrange=false"),
    "AD&D 2e Method III": _recipe(_SIX, "roll=3d6"),
    "AD&D 2e Method IV": _recipe(_SIX, "roll=12#3d6"),
    "Dark Sun": _recipe(_SIX, "roll=4d4+4 arrange=false"),
}


def classic_checks(sheet: Sheet) -> dict[str, str]:
    # Custom dice with no modifiers could be of any game.
    bare = "" if sheet.rules.method == "custom" else ROLL_UNDER
    return checks(sheet, _check(sheet.rules.options, bare))


def attack_die(options: Options) -> str:
    """A d20, unless the game's checks use other dice."""
    return "d20" if _check(options, ROLL_UNDER).startswith("d20") else ""


def characters_each(rules: Rules) -> int:
    recipe = RECIPES.get(rules.options.get("recipe", ""))
    return recipe.each if recipe else 1


def _check(options: Options, otherwise: str) -> str:
    recipe = RECIPES.get(options.get("recipe", ""))
    return recipe.check if recipe and recipe.check else usual_check(options, otherwise)
