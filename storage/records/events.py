"""All that happened to a character after it was made. Events are only ever appended."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from dice.creation.log import Log
from storage.engine.ledger import REVISION_FLOOR, Ledger, log_column, log_from, record_from, to_json
from storage.engine.sql import Row
from storage.records import players

REVEAL = "reveal"
"""The kind of event that shows a hidden NPC to the players."""
SECTION_EVENTS = 40
"""How many events are read or laid out at a time."""


@dataclass(frozen=True, kw_only=True)
class Handover:
    """Who gave a character to whom."""

    giver_id: int
    giver_name: str
    receiver_id: int
    receiver_name: str


@dataclass(frozen=True, kw_only=True)
class Event:
    """One thing that happened to a character.

    `words` never name a player, who must be able to have that name erased. An `imported` event
    is only what a file said, its players and its time included.
    """

    actor_id: int
    actor_name: str
    kind: str
    words: str
    at: int
    log: Log = ()
    handover: Handover | None = None
    imported: bool = False


def _name_sql(role: str) -> str:
    return (
        "CASE WHEN imported THEN coalesce((SELECT player_name FROM imported_names n "
        "WHERE n.guild_id = :guild AND n.character_id = e.character_id "
        f"AND n.player_id = {role}_id), '{players.UNKNOWN}') "
        f"ELSE {players.name_sql(f'{role}_id')} END AS {role}_name"
    )


_SELECT = f"SELECT *, {', '.join(map(_name_sql, ('actor', 'giver', 'receiver')))}"
_ITS = "FROM events e WHERE guild_id = :guild AND character_id = :id"


def append(ledger: Ledger, character_id: int, event: Event) -> None:
    ledger.insert("events", to_row(character_id, event))
    ledger.changed_characters.add(character_id)


def to_row(character_id: int, event: Event) -> dict[str, object]:
    return {
        "character_id": character_id,
        "actor_id": event.actor_id,
        "giver_id": event.handover and event.handover.giver_id,
        "receiver_id": event.handover and event.handover.receiver_id,
        "imported": event.imported,
        "kind": event.kind,
        "words": event.words,
        "log": log_column(event.log),
        "at": event.at,
    }


def count(ledger: Ledger, character_id: int) -> int:
    sql = "SELECT count(*) FROM events WHERE guild_id = :guild AND character_id = :id"
    return int(ledger.execute(sql, id=character_id).fetchone()[0])


def before_reveal(ledger: Ledger, character_ids: Iterable[int]) -> dict[int, int]:
    """For those of these characters that were ever revealed, the events before the last reveal."""
    rows = ledger.execute(
        "SELECT character_id, (SELECT count(*) FROM events e WHERE e.guild_id = :guild "
        "AND e.character_id = r.character_id AND e.id < r.latest) "
        "FROM (SELECT character_id, max(id) AS latest FROM events INDEXED BY reveals "
        f"WHERE guild_id = :guild AND kind = '{REVEAL}' "
        "AND character_id IN (SELECT value FROM json_each(:ids)) GROUP BY character_id) AS r",
        ids=to_json(list(character_ids)),
    )
    return {row[0]: row[1] for row in rows}


def revision(ledger: Ledger, character_id: int) -> int:
    """0 for a character with no events. After the first, it grows by one with each."""
    logged = count(ledger, character_id)
    return logged and logged + ledger.floor(REVISION_FLOOR)


def of_character(
    ledger: Ledger, character_id: int, skip: int = 0, limit: int = sys.maxsize
) -> Iterator[Event]:
    """A character's events, the oldest first. They are read as they are taken, by sections."""
    # By ranges of ids, which are quick even while PostgreSQL takes a new log for a short one.
    sql = f"SELECT id {_ITS} ORDER BY id LIMIT :limit OFFSET :skip"
    ids = [row[0] for row in ledger.execute(sql, id=character_id, skip=skip, limit=limit)]
    sql = f"{_SELECT} {_ITS} AND id BETWEEN :first AND :last ORDER BY id"
    for at in range(0, len(ids), SECTION_EVENTS):
        some = ids[at : at + SECTION_EVENTS]
        yield from map(
            _from_row, ledger.execute(sql, id=character_id, first=some[0], last=some[-1])
        )


def _from_row(row: Row) -> Event:
    handover = None if row["giver_id"] is None else record_from(Handover, row)
    return record_from(Event, row, log=log_from(row["log"]), handover=handover)
