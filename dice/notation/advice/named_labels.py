"""Labels that may be meant as a character's names: 2D Pilot, Sword; Snaek."""

from contextlib import suppress
from itertools import chain

from dice.character.traits import is_slip, trait_key
from dice.errors import Refusal
from dice.notation.advice.cautions import Edit
from dice.notation.bounds import span
from dice.notation.names import NameMatch, Names, name_at
from dice.notation.reading.tokens import Cursor
from dice.notation.tree import Pool, Test
from dice.wording import quote

# A smaller number is a skill's level or a bonus, and no chance to roll under.
_LEAST_CHANCE = 8


def ask_of_numbers(
    cursor: Cursor, names: Names, label: Edit, dice: Pool, test: Test | None, end: int
) -> None:
    """Ask of dice with no modifier, which stop at `end`, if their label begins with a number."""
    place = first = cursor.token_from(label.start)
    found: list[NameMatch] = []
    with suppress(Refusal):
        while (name := name_at(cursor, cursor.tokens.index(place), names)) and _fits(name, dice):
            found.append(name)
            place = cursor.token_from(name.end)
    if not found or (test and test.comparison[0] == "<"):
        return
    spelled, named = [it.named.name + ".mod" * it.mod for it in found], found[0].named
    rest = cursor.typed[place.start : label.end].strip(" :,")
    others = label._replace(text=f" [{rest}] " if rest else " ")
    offers = {cursor.edited(Edit(end, end, "+" + "+".join(spelled)), others): "to add it"}
    if not test and (dice.sides == 100 or int(named.value) >= _LEAST_CHANCE):
        under = Edit(end, end, "<=" + "+".join(spelled))
        offers[cursor.edited(under, others)] = "to roll under it"
    offers[cursor.edited(label)] = "for a label"
    cursor.doubt(f"{named.name} could be part of the roll or only a label.", first, offers)


def _fits(name: NameMatch, dice: Pool) -> bool:
    """Whether it is a number to add to the dice or roll under. In 1d8 HP and 2d6 Gold it is not."""
    _, value, _, is_tracker = name.named
    is_unit = is_tracker and dice.sides != 100
    return isinstance(value, int) and not is_unit and value <= 2 * span(dice, 1)[1]


def ask_of_saved_rolls(cursor: Cursor, names: Names, label: Edit, first: Edit | None) -> None:
    """Ask of a label that may be a saved roll, or more of the name of `first`, a saved roll."""
    place, words, offers = cursor.token_from(label.start), label.text.strip(" []"), {}
    # Dice with a saved roll's exact name beside them are that roll, written out.
    may_be_exact = first or place.text in (",", ";")
    unlabelled = label._replace(text=" ")
    initials = dict.fromkeys(trait_key(it)[:1] for it in (first.text if first else words, words))
    for name in chain.from_iterable(map(names.saved_rolls, initials)):
        if first and is_slip(f"{first.text} {words}", name):
            offers[cursor.edited(first._replace(text=name), unlabelled)] = f"to roll {name}"
        if is_slip(words, name) or (may_be_exact and trait_key(words) == trait_key(name)):
            offers[f"{cursor.edited(unlabelled)}; {{{name}}}"] = f"to roll {name} too"
    if offers:
        offers[cursor.edited(label)] = "for a label"
        cursor.doubt(f"{quote(words)} could be a saved roll or only a label.", place, offers)
