"""Revealing or deleting several NPCs at once, and only as a confirmation showed them."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.game.characters import lifecycle, lookup
from bot.game.creation.npcs import COUNT_LIMIT
from bot.game.fingerprints import fingerprint
from bot.game.scene import Scene
from bot.names import NAME_LIMIT
from dice.errors import Refusal
from dice.wording import quote
from storage.records import characters, events, search
from storage.records.characters import Character
from storage.records.search import Scope


class Deed(StrEnum):
    """What is done to the NPCs. The values are sent in buttons, so they never change."""

    REVEAL = "reveal"
    DELETE = "delete"


@dataclass(frozen=True)
class Selection:
    """The `count` NPCs whose ids run on from `first_id`, or else those that fit `pattern`."""

    first_id: int = 0
    count: int = 0
    pattern: str = ""


@dataclass(frozen=True)
class Proposal:
    """The NPCs that a deed would touch. `stamp` differs once any of them has changed."""

    npcs: list[Character]
    stamp: int
    done: bool = False


def is_pattern(scene: Scene, name: str | None) -> bool:
    """Whether a referee has typed a pattern such as Guard*, which is nobody's whole name."""
    return name is not None and scene.referees(scene.campaign_id) and lookup.is_pattern(scene, name)


def propose(scene: Scene, deed: Deed, selection: Selection) -> Proposal:
    scene.require_referee(scene.campaign_id, f"{deed} NPCs")
    found = (
        _fitting(scene, deed, selection.pattern) if selection.pattern else _run(scene, selection)
    )
    npcs = [one for one in found if one.hidden or deed is Deed.DELETE]
    if not npcs:
        kind = "hidden NPC" if deed is Deed.REVEAL else "NPC"
        where = f"here fits {quote(selection.pattern)}" if selection.pattern else "of these is left"
        raise Refusal(f"No {kind} {where}.", advice="See /character list.")
    revisions = [(one.id, events.revision(scene.ledger, one.id)) for one in npcs]
    # The stamp of a question that showed no traits is not that of one which does.
    shown = "with traits" * (deed is Deed.REVEAL)
    return Proposal(npcs, fingerprint(f"{revisions}{shown}"))


def carry_out(scene: Scene, deed: Deed, selection: Selection, stamp: int) -> Proposal:
    """Do the deed. If the NPCs have changed since `stamp`, it is only proposed again."""
    proposal = propose(scene, deed, selection)
    if proposal.stamp != stamp:
        return proposal
    act = lifecycle.reveal if deed is Deed.REVEAL else lifecycle.delete
    for npc in proposal.npcs:
        act(scene, npc.id, events.revision(scene.ledger, npc.id))
    return replace(proposal, done=True)


def _run(scene: Scene, selection: Selection) -> list[Character]:
    ids = range(selection.first_id, selection.first_id + min(selection.count, COUNT_LIMIT))
    found = characters.each(scene.ledger, ids)
    return [one for one in found if one.npc and scene.referees(one.campaign_id)]


def _fitting(scene: Scene, deed: Deed, pattern: str) -> list[Character]:
    if len(pattern) > NAME_LIMIT:
        raise Refusal(f"A pattern holds at most {NAME_LIMIT} characters. Shorten it.")
    scope = Scope(sees_hidden=None, campaign_id=scene.campaign_id, only_hidden=deed is Deed.REVEAL)
    found = search.npcs_fitting(scene.ledger, scope, pattern, COUNT_LIMIT + 1)
    if len(found) > COUNT_LIMIT:
        raise Refusal(f"Over {COUNT_LIMIT} NPCs fit {quote(pattern)}. Give more of their name.")
    return found
