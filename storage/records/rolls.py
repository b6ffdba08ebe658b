"""The history of loose rolls."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from dice.fights.damage import Blow
from storage.engine.ledger import Ledger, record_from, to_json
from storage.engine.sql import Connection, Row
from storage.records import notices, players


class Visibility(StrEnum):
    """Who may see a loose roll."""

    PUBLIC = "public"
    PRIVATE = "private"
    """Only the roller sees it."""
    BLIND = "blind"
    """Only the campaign's referees see the result."""
    SECRET = "secret"
    """Only the campaign's referees know that it was made."""


class Dealt(NamedTuple):
    """That the blow with this number was applied to a character, and what undoes it."""

    number: int
    character_id: int
    undo_id: int


@dataclass(frozen=True)
class Damage:
    """What a roll can deal in the fight that has this board, and what it has dealt."""

    board_id: int
    blows: Sequence[Blow]
    dealt: Sequence[Dealt] = ()


@dataclass(frozen=True, kw_only=True)
class Roll:
    """One loose roll, as it is stored."""

    campaign_id: int
    channel_id: int
    player_id: int
    player_name: str
    visibility: Visibility
    request: str
    words: str
    dice: tuple[tuple[int, int], ...]
    at: int
    typed: str = ""
    """The text as it was typed, and `label` the label option. A check's rolls have neither."""
    label: str = ""
    character_id: int | None = None
    chosen: bool = False
    """Whether the roller chose the character, rather than rolling for their active one."""
    unapplied: str = ""
    """The changes of the rows that it drew, until they are made."""
    damage: Damage | None = None
    post_id: int | None = None
    """The message in which it was written."""
    character_name: str | None = None
    """Its present name. Only `recent` and `unsent` give it, where the character may be seen."""


@dataclass(frozen=True, kw_only=True)
class RollFilter:
    """Which rolls are wanted, and who is looking. `refereed` is None for all campaigns."""

    viewer_id: int
    refereed: Set[int] | None
    channel_ids: Set[int]
    since: int
    player_id: int | None

    def values(self) -> dict[str, object]:
        return {
            "viewer": self.viewer_id,
            "everywhere": self.refereed is None,
            "refereed": to_json(list(self.refereed or ())),
            "channels": to_json(list(self.channel_ids)),
            "since": self.since,
            "player": self.player_id,
        }


_ERASED_AT_ONCE, _READ_AT_ONCE = 200, 100

_COLUMNS = f"*, {players.name_sql('player_id')} AS player_name"
_SELECT = f"SELECT {_COLUMNS} FROM rolls"
_CHARACTER_NAME = (
    "(SELECT coalesce(c.name, 'Unnamed #' || c.id) FROM characters c WHERE c.guild_id = :guild "
    "AND c.id = rolls.character_id AND (NOT c.hidden OR :everywhere "
    "OR c.campaign_id IN (SELECT value FROM json_each(:refereed))))"
)
_REFEREED = "(:everywhere OR campaign_id IN (SELECT value FROM json_each(:refereed)))"
_KNOWN_OF = (
    "guild_id = :guild AND at >= :since AND player_id = coalesce(:player, player_id) "
    "AND (visibility <> 'private' OR player_id = :viewer) "
    f"AND (visibility <> 'secret' OR {_REFEREED})"
)
# The list has a bracket of its own, and one for each die.
_DICE_IN_ROLL = "length(dice) - length(replace(dice, '[', '')) - 1"
_UNSENT = "guild_id = :guild AND unsent = 1"
_RESULT_SEEN = f"(visibility <> 'blind' OR {_REFEREED})"


def add(ledger: Ledger, roll: Roll) -> None:
    row = vars(roll) | {"dice": to_json(roll.dice), "damage": _column(roll.damage)}
    # Names are looked up when the roll is read.
    del row["player_name"], row["character_name"]
    is_blind = roll.visibility in (Visibility.BLIND, Visibility.SECRET)
    if is_blind and notices.settings_of(ledger, roll.campaign_id).blind_channel_id:
        row["unsent"], ledger.has_unsent_rolls = 1, True
    ledger.insert("rolls", row)


