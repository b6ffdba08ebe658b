"""A campaign's fight: who is in it before it starts, and then its order of turns."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dice.fights.order import Order, Place
from storage.engine.ledger import Ledger, record_from, to_json
from storage.engine.sql import Row
from storage.records import boards, characters
from storage.records.characters import Character

_OF_FIGHT = "FROM fighters WHERE guild_id = :guild AND campaign_id = :campaign"
_ADDED = f"NOT retired AND c.id IN (SELECT character_id {_OF_FIGHT} AND fights)"


@dataclass(frozen=True)
class Npc:
    """Enough of an NPC to offer it in a menu."""

    id: int
    name: str
    created_at: int


class Earlier(NamedTuple):
    """The order before a turn ended, and the Undo of what that did to characters."""

    round: int
    places: Order
    undo_id: int | None


@dataclass(frozen=True, kw_only=True)
class Fight:
    """A fight that has started."""

    board_id: int
    campaign_id: int
    by_sides: bool
    """Whether it is the sides that roll, if anyone does."""
    called: str
    """The roll of the check that it started from, if any."""
    reroll: bool
    lowest: bool
    """Whether the lowest roll goes first."""
    running: bool = True
    round: int = 1
    turn: int = 0
    """Counts its turns. End turn names it, so that a second tap ends nothing."""
    places: Order = field(default_factory=list)
    earlier: Sequence[Earlier] = ()
    most: Mapping[int, int] = field(default_factory=dict)
    """By id, the highest that each hidden NPC's hit points have been, if they have no maximum."""

    @property
    def ids(self) -> dict[int, None]:
        """Its characters, in order. Some may be out of play or deleted."""
        return dict.fromkeys(one.character_id for one in self.places)


def add(ledger: Ledger, fight: Fight) -> None:
    ledger.insert("fights", _to_row(fight))


def save(ledger: Ledger, fight: Fight) -> None:
    row = _to_row(fight)
    columns = ", ".join(f"{name} = :{name}" for name in row)
    sql = f"UPDATE fights SET {columns} WHERE guild_id = :guild AND board_id = :board_id"
    ledger.execute(sql, **row)
    boards.touch(ledger, fight.board_id)


def get(ledger: Ledger, board_id: int) -> Fight | None:
    row = ledger.one("SELECT * FROM fights WHERE guild_id = :guild AND board_id = :id", id=board_id)
    return _from_row(row) if row else None


def running(ledger: Ledger, campaign_id: int) -> Fight | None:
    sql = "SELECT * FROM fights WHERE guild_id = :guild AND campaign_id = :id AND running"
    row = ledger.one(sql, id=campaign_id)
    return _from_row(row) if row else None


def _to_row(fight: Fight) -> dict[str, object]:
    lists = {"places": fight.places, "earlier": fight.earlier, "most": [*fight.most.items()]}
    return vars(fight) | {name: to_json(value) for name, value in lists.items()}


def _from_row(row: Row) -> Fight:
    places, earlier, most = (json.loads(row[name]) for name in ("places", "earlier", "most"))
    earlier = [Earlier(at, [*map(Place._make, old)], undo_id) for at, old, undo_id in earlier]
    return record_from(
        Fight, row, places=[*map(Place._make, places)], earlier=earlier, most=dict(most)
    )


def ids_with_fact(ledger: Ledger, campaign_id: int, ruleset: str, fact: str) -> list[int]:
    """The ids of the ruleset's characters in play whose sheets may hold this fact."""
    rows = ledger.execute(
        "SELECT id FROM characters WHERE guild_id = :guild AND campaign_id = :campaign "
        "AND ruleset = :ruleset AND NOT retired AND facts LIKE :like ORDER BY id",
        campaign=campaign_id,
        ruleset=ruleset,
        like=f'%"{fact}":%',
    )
    return [row[0] for row in rows]


def added(ledger: Ledger, campaign_id: int) -> list[Character]:
    """The characters in play that were added to the campaign's fight, the oldest first."""
    rows = ledger.execute(f"{characters.SELECT} AND {_ADDED} ORDER BY c.id", campaign=campaign_id)
    return [characters.from_row(ledger, row) for row in rows]


def added_ids(ledger: Ledger, campaign_id: int) -> set[int]:
    sql = f"SELECT id FROM characters c WHERE guild_id = :guild AND {_ADDED}"
    return {row[0] for row in ledger.execute(sql, campaign=campaign_id)}


def taken_out(ledger: Ledger, campaign_id: int) -> set[int]:
    sql = f"SELECT character_id {_OF_FIGHT} AND NOT fights"
    return {row[0] for row in ledger.execute(sql, campaign=campaign_id)}


def place(ledger: Ledger, character: Character, *, fights: bool) -> None:
    """Put a character in its campaign's fight, or take it out."""
    sql = "DELETE FROM fighters WHERE guild_id = :guild AND character_id = :id"
    ledger.execute(sql, id=character.id)
    row = {"character_id": character.id, "campaign_id": character.campaign_id}
    ledger.insert("fighters", {**row, "fights": fights})


def clear(ledger: Ledger, campaign_id: int) -> None:
    ledger.execute(f"DELETE {_OF_FIGHT}", campaign=campaign_id)


def newest_npcs(ledger: Ledger, campaign_id: int, but: Iterable[int], limit: int) -> list[Npc]:
    """The campaign's NPCs in play, `but` for these, the newest first."""
    rows = ledger.execute(
        "SELECT id, coalesce(name, ''), created_at FROM characters WHERE guild_id = :guild "
        "AND campaign_id = :campaign AND npc AND NOT retired AND id > 0 AND NOT id IN "
        "(SELECT value FROM json_each(:ids)) ORDER BY id DESC LIMIT :limit",
        ids=to_json(list(but)),
        campaign=campaign_id,
        limit=limit,
    )
    return [Npc(*row) for row in rows]
