"""What a referee does for one seat at a group roll: roll for it, free it or remove it."""

from dataclasses import replace

from bot.game.campaigns import attempts
from bot.game.characters import changes
from bot.game.creation.drafts import begin, policy_of, progress_of, renewed, rule_of, save_step
from bot.game.group import state
from bot.game.group.group_roll import (
    PlayerAtBoard,
    draft_at,
    draft_of,
    place_of,
    seat_with_set,
    to_replace,
)
from bot.game.group.state import BoardState, GroupRollBoard
from bot.game.scene import Player, Scene
from dice import replay
from dice.errors import Refusal
from storage.records import drafts, players, seats
from storage.records.characters import Character
from storage.records.drafts import State
from storage.records.seats import Seat


def pick(scene: Scene, board_id: int, player: Player) -> PlayerAtBoard:
    # The buttons that follow carry only the player's id.
    scene.remember(player)
    return place(scene, board_id, player.id)


def place(scene: Scene, board_id: int, player_id: int) -> PlayerAtBoard:
    player = Player(id=player_id, name=players.name_of(scene.ledger, player_id))
    return place_of(scene, state.refereed(scene, board_id), player)


def still_to_roll(scene: Scene, board_id: int) -> GroupRollBoard:
    """The board, with only the seats of those who have not begun."""
    whole = state.review(scene, board_id)
    if not isinstance(whole, GroupRollBoard):
        raise Refusal(state.NOT_A_GROUP_ROLL)
    return replace(whole, seats=whole.not_begun)


def roll_set_for(scene: Scene, board_id: int, player_id: int) -> PlayerAtBoard:
    """Roll an absent player's set, unless they have one or the rolling has closed."""
    found = place(scene, board_id, player_id)
    if found.rolling and not found.own_set:
        seat_with_set(scene, found)
    return place(scene, board_id, player_id)


def roll_for(
    scene: Scene, board_id: int, player_id: int, tries: int, draft_id: int | None
) -> PlayerAtBoard:
    """Make an absent player's character, or finish the draft they left, by the prompts' advice.

    `tries` and `draft_id` are the seat as the referee saw it. If it has moved on, nothing is
    rolled: the player may have turned up.
    """
    found = place(scene, board_id, player_id)
    seat = found.seat
    if (seat.tries, seat.draft_id) != (tries, draft_id) or found.rolling:
        return found
    if not seat.has_rolled:
        progress = begin(scene, draft_at(scene, found))
    elif seat.state is State.OPEN and (left := draft_of(scene, seat)):
        progress = renewed(scene, progress_of(scene, left))
    else:
        return found
    policy = "" if progress.character else policy_of(progress.draft.rules)
    while progress.character is None:
        draft = progress.draft
        progress = save_step(
            scene, draft, replay.play_out(rule_of(scene, draft), scene.dice, log=draft.log)
        )
    made = [one for one in progress.made or [progress.character] if one not in seat.characters]
    for at, character in enumerate(made):
        deed = "Finished" if seat.has_rolled and at == 0 else "Rolled"
        words = f"{deed} by the referee for an absent player. {policy}"
        changes.commit(scene, character, "absent", words.strip())
    return place(scene, board_id, player_id)


def allow_new_try(scene: Scene, board_id: int, player_id: int, tries: int) -> PlayerAtBoard:
    """Free a player's seat for a new try.

    An open draft ends and a character retires, so nobody picks the better. A grant that the player
    holds past the limit is taken to be for this try, and is used up.
    """
    found = place(scene, board_id, player_id)
    seat = found.seat
    if seat.tries != tries or not seat.has_rolled:
        return found
    if seat.state is State.OPEN and (draft := draft_of(scene, seat)):
        drafts.save(scene.ledger, replace(draft, state=State.ABANDONED))
    for character in retired_by_new_try(seat):
        words = "Retired: the referee allowed a new try at the board."
        changes.commit(scene, replace(character, retired=True), "retire", words)
    scope = scene.ledger, found.board.campaign_id, player_id, found.terms.rules.ruleset
    for_death = not seat.batch and to_replace(scene, found) is not None
    if not (for_death or attempts.allowance_of(*scope).within_limit):
        attempts.use_grant(*scope)
    seats.renew(scene.ledger, board_id, player_id, late=found.board.closed, for_death=for_death)
    return place(scene, board_id, player_id)


def retired_by_new_try(seat: Seat) -> list[Character]:
    return [one for one in seat.characters if one.owner_id == seat.player_id and not one.retired]


def remove_player(scene: Scene, board_id: int, player_id: int) -> BoardState:
    found = place(scene, board_id, player_id)
    seat = found.seat
    if seat.has_rolled or seat.tries > 1 or found.own_set:
        raise Refusal(f"{seat.player_name} has already rolled at this board, so cannot be removed.")
    seats.remove(scene.ledger, board_id, player_id)
    return state.review(scene, board_id)
