"""The readings of typed changes that wait for an answer: one question a player and character."""

from collections.abc import Iterable

from storage.engine.ledger import Ledger

_BETWEEN = "\x1e"


def add(ledger: Ledger, player_id: int, character_ids: Iterable[int], texts: Iterable[str]) -> int:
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


def forget(ledger: Ledger, character_id: int) -> None:
    """Remove each question that covers this character."""
    here = "FROM waiting_changes WHERE guild_id = :guild"
    ledger.execute(
        f"DELETE {here} AND id IN (SELECT id {here} AND character_id = :id)", id=character_id
    )


def take(ledger: Ledger, player_id: int, waiting_id: int) -> tuple[list[int], list[str]] | None:
    """Remove and return the characters' ids and the readings, or None if they no longer wait."""
    these = "FROM waiting_changes WHERE guild_id = :guild AND id = :id AND player_id = :player"
    values = {"id": waiting_id, "player": player_id}
    rows = ledger.execute(f"SELECT character_id, typed {these}", **values).fetchall()
    ledger.execute(f"DELETE {these}", **values)
    if not rows:
        return None
    return sorted(row["character_id"] for row in rows), rows[0]["typed"].split(_BETWEEN)
