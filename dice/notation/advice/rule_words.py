"""Labels that may be a game's rule for the roll: 1d6/2 round up, d100<=45 hard, d8 wild die."""

import re
from collections.abc import Iterator
from dataclasses import replace

from dice.notation.advice.cautions import Edit
from dice.notation.reading.advantage import D100, swapped
from dice.notation.reading.tokens import Cursor
from dice.notation.spelling import spell_roll
from dice.notation.tree import (
    Binary,
    Condition,
    Explode,
    Extreme,
    Keep,
    Node,
    Number,
    Pool,
    Test,
    pools_of,
)

_WORDS = re.compile(
    r"\b(?:round(?:ed|ing)? ?up|ceil(?:ing)?|hard|extreme|(?:mis)?fortune|wild(?: die| card)?)\b",
    re.IGNORECASE,
)
_DIFFICULTIES = {"hard": 2, "extreme": 5}


def ask_of_rule_words(
    cursor: Cursor, label: Edit, tree: Node, repeats: int, test: Test | None
) -> None:
    words = label.text.strip(" []")
    if not (found := _WORDS.search(words)):
        return
    offers = {
        f"{spell_roll(other, repeats, target)} [{words}]": purpose
        for other, target, purpose in _readings(found[0].lower(), found[0] == words, tree, test)
    }
    if offers or (found[0].lower().startswith(("round", "ceil")) and "/" in cursor.plain):
        offers[cursor.edited(label)] = "for a label"
        cause = f"“{found[0]}” could change the roll or be only a label."
        cursor.doubt(cause, cursor.token_from(label.start), offers)


def _readings(
    word: str, is_whole_label: bool, tree: Node, test: Test | None
) -> Iterator[tuple[Node, Test | None, str]]:
    pools = pools_of(tree)
    die = pools[0] if len(pools) == 1 else None
    if word.startswith(("round", "ceil")):
        if isinstance(tree, Binary) and tree.operator == "/":
            yield replace(tree, operator="/up"), test, "to round up"
    elif word in _DIFFICULTIES:
        is_percentile = die and replace(die, steps=()) == D100
        if is_percentile and test and test.comparison == "<=":
            share = Binary("/", test.against, Number(_DIFFICULTIES[word]))
            yield tree, replace(test, against=share), "for Call of Cthulhu's difficulty"
    elif not (is_whole_label and die and die.count == 1):
        return
    elif word.endswith("fortune") and die == Pool(1, 20):
        keep = Keep("lowest" if word == "misfortune" else "highest", 1)
        yield swapped(tree, die, Pool(2, 20, (keep,))), test, f"for the {keep.which} of two"
    elif word.startswith("wild") and die.sides in (4, 6, 8, 10, 12):
        both = (Pool(1, sides, (Explode(Condition("=", sides)),)) for sides in (die.sides, 6))
        yield swapped(tree, die, Extreme("highest", tuple(both))), test, "for a wild die"
