"""/rifts"""

from bot.client import Rollwright
from bot.ui.ruleset_cog import RulesetCog
from dice.rulesets import RULESETS


class Rifts(
    RulesetCog, name="rifts", description="Rifts characters, by the World of Jaymz house rules"
):
    ruleset = RULESETS["rifts"]


async def setup(bot: Rollwright) -> None:
    await bot.add_cog(Rifts())
