"""Who has a turn at a check: which players, which of their characters, and which NPCs."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, groupby

from bot.game.characters import party, several, statuses
from bot.game.group import state
from bot.game.group.state import Invitees
from bot.game.scene import Player, Scene
from dice.errors import Refusal
from storage.records import attendance, characters, checks
from storage.records.boards import Board
from storage.records.characters import Character
from storage.records.checks import NO_PLAYER, Check, OpenTo, Turn
from storage.records.search import Scope

Waiting = list[tuple[Turn, Character | None]]
"""Turns that are still to be rolled, each with the character that is to roll it."""


@dataclass(frozen=True)
class Present:
    """What some players have in play and how each character stands, and tonight's players."""

    playing: dict[int, list[Character]]
    incapacities: dict[int, str]
    tonight: dict[int, str]
    player_ids: Collection[int] | None
    """Whom it tells of, unless that is everyone."""


def present(
    scene: Scene, campaign_id: int, player_ids: Collection[int] | None = None, tonight: bool = True
) -> Present:
    """Read who is present. Without `tonight`, the evening is left out."""
    if player_ids is not None and len(player_ids) == 1:
        members = [one for one in party.of_player(scene, campaign_id, *player_ids) if not one.dead]
    else:
        members = party.members(scene.ledger, campaign_id)
    playing = {owner: list(own) for owner, own in groupby(members, lambda one: one.owner_id)}
    evening = attendance.get(scene.ledger, campaign_id, scene.now) if tonight else None
    incapacities = statuses.incapacities(scene.ledger, members)
    return Present(playing, incapacities, evening.players if evening else {}, player_ids)


def party_for(here: Present, invitees: Invitees) -> tuple[OpenTo, list[Character]]:
    """Who may join a new check, and the players' characters that it may be for."""
    open_to, ids = OpenTo.ALL, set[int]()
    if invitees.listed is not None:
        open_to, ids = OpenTo.LISTED, {player.id for player in invitees.listed}
    elif invitees.tonight and here.tonight:
        open_to, ids = OpenTo.TONIGHT, set(here.tonight)
    return open_to, [c for one, own in here.playing.items() if one in ids or not ids for c in own]


def find_npcs(scene: Scene, typed: str) -> list[Character]:
    """The campaign's NPCs in play that the text names, each once."""
    here = Scope(sees_hidden=None, campaign_id=scene.campaign_id, only_npcs=True)
    found = several.find_all(scene, here, typed)
    if played := [one for one in found if not one.npc]:
        raise Refusal(f"{played[0].called} is not an NPC. Choose players with open-to.")
    require_room(len(found))
    return found


def seat_npcs(scene: Scene, board: Board, npcs: Sequence[Character]) -> None:
    for place, npc in enumerate(npcs):
        checks.save_turn(scene.ledger, board.id, _turn(Player(id=NO_PLAYER, name=""), place, npc))


def seat_players(scene: Scene, board: Board, players: Sequence[Player]) -> None:
    """List these players, each with their characters in play."""
    for player in players:
        scene.remember(player)
        waiting_of(scene, board, player)


def follow(scene: Scene, board: Board, check: Check, here: Present) -> None:
    """Have an open check list all whom it is for, with what they now play, as far as they fit."""
    turns: dict[int, list[Turn]] = {}
    for turn in checks.turns(scene.ledger, board.id, here.player_ids):
        turns.setdefault(turn.player_id, []).append(turn)
    players = {one: own[0].player_name for one, own in turns.items() if one != NO_PLAYER}
    for_everyone = check.open_to is OpenTo.ALL and not check.role_id
    expected = here.tonight if check.open_to is OpenTo.TONIGHT else {}
    if for_everyone:
        expected = {one: own[0].owner_name for one, own in here.playing.items()}
    for one, name in (players | expected).items():
        is_told_of = here.player_ids is None or one in here.player_ids
        if not is_told_of or (one not in turns and state.left_a_trace(scene, board, one)):
            continue
        own = turns.get(one, [])
        # At a check for everyone, a player is listed for their characters' sake.
        stays = not for_everyone or any(turn.character_id is None for turn in own)
        with suppress(_Full):
            _match(scene, board, Player(id=one, name=name), own, here, stays=stays)


def waiting_of(scene: Scene, board: Board, player: Player) -> Waiting:
    """List a player with the characters that they play now, and return the turns still to roll."""
    turns = checks.turns(scene.ledger, board.id, [player.id])
    here = present(scene, board.campaign_id, [player.id], tonight=False)
    return _match(scene, board, player, turns, here, stays=True)


def _match(
    scene: Scene, board: Board, player: Player, turns: list[Turn], here: Present, *, stays: bool
) -> Waiting:
    """Match a player's unrolled turns to their characters. One who has none keeps one if `stays`.

    Once a turn is rolled their number cannot grow, or changing character would give another roll.
    """
    rolled = {turn.character_id for turn in turns if turn.has_rolled}
    listed = {turn.character_id: turn for turn in turns if not turn.has_rolled}
    free = [one for one in here.playing.get(player.id, ()) if one.id not in rolled]
    if any(one.id not in listed for one in free):
        # One that was transferred may have rolled for its earlier player.
        done = checks.characters_rolled(scene.ledger, board.id)
        free = sorted((c for c in free if c.id not in done), key=lambda c: c.id not in listed)
    to_roll: Sequence[Character | None] = (
        free[: len(listed)] if rolled else [*free] or [None] * stays
    )
    if (more := len(to_roll) - len(listed)) > 0:
        require_room(checks.turn_count(scene.ledger, board.id) + more)
    kept = {one.id if one else None for one in to_roll}
    vacant = [turn for key, turn in listed.items() if key not in kept]
    places = count(max((turn.place for turn in turns), default=-1) + 1)
    waiting: Waiting = []
    for one in to_roll:
        was = listed.get(one.id if one else None)
        place = was.place if was else vacant.pop(0).place if vacant else next(places)
        turn = _turn(player, place, one)
        if incapacity := one and here.incapacities[one.id]:
            turn = replace(turn, excuse=incapacity, unable=True)
        if not was or turn.excuse != (was.excuse if was.unable else ""):
            checks.save_turn(scene.ledger, board.id, turn)
        waiting.append((turn, one))
    for turn in vacant:
        checks.remove_turn(scene.ledger, board.id, turn)
    return waiting


def waiting_npc(scene: Scene, board: Board, turn: Turn) -> Waiting:
    """An NPC's turn, which is removed if the NPC is no longer in play."""
    npc = characters.get(scene.ledger, turn.character_id or 0)
    if npc and not npc.retired:
        return [(turn, npc)]
    checks.remove_turn(scene.ledger, board.id, turn)
    return []


def require_welcome(scene: Scene, board: Board, check: Check) -> None:
    """Refuse an actor whom the check neither lists nor is open to."""
    if state.left_a_trace(scene, board, scene.actor.id):
        raise Refusal(state.HAD_A_ROLL)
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


class _Full(Refusal):
    """A check has no room for another turn."""


def require_room(turns: int) -> None:
    if turns > state.PLAYER_LIMIT:
        raise _Full(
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
