"""The traits that one command names."""

from collections.abc import Sequence

from dice.traits import Trait, trait_key
from storage import traits
from storage.ledger import Ledger


class NamedTraits:
    """Some characters' traits as they now stand. A name is read once, for all of them."""

    def __init__(self, ledger: Ledger, character_ids: Sequence[int]) -> None:
        self._ledger, self._character_ids = ledger, character_ids
        self._by_key: dict[str, dict[int, Trait]] = {}

    def get(self, character_id: int, name: str) -> Trait | None:
        return self._called(name).get(character_id)

    def save(self, character_id: int, trait: Trait) -> None:
        self._called(trait.name)[character_id] = trait
        traits.save(self._ledger, character_id, trait)

    def remove(self, character_id: int, name: str) -> None:
        self._called(name).pop(character_id, None)
        traits.remove(self._ledger, character_id, name)

    def _called(self, name: str) -> dict[int, Trait]:
        if (key := trait_key(name)) not in self._by_key:
            self._by_key[key] = traits.called(self._ledger, self._character_ids, name)
        return self._by_key[key]
