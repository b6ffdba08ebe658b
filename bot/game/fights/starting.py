"""Starting a fight: from its referee's view, or from a check that has been rolled."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from bot.game.characters import changes
from bot.game.fights import initiative, state, turns
from bot.game.group import state as board_state
from bot.game.group.state import BoardState, CheckBoard, Click, Invitees
from bot.game.scene import Scene
from dice.errors import Offer, Refusal
from dice.fights.initiative import is_initiative
from dice.fights.order import NPCS, PLAYERS, Place, by_sides
from storage.records import boards, fights
from storage.records.characters import Character
from storage.records.fights import Fight


class Way(StrEnum):
    """How a fight's order comes about. The values stand in buttons."""

    USUAL = "usual"
    EACH = "each"
    SIDES = "sides"
    PLAYERS_FIRST = "players"
    NPCS_FIRST = "npcs"


def start(scene: Scene, campaign_id: int, way: Way) -> BoardState:
    _require_ready(scene, campaign_id)
    return _start(scene, state.everyone_in(scene, campaign_id), way)


def start_from_check(scene: Scene, click: Click) -> BoardState:
    """Start with a check's totals, and close it. Those who have not rolled it do so now."""
    board = board_state.clicked(scene, click)
    _require_ready(scene, board.campaign_id)
    shown = board_state.review(scene, board.id)
    if not (isinstance(shown, CheckBoard) and shown.gives_order):
        raise Refusal("That check gives no order.", advice="Start the fight from /fight.")
    ids = dict.fromkeys(filter(None, (turn.character_id for turn in shown.turns)))
    listed = changes.in_play(scene, ids)
    # A check that names some players leaves the others out.
    has_players = any(not one.npc for one in listed)
    others = state.everyone_in(scene, board.campaign_id)
    joining = [one for one in others if one.id not in ids and (one.npc or not has_players)]
    boards.set_closed(scene.ledger, board.id, True)
    totals = {
        t.character_id: t.total for t in shown.turns if t.character_id and t.total is not None
    }
    return _start(scene, [*listed, *joining], Way.EACH, shown.check.expression, totals)


def _require_ready(scene: Scene, campaign_id: int) -> None:
    scene.require_referee(campaign_id, "start a fight")
    scene.require_here(campaign_id)
    scene.require_running(campaign_id)
    if running := fights.running(scene.ledger, campaign_id):
        raise Refusal(
            f"A fight is on already, in round {running.round}. To start another, end it first.",
            offers=[Offer("Open it", "fight", (campaign_id,))],
        )


def _start(
    scene: Scene,
    everyone: Sequence[Character],
    way: Way,
    called: str = "",
    totals: Mapping[int, int] | None = None,
) -> BoardState:
    if not everyone:
        raise Refusal("Nobody with a character is in the fight.", advice="Add NPCs with /fight.")
    turns.require_room(len(everyone))
    game = initiative.game_of(scene, scene.campaign_id, everyone)
    if way is Way.USUAL:
        way = Way.SIDES if initiative.goes_by_sides(game, everyone) else Way.EACH
    first = {Way.PLAYERS_FIRST: (PLAYERS, NPCS), Way.NPCS_FIRST: (NPCS, PLAYERS)}.get(way)
    board = board_state.new_board(scene, Invitees())
    fight = Fight(
        board_id=board.id,
        campaign_id=board.campaign_id,
        by_sides=way is not Way.EACH,
        called="" if is_initiative(called) else called,
        reroll=game.play.fight.reroll and not first,
        lowest=game.play.fight.lowest and not first,
    )
    if first:
        order = by_sides((Place(one.id, side=initiative.side_of(one)) for one in everyone), first)
    else:
        order = initiative.rolled_order(scene, board, fight, everyone, totals or {})
    fights.add(scene.ledger, fight)
    turns.begin(scene, fight, everyone, order)
    return board_state.review(scene, board.id)
