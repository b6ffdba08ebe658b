"""A fight's turns: ending one, going back, and changes to the order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.game import notices
from bot.game.characters import fighters
from bot.game.fights import initiative
from bot.game.fingerprints import fingerprint
from bot.game.group import state as board_state
from bot.game.group.state import Click, FightBoard
from bot.game.notices import Audience
from bot.game.scene import Scene
from bot.game.set import changes, undoing
from bot.game.set.changes import CharacterApplier
from dice.character.setting.applying import Meant
from dice.character.setting.conditions import ENDED
from dice.errors import Refusal
from dice.fights import order
from dice.fights.order import Order, Stage, acting, at_stage
from dice.rulesets import ruleset_of
from dice.wording import first_few, listed
from storage.records import fights
from storage.records.boards import Board
from storage.records.characters import Character
from storage.records.fights import Earlier, Fight
from storage.records.traits import NamedTraits

ORDER_LIMIT = 100
TURNS_BACK = 10

_NAMED = 3


@dataclass(frozen=True)
class Turned:
    """A fight's board after a change, whom to ping, and what everyone is told of each character."""

    board: Board
    audience: Audience
    news: Sequence[tuple[Character, str]]


class TurnIsOver(Refusal):
    """The refusal of an End turn that names an earlier turn."""

    def __init__(self, campaign_id: int) -> None:
        super().__init__("That turn has ended, so this tap did nothing.")
        self.campaign_id = campaign_id


class _Turning:
    """A fight in the course of one change to its order, with all that time does meanwhile."""

    def __init__(self, scene: Scene, fight: Fight) -> None:
        self.scene, self.fight, self._before = scene, fight, fight
        self.board = board_state.by_id(scene, fight.board_id)
        present = fighters.in_play(scene.ledger, fight.ids, pools=False)
        self.present = {one.character.id: one for one in present}
        self._named = NamedTraits(scene.ledger, [*fight.ids])
        self._appliers: dict[int, CharacterApplier] = {}
        self._news: list[tuple[Character, str]] = []

    @property
    def characters(self) -> list[Character]:
        return [one.character for one in self.present.values()]

    def admit(self, new: Sequence[Character]) -> None:
        found = fighters.of_each(self.scene.ledger, new)
        self.present |= {one.character.id: one for one in found}
        self.fight = replace(self.fight, most=fighters.most_of(found, self.fight.most))
        self._named = NamedTraits(self.scene.ledger, [*self.present])

    def arrange(self, places: Order) -> None:
        self.fight = replace(self.fight, places=places)

    def end(self, ids: Sequence[int]) -> None:
        """End these turns, and count their bearers' conditions down."""
        self.arrange(at_stage(self.fight.places, ids, Stage.DONE))
        for one in filter(None, map(self.present.get, ids)):
            if any(condition.rounds for condition in one.conditions):
                ended = self._applier(one.character).count_down()
                self._news += [(one.character, ENDED + listed(ended))] * bool(ended)

    def go_on(self, *, to_next_round: bool = True) -> None:
        """Begin the next turn, unless someone is still to end this one."""
        self.end([one for one in acting(self.fight.places) if not self._has_turn(one)])
        places, passed = order.next_turn(self.fight.places, self._has_turn)
        self.arrange(places)
        self.end(passed)
        if to_next_round and not acting(places):
            self._next_round()
            self.go_on(to_next_round=False)

    def store(self, *, may_go_back: bool = False) -> Turned:
        was, fight, scene = self._before, self.fight, self.scene
        undo_id = changes.store(scene, [*self._appliers.values()]).undo_id
        if may_go_back:
            earlier = Earlier(was.round, was.places, undo_id)
            fight = replace(fight, earlier=[*was.earlier, earlier][-TURNS_BACK:])
        begun = set(acting(fight.places)) - set(acting(was.places) * (fight.round == was.round))
        # Of a side, the others' buttons stay good while the turn is theirs.
        is_new = not set(acting(fight.places)) - begun
        fights.save(scene.ledger, replace(fight, turn=was.turn + is_new))
        next_up = [one for one in self.characters if one.id in begun]
        return Turned(self.board, notices.next_up(scene, self.board, next_up), self._news)

    def _has_turn(self, character_id: int) -> bool:
        return character_id in self.present and self.present[character_id].has_turn

    def _applier(self, character: Character) -> CharacterApplier:
        if character.id not in self._appliers:
            self._appliers[character.id] = CharacterApplier(
                self.scene, character, Meant.UNSAID, named=self._named
            )
        return self._appliers[character.id]

    def _next_round(self) -> None:
        later = []
        for one in self.characters:
            play = ruleset_of(one.sheet.rules).play
            for wait in play.waits[:1]:
                if wait.suits(one.sheet):
                    (applier := self._applier(one)).play(wait)
                    later.append(now := applier.character)
                    left = play.trackers.of
                    if left(now.sheet) != left(one.sheet) and not one.hidden:
                        self._news.append((now, applier.lines[-1].words))
        for fighter in fighters.of_each(self.scene.ledger, later, pools=False):
            self.present[fighter.character.id] = fighter
        fight = self.fight
        places = at_stage(fight.places, fight.ids, Stage.TO_COME)
        if fight.reroll:
            everyone = sorted(self.characters, key=lambda one: one.id)
            places = initiative.rolled_order(self.scene, self.board, fight, everyone, {})
        self.fight = replace(fight, round=fight.round + 1, places=places)


