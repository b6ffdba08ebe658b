"""/matrix"""

from bot.client import Rollwright
from bot.ui.ruleset_cog import RulesetCog
from dice.rulesets import RULESETS


class Matrix(RulesetCog, name="matrix", description="Characters by Rafu's matrix method"):
    ruleset = RULESETS["matrix"]


async def setup(bot: Rollwright) -> None:
    await bot.add_cog(Matrix())
