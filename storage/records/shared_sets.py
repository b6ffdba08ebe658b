"""The sets that the players at a board share, and whose set a draft or character took."""

from dataclasses import dataclass

from dice.creation.log import Log
from dice.creation.sharing import RolledSet, Share
from storage.engine.ledger import Ledger, log_column, log_from, record_from
from storage.engine.sql import Row
from storage.records import boards, players


@dataclass(frozen=True)
class SharedSet:
    """A set on a board, without its dice, which are fetched apart."""

    id: int
    player_id: int
    player_name: str
    scores: str
    total: int
    by_referee: bool
    """Whether a referee rolled it for an absent player."""


@dataclass(frozen=True)
class SetSource:
    """Whose shared set a draft or character began with."""

    share: Share
    player_id: int
    player_name: str


SOURCE_NAME = f"CASE WHEN share IS NOT NULL THEN {players.name_sql('set_by')} END AS set_by_name"
"""The column that `source_from` needs beside `share` and `set_by`."""

_AT = "FROM shared_sets s WHERE s.guild_id = :guild AND board_id = :board"


def add(
    ledger: Ledger, board_id: int, player_id: int, rolled: RolledSet, *, by_referee: bool
) -> int:
    set_id = ledger.next_id("shared_sets")
    row = {
        "id": set_id,
        "board_id": board_id,
        "player_id": player_id,
        "by_referee": by_referee,
        "scores": rolled.shown.scores,
        "total": rolled.shown.total,
        "log": log_column(rolled.log),
    }
    ledger.insert("shared_sets", row)
    boards.touch(ledger, board_id)
    return set_id


def at(ledger: Ledger, board_id: int) -> list[SharedSet]:
    """A board's sets, the highest total first."""
    rows = ledger.execute(
        f"SELECT s.id, player_id, {players.name_sql('player_id')} AS player_name, "
        f"scores, total, by_referee {_AT} ORDER BY total DESC, s.id",
        board=board_id,
    )
    return [record_from(SharedSet, row) for row in rows]


def log_of(ledger: Ledger, board_id: int, set_id: int) -> Log:
    sql = f"SELECT log {_AT} AND id = :id"
    return log_from(ledger.execute(sql, board=board_id, id=set_id).fetchone()[0])


def of_player(ledger: Ledger, player_id: int) -> list[tuple[int, Log]]:
    """The board and the dice of each set that is the player's."""
    rows = ledger.execute(
        "SELECT board_id, log FROM shared_sets WHERE guild_id = :guild AND player_id = :player "
        "ORDER BY board_id, id",
        player=player_id,
    )
    return [(board_id, log_from(log)) for board_id, log in rows]


def source_columns(source: SetSource | None) -> dict[str, object]:
    return {"share": source and source.share, "set_by": source and source.player_id}


def source_from(row: Row) -> SetSource | None:
    if row["share"] is None:
        return None
    return SetSource(Share(row["share"]), row["set_by"], row["set_by_name"])
