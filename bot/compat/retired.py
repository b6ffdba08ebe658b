"""Released functions and values that the bot itself no longer uses."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial

from bot.exchange.decoding import read_text
from bot.game.campaigns import presets
from bot.game.campaigns.house_rules import RulesRequest
from bot.game.characters import lifecycle, lookup, play
from bot.game.characters.changes import Changed
from bot.game.creation import npcs
from bot.game.scene import Player, Scene
from bot.limits import Kind
from bot.ui.boards.permissions import ask_to
from dice.errors import Refusal
from dice.meanings import own_meaning
from dice.notation import Scores
from dice.replay import Finished
from dice.rulesets import RULESETS, ruleset_of
from dice.rulesets.exp import play as exp
from dice.rulesets.rifts import play as rifts
from dice.scores import find_attribute
from dice.source import DiceSource
from dice.wording import listed
from storage import attempts, campaigns, characters, fights, histories, search
from storage import presets as stored
from storage.characters import Character
from storage.checks import Turn, turns_of
from storage.ledger import Ledger
from storage.presets import Preset
from storage.rolls import Roll, each_of_player

HUMAN = Preset("Human", {"attributes": ""})

_RIFTS = RULESETS["rifts"]


def decode(data: bytes) -> str:
    return read_text(data).text


def ask_for(permissions: Sequence[str]) -> str:
    return ask_to(f"give the bot {listed(f'**{name}**' for name in permissions)} in this channel")


def turn_of(ledger: Ledger, board_id: int, player_id: int) -> Turn | None:
    return next(iter(turns_of(ledger, board_id, player_id)), None)


def best_to_worst(what: str, means: Iterable[Fraction]) -> str:
    return f"Best to worst, {what} average {', '.join(f'{float(m):.1f}' for m in means)}."


def scores_of(character: Character) -> Scores:
    """A character's scores and their modifiers, for `notation.parse`. It knows no traits."""
    sheet = character.sheet

    def value(typed: str, mod: bool) -> int:
        try:
            name = find_attribute(typed, sheet.scores, "score")
            meaning = own_meaning(ruleset_of(sheet.rules), sheet, name)
            assert meaning, "every score has one"
            return meaning.number("mod" * mod)
        except Refusal as unfit:
            raise Refusal(f"{character.called} does not fit this roll. {unfit}") from None

    return value


def heavy_kind(command: str) -> Kind | None:
    """The tighter limit that a command comes under, by the first or last word of its name."""
    words = command.split()
    heavy: tuple[Kind, ...] = ("odds", "import", "export", "npc")
    return next((kind for kind in heavy if kind in (words[0], words[-1])), None)


def reverse_hit(scene: Scene, name: str | None, player: Player | None, hit: int | None) -> Changed:
    action = partial(exp.reverse, hit=hit)
    return play.act(scene, "exp", name, player, "reverse", action, "reverse a hit")


def reverse_gain(scene: Scene, name: str | None, player: Player | None) -> Changed:
    deed = "reverse a bonus or a level-up"
    return play.act(scene, "rifts", name, player, "reverse", rifts.reverse, deed)


def ever_wounded(ledger: Ledger, campaign_id: int) -> list[Character]:
    ids = fights.ids_with_fact(ledger, campaign_id, "exp", "wounds")
    found = (characters.get(ledger, character_id) for character_id in ids)
    return [one for one in found if one and one.sheet.facts.get("wounds") is not None]


def known_races(scene: Scene) -> list[Preset]:
    return presets.known(scene, _RIFTS)


def playable_race(scene: Scene, name: str) -> Preset:
    return presets.playable(scene, _RIFTS, name)


def save_race(
    scene: Scene, name: str, attributes: str, evolution: bool | None
) -> tuple[Preset, Preset | None]:
    evolves = {} if evolution is None else {"evolution": str(evolution)}
    return presets.save(scene, _RIFTS, name, {"attributes": attributes, **evolves})


def remove_race(scene: Scene, name: str) -> Preset:
    return presets.remove(scene, _RIFTS, name)


def stored_races(ledger: Ledger, campaign_id: int) -> list[Preset]:
    return stored.of_campaign(ledger, campaign_id, "rifts")


def store_race(ledger: Ledger, campaign_id: int, race: Preset) -> None:
    stored.save(ledger, campaign_id, "rifts", race)


def delete_race(ledger: Ledger, campaign_id: int, race: Preset) -> None:
    stored.remove(ledger, campaign_id, "rifts", race)


def rolls_of_player(ledger: Ledger, player_id: int) -> list[Roll]:
    return list(each_of_player(ledger, player_id))


def enter(
    scene: Scene,
    request: RulesRequest,
    typed: str,
    name: str | None,
    player: Player | None,
    hidden: bool = False,
) -> Character:
    return lifecycle.enter_pasted(scene, request, typed, name, player, hidden).character


def likely_owner(scene: Scene, name: str | None, player: Player | None) -> Player | None:
    if name is None or player or scene.refereed != frozenset():
        return player
    own = search.Scope(sees_hidden=scene.refereed, owner_id=scene.actor.id)
    return scene.actor if search.named(scene.ledger, own, name, limit=1) else None


def history(scene: Scene, character_id: int) -> histories.History:
    return histories.of(scene.ledger, lookup.by_id(scene, character_id))


def roll_npcs(ordered: npcs.Order, dice: DiceSource) -> list[Finished]:
    """Roll the NPCs, with every choice made for them. It needs no database."""
    return [npcs.roll_one(ordered, dice).finished for _ in range(ordered.count)]


def spare_attempts(ledger: Ledger, campaign_id: int, player_id: int, ruleset: str) -> int:
    """Attempts granted beyond the limit and not yet used."""
    return attempts.counts(ledger, campaign_id, player_id, ruleset).spare


def used_attempts(ledger: Ledger, campaign_id: int, player_id: int, ruleset: str) -> int:
    return attempts.counts(ledger, campaign_id, player_id, ruleset).used


def campaign_name(ledger: Ledger, campaign_id: int) -> str:
    return campaigns.get(ledger, campaign_id).name
