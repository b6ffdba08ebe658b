"""The dice modifiers that each edition takes from a score."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from dice.character.sheet import Sheet
from dice.character.traits import Traits, trait_key
from dice.options import ModifierChoice, Option
from dice.rulesets.traveller.upp import ATTRIBUTES


@dataclass(frozen=True)
class DmTable:
    """An edition, and the DM that it gives a score."""

    game: str
    at: Callable[[int], int]


_USUAL = "megatraveller"
_TABLES = {
    _USUAL: DmTable("MegaTraveller", lambda score: score // 5),
    "cepheus": DmTable("Cepheus", lambda score: score // 3 - 2),
}

DMS = Option(
    "dms",
    "Whose DMs: megatraveller (default), cepheus (also Mongoose), or none (Classic Traveller)",
    _USUAL,
    choices=(*_TABLES, "none"),
    words={key: f"{table.game} DMs" for key, table in _TABLES.items()} | {"none": "no DMs"},
)
DM_CHOICE = ModifierChoice(
    DMS, {key: table.game for key, table in _TABLES.items()} | {"none": "none"}
)

_JACK = re.compile("jacko.*trades|joa?t")


def dm_table(sheet: Sheet) -> DmTable | None:
    return _TABLES.get(DM_CHOICE.of(sheet.rules.options))


def dms(sheet: Sheet) -> dict[str, int] | None:
    table = dm_table(sheet)
    return {name: table.at(sheet.left[name]) for name in ATTRIBUTES} if table else None


def dm(sheet: Sheet, attribute: str) -> int | None:
    table = dm_table(sheet)
    return table.at(sheet.left[attribute]) if table else None


def unskilled(penalty: int, skill: str, traits: Traits) -> int:
    """0 beside another speciality of the skill. Otherwise Jack-of-all-Trades eases the penalty."""
    key = trait_key(skill.partition("(")[0])
    if any(trait_key(name.partition("(")[0]) == key for name in traits.names(key[:1]).values()):
        return 0
    jack = next((it for it in traits.names("j").values() if _JACK.fullmatch(trait_key(it))), "")
    level = traits.called(jack)[trait_key(jack)].value if jack else 0
    return min(penalty + max(level, 0), 0) if isinstance(level, int) else penalty
