"""A fight as its referee sees it: who is in it, what each has left, time passing, and its end."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.game.characters import changes, deaths, party, statuses
from bot.game.characters.changes import Changed
from bot.game.characters.deaths import DeathReport
from bot.game.characters.traits import names_of
from bot.game.scene import Scene
from dice.character.status import lowered, scores_and_trackers
from dice.character.traits import TEMP_HP, Tracker, amount_left, is_hit_points
from dice.errors import Refusal
from dice.ruleset_parts import ButtonAction
from dice.rulesets import ruleset_of
from storage.records import attendance, fights
from storage.records.attendance import Attendance
from storage.records.characters import Character

PAGE_SIZE = 20
# More than a fighter's line has room for.
_TRACKERS_READ = 20

Left = dict[str, Tracker | int]


@dataclass(frozen=True)
class Fighter:
    """A character and what it has left, beginning with what a hit lands on."""

    character: Character
    left: Left
    incapacity: str = ""


@dataclass(frozen=True)
class Fight:
    """Everyone in a fight, and one page of them with what they have left."""

    campaign_id: int
    everyone: list[Character]
    shown: list[Fighter]
    number: int
    pages: int
    tonight: Attendance | None

    @property
    def campaign_name(self) -> str | None:
        return self.everyone[0].campaign_name if self.everyone else None


def fighters(scene: Scene, campaign_id: int) -> list[Character]:
    """Those in the campaign's fight, players' characters first. Only a referee may know."""
    scene.require_referee(campaign_id, "run a fight")
    out = fights.taken_out(scene.ledger, campaign_id)
    here, _ = party.tonight(scene.ledger, campaign_id, scene.now)
    members = [one for one in here if one.id not in out]
    found = {one.id: one for one in [*members, *fights.added(scene.ledger, campaign_id)]}
    return sorted(found.values(), key=lambda one: one.npc)


def look(scene: Scene, campaign_id: int | None = None, number: int = 0) -> Fight:
    """A page of a campaign's fight; by default, that of the campaign of the scene."""
    campaign_id = scene.campaign_id if campaign_id is None else campaign_id
    everyone = fighters(scene, campaign_id)
    pages = max(-(-len(everyone) // PAGE_SIZE), 1)
    number = min(max(number, 0), pages - 1)
    page = everyone[number * PAGE_SIZE :][:PAGE_SIZE]
    status = statuses.of_each(scene.ledger, page, _TRACKERS_READ)
    shown = [
        Fighter(one, {**_left(scene, one), **status[one.id].trackers}, status[one.id].incapacity)
        for one in page
    ]
    tonight = attendance.get(scene.ledger, campaign_id, scene.now)
    return Fight(campaign_id, everyone, shown, number, pages, tonight)


def landing(scene: Scene, character: Character) -> Left:
    """What a hit on the character lands on, in order. Empty if it has none of them."""
    names = ruleset_of(character.sheet.rules).play.hit_lands_on(character.sheet)
    return behind_temp_hp(scene, character, left_of(scene, character, names))


def behind_temp_hp(scene: Scene, character: Character, left: Left) -> Left:
    """What a hit lands on, with any Temp HP that are left put first if it ends on hit points."""
    if not any(map(is_hit_points, left)):
        return left
    temp = left_of(scene, character, [TEMP_HP])
    return {name: value for name, value in temp.items() if amount_left(value) > 0} | left


def left_of(scene: Scene, character: Character, names: Iterable[str]) -> Left:
    """Those of these names that are numbers or trackers on the character."""
    meanings = filter(None, map(names_of(scene, character).stored, names))
    return {one.name: one.value for one in meanings if isinstance(one.value, Tracker | int)}


def waits(everyone: Iterable[Character]) -> list[tuple[Character, ButtonAction]]:
    """Each way to pass time, with each character to whom it would matter."""
    return [
        (one, wait)
        for one in everyone
        for wait in ruleset_of(one.sheet.rules).play.waits
        if wait.suits(one.sheet)
    ]


def _endings(everyone: Iterable[Character]) -> list[tuple[Character, ButtonAction]]:
    """Each character that the end of the fight would change, and how."""
    pairs = ((one, ruleset_of(one.sheet.rules).play.fight_end) for one in everyone)
    return [(one, end) for one, end in pairs if end and end.suits(one.sheet)]


def waiting(scene: Scene, campaign_id: int, key: str) -> list[int]:
    """The ids of those in the fight to whom this way to pass time matters."""
    found = [one.id for one, wait in waits(fighters(scene, campaign_id)) if wait.id == key]
    if not found:
        raise Refusal("Nobody in this fight is waiting for time to pass. Tap Refresh.")
    return found


def pass_time(scene: Scene, ids: Sequence[int], campaign_id: int, key: str) -> list[Changed]:
    scene.require_referee(campaign_id, "run a fight")
    pairs = [pair for pair in waits(changes.in_play(scene, ids)) if pair[1].id == key]
    return [changes.play(scene, one, wait.kind, wait.apply) for one, wait in pairs]


def mark_dead(scene: Scene, campaign_id: int, ids: Sequence[int]) -> list[DeathReport]:
    """Mark those in the fight as dead, unless one has got up or gone since the view was drawn."""
    picked = [one for one in fighters(scene, campaign_id) if one.id in ids]
    if len(picked) < len(ids) or not all(statuses.incapacities(scene.ledger, picked).values()):
        raise Refusal("Not all of those are still down, so nobody was marked. Tap Refresh.")
    return [deaths.mark(scene, one.id, "") for one in picked]


def ending(scene: Scene, campaign_id: int) -> list[tuple[Character, ButtonAction]]:
    """Those whom the end of the fight would change, and how. They may have left it."""
    scene.require_referee(campaign_id, "run a fight")
    ledger = scene.ledger
    ids = fights.added_ids(ledger, campaign_id) | fights.taken_out(ledger, campaign_id)
    ids |= {one.id for one in party.members(scene.ledger, campaign_id)}
    return _endings(changes.in_play(scene, sorted(ids)))


def end(scene: Scene, ids: Sequence[int], campaign_id: int) -> list[Changed]:
    """End the fight, so that the next begins with the party alone."""
    scene.require_referee(campaign_id, "run a fight")
    fights.clear(scene.ledger, campaign_id)
    pairs = _endings(changes.in_play(scene, ids))
    return [changes.play(scene, one, action.kind, action.apply) for one, action in pairs]


def _left(scene: Scene, character: Character) -> Left:
    ruleset, sheet = ruleset_of(character.sheet.rules), character.sheet
    return {
        **landing(scene, character),
        **ruleset.play.trackers.of(sheet),
        **lowered(scores_and_trackers(ruleset, sheet)),
    }
