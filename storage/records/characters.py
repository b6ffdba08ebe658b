"""Finished characters."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from dice.character.sheet import Rules, Scores, Sheet
from dice.creation.log import Log
from dice.rulesets import ruleset_of
from dice.wording import fold
from storage.engine.ledger import (
    Ledger,
    from_json,
    log_column,
    log_from,
    rules_columns,
    to_json,
)
from storage.engine.sql import Row
from storage.records import campaigns, players, traits
from storage.records.shared_sets import SOURCE_NAME, SetSource, source_columns, source_from

UNNAMED = "Unnamed"

_WORDS_INDEXED = 8
# Marks that a phone substitutes, and letters whose accent is part of the letter.
_TYPED_AS = str.maketrans("’‘ʼ“”–—øłđðħı", "'''\"\"--olddhi") | {ord("æ"): "ae", ord("œ"): "oe"}
# A search may leave these and apostrophes out, or type a space for them. Stored tails depend on it.
_MARKS = '-‐()[]"«»„,./_:!?'
_SPELLINGS = [
    str.maketrans(dict.fromkeys(_MARKS, mark) | {"'": apostrophe})
    for mark, apostrophe in ((" ", " "), (" ", ""), ("", ""))
]


class Origin(StrEnum):
    """How a character came to be here."""

    ROLLED = "rolled"
    ENTERED = "entered"
    IMPORTED = "imported"


class Heading(NamedTuple):
    """What a suggestion or a menu tells of a character."""

    id: int
    name: str | None
    game: str
    owner_name: str
    campaign_name: str | None
    npc: bool
    hidden: bool
    retired: bool
    dead: bool


@dataclass(frozen=True, kw_only=True)
class Character:
    """A finished character, without its log, which is fetched apart.

    `first_scores` are as rolled or entered, and never change. `campaign_name` is None in a
    server that has only its own campaign. A `follower` is in play beside its player's active
    character. Marking one as `dead` retires it too, so `retired` alone says who is out of play.
    `replaces` is the id of the dead character that it was rolled for.
    """

    id: int
    campaign_id: int
    owner_id: int
    owner_name: str
    rolled_by: int
    roller_name: str
    name: str | None
    sheet: Sheet
    first_scores: Scores
    created_at: int
    origin: Origin = Origin.ROLLED
    attempt: int | None = None
    board_id: int | None = None
    npc: bool = False
    hidden: bool = False
    retired: bool = False
    edited: bool = False
    notes: str = ""
    campaign_name: str | None = field(default=None, compare=False)
    follower: bool = False
    dead: bool = False
    source: SetSource | None = None
    replaces: int | None = None
    replaced_name: str | None = field(default=None, compare=False)
    leads: bool = field(default=False, compare=False)
    """Whether it is a follower that was, when read, its player's active character."""

    @property
    def is_party_sheet(self) -> bool:
        return self.id < 0

    @property
    def heading(self) -> Heading:
        whose = self.owner_name, self.campaign_name
        flags = self.npc, self.hidden, self.retired, self.dead
        return Heading(self.id, self.name, ruleset_of(self.sheet.rules).name, *whose, *flags)

    @property
    def called(self) -> str:
        return self.name or self.numbered

    @property
    def with_player(self) -> str:
        """What it is `called`, and whose it is where that is only a number."""
        return self.called if self.name or self.npc else f"{self.called} ({self.owner_name})"

    @property
    def unedited_scores(self) -> Scores:
        """Its first scores, and what they have grown by since."""
        grown = self.sheet.grown
        return {name: first + grown.get(name, 0) for name, first in self.first_scores.items()}

    @property
    def fate(self) -> str:
        """The word for one that is dead or retired, and nothing for any other."""
        return "dead" if self.dead else "retired" * self.retired

    @property
    def numbered(self) -> str:
        """Its name and number, like "Kell #12"."""
        return f"{self.name or UNNAMED} #{self.id}"


def party_sheet_id(campaign_id: int) -> int:
    """The id of a campaign's sheet with no owner. It is below 0, where no search looks."""
    return -1 - campaign_id


def campaign_of_sheet(sheet_id: int) -> int:
    """The campaign whose party sheet has this id."""
    return -1 - sheet_id


# One that a referee only holds, until its player is matched, is nobody's to play.
_MATCHED = "NOT IN (SELECT character_id FROM unmatched_names WHERE guild_id = :guild)"


