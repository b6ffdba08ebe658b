"""The imported logs that go on in a later file, each with the key that the file must bear."""

from storage.engine.ledger import Ledger


def awaiting(ledger: Ledger, campaign_id: int, importer_id: int, key: str) -> int | None:
    """The id of the newest character that this player imported here and that awaits this key."""
    row = ledger.one(
        "SELECT c.id FROM continued_logs l "
        "JOIN characters c ON c.guild_id = :guild AND c.id = l.character_id "
        "WHERE l.guild_id = :guild AND l.next_key = :key AND c.campaign_id = :campaign "
        "AND c.rolled_by = :importer ORDER BY l.character_id DESC LIMIT 1",
        key=key,
        campaign=campaign_id,
        importer=importer_id,
    )
    return int(row[0]) if row else None


def remove(ledger: Ledger, character_id: int) -> None:
    sql = "DELETE FROM continued_logs WHERE guild_id = :guild AND character_id = :id"
    ledger.execute(sql, id=character_id)
