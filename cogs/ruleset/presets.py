"""Suggesting a campaign's saved presets."""

from bot.game.campaigns import presets
from bot.interactions.boundary import Suggestions
from bot.interactions.services import Interaction
from bot.interactions.transactions import read
from dice.ruleset import Ruleset
from dice.wording import fold


async def suggest_presets(ruleset: Ruleset, interaction: Interaction, typed: str) -> Suggestions:
    saved = await read(interaction, presets.known, ruleset)
    return [(one.name, one.name) for one in saved if fold(typed) in fold(one.name)]
