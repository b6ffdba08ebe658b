"""What a search finds, and that it costs the same however much it must not, or need not, show."""

import sqlite3
import string
from contextlib import closing

import pytest

from dice.character.sheet import Sheet
from dice.rulesets import RULESETS
from storage.engine.ledger import Ledger
from storage.records import characters, search
from storage.records.characters import Character
from storage.records.search import Scope
from storage.sqlite import migrations

COLLECTOR, REFEREE, PLAYER = 1, 2, 3
SHEET = Sheet(RULESETS["traveller"].rules(), {}, {})


def add(ledger, name, owner_id):
    character = Character(
        id=ledger.next_id("characters"),
        campaign_id=0,
        owner_id=owner_id,
        owner_name="",
        rolled_by=owner_id,
        roller_name="",
        name=name,
        sheet=SHEET,
        first_scores={},
        created_at=0,
        npc=owner_id == REFEREE,
        hidden=owner_id == REFEREE,
    )
    characters.add(ledger, character, ())


async def test_names_are_matched_and_ordered_alike_on_either_engine(club):
    names = ["Guard 10", "guard 9", "Émile Guy", "100% Gus", "100 Gus", "a_b", "axb", "Guard x"]

    def work(ledger):
        for name in names:
            add(ledger, name, PLAYER)
        add(ledger, "Gunnar", REFEREE)

        def found(find, *asked, sees_hidden=frozenset()):
            return [one.name for one in find(ledger, Scope(sees_hidden=sees_hidden), *asked)]

        assert found(search.matching, "", 2, 1) == ["axb", "a_b"]
        assert found(search.matching, "GUA", 9) == ["Guard 10", "guard 9", "Guard x"]
        assert found(search.matching, "gu", 9, 5) == ["Émile Guy"]
        assert found(search.matching, "emi", 9) == ["Émile Guy"]
        assert found(search.matching, "gun", 9) == []
        assert found(search.matching, "gun", 9, sees_hidden={0}) == ["Gunnar"]
        assert found(search.named, "GUARD 9", 9) == ["guard 9"]
        assert found(search.fitting, "100%*", 9) == ["100% Gus"]
        assert found(search.fitting, "*_b", 9) == ["a_b"]
        assert search.last_number(ledger, 0, "Guard") == 10

    await club.bot.database.write(1, work)


@pytest.fixture
def db():
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.row_factory = sqlite3.Row
        migrations.migrate(db, migrations.scripts())
        yield db


@pytest.mark.parametrize("owner_id", [None, COLLECTOR, REFEREE, PLAYER])
@pytest.mark.parametrize("sees_hidden", [None, frozenset()])
def test_ten_times_the_characters_take_no_more_steps(db, sees_hidden, owner_id):
    scope, steps = Scope(sees_hidden=sees_hidden, owner_id=owner_id), []
    db.set_progress_handler(lambda: steps.append(None), 1)

    def cost(guild_id, size):
        ledger = Ledger(db, guild_id)
        add(ledger, "Gustav", PLAYER)
        for name, owner in (("Gunnar", COLLECTOR), ("Guard", REFEREE)):
            for number in range(size):
                add(ledger, f"{name} {number}", owner)
        steps.clear()
        for start in ("", "gu", "xyz"):
            search.matching(ledger, scope, start, 5)
        search.named(ledger, scope, "Gunnar 7", 5)
        return len(steps)

    small = cost(1, 20)
    assert cost(2, 200) <= small * 1.1


def test_names_from_before_the_indexes_are_found_by_owner_and_stay_hidden():
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.row_factory = sqlite3.Row
        ledger, scripts = Ledger(db, 1), migrations.scripts()
        migrations.migrate(db, scripts[:8])
        # Today's code writes later columns, which their migrations will add again.
        later = ("lost", "follower", "dead", "share", "set_by", "replaces")
        for column in later:
            db.execute(f"ALTER TABLE characters ADD COLUMN {column} TEXT")
        for owner_id in (PLAYER, REFEREE):
            add(ledger, None, owner_id)
        for column in later:
            db.execute(f"ALTER TABLE characters DROP COLUMN {column}")
        db.execute("INSERT INTO name_tails SELECT guild_id, 'kell', id FROM characters")
        migrations.migrate(db, scripts)

        def owners(**scope):
            return [one.owner_id for one in search.matching(ledger, Scope(**scope), "k", 5)]

        assert owners(sees_hidden=frozenset()) == [PLAYER]
        assert owners(sees_hidden=None, owner_id=REFEREE) == [REFEREE]


def test_stored_names_get_the_tails_that_new_ones_do(db):
    ledger = Ledger(db, 1)
    (script,) = [
        script for script in migrations.scripts() if "CREATE INDEX retired_characters" in script
    ]
    names = [
        "Jean-Luc O’Brien",
        "Łukasz (Doc)",
        "???",
        "Plain Jo",
        "a - b -- c",
        "-".join("abcdefghijk"),
    ]
    names += [f"one{mark}two" for mark in string.punctuation + "«»„‐–“"]
    for number, name in enumerate([*names, None]):
        add(ledger, name, (PLAYER, REFEREE)[number % 2])

    def tails():
        return {tuple(row) for row in db.execute("SELECT * FROM name_tails")}

    new = tails()
    db.execute(
        "DELETE FROM name_tails WHERE NOT (SELECT substr(' ' || name_key, -length(tail) - 1) "
        "= ' ' || tail FROM characters WHERE id = character_id)"
    )
    assert not search.matching(ledger, Scope(sees_hidden=None), "luc", 5)
    db.executescript(script)
    assert tails() == new
    assert len(search.matching(ledger, Scope(sees_hidden=None), "obrien", 5)) == 1
