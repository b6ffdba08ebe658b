"""The names under which players last rolled."""

from storage.engine.ledger import Ledger

UNKNOWN = "a former player"


def stand_in(player_id: int) -> str:
    """What a member is called who is known only by id."""
    return f"member …{str(player_id)[-4:]}"


def remember(ledger: Ledger, player_id: int, name: str) -> None:
    ledger.execute(
        "INSERT INTO players VALUES (:guild, :id, :name) "
        "ON CONFLICT (guild_id, id) DO UPDATE SET name = :name WHERE players.name <> :name",
        id=player_id,
        name=name,
    )


def name_of(ledger: Ledger, player_id: int) -> str:
    row = ledger.one("SELECT name FROM players WHERE guild_id = :guild AND id = :id", id=player_id)
    return str(row["name"]) if row else UNKNOWN


def every(ledger: Ledger) -> dict[int, str]:
    rows = ledger.execute("SELECT id, name FROM players WHERE guild_id = :guild ORDER BY id")
    return {row["id"]: row["name"] for row in rows}


def name_sql(column: str) -> str:
    """A subquery for the name of the player whose id is in `column`."""
    return (
        f"coalesce((SELECT name FROM players WHERE guild_id = :guild AND id = {column}), "
        f"'{UNKNOWN}')"
    )
