"""The rulesets, by id."""

from dice.character.sheet import Rules
from dice.ruleset import Ruleset
from dice.rulesets.classic import Classic
from dice.rulesets.exp import Exp
from dice.rulesets.matrix import Matrix
from dice.rulesets.rifts import Rifts
from dice.rulesets.traveller import Traveller
from dice.wording import match_name

RULESETS: dict[str, Ruleset] = {
    ruleset.id: ruleset
    for ruleset in (
        Traveller(),
        Matrix(),
        Rifts(),
        Exp(),
        Classic(),
    )
}

DEFAULT = next(iter(RULESETS.values()))
"""The ruleset of examples, and of a question that names none."""


def ruleset_of(rules: Rules) -> Ruleset:
    return RULESETS[rules.ruleset]


def find_ruleset(typed: str) -> Ruleset:
    return RULESETS[match_name(typed, RULESETS, "ruleset")]
