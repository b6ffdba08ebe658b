"""The panel's Notices page: pings, and the channel for blind results."""

import discord
from discord.ext import commands

from bot.game import notices
from bot.game.campaigns import blind_channel
from bot.game.campaigns.panel import Panel, for_referee
from bot.game.notices import NUDGE_MINUTES
from bot.interactions.cards import Card, button
from bot.interactions.controls import Item
from bot.interactions.routes import chosen, custom_id, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import read, write
from cogs.campaign.blind_channel import Readers, add_blind_field, hindrance_on, text_channel
from cogs.campaign.panel import announce, page_card, page_embed, redraw
from cogs.notices import switched_card, unpinged
from dice.errors import Refusal

_NOTICES = f"""\
- A board or check pings those it waits for, and a fight whoever is next.
- **Nudge** pings those still to roll, at most once in {NUDGE_MINUTES} minutes.
- The referee hears once when everyone has rolled, or a transfer waits.

Each player can turn their own pings off."""


class NoticesPage(commands.Cog):
    @pressed("notices")
    async def set_pings(self, interaction: Interaction, campaign_id: int, on: int) -> None:
        await write(interaction, notices.set_pings, campaign_id, bool(on))
        panel = await redraw(interaction, campaign_id, notices_page)
        await announce(interaction, switched_card(panel.campaign, on=bool(on)))

    @pressed("blind-channel")
    async def choose_channel(self, interaction: Interaction, campaign_id: int) -> None:
        # First, so that only a referee learns what the bot can see.
        await read(interaction, for_referee, campaign_id)
        channel = text_channel(interaction.guild, int(chosen(interaction)[0]))
        if channel is None or not isinstance(interaction.user, discord.Member):
            raise Refusal("The bot cannot see that channel. Check that it is in this server.")
        # A channel that is hidden from the bot looks closed to everyone.
        if not channel.permissions_for(channel.guild.me).view_channel:
            raise Refusal("The bot cannot see that channel. Add it there, then pick it again.")
        if not channel.permissions_for(interaction.user).send_messages:
            raise Refusal("You cannot post in that channel yourself. Pick one in which you can.")
        await write(interaction, blind_channel.choose, campaign_id, channel.id)
        await redraw(interaction, campaign_id, notices_page)

    @pressed("blind-allow")
    async def allow_readers(self, interaction: Interaction, campaign_id: int, key: int) -> None:
        new = await hindrance_on(interaction, await read(interaction, for_referee, campaign_id))
        if isinstance(new, Readers) and new.key == key:
            await write(interaction, blind_channel.allow, campaign_id, new.role_ids, new.members)
        await redraw(interaction, campaign_id, notices_page)

    @pressed("no-blind-channel")
    async def clear_channel(self, interaction: Interaction, campaign_id: int) -> None:
        await write(interaction, blind_channel.choose, campaign_id, None)
        await redraw(interaction, campaign_id, notices_page)


async def notices_page(interaction: Interaction, panel: Panel) -> Card:
    on, campaign_id = panel.notices.pings, panel.campaign.id
    words = _NOTICES if on else f"The bot pings nobody. With notices on:\n{_NOTICES}"
    warning = unpinged(interaction, panel.campaign.referee_role_id)
    embed = page_embed(panel, f"Notices are {'on' if on else 'off'}", f"{words}\n\n{warning}")
    channel: Item = discord.ui.ChannelSelect(
        placeholder="Private channel for blind results",
        custom_id=custom_id("blind-channel", campaign_id),
        channel_types=[discord.ChannelType.text],
    )
    allow = await add_blind_field(interaction, embed, panel)
    switch = custom_id("notices", campaign_id, int(not on))
    buttons = [button("Turn off" if on else "Turn on", switch)]
    if panel.notices.blind_channel_id:
        buttons.append(button("No channel", custom_id("no-blind-channel", campaign_id)))
    return page_card(panel, embed, [channel, *allow], buttons)


async def setup(bot: Services) -> None:
    await bot.add_cog(NoticesPage())
