"""A game as its file gives it. The file has been checked: see `game_checking.py`."""

import re
import tomllib
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from dice.character.traits import trait_key
from dice.errors import Refusal
from dice.games.lookups import Formula, formula_of, scale_text
from dice.games.tables import RandomTable, read_table
from dice.notation.checks import Check
from dice.wording import fold

OWN = "own-"
"""What the id of a server's own game begins with."""

FILE_BYTES = 64 * 2**10
MOST_GAMES = 20
"""The most that a server keeps of its own, and so that an export carries."""

DEPTH = 5
"""How deep tables may hold tables, changes name changes, and figures name figures."""

# Ids stand in buttons, which have little room.
_SLUG_LIMIT = 20


@dataclass(frozen=True)
class GameMethod:
    """A way to roll a game's scores: one of Classic's methods, with options."""

    name: str
    base: str = "custom"
    options: Mapping[str, str] = field(default_factory=dict)
    also: tuple[str, ...] = ()


@dataclass(frozen=True)
class Step:
    """One thing that follows the scores. It has one of `set`, `choose` and `table`."""

    set: str = ""
    choose: str = ""
    table: str = ""
    when: str = ""
    options: tuple[str, ...] = ()
    needs: Mapping[str, str] = field(default_factory=dict)
    count: int = 1
    grant: str = ""


@dataclass(frozen=True)
class Content:
    """What a game has by name, each in the order of its file."""

    figures: Mapping[str, Formula] = field(default_factory=dict)
    rolls: Mapping[str, str] = field(default_factory=dict)
    changes: Mapping[str, str] = field(default_factory=dict)
    tables: Mapping[str, RandomTable] = field(default_factory=dict)
    """By `trait_key`."""
    front: tuple[str, ...] | None = None
    """The figures on a sheet's front, if not all."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Other names for its figures, rolls and changes."""
    abilities: tuple[str, ...] = ()

    def named(self, among: Mapping[str, object], typed: str) -> str:
        """The name among its figures, rolls or changes that was typed, or nothing."""
        for name in self._names.get(trait_key(typed), ()):
            if name in among:
                return name
        return ""

    def adds_own_name(self, roll: str) -> bool:
        """Whether a roll uses the number that has its name, as d6+{Initiative} does."""
        pattern = rf"[-+<>={{]\s*{re.escape(roll)}\s*(?:[-+*/|;)}}]|$)"
        return bool(re.search(pattern, self.rolls[roll], re.IGNORECASE))

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for name in (*self.figures, *self.rolls, *self.changes):
            names.setdefault(trait_key(name), []).append(name)
        for alias, name in self.aliases.items():
            names.setdefault(trait_key(alias), names.get(trait_key(name), []))
        return names


@dataclass(frozen=True)
class FightRules:
    """How a game's fights go, beside its roll for Initiative."""

    sides: str = ""
    """What each side rolls, if they take turns. With a target, the players' side alone rolls it."""
    lowest: bool = False
    """Whether the side with the lowest roll goes first."""
    reroll: bool = False
    """Whether initiative is rolled each round."""
    armour: bool = False
    """Whether Armour comes off each hit."""
    dying: str = ""
    """What a player's character does on its turn while it is down."""


@dataclass(frozen=True, eq=False)
class Game:
    """A game. `modifiers` and `scores` are scales, and empty where it has none."""

    id: str
    text: str
    name: str
    also: tuple[str, ...]
    credit: str
    abilities: tuple[str, ...]
    methods: tuple[GameMethod, ...]
    scores: str
    modifiers: str
    each: int
    check: Check
    content: Content
    hit: tuple[str, ...]
    floor: int | None
    fight: FightRules
    steps: tuple[Step, ...]
    removed: bool
    """Whether only its name is left, for the records that hold it."""


def read_game(text: str, game_id: str = "") -> Game:
    """The game in a file. Without an id it is a server's own, whose name gives it one."""
    return game_of(tomllib.loads(text), text, game_id)


def game_of(given: Mapping[str, Any], text: str, game_id: str = "") -> Game:
    methods = [method_of(*pair) for pair in given.get("methods", {}).items()]
    tables = (
        read_table(n, t["rows"], t.get("roll", "")) for n, t in given.get("tables", {}).items()
    )
    abilities, modified = tuple(given.get("abilities", ())), "modifiers" in given
    figures = given.get("figures", {})
    return Game(
        id=game_id or own_id(given["name"]),
        text=text,
        name=given["name"],
        also=tuple(given.get("also", ())),
        credit=given.get("credit", ""),
        abilities=abilities,
        methods=tuple(methods or [GameMethod("Rolled")]),
        scores=scale_text(given.get("scores", "")),
        modifiers=scale_text(given.get("modifiers", "")),
        each=given.get("each", 1),
        check=Check(**given.get("check", {})),
        content=Content(
            {name: formula_of(one, abilities, modified) for name, one in figures.items()},
            given.get("rolls", {}),
            given.get("changes", {}),
            {trait_key(table.name): table for table in tables},
            tuple(given["front"]) if "front" in given else None,
            given.get("aliases", {}),
            abilities,
        ),
        hit=tuple(given.get("hit", ["HP"])),
        floor=given.get("floor"),
        fight=FightRules(**given.get("fight", {})),
        steps=tuple(map(_step, given.get("steps", ()))),
        removed="removed" in given,
    )


def method_of(name: str, given: Mapping[str, Any]) -> GameMethod:
    options = {
        key: ",".join(map(str, value)) if isinstance(value, list) else str(value)
        for key, value in given.items()
        if key not in ("method", "also")
    }
    return GameMethod(name, given.get("method", "custom"), options, tuple(given.get("also", ())))


def _step(given: Mapping[str, Any]) -> Step:
    others = {key: value for key, value in given.items() if key != "from"}
    return Step(**others, options=tuple(given.get("from", ())))


def require_small(size: int) -> None:
    if size > FILE_BYTES:
        raise Refusal(
            f"A game's file takes at most 64 KiB, and this has {size:,} bytes. Shorten it."
        )


def slug(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", fold(name)))


def own_id(name: str) -> str:
    short = slug(name)
    if len(short) > _SLUG_LIMIT or not short.isascii():
        start = re.sub("[^a-z0-9-]", "", short)[: _SLUG_LIMIT - 8]
        short = f"{start}{zlib.crc32(short.encode()):08x}"
    return OWN + short


@cache
def shipped_ids() -> tuple[str, ...]:
    names = (one.name for one in (files(__package__) / "shipped").iterdir())
    return tuple(sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml")))


@cache
def shipped(game_id: str) -> Game:
    text = (files(__package__) / "shipped" / f"{game_id}.toml").read_text("utf-8")
    return read_game(text, game_id)
