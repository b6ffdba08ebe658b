"""What a character's names stand for in a roll, and the mark on one that uses an edited score."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

from bot.game.characters import logs, lookup
from bot.game.characters.traits import meaning_of, near_names
from bot.game.scene import Scene
from dice import notation
from dice.character.name_lookup import Meaning, NameKind, own_meaning
from dice.character.traits import SavedRoll, Tracker, split_part
from dice.errors import Refusal
from dice.notation import Named
from dice.rulesets import ruleset_of
from dice.wording import listed, quote
from storage.records import traits
from storage.records.characters import Character

EDITED = "✎"

# A phone may type full-width braces.
_BRACED_NAME = re.compile(r"[{｛](?!\s*\d*d\d)[^{}｛｝,]*[}｝]", re.IGNORECASE)


@dataclass(frozen=True)
class CharacterNames:
    """One character's names. Each is looked up when a roll asks for it, and no others are."""

    scene: Scene
    character: Character
    used: list[str] = field(default_factory=list)
    """The names that have been found so far, without their parts."""

    def find(self, name: str, mod: bool) -> Named | None:
        stem, part = split_part(name)
        meaning = self._meaning(stem)
        if meaning is None and mod:
            # A trait's own name may end as a modifier does: Ship DM.
            meaning, mod = self._meaning(f"{stem} mod") or self._meaning(f"{stem} dm"), False
        if meaning is None or meaning.value is None:
            return None
        self.used.append(meaning.name)
        if isinstance(meaning.value, SavedRoll) and not (part or mod):
            return Named(meaning.name, meaning.value.expression)
        if part and mod:
            raise Refusal(f"{name} has no modifier. Write {{{name}}} or {{{stem}.mod}}.")
        try:
            value = meaning.number("mod" if mod else part)
        except Refusal as refusal:
            raise Refusal(f"{self.character.called} cannot make this roll. {refusal}") from None
        spelled = f"{meaning.name}.{part}" if part else meaning.name
        is_tracker = isinstance(meaning.value, Tracker) and not meaning.is_score
        return Named(spelled, value, meaning.is_score and not part, is_tracker)

    def saved_rolls(self, initial: str) -> Iterable[str]:
        return traits.saved_rolls(self.scene.ledger, self.character.id, initial)

    def missing(self, name: str) -> str:
        character, (stem, _) = self.character, split_part(name)
        lack = f"{character.called} has no {quote(stem)}."
        if (meaning := self._meaning(stem)) and meaning.kind is not NameKind.TRAIT:
            return f"{lack} Write a number in its place."
        if near := near_names(self.scene, character, stem):
            return f"{lack} Did you mean {listed(near, 'or')}?"
        return f"{lack} Add it with /set, or use {listed(character.sheet.scores, 'or')}."

    def check_on(self, name: str) -> str:
        if (meaning := self._meaning(name)) and meaning.is_score and meaning.mod is None:
            return f"d20<={name}"
        return ruleset_of(self.character.sheet.rules).words.check_on.format(name)

    def _meaning(self, name: str) -> Meaning | None:
        return meaning_of(self.scene, self.character, name)


@dataclass(frozen=True)
class PartyNames:
    """The names that anyone in a party has, for telling them from the words of a label."""

    scene: Scene
    members: Sequence[Character]

    def find(self, name: str, mod: bool) -> Named | None:
        refusal = None
        for member in self.members:
            try:
                if named := CharacterNames(self.scene, member).find(name, mod):
                    return named
            except Refusal as unfit:
                refusal = unfit
        if refusal:
            raise refusal
        return None

    def saved_rolls(self, initial: str) -> Iterable[str]:
        each = (CharacterNames(self.scene, member).saved_rolls(initial) for member in self.members)
        return dict.fromkeys(chain.from_iterable(each))

    def missing(self, name: str) -> str:
        if not self.members:
            return f"Nobody has a character in play yet. To use that name anyway, write {{{name}}}."
        lack = CharacterNames(self.scene, self.members[0]).missing(name)
        return f"Nobody in the party has that. {lack}"

    def check_on(self, name: str) -> str:
        return CharacterNames(self.scene, self.members[0]).check_on(name)


def names_of(scene: Scene, character: Character | None) -> CharacterNames | None:
    return CharacterNames(scene, character) if character else None


def parse(scene: Scene, text: str) -> tuple[notation.Expression, ...]:
    """Read a command's rolls, with any names from the actor's active character."""
    return parse_for(scene, text, character_for(scene, text))


def parse_for(
    scene: Scene, text: str, character: Character | None, settled: bool = False
) -> tuple[notation.Expression, ...]:
    """Read a command's rolls. With no character, a label may still be the active one's name."""
    if not (character or settled) and notation.has_label(text):
        character = lookup.active(scene, scene.campaign_id, scene.actor.id)
    return notation.parse_all(text, names_of(scene, character), settled=settled)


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


def edit_marks(scene: Scene, character: Character | None, text: str) -> list[str]:
    """A mark for each edited score that a roll takes from a player's character.

    Any edit may be behind one of the rules' other figures. Traits are never marked. Nor is it told
    which scores of a former NPC were edited.
    """
    if character is None or character.npc or not character.edited:
        return []
    names, sheet = CharacterNames(scene, character), character.sheet
    notation.parse_all(text, names, settled=True)
    marks, was_hidden = [], names.used and logs.revealed(scene, [character])
    for own in filter(None, (own_meaning(ruleset_of(sheet.rules), sheet, n) for n in names.used)):
        if was_hidden or own.name not in sheet.scores:
            marks.append(f"{EDITED} edited sheet")
        elif (first := character.first_scores.get(own.name)) != sheet.scores[own.name]:
            marks.append(f"{EDITED} {own.name} edited from {first}")
    return list(dict.fromkeys(marks))
