"""Imports that wait for an answer, or for leave to skip bad rows. A player has at most one."""

from dataclasses import asdict, dataclass, replace

from storage.engine.ledger import Ledger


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


def put(ledger: Ledger, waiting: WaitingImport) -> None:
    remove(ledger, waiting.player_id)
    ledger.insert("waiting_imports", asdict(waiting))


def of(ledger: Ledger, player_id: int) -> WaitingImport | None:
    row = ledger.one(
        "SELECT id, player_id, campaign_id, owner_id, ruleset, options, hidden "
        "FROM waiting_imports WHERE guild_id = :guild AND player_id = :player",
        player=player_id,
    )
    return replace(WaitingImport(**dict(row)), hidden=bool(row["hidden"])) if row else None


def remove(ledger: Ledger, player_id: int) -> None:
    sql = "DELETE FROM waiting_imports WHERE guild_id = :guild AND player_id = :player"
    ledger.execute(sql, player=player_id)
