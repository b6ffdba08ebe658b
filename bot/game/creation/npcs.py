"""Making NPCs in batches, and revealing or deleting several as a confirmation showed them.

They are rolled between two transactions, so nobody waits on them.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.game.campaigns.house_rules import RulesRequest, rules_for
from bot.game.characters import lifecycle, lookup, statuses
from bot.game.creation import templates
from bot.game.fingerprints import fingerprint
from bot.game.scene import Scene
from dice.character.sheet import Rules, Sheet
from dice.character.status import Status
from dice.creation import priorities
from dice.creation.log import Throw
from dice.describing import npc_policy, rules_title
from dice.errors import Refusal
from dice.games.campaign_content import NO_CONTENT, CampaignContent
from dice.games.templates import Template
from dice.rulesets import ruleset_of
from dice.source import DiceSource
from dice.user_text import NAME_LIMIT, read_name
from dice.wording import quote
from storage.engine.ledger import log_column
from storage.records import campaign_content, characters, events, search
from storage.records.characters import Character
from storage.records.search import Scope

COUNT_LIMIT = 100
PAGE_SIZE = 20

_TURN_SECONDS = 0.1


@dataclass(frozen=True)
class Order:
    """A checked request for `count` NPCs. `favoured` are the attributes that come first."""

    rules: Rules
    count: int
    name: str | None
    favoured: tuple[str, ...] = ()
    campaign: CampaignContent = NO_CONTENT
    template: Template | None = None


@dataclass(frozen=True)
class Packed:
    """A rolled NPC, with its log already in the form that is stored.

    `guided` is whether its priorities had a say in any choice.
    """

    sheet: Sheet
    log: str
    dice: int
    guided: bool


@dataclass(frozen=True)
class BatchPage:
    """One page of the `count` NPCs whose ids run on from `first_id`."""

    first_id: int
    count: int
    number: int
    characters: list[Character]
    statuses: dict[int, Status]

    @property
    def pages(self) -> int:
        return -(-self.count // PAGE_SIZE)


def order(
    scene: Scene, request: RulesRequest, count: int, name: str | None, favour: str | None = None
) -> Order:
    """Check a request for NPCs. Whatever is wrong is refused here, before any die."""
    scene.require_referee(scene.campaign_id, "make NPCs")
    if not 1 <= count <= COUNT_LIMIT:
        raise Refusal(f"NPCs are made 1 to {COUNT_LIMIT} at a time. Give a count in that range.")
    rules = rules_for(scene, request, binding=False)
    template, campaign = None, NO_CONTENT
    if request.template is not None:
        template, rules = templates.find(scene, request, rules, favour)
        name = template.name if name is None else name
    elif request.ruleset.step_tables:
        # It goes to a worker at each turn, so its rows stay unbuilt.
        kept = campaign_content.every(scene.ledger, scene.campaign_id, whole=False)
        campaign = CampaignContent(kept)
    favoured = () if favour is None else _favoured(rules, favour)
    name = None if name is None else read_name(name)
    names(scene, name, count)
    return Order(rules, count, name, favoured, campaign, template)


def roll_some(ordered: Order, dice: DiceSource, most: int) -> list[Packed]:
    """Roll as many NPCs as fit in one turn at the worker: at least one, and at most `most`."""
    until, packed = time.perf_counter() + _TURN_SECONDS, []
    for _ in range(most):
        played = roll_one(ordered, dice)
        sheet, log = played.finished.sheet, played.finished.log
        drawn = sum(len(entry.dice) for entry in log if isinstance(entry, Throw))
        packed.append(Packed(sheet, log_column(log), drawn + played.shuffle_dice, played.guided))
        if time.perf_counter() > until:
            break
    return packed


def store(scene: Scene, ordered: Order, rolled: Sequence[Packed]) -> BatchPage:
    """Name and store the rolled NPCs, and return their first page."""
    scene.require_referee(scene.campaign_id, "make NPCs")
    referee = scene.actor
    scene.remember(referee)
    made = []
    # Numbered only now, since another batch may have been stored while this one was rolled.
    for name, finished in zip(names(scene, ordered.name, ordered.count), rolled, strict=True):
        character = Character(
            id=scene.ledger.next_id("characters"),
            campaign_id=scene.campaign_id,
            owner_id=referee.id,
            owner_name=referee.name,
            rolled_by=referee.id,
            roller_name=referee.name,
            name=name,
            sheet=finished.sheet,
            first_scores=finished.sheet.ungrown,
            created_at=scene.now,
            npc=True,
            hidden=True,
        )
        characters.add(scene.ledger, character, finished.log)
        made.append(character)
    shown = made[:PAGE_SIZE]
    return BatchPage(made[0].id, len(made), 0, shown, statuses.of_each(scene.ledger, shown))


def page(scene: Scene, first_id: int, count: int, number: int) -> BatchPage:
    """One page of an earlier batch, less those deleted or hidden from the actor."""
    scene.require_referee(scene.campaign_id, "list NPCs")
    ids = range(first_id, first_id + count)[number * PAGE_SIZE :][:PAGE_SIZE]
    seen = [one for one in characters.each(scene.ledger, ids) if scene.sees(one)]
    return BatchPage(first_id, count, number, seen, statuses.of_each(scene.ledger, seen))


def names(scene: Scene, name: str | None, count: int) -> Sequence[str | None]:
    """The NPCs' names, numbered on from their namesakes. One too long for that is refused."""
    if name is None:
        return [None] * count
    last = search.last_number(scene.ledger, scene.campaign_id, name)
    if count == 1 and not last:
        return [name]
    if len(name) > (room := NAME_LIMIT - len(f" {last + count}")):
        raise Refusal(
            f"That name is too long. Use at most {room} characters, which leaves room for a number."
        )
    return [f"{name} {last + step}" for step in range(1, count + 1)]


