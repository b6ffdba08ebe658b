"""The shared sets at a group roll: rolling one, closing the rolling, and starting from one."""

from dataclasses import replace

from bot.game.group import state
from bot.game.group.state import Click, GroupRollBoard
from bot.game.scene import Player, Scene
from dice.character.sheet import Rules
from dice.creation import sharing
from dice.creation.sharing import Share
from dice.errors import Refusal
from dice.rulesets import ruleset_of
from storage.records import seats, shared_sets
from storage.records.boards import Board
from storage.records.drafts import Draft
from storage.records.seats import Terms
from storage.records.shared_sets import SetSource, SharedSet


def roll(scene: Scene, board: Board, rules: Rules, player: Player) -> SharedSet:
    """Roll a set in the player's name, and put it on the board."""
    scene.remember(player)
    rolled = sharing.roll_set(ruleset_of(rules), rules, scene.dice)
    for_them = player.id != scene.actor.id
    set_id = shared_sets.add(scene.ledger, board.id, player.id, rolled, by_referee=for_them)
    shown = rolled.shown
    return SharedSet(set_id, player.id, player.name, shown.scores, shown.total, for_them)


def of_player(scene: Scene, board: Board, player_id: int) -> SharedSet | None:
    every = shared_sets.at(scene.ledger, board.id)
    return next((one for one in every if one.player_id == player_id), None)


def on_offer(scene: Scene, board: Board) -> list[SharedSet]:
    if found := shared_sets.at(scene.ledger, board.id):
        return found
    raise Refusal("Nobody rolled a set at this board. Ask the referee to reopen it.")


def starting_from(
    scene: Scene, board: Board, terms: Terms, draft: Draft, set_id: int | None
) -> Draft:
    """The new draft with a copy of a set's dice. Without `set_id`, it takes the highest."""
    assert terms.share
    taken = next((one for one in on_offer(scene, board) if set_id in (None, one.id)), None)
    if taken is None:
        raise Refusal("That set is not on this board. Tap Take a set to see those that are.")
    log = shared_sets.log_of(scene.ledger, board.id, taken.id)
    if not sharing.replays(ruleset_of(terms.rules), terms.rules, log):
        raise Refusal(
            "This method has changed since that set was rolled. The referee can call a new board."
        )
    if terms.share is Share.ANY_SET and not terms.rolling_closed:
        # Closing the board closed the rolling, and reopening it must not now bring that back.
        seats.set_rolling_closed(scene.ledger, board.id, True)
    return replace(
        draft, log=log, source=SetSource(terms.share, taken.player_id, taken.player_name)
    )


def close_rolling(scene: Scene, click: Click) -> Board:
    return set_rolling_closed(scene, state.clicked(scene, click).id, True).board


def set_rolling_closed(scene: Scene, board_id: int, closed: bool) -> GroupRollBoard:
    """End the rolling of sets, so that they can be taken; or go back to it while none has been."""
    found = state.review(scene, board_id)
    if not isinstance(found, GroupRollBoard) or found.terms.share is not Share.ANY_SET:
        raise Refusal("Nobody rolls a set at that board. Use its own buttons.")
    if closed and not found.sets:
        raise Refusal("Nobody has rolled a set yet, so there would be none to take. Wait for one.")
    if not closed and found.any_taken:
        raise Refusal("A set has been taken, so the rolling stays closed. Latecomers take one too.")
    seats.set_rolling_closed(scene.ledger, board_id, closed)
    return replace(found, terms=replace(found.terms, rolling_closed=closed))
