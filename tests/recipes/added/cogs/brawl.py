"""The /brawl commands."""

from bot.interactions.services import Services
from cogs.ruleset.commands import RulesetCog
from dice.rulesets import RULESETS


class Brawl(RulesetCog, name="brawl", description="Brawl characters"):
    ruleset = RULESETS["brawl"]


async def setup(bot: Services) -> None:
    await bot.add_cog(Brawl())