def _chosen_sql(campaign: str, player: str, fits: str = "") -> str:
    """SQL for the id of a player's choice, if it is in play and meets the condition `fits`."""
    return (
        "SELECT a.character_id FROM active_characters a WHERE a.guild_id = :guild "
        f"AND a.campaign_id = {campaign} AND a.player_id = {player} AND (SELECT NOT retired{fits} "
        "FROM characters WHERE guild_id = :guild AND id = a.character_id)"
    )


def _active_sql(campaign: str, player: str, fits: str = "") -> str:
    """The same for the player's choice, or else their newest, or else their first follower."""
    theirs = (
        f"SELECT p.id FROM characters p WHERE p.guild_id = :guild AND p.campaign_id = {campaign} "
        f"AND p.owner_id = {player} AND NOT p.npc AND NOT p.retired AND p.id {_MATCHED}{fits}"
    )
    return (
        f"coalesce(({_chosen_sql(campaign, player, fits)}), "
        f"({theirs} AND p.follower = FALSE ORDER BY p.id DESC LIMIT 1), "
        f"({theirs} AND p.follower = TRUE ORDER BY p.id LIMIT 1))"
    )


_OF_SERVER = "FROM characters c WHERE c.guild_id = :guild"
_HEADING = (
    f"c.id, name, ruleset, {players.name_sql('owner_id')}, "
    "CASE WHEN EXISTS (SELECT 1 FROM campaigns WHERE guild_id = :guild AND id > 0) "
    "THEN coalesce((SELECT name FROM campaigns WHERE guild_id = :guild AND id = c.campaign_id), "
    f"'{campaigns.HOME_NAME}') END, npc, hidden, retired, dead"
)
SELECT_HEADING = f"SELECT {_HEADING} {_OF_SERVER}"
SELECT = (
    f"SELECT {_HEADING}, campaign_id, owner_id, rolled_by, {players.name_sql('rolled_by')}, "
    "method, options, scores, facts, lost, first_scores, created_at, origin, attempt, board_id, "
    "edited, notes, follower, replaces, "
    "(SELECT name FROM characters r WHERE r.guild_id = :guild AND r.id = c.replaces), "
    f"CASE WHEN c.follower THEN c.id = {_active_sql('c.campaign_id', 'c.owner_id')} END, "
    f"share, set_by, {SOURCE_NAME} {_OF_SERVER}"
)
_IN_PLAY = (
    "FROM characters p INDEXED BY characters_in_play WHERE p.guild_id = :guild "
    "AND p.campaign_id = :campaign AND NOT p.npc AND NOT p.retired"
)


def get(ledger: Ledger, character_id: int) -> Character | None:
    row = ledger.one(f"{SELECT} AND c.id = :id", id=character_id)
    return from_row(ledger, row) if row else None


def each(ledger: Ledger, ids: Iterable[int]) -> list[Character]:
    """Those of these characters that exist, in the order given."""
    wanted = list(ids)
    sql = f"{SELECT} AND c.id IN (SELECT value FROM json_each(:ids))"
    found = {row[0]: row for row in ledger.execute(sql, ids=to_json(wanted))} if wanted else {}
    return [from_row(ledger, found[number]) for number in wanted if number in found]


def hidden_among(ledger: Ledger, ids: Iterable[int]) -> list[int]:
    sql = f"SELECT id {_OF_SERVER} AND id IN (SELECT value FROM json_each(:ids)) AND hidden"
    return sorted(row[0] for row in ledger.execute(sql, ids=to_json(list(ids))))


def log_of(ledger: Ledger, character_id: int) -> Log:
    sql = "SELECT log FROM characters WHERE guild_id = :guild AND id = :id"
    return log_from(ledger.execute(sql, id=character_id).fetchone()[0])


def add(ledger: Ledger, character: Character, log: Log | str) -> None:
    """Add a character. Its log may come ready from `log_column`."""
    ledger.insert("characters", to_row(character, log))
    _index_name(ledger, character)
    traits.add_all(ledger, character.id, character.sheet.granted)
    note_player(ledger, character)


def note_player(ledger: Ledger, character: Character, *, may_switch: bool = False) -> None:
    """Note whose character is about to change, and which is active if that `may_switch`."""
    key = character.campaign_id, character.owner_id
    ledger.changed_campaigns.add(character.campaign_id)
    if not character.npc:
        ledger.changed_players.add(key)
        if may_switch and key not in ledger.were_active:
            ledger.were_active[key] = active_id(ledger, *key)


