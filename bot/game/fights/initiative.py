"""Rolling for places in a fight's order. Every roll goes into the history."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.game.characters.traits import names_of
from bot.game.games.finding import played_here
from bot.game.rolls import rolling
from bot.game.scene import Player, Scene
from dice import notation
from dice.fights import initiative
from dice.fights.initiative import INITIATIVE, SIDE_ROLL, by_the_game, initiative_of, modifier_of
from dice.fights.order import NPCS, PLAYERS, QUICK, Order, Place, by_sides, ranked
from dice.notation import Expression, Result
from dice.ruleset import Ruleset
from dice.rulesets import ANY_GAME, ruleset_of
from storage.admin.erasure import NOBODY
from storage.records.boards import Board
from storage.records.characters import Character
from storage.records.fights import Fight
from storage.records.rolls import Visibility
from storage.records.traits import NamedTraits

_TRIES = 10


def game_of(scene: Scene, campaign_id: int, everyone: Sequence[Character]) -> Ruleset:
    """The game that most of the players' characters are of, or else the campaign's."""
    games = Counter(ruleset_of(one.sheet.rules) for one in everyone if not one.npc)
    del games[ANY_GAME]
    return games.most_common(1)[0][0] if games else played_here(scene, campaign_id) or ANY_GAME


def goes_by_sides(game: Ruleset, everyone: Sequence[Character]) -> bool:
    """Whether the game's own way is by sides."""
    own = [one.sheet for one in everyone if ruleset_of(one.sheet.rules) is game]
    return initiative.goes_by_sides(game, own[0] if own else None)


def side_of(character: Character) -> str:
    return NPCS if character.npc else PLAYERS


def rolled_order(
    scene: Scene,
    board: Board,
    fight: Fight,
    everyone: Sequence[Character],
    totals: Mapping[int, int],
) -> Order:
    """A new order. `totals` are those that a check has rolled already."""
    game = game_of(scene, board.campaign_id, everyone)
    sides = {one.character_id: one.side for one in fight.places if one.side != QUICK}
    places = [Place(one.id, side=sides.get(one.id) or side_of(one)) for one in everyone]
    if fight.by_sides:
        rolled = _sides(scene, board, game)
        return by_sides((one._replace(total=rolled[one.side]) for one in places), [*rolled])
    players = [one for one in everyone if not one.npc]
    rolls = _rolls(scene, fight, game, everyone)
    if any(rolls[one.id].target for one in players if ruleset_of(one.sheet.rules) is game):
        # Those who pass act before their foes, who do not roll.
        saves = {
            one.id: _roll(scene, board, _fit(scene, game, one, rolls, True), one) for one in players
        }
        quick = {one for one, save in saves.items() if any(save.success or ())}
        places = [one._replace(side=QUICK) if one.character_id in quick else one for one in places]
        return by_sides(places, (QUICK, NPCS, PLAYERS))
    in_turn = sorted(everyone, key=lambda one: one.npc)
    return ranked(
        (
            _place(scene, board, _fit(scene, game, it, rolls, False), it, totals.get(it.id))
            for it in in_turn
        ),
        fight.lowest,
    )


def late_places(
    scene: Scene, board: Board, fight: Fight, new: Sequence[Character], others: Sequence[Character]
) -> list[Place]:
    if fight.by_sides or any(one.side for one in fight.places):
        return [Place(one.id, side=side_of(one)) for one in new]
    game = game_of(scene, board.campaign_id, [*others, *new])
    rolls = _rolls(scene, fight, game, new)
    return [_place(scene, board, _fit(scene, game, one, rolls, False), one, None) for one in new]


def _rolls(
    scene: Scene, fight: Fight, game: Ruleset, some: Sequence[Character]
) -> dict[int, Expression]:
    named = NamedTraits(scene.ledger, [one.id for one in some])
    return {one.id: initiative_of(names_of(scene, one, named), game, fight.called) for one in some}


def _fit(
    scene: Scene,
    game: Ruleset,
    character: Character,
    rolls: Mapping[int, Expression],
    passing: bool,
) -> Expression:
    """Its own roll, unless that is to pass where the others' are ranked, or the other way round."""
    own = rolls[character.id]
    return own if bool(own.target) == passing else by_the_game(names_of(scene, character), game)


def _place(
    scene: Scene, board: Board, roll: Expression, character: Character, total: int | None
) -> Place:
    total = _roll(scene, board, roll, character).totals[0] if total is None else total
    return Place(character.id, total, modifier_of(roll))


def _sides(scene: Scene, board: Board, game: Ruleset) -> dict[str, int | None]:
    """Each side's roll, the winner first. A tie is rolled again."""
    rules = game.play.fight
    roll = notation.parse(rules.sides or SIDE_ROLL, settled=True)
    if roll.target:
        result = _roll(scene, board, roll.labelled(PLAYERS))
        pairs = [(PLAYERS, result.totals[0]), (NPCS, None)]
        return dict(pairs if all(result.success or ()) else pairs[::-1])
    for _ in range(_TRIES):
        totals = {one: _roll(scene, board, roll.labelled(one)).totals[0] for one in (PLAYERS, NPCS)}
        if totals[PLAYERS] != totals[NPCS]:
            break
    return dict(sorted(totals.items(), key=lambda pair: pair[1], reverse=not rules.lowest))


def _roll(
    scene: Scene, board: Board, roll: Expression, character: Character | None = None
) -> Result:
    """Roll and store. A side's or an NPC's is filed under the referee."""
    result = (roll if INITIATIVE in roll.label else roll.labelled(INITIATIVE)).roll(scene.dice)
    player = Player(id=board.referee_id, name=board.referee_name)
    if character and not character.npc:
        player = Player(id=character.owner_id, name=character.owner_name)
    seen = Visibility.SECRET if character and character.hidden else Visibility.PUBLIC
    player = scene.actor if player.id == NOBODY else player
    rolling.store(scene, player, [result], rolling.Request("", visibility=seen), character)
    return result
