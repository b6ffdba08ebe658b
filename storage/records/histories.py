"""A character with all that is stored about it, as a log shows it and a file carries it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from dice.character.traits import Trait
from dice.creation.log import Log
from dice.games.campaign_content import Saved
from storage.engine import unfinished
from storage.engine.ledger import Ledger, to_json
from storage.engine.sql import ByEngine
from storage.records import characters, events, imports, traits
from storage.records.characters import Character
from storage.records.events import Event

_Row = dict[str, object]

# One statement of a large import is one transaction, for which other servers wait.
_ROWS_AT_ONCE, _BYTES_AT_ONCE = 250, 150_000

_SKIP = "ON CONFLICT DO NOTHING"
# For each table, the column that holds a character's id, and what a clash does to a new row.
_TABLES = {
    "players": (None, _SKIP),
    "characters": ("id", ""),
    "name_tails": ("character_id", ""),
    "active_characters": ("character_id", _SKIP),
    "events": ("character_id", ""),
    "traits": ("character_id", ""),
    "unmatched_names": ("character_id", ""),
    "imported_names": ("character_id", _SKIP),
    "continued_logs": ("character_id", ""),
}
# Deleting an import that stopped would not take these back.
_STORED_LAST = ("INSERT INTO players ", "INSERT INTO continued_logs ")


@dataclass(frozen=True)
class History:
    """A character with its log, its events and its traits.

    `chosen` is whether its player picked it as their active character.
    """

    character: Character
    log: Log
    events: Iterable[Event]
    chosen: bool = False
    traits: Sequence[Trait] = ()
    unmatched_name: str = ""
    """What an imported file called its player, where that names no one member."""
    continues: str = ""
    """The key of these events, if an earlier file brought the character. Only they are stored."""
    continued_in: str = ""
    """The key of the events that a later file adds."""
    before_reveal: int = 0
    """How many of its events came before its last reveal."""


@dataclass(frozen=True)
class CampaignData:
    """A campaign's tables and named changes, and the traits and events of its party sheet."""

    saved: Sequence[Saved] = ()
    traits: Sequence[Trait] = ()
    events: Iterable[Event] = ()

    def __bool__(self) -> bool:
        return bool(self.saved or self.traits or self.events)


@dataclass(frozen=True)
class PackedRows:
    """Characters packed ahead, so that the write lock is held for a few statements a table.

    `rows` counts each table's. `ids` are set on what is left to store after `reserve`.
    `onto` is the id of the stored character whose log the rows continue.
    """

    count: int
    statements: tuple[tuple[str, bytes], ...]
    """Each with its rows in UTF-8. As text, one arrow would double their size."""
    rows: dict[str, int] = field(default_factory=dict)
    ids: range | None = None
    onto: int | None = None

    @property
    def size(self) -> int:
        return sum(len(rows) for _, rows in self.statements)

    @property
    def is_large(self) -> bool:
        return self.size > _BYTES_AT_ONCE or sum(self.rows.values()) > 2 * _ROWS_AT_ONCE


def of(ledger: Ledger, character: Character) -> History:
    """Its events are read as they are taken, so take them once, and within the transaction."""
    return History(
        character,
        characters.log_of(ledger, character.id),
        events.of_character(ledger, character.id),
        characters.is_chosen(ledger, character.id),
        traits.of(ledger, character.id),
        imports.unmatched_name_of(ledger, character.id),
    )


def unlogged(ledger: Ledger, character_id: int, given: Sequence[Event]) -> list[Event]:
    """Those of these events that the character's log does not hold, by their time and words."""
    rows = ledger.execute(
        "SELECT at, words FROM events WHERE guild_id = :guild AND character_id = :id "
        "AND at IN (SELECT value FROM json_each(:times))",
        id=character_id,
        times=to_json([one.at for one in given]),
    )
    logged = {(at, words) for at, words in rows}
    return [one for one in given if (one.at, one.words) not in logged]


def add_events(ledger: Ledger, character: Character, given: Sequence[Event]) -> None:
    """Add a file's events to the log of a stored character."""
    unpack(
        ledger, replace(pack([History(character, (), given, continues="log")]), onto=character.id)
    )
    ledger.outdated_sheets.add(character.id)


def pack(histories: Sequence[History]) -> PackedRows:
    tables: dict[str, list[_Row]] = {table: [] for table in _TABLES}
    for place, history in enumerate(histories):
        own = () if history.continues else _character_rows(history, place)
        for table, row in (*own, *_log_rows(history, place)):
            tables[table].append(row)
    statements = (one for table, rows in tables.items() for one in _statements(table, rows))
    counts = {table: len(rows) for table, rows in tables.items()}
    return PackedRows(len(histories), tuple(statements), counts)


