"""Rifts races that a campaign's referee has saved by name."""

from dataclasses import replace

from bot.game.house_rules import Wish
from bot.game.names import read_line
from bot.game.scene import Scene
from dice.errors import Refusal
from dice.rulesets.rifts.race import RACE_NAME_LIMIT, tidy_race
from dice.wording import fold, listed, quote
from storage import races
from storage.races import Race

RACE_LIMIT = 100


def known(scene: Scene) -> list[Race]:
    return races.of_campaign(scene.ledger, scene.campaign_id)


def find(scene: Scene, name: str) -> Race:
    saved = known(scene)
    for race in saved:
        if fold(race.name) == fold(name):
            return race
    advice = (
        f"Choose from {listed((race.name for race in saved[:15]), 'or')}."
        if saved
        else "A referee saves one with /rifts race."
    )
    raise Refusal(f"No race called {quote(name)} is saved here. {advice}")


def save(scene: Scene, name: str, attributes: str, evolution: bool | None) -> Race:
    """Add a race or replace one. Drafts and characters keep the formulas they began with."""
    scene.require_referee(scene.campaign_id, "save a race")
    name = read_line(name, "A race's name", RACE_NAME_LIMIT)
    if len({fold(race.name) for race in known(scene)} | {fold(name)}) > RACE_LIMIT:
        raise Refusal(f"A campaign keeps at most {RACE_LIMIT} races. Remove one first.")
    options = {"attributes": tidy_race(attributes)}
    if evolution is not None:
        options["evolution"] = str(evolution).lower()
    race = Race(name, options)
    races.save(scene.ledger, scene.campaign_id, race)
    return race


def remove(scene: Scene, name: str) -> Race:
    scene.require_referee(scene.campaign_id, "remove a race")
    race = find(scene, name)
    races.remove(scene.ledger, scene.campaign_id, race)
    return race


def spelled_out(scene: Scene, wish: Wish) -> Wish:
    """The wish, with the race that it names turned into that race's options."""
    race = find(scene, wish.options["race"])
    if clash := [
        key for key, value in race.options.items() if wish.options.get(key, value) != value
    ]:
        raise Refusal(f"{race.name} has its own {listed(clash)}. Leave that out, or the race.")
    return replace(wish, options={**wish.options, **race.options, "race": race.name})
