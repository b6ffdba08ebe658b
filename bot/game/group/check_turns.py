"""Who has a turn at a check: which players, which of their characters, and which NPCs."""

from collections.abc import Sequence
from itertools import count

from bot.game.characters import party
from bot.game.fights import roster
from bot.game.group import state
from bot.game.group.state import Invitees
from bot.game.scene import Player, Scene
from dice.errors import Refusal
from storage.records import attendance, characters, checks
from storage.records.boards import Board
from storage.records.characters import Character
from storage.records.checks import NO_PLAYER, Check, OpenTo, Turn

Waiting = list[tuple[Turn, Character | None]]
"""Turns that are still to be rolled, each with the character that is to roll it."""


def party_for(scene: Scene, invitees: Invitees) -> tuple[OpenTo, list[Character]]:
    """Who may join a new check, and the players' characters that it may be for."""
    members = party.members(scene, scene.campaign_id)
    if invitees.listed is not None:
        ids = {player.id for player in invitees.listed}
        return OpenTo.LISTED, [one for one in members if one.owner_id in ids or not ids]
    tonight = attendance.get(scene.ledger, scene.campaign_id, scene.now)
    if not (tonight and invitees.tonight):
        return OpenTo.ALL, members
    return OpenTo.TONIGHT, [one for one in members if one.owner_id in tonight.players]


def find_npcs(scene: Scene, typed: str) -> list[Character]:
    """The campaign's NPCs in play that the text names, each once."""
    found = roster.find_all(scene, scene.campaign_id, typed, only_npcs=True)
    if played := [one for one in found if not one.npc]:
        raise Refusal(f"{played[0].called} is not an NPC. Choose players with open-to.")
    npcs = {npc.id: npc for npc in found}
    require_room(len(npcs))
    return list(npcs.values())


def seat(scene: Scene, board: Board, members: Sequence[Character]) -> None:
    """Give each of these characters a turn at a new check."""
    places = {member.owner_id: count() for member in members} | {NO_PLAYER: count()}
    for member in members:
        player_id = NO_PLAYER if member.npc else member.owner_id
        turn = _turn(Player(id=player_id, name=member.owner_name), next(places[player_id]), member)
        checks.save_turn(scene.ledger, board.id, turn)


def seat_players(scene: Scene, board: Board, players: Sequence[Player]) -> None:
    """List those of these players who are not listed, each with their characters in play."""
    for player in players:
        if not checks.turns_of(scene.ledger, board.id, player.id):
            scene.remember(player)
            for turn, _ in waiting_of(scene, board, player):
                checks.save_turn(scene.ledger, board.id, turn)


def waiting_of(scene: Scene, board: Board, player: Player) -> Waiting:
    """A player's turns that are still to roll, matched to the characters that they play now.

    Turns left without a character are removed. Once one is rolled their number cannot grow, or
    changing character would give another roll.
    """
    turns = checks.turns_of(scene.ledger, board.id, player.id)
    rolled = [turn for turn in turns if turn.has_rolled]
    listed = [turn for turn in turns if not turn.has_rolled]
    done, expected = ({turn.character_id for turn in some} for some in (rolled, listed))
    playing = party.of_player(scene, board.campaign_id, player.id)
    free = sorted((c for c in playing if c.id not in done), key=lambda c: c.id not in expected)
    to_roll: Sequence[Character | None] = free[: len(listed)] if rolled else [*free] or [None]
    if (more := len(to_roll) - len(listed)) > 0:
        require_room(checks.turn_count(scene.ledger, board.id) + more)
    for turn in listed[len(to_roll) :]:
        checks.remove_turn(scene.ledger, board.id, turn)
    after = max((turn.place for turn in turns), default=-1) + 1
    places = [*(turn.place for turn in listed), *range(after, after + more)]
    return [(_turn(player, at, one), one) for at, one in zip(places, to_roll, strict=False)]


def waiting_npc(scene: Scene, board: Board, turn: Turn) -> Waiting:
    """An NPC's turn, which is removed if the NPC is no longer in play."""
    npc = characters.get(scene.ledger, turn.character_id or 0)
    if npc and not npc.retired:
        return [(turn, npc)]
    checks.remove_turn(scene.ledger, board.id, turn)
    return []


def require_welcome(scene: Scene, board: Board, check: Check) -> None:
    """Refuse an actor whom the check neither lists nor is open to."""
    state.require_no_trace(scene, board)
    tonight = attendance.get(scene.ledger, board.campaign_id, scene.now)
    if check.open_to is OpenTo.LISTED:
        whom = "the players it lists"
    elif check.open_to is OpenTo.TONIGHT and tonight and scene.actor.id not in tonight.players:
        whom = "those playing tonight"
    elif check.role_id not in (None, *scene.actor.role_ids):
        whom = "the role it names"
    else:
        return
    raise Refusal(f"This check is for {whom}. Ask the referee to add you.")


def require_room(turns: int) -> None:
    if turns > state.PLAYER_LIMIT:
        raise Refusal(
            f"A check holds {state.PLAYER_LIMIT} players' characters and NPCs in all, and that "
            "would make more. The referee can call it for fewer, or call a second one."
        )


def _turn(player: Player, place: int, character: Character | None) -> Turn:
    return Turn(
        player_id=player.id,
        player_name=player.name,
        place=place,
        character_id=character.id if character else None,
        character_name=character.name if character else None,
        npc_name=character.called if character and character.npc else None,
        hidden=bool(character and character.hidden),
    )
