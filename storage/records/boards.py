"""Boards: messages that follow a record, be it a group roll, a check or a fight."""

from dataclasses import dataclass
from enum import StrEnum

from storage.engine.ledger import REVISION_FLOOR, Ledger, record_from
from storage.engine.sql import Connection, Row
from storage.records import players

MOST_FOLLOWING, FOLLOWING_SECONDS = 10, 3 * 86_400


class Loss(StrEnum):
    """Why a board's message can no longer be edited."""

    DELETED = "deleted"
    ARCHIVED = "archived"


@dataclass(frozen=True, kw_only=True)
class Board:
    """What every board has: its campaign, its referee, and the message that shows it."""

    id: int
    campaign_id: int
    channel_id: int
    referee_id: int
    referee_name: str
    created_at: int
    message_id: int | None = None
    closed: bool = False
    revision: int = 0
    lost: Loss | None = None
    notices: bool = False
    """Whether its campaign has notices on."""
    owes_notice: bool = False
    """Whether its referee is to hear when everyone has rolled."""
    nudged_at: int | None = None
    is_check: bool = False
    is_fight: bool = False
    for_tonight: bool = False
    """Whether it waits for tonight's players, whenever a referee names them."""


_SELECT = (
    f"SELECT *, {players.name_sql('referee_id')} AS referee_name, "
    "(SELECT pings FROM notice_settings WHERE guild_id = :guild "
    "AND campaign_id = boards.campaign_id) AS notices, EXISTS (SELECT 1 FROM checks "
    "WHERE guild_id = :guild AND board_id = boards.id) AS is_check, EXISTS (SELECT 1 FROM fights "
    "WHERE guild_id = :guild AND board_id = boards.id) AS is_fight "
    "FROM boards WHERE guild_id = :guild"
)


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
        "for_tonight": board.for_tonight,
    }
    ledger.insert("boards", row)


def get(ledger: Ledger, board_id: int) -> Board | None:
    row = ledger.one(f"{_SELECT} AND id = :id", id=board_id)
    return _from_row(row) if row else None


def latest(ledger: Ledger, campaign_id: int, limit: int) -> list[Board]:
    """The campaign's posted group rolls and checks, the newest first."""
    rows = ledger.execute(
        f"{_SELECT} AND campaign_id = :campaign AND message_id IS NOT NULL "
        "AND id NOT IN (SELECT board_id FROM fights WHERE guild_id = :guild) "
        "ORDER BY id DESC LIMIT :limit",
        campaign=campaign_id,
        limit=limit,
    )
    return [_from_row(row) for row in rows]


def following(ledger: Ledger, campaign_id: int, now: int) -> list[Board]:
    """The campaign's boards that follow its party: few, since referees leave many open."""
    rows = ledger.execute(
        f"{_SELECT} AND campaign_id = :campaign AND created_at > :since AND message_id IS NOT NULL "
        f"ORDER BY created_at DESC, id DESC LIMIT {MOST_FOLLOWING}",
        campaign=campaign_id,
        since=now - FOLLOWING_SECONDS,
    )
    return [_from_row(row) for row in rows]


def open_group_rolls(ledger: Ledger, campaign_id: int) -> list[Board]:
    """The campaign's group rolls at which players can still roll, the newest first."""
    rows = ledger.execute(
        f"{_SELECT} AND campaign_id = :campaign AND message_id IS NOT NULL AND NOT closed "
        "AND coalesce(lost, '') != 'deleted' "
        "AND id IN (SELECT board_id FROM group_rolls WHERE guild_id = :guild) ORDER BY id DESC",
        campaign=campaign_id,
    )
    return [_from_row(row) for row in rows]


def touch(ledger: Ledger, board_id: int | None) -> None:
    """Note that what the board shows has changed, if there is a board."""
    if board_id is not None:
        change = "revision = 1 + CASE WHEN revision < :floor THEN :floor ELSE revision END"
        _update(ledger, board_id, change, floor=ledger.floor(REVISION_FLOOR))
        ledger.touched_boards.add(board_id)


def set_closed(ledger: Ledger, board_id: int, closed: bool) -> None:
    _update(ledger, board_id, "closed = :closed", closed=closed)
    touch(ledger, board_id)


def set_message(
    ledger: Ledger, board_id: int, channel_id: int, message_id: int, shows: int | None
) -> None:
    """Store which message shows a board. `shows` is the revision that it holds, if known."""
    _update(
        ledger,
        board_id,
        "channel_id = :channel, message_id = :message, painted = coalesce(:shows, -1), lost = NULL",
        channel=channel_id,
        message=message_id,
        shows=shows,
    )
    sql = "SELECT 1 FROM boards WHERE guild_id = :guild AND id = :id AND painted < revision"
    if ledger.one(sql, id=board_id):
        ledger.touched_boards.add(board_id)


def set_painted(ledger: Ledger, board: Board) -> None:
    change = "painted = CASE WHEN painted < :revision THEN :revision ELSE painted END"
    _update_message(ledger, board, change, revision=board.revision)


def set_lost(ledger: Ledger, board: Board, loss: Loss) -> None:
    _update_message(ledger, board, "lost = :loss", loss=loss)


def set_nudged(ledger: Ledger, board_id: int, at: int | None) -> None:
    _update(ledger, board_id, "nudged_at = :at", at=at)


def owe_last_notice(ledger: Ledger, board_id: int) -> None:
    """Note that a board's referee is to hear when everyone has rolled, unless they have heard."""
    _update(ledger, board_id, "last_notice = coalesce(last_notice, 'owed')")


def set_last_notice_sent(ledger: Ledger, board_id: int) -> None:
    _update(ledger, board_id, "last_notice = 'sent'")


def cancel_last_notices(ledger: Ledger, campaign_id: int) -> None:
    ledger.execute(
        "UPDATE boards SET last_notice = NULL "
        "WHERE guild_id = :guild AND campaign_id = :id AND last_notice = 'owed'",
        id=campaign_id,
    )


def unpainted(db: Connection) -> list[tuple[int, int]]:
    """The server and id of each board whose message is behind and can still be edited."""
    rows = db.execute(
        "SELECT guild_id, id FROM boards "
        "WHERE painted < revision AND lost IS NULL AND message_id IS NOT NULL"
    )
    return sorted((guild_id, board_id) for guild_id, board_id in rows)


def _update(ledger: Ledger, board_id: int, change: str, **values: object) -> None:
    sql = f"UPDATE boards SET {change} WHERE guild_id = :guild AND id = :id"
    ledger.execute(sql, id=board_id, **values)


def _update_message(ledger: Ledger, board: Board, change: str, **values: object) -> None:
    """Change a board's row, unless another message has been posted for it meanwhile."""
    sql = f"UPDATE boards SET {change} WHERE guild_id = :guild AND id = :id AND message_id = :was"
    ledger.execute(sql, id=board.id, was=board.message_id, **values)


def _from_row(row: Row) -> Board:
    lost = row["lost"] and Loss(row["lost"])
    return record_from(Board, row, lost=lost, owes_notice=row["last_notice"] == "owed")