def active_id(ledger: Ledger, campaign_id: int, player_id: int) -> int | None:
    sql = f"SELECT {_active_sql(':campaign', ':player')}"
    found: int | None = ledger.execute(sql, campaign=campaign_id, player=player_id).fetchone()[0]
    return found


def to_row(character: Character, log: Log | str) -> dict[str, object]:
    fixed = {
        "campaign_id": character.campaign_id,
        "rolled_by": character.rolled_by,
        "board_id": character.board_id,
        "origin": character.origin,
        "attempt": character.attempt,
        "replaces": character.replaces,
        "first_scores": to_json(character.first_scores),
        "created_at": character.created_at,
        **source_columns(character.source),
        "log": log if isinstance(log, str) else log_column(log),
    }
    return _changing(character) | fixed | rules_columns(character.sheet.rules)


def save(ledger: Ledger, character: Character) -> None:
    note_player(ledger, character, may_switch=True)
    row = _changing(character)
    columns = ", ".join(f"{name} = :{name}" for name in row if name != "id")
    ledger.execute(f"UPDATE characters SET {columns} WHERE guild_id = :guild AND id = :id", **row)
    ledger.execute(
        "DELETE FROM name_tails WHERE guild_id = :guild AND character_id = :id", id=character.id
    )
    _index_name(ledger, character)
    # A player's choice stands only while the character is theirs and in play. That of one who
    # has died is only passed over, so that undoing the death brings it back.
    ledger.execute(
        "DELETE FROM active_characters WHERE guild_id = :guild AND character_id = :id "
        "AND (:retired AND NOT :dead OR player_id <> :owner_id)",
        **row,
    )


def save_rules(ledger: Ledger, character: Character) -> None:
    """Store the rules of a character that has joined a game, which may rename its scores."""
    row = rules_columns(character.sheet.rules) | {"first_scores": to_json(character.first_scores)}
    columns = ", ".join(f"{name} = :{name}" for name in row)
    sql = f"UPDATE characters SET {columns} WHERE guild_id = :guild AND id = :id"
    ledger.execute(sql, id=character.id, **row)


def delete(ledger: Ledger, character: Character) -> None:
    note_player(ledger, character, may_switch=True)
    ledger.outdated_sheets.update([character.id, *successor_ids(ledger, character.id)])
    ledger.execute("DELETE FROM characters WHERE guild_id = :guild AND id = :id", id=character.id)


def successor_ids(ledger: Ledger, character_id: int) -> list[int]:
    """The ids of those that were rolled to replace a character, whose sheets name it."""
    sql = "SELECT id FROM characters WHERE guild_id = :guild AND replaces = :id ORDER BY id"
    return [row[0] for row in ledger.execute(sql, id=character_id)]


def is_chosen(ledger: Ledger, character_id: int) -> bool:
    sql = "SELECT 1 FROM active_characters WHERE guild_id = :guild AND character_id = :id"
    return ledger.one(sql, id=character_id) is not None


def make_active(ledger: Ledger, character: Character) -> None:
    unchoose(ledger, character)
    ledger.execute(
        "INSERT INTO active_characters VALUES (:guild, :id, :campaign, :player) "
        "ON CONFLICT (guild_id, campaign_id, player_id) DO UPDATE SET character_id = :id",
        id=character.id,
        campaign=character.campaign_id,
        player=character.owner_id,
    )


def unchoose(ledger: Ledger, character: Character) -> None:
    note_player(ledger, character, may_switch=True)
    sql = "DELETE FROM active_characters WHERE guild_id = :guild AND character_id = :id"
    ledger.execute(sql, id=character.id)


def played(
    ledger: Ledger, campaign_id: int, player_id: int, ruleset: str | None
) -> Character | None:
    """Of this ruleset or any: the player's choice, or their newest, or their first follower."""
    active = _active_sql(":campaign", ":player", " AND ruleset = coalesce(:ruleset, ruleset)")
    sql = f"{SELECT} AND c.id = {active}"
    row = ledger.one(sql, campaign=campaign_id, player=player_id, ruleset=ruleset)
    return from_row(ledger, row) if row else None


