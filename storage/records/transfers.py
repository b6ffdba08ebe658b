"""Requests to give a character to another player."""

from dataclasses import dataclass, replace
from enum import StrEnum

from storage.engine.ledger import Ledger
from storage.records import players
from storage.records.events import Handover


class State(StrEnum):
    """Whether a transfer is still asked for, or how it was settled."""

    ASKED = "asked"
    APPROVED = "approved"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    CALLED_OFF = "called off"


@dataclass(frozen=True, kw_only=True)
class Transfer(Handover):
    """A handover of a character that was asked for."""

    id: int
    character_id: int
    state: State = State.ASKED


def add(ledger: Ledger, transfer: Transfer) -> None:
    """Store a request for a transfer.

    An earlier request for the character lapses, so the one that is open is always the last.
    """
    ledger.execute(
        "UPDATE transfers SET state = :lapsed "
        "WHERE guild_id = :guild AND character_id = :id AND state = :asked",
        id=transfer.character_id,
        lapsed=State.LAPSED,
        asked=State.ASKED,
    )
    row = {
        "id": transfer.id,
        "character_id": transfer.character_id,
        "giver_id": transfer.giver_id,
        "receiver_id": transfer.receiver_id,
        "state": transfer.state,
    }
    ledger.insert("transfers", row)


def call_off(ledger: Ledger, receiver_id: int) -> None:
    """Settle every open request to give this player a character."""
    ledger.execute(
        "UPDATE transfers SET state = :off "
        "WHERE guild_id = :guild AND receiver_id = :player AND state = :asked",
        player=receiver_id,
        off=State.CALLED_OFF,
        asked=State.ASKED,
    )


def get(ledger: Ledger, transfer_id: int) -> Transfer | None:
    row = ledger.one(
        "SELECT id, character_id, giver_id, receiver_id, state, "
        f"{players.name_sql('giver_id')} AS giver_name, "
        f"{players.name_sql('receiver_id')} AS receiver_name "
        "FROM transfers WHERE guild_id = :guild AND id = :id",
        id=transfer_id,
    )
    return replace(Transfer(**dict(row)), state=State(row["state"])) if row else None


def settle(ledger: Ledger, transfer: Transfer, state: State) -> Transfer:
    sql = "UPDATE transfers SET state = :state WHERE guild_id = :guild AND id = :id"
    ledger.execute(sql, id=transfer.id, state=state)
    return replace(transfer, state=state)
