"""/traveller"""

from bot.client import Rollwright
from bot.ui.ruleset_cog import RulesetCog
from dice.rulesets import RULESETS


class Traveller(RulesetCog, name="traveller", description="MegaTraveller characters"):
    ruleset = RULESETS["traveller"]


async def setup(bot: Rollwright) -> None:
    await bot.add_cog(Traveller())
