"""/campaign: opening the panel, and the buttons that lead to its pages and forms."""

from collections.abc import Awaitable, Callable

from discord import app_commands
from discord.ext import commands

from bot.game.campaigns import lifecycle, panel
from bot.game.campaigns.panel import Panel
from bot.interactions.boundary import Suggestions, attended, completer
from bot.interactions.cards import send, update
from bot.interactions.routes import chosen, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import read
from cogs.campaign.attempts import ask_grant, ask_limit
from cogs.campaign.lifecycle import ask_name, ask_new_campaign, channels_page, more_page
from cogs.campaign.notices import notices_page
from cogs.campaign.panel import Page, first_page, redraw
from cogs.campaign.referees import referees_page
from cogs.campaign.rules import rules_page
from dice.errors import Refusal

_PAGES: dict[str, Page] = {
    "rules": rules_page,
    "notices": notices_page,
    "referees": referees_page,
    "channels": channels_page,
    "more": more_page,
}
_FORMS: dict[str, Callable[[Interaction, Panel], Awaitable[None]]] = {
    "rename": ask_name,
    "create": ask_new_campaign,
    "limit": ask_limit,
    "grant": ask_grant,
}


async def _suggest(interaction: Interaction, typed: str) -> Suggestions:
    return [(one.name, one.name) for one in await read(interaction, lifecycle.matching, typed)]


class CampaignCog(commands.Cog):
    @app_commands.command(description="The house rules and your attempts, and a referee's panel")
    @app_commands.describe(campaign="Which campaign (default: the one here)")
    @app_commands.autocomplete(campaign=completer(_suggest))
    @attended
    async def campaign(self, interaction: Interaction, campaign: str | None = None) -> None:
        shown = await read(interaction, panel.by_name, campaign)
        await send(interaction, await first_page(interaction, shown))

    @pressed("campaign-other", chosen="campaigns")
    async def open_another(self, interaction: Interaction) -> None:
        await redraw(interaction, int(chosen(interaction)[0]), first_page)

    @pressed("campaign-page")
    async def turn_to(self, interaction: Interaction, campaign_id: int, name: str) -> None:
        if name in _PAGES:
            shown = await read(interaction, panel.for_referee, campaign_id)
            await update(interaction, await _PAGES[name](interaction, shown))
        else:
            await redraw(interaction, campaign_id, first_page)

    @pressed("campaign-form")
    async def open_form(self, interaction: Interaction, campaign_id: int, name: str) -> None:
        if name not in _FORMS:
            raise Refusal("This button is from a newer release of the bot. Run the command again.")
        await _FORMS[name](interaction, await read(interaction, panel.for_referee, campaign_id))


async def setup(bot: Services) -> None:
    await bot.add_cog(CampaignCog())
