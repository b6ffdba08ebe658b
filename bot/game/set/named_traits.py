"""The traits that one command names."""

from collections.abc import Sequence

from dice.character.traits import Trait, synonym_keys, trait_key
from storage.engine.ledger import Ledger
from storage.records import traits


class NamedTraits:
    """Some characters' traits as they now stand. A name is read once, for all of them."""

    def __init__(self, ledger: Ledger, character_ids: Sequence[int]) -> None:
        self._ledger, self._character_ids = ledger, character_ids
        self._by_key: dict[str, dict[int, dict[str, Trait]]] = {}

    def called(self, character_id: int, name: str) -> dict[str, Trait]:
        """A character's traits under this name and its synonyms, by key."""
        if (key := synonym_keys(name)[0]) not in self._by_key:
            self._by_key[key] = traits.called(self._ledger, self._character_ids, name)
        return self._by_key[key][character_id]

    def save(self, character_id: int, trait: Trait) -> None:
        self.called(character_id, trait.name)[trait_key(trait.name)] = trait
        traits.save(self._ledger, character_id, trait)

    def remove(self, character_id: int, name: str) -> None:
        self.called(character_id, name).pop(trait_key(name), None)
        traits.remove(self._ledger, character_id, name)