def _favoured(rules: Rules, typed: str) -> tuple[str, ...]:
    ruleset = ruleset_of(rules)
    if not npc_policy(ruleset, rules):
        others = [one.name for one in ruleset.methods if one.policy and one.id != rules.method]
        raise Refusal(
            f"{rules_title(ruleset, rules)} leaves no choice, so favour has no effect. "
            "Leave it out" + (f", or take a method such as {others[-1]}." if others else ".")
        )
    return priorities.read_favoured(typed, ruleset.attributes(rules.options))


def roll_one(ordered: Order, dice: DiceSource) -> priorities.Played:
    """Roll one NPC, with every choice made for it. It needs no database."""
    rules, ruleset = ordered.rules, ruleset_of(ordered.rules)
    attributes = ruleset.attributes(rules.options)
    template = ordered.template
    rule = template.rule(ruleset, rules) if template else ruleset.rule(rules, ordered.campaign)
    return priorities.play_out(rule, dice, attributes, ordered.favoured)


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


def is_pattern(scene: Scene, name: str) -> bool:
    """Whether a referee has typed a pattern such as Guard*, which is nobody's whole name."""
    return scene.referees(scene.campaign_id) and lookup.is_pattern(scene, name)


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


def carry_out(scene: Scene, deed: Deed, selection: Selection, stamp: int) -> list[Character]:
    """Do the deed, and return the NPCs. There are none if they have changed since `stamp`."""
    proposal = propose(scene, deed, selection)
    if proposal.stamp != stamp:
        return []
    act = lifecycle.reveal if deed is Deed.REVEAL else lifecycle.delete
    for npc in proposal.npcs:
        act(scene, npc.id, events.revision(scene.ledger, npc.id))
    return proposal.npcs


def _run(scene: Scene, selection: Selection) -> list[Character]:
    ids = range(selection.first_id, selection.first_id + min(selection.count, COUNT_LIMIT))
    found = characters.each(scene.ledger, ids)
    return [one for one in found if one.npc and scene.referees(one.campaign_id)]


def _fitting(scene: Scene, deed: Deed, pattern: str) -> list[Character]:
    if len(pattern) > NAME_LIMIT:
        raise Refusal(f"A pattern holds at most {NAME_LIMIT} characters. Shorten it.")
    scope = Scope(
        sees_hidden=None,
        campaign_id=scene.campaign_id,
        only_npcs=True,
        only_hidden=deed is Deed.REVEAL,
    )
    found = search.fitting(scene.ledger, scope, pattern, COUNT_LIMIT + 1)
    if len(found) > COUNT_LIMIT:
        raise Refusal(f"Over {COUNT_LIMIT} NPCs fit {quote(pattern)}. Give more of their name.")
    return found