def followers(ledger: Ledger, campaign_id: int, player_id: int) -> list[Character]:
    """The player's followers that are in play, the oldest first."""
    rows = ledger.execute(
        f"{SELECT} AND owner_id = :player AND campaign_id = :campaign AND NOT npc "
        f"AND NOT retired AND follower = TRUE AND c.id {_MATCHED} ORDER BY c.id",
        campaign=campaign_id,
        player=player_id,
    )
    return [from_row(ledger, row) for row in rows]


def party(ledger: Ledger, campaign_id: int) -> list[Character]:
    """For each player, the character they chose, or else their newest; and every follower."""
    chosen = _chosen_sql(":campaign", "p.owner_id")
    rows = ledger.execute(
        f"{SELECT} AND c.id IN (SELECT coalesce(({chosen}), "
        f"max(CASE WHEN NOT follower AND p.id {_MATCHED} THEN p.id END)) {_IN_PLAY} "
        f"GROUP BY p.owner_id UNION SELECT p.id {_IN_PLAY} AND follower AND p.id {_MATCHED}) "
        "ORDER BY c.id",
        campaign=campaign_id,
    )
    return [from_row(ledger, row) for row in rows]


def heading_from(ledger: Ledger, row: Row) -> Heading:
    """A row of `SELECT_HEADING`."""
    number, name, ruleset, *others = row
    game = ruleset_of(Rules(ruleset, "", {}, ledger.game_file(ruleset)))
    return Heading(number, name, game.name, *others)


def from_row(ledger: Ledger, row: Row) -> Character:
    """A row of `SELECT`. It is read by place, since SQLite finds each name by trying them all."""
    number, name, ruleset, owner_name, campaign_name, npc, hidden, retired, dead, *rest = row
    campaign_id, owner_id, rolled_by, roller_name, method, options, scores, facts, lost = rest[:9]
    first_scores, created_at, origin, attempt, board_id, edited, notes, follower = rest[9:17]
    replaces, replaced_name, leads, share = rest[17:21]
    rules = Rules(ruleset, method, from_json(options), ledger.game_file(ruleset))
    return Character(
        id=number,
        campaign_id=campaign_id,
        owner_id=owner_id,
        owner_name=owner_name,
        rolled_by=rolled_by,
        roller_name=roller_name,
        name=name,
        sheet=Sheet(rules, from_json(scores), json.loads(facts), from_json(lost)),
        first_scores=from_json(first_scores),
        created_at=created_at,
        origin=Origin(origin),
        attempt=attempt,
        source=share and source_from(row),
        board_id=board_id,
        npc=bool(npc),
        hidden=bool(hidden),
        retired=bool(retired),
        edited=bool(edited),
        notes=notes,
        campaign_name=campaign_name,
        follower=bool(follower),
        dead=bool(dead),
        replaces=replaces,
        replaced_name=replaced_name,
        leads=bool(leads),
    )


def _changing(character: Character) -> dict[str, object]:
    return {
        "id": character.id,
        "owner_id": character.owner_id,
        "npc": character.npc,
        "hidden": character.hidden,
        "retired": character.retired,
        "follower": character.follower,
        "dead": character.dead,
        "edited": character.edited,
        "name": character.name,
        "name_key": name_key(character.name) if character.name else None,
        "options": to_json(character.sheet.rules.options),
        "scores": to_json(character.sheet.scores),
        "facts": to_json(character.sheet.facts),
        "lost": to_json(character.sheet.lost),
        "notes": character.notes,
    }


def name_key(name: str) -> str:
    """The form in which characters' names are compared."""
    return fold(name).translate(_TYPED_AS)


def name_spellings(name: str) -> list[str]:
    """A name's key, and the same as it is typed without its punctuation."""
    key = name_key(name)
    return list(dict.fromkeys([key, *(" ".join(key.translate(t).split()) for t in _SPELLINGS)]))


def name_tails(character: Character) -> list[dict[str, object]]:
    row = {"character_id": character.id, "owner_id": character.owner_id, "hidden": character.hidden}
    tails = (
        " ".join(words[start:])
        for words in map(str.split, name_spellings(character.name or ""))
        for start in range(min(len(words), _WORDS_INDEXED))
    )
    return [{"tail": tail, **row} for tail in dict.fromkeys(tails)]


def _index_name(ledger: Ledger, character: Character) -> None:
    for tail in name_tails(character):
        ledger.insert("name_tails", tail)
