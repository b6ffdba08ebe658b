"""Reading all that a character's sheet shows, and the rolls that it offers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from propcache import cached_property

from bot.game.characters import logs, lookup, statuses
from bot.game.characters.changes import changeable
from bot.game.scene import Player, Scene
from dice.character.figures import Figures
from dice.character.traits import SavedRoll, Trait, Traits
from dice.creation.log import Log
from dice.errors import Refusal
from dice.notation import needs_no_character
from dice.notation.checks import CHECK
from dice.rulesets import ruleset_of
from storage.records import characters, traits
from storage.records.characters import Character


@dataclass(frozen=True)
class SheetState:
    """A character with its traits, as one member sees it."""

    character: Character
    traits: Sequence[Trait] = ()
    log: Log = ()
    """The dice that made it, where they were asked for."""
    incapacity: str = ""
    active_instead: Character | None = None
    """With the dice: the owner's active character, where that is another and this could be."""
    displaced: Character | None = None
    """The one that has just left the party to make way for it."""
    may_change: bool = True
    past_withheld: bool = False
    """Whether its dice were asked for, but are from before it was revealed."""

    @cached_property
    def figures(self) -> Figures:
        sheet = self.character.sheet
        return Figures(ruleset_of(sheet.rules), sheet, self.traits)


@dataclass(frozen=True)
class OfferedRoll:
    """One entry of a sheet's menu of rolls. A saved roll and a ruleset's may share a name."""

    name: str
    expression: str
    saved: bool
    text: str
    """What rolls it."""

    @property
    def key(self) -> str:
        return f"{'saved' if self.saved else 'rules'}:{self.name}"


def state_of(scene: Scene, character: Character) -> SheetState:
    held = traits.of(scene.ledger, character.id)
    incapacity = statuses.incapacity_with(character, Traits(held).called)
    return SheetState(character, held, (), incapacity, may_change=scene.may_change(character))


def with_dice(scene: Scene, character: Character, log: Log) -> SheetState:
    """The sheet as it is shown when new: with its dice, and whether another is played instead."""
    return _beside(state_of(scene, character), log, _owners_active(scene, character))


def of_new(scene: Scene, made: Character, log: Log, displaced: Character | None) -> SheetState:
    """The sheet of a character that was just added, as it is stored."""
    active = _owners_active(scene, made)
    # It is usually the active one, which saves reading it again.
    stored = active if active and active.id == made.id else lookup.by_id(scene, made.id)
    return _beside(state_of(scene, stored), log, active, displaced)


def _owners_active(scene: Scene, character: Character) -> Character | None:
    if character.npc or character.retired:
        return None
    return lookup.active(scene, character.campaign_id, character.owner_id)


def _beside(
    state: SheetState, log: Log, active: Character | None, displaced: Character | None = None
) -> SheetState:
    instead = active if active and active.id != state.character.id else None
    return replace(state, log=log, active_instead=instead, displaced=displaced)


def to_show(scene: Scene, character_id: int, has_dice: bool = False) -> SheetState:
    character = lookup.by_id(scene, character_id)
    if not has_dice:
        return state_of(scene, character)
    # From a referee too, whose tap turns the page of a sheet that everyone sees.
    if logs.revealed(scene, [character]):
        return replace(with_dice(scene, logs.without_past(character), ()), past_withheld=True)
    return with_dice(scene, character, characters.log_of(scene.ledger, character_id))


def if_seen(scene: Scene, character_id: int, has_dice: bool) -> SheetState | None:
    """A sheet, or None if its character is deleted, or hidden from the actor."""
    try:
        return to_show(scene, character_id, has_dice)
    except Refusal:
        return None


def find(scene: Scene, name: str | None, player: Player | None) -> SheetState:
    return state_of(scene, lookup.find(scene, name, player))


def to_change(scene: Scene, character_id: int) -> SheetState:
    return state_of(scene, changeable(scene, character_id))


def offered_rolls(state: SheetState) -> list[OfferedRoll]:
    """The saved rolls, and then the ruleset's own."""
    saved = {
        trait.name: trait.value.expression
        for trait in state.figures.traits(front=False)
        if isinstance(trait.value, SavedRoll)
    }
    rolls = [OfferedRoll(name, roll, True, f"{{{name}}}") for name, roll in saved.items()]
    for label, (name, roll) in state.figures.names.offered_rolls().items():
        # As a player would type it where that can be, since it is suggested to them later.
        is_plain = (
            name in state.character.sheet.scores
            and label not in saved
            and not needs_no_character(name)
        )
        rolls.append(OfferedRoll(label, roll, False, name if is_plain else f"{{{name}{CHECK}}}"))
    return rolls


def offered_roll(scene: Scene, character_id: int, key: str) -> OfferedRoll:
    """The entry that was picked from a menu, which may be older than the character's rolls."""
    state = to_change(scene, character_id)
    for roll in offered_rolls(state):
        if roll.key == key:
            return roll
    raise Refusal(
        f"{state.character.called} no longer has that roll. Tap Sheet for the menu as it is now."
    )
