"""/matrix: characters by Rafu's matrix method.

Its roll, group and npc are in `cogs.ruleset.commands`.
"""

from bot.interactions.services import Services
from cogs.ruleset.commands import RulesetCog
from dice.rulesets import RULESETS


class Matrix(RulesetCog, name="matrix", description="Characters by Rafu's matrix method"):
    ruleset = RULESETS["matrix"]


async def setup(bot: Services) -> None:
    await bot.add_cog(Matrix())
