"""What goes into a file. A hidden NPC or a campaign's tables go only into its referees'."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial

from bot.exchange.file_limits import MOST_CHARACTERS, Sink
from bot.exchange.writing import csv_writer, json_writer, markdown_writer
from bot.exchange.writing.csv_writer import MOST_TRAIT_COLUMNS, TraitColumns
from bot.game.characters import logs, lookup, party
from bot.game.files import campaign_data
from bot.game.files.campaign_data import Tally
from bot.game.scene import Player, Scene
from dice.errors import Refusal
from dice.rulesets import ruleset_of
from dice.wording import fold, listed
from storage.records import campaigns, characters, imports, search, traits
from storage.records.campaigns import Campaign
from storage.records.characters import Character
from storage.records.search import Scope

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
    """What went into an export. `left_out` names the figures and games that its format drops.

    `pasts` counts the revealed NPCs whose logs it holds from when they were hidden. `kept` counts
    what its campaigns have beside characters, which only JSON holds.
    """

    count: int
    hidden: int
    left_out: Sequence[str]
    pasts: int
    kept: Tally = field(default_factory=Tally)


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
    kept = Tally()
    having = [one for one in _covered(scene, extent) if campaign_data.count(scene, one.id, kept)]
    if not (found or (having and form is Format.JSON)):
        as_json = "Only JSON holds tables, named changes and the party sheet: choose that format."
        advice = as_json if having else "See /character list."
        raise Refusal("There are no characters there to export.", advice=advice)
    title = lookup.by_id(scene, found[0]).called if extent is Extent.CHARACTER else extent
    return replace(write(scene, found, form, title, sink, having), kept=kept)


def write(
    scene: Scene,
    ids: Sequence[int],
    form: Format,
    title: str,
    sink: FileSink,
    having: Sequence[Campaign] = (),
) -> Export:
    """Write these characters and campaigns into files, whoever asks: the caller checks rights.

    What came before a reveal is for referees, and in no CSV, which could not mark it as theirs.
    """
    hidden, revealed, withheld = 0, dict[int, int](), set[int]()

    def batches() -> Iterator[list[Character]]:
        nonlocal hidden
        for at in range(0, len(ids), MOST_CHARACTERS):
            batch = characters.each(scene.ledger, ids[at : at + MOST_CHARACTERS])
            hidden += sum(character.hidden for character in batch)
            revealed.update(found := logs.revealed(scene, batch))
            withheld.update(found if form is Format.CSV else logs.withheld(scene, batch))
            yield [logs.without_past(one) if one.id in withheld else one for one in batch]

    whole = (
        logs.history(scene, one, revealed.get(one.id, 0), one.id in withheld)
        for batch in batches()
        for one in batch
    )
    ending = "md" if form is Format.MARKDOWN else form.value
    put = partial(sink, title, ending)
    left_out: list[str] = []
    match form:
        case Format.JSON:
            data = ((one.name, campaign_data.of(scene, one.id)) for one in having)
            json_writer.write(whole, scene.now, put, data)
        case Format.CSV:
            left_out = _write_csv(scene, batches(), put)
        case Format.MARKDOWN:
            markdown_writer.write(whole, put)
    return Export(len(ids), hidden, left_out, len(revealed) - len(withheld))


def _write_csv(scene: Scene, batches: Iterator[list[Character]], sink: Sink) -> list[str]:
    """Write each batch under columns of its own, and name what they leave out."""
    losses, games, complete = list[str](), dict[str, None](), True
    unmatched = partial(imports.unmatched_name_of, scene.ledger)
    is_chosen = partial(characters.is_chosen, scene.ledger)
    for batch in batches:
        columns = TraitColumns(batch, partial(traits.of, scene.ledger))
        csv_writer.write(batch, columns, unmatched, is_chosen, sink)
        complete &= columns.complete
        for one in batch:
            if one.sheet.rules.file:
                games[ruleset_of(one.sheet.rules).name] = None
            if lost := csv_writer.lost_figures(one.sheet):
                losses.append(f"{one.called}'s {listed(lost)}")
    if losses[_NAMED:]:
        losses[_NAMED:] = [f"such figures of {len(losses) - _NAMED:,} more"]
    if games:
        losses.insert(0, f"the game's file for {listed(games)}, which another server needs first")
    return (
        losses if complete else [*losses, f"the traits past the first {MOST_TRAIT_COLUMNS} names"]
    )


def file_name(title: str, number: int, count: int, ending: str) -> str:
    stem = "-".join(re.findall("[a-z0-9]+", fold(title))) or "character"
    return f"{stem}{f'-{number}-of-{count}' * (count > 1)}.{ending}"


def _chosen(scene: Scene, extent: Extent, name: str | None, whose: Player | None) -> list[int]:
    seen = Scope(sees_hidden=scene.refereed)
    match extent:
        case Extent.CHARACTER:
            character = lookup.find(scene, name, whose, need=lookup.Need.CHANGEABLE)
            if character.npc or character.owner_id != scene.actor.id:
                scene.require_referee(character.campaign_id, "export another's character")
            return [character.id]
        case Extent.PARTY:
            return [one.id for one in party.members(scene.ledger, scene.campaign_id)]
        case Extent.PLAYER if whose is None or whose.id == scene.actor.id:
            return search.ids(scene.ledger, replace(seen, owner_id=scene.actor.id))
        case Extent.SERVER:
            if scene.refereed == frozenset():
                scene.require_referee(scene.campaign_id, "export the server")
            return _refereed(scene, seen)
    scene.require_referee(scene.campaign_id, "export others' characters")
    if whose:
        return _refereed(scene, replace(seen, owner_id=whose.id))
    return search.ids(scene.ledger, replace(seen, campaign_id=scene.campaign_id))


def _covered(scene: Scene, extent: Extent) -> list[Campaign]:
    """The campaigns whose tables, named changes and party sheet belong to an extent."""
    every = campaigns.every(scene.ledger) if extent in (Extent.CAMPAIGN, Extent.SERVER) else []
    within = (one for one in every if extent is Extent.SERVER or one.id == scene.campaign_id)
    return [one for one in within if scene.referees(one.id)]


def _refereed(scene: Scene, scope: Scope) -> list[int]:
    if scene.refereed is None:
        return search.ids(scene.ledger, scope)
    scopes = (replace(scope, campaign_id=campaign_id) for campaign_id in scene.refereed)
    return sorted(one for within in scopes for one in search.ids(scene.ledger, within))