def running(scene: Scene, board_id: int) -> Fight:
    fight = fights.get(scene.ledger, board_id)
    if not (fight and fight.running):
        raise Refusal("That fight is over.", advice="/fight shows any that is on.")
    return fight


def to_show(scene: Scene, campaign_id: int) -> FightBoard | None:
    """The campaign's fight as everyone may see it, if one is on."""
    if not (fight := fights.running(scene.ledger, campaign_id)):
        return None
    return board_state.fight_board(scene.ledger, board_state.by_id(scene, fight.board_id), fight)


def own_fighters(scene: Scene, board_id: int) -> list[Character]:
    """The actor's characters whose turn it is, or else all that they have in the fight."""
    turning = _Turning(scene, running(scene, board_id))
    own = [one for one in turning.characters if _plays(scene, one)]
    now = acting(turning.fight.places)
    if not own:
        raise Refusal("You have no character in this fight. Ask the referee to add yours.")
    return [one for one in own if one.id in now] or own


def begin(scene: Scene, fight: Fight, everyone: Sequence[Character], places: Order) -> None:
    """Give an empty fight its order, and begin the first turn."""
    turning = _Turning(scene, fight)
    turning.admit(everyone)
    turning.arrange(places)
    turning.go_on(to_next_round=False)
    turning.store()


def end_turn_at_board(scene: Scene, click: Click, turn: int) -> Turned:
    return end_turn(scene, board_state.clicked(scene, click).id, turn)


def end_turn(scene: Scene, board_id: int, turn: int) -> Turned:
    """End the actor's part of a turn. A referee who has none in it ends it for everyone."""
    fight = running(scene, board_id)
    if turn != fight.turn:
        raise TurnIsOver(fight.campaign_id)
    turning = _Turning(scene, fight)
    waiting = [
        turning.present[one].character for one in acting(fight.places) if one in turning.present
    ]
    own = [one for one in waiting if _plays(scene, one)]
    # Anyone moves on from one who has gone, but only those in the fight let a whole round pass.
    is_in_it = any(_plays(scene, one) for one in turning.characters)
    is_empty = not waiting and (is_in_it or bool(acting(fight.places)))
    if not (own or is_empty or scene.referees(fight.campaign_id)):
        whom = listed(first_few([one.called for one in waiting], _NAMED)) or "the referee"
        raise Refusal(f"The fight is waiting for {whom}. Only they or a referee can end the turn.")
    scene.require_here(fight.campaign_id)
    turning.end([one.id for one in own or waiting])
    turning.go_on()
    return turning.store(may_go_back=True)


def moment_of(fight: Fight) -> int:
    """A number that changes with each End turn, even within a side's turn."""
    return fingerprint(repr((fight.turn, acting(fight.places))))


