"""All that is stored about one player: finding it, and erasing it."""

from collections.abc import Iterator

from storage.engine.ledger import Ledger
from storage.engine.sql import Connection
from storage.records import boards, drafts, notices, posted_sheets, transfers
from storage.records.drafts import Draft

NOBODY = 0

THEIRS = {
    "characters": "owner_id = :player AND NOT npc",
    "drafts": "player_id = :player",
    "seats": "player_id = :player",
    "check_turns": "player_id = :player",
    "attendees": "player_id = :player",
    "rolls": "player_id = :player",
    "attempt_grants": "player_id = :player",
    "replacements": "player_id = :player",
    "referees": "referee_id = :player",
    "active_characters": "player_id = :player",
    "undos": "player_id = :player",
    "waiting_changes": "player_id = :player",
    "waiting_imports": ":player IN (player_id, owner_id)",
    "imported_names": "player_id = :player",
    "quiet_players": "player_id = :player",
    "players": "id = :player",
}
"""Rows that go with the player."""

NAMING_THEM = {
    "characters": ("owner_id", "rolled_by", "set_by"),
    "name_tails": ("owner_id",),
    "drafts": ("rolled_by", "set_by"),
    "shared_sets": ("player_id",),
    "events": ("actor_id", "giver_id", "receiver_id"),
    "boards": ("referee_id",),
    "notice_settings": ("set_by",),
    "transfers": ("giver_id", "receiver_id"),
}
"""Rows that are someone else's, or the campaign's: they stay, and name nobody."""

_DATED = {
    "characters": ("created_at", "owner_id"),
    "drafts": ("started_at", "player_id"),
    "events": ("NOT imported AND at", "actor_id"),
    "rolls": ("at", "player_id"),
}

_MINE = "WHERE guild_id = :guild AND player_id = :player"

EXPORTED = {
    "referee": "SELECT campaign_id AS campaign FROM referees "
    "WHERE guild_id = :guild AND referee_id = :player ORDER BY 1",
    "notices": "SELECT campaign_id AS campaign FROM notice_settings "
    "WHERE guild_id = :guild AND set_by = :player ORDER BY 1",
    "imported_name": f"SELECT DISTINCT player_name AS name FROM imported_names {_MINE} ORDER BY 1",
    "attendance": f"SELECT campaign_id AS campaign FROM attendees {_MINE} ORDER BY 1",
    "check": "SELECT board_id AS board, character_id AS character, total, working "
    f"FROM check_turns {_MINE} AND total IS NOT NULL AND board_id IN "
    "(SELECT board_id FROM checks WHERE guild_id = :guild AND NOT secret) ORDER BY board_id, place",
    "waiting_change": f"SELECT character_id AS character, typed FROM waiting_changes {_MINE} "
    "ORDER BY 1",
    "waiting_import": "SELECT campaign_id AS campaign, ruleset, options "
    f"FROM waiting_imports {_MINE}",
}
"""The rows that go into a player's export as they are, by the kind of their entry."""

_BOARDS_SHOWING_THEM = (
    "SELECT board_id FROM seats WHERE guild_id = :guild AND player_id = :player "
    "UNION SELECT board_id FROM check_turns WHERE guild_id = :guild AND (player_id = :player "
    "OR character_id IN (SELECT id FROM characters WHERE guild_id = :guild AND owner_id = :player))"
    " UNION SELECT board_id FROM characters WHERE guild_id = :guild AND owner_id = :player "
    "UNION SELECT board_id FROM shared_sets WHERE guild_id = :guild AND player_id = :player "
    "UNION SELECT id FROM boards WHERE guild_id = :guild AND referee_id = :player "
    "UNION SELECT board_id FROM fights WHERE guild_id = :guild AND running"
)
_SHEETS_SHOWING_THEM = (
    "SELECT id FROM characters WHERE guild_id = :guild "
    "AND (:player IN (owner_id, rolled_by, set_by) OR replaces IN "
    "(SELECT id FROM characters WHERE guild_id = :guild AND owner_id = :player))"
)


def servers_that_know(db: Connection, player_id: int) -> list[int]:
    """The servers that store the player's id. Whatever stores one also remembers the player."""
    rows = db.execute(
        "SELECT guild_id FROM players WHERE id = :player "
        "UNION SELECT guild_id FROM imported_names WHERE player_id = :player "
        "UNION SELECT guild_id FROM attempt_grants WHERE player_id = :player",
        {"player": player_id},
    )
    return sorted(row[0] for row in rows)