def unsent(ledger: Ledger, campaign_id: int, limit: int) -> dict[int, Roll]:
    """The oldest blind rolls that have yet to reach the campaign's channel, by their ids."""
    rows = ledger.execute(
        f"SELECT {_COLUMNS}, {_CHARACTER_NAME} AS character_name FROM rolls "
        f"WHERE {_UNSENT} AND campaign_id = :campaign ORDER BY id LIMIT :limit",
        campaign=campaign_id,
        everywhere=False,
        refereed=to_json([campaign_id]),
        limit=limit,
    )
    return {row["id"]: _from_row(row, row["character_name"]) for row in rows}


def campaigns_with_unsent(ledger: Ledger) -> list[int]:
    rows = ledger.execute(f"SELECT DISTINCT campaign_id FROM rolls WHERE {_UNSENT}")
    return sorted(one for (one,) in rows)


def servers_with_unsent(db: Connection) -> list[int]:
    rows = db.execute("SELECT DISTINCT guild_id FROM rolls WHERE unsent = 1")
    return sorted(one for (one,) in rows)


def set_sent(ledger: Ledger, sent: Mapping[int, int]) -> None:
    """Mark rolls as sent. `sent` holds the time of each id, as for `get`."""
    for roll_id, at in sent.items():
        sql = "UPDATE rolls SET unsent = 0 WHERE guild_id = :guild AND id = :id AND at = :at"
        ledger.execute(sql, id=roll_id, at=at)


def cancel_unsent(ledger: Ledger, campaign_id: int) -> None:
    sql = f"UPDATE rolls SET unsent = 0 WHERE {_UNSENT} AND campaign_id = :campaign"
    ledger.execute(sql, campaign=campaign_id)


def latest_id(ledger: Ledger, channel_id: int) -> int:
    sql = "SELECT max(id) FROM rolls WHERE guild_id = :guild AND channel_id = :channel"
    return int(ledger.execute(sql, channel=channel_id).fetchone()[0])


def get(ledger: Ledger, roll_id: int, at: int) -> Roll | None:
    """A roll by its id and time. The id of a deleted roll may be given to a later one."""
    row = ledger.one(
        f"{_SELECT} WHERE guild_id = :guild AND id = :id AND at = :at", id=roll_id, at=at
    )
    return _from_row(row) if row else None


def set_applied(ledger: Ledger, roll_id: int) -> None:
    sql = "UPDATE rolls SET unapplied = '' WHERE guild_id = :guild AND id = :id"
    ledger.execute(sql, id=roll_id)


def set_damage(ledger: Ledger, roll_id: int, damage: Damage) -> None:
    sql = "UPDATE rolls SET damage = :damage WHERE guild_id = :guild AND id = :id"
    ledger.execute(sql, id=roll_id, damage=_column(damage))


def of_post(ledger: Ledger, post_id: int) -> list[Roll]:
    sql = f"{_SELECT} WHERE guild_id = :guild AND post_id = :post ORDER BY id"
    return [_from_row(row) for row in ledger.execute(sql, post=post_id)]


def typed_lately(
    ledger: Ledger, channel_id: int, player_id: int, character_id: int | None
) -> list[str]:
    """What a player typed among a channel's last 200 rolls, each once and newest first.

    Blind rolls are left out, and so are those for any character but this one.
    """
    rows = ledger.execute(
        "SELECT typed FROM (SELECT id, typed, player_id, visibility, character_id FROM rolls "
        "WHERE guild_id = :guild AND channel_id = :channel ORDER BY id DESC LIMIT 200) AS latest "
        "WHERE player_id = :player AND typed <> '' AND visibility <> 'blind' "
        "AND (character_id IS NULL OR character_id = :character) ORDER BY id DESC",
        channel=channel_id,
        player=player_id,
        character=character_id,
    )
    return list(dict.fromkeys(row["typed"] for row in rows))


def recent(
    ledger: Ledger, wanted: RollFilter, channel_id: int, limit: int, skip: int
) -> list[Roll]:
    """A channel's latest rolls, newest first.

    Blind rolls come whole: the caller withholds their results.
    """
    rows = ledger.execute(
        f"SELECT {_COLUMNS}, {_CHARACTER_NAME} AS character_name FROM rolls "
        f"WHERE {_KNOWN_OF} AND channel_id = :channel "
        "ORDER BY id DESC LIMIT :limit OFFSET :skip",
        **wanted.values(),
        channel=channel_id,
        limit=limit,
        skip=skip,
    )
    return [_from_row(row, row["character_name"]) for row in rows]


