"""/traveller: MegaTraveller characters.

Its roll, group and npc are in `cogs.ruleset.commands`.
"""

from bot.interactions.services import Services
from cogs.ruleset.commands import RulesetCog
from dice.rulesets import RULESETS


class Traveller(RulesetCog, name="traveller", description="MegaTraveller characters"):
    ruleset = RULESETS["traveller"]


async def setup(bot: Services) -> None:
    await bot.add_cog(Traveller())
