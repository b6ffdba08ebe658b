"""What `/set` keeps: questions that wait for an answer, and what Undo needs."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from dice.character.sheet import Facts, Scores
from dice.character.traits import Trait, value_from_json, value_to_json
from storage.engine.ledger import Ledger, record_from, to_json

UNDOS_STORED = 20
"""How many of each character's latest changes can be undone."""


_BETWEEN = "\x1e"


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    """The parts of a character that can be set. Of its traits, only those that were touched."""

    scores: Scores
    facts: Facts
    lost: Mapping[str, int]
    edited: bool
    traits: Mapping[str, Trait | None]
    """The traits by `trait_key`; None where there is no such trait."""


@dataclass(frozen=True)
class Undo:
    """One command's changes to one character, who made them, and whether they rolled dice."""

    id: int
    character_id: int
    player_id: int
    rolled: bool
    earlier: Snapshot
    later: Snapshot


def add_undo(ledger: Ledger, undo: Undo) -> None:
    row = vars(undo) | {"earlier": _column(undo.earlier), "later": _column(undo.later)}
    ledger.insert("undos", row)
    mine = "FROM undos WHERE guild_id = :guild AND character_id = :id"
    # An Undo goes for all its characters at once, or a part of it would be left to undo.
    ledger.execute(
        f"DELETE FROM undos WHERE guild_id = :guild AND id IN (SELECT id {mine} "
        f"AND id <= (SELECT id {mine} ORDER BY id DESC LIMIT 1 OFFSET :stored))",
        id=undo.character_id,
        stored=UNDOS_STORED,
    )


def forget(ledger: Ledger, character_id: int) -> None:
    """Remove each Undo and each question that covers this character."""
    for table in ("undos", "waiting_changes"):
        here = f"FROM {table} WHERE guild_id = :guild"
        ledger.execute(
            f"DELETE {here} AND id IN (SELECT id {here} AND character_id = :id)", id=character_id
        )


def take_undo(ledger: Ledger, undo_id: int) -> list[Undo]:
    """Remove and return what is stored under this id, so that a second press finds nothing."""
    sql = "DELETE FROM undos WHERE guild_id = :guild AND id = :id RETURNING *"
    found = [
        record_from(Undo, row, earlier=_snapshot(row["earlier"]), later=_snapshot(row["later"]))
        for row in ledger.execute(sql, id=undo_id)
    ]
    return sorted(found, key=lambda undo: undo.character_id)


def _column(snapshot: Snapshot) -> str:
    traits = {
        key: trait and [trait.name, value_to_json(trait.value)]
        for key, trait in snapshot.traits.items()
    }
    return to_json(vars(snapshot) | {"traits": traits})


def _snapshot(column: str) -> Snapshot:
    stored = json.loads(column)
    traits = {
        key: pair and Trait(pair[0], value_from_json(pair[1]))
        for key, pair in stored["traits"].items()
    }
    return Snapshot(**stored | {"traits": traits})


def add_question(
    ledger: Ledger, player_id: int, character_ids: Iterable[int], texts: Iterable[str]
) -> int:
    typed = _BETWEEN.join(text.replace(_BETWEEN, " ") for text in texts)
    waiting_id = ledger.next_id("waiting_changes")
    for character_id in character_ids:
        ledger.execute(
            "INSERT INTO waiting_changes VALUES (:guild, :character, :player, :id, :typed) "
            "ON CONFLICT (guild_id, character_id, player_id) "
            "DO UPDATE SET id = :id, typed = :typed",
            character=character_id,
            player=player_id,
            id=waiting_id,
            typed=typed,
        )
    return waiting_id


def take_question(
    ledger: Ledger, player_id: int, waiting_id: int
) -> tuple[list[int], list[str]] | None:
    """Remove and return the characters' ids and the readings, or None if they no longer wait."""
    sql = "DELETE FROM waiting_changes WHERE guild_id = :guild AND id = :id AND player_id = :player"
    rows = ledger.execute(f"{sql} RETURNING *", id=waiting_id, player=player_id).fetchall()
    if not rows:
        return None
    return sorted(row["character_id"] for row in rows), rows[0]["typed"].split(_BETWEEN)
