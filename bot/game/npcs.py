"""NPCs by the batch. They are rolled between two transactions, so that nobody waits on them."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.game.house_rules import Wish, rules_for
from bot.game.names import NAME_LIMIT, read_name
from bot.game.scene import Scene
from dice import replay
from dice.errors import Refusal
from dice.replay import Finished
from dice.rulesets import ruleset_of
from dice.sheet import Rules
from dice.source import DiceSource
from storage import characters
from storage.characters import Character

COUNT_LIMIT = 100
PAGE_SIZE = 20


@dataclass(frozen=True)
class Order:
    rules: Rules
    names: Sequence[str | None]


@dataclass(frozen=True)
class Batch:
    """One page of the `count` NPCs whose ids run on from `first_id`."""

    first_id: int
    count: int
    number: int
    characters: list[Character]

    @property
    def pages(self) -> int:
        return -(-self.count // PAGE_SIZE)


def order(scene: Scene, wish: Wish, count: int, name: str | None) -> Order:
    """Whatever is wrong is refused here, before any die."""
    scene.require_referee(scene.campaign_id, "make NPCs")
    if not 1 <= count <= COUNT_LIMIT:
        raise Refusal(f"NPCs are made 1 to {COUNT_LIMIT} at a time. Give a count in that range.")
    return Order(rules_for(scene, wish, binding=False), _names(name, count))


def roll(ordered: Order, dice: DiceSource) -> list[Finished]:
    rule = ruleset_of(ordered.rules).rule(ordered.rules)
    return [replay.play_out(rule, dice) for _ in ordered.names]


def keep(scene: Scene, ordered: Order, rolled: Sequence[Finished]) -> Batch:
    scene.require_referee(scene.campaign_id, "make NPCs")
    referee = scene.actor
    scene.remember(referee)
    made = []
    for name, finished in zip(ordered.names, rolled, strict=True):
        character = Character(
            id=scene.ledger.next_id("characters"),
            campaign_id=scene.campaign_id,
            owner_id=referee.id,
            owner_name=referee.name,
            rolled_by=referee.id,
            roller_name=referee.name,
            name=name,
            sheet=finished.sheet,
            first_scores=finished.sheet.scores,
            created_at=scene.now,
            npc=True,
            hidden=True,
        )
        characters.add(scene.ledger, character, finished.log)
        made.append(character)
    return Batch(made[0].id, len(made), 0, made[:PAGE_SIZE])


def page(scene: Scene, first_id: int, count: int, number: int) -> Batch:
    scene.require_referee(scene.campaign_id, "list NPCs")
    ids = range(first_id, first_id + count)[number * PAGE_SIZE :][:PAGE_SIZE]
    found = (characters.get(scene.ledger, character_id) for character_id in ids)
    return Batch(first_id, count, number, [one for one in found if one and scene.sees(one)])


def _names(typed: str | None, count: int) -> Sequence[str | None]:
    if typed is None:
        return [None] * count
    name = read_name(typed)
    if count == 1:
        return [name]
    if len(name) > (room := NAME_LIMIT - len(f" {count}")):
        raise Refusal(
            f"To leave room for its number, the name holds {room} characters. Shorten it."
        )
    return [f"{name} {number}" for number in range(1, count + 1)]
