"""Reading a pasted text or a spreadsheet's cell, in the ways that a ruleset declares."""

from dice.errors import Refusal
from dice.pasted.finding import find_scores, lone_score
from dice.pasted.leftovers import with_leftovers
from dice.pasted.results import Pasted
from dice.ruleset import Ruleset
from dice.sheet import Options


def read_pasted(ruleset: Ruleset, options: Options, typed: str) -> Pasted:
    """A character as people copy one: its scores, and whatever stands around them."""
    names = ruleset.attributes(options)
    negatives = any(ruleset.bounds(name)[0] < 0 for name in names)
    try:
        return Pasted.of_scores(ruleset.read_scores(options, typed), typed)
    except Refusal:
        found = find_scores(typed, names, ruleset.score_of_letter, ruleset.find_code, negatives)
        if found is None:
            raise
    for name, score in found.scores.items():
        ruleset.check_score(name, score)
    return with_leftovers(typed, found, ruleset.unlabelled_traits, ruleset.hyphen_gives_level)


def read_cell(ruleset: Ruleset, attribute: str, typed: str) -> int:
    """One score by itself, with any modifiers beside it: 15 (+2)."""
    score = lone_score(typed, attribute, ruleset.score_of_letter)
    ruleset.check_score(attribute, score)
    return score
