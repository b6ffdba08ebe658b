"""What group rolls, checks and fights share: a board that is posted, closed and posted again."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.game.characters import fighters, party
from bot.game.characters.fighters import Seen
from bot.game.scene import Player, Scene
from dice.creation.sharing import Share
from dice.errors import Refusal
from dice.fights.order import Place, Stage
from storage.engine.ledger import Ledger
from storage.records import boards, checks, erased_counts, fights, seats, shared_sets
from storage.records.boards import Board
from storage.records.characters import Character
from storage.records.checks import Check, Turn
from storage.records.drafts import State
from storage.records.fights import Fight
from storage.records.seats import Seat, Terms
from storage.records.shared_sets import SharedSet

PLAYER_LIMIT = 100
NOT_A_GROUP_ROLL = "That board is a check, not a group roll. Use its own buttons."
HAD_A_ROLL = "You have had your roll at this board. Ask the referee for another try."
_LATEST = 25


@dataclass(frozen=True)
class GroupRollBoard:
    """All that a group roll's board shows: its terms, its seats and any shared sets."""

    board: Board
    terms: Terms
    seats: list[Seat]
    sets: Sequence[SharedSet]
    party: Sequence[Character] = ()
    """The campaign's party as it now is, once the board is closed."""

    @property
    def rolling(self) -> bool:
        return rolling_sets(self.board, self.terms)

    @property
    def any_taken(self) -> bool:
        return any(seat.has_rolled or seat.tries > 1 for seat in self.seats)

    @property
    def not_begun(self) -> list[Seat]:
        """The seats that have yet to roll a set while sets are rolled, or else a character."""
        done = {one.player_id for one in self.sets} if self.rolling else set()
        return [seat for seat in self.seats if not seat.has_rolled and seat.player_id not in done]


@dataclass(frozen=True)
class CheckBoard:
    """All that a check's board shows: the check and each character's turn."""

    board: Board
    check: Check
    turns: list[Turn]

    @property
    def gives_order(self) -> bool:
        """Whether anyone may see its totals, and it has no target."""
        has_target = any(one in self.check.expression for one in (" >", " <", " = "))
        return not (
            self.check.secret or has_target or any(t.passed is not None for t in self.turns)
        )


@dataclass(frozen=True)
class FightBoard:
    """All that a fight's board shows: each place whose character is in play."""

    board: Board
    fight: Fight
    order: list[tuple[Place, Seen]]

    @property
    def acting(self) -> list[Seen]:
        return [one for place, one in self.order if place.stage == Stage.ACTING]


BoardState = GroupRollBoard | CheckBoard | FightBoard
"""All that a board shows."""


@dataclass(frozen=True)
class Listing:
    """A board and what it is about, as one entry in a menu of boards."""

    board: Board
    about: Terms | Check


@dataclass(frozen=True)
class Invitees:
    """Whom a board is called for. By default it is everyone."""

    tonight: bool = False
    """Whether it expects tonight's players, where there are any."""
    listed: Sequence[Player] | None = None
    """The only players. It is empty where the referee has yet to pick them, or wants none."""
    role_id: int | None = None


@dataclass(frozen=True)
class Click:
    """A press on a board's own message. `in_live_thread` says that it can be edited again."""

    board_id: int
    message_id: int
    in_live_thread: bool


def rolling_sets(board: Board, terms: Terms) -> bool:
    """Whether the players are still rolling the sets from which they will choose."""
    return terms.share is Share.ANY_SET and not (terms.rolling_closed or board.closed)


@dataclass(frozen=True)
class Awaited:
    """Those whom a board waits for: players, and any role that it is open to.

    `listed` says that the board lists all whom it expects, so that it can tell when `all_rolled`.
    """

    player_ids: list[int]
    role_id: int | None
    listed: bool

    @property
    def all_rolled(self) -> bool:
        return self.listed and not self.player_ids


def awaited(board_state: BoardState) -> Awaited:
    """Who can still roll at a board and has not, or is still choosing."""
    is_open = not board_state.board.closed
    if isinstance(board_state, FightBoard):
        ids = [player_to_act(board_state.board, one.character) for one in board_state.acting]
        return Awaited(ids, None, listed=False)
    if isinstance(board_state, CheckBoard):
        turns = [turn for turn in board_state.turns if turn.player_id != checks.NO_PLAYER]
        able = [turn for turn in turns if not turn.unable]
        waiting = [turn.player_id for turn in able if is_open and not turn.has_rolled]
        role_id = board_state.check.role_id
        return Awaited(waiting, role_id, listed=bool(able) and role_id is None)
    terms, taken = board_state.terms, board_state.seats
    waiting = [
        seat.player_id
        for seat in (board_state.not_begun if board_state.rolling else taken)
        if (seat.state is State.OPEN if seat.has_rolled else is_open or seat.late)
    ]
    # A board that is open to everyone expects those whom it seated before they rolled.
    seated = any(not seat.has_rolled and seat.tries == 1 for seat in taken)
    expects = terms.listed or board_state.board.owes_notice or (seated and terms.role_id is None)
    return Awaited(waiting, terms.role_id, listed=expects and bool(taken))


