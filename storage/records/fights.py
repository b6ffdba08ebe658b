"""Who is in a campaign's fight, and who could be."""

from dataclasses import dataclass

from storage.engine.ledger import Ledger
from storage.records import characters
from storage.records.characters import Character

_OF_FIGHT = "FROM fighters WHERE guild_id = :guild AND campaign_id = :campaign"
_ADDED = f"NOT retired AND c.id IN (SELECT character_id {_OF_FIGHT} AND fights)"


@dataclass(frozen=True)
class Npc:
    """Enough of an NPC to offer it in a menu."""

    id: int
    name: str
    created_at: int


def ids_with_fact(ledger: Ledger, campaign_id: int, ruleset: str, fact: str) -> list[int]:
    """The ids of the ruleset's characters in play whose sheets may hold this fact."""
    rows = ledger.execute(
        "SELECT id FROM characters WHERE guild_id = :guild AND campaign_id = :campaign "
        "AND ruleset = :ruleset AND NOT retired AND facts LIKE :like ORDER BY id",
        campaign=campaign_id,
        ruleset=ruleset,
        like=f'%"{fact}":%',
    )
    return [row[0] for row in rows]


def added(ledger: Ledger, campaign_id: int) -> list[Character]:
    """The characters in play that were added to the campaign's fight, the oldest first."""
    rows = ledger.execute(f"{characters.SELECT} AND {_ADDED} ORDER BY c.id", campaign=campaign_id)
    return [characters.from_row(ledger, row) for row in rows]


def added_ids(ledger: Ledger, campaign_id: int) -> set[int]:
    sql = f"SELECT id FROM characters c WHERE guild_id = :guild AND {_ADDED}"
    return {row[0] for row in ledger.execute(sql, campaign=campaign_id)}


def taken_out(ledger: Ledger, campaign_id: int) -> set[int]:
    sql = f"SELECT character_id {_OF_FIGHT} AND NOT fights"
    return {row[0] for row in ledger.execute(sql, campaign=campaign_id)}


def place(ledger: Ledger, character: Character, *, fights: bool) -> None:
    """Put a character in its campaign's fight, or take it out."""
    sql = "DELETE FROM fighters WHERE guild_id = :guild AND character_id = :id"
    ledger.execute(sql, id=character.id)
    row = {"character_id": character.id, "campaign_id": character.campaign_id}
    ledger.insert("fighters", {**row, "fights": fights})


def clear(ledger: Ledger, campaign_id: int) -> None:
    ledger.execute(f"DELETE {_OF_FIGHT}", campaign=campaign_id)


def newest_npcs(ledger: Ledger, campaign_id: int, limit: int) -> list[Npc]:
    """The campaign's NPCs in play that are not in its fight, the newest first."""
    rows = ledger.execute(
        "SELECT id, coalesce(name, ''), created_at FROM characters WHERE guild_id = :guild "
        "AND campaign_id = :campaign AND npc AND NOT retired AND id > 0 AND id NOT IN "
        f"(SELECT character_id {_OF_FIGHT} AND fights) ORDER BY id DESC LIMIT :limit",
        campaign=campaign_id,
        limit=limit,
    )
    return [Npc(*row) for row in rows]
