"""What an import leaves for later.

That is a player's import that waits for an answer, players' names that no referee has matched with
a member yet, and logs that go on in a later file, each with the key that the file must bear.
"""

from dataclasses import asdict, dataclass

from storage.engine.ledger import Ledger, record_from

_IN_CAMPAIGN = (
    "FROM unmatched_names u JOIN characters c ON c.guild_id = :guild AND c.id = u.character_id "
    "WHERE u.guild_id = :guild AND c.campaign_id = :campaign"
)


@dataclass(frozen=True, kw_only=True)
class WaitingImport:
    """The options of the command, which are too long for a button's id."""

    id: int
    player_id: int
    campaign_id: int
    owner_id: int | None
    ruleset: str | None
    options: str
    hidden: bool


def save_waiting(ledger: Ledger, waiting: WaitingImport) -> None:
    forget_waiting(ledger, waiting.player_id)
    ledger.insert("waiting_imports", asdict(waiting))


def waiting_of(ledger: Ledger, player_id: int) -> WaitingImport | None:
    sql = "SELECT * FROM waiting_imports WHERE guild_id = :guild AND player_id = :player"
    row = ledger.one(sql, player=player_id)
    return record_from(WaitingImport, row) if row else None


def forget_waiting(ledger: Ledger, player_id: int) -> None:
    sql = "DELETE FROM waiting_imports WHERE guild_id = :guild AND player_id = :player"
    ledger.execute(sql, player=player_id)


@dataclass(frozen=True)
class UnmatchedName:
    """A name, with the first of the characters that bear it, and their number."""

    name: str
    character_id: int
    count: int


def unmatched_names(ledger: Ledger, campaign_id: int, start: int, most: int) -> list[UnmatchedName]:
    rows = ledger.execute(
        f"SELECT u.name, min(c.id) AS first_id, count(*) {_IN_CAMPAIGN} "
        "GROUP BY u.name ORDER BY first_id LIMIT :most OFFSET :start",
        campaign=campaign_id,
        start=start,
        most=most,
    )
    return [UnmatchedName(*row) for row in rows]


def with_same_unmatched_name(ledger: Ledger, campaign_id: int, character_id: int) -> list[int]:
    """The characters that bear the same name as this one, itself included."""
    rows = ledger.execute(
        f"SELECT c.id {_IN_CAMPAIGN} AND u.name = (SELECT name FROM unmatched_names "
        "WHERE guild_id = :guild AND character_id = :id) ORDER BY c.id",
        campaign=campaign_id,
        id=character_id,
    )
    return [row[0] for row in rows]


def unmatched_name_of(ledger: Ledger, character_id: int) -> str:
    """The name that a character's player has yet to be matched by, or nothing."""
    sql = "SELECT name FROM unmatched_names WHERE guild_id = :guild AND character_id = :id"
    row = ledger.one(sql, id=character_id)
    return str(row[0]) if row else ""


def forget_unmatched_name(ledger: Ledger, character_id: int) -> None:
    sql = "DELETE FROM unmatched_names WHERE guild_id = :guild AND character_id = :id"
    ledger.execute(sql, id=character_id)


def character_to_continue(
    ledger: Ledger, campaign_id: int, importer_id: int, key: str
) -> int | None:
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


def stop_continuing(ledger: Ledger, character_id: int) -> None:
    sql = "DELETE FROM continued_logs WHERE guild_id = :guild AND character_id = :id"
    ledger.execute(sql, id=character_id)
