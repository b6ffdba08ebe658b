"""Finding characters. Each search walks an index and stops at its limit."""

import re
from collections.abc import Set
from dataclasses import dataclass

from storage.engine.ledger import Ledger, to_json
from storage.engine.sql import Cursor
from storage.records import characters
from storage.records.characters import Character, Heading, name_key

_LAST_LETTER = "\U0010ffff"
_IN_SEEN = "campaign_id IN (SELECT value FROM json_each(:seen))"

# Named outright: with no statistics, SQLite takes the wider index and walks the whole server.
_TAILS = {
    "": "name_tails t",
    " AND NOT hidden": "name_tails t INDEXED BY open_name_tails",
    " AND owner_id = :owner": "name_tails t INDEXED BY name_tails_by_owner",
    " AND owner_id = :owner AND NOT hidden": "name_tails t INDEXED BY open_name_tails_by_owner",
}
# A name with several words that match is listed once, at the first of them.
_FIRST_MATCH = (
    "tail = (SELECT min(tail) FROM name_tails INDEXED BY name_tails_by_character "
    "WHERE guild_id = :guild AND character_id = t.character_id AND tail >= :start)"
)


@dataclass(frozen=True, kw_only=True)
class Scope:
    """Which characters a search may return.

    Hidden ones show only in the campaigns of `sees_hidden`; None means in all of them. With
    `changed_by`, only those campaigns' characters and that player's own are left.
    """

    sees_hidden: Set[int] | None
    owner_id: int | None = None
    ruleset: str | None = None
    campaign_id: int | None = None
    only_hidden: bool = False
    only_npcs: bool = False
    no_npcs: bool = False
    in_play: bool = False
    changed_by: int | None = None

    def sql(self) -> str:
        # No party sheet. An expression, so that SQLite does not choose an index by it.
        sql = " AND +id > 0" + self.indexed_sql()
        if self.ruleset:
            sql += " AND ruleset = :ruleset"
        if self.campaign_id is not None:
            sql += " AND campaign_id = :campaign"
        if self.only_hidden:
            sql += " AND hidden"
        if self.only_npcs:
            sql += " AND npc"
        if self.no_npcs:
            sql += " AND NOT npc"
        if self.in_play:
            sql += " AND NOT retired"
        if self.changed_by is not None and self.sees_hidden is not None:
            sql += f" AND (owner_id = :changer AND NOT npc OR {_IN_SEEN})"
        if self.sees_hidden:
            sql += f" AND (NOT hidden OR {_IN_SEEN})"
        return sql

    def indexed_sql(self) -> str:
        """The scope's conditions that pick an index, of characters or of their names."""
        sql = "" if self.owner_id is None else " AND owner_id = :owner"
        if self.sees_hidden is not None and not self.sees_hidden:
            sql += " AND NOT hidden"
        return sql

    def values(self) -> dict[str, object]:
        seen = to_json(sorted(self.sees_hidden)) if self.sees_hidden else "[]"
        return {
            "owner": self.owner_id,
            "ruleset": self.ruleset,
            "campaign": self.campaign_id,
            "seen": seen,
            "changer": self.changed_by,
        }


def count(ledger: Ledger, scope: Scope) -> int:
    sql = f"SELECT count(*) FROM characters WHERE guild_id = :guild{scope.sql()}"
    return int(ledger.execute(sql, **scope.values()).fetchone()[0])


def ids(ledger: Ledger, scope: Scope) -> list[int]:
    """The id of every character in scope, the oldest first. There is no limit."""
    sql = f"SELECT id FROM characters WHERE guild_id = :guild{scope.sql()} ORDER BY id"
    return [row[0] for row in ledger.execute(sql, **scope.values())]


def numbered(ledger: Ledger, scope: Scope, character_id: int) -> list[Character]:
    return _fetch(
        ledger, f"{characters.SELECT}{scope.sql()} AND c.id = :id", scope, id=character_id
    )