def everyone(ledger: Ledger) -> list[int]:
    """The players whose ids the server stores."""
    rows = ledger.execute(
        "SELECT id FROM players WHERE guild_id = :guild "
        "UNION SELECT player_id FROM imported_names WHERE guild_id = :guild "
        "UNION SELECT player_id FROM attempt_grants WHERE guild_id = :guild ORDER BY 1"
    )
    return [row[0] for row in rows]


def has_any_after(ledger: Ledger, at: int, player_id: int | None) -> bool:
    """Whether the player, or with None anyone, has something here that was made after `at`."""
    return any(
        ledger.one(
            f"SELECT 1 FROM {table} WHERE guild_id = :guild AND {made} > :at "
            f"{'' if player_id is None else f'AND {whose} = :player'} LIMIT 1",
            at=at,
            player=player_id,
        )
        for table, (made, whose) in _DATED.items()
    )


def count(ledger: Ledger, table: str, player_id: int) -> int:
    sql = f"SELECT count(*) FROM {table} WHERE guild_id = :guild AND {THEIRS[table]}"
    return int(ledger.execute(sql, player=player_id).fetchone()[0])


def drafts_of(ledger: Ledger, player_id: int) -> Iterator[Draft]:
    """A player's drafts, the oldest first, read one at a time."""
    theirs = "SELECT id FROM drafts WHERE guild_id = :guild AND player_id = :player AND NOT npc"
    ids = sorted(row[0] for row in ledger.execute(theirs, player=player_id))
    return filter(None, (drafts.get(ledger, one) for one in ids))


def rulesets_attempted(ledger: Ledger, player_id: int) -> list[tuple[int, str]]:
    """Each campaign and ruleset in which the player has attempts on record."""
    rows = ledger.execute(
        "SELECT DISTINCT campaign_id, ruleset FROM drafts "
        "WHERE guild_id = :guild AND player_id = :player "
        "AND coalesce(attempt, replaces) IS NOT NULL ORDER BY 1, 2",
        player=player_id,
    )
    return [(campaign_id, ruleset) for campaign_id, ruleset in rows]


def exported_rows(ledger: Ledger, player_id: int) -> Iterator[dict[str, object]]:
    for kind, sql in EXPORTED.items():
        yield from ({"kind": kind, **row} for row in ledger.execute(sql, player=player_id))


def grants_of(ledger: Ledger, player_id: int) -> list[tuple[int, str, int]]:
    """The campaign, ruleset and number of each unused grant."""
    rows = ledger.execute(
        "SELECT campaign_id, ruleset, spare FROM attempt_grants "
        "WHERE guild_id = :guild AND player_id = :player AND spare > 0 ORDER BY 1, 2",
        player=player_id,
    )
    return [(campaign_id, ruleset, spare) for campaign_id, ruleset, spare in rows]


def boards_rolled_at(ledger: Ledger, player_id: int) -> list[int]:
    """The boards at which the player has rolled. A check that was never posted is left out."""
    rows = ledger.execute(
        f"SELECT board_id FROM seats {_MINE} AND draft_id IS NOT NULL "
        # The one set of a table is in its referee's name, and is not their roll there.
        f"UNION SELECT board_id FROM shared_sets {_MINE} AND board_id IN "
        "(SELECT board_id FROM group_rolls WHERE guild_id = :guild AND share = 'any-set') "
        f"UNION SELECT board_id FROM check_turns {_MINE} AND total IS NOT NULL AND board_id IN "
        "(SELECT id FROM boards WHERE guild_id = :guild AND message_id IS NOT NULL) ORDER BY 1",
        player=player_id,
    )
    return [row[0] for row in rows]


def erase(ledger: Ledger, player_id: int) -> None:
    for (board_id,) in ledger.execute(_BOARDS_SHOWING_THEM, player=player_id).fetchall():
        boards.touch(ledger, board_id)
    named = ledger.execute(_SHEETS_SHOWING_THEM, player=player_id)
    ledger.outdated_sheets.update(row[0] for row in named)
    posted_sheets.mark_behind(ledger)
    transfers.call_off(ledger, player_id)
    notices.forget_reader(ledger, player_id)
    for table, theirs in THEIRS.items():
        sql = f"DELETE FROM {table} WHERE guild_id = :guild AND {theirs}"
        ledger.execute(sql, player=player_id)
    for table, columns in NAMING_THEM.items():
        for column in columns:
            sql = f"UPDATE {table} SET {column} = {NOBODY} WHERE guild_id = :guild"
            ledger.execute(f"{sql} AND {column} = :player", player=player_id)