def unpack(ledger: Ledger, packed: PackedRows) -> range:
    """Add the characters under new ids. A known player's name and choice are left as they are."""
    if packed.ids:
        unfinished.require_under_way(ledger, packed.ids)
        unfinished.end(ledger)
    if packed.onto:
        imports.stop_continuing(ledger, packed.onto)
    ids = packed.ids or _ids(ledger, packed)
    for sql, rows in packed.statements:
        ledger.execute(sql, first=ids.start, rows=rows.decode())
    return ids


def reserve(ledger: Ledger, packed: PackedRows) -> tuple[list[PackedRows], PackedRows]:
    """Begin an `unfinished` import. Return the parts for `add_part`, and the last for `unpack`.

    The parts are charged for here, so that none is refused midway.
    """
    ids = _ids(ledger, packed)
    unfinished.begin(ledger, ids)
    last = tuple(one for one in packed.statements if one[0].startswith(_STORED_LAST))
    parts = [PackedRows(0, (one,), ids=ids) for one in packed.statements if one not in last]
    if ledger.on_insert:
        ledger.on_insert("", 0, sum(part.size for part in parts))
        for table, rows in packed.rows.items():
            ledger.on_insert(table, rows, 0)
    return parts, PackedRows(packed.count, last, ids=ids, onto=packed.onto)


def add_part(ledger: Ledger, part: PackedRows) -> None:
    assert part.ids
    unfinished.require_under_way(ledger, part.ids)
    for sql, rows in part.statements:
        ledger.execute(sql, first=part.ids.start, rows=rows.decode())


def _ids(ledger: Ledger, packed: PackedRows) -> range:
    if packed.onto:
        return range(packed.onto, packed.onto + 1)
    first, count = ledger.next_id("characters"), packed.count
    ledger.execute(
        "UPDATE counters SET last = last + :more WHERE guild_id = :guild AND name = 'characters'",
        more=count - 1,
    )
    return range(first, first + count)


def _character_rows(history: History, place: int) -> Iterator[tuple[str, _Row]]:
    character = replace(history.character, id=place)
    if character.owner_id:
        yield "players", {"id": character.owner_id, "name": character.owner_name}
    yield "characters", characters.to_row(character, history.log)
    for tail in characters.name_tails(character):
        yield "name_tails", tail
    if history.chosen and not (character.npc or character.retired or history.unmatched_name):
        row: _Row = {"campaign_id": character.campaign_id, "player_id": character.owner_id}
        yield "active_characters", row | {"character_id": place}
    for trait in history.traits:
        yield "traits", traits.to_row(place, trait)
    if history.unmatched_name:
        yield "unmatched_names", {"character_id": place, "name": history.unmatched_name}


def _log_rows(history: History, place: int) -> Iterator[tuple[str, _Row]]:
    if history.continued_in:
        yield "continued_logs", {"character_id": place, "next_key": history.continued_in}
    names: dict[int, str] = {}
    for event in history.events:
        yield "events", events.to_row(place, event)
        names[event.actor_id] = event.actor_name
        if handover := event.handover:
            names[handover.giver_id] = handover.giver_name
            names[handover.receiver_id] = handover.receiver_name
    for player_id, name in names.items():
        yield "imported_names", {"character_id": place, "player_id": player_id, "player_name": name}


def _statements(table: str, rows: list[_Row]) -> Iterator[tuple[str, bytes]]:
    held: list[str] = []
    size = 0
    for at, row in enumerate(rows, 1):
        held.append(to_json(list(row.values())))
        size += len(held[-1])
        if at == len(rows) or len(held) == _ROWS_AT_ONCE or size > _BYTES_AT_ONCE:
            yield _insert(table, row), f"[{','.join(held)}]".encode()
            held, size = [], 0


def _insert(table: str, row: _Row) -> str:
    numbered, on_clash = _TABLES[table]
    into = f"INSERT INTO {table} (guild_id, {', '.join(row)}) SELECT :guild"
    shifts = {column: " + :first" * (column in (numbered, "replaces")) for column in row}
    by_place = (f"json_extract(value, '$[{at}]'){shifts[column]}" for at, column in enumerate(row))
    by_name = (f"r.{column}{shifts[column]}" for column in row)
    fields = (f"'{column}', e.value -> {at}" for at, column in enumerate(row))
    return ByEngine(
        f"{into}, {', '.join(by_place)} FROM json_each(:rows) ORDER BY key {on_clash}",
        # The table's own row type gives each value its column's type.
        postgres=f"{into}, {', '.join(by_name)} "
        "FROM jsonb_array_elements(:rows) WITH ORDINALITY AS e (value, key), "
        f"jsonb_populate_record(NULL::{table}, jsonb_build_object({', '.join(fields)})) AS r "
        f"ORDER BY e.key {on_clash}",
    )
