"""A campaign's tables, named changes and party sheet, as they go into a file and come back."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from bot.game.characters import changes, party_sheet
from bot.game.scene import Scene
from bot.game.tables import saving
from dice.character.traits import MOST_TRAITS, Trait, synonym_keys, trait_key
from dice.errors import OverLimit
from dice.games.campaign_content import Saved
from dice.wording import counted, quote
from storage.records import campaign_content, events, histories, traits
from storage.records.characters import party_sheet_id
from storage.records.histories import CampaignData

T = TypeVar("T", Saved, Trait)


@dataclass(frozen=True)
class Tally:
    """How many there are of each thing, and how many of them are `secret`, by its noun.

    `clashes` name what an import left out, since something different had the name.
    """

    counts: Counter[str] = field(default_factory=Counter)
    secret: Counter[str] = field(default_factory=Counter)
    clashes: list[str] = field(default_factory=list)


def count(scene: Scene, campaign_id: int, tally: Tally) -> bool:
    """Add what a campaign has to the tally, and say whether it has anything."""
    ledger, sheet_id = scene.ledger, party_sheet_id(campaign_id)
    held = campaign_content.listing(ledger, campaign_id)
    tally.secret.update(one.kind.noun for one in held if not one.open)
    has_sheet = traits.count(ledger, sheet_id) or events.count(ledger, sheet_id)
    tally.counts.update([one.kind.noun for one in held] + ["party sheet"] * bool(has_sheet))
    return bool(held or has_sheet)


def of(scene: Scene, campaign_id: int) -> CampaignData:
    """All of it, secrets too: the caller checks rights. Events are read as they are taken."""
    ledger, sheet_id = scene.ledger, party_sheet_id(campaign_id)
    saved = campaign_content.every(ledger, campaign_id)
    return CampaignData(saved, traits.of(ledger, sheet_id), events.of_character(ledger, sheet_id))


def lacking(scene: Scene, given: CampaignData) -> tuple[CampaignData, list[str]]:
    """What the channel's campaign lacks, and the clashes. Refuses if there is no room for it."""
    held = of(scene, scene.campaign_id)
    # What one of a file's campaigns keeps secret, another does not open.
    secret = {(_key(one), one.value) for one in given.saved if not one.open}
    coming = (replace(one, open=(_key(one), one.value) not in secret) for one in given.saved)
    saved, other_saved = _new(held.saved, coming, _key)
    added, other_traits = _new(held.traits, given.traits, lambda one: synonym_keys(one.name)[0])
    try:
        saving.require_room(scene, scene.campaign_id, *saved)
        if len(held.traits) + len(added) > MOST_TRAITS:
            raise OverLimit(f"A party sheet holds at most {MOST_TRAITS} traits. Remove some.")
    except OverLimit as refusal:
        refusal.args = (f"Nothing was imported. {refusal}",)
        raise
    logged = histories.unlogged(scene.ledger, party_sheet_id(scene.campaign_id), [*given.events])
    clashes = [f"{one.kind.noun} {quote(one.name)}" for one in other_saved]
    clashes += (f"party-sheet trait {quote(one.name)}" for one in other_traits)
    return CampaignData(saved, added, logged), list(dict.fromkeys(clashes))


def admit(scene: Scene, given: CampaignData) -> Tally:
    """Add what the channel's campaign lacks. All that it has stays as it is."""
    new, clashes = lacking(scene, given)
    saving.store(scene, scene.campaign_id, *new.saved)
    if (logged := [*new.events]) or new.traits:
        party_sheet.ensure_stored(scene, sheet := party_sheet.of(scene, scene.campaign_id))
        histories.add_events(scene.ledger, sheet, logged)
        traits.add_all(scene.ledger, sheet.id, new.traits)
        if new.traits:
            words = f"Imported {counted(len(new.traits), 'trait')}."
            changes.commit(scene, sheet, "import", words, only_traits=True)
    counts = Counter(one.kind.noun for one in new.saved)
    counts += Counter({"party-sheet trait": len(new.traits), "party-sheet event": len(logged)})
    return Tally(counts, Counter(one.kind.noun for one in new.saved if not one.open), clashes)


def _key(saved: Saved) -> object:
    return saved.kind, trait_key(saved.name)


def _new(
    held: Iterable[T], coming: Iterable[T], key: Callable[[T], object]
) -> tuple[list[T], list[T]]:
    """Those that come under a free name, and those whose name has something different."""
    taken, new, different = {key(one): one for one in held}, [], []
    for one in coming:
        if key(one) not in taken:
            taken[key(one)] = one
            new.append(one)
        elif taken[key(one)] != one:
            different.append(one)
    return new, different