def go_back(scene: Scene, board_id: int, seen: int) -> Turned:
    """Take back the last End turn, and what it did to those who have not changed since."""
    fight = _refereed(scene, board_id)
    if seen != moment_of(fight) or not fight.earlier:
        raise Refusal("The turn has changed since, so nothing was taken back. Tap Refresh.")
    *others, last = fight.earlier
    stuck = undoing.undo_what_can_be(scene, last.undo_id) if last.undo_id else []
    turning = _Turning(scene, fight)
    old = {one.character_id: one for one in last.places}
    places = [one._replace(stage=old.get(one.character_id, one).stage) for one in fight.places]
    if last.round != fight.round and fight.reroll:
        places = [one for one in last.places if one.character_id in fight.ids]
        places += (one for one in fight.places if one.character_id not in old)
    if last.round == fight.round:
        places = at_stage(places, set(acting(places)) - old.keys(), Stage.TO_COME)
    else:
        places = at_stage(places, fight.ids.keys() - old.keys(), Stage.DONE)
    turning.fight = replace(fight, round=last.round, places=places, earlier=others)
    words = "Has changed since, so its conditions and wounds were not put back."
    kept = [(one, words) for one in stuck]
    return replace(turning.store(), news=kept)


def move(scene: Scene, board_id: int, character_id: int, to: str) -> Turned:
    """Put someone before the one with that id, or last; on that side; or their side first."""
    turning = _Turning(scene, _refereed(scene, board_id))
    places = turning.fight.places
    sides = {one.character_id: one.side for one in places}
    if character_id not in sides or (to.isdecimal() and int(to) not in sides):
        raise Refusal("One of those has left the fight, so nobody was moved. Tap Back.")
    if not sides[character_id]:
        places = order.moved(places, character_id, int(to) if to.isdecimal() else None)
    elif to in (order.PLAYERS, order.NPCS, *sides.values()):
        places = order.with_side(places, character_id, to)
    else:
        places = order.by_sides(places, [sides[character_id], *sides.values()])
    turning.arrange(at_stage(places, acting(places), Stage.TO_COME))
    turning.go_on()
    return turning.store()


def set_reroll(scene: Scene, board_id: int, reroll: bool) -> int:
    """Have initiative rolled each round, or not. Returns the fight's campaign."""
    fights.save(scene.ledger, fight := replace(_refereed(scene, board_id), reroll=reroll))
    return fight.campaign_id


def join(scene: Scene, fight: Fight, found: Iterable[Character]) -> Turned:
    """Add latecomers, each by its initiative or to its side. Callers check rights."""
    scene.require_here(fight.campaign_id)
    turning = _Turning(scene, fight)
    new = list({one.id: one for one in found if one.id not in turning.present}.values())
    require_room(len(turning.present) + len(new))
    # Those who are out of play make room.
    places = [one for one in fight.places if one.character_id in turning.present]
    for place in initiative.late_places(scene, turning.board, fight, new, turning.characters):
        places = order.joined(places, place, fight.lowest)
    turning.admit(new)
    turning.arrange(places)
    turning.go_on(to_next_round=False)
    return turning.store()


def leave(scene: Scene, fight: Fight, ids: Sequence[int]) -> Turned:
    """Take some out of the order. Callers check rights."""
    scene.require_here(fight.campaign_id)
    turning = _Turning(scene, fight)
    turning.present = {key: one for key, one in turning.present.items() if key not in ids}
    turning.arrange([one for one in fight.places if one.character_id not in ids])
    turning.go_on(to_next_round=bool(acting(fight.places)))
    return turning.store()


def pass_on(scene: Scene, campaign_id: int) -> Turned | None:
    """Begin the next turn, if all whose turn it was are out of play. Callers check rights."""
    if not (fight := fights.running(scene.ledger, campaign_id)) or not acting(fight.places):
        return None
    return None if fighters.in_play(scene.ledger, acting(fight.places)) else leave(scene, fight, ())


def require_room(count: int) -> None:
    if count > ORDER_LIMIT:
        raise Refusal(
            f"An order holds {ORDER_LIMIT} characters, and that would make {count}. "
            "Take some out, under Add or remove."
        )


def _refereed(scene: Scene, board_id: int) -> Fight:
    fight = running(scene, board_id)
    scene.require_referee(fight.campaign_id, "run a fight")
    scene.require_here(fight.campaign_id)
    return fight


def _plays(scene: Scene, character: Character) -> bool:
    if character.npc:
        return scene.referees(character.campaign_id)
    return character.owner_id == scene.actor.id