def player_to_act(board: Board, character: Character) -> int:
    return board.referee_id if character.npc else character.owner_id


def fight_board(ledger: Ledger, board: Board, fight: Fight) -> FightBoard:
    places = {one.character_id: one for one in fight.places}
    seen = (fighters.as_seen(one, fight.most) for one in fighters.in_play(ledger, places))
    return FightBoard(board, fight, [(places[one.character.id], one) for one in seen])


def state_of(ledger: Ledger, board: Board, now: int) -> BoardState:
    if board.is_fight and (fight := fights.get(ledger, board.id)):
        return fight_board(ledger, board, fight)
    about = _about(ledger, board)
    if isinstance(about, Terms):
        sets = shared_sets.at(ledger, board.id) if about.share else ()
        members = party.tonight(ledger, board.campaign_id, now)[0] if board.closed else ()
        return GroupRollBoard(board, about, seats.at(ledger, board.id), sets, members)
    return CheckBoard(board, about, checks.turns(ledger, board.id))


def new_board(scene: Scene, invitees: Invitees) -> Board:
    scene.remember(scene.actor)
    board = Board(
        id=scene.ledger.next_id("boards"),
        campaign_id=scene.campaign_id,
        channel_id=scene.actor.channel_id,
        referee_id=scene.actor.id,
        referee_name=scene.actor.name,
        created_at=scene.now,
        for_tonight=invitees.tonight,
    )
    boards.add(scene.ledger, board)
    return board


def by_id(scene: Scene, board_id: int) -> Board:
    board = boards.get(scene.ledger, board_id)
    if board is None:
        raise Refusal("That board is no longer kept. Ask the referee to call another.")
    return board


def refereed(scene: Scene, board_id: int) -> Board:
    board = by_id(scene, board_id)
    scene.require_referee(board.campaign_id, "run its boards")
    return board


def review(scene: Scene, board_id: int) -> BoardState:
    """A board's state, for its referee alone: it holds the results of a secret check."""
    return state_of(scene.ledger, refereed(scene, board_id), scene.now)


def clicked(scene: Scene, click: Click) -> Board:
    board = by_id(scene, click.board_id)
    # Ids grow with time: the bot stopped between posting this message and noting where it is.
    unnoted = click.message_id > (board.message_id or 0)
    if unnoted or (board.lost and click.in_live_thread and click.message_id == board.message_id):
        boards.set_message(scene.ledger, board.id, scene.actor.channel_id, click.message_id, None)
        return by_id(scene, board.id)
    return board


def posted(scene: Scene, shown: Board, message_id: int) -> Board | None:
    """Store the message that now shows a board, and return the board as it was."""
    before = boards.get(scene.ledger, shown.id)
    boards.set_message(scene.ledger, shown.id, scene.actor.channel_id, message_id, shown.revision)
    return before


def close(scene: Scene, click: Click) -> Board:
    return set_closed(scene, clicked(scene, click).id, True)


def set_closed(scene: Scene, board_id: int, closed: bool) -> Board:
    """Close a board to more players, or reopen it. Those who are choosing may still finish."""
    refereed(scene, board_id)
    boards.set_closed(scene.ledger, board_id, closed)
    seats.end_late_rolls(scene.ledger, board_id)
    return by_id(scene, board_id)


def to_post_again(scene: Scene, board_id: int) -> BoardState:
    found = review(scene, board_id)
    if found.board.campaign_id != scene.campaign_id:
        raise Refusal(
            "That board belongs to a different campaign from this channel.",
            advice="In one of its own channels, use /campaign, then Boards.",
        )
    return found


def latest(scene: Scene, campaign_id: int) -> list[Listing]:
    scene.require_referee(campaign_id, "run its boards")
    found = boards.latest(scene.ledger, campaign_id, _LATEST)
    return [Listing(board, _about(scene.ledger, board)) for board in found]


def left_a_trace(scene: Scene, board: Board, player_id: int) -> bool:
    """Whether a player rolled at this board and then erased their data."""
    return erased_counts.count(scene.ledger, player_id, erased_counts.seat_at(board.id)) > 0


def require_room(players: int) -> None:
    if players > PLAYER_LIMIT:
        raise Refusal(
            f"A board holds {PLAYER_LIMIT} players, and that would make {players}. "
            "The referee can post a second one."
        )


def _about(ledger: Ledger, board: Board) -> Terms | Check:
    about = seats.terms_of(ledger, board.id) or checks.get(ledger, board.id)
    assert about, "A board is stored with its terms or its check"
    return about
