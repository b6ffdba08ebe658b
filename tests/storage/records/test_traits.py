from dice.character.traits import Tracker, Trait
from storage.locations import engine_at
from storage.records import traits
from tests.storage.records.test_search import PLAYER, add


def give(ledger, *characters):
    for character_id, held in enumerate(characters, 1):
        add(ledger, "Kell", PLAYER)
        for name, value in held.items():
            traits.save(ledger, character_id, Trait(name, value))


async def test_the_first_trackers_of_each_character_are_read_together(location):
    full, half = Tracker(8, 8), Tracker(4, 8)
    kell, mara = {"Luck": full, "AC": 7, "HP": half, "ammo": full}, {"Zeal": half}
    database = engine_at(location, 60)
    await database.open()
    try:
        await database.write(1, lambda to: give(to, kell, mara, {"AC": 3}, mara))
        await database.write(2, lambda to: give(to, {"Air": full}))
        found = await database.read(1, lambda to: traits.trackers_of(to, [3, 2, 1], 2))
        assert await database.read(1, lambda to: traits.trackers_of(to, [])) == {}
    finally:
        await database.close()
    assert found == {1: {"ammo": full, "HP": half}, 2: mara, 3: {}}
    assert list(found[1]) == ["ammo", "HP"]
