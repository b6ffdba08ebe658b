"""Who is pinged, and when. Every list of people to ping is made here, from the records."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.game.group import following, state
from bot.game.group.state import BoardState, Click
from bot.game.scene import Scene
from dice.errors import Offer, Refusal
from dice.wording import counted
from storage.admin.erasure import NOBODY
from storage.engine.ledger import Ledger
from storage.records import boards, campaigns, notices
from storage.records.boards import Board
from storage.records.characters import Character

NUDGE_MINUTES = 15
_BOARDS_AWAITED = 25


@dataclass(frozen=True)
class Audience:
    """Those whom a notice is for. `quiet` counts the others, who have turned pings off."""

    player_ids: tuple[int, ...] = ()
    quiet: int = 0
    role_id: int | None = None


def set_pings(scene: Scene, campaign_id: int, on: bool) -> None:
    """Turn the campaign's notices on or off, for its latest boards that are still waiting too."""
    scene.require_here(campaign_id)
    scene.require_referee(campaign_id, "turn notices on or off")
    ledger = scene.ledger
    scene.remember(scene.actor)
    settings = replace(notices.settings_of(ledger, campaign_id), pings=on, set_by=scene.actor.id)
    notices.save_settings(ledger, campaign_id, settings)
    if not on:
        boards.cancel_last_notices(ledger, campaign_id)
        return
    for board in boards.latest(ledger, campaign_id, _BOARDS_AWAITED):
        _await_players(scene, board)


def set_quiet(scene: Scene, quiet: bool) -> None:
    """Turn the actor's own pings off or on, in this server."""
    if quiet:
        scene.remember(scene.actor)
    notices.set_quiet(scene.ledger, scene.actor.id, quiet)


def first_call(scene: Scene, board_id: int) -> Audience:
    """Those to ping for a board that has just been posted."""
    board = state.refereed(scene, board_id)
    if not board.notices:
        return Audience()
    awaited = _await_players(scene, board)
    return _audience(scene.ledger, awaited.player_ids, scene.actor.id, awaited.role_id)


def next_up(scene: Scene, board: Board, characters: Iterable[Character]) -> Audience:
    """Those to ping as these characters' turn begins. An NPC's is the referee's."""
    ids = [state.player_to_act(board, one) for one in characters if board.notices]
    return _audience(scene.ledger, ids, scene.actor.id)


def nudge_from_board(scene: Scene, click: Click) -> tuple[Board, Audience]:
    return nudge(scene, state.clicked(scene, click).id)


def nudge(scene: Scene, board_id: int) -> tuple[Board, Audience]:
    """Use up a board's nudge. Return the board as it was, and those to ping.

    A role is left out, since those of it who have rolled would be pinged too.
    """
    board = state.refereed(scene, board_id)
    if not board.notices:
        raise Refusal(
            "Notices are off in this campaign, so nobody was nudged. With them on, each board "
            "pings those it waits for, and its referee once all have rolled.",
            offers=[Offer("Turn on and nudge", "nudge-on", (board.id,))],
        )
    following.follow(scene, [board])
    awaited = _await_players(scene, board)
    audience = _audience(scene.ledger, awaited.player_ids, scene.actor.id)
    if not audience.player_ids:
        raise Refusal(
            "Nobody was nudged: those it waits for have turned pings off."
            if audience.quiet
            else "Nobody was nudged: this board is waiting for no other player."
        )
    if board.nudged_at and (wait := board.nudged_at + NUDGE_MINUTES * 60 - scene.now) > 0:
        raise Refusal(
            f"A board nudges at most once in {NUDGE_MINUTES} minutes. "
            f"Try again in {counted(-(-wait // 60), 'minute')}."
        )
    boards.set_nudged(scene.ledger, board.id, scene.now)
    return board, audience


def return_nudge(scene: Scene, before: Board) -> None:
    """Give back a nudge that Discord did not take."""
    boards.set_nudged(scene.ledger, before.id, before.nudged_at)


def last_notice_is_due(board_state: BoardState) -> bool:
    """Whether everyone has rolled, and the board's referee has yet to hear of it."""
    board = board_state.board
    # Closing a board ends the wait, but not because everyone has rolled.
    as_if_open = replace(board_state, board=replace(board, closed=False))
    return board.owes_notice and state.awaited(as_if_open).all_rolled


def caller_of(ledger: Ledger, board: Board) -> Audience:
    return _audience(ledger, [board.referee_id], NOBODY)


def approvers(scene: Scene, campaign_id: int) -> Audience:
    """Those to ping for a transfer that waits.

    Members with Manage Server cannot be listed, so the one who turned notices on stands for them.
    """
    settings = notices.settings_of(scene.ledger, campaign_id)
    if not settings.pings:
        return Audience()
    named = campaigns.named_referees(scene.ledger, campaign_id)
    role_id = campaigns.get(scene.ledger, campaign_id).referee_role_id
    return _audience(scene.ledger, named or [settings.set_by], scene.actor.id, role_id)


def _await_players(scene: Scene, board: Board) -> state.Awaited:
    """Those whom a board waits for. If they are all that it expects, its referee is owed word."""
    awaited = state.awaited(state.state_of(scene.ledger, board, scene.now))
    if board.notices and awaited.player_ids and awaited.listed:
        boards.owe_last_notice(scene.ledger, board.id)
    return awaited


def _audience(
    ledger: Ledger, player_ids: Iterable[int], actor_id: int, role_id: int | None = None
) -> Audience:
    others = [one for one in dict.fromkeys(player_ids) if one not in (actor_id, NOBODY)]
    willing = tuple(one for one in others if not notices.is_quiet(ledger, one))
    return Audience(willing, len(others) - len(willing), role_id)
