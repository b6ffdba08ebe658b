"""Finding a game in a server: by a name, or as the one that its campaign plays."""

from bot.game.characters import lookup, party
from bot.game.scene import Scene
from dice.character.sheet import Sheet
from dice.character.sheet_names import SheetNames
from dice.character.traits import Traits
from dice.errors import Refusal
from dice.notation.checks import Check
from dice.ruleset import Ruleset
from dice.ruleset_parts import Play
from dice.rulesets import (
    ANY_GAME,
    RULESETS,
    GameName,
    GameRuleset,
    by_id_or_name,
    find_game,
    matching_games,
    ruleset_of,
)
from storage.records import campaigns, games
from storage.records.characters import Character


def own(scene: Scene) -> list[GameRuleset]:
    return games.of_server(scene.ledger)


def played_here(scene: Scene, campaign_id: int | None = None) -> Ruleset | None:
    """The game of the house rules, or else of the actor's character, or else of all the party."""
    here = scene.campaign_id if campaign_id is None else campaign_id
    if house := campaigns.house_rules(scene.ledger, here):
        return ruleset_of(house.rules)
    active = lookup.active(scene, here, scene.actor.id)
    if active and (own := ruleset_of(active.sheet.rules)) is not ANY_GAME:
        return own
    played = {ruleset_of(one.sheet.rules) for one in party.members(scene.ledger, here)} - {ANY_GAME}
    return played.pop() if len(played) == 1 else None


def game_for(scene: Scene, character: Character) -> Play:
    """The rules of a character's blows and wounds: its own, or for a monster, its campaign's."""
    own = ruleset_of(character.sheet.rules)
    return ((own is ANY_GAME and played_here(scene, character.campaign_id)) or own).play


def check_for(scene: Scene, character: Character) -> Check:
    """The check of `game_for`. One that goes by a sheet's options is only for its own sheets."""
    check, sheet = game_for(scene, character).check, character.sheet
    return check if isinstance(check, Check) else ruleset_of(sheet.rules).play.check_of(sheet)


def names_here(scene: Scene, game: Ruleset | None = None) -> SheetNames:
    """The tables and named changes of the campaign and its game, for someone with no character."""
    game = game or played_here(scene)
    game = game if isinstance(game, GameRuleset) else ANY_GAME
    campaign = scene.content(scene.campaign_id)
    return SheetNames(game, Sheet(game.rules(), {}), Traits(), "A roll with no character", campaign)


def named(scene: Scene, typed: str | None, fallback: Ruleset | None = None) -> GameName:
    """The game of that name, or with none, the one that is played here."""
    if typed in RULESETS:
        return GameName(RULESETS[typed].name, RULESETS[typed])
    if typed:
        return find_game(typed, own(scene))
    if not (played := played_here(scene) or fallback):
        raise Refusal(
            "This campaign has no game yet. Name one in the command's game option, like 5e or B/X.",
            advice="A referee sets the campaign's in /campaign, under Rules.",
        )
    return GameName(played.name, played)


def with_id(scene: Scene, game_id: str) -> Ruleset:
    return RULESETS.get(game_id) or by_id_or_name(game_id, own(scene)).ruleset


def suggested(scene: Scene, typed: str) -> list[GameName]:
    """The best match first. Until something is typed, that is the game played here."""
    found = matching_games(typed, own(scene))
    played = None if typed.strip() else played_here(scene)
    return sorted(found, key=lambda one: one.ruleset is not played)


def to_show(scene: Scene, typed: str | None) -> tuple[Ruleset | None, bool]:
    """The game to describe, if any, and whether the actor referees here."""
    ruleset = named(scene, typed).ruleset if typed else played_here(scene)
    return ruleset, scene.referees(scene.campaign_id)
