"""Players' names from imported files that no referee has matched with a member yet."""

from dataclasses import dataclass

from storage.engine.ledger import Ledger

_IN_CAMPAIGN = (
    "FROM unmatched_names u JOIN characters c ON c.guild_id = :guild AND c.id = u.character_id "
    "WHERE u.guild_id = :guild AND c.campaign_id = :campaign"
)


@dataclass(frozen=True)
class UnmatchedName:
    """A name, with the first of the characters that bear it, and their number."""

    name: str
    character_id: int
    count: int


def page(ledger: Ledger, campaign_id: int, start: int, most: int) -> list[UnmatchedName]:
    rows = ledger.execute(
        f"SELECT u.name, min(c.id) AS first_id, count(*) {_IN_CAMPAIGN} "
        "GROUP BY u.name ORDER BY first_id LIMIT :most OFFSET :start",
        campaign=campaign_id,
        start=start,
        most=most,
    )
    return [UnmatchedName(*row) for row in rows]


def alike(ledger: Ledger, campaign_id: int, character_id: int) -> list[int]:
    """The characters that bear the same name as this one, itself included."""
    rows = ledger.execute(
        f"SELECT c.id {_IN_CAMPAIGN} AND u.name = (SELECT name FROM unmatched_names "
        "WHERE guild_id = :guild AND character_id = :id) ORDER BY c.id",
        campaign=campaign_id,
        id=character_id,
    )
    return [row[0] for row in rows]


def of(ledger: Ledger, character_id: int) -> str:
    """The name that a character's player has yet to be matched by, or nothing."""
    sql = "SELECT name FROM unmatched_names WHERE guild_id = :guild AND character_id = :id"
    row = ledger.one(sql, id=character_id)
    return str(row[0]) if row else ""


def remove(ledger: Ledger, character_id: int) -> None:
    sql = "DELETE FROM unmatched_names WHERE guild_id = :guild AND character_id = :id"
    ledger.execute(sql, id=character_id)
