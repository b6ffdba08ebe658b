"""The referee's panel: notices, and the channel for blind results."""

import discord
from discord.ext import commands

from bot.game import notices
from bot.game.campaigns import blind_channel, panel
from bot.interactions.routes import chosen, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import read, write
from cogs.campaigns.blind_channel import Readers, hindrance_on, text_channel
from cogs.campaigns.panel_cards import announce, notices_card, redraw
from dice.errors import Refusal


class NoticesPanel(commands.Cog):
    @pressed("notices")
    async def set_pings(self, interaction: Interaction, campaign_id: int, on: int) -> None:
        await write(interaction, panel.here, campaign_id, notices.set_pings, bool(on))
        news = notices_card(await read(interaction, panel.of_campaign, campaign_id))
        await announce(interaction, campaign_id, news, "notices")

    @pressed("blind-channel")
    async def choose_channel(self, interaction: Interaction, campaign_id: int) -> None:
        # First, so that only a referee learns what the bot can see.
        await read(interaction, panel.of_campaign, campaign_id)
        channel = text_channel(interaction.guild, int(chosen(interaction)[0]))
        if channel is None or not isinstance(interaction.user, discord.Member):
            raise Refusal("The bot cannot see that channel. Check that it is in this server.")
        # A channel that is hidden from the bot looks closed to everyone.
        if not channel.permissions_for(channel.guild.me).view_channel:
            raise Refusal("The bot cannot see that channel. Add it there, then pick it again.")
        if not channel.permissions_for(interaction.user).send_messages:
            raise Refusal("You cannot post in that channel yourself. Pick one in which you can.")
        await write(interaction, panel.here, campaign_id, blind_channel.choose, channel.id)
        await redraw(interaction, campaign_id, "notices")

    @pressed("blind-allow")
    async def allow_readers(self, interaction: Interaction, campaign_id: int, key: int) -> None:
        shown = await read(interaction, panel.of_campaign, campaign_id)
        new = await hindrance_on(interaction, shown)
        if isinstance(new, Readers) and new.key == key:
            allow = blind_channel.allow
            await write(interaction, panel.here, campaign_id, allow, new.role_ids, new.members)
        await redraw(interaction, campaign_id, "notices")

    @pressed("no-blind-channel")
    async def clear_channel(self, interaction: Interaction, campaign_id: int) -> None:
        await write(interaction, panel.here, campaign_id, blind_channel.choose, None)
        await redraw(interaction, campaign_id, "notices")


async def setup(bot: Services) -> None:
    await bot.add_cog(NoticesPanel())