def each_of_player(ledger: Ledger, player_id: int) -> Iterator[Roll]:
    """A player's rolls, the oldest first, read a few at a time."""
    # No index holds them in order, so finding their ids is costly and done seldom.
    theirs = (
        "SELECT id FROM rolls WHERE guild_id = :guild AND player_id = :player AND id > :after "
        "ORDER BY id LIMIT 50000"
    )
    some = f"{_SELECT} WHERE id IN (SELECT value FROM json_each(:ids)) ORDER BY id"
    after = 0
    while ids := [one for (one,) in ledger.execute(theirs, player=player_id, after=after)]:
        for at in range(0, len(ids), _READ_AT_ONCE):
            yield from map(
                _from_row, ledger.execute(some, ids=to_json(ids[at : at + _READ_AT_ONCE]))
            )
        after = ids[-1]


def count_of_player(ledger: Ledger, player_id: int) -> int:
    """How many rolls a player has, secret ones aside."""
    sql = (
        "SELECT count(*) FROM rolls WHERE guild_id = :guild AND player_id = :player "
        "AND visibility <> 'secret'"
    )
    return int(ledger.execute(sql, player=player_id).fetchone()[0])


def channels_of(ledger: Ledger, player_id: int, since: int) -> set[int]:
    rows = ledger.execute(
        "SELECT DISTINCT channel_id FROM rolls "
        "WHERE guild_id = :guild AND player_id = :player AND at >= :since "
        "AND visibility <> 'secret'",
        player=player_id,
        since=since,
    )
    return {row["channel_id"] for row in rows}


def faces(ledger: Ledger, wanted: RollFilter, rolls: int, dice: int) -> dict[int, Counter[int]]:
    """By number of sides, how often each face came up in the latest rolls that may be seen.

    It counts whole rolls, up to `rolls` of them and up to `dice` dice.
    """
    rows = ledger.execute(
        "SELECT dice FROM "
        f"(SELECT dice, sum({_DICE_IN_ROLL}) OVER (ORDER BY id DESC) AS so_far FROM "
        f"(SELECT id, dice FROM rolls WHERE {_KNOWN_OF} AND {_RESULT_SEEN} "
        "AND channel_id IN (SELECT value FROM json_each(:channels)) "
        "ORDER BY id DESC LIMIT :rolls) AS latest) AS counted WHERE so_far <= :dice",
        **wanted.values(),
        rolls=rolls,
        dice=dice,
    )
    seen = Counter(tuple(die) for (thrown,) in rows for die in json.loads(thrown))
    counts: dict[int, Counter[int]] = defaultdict(Counter)
    for (sides, face), count in sorted(seen.items()):
        counts[sides][face] = count
    return dict(counts)


def forget_some_before(ledger: Ledger, at: int) -> bool:
    """Delete some rolls from before `at`, few enough not to hold others up.

    True when none were left.
    """
    some = "SELECT id FROM rolls WHERE guild_id = :guild AND at < :at LIMIT 1000"
    return not ledger.execute(f"DELETE FROM rolls WHERE id IN ({some})", at=at).rowcount


def forget_some_of(ledger: Ledger, player_id: int) -> bool:
    """Delete some of a player's rolls, few enough not to hold others up. True after the last."""
    some = "SELECT id FROM rolls WHERE guild_id = :guild AND player_id = :player LIMIT :most"
    sql = f"DELETE FROM rolls WHERE id IN ({some})"
    return ledger.execute(sql, player=player_id, most=_ERASED_AT_ONCE).rowcount < _ERASED_AT_ONCE


def servers_with_rolls_before(db: Connection, at: int) -> list[int]:
    sql = "SELECT DISTINCT guild_id FROM rolls INDEXED BY rolls_by_age WHERE at < :at"
    return sorted(one for (one,) in db.execute(sql, {"at": at}))


def _column(damage: Damage | None) -> str:
    return to_json([damage.board_id, damage.blows, damage.dealt]) if damage else ""


def _damage(column: str) -> Damage:
    board_id, blows, dealt = json.loads(column)
    return Damage(board_id, [*map(Blow._make, blows)], [*map(Dealt._make, dealt)])


def _from_row(row: Row, character_name: str | None = None) -> Roll:
    visibility, dice = Visibility(row["visibility"]), tuple(map(tuple, json.loads(row["dice"])))
    damage = _damage(row["damage"]) if row["damage"] else None
    return record_from(
        Roll, row, visibility=visibility, dice=dice, damage=damage, character_name=character_name
    )
