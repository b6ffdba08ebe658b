"""A character of a game that ships, made and played with given dice."""

from dice import notation
from dice.character.figures import Figures
from dice.character.setting.applying import Applier
from dice.character.setting.named_changes import parts_of
from dice.character.sheet import Sheet
from dice.character.traits import Tracker
from dice.creation.prompts import Choose, Pick
from dice.creation.tray import DiceTray
from dice.games.game import Content
from dice.games.steps import take_steps
from dice.replay import play_out
from dice.rulesets import find_ruleset
from dice.source import ScriptedDice


class Played:
    """One character. Wherever it is given faces, it must use them all."""

    def __init__(self, game, sheet):
        self.game, self.names = game, Figures(game, sheet, sheet.granted).names

    def __getitem__(self, name):
        """A figure or a trait, with a tracker as "3/8", or None if it has none."""
        if name in self.names.sheet.scores:
            return self.names.sheet.left[name]
        meaning = self.names.meaning(name)
        if meaning and isinstance(meaning.value, Tracker):
            return f"{meaning.value.now}/{meaning.value.maximum}"
        return (
            Figures(self.game, self.names.sheet, self.names.traits.held.values())
            .of([name])
            .get(name)
        )

    def has(self, *names):
        return tuple(self[name] for name in names)

    def set(self, line, *faces):
        dice = ScriptedDice(faces)
        applier = Applier(self.names, DiceTray(dice))
        for typed in parts_of(Content(), line):
            assert applier.apply(typed) is None
        dice.check_all_used()
        self.names = applier.names()
        return self

    def roll(self, typed, *faces):
        """The total and its verdict, without a margin."""
        dice = ScriptedDice(faces)
        (expression,) = notation.parse_all(typed, self.names)
        (total,) = expression.roll(dice).totals
        dice.check_all_used()
        return f"{total} {expression.verdict(total).partition(' by ')[0]}".strip()


def scored(name, default=10, **scores):
    """A character that has only its scores, as one that was entered has."""
    game = find_ruleset(name)
    return Played(game, Sheet(game.rules(), dict.fromkeys(game.game.abilities, default) | scores))


def stepped(name, faces=(), *choices, **scores):
    """The same after its game's steps. A choice is the options' names, with commas between."""
    bare = scored(name, **scores)
    game, sheet = bare.game, bare.names.sheet
    return _played_out(
        game, lambda tray: take_steps(game, game.game.steps, tray, sheet), faces, choices
    )


def made(name, faces, *choices, method=None):
    """A character from its first die. Questions about its scores are answered by advice."""
    game = find_ruleset(name)
    return _played_out(game, game.rule(game.rules(method)), faces, choices)


def _played_out(game, rule, faces, choices):
    dice, left = ScriptedDice(faces), list(choices)

    def answer(waiting):
        prompt = waiting.prompt
        if isinstance(prompt, Choose | Pick) and prompt.at_random:
            return tuple(sorted(map(prompt.ids.index, left.pop(0).split(", "))))
        return prompt.advice()

    sheet = play_out(rule, dice, answer).sheet
    dice.check_all_used()
    assert not left
    return Played(game, sheet)
