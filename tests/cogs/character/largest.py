"""The largest sheet of each ruleset."""

from dataclasses import replace

from bot.game.characters.sheets import SheetState
from dice.character.traits import MOST_TRAITS, SavedRoll, Tracker, Trait
from dice.rulesets import RULESETS
from tests.bot.exchange.samples import history
from tests.dice.rulesets.test_every_method import finished

NAME = "Dame Wilhelmina Montgomery-Warburton of Marchwood!"
PLAYER = "Maximilian Wolfgang von Hammersm"
TWELVE = ",".join(f"Constitutio{letter}" for letter in "abcdefghijkl")


def rolled(ruleset, method=None, seed=0, **options):
    return finished(RULESETS[ruleset].rules(method, options), seed).sheet


def sheets():
    traveller = rolled("traveller")
    yield replace(
        traveller, scores=dict.fromkeys(traveller.scores, 13), facts={"mustering_bonus": True}
    )
    yield rolled("classic", abilities=TWELVE, modifiers="5e")
    matrix = rolled("matrix", abilities=TWELVE, modifiers="bx", trim="3", reroll="true")
    yield replace(matrix, scores=matrix.scores | dict.fromkeys(list(matrix.scores)[:2], 20))
    race = {"race": NAME[:30], "attributes": "PS:12d6+99", "evolution": "true", "level": "15"}
    made = (rolled("rifts", seed=seed, **race) for seed in range(80))
    rifts = next(sheet for sheet in made if "gift" in sheet.facts)
    for pool in RULESETS["rifts"].play.trackers.names:
        rifts = RULESETS["rifts"].play.trackers.set_maximum(rifts, pool, 1500).moved(pool, -111)
    yield rifts
    exp = rolled("exp")
    exp = replace(exp, scores=exp.scores | {"MSTR": 22})
    yield RULESETS["exp"].play.trackers.move(None, exp, "HPS", -exp.scores["HPS"] - 1).sheet


def state(sheet, trackers):
    """With every score wounded, the longest names and notes, and all the traits it can hold."""
    for attribute in sheet.scores.keys() - {"HPS"}:
        sheet = sheet.moved(attribute, -1)
    marks = dict.fromkeys(("npc", "edited", "retired"), True)
    people = dict.fromkeys(("owner_name", "roller_name"), PLAYER)
    about = {"name": NAME, "campaign_name": NAME, "notes": "Owes Cr500. " * 83} | marks | people
    traits = [Trait(f"Ammunition {n}", Tracker(n, 120)) for n in range(trackers)]
    traits += [Trait(f"Sword {n}", SavedRoll("d20+1")) for n in range(30)]
    traits += [Trait(f"Gun Combat {n}", n) for n in range(MOST_TRAITS - len(traits))]
    return SheetState(history(sheet, (), [], **about).character, traits)
