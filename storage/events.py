"""All that happened to a character after it was made. Events are only ever appended."""

from dataclasses import dataclass

from dice.log import Log
from storage import players
from storage.ledger import Ledger, log_column, log_from


@dataclass(frozen=True, kw_only=True)
class Event:
    actor_id: int
    actor_name: str
    kind: str
    words: str
    at: int
    log: Log = ()


def append(ledger: Ledger, character_id: int, event: Event) -> None:
    row = {
        "character_id": character_id,
        "actor_id": event.actor_id,
        "kind": event.kind,
        "words": event.words,
        "log": log_column(event.log),
        "at": event.at,
    }
    ledger.insert("events", row)


def of_character(ledger: Ledger, character_id: int) -> list[Event]:
    rows = ledger.execute(
        f"SELECT *, {players.name_sql('actor_id')} AS actor_name FROM events "
        "WHERE guild_id = :guild AND character_id = :id ORDER BY id",
        id=character_id,
    )
    return [
        Event(
            actor_id=row["actor_id"],
            actor_name=row["actor_name"],
            kind=row["kind"],
            words=row["words"],
            at=row["at"],
            log=log_from(row["log"]),
        )
        for row in rows
    ]
