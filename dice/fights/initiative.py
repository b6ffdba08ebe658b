"""What a character rolls for its place in a fight."""

from contextlib import suppress

from dice import notation
from dice.character.sheet import Sheet
from dice.character.sheet_names import SheetNames
from dice.character.traits import SavedRoll
from dice.errors import Refusal
from dice.notation import Expression
from dice.notation.bounds import span
from dice.notation.checks import CHECK
from dice.notation.expression import bind
from dice.notation.limits import expected_dice
from dice.notation.tree import added_terms, pools_of
from dice.ruleset import Ruleset

INITIATIVE = "Initiative"
SIDE_ROLL = "1d6"
"""What each side rolls where the game does not say."""

_USUAL, _WITH_BONUS = "d20+{Dex.mod}", f"d20+{{{INITIATIVE}}}"
_MOST_DICE = 20


def goes_by_sides(game: Ruleset, sheet: Sheet | None) -> bool:
    """Whether a game's fights go by sides. With no Initiative, only the d20 games' do not."""
    play = game.play
    is_d20 = sheet is not None and play.check_of(sheet).roll.startswith("d20+")
    alone = is_d20 or INITIATIVE in play.content.rolls
    return bool(play.fight.sides) or not alone


def each_rolls(game: Ruleset) -> str:
    return game.play.content.rolls.get(INITIATIVE, _USUAL)


def initiative_of(names: SheetNames, game: Ruleset, called: str = "") -> Expression:
    """One character's roll: what a check `called` for, or else its own, or else the game's.

    A monster, or a visitor from another game, has 0 for whatever it lacks of that.
    """
    own = names.meaning(INITIATIVE)
    texts = [called] * bool(called)
    if own and isinstance(own.value, SavedRoll):
        texts += [f"{{{INITIATIVE}}}"] * (not called or CHECK in called)
    elif INITIATIVE in names.content.rolls:
        texts += [f"{{{INITIATIVE}{CHECK}}}"] * (not called)
    for text in texts:
        with suppress(Refusal):
            if is_one_small(roll := notation.parse_all(text, names, settled=True)[0]):
                return roll
    usual = each_rolls(game)
    if own and isinstance(own.value, int) and INITIATIVE not in game.play.content.rolls:
        usual = _WITH_BONUS
    for text in (called, usual):
        with suppress(Refusal):
            if text and CHECK not in text and is_one_small(roll := _loosely(text, names)):
                return roll
    return _loosely(_USUAL, names)


def modifier_of(roll: Expression) -> int:
    """All that a roll adds to its dice."""
    terms = added_terms(roll.tree)
    return sum(sign * int(span(term)[0]) for sign, term in terms if not pools_of(term))


def is_one_small(roll: Expression | notation.Outline) -> bool:
    return roll.repeats == 1 and expected_dice(roll.tree) <= _MOST_DICE


def _loosely(text: str, names: SheetNames) -> Expression:
    outline = notation.outline(text, settled=True)
    defaults = {one.name: one.default or 0 for one in outline.references}

    def value(name: str, mod: bool) -> int:
        with suppress(Refusal):
            if (named := names.find(name, mod)) and isinstance(named.value, int):
                return named.value
        return defaults[name]

    return bind(outline, value)
