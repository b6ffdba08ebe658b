"""What a character's names stand for in a roll, and the mark on one that uses an edited score."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from bot.game.characters import logs, lookup
from bot.game.characters.traits import names_of
from bot.game.games.finding import names_here
from bot.game.scene import Scene
from dice import notation
from dice.character.name_lookup import nearest, own_meaning
from dice.character.sheet_names import SheetNames
from dice.character.traits import trait_key
from dice.errors import Refusal
from dice.notation import Named
from dice.notation.checks import Check
from dice.rulesets import ruleset_of
from storage.records.characters import Character

EDITED = "✎"

# A phone may type full-width braces.
_BRACED_NAME = re.compile(r"[{｛](?!\s*\d*d\d)[^{}｛｝,]*[}｝]", re.IGNORECASE)


@dataclass(frozen=True)
class PartyNames:
    """The names that anyone in a party has, for telling them from the words of a label."""

    scene: Scene
    members: Sequence[Character]

    def find(self, name: str, mod: bool) -> Named | None:
        refusal = None
        for member in self.members:
            try:
                if named := names_of(self.scene, member).find(name, mod):
                    return named
            except Refusal as unfit:
                refusal = unfit
        if refusal:
            raise refusal
        return None

    @property
    def check(self) -> Check:
        # Bands are each member's own, when they roll.
        return Check()

    @property
    def aside(self) -> "PartyNames":
        return self

    def saved_rolls(self, initial: str) -> Iterable[str]:
        each = (names_of(self.scene, member).saved_rolls(initial) for member in self.members)
        return dict.fromkeys(chain.from_iterable(each))

    def missing(self, name: str) -> str:
        if not self.members:
            return f"Nobody has a character in play yet. To use that name anyway, write {{{name}}}."
        lack = names_of(self.scene, self.members[0]).missing(name)
        return f"Nobody in the party has that. {lack}"

    def check_on(self, name: str) -> str:
        return names_of(self.scene, self.members[0]).check_on(name)


def parse(scene: Scene, text: str) -> tuple[notation.Expression, ...]:
    """Read a command's rolls, with any names from the actor's active character."""
    return parse_for(scene, text, character_for(scene, text))[0]


def parse_for(
    scene: Scene, text: str, character: Character | None, settled: bool = False
) -> tuple[tuple[notation.Expression, ...], list[str]]:
    """A command's rolls, and their `edit_marks`.

    With no character, a label may still be the active one's name.
    """
    known = character
    if not (known or settled) and notation.has_label(text):
        known = lookup.active(scene, scene.campaign_id, scene.actor.id)
    names = names_for(scene, text, known)
    return notation.parse_all(text, names, settled=settled), edit_marks(scene, character, names)


def names_for(scene: Scene, text: str, character: Character | None) -> SheetNames | None:
    """A character's names. Someone with none can still roll on the tables here."""
    if character:
        return names_of(scene, character)
    if notation.needs_no_character(text):
        return None
    names = names_here(scene)
    tables = names.table_names()
    is_named = any(trait_key(one) in trait_key(text) for one in tables) or nearest(text, tables)
    return names if is_named else None


def character_for(scene: Scene, text: str) -> Character | None:
    """The actor's active character, if the roll could need one and they have one."""
    if notation.needs_no_character(text):
        return None
    character = lookup.active(scene, scene.campaign_id, scene.actor.id)
    if character is None and _BRACED_NAME.search(text):
        raise Refusal(
            "That roll takes a score from your character, and you have none in play here.",
            advice="Write the number instead, or see /help to roll one.",
        )
    return character


def edit_marks(scene: Scene, character: Character | None, names: SheetNames | None) -> list[str]:
    """A mark for each edited score that a roll has taken from a player's character, by `names`.

    Any edit may be behind one of the rules' other figures. Traits are never marked. Nor is it told
    which scores of a former NPC were edited.
    """
    if not (character and character.edited and names) or character.npc:
        return []
    sheet = character.sheet
    marks, was_hidden = [], names.used and logs.revealed(scene, [character])
    for own in filter(None, (own_meaning(ruleset_of(sheet.rules), sheet, n) for n in names.used)):
        if was_hidden or own.name not in sheet.scores:
            marks.append(f"{EDITED} edited sheet")
        elif (first := character.unedited_scores.get(own.name)) != sheet.scores[own.name]:
            marks.append(f"{EDITED} {own.name} edited from {first}")
    return list(dict.fromkeys(marks))
