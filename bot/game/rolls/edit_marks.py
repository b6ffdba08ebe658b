"""Marking a roll that an edit of its character may have swayed."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.game.characters import logs
from bot.game.rolls.references import CharacterNames
from bot.game.scene import Scene
from dice import notation
from dice.character.meanings import own_meaning
from dice.character.traits import split_part
from dice.rulesets import ruleset_of
from storage.records.characters import Character

EDITED = "✎"


@dataclass(frozen=True)
class _NotedNames:
    """A character's names, with a list of those that a roll has used."""

    names: CharacterNames
    used: list[str]

    def find(self, name: str, mod: bool) -> notation.Named | None:
        if named := self.names.find(name, mod):
            self.used.append(split_part(named.name)[0])
        return named

    def saved_rolls(self, initial: str) -> Iterable[str]:
        return self.names.saved_rolls(initial)

    def missing(self, name: str) -> str:
        return self.names.missing(name)


def marks_for(scene: Scene, character: Character | None, text: str) -> list[str]:
    """A mark for each edited score that a roll takes from a player's character.

    Any edit may be behind one of the rules' other figures. Traits are never marked. Nor is it told
    which scores of a former NPC were edited.
    """
    if character is None or character.npc or not character.edited:
        return []
    noted, sheet = _NotedNames(CharacterNames(scene, character), []), character.sheet
    notation.parse_all(text, noted, settled=True)
    marks, was_hidden = [], noted.used and logs.revealed(scene, [character])
    for own in filter(None, (own_meaning(ruleset_of(sheet.rules), sheet, n) for n in noted.used)):
        if was_hidden or own.name not in sheet.scores:
            marks.append(f"{EDITED} edited sheet")
        elif (first := character.first_scores.get(own.name)) != sheet.scores[own.name]:
            marks.append(f"{EDITED} {own.name} edited from {first}")
    return list(dict.fromkeys(marks))
