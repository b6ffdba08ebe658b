"""Characters as a fight shows them, to its referee and to the table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.game.characters import statuses
from dice.character.setting.conditions import Condition, conditions_of
from dice.character.sheet_names import SheetNames
from dice.character.status import DOWN
from dice.character.traits import TEMP_HP, Tracker, synonyms
from dice.fights.hits import Left, struck
from dice.rulesets import ruleset_of
from dice.wording import fold
from storage.engine.ledger import Ledger
from storage.records import characters
from storage.records.characters import Character
from storage.records.traits import NamedTraits, StoredTraits

_STABLE = ("stable", "stabilised", "stabilized")


@dataclass(frozen=True)
class Fighter:
    """A character, what it has left of all that a hit lands on, and how it fares."""

    character: Character
    left: Left
    incapacity: str
    conditions: Sequence[Condition]

    @property
    def plain_points(self) -> int:
        """The sum of its pools that have no maximum, but for Temp HP."""
        pools = (pool for name, pool in self.left.items() if TEMP_HP not in synonyms(name))
        return sum(pool for pool in pools if isinstance(pool, int))

    @property
    def deed(self) -> str:
        """What the rules give it to do on its turn, though it cannot act."""
        sheet = self.character.sheet
        play = ruleset_of(sheet.rules).play
        for one in play.remedies:
            if one.takes_turn and one.suits(sheet) and one.is_due(sheet):
                return one.label
        is_stable = any(fold(one.word) in _STABLE for one in self.conditions)
        return play.fight.dying * (
            self.incapacity == DOWN and not (self.character.npc or is_stable)
        )

    @property
    def has_turn(self) -> bool:
        return not self.incapacity or bool(self.deed)


@dataclass(frozen=True)
class Seen:
    """All that the table is told of a fighter. Of a hidden NPC, that is a `word` and no number."""

    character: Character
    left: Left
    word: str
    conditions: Sequence[Condition]
    can_act: bool
    deed: str = ""


def of_each(ledger: Ledger, some: Sequence[Character], *, pools: bool = True) -> list[Fighter]:
    """Without `pools`, what they have left is not read."""
    named, found = NamedTraits(ledger, [one.id for one in some]), []
    incapacities = statuses.incapacities(ledger, some, named)
    for one in some:
        ruleset = ruleset_of(one.sheet.rules)
        names = SheetNames(ruleset, one.sheet, StoredTraits(ledger, one.id, named))
        found.append(
            Fighter(one, struck(names) if pools else {}, incapacities[one.id], conditions_of(names))
        )
    return found


def in_play(ledger: Ledger, ids: Iterable[int], *, pools: bool = True) -> list[Fighter]:
    some = [one for one in characters.each(ledger, ids) if not one.retired]
    return of_each(ledger, some, pools=pools)


def as_seen(fighter: Fighter, most: Mapping[int, int]) -> Seen:
    """`most` is the highest that each hidden NPC's `plain_points` have been in this fight."""
    one, sheet = fighter.character, fighter.character.sheet
    seen = Seen(one, {}, DOWN, fighter.conditions, not fighter.incapacity)
    if not one.hidden:
        word = fighter.incapacity and (ruleset_of(sheet.rules).play.countdown(sheet) or "")
        return replace(seen, left=fighter.left, word=word or fighter.incapacity, deed=fighter.deed)
    trackers = (pool for pool in fighter.left.values() if isinstance(pool, Tracker))
    is_hurt = any(pool.now < pool.maximum for pool in trackers)
    if seen.can_act:
        is_hurt |= fighter.plain_points < most.get(one.id, 0)
        seen = replace(seen, word="hurt" if is_hurt else "unhurt")
    return replace(seen, conditions=[Condition(it.word) for it in fighter.conditions])


def most_of(fighters: Iterable[Fighter], most: Mapping[int, int]) -> dict[int, int]:
    """`most`, brought up to date for these fighters."""
    points = {one.character.id: one.plain_points for one in fighters if one.character.hidden}
    return {**most, **{key: n for key, n in points.items() if n > most.get(key, 0)}}
