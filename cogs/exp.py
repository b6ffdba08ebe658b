"""/exp"""

from bot.client import Rollwright
from bot.ui.ruleset_cog import RulesetCog
from dice.rulesets import RULESETS


class Exp(RulesetCog, name="exp", description="EXP personas"):
    ruleset = RULESETS["exp"]


async def setup(bot: Rollwright) -> None:
    await bot.add_cog(Exp())
