"""Keeping a campaign's latest boards true to its party, and to who is playing tonight."""

from collections.abc import Collection
from dataclasses import replace
from itertools import groupby

from bot.game.characters import fighters
from bot.game.group import check_turns, state
from bot.game.group.state import BoardState
from bot.game.scene import Scene
from storage.records import attendance, boards, characters, checks, fights, seats
from storage.records.boards import Board
from storage.records.checks import NO_PLAYER, OpenTo


def follow_characters(scene: Scene) -> None:
    """End a transaction: have the boards follow the players whose characters it changed."""
    for campaign_id, keys in groupby(sorted(scene.ledger.changed_players), lambda key: key[0]):
        latest = boards.following(scene.ledger, campaign_id, scene.now)
        follow(scene, latest, [player_id for _, player_id in keys])
    ledger = scene.ledger
    for campaign_id in sorted(ledger.changed_campaigns):
        if fight := fights.running(ledger, campaign_id):
            changed = fight.ids.keys() & (ledger.changed_characters | ledger.outdated_sheets)
            if changed:
                hidden = characters.hidden_among(ledger, changed)
                most = fighters.most_of(fighters.in_play(ledger, hidden), fight.most)
                fights.save(ledger, replace(fight, most=most))


def follow(scene: Scene, some: list[Board], player_ids: Collection[int] | None = None) -> None:
    """Bring some of one campaign's boards up to date, for these players or for all."""
    here = None
    for board in some:
        if board.closed and not (board.is_check or board.is_fight):
            # It tells of the party.
            boards.touch(scene.ledger, board.id)
        elif not board.closed and board.is_check and (check := checks.get(scene.ledger, board.id)):
            here = here or check_turns.present(scene, board.campaign_id, player_ids)
            check_turns.follow(scene, board, check, here)


def set_closed(scene: Scene, board_id: int, closed: bool) -> BoardState:
    """Close a board, or reopen it for the party as that now is."""
    follow(scene, [state.set_closed(scene, board_id, closed)])
    return state.review(scene, board_id)


def follow_tonight(scene: Scene, campaign_id: int, before: Collection[int]) -> None:
    """Have the boards wait for tonight's players. `before` were those, if any were named."""
    evening = attendance.get(scene.ledger, campaign_id, scene.now)
    tonight = evening.players if evening else {}

    def has_gone(player_id: int) -> bool:
        # One whom the referee added by hand was never among them, and stays.
        return bool(tonight) and player_id not in tonight and (player_id in before or not before)

    latest = boards.following(scene.ledger, campaign_id, scene.now)
    for board in (one for one in latest if one.for_tonight and not one.closed):
        shown = state.state_of(scene.ledger, board, scene.now)
        if isinstance(shown, state.CheckBoard):
            checks.set_open_to(scene.ledger, board.id, OpenTo.TONIGHT if tonight else OpenTo.ALL)
            for turn in shown.turns:
                if not turn.has_rolled and turn.player_id != NO_PLAYER and has_gone(turn.player_id):
                    checks.remove_turn(scene.ledger, board.id, turn)
            continue
        assert isinstance(shown, state.GroupRollBoard)
        rolled_sets = {one.player_id for one in shown.sets}
        for seat in shown.not_begun:
            if seat.tries == 1 and seat.player_id not in rolled_sets and has_gone(seat.player_id):
                seats.remove(scene.ledger, board.id, seat.player_id)
        seated = {*before, *(seat.player_id for seat in shown.seats)}
        new = [x for x in tonight if x not in seated and not state.left_a_trace(scene, board, x)]
        for player_id in new[: state.PLAYER_LIMIT - seats.count(scene.ledger, board.id)]:
            seats.reserve(scene.ledger, board.id, player_id, late=False)
    follow(scene, latest)
