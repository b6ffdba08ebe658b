"""A fight as its referee sees it: who is in it, what each has left, time passing, and its end."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.game.characters import changes, deaths, fighters, party, statuses
from bot.game.characters.changes import Changed
from bot.game.characters.deaths import DeathReport
from bot.game.characters.fighters import Fighter
from bot.game.fights import initiative, turns
from bot.game.fights.turns import Turned
from bot.game.group.state import FightBoard
from bot.game.scene import Scene
from dice.character.status import lowered, scores_and_trackers
from dice.errors import Refusal
from dice.fights.hits import Left
from dice.fights.order import acting
from dice.ruleset import Ruleset
from dice.ruleset_parts import ButtonAction
from dice.rulesets import ruleset_of
from storage.records import attendance, boards, fights, traits
from storage.records.attendance import Attendance
from storage.records.characters import Character
from storage.records.fights import Fight

PAGE_SIZE = 20
# More than a fighter's line has room for.
_TRACKERS_READ = 20


@dataclass(frozen=True)
class FightView:
    """Everyone in a fight, and one page of them with all that they have left."""

    campaign_id: int
    everyone: list[Character]
    shown: list[Fighter]
    number: int
    pages: int
    tonight: Attendance | None
    fight: Fight | None
    """Its order, once it has started."""
    game: Ruleset
    is_lost: bool
    """Whether the order's message is gone, or cannot be edited."""

    @property
    def campaign_name(self) -> str | None:
        return self.everyone[0].campaign_name if self.everyone else None


def everyone_in(scene: Scene, campaign_id: int) -> list[Character]:
    """Those in the campaign's fight: in its order, or until it starts, players' first."""
    scene.require_referee(campaign_id, "run a fight")
    if fight := fights.running(scene.ledger, campaign_id):
        return changes.in_play(scene, fight.ids)
    out = fights.taken_out(scene.ledger, campaign_id)
    here, _ = party.tonight(scene.ledger, campaign_id, scene.now)
    members = [one for one in here if one.id not in out]
    found = {one.id: one for one in [*members, *fights.added(scene.ledger, campaign_id)]}
    return sorted(found.values(), key=lambda one: one.npc)


def look(scene: Scene, campaign_id: int, number: int | None = None) -> FightView:
    """A page of a campaign's fight; by default, that of whoever's turn it is."""
    everyone, fight = everyone_in(scene, campaign_id), fights.running(scene.ledger, campaign_id)
    if number is None:
        now = acting(fight.places) if fight else ()
        number = next((at for at, one in enumerate(everyone) if one.id in now), 0) // PAGE_SIZE
    pages = max(-(-len(everyone) // PAGE_SIZE), 1)
    number = min(max(number, 0), pages - 1)
    page = everyone[number * PAGE_SIZE :][:PAGE_SIZE]
    trackers = traits.trackers_of(scene.ledger, [one.id for one in page], _TRACKERS_READ)
    shown = [
        replace(one, left=_all_left(one) | trackers[one.character.id])
        for one in fighters.of_each(scene.ledger, page)
    ]
    tonight = None if fight else attendance.get(scene.ledger, campaign_id, scene.now)
    game = initiative.game_of(scene, campaign_id, everyone)
    board = boards.get(scene.ledger, fight.board_id) if fight else None
    is_lost = bool(board and board.lost)
    return FightView(campaign_id, everyone, shown, number, pages, tonight, fight, game, is_lost)


def look_here(scene: Scene, campaign_id: int | None = None) -> FightView | FightBoard:
    """A referee's view, or for anyone else the public order. By default, of the campaign here."""
    campaign_id = scene.campaign_id if campaign_id is None else campaign_id
    if scene.referees(campaign_id):
        return look(scene, campaign_id)
    if shown := turns.to_show(scene, campaign_id):
        return shown
    raise Refusal("No fight is on here.", advice="A referee starts one, in /fight.")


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
    found = [one.id for one, wait in waits(everyone_in(scene, campaign_id)) if wait.id == key]
    if not found:
        raise Refusal("Nobody in this fight is waiting for time to pass. Tap Refresh.")
    return found


def pass_time(scene: Scene, ids: Sequence[int], campaign_id: int, key: str) -> list[Changed]:
    scene.require_referee(campaign_id, "run a fight")
    pairs = [pair for pair in waits(changes.in_play(scene, ids)) if pair[1].id == key]
    return [changes.play(scene, one, wait.kind, wait.apply) for one, wait in pairs]


def mark_dead(
    scene: Scene, campaign_id: int, ids: Sequence[int]
) -> tuple[list[DeathReport], Turned | None]:
    """Mark those in the fight as dead, unless one has got up or gone since the view was drawn."""
    picked = [one for one in everyone_in(scene, campaign_id) if one.id in ids]
    if len(picked) < len(ids) or not all(statuses.incapacities(scene.ledger, picked).values()):
        raise Refusal("Not all of those are still down, so nobody was marked. Tap Refresh.")
    return [deaths.mark(scene, one.id, "") for one in picked], turns.pass_on(scene, campaign_id)


def ending(scene: Scene, campaign_id: int) -> list[tuple[Character, ButtonAction]]:
    """Those whom the end of the fight would change, and how. They may have left it."""
    scene.require_referee(campaign_id, "run a fight")
    ledger = scene.ledger
    ids = fights.added_ids(ledger, campaign_id) | fights.taken_out(ledger, campaign_id)
    ids |= {one.id for one in party.members(scene.ledger, campaign_id)}
    if fight := fights.running(ledger, campaign_id):
        ids |= fight.ids.keys()
    return _endings(changes.in_play(scene, sorted(ids)))


def board_of(scene: Scene, campaign_id: int) -> int:
    """The id of the board of the fight that is on, or 0."""
    scene.require_referee(campaign_id, "run a fight")
    return fight.board_id if (fight := fights.running(scene.ledger, campaign_id)) else 0


def end(scene: Scene, ids: Sequence[int], campaign_id: int, board_id: int) -> list[Changed]:
    """End the fight that has this board, or none yet. The next begins with the party alone."""
    if board_of(scene, campaign_id) not in (0, board_id):
        raise Refusal("Another fight has started since, and it goes on.", advice="See /fight.")
    fights.clear(scene.ledger, campaign_id)
    if fight := fights.running(scene.ledger, campaign_id):
        fights.save(scene.ledger, replace(fight, running=False, places=[], earlier=(), most={}))
        boards.set_closed(scene.ledger, fight.board_id, True)
    pairs = _endings(changes.in_play(scene, ids))
    return [changes.play(scene, one, action.kind, action.apply) for one, action in pairs]


def _all_left(fighter: Fighter) -> Left:
    ruleset, sheet = ruleset_of(fighter.character.sheet.rules), fighter.character.sheet
    own, hurt = ruleset.play.trackers.of(sheet), lowered(scores_and_trackers(ruleset, sheet))
    return {**fighter.left, **own, **hurt}
