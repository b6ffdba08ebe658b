"""What /party shows of each member beside its sheet: its status, and the columns asked for."""

import re
from dataclasses import dataclass

from bot.game.characters import party, statuses
from bot.game.characters.party import Party
from bot.game.characters.traits import names_of
from bot.game.scene import Scene
from dice.character.name_lookup import Meaning, NameKind
from dice.character.status import Status
from dice.character.traits import Tracker, Trait, Value, split_part, trait_key
from dice.errors import Refusal
from dice.wording import listed, quote
from storage.records import traits
from storage.records.characters import party_sheet_id

SHOW_LIMIT = 70
"""The longest list of columns, which must fit in the id of the button that turns the page."""
MOST_COLUMNS = 8


@dataclass(frozen=True)
class PartyColumn:
    """A heading, and the value of each character that has one, by id."""

    heading: str
    values: dict[int, Value]


@dataclass(frozen=True)
class Details:
    """The columns that `typed` asks for, and each character's status, by id."""

    typed: str
    columns: list[PartyColumn]
    statuses: dict[int, Status]
    shared: list[Trait]
    """Those of the party sheet."""


def gather(scene: Scene, typed: str, campaign_id: int | None = None) -> tuple[Party, Details]:
    found = party.gather(scene, scene.campaign_id if campaign_id is None else campaign_id)
    standing = statuses.of_each(scene.ledger, found.members)
    shared = traits.of(scene.ledger, party_sheet_id(found.campaign_id))
    if not (typed and found.members):
        return found, Details("", [], standing, shared)
    names = [name.strip() for name in re.split(r"[,;]", typed) if name.strip()]
    if not 1 <= len(names) <= MOST_COLUMNS:
        raise Refusal(f"Name 1 to {MOST_COLUMNS} scores or traits, with commas between.")
    columns = {one.heading: one for name in names for one in _columns(scene, found, name)}
    return found, Details(typed, list(columns.values()), standing, shared)


def _columns(scene: Scene, found: Party, typed: str) -> list[PartyColumn]:
    """The column of that name, or else one for each word, as in "HP AC"."""
    for names in ([typed], typed.split()[: MOST_COLUMNS + 1]):
        columns = [column for name in names if (column := _column(scene, found, name))]
        if len(columns) == len(names) <= MOST_COLUMNS:
            return columns
    near = next(filter(None, (names_of(scene, one).near(typed) for one in found.members)), None)
    guess = f"Did you mean {listed(near, 'or')}?" if near else "Name an attribute or a trait."
    raise Refusal(f"Nobody in the party has {quote(typed)}. {guess}")


def _column(scene: Scene, found: Party, typed: str) -> PartyColumn | None:
    name, part = split_part(typed)
    heading, values = "", {}
    for one in found.members:
        meaning = names_of(scene, one).meaning(name)
        if meaning and (value := _value(meaning, part)) is not None:
            values[one.id] = value
            # Of two names for one thing, the one that was asked for.
            if not heading or trait_key(heading) != trait_key(name) == trait_key(meaning.name):
                heading = meaning.name
    return PartyColumn(f"{heading}.{part}" if part else heading, values) if values else None


def _value(meaning: Meaning, part: str) -> Value | None:
    value = meaning.value
    if part == "mod":
        return meaning.mod
    if not isinstance(value, Tracker):
        return None if part == "max" else value
    if part:
        return meaning.number(part)
    unhurt = meaning.kind is NameKind.ATTRIBUTE and value.now == value.maximum
    return value.now if unhurt else value
