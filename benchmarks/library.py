"""Databases of many characters: one server rolled for real, and copies of its rows in SQL."""

import random
import sqlite3
from contextlib import closing
from itertools import cycle

from benchmarks.traffic import FIRST_NAMES, LAST_NAMES
from dice import replay
from dice.rulesets import RULESETS
from storage.records import characters, players
from storage.records.characters import Character
from storage.sqlite.database import Database

OTHERS_HOLD = 100
"""Characters in each of the other servers."""


def name_of(number):
    """Of the character with this id, unless it is an NPC."""
    return f"{FIRST_NAMES[number % 10]} {LAST_NAMES[number % 9]} {number}"


async def roll_server(path, guild_id, size, *, collector_id, referee_id, player_id):
    """The awkward kind of server, in the same proportions at any size.

    The oldest 30% are one collector's, and the newest 30% are hidden NPCs, Guard 1 and so on.
    Between them are the player's ten, and the rest, ten to an owner. A few are called Gustav,
    which a search for "gu" reaches only past every guard.
    """

    def fill(ledger):
        faces = random.Random(1)
        rules = cycle([ruleset.rule(ruleset.rules()) for ruleset in RULESETS.values()])
        third = size * 3 // 10
        for _ in range(size):
            number = ledger.next_id("characters")
            name, owner, npc = name_of(number), number // 10, number > size - third
            if npc:
                name, owner = f"Guard {number}", referee_id
            elif number <= third:
                owner = collector_id
            elif number <= third + 10:
                owner = player_id
            elif number <= third + 40:
                name = f"Gustav {number}"
            made = replay.play_out(next(rules), lambda sides: faces.randint(1, sides))
            character = Character(
                id=number,
                campaign_id=0,
                owner_id=owner,
                owner_name="",
                rolled_by=owner,
                roller_name="",
                name=name,
                sheet=made.sheet,
                first_scores=made.sheet.scores,
                created_at=0,
                npc=npc,
                hidden=npc,
            )
            players.remember(ledger, owner, f"Player {owner % 1000}")
            characters.add(ledger, character, made.log)

    database = Database(path)
    await database.open()
    try:
        await database.write(guild_id, fill)
    finally:
        await database.close()


def surround(path, copies):
    """Add that many copies of every character, in other servers.

    The first server's own are put back among them, so that they lie all over the file, as they
    would after years of play.
    """
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000;"
            "CREATE TEMP TABLE copies AS WITH RECURSIVE c(n) AS "
            f"(SELECT 0 UNION ALL SELECT n + 1 FROM c WHERE n < {copies}) SELECT n FROM c;"
        )
        (size,) = db.execute("SELECT count(*) FROM characters").fetchone()
        for table, id_column in (("characters", "id"), ("name_tails", "character_id")):
            _, *columns = (row[1] for row in db.execute(f"PRAGMA table_info({table})"))
            server = f"iif(n, n * {size} + {id_column} % {size // OTHERS_HOLD}, guild_id)"
            db.executescript(
                f"BEGIN; CREATE TEMP TABLE seed AS SELECT * FROM {table}; DELETE FROM {table};"
                f"INSERT INTO {table} SELECT {server}, {', '.join(columns)} "
                "FROM seed CROSS JOIN copies; DROP TABLE seed; COMMIT;"
            )
        db.executescript(
            "INSERT OR IGNORE INTO players SELECT DISTINCT guild_id, owner_id, 'Player' "
            "FROM characters; PRAGMA journal_mode = WAL;"
        )
