"""What a name stands for on a stored character, and setting one trait."""

from bot.game.characters.changes import Changed, changeable, commit
from bot.game.scene import Scene
from bot.names import read_trait
from dice.character.name_lookup import Meaning, NameKind, find_meaning, nearest, own_names
from dice.character.traits import MOST_TRAITS, SavedRoll, Trait, Value, shown, trait_key
from dice.errors import Refusal
from dice.rulesets import ruleset_of
from dice.wording import listed, quote
from storage.records import traits
from storage.records.characters import Character


def meaning_of(scene: Scene, character: Character, typed: str) -> Meaning | None:
    """What a name, without its part, stands for; None if the character has no such name."""
    sheet = character.sheet

    def held(name: str) -> dict[str, Trait]:
        return traits.called(scene.ledger, [character.id], name)[character.id]

    return find_meaning(ruleset_of(sheet.rules), sheet, typed, held)


def near_names(scene: Scene, character: Character, typed: str) -> list[str]:
    """The character's names that are nearest to one that it lacks. This reads every name."""
    own = own_names(ruleset_of(character.sheet.rules), character.sheet)
    return nearest(typed, own, traits.names(scene.ledger, character.id))


def no_such_name(scene: Scene, character: Character, typed: str) -> str:
    """A sentence or two for a refusal: that the name is missing, and which may have been meant."""
    near = near_names(scene, character, typed)
    guess = f" Did you mean {listed(near, 'or')}?" if near else ""
    return f"{character.called} has no {quote(typed)}.{guess}"


def require_room(scene: Scene, character: Character) -> None:
    """Refuse one more trait for a character that has all it can hold."""
    if traits.count(scene.ledger, character.id) >= MOST_TRAITS:
        raise Refusal(
            f"{character.called} has {MOST_TRAITS} traits, which is the most.",
            advice="To remove one, use /set with its name and then = alone.",
        )


def set_trait(scene: Scene, character_id: int, name: str, value: Value) -> Changed:
    """Set one trait, and log it. A saved roll replaces only another saved roll."""
    character, trait = changeable(scene, character_id), read_trait(name, value)
    old = meaning_of(scene, character, trait.name)
    if old is None:
        require_room(scene, character)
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
