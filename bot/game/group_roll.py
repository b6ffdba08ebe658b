"""A board: the referee fixes the rules, and each player gets one character by them."""

from dataclasses import dataclass, replace

from bot.game import rolling
from bot.game.house_rules import Wish, rules_for
from bot.game.rolling import Progress
from bot.game.scene import Scene
from dice.errors import Refusal
from storage import boards, drafts
from storage.boards import Board, Seat
from storage.ledger import Ledger

SEAT_LIMIT = 100


@dataclass(frozen=True)
class Seating:
    board: Board
    seats: list[Seat]


def seating(ledger: Ledger, board_id: int) -> Seating | None:
    board = boards.get(ledger, board_id)
    return Seating(board, boards.seats(ledger, board_id)) if board else None


def call(scene: Scene, wish: Wish) -> Seating:
    scene.require_referee(scene.campaign_id, "call a group roll")
    scene.remember(scene.actor)
    board = Board(
        id=scene.ledger.next_id("boards"),
        campaign_id=scene.campaign_id,
        channel_id=scene.actor.channel_id,
        referee_id=scene.actor.id,
        referee_name=scene.actor.name,
        rules=rules_for(scene, wish),
        created_at=scene.now,
    )
    boards.add(scene.ledger, board)
    return Seating(board, [])


def posted(scene: Scene, board_id: int, message_id: int) -> None:
    boards.set_message(scene.ledger, board_id, message_id)


def take_seat(scene: Scene, board_id: int, message_id: int) -> Progress:
    """Roll at the board, or return to what the player already has there."""
    board = _board(scene, board_id, message_id)
    draft_id = boards.draft_at(scene.ledger, board_id, scene.actor.id)
    if draft_id and (draft := drafts.get(scene.ledger, draft_id)):
        return replace(rolling.progress_of(scene, draft), resumed=True)
    if board.closed:
        raise Refusal("This group roll is closed. Ask the referee for a seat.")
    if boards.seat_count(scene.ledger, board_id) >= SEAT_LIMIT:
        raise Refusal(f"This board is full at {SEAT_LIMIT} players. Ask the referee for another.")
    draft = rolling.new_draft(scene, board.campaign_id, scene.actor, board.rules)
    return rolling.begin(scene, replace(draft, board_id=board_id))


def close(scene: Scene, board_id: int, message_id: int) -> None:
    """Take no more players. Those who are choosing keep their dice and may finish."""
    board = _board(scene, board_id, message_id)
    scene.require_referee(board.campaign_id, "close a group roll")
    boards.set_closed(scene.ledger, board_id, True)


def _board(scene: Scene, board_id: int, message_id: int) -> Board:
    board = boards.get(scene.ledger, board_id)
    if board is None:
        raise Refusal("That group roll is no longer kept. Ask the referee to call another.")
    if board.message_id is None:
        # The bot stopped between posting the board and noting where it is.
        boards.set_message(scene.ledger, board_id, message_id)
    return board
