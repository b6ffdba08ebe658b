"""What a game does, in words, for Discord and the terminal."""

import re
from collections.abc import Iterable, Iterator

from dice.character.sheet import Section
from dice.games.game import FightRules, Game, Step
from dice.notation.checks import SUBJECT
from dice.ruleset import Ruleset
from dice.wording import listed


def sections(ruleset: Ruleset, game: Game | None, most: int | None = None) -> list[Section]:
    """`game` is the ruleset's file, if it has one. A list of names shows `most` of them."""
    play = ruleset.play

    def some(given: Iterable[str]) -> list[str]:
        names = list(given)
        more = len(names) - len(shown := names[:most])
        return [", ".join(shown) + f" and {more} more" * bool(more)]

    parts = {
        "Also called": some(ruleset.words.other_names),
        "Abilities": [", ".join(ruleset.attributes(ruleset.rules().options))],
        "Methods": [f"{one.name}: {one.summary}" for one in ruleset.methods if one.summary],
        "Then": list(_steps(game)) if game else [],
        "Check": list(_check(ruleset)),
        "Figures": some(play.content.figures),
        "For /roll": some(
            [*play.content.rolls, *(one.name for one in play.content.tables.values())]
        ),
        "For /set": some(play.content.changes),
        "A hit empties": [] if callable(play.hit) else [", then ".join(play.hit)],
        "In a fight": list(_fight(play.fight)),
    }
    return [Section(title, tuple(lines)) for title, lines in parts.items() if any(lines)]


def _steps(game: Game) -> Iterator[str]:
    """A line for each step. Those that ask one thing of each class share a line."""
    told = dict.fromkeys(_step(step, game) for step in game.steps)
    return (f"{number}. {line}" for number, line in enumerate(told, 1))


def _step(step: Step, game: Game) -> str:
    if step.choose and sum(other.choose == step.choose for other in game.steps) > 1:
        return f"Choose {step.choose}."
    if step.choose:
        several = f"{step.count} of " * (step.count > 1)
        words = f"Choose {step.choose}: {several}{listed(step.options, 'or')}."
    else:
        words = f"Roll on {step.table}." if step.table else f"Set {step.set}."
    return _bare(f"If {step.when}: {words}" if step.when else words)


def _check(ruleset: Ruleset) -> Iterator[str]:
    check = ruleset.play.check
    if callable(check) or not check.roll:
        return
    subject = {"traits": "a skill", "abilities": "an ability"}.get(check.of, "an ability or skill")
    yield f"{_bare(check.roll.replace(SUBJECT, 'X'))}, where X is {subject}."
    if check.unskilled is not None:
        yield f"A skill that is lacking counts as {check.unskilled}."
    if check.crit:
        yield f"A critical hit doubles the {check.crit}."
    if check.bands:
        yield f"Results: {', '.join(check.bands)}."


def _fight(rules: FightRules) -> Iterator[str]:
    if rules.sides:
        yield f"Sides take turns, by {rules.sides}{', the lowest first' * rules.lowest}."
    if rules.reroll:
        yield "Initiative is rolled each round."
    if rules.armour:
        yield "Armour comes off each hit."
    if rules.dying:
        yield f"A player who is down has a turn: {rules.dying}."


def _bare(text: str) -> str:
    return re.sub("[{}]", "", text)
