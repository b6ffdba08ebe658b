"""Each campaign's tables and named changes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from propcache import cached_property

from dice.character.traits import trait_key
from dice.games.campaign_content import CampaignContent, Kind, Saved
from dice.games.lookups import Ranges
from dice.games.tables import RandomTable, TableRow
from storage.engine.ledger import Ledger, from_json, record_from, to_json
from storage.engine.sql import Row

_HERE = "WHERE guild_id = :guild AND campaign_id = :campaign"
_ONE = f"{_HERE} AND kind = :kind AND name_key = :key"
_IN_ORDER = "ORDER BY kind DESC, name_key"


@dataclass(frozen=True, kw_only=True)
class Listed:
    """A table or named change, without what it holds."""

    kind: Kind
    name_key: str
    name: str
    open: bool
    size: int


def listing(ledger: Ledger, campaign_id: int) -> list[Listed]:
    """All that a campaign keeps: its tables, then its named changes, each by name."""
    sql = f"SELECT kind, name_key, name, open, size FROM campaign_content {_HERE} {_IN_ORDER}"
    rows = ledger.execute(sql, campaign=campaign_id)
    return [record_from(Listed, row, kind=Kind(row["kind"])) for row in rows]


def every(ledger: Ledger, campaign_id: int, *, whole: bool = True) -> list[Saved]:
    """All that a campaign keeps, with what each holds. `whole` is as for `get`."""
    sql = f"SELECT name, open, value FROM campaign_content {_HERE} {_IN_ORDER}"
    return [_from_row(row, whole=whole) for row in ledger.execute(sql, campaign=campaign_id)]


def get(
    ledger: Ledger, campaign_id: int, kind: Kind, name: str, *, whole: bool = True
) -> Saved | None:
    """One by its name. Unless it is `whole`, a table is only for rolling on."""
    sql = f"SELECT name, open, value FROM campaign_content {_ONE}"
    row = ledger.one(sql, campaign=campaign_id, kind=kind, key=trait_key(name))
    return _from_row(row, whole=whole) if row else None


def save(ledger: Ledger, campaign_id: int, saved: Saved) -> None:
    remove(ledger, campaign_id, saved.kind, saved.name)
    value: object = saved.value
    if isinstance(table := saved.value, RandomTable):
        rows = ((low, high, *row) for low, high, row in table.rows.rows)
        value = {"roll": table.roll, "columns": list(zip(*rows, strict=True))}
    row = {"campaign_id": campaign_id, "kind": saved.kind, "name_key": trait_key(saved.name)}
    row |= {"name": saved.name, "open": saved.open, "size": saved.size, "value": to_json(value)}
    ledger.insert("campaign_content", row)


def set_open(ledger: Ledger, campaign_id: int, kind: Kind, name: str, is_open: bool) -> None:
    sql = f"UPDATE campaign_content SET open = :open {_ONE}"
    ledger.execute(sql, campaign=campaign_id, kind=kind, key=trait_key(name), open=is_open)


def remove(ledger: Ledger, campaign_id: int, kind: Kind, name: str) -> None:
    ledger.execute(
        f"DELETE FROM campaign_content {_ONE}", campaign=campaign_id, kind=kind, key=trait_key(name)
    )


class StoredContent(CampaignContent):
    """A campaign's content as one member may name it. Each part is read when it is asked for."""

    def __init__(self, ledger: Ledger, campaign_id: int, sees_secrets: Callable[[], bool]) -> None:
        super().__init__()
        self._ledger, self._id, self._sees_secrets = ledger, campaign_id, sees_secrets
        self._names: dict[Kind, dict[str, str]] = {}

    @cached_property
    def _open(self) -> dict[tuple[str, str], tuple[str, bool]]:
        sql = f"SELECT kind, name_key, name, open FROM campaign_content {_HERE} {_IN_ORDER}"
        rows = self._ledger.execute(sql, campaign=self._id)
        return {(kind, key): (name, is_open) for kind, key, name, is_open in rows}

    def names(self, kind: Kind) -> Mapping[str, str]:
        if kind not in self._names:
            self._names[kind] = {
                key: name
                for (of, key), (name, is_open) in self._open.items()
                if of == kind and (is_open or self._sees_secrets())
            }
        return self._names[kind]

    def get(self, kind: Kind, name: str) -> Saved | None:
        key = kind, trait_key(name)
        is_unread = key not in self._held and key in self._open
        if is_unread and (saved := get(self._ledger, self._id, kind, name, whole=False)):
            self._held[key] = saved
        return self._held.get(key)


class _Columns(Sequence[tuple[int, int, TableRow]]):
    """A stored table's rows, each built when it is asked for, since a roll needs only one."""

    def __init__(self, columns: list[list[Any]]) -> None:
        self._columns = columns

    def __len__(self) -> int:
        return len(self._columns[0])

    def __getitem__(self, at: Any) -> Any:
        lows, highs, texts, changes = self._columns
        return lows[at], highs[at], TableRow(texts[at], changes[at])


def _from_row(row: Row, *, whole: bool = True) -> Saved:
    name, value = row["name"], from_json(row["value"])
    if not isinstance(value, str):
        rows = _Columns(value["columns"])
        value = RandomTable(name, value["roll"], Ranges(tuple(rows) if whole else rows))
    return Saved(name, value, bool(row["open"]))
