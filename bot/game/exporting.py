"""Which characters go into a file. A hidden NPC goes only into its referees'."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import TypeVar

from bot.exchange import csv_writer, json_writer, markdown
from bot.exchange.files import MOST_CHARACTERS, MOST_FILES, too_much
from bot.exchange.trait_columns import MOST_COLUMNS, TraitColumns
from bot.fair_dice import fair_die
from bot.game.characters import logs, lookup, party
from bot.game.scene import Actor, Player, Scene
from dice.errors import Refusal
from dice.wording import fold, listed
from storage import search, traits, unmatched_names
from storage.characters import Character
from storage.engine import Location
from storage.locations import read_apart
from storage.search import Scope

T = TypeVar("T")

_NAMED = 5

FileSink = Callable[[str, str, bytes], None]
"""Takes each file as soon as it is whole: its title, its ending and its contents."""


class Format(StrEnum):
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"


class Extent(StrEnum):
    """Which characters an export covers."""

    CHARACTER = "character"
    PLAYER = "player"
    PARTY = "party"
    CAMPAIGN = "campaign"
    SERVER = "server"


@dataclass(frozen=True)
class Export:
    """What went into an export. `left_out` names the figures that its format drops.

    `pasts` counts the revealed NPCs whose logs it holds from when they were hidden.
    """

    count: int
    hidden: int
    left_out: Sequence[str]
    pasts: int


def export(
    scene: Scene,
    extent: Extent,
    form: Format,
    name: str | None,
    player: Player | None,
    sink: FileSink,
) -> Export:
    """Export the characters of an extent. It is slow for a large server: run it as a long read."""
    if name is not None and extent is not Extent.CHARACTER:
        raise Refusal("A name picks one character. Leave it out, or export one character.")
    if player and extent not in (Extent.CHARACTER, Extent.PLAYER):
        raise Refusal(f"The {extent} is everyone's. Leave out the player, or export only theirs.")
    found = _chosen(scene, extent, name, player)
    if not found:
        raise Refusal("There are no characters there to export.", advice="See /character list.")
    title = found[0].called if extent is Extent.CHARACTER else extent
    return write(scene, found, form, title, sink)


def write(
    scene: Scene,
    characters: Sequence[Character],
    form: Format,
    title: str,
    sink: FileSink,
) -> Export:
    """Write these characters into files, whoever asks: the caller checks rights.

    What came before a reveal is for referees, and in no CSV, which could not mark it as theirs.
    """
    revealed = logs.revealed(scene, characters)
    withheld = revealed if form is Format.CSV else logs.withheld(scene, characters)
    characters = [logs.without_past(one) if one.id in withheld else one for one in characters]
    whole = (logs.history(scene, one, withheld.get(one.id)) for one in characters)
    ending = "md" if form is Format.MARKDOWN else form.value
    put = partial(sink, title, ending)
    left_out: list[str] = []
    match form:
        case Format.JSON:
            json_writer.write(whole, scene.now, put)
        case Format.CSV:
            columns = TraitColumns(characters, partial(traits.of, scene.ledger))
            unmatched = partial(unmatched_names.of, scene.ledger)
            csv_writer.write(characters, columns, unmatched, put)
            left_out = _left_out_of_csv(characters, columns)
        case Format.MARKDOWN:
            markdown.write(whole, put)
    hidden = sum(character.hidden for character in characters)
    return Export(len(characters), hidden, left_out, len(revealed) - len(withheld))


def _left_out_of_csv(characters: Sequence[Character], columns: TraitColumns) -> list[str]:
    losers = [one for one in characters if csv_writer.loses_figures(one.sheet)]
    left_out = [
        f"{one.called}'s {listed(csv_writer.lost_figures(one.sheet))}" for one in losers[:_NAMED]
    ]
    if len(losers) > _NAMED:
        left_out.append(f"such figures of {len(losers) - _NAMED:,} more")
    if not columns.complete:
        left_out.append(f"the traits past the first {MOST_COLUMNS} names")
    return left_out


def file_name(title: str, number: int, count: int, ending: str) -> str:
    stem = "-".join(re.findall("[a-z0-9]+", fold(title))) or "character"
    return f"{stem}{f'-{number}-of-{count}' * (count > 1)}.{ending}"


def run_apart(
    location: Location,
    guild_id: int,
    actor: Actor,
    now: int,
    use: Callable[..., T],
    *a: object,
    sink: FileSink,
) -> T:
    """Run an export in the worker process, on a connection of its own."""
    with read_apart(location, guild_id) as ledger:
        return use(Scene(ledger, actor, now, fair_die), *a, sink=sink)


def _chosen(
    scene: Scene, extent: Extent, name: str | None, whose: Player | None
) -> list[Character]:
    match extent:
        case Extent.CHARACTER:
            character = lookup.find(scene, name, whose, need=lookup.Need.CHANGEABLE)
            if character.npc or character.owner_id != scene.actor.id:
                scene.require_referee(character.campaign_id, "export another's character")
            return [character]
        case Extent.PARTY:
            return party.members(scene, scene.campaign_id)
        case Extent.PLAYER if whose is None or whose.id == scene.actor.id:
            return _every(scene, Scope(sees_hidden=scene.refereed, owner_id=scene.actor.id))
        case Extent.SERVER:
            if scene.refereed == frozenset():
                scene.require_referee(scene.campaign_id, "export the server")
            return _refereed(scene, Scope(sees_hidden=scene.refereed))
    scene.require_referee(scene.campaign_id, "export others' characters")
    if whose:
        return _refereed(scene, Scope(sees_hidden=scene.refereed, owner_id=whose.id))
    return _every(scene, Scope(sees_hidden=scene.refereed, campaign_id=scene.campaign_id))


def _refereed(scene: Scene, scope: Scope) -> list[Character]:
    return [one for one in _every(scene, scope) if scene.referees(one.campaign_id)]


def _every(scene: Scene, scope: Scope) -> list[Character]:
    if search.count(scene.ledger, scope) > MOST_FILES * MOST_CHARACTERS:
        raise too_much()
    return search.every(scene.ledger, scope)
