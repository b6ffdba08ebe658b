"""What a name stands for on a stored character, and setting one trait."""

from bot.game.characters import party_sheet
from bot.game.characters.changes import Changed, changeable, commit
from bot.game.scene import Scene
from dice.character.name_lookup import NameKind
from dice.character.sheet_names import SheetNames
from dice.character.traits import SavedRoll, Trait, Value, shown, trait_key
from dice.errors import Refusal
from dice.rulesets import ruleset_of
from dice.user_text import read_trait
from storage.records import traits
from storage.records.characters import Character
from storage.records.traits import NamedTraits, StoredTraits


def names_of(scene: Scene, character: Character, named: NamedTraits | None = None) -> SheetNames:
    """A stored character's names. Several characters read less if they share `named`."""
    held = StoredTraits(scene.ledger, character.id, named)
    ruleset, campaign = ruleset_of(character.sheet.rules), scene.content(character.campaign_id)
    return SheetNames(ruleset, character.sheet, held, character.called, campaign)


def set_trait(scene: Scene, character_id: int, name: str, value: Value) -> Changed:
    """Set one trait, and log it. A saved roll replaces only another saved roll."""
    character, trait = changeable(scene, character_id), read_trait(name, value)
    party_sheet.ensure_stored(scene, character)
    names = names_of(scene, character)
    if (old := names.stored(trait.name)) is None:
        names.require_room()
    elif old.kind is not NameKind.TRAIT or old.value is None:
        raise Refusal(f"The game's rules already use the name {old.name}. Choose another.")
    elif isinstance(value, SavedRoll) and not isinstance(old.value, SavedRoll):
        raise Refusal(
            f"{character.called} has {old.name} {shown(old.value)}, which saving this roll would "
            f"overwrite. Choose another name, like “{old.name} roll”."
        )
    elif trait_key(old.name) != trait_key(name):
        trait = Trait(old.name, trait.value)
    traits.save(scene.ledger, character.id, trait)
    was = f"{shown(old.value)} → " if old and old.value is not None else ""
    return commit(scene, character, "set", f"{trait.name} {was}{shown(trait.value)}")
