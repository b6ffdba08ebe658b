"""Boards, on which a group rolls by one set of rules, and the seats at them."""

import sqlite3
from dataclasses import dataclass

from dice.sheet import Rules
from storage import characters, players
from storage.characters import Character
from storage.drafts import State
from storage.ledger import Ledger, rules_columns, rules_from


@dataclass(frozen=True, kw_only=True)
class Board:
    id: int
    campaign_id: int
    channel_id: int
    referee_id: int
    referee_name: str
    rules: Rules
    created_at: int
    message_id: int | None = None
    closed: bool = False
    revision: int = 0


@dataclass(frozen=True)
class Seat:
    """`state` is that of the player's draft, and None before they roll."""

    player_id: int
    player_name: str
    state: State | None
    character: Character | None


def add(ledger: Ledger, board: Board) -> None:
    row = {
        "id": board.id,
        "campaign_id": board.campaign_id,
        "channel_id": board.channel_id,
        "referee_id": board.referee_id,
        "closed": board.closed,
        "revision": board.revision,
        "painted": board.revision,
        "created_at": board.created_at,
    }
    ledger.insert("boards", row | rules_columns(board.rules))


def get(ledger: Ledger, board_id: int) -> Board | None:
    row = ledger.one(
        f"SELECT *, {players.name_sql('referee_id')} AS referee_name FROM boards "
        "WHERE guild_id = :guild AND id = :id",
        id=board_id,
    )
    if row is None:
        return None
    return Board(
        id=row["id"],
        campaign_id=row["campaign_id"],
        channel_id=row["channel_id"],
        referee_id=row["referee_id"],
        referee_name=row["referee_name"],
        rules=rules_from(row),
        created_at=row["created_at"],
        message_id=row["message_id"],
        closed=bool(row["closed"]),
        revision=row["revision"],
    )


def touch(ledger: Ledger, board_id: int | None) -> None:
    """Note that what the board shows has changed, if there is a board."""
    if board_id is not None:
        _update(ledger, board_id, "revision = revision + 1")
        ledger.touched_boards.add(board_id)


def set_message(ledger: Ledger, board_id: int, message_id: int) -> None:
    _update(ledger, board_id, "message_id = :message", message=message_id)


def set_closed(ledger: Ledger, board_id: int, closed: bool) -> None:
    _update(ledger, board_id, "closed = :closed", closed=closed)
    touch(ledger, board_id)


def set_painted(ledger: Ledger, board_id: int, revision: int) -> None:
    _update(ledger, board_id, "painted = max(painted, :revision)", revision=revision)


def unpainted(db: sqlite3.Connection) -> list[tuple[int, int]]:
    """The server and id of each board whose message is behind."""
    rows = db.execute("SELECT guild_id, id FROM boards WHERE painted < revision")
    return [(guild_id, board_id) for guild_id, board_id in rows]


def seat(ledger: Ledger, board_id: int, player_id: int, draft_id: int | None) -> None:
    ledger.execute(
        "INSERT INTO seats (guild_id, board_id, player_id, draft_id) "
        "VALUES (:guild, :board, :player, :draft) "
        "ON CONFLICT (guild_id, board_id, player_id) DO UPDATE SET draft_id = :draft",
        board=board_id,
        player=player_id,
        draft=draft_id,
    )
    touch(ledger, board_id)


def draft_at(ledger: Ledger, board_id: int, player_id: int) -> int | None:
    row = ledger.one(
        "SELECT draft_id FROM seats "
        "WHERE guild_id = :guild AND board_id = :board AND player_id = :player",
        board=board_id,
        player=player_id,
    )
    return row[0] if row else None


def seat_count(ledger: Ledger, board_id: int) -> int:
    sql = "SELECT count(*) FROM seats WHERE guild_id = :guild AND board_id = :board"
    return int(ledger.execute(sql, board=board_id).fetchone()[0])


def seats(ledger: Ledger, board_id: int) -> list[Seat]:
    rows = ledger.execute(
        f"SELECT s.player_id, {players.name_sql('s.player_id')}, state, character_id FROM seats s "
        "LEFT JOIN drafts d ON d.guild_id = :guild AND d.id = draft_id "
        "WHERE s.guild_id = :guild AND s.board_id = :board ORDER BY s.id",
        board=board_id,
    ).fetchall()
    return [
        Seat(player_id, name, state and State(state), made and characters.get(ledger, made))
        for player_id, name, state, made in rows
    ]


def _update(ledger: Ledger, board_id: int, change: str, **values: object) -> None:
    sql = f"UPDATE boards SET {change} WHERE guild_id = :guild AND id = :id"
    ledger.execute(sql, id=board_id, **values)
