"""A check for the whole party, and each character's turn at it."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from enum import StrEnum

from storage.engine.ledger import Ledger, record_from, to_json
from storage.engine.sql import Row
from storage.records import boards, players

NO_PLAYER = 0
"""The player of an NPC's turn."""


class OpenTo(StrEnum):
    """Who may roll a check besides those whom it lists."""

    ALL = "all"
    TONIGHT = "tonight"
    LISTED = "listed"
    """Nobody else."""


@dataclass(frozen=True, kw_only=True)
class Check:
    """The roll that a referee asks of the whole party."""

    expression: str
    label: str
    reading: str
    """The roll in words (nothing, if it is plain), and then a line for each caution."""
    secret: bool
    open_to: OpenTo = OpenTo.ALL
    role_id: int | None = None


@dataclass(frozen=True, kw_only=True)
class Turn:
    """One character's turn at a check, or that of a player who has none.

    `working` is the dice and arithmetic behind `total`, dropped dice in square brackets.
    """

    player_id: int
    player_name: str
    character_id: int | None
    character_name: str | None
    by_referee: bool = False
    total: int | None = None
    passed: bool | None = None
    working: str = ""
    excuse: str = ""
    unable: bool = False
    """Whether the excuse is its character's incapacity, so that the check does not wait for it."""
    place: int = 0
    """Which of its player's turns it is."""
    npc_name: str | None = None
    hidden: bool = False
    """Whether it is a hidden NPC's, whose working and excuse are for referees alone."""

    @property
    def has_rolled(self) -> bool:
        return self.total is not None


_SELECT = (
    f"SELECT t.*, {players.name_sql('t.player_id')} AS player_name, c.name FROM check_turns t "
    "LEFT JOIN characters c ON c.guild_id = :guild AND c.id = t.character_id "
    "WHERE t.guild_id = :guild AND t.board_id = :board"
)
_CHANGING = (
    "character_id",
    "npc_name",
    "hidden",
    "by_referee",
    "total",
    "passed",
    "working",
    "excuse",
    "unable",
)


def add(ledger: Ledger, board_id: int, check: Check) -> None:
    ledger.insert("checks", {"board_id": board_id} | asdict(check))


def get(ledger: Ledger, board_id: int) -> Check | None:
    sql = "SELECT * FROM checks WHERE guild_id = :guild AND board_id = :board"
    row = ledger.one(sql, board=board_id)
    return record_from(Check, row, open_to=OpenTo(row["open_to"])) if row else None


def set_open_to(ledger: Ledger, board_id: int, open_to: OpenTo) -> None:
    sql = "UPDATE checks SET open_to = :open_to WHERE guild_id = :guild AND board_id = :board"
    ledger.execute(sql, board=board_id, open_to=open_to)
    boards.touch(ledger, board_id)


def turns(ledger: Ledger, board_id: int, player_ids: Iterable[int] | None = None) -> list[Turn]:
    """A check's turns as they were listed: all, or only these players'."""
    whose = "" if player_ids is None else "AND t.player_id IN (SELECT value FROM json_each(:ids))"
    ids = to_json(list(player_ids or ()))
    rows = ledger.execute(f"{_SELECT} {whose} ORDER BY t.id", board=board_id, ids=ids)
    return [_from_row(row) for row in rows]


def characters_rolled(ledger: Ledger, board_id: int) -> set[int | None]:
    sql = "SELECT character_id FROM check_turns WHERE guild_id = :guild AND board_id = :board"
    return {row[0] for row in ledger.execute(f"{sql} AND total IS NOT NULL", board=board_id)}


def turn_count(ledger: Ledger, board_id: int) -> int:
    sql = "SELECT count(*) FROM check_turns WHERE guild_id = :guild AND board_id = :board"
    return int(ledger.execute(sql, board=board_id).fetchone()[0])


def save_turn(ledger: Ledger, board_id: int, turn: Turn) -> None:
    ledger.execute(
        f"INSERT INTO check_turns (guild_id, board_id, player_id, place, {', '.join(_CHANGING)}) "
        f"VALUES (:guild, :board, :player, :place, :{', :'.join(_CHANGING)}) "
        "ON CONFLICT (guild_id, board_id, player_id, place) DO UPDATE SET "
        + ", ".join(f"{column} = :{column}" for column in _CHANGING),
        board=board_id,
        player=turn.player_id,
        place=turn.place,
        **{column: getattr(turn, column) for column in _CHANGING},
    )
    boards.touch(ledger, board_id)


def remove_turn(ledger: Ledger, board_id: int, turn: Turn) -> None:
    ledger.execute(
        "DELETE FROM check_turns WHERE guild_id = :guild AND board_id = :board "
        "AND player_id = :player AND place = :place",
        board=board_id,
        player=turn.player_id,
        place=turn.place,
    )
    boards.touch(ledger, board_id)


def _from_row(row: Row) -> Turn:
    passed = None if row["passed"] is None else bool(row["passed"])
    return record_from(Turn, row, character_name=row["npc_name"] or row["name"], passed=passed)