def named(ledger: Ledger, scope: Scope, name: str, limit: int) -> list[Character]:
    sql = (
        f"{characters.SELECT} AND c.id IN (SELECT id FROM characters INDEXED BY characters_by_name "
        f"WHERE guild_id = :guild AND name_key = :key{scope.sql()} ORDER BY id LIMIT :limit) "
        "ORDER BY c.id"
    )
    return _fetch(ledger, sql, scope, key=name_key(name), limit=limit)


def matching(
    ledger: Ledger, scope: Scope, start: str, limit: int, skip: int = 0
) -> list[Character]:
    """The characters with a word of their name that begins with `start`.

    With an empty `start`, all of them, the newest first.
    """
    rows = _matching(ledger, characters.SELECT, scope, start, limit, skip)
    return [characters.from_row(ledger, row) for row in rows]


def headings(ledger: Ledger, scope: Scope, start: str, limit: int) -> list[Heading]:
    """As `matching`, for suggestions."""
    rows = _matching(ledger, characters.SELECT_HEADING, scope, start, limit, 0)
    return [characters.heading_from(ledger, row) for row in rows]


def _matching(
    ledger: Ledger, select: str, scope: Scope, start: str, limit: int, skip: int
) -> Cursor:
    start = name_key(start)
    page = "LIMIT :limit OFFSET :skip"
    if not start:
        sql = f"{select}{scope.sql()} ORDER BY c.id DESC {page}"
    else:
        indexed = scope.indexed_sql()
        sql = (
            f"{select} AND c.id IN (SELECT character_id FROM {_TAILS[indexed]} "
            f"WHERE guild_id = :guild AND tail BETWEEN :start AND :end{indexed} "
            "AND EXISTS (SELECT 1 FROM characters WHERE guild_id = :guild AND id = character_id"
            f"{scope.sql()}) AND {_FIRST_MATCH} ORDER BY tail, character_id {page}) "
            "ORDER BY name_key, c.id"
        )
    values = {"start": start, "end": start + _LAST_LETTER, "limit": limit, "skip": skip}
    return ledger.execute(sql, **scope.values(), **values)


def fitting(ledger: Ledger, scope: Scope, pattern: str, limit: int) -> list[Character]:
    """The characters whose whole name fits a pattern, in which * stands for anything."""
    key = name_key(pattern)
    start, like = key.partition("*")[0], re.sub(r"[%_!]", r"!\g<0>", key).replace("*", "%")
    sql = (
        f"{characters.SELECT}{scope.sql()} AND name_key BETWEEN :start AND :end "
        "AND name_key LIKE :like ESCAPE '!' ORDER BY name_key, c.id LIMIT :limit"
    )
    found = _fetch(
        ledger, sql, scope, start=start, end=start + _LAST_LETTER, like=like, limit=limit
    )
    return sorted(found, key=lambda character: character.id)


def last_number(ledger: Ledger, campaign_id: int, name: str) -> int:
    """The highest number after this name in the campaign. An NPC with the bare name is 1."""
    key, digits = name_key(name), "substr(name_key, CAST(:after AS INTEGER))"
    row = ledger.execute(
        "SELECT max(CASE WHEN name_key = :key THEN CAST(npc AS INTEGER) "
        f"ELSE CAST({digits} AS INTEGER) END) "
        "FROM characters WHERE guild_id = :guild AND campaign_id = :campaign "
        "AND name_key BETWEEN :key AND :end AND (name_key = :key OR name_key > :start "
        f"AND length({digits}) <= 6 AND ltrim({digits}, '0123456789') = '')",
        key=key,
        start=f"{key} ",
        end=f"{key} :",
        after=len(key) + 2,
        campaign=campaign_id,
    )
    return int(row.fetchone()[0] or 0)


def _fetch(ledger: Ledger, sql: str, scope: Scope, **values: object) -> list[Character]:
    return [
        characters.from_row(ledger, row) for row in ledger.execute(sql, **scope.values(), **values)
    ]
