"""What a character rolls for its place in a fight."""

from contextlib import suppress
from functools import lru_cache, partial

from dice import notation
from dice.character.sheet import Sheet
from dice.character.sheet_names import SheetNames
from dice.character.traits import SavedRoll, synonyms
from dice.errors import Refusal
from dice.notation import Expression
from dice.notation.bounds import span
from dice.notation.checks import CHECK, SUBJECT, by_name
from dice.notation.expression import bind
from dice.notation.limits import expected_dice
from dice.notation.tree import added_terms, pools_of
from dice.ruleset import Ruleset

INITIATIVE = "Initiative"
SIDE_ROLL = "1d6"
"""What each side rolls where the game does not say."""

_USUAL, _WITH_BONUS = "d20+{Dex.mod}", f"d20+{{{INITIATIVE}}}"
_MOST_DICE = 20
_outline = lru_cache(maxsize=64)(partial(notation.outline, settled=True))


def goes_by_sides(game: Ruleset, sheet: Sheet | None) -> bool:
    """Whether a game's fights go by sides. With no Initiative, only the d20 games' do not."""
    play = game.play
    is_d20 = sheet is not None and play.check_of(sheet).roll.startswith("d20+")
    alone = is_d20 or INITIATIVE in play.content.rolls
    return bool(play.fight.sides) or not alone


def each_rolls(game: Ruleset) -> str:
    """What each character rolls, where the fight does not go by sides."""
    return game.play.content.rolls.get(INITIATIVE) or game.play.fight.sides or _USUAL


def initiative_of(names: SheetNames, game: Ruleset, called: str) -> Expression:
    """One character's roll: what a check `called` for, or else its own, or else the game's."""
    own, text = names.meaning(INITIATIVE), called
    if not called and own and isinstance(own.value, SavedRoll):
        text = f"{{{INITIATIVE}}}"
    elif not called and INITIATIVE in names.content.rolls:
        # A hundred may roll it each round, and this reads it once for them all.
        if plain := _loosely(names.content.rolls[INITIATIVE], names):
            return plain
        text = f"{{{INITIATIVE}{CHECK}}}"
    with suppress(Refusal):
        if text and is_one_small(roll := notation.parse_all(text, names, settled=True)[0]):
            return roll
    if called and (loose := _loosely(called, names)) and pools_of(loose.tree):
        return loose
    return initiative_of(names, game, "") if called else by_the_game(names, game)


def by_the_game(names: SheetNames, game: Ruleset) -> Expression:
    """The game's roll for a monster or a visitor, which has 0 for whatever it lacks of that."""
    text, own = each_rolls(game), names.meaning(INITIATIVE)
    if text == _USUAL and own and isinstance(own.value, int):
        text = _WITH_BONUS
    roll = _loosely(text, names) or _loosely(_USUAL, names)
    assert roll
    return roll


def is_initiative(called: str) -> bool:
    """Whether a check is on that name alone, and so is each character's own roll."""
    return synonyms(by_name(called))[0] == INITIATIVE


def modifier_of(roll: Expression) -> int:
    """All that a roll adds to its dice."""
    terms = added_terms(roll.tree)
    return sum(sign * int(span(term)[0]) for sign, term in terms if not pools_of(term))


def is_one_small(roll: Expression | notation.Outline) -> bool:
    return roll.repeats == 1 and expected_dice(roll.tree) <= _MOST_DICE


def _loosely(text: str, names: SheetNames) -> Expression | None:
    """A roll of dice and numbers, with 0 for any that the character lacks. None for any other."""
    values = {}
    with suppress(Refusal):
        outline = _outline(text)
        for one in outline.references:
            named = None
            with suppress(Refusal):
                named = names.find(one.name, one.mod)
            values[one.name, one.mod] = named.value if named else one.default or 0
        numbers = {key: value for key, value in values.items() if isinstance(value, int)}
        is_plain = numbers == values and not (outline.label or CHECK in text or SUBJECT in text)
        if is_plain and is_one_small(outline):
            return bind(outline, lambda name, mod: numbers[name, mod])
    return None
