"""The panel's Campaigns, Channels and More pages: making, moving, renaming and archiving."""

from dataclasses import replace

import discord
from discord import ChannelType
from discord.ext import commands

from bot.game.campaigns import lifecycle
from bot.game.campaigns.lifecycle import NAME_LIMIT, Listing, Move
from bot.game.campaigns.panel import Panel
from bot.game.fingerprints import fingerprint
from bot.interactions.cards import Card, button, menu, pager, update
from bot.interactions.controls import Item
from bot.interactions.forms import answers, field, show_form, text_box
from bot.interactions.routes import chosen, custom_id, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.text import plain
from bot.interactions.transactions import read, write
from cogs.campaign.panel import (
    CHANNELS_NAMED,
    MANAGERS_ONLY,
    announce,
    bold,
    channel_words,
    first_page,
    form_button,
    page_button,
    page_card,
    page_embed,
    redraw,
    title_of,
)
from storage.records.campaigns import HOME, untie_channel

# Spelled out: discord.py's forums include a type that Discord's schema lacks.
_PARENT_CHANNELS = [
    ChannelType.text,
    ChannelType.news,
    ChannelType.voice,
    ChannelType.stage_voice,
    ChannelType.forum,
]


class LifecyclePages(commands.Cog):
    def __init__(self, bot: Services) -> None:
        self.bot = bot

    @pressed("campaigns")
    async def list_campaigns(self, interaction: Interaction, number: int) -> None:
        await update(interaction, _list_card(await read(interaction, lifecycle.listing, number)))

    @pressed("campaign-create")
    async def create(self, interaction: Interaction, campaign_id: int) -> None:
        given = answers(interaction)
        channel_id = int(given["channel"]) if given.get("channel") else None
        move = await write(interaction, lifecycle.create, given["name"], channel_id)
        await redraw(interaction, move.after.id, first_page)
        news = (
            f"{bold(move.after)} begins in <#{move.channel_id}> and its threads. "
            f"{_left_behind(move)}\n\n"
            "Next, in that channel: `/campaign`, then **Referees** and **Rules**."
        )
        await announce(interaction, Card(news))

    @pressed("channel-add")
    async def add_channel(self, interaction: Interaction, campaign_id: int) -> None:
        channel_id = int(chosen(interaction)[0])
        move = await write(interaction, lifecycle.add_channel, campaign_id, channel_id)
        await _announce_move(interaction, campaign_id, move)

    @pressed("channel-remove")
    async def remove_channel(self, interaction: Interaction, campaign_id: int) -> None:
        channel_id = int(chosen(interaction)[0])
        move = await write(interaction, lifecycle.remove_channel, campaign_id, channel_id)
        await _announce_move(interaction, campaign_id, move)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """Untie a deleted channel from its campaign, since nobody could pick it to remove it."""
        await self.bot.database.write(channel.guild.id, lambda to: untie_channel(to, channel.id))

    @pressed("campaign-rename-at")
    async def rename(self, interaction: Interaction, campaign_id: int, seen: int) -> None:
        typed = answers(interaction)["name"]
        old_name = await write(interaction, lifecycle.rename, campaign_id, typed, seen)
        campaign = (await redraw(interaction, campaign_id, first_page)).campaign
        if campaign.name != old_name:
            news = f"**{plain(old_name)}** is now called {bold(campaign)}."
            await announce(interaction, Card(news))

    @pressed("campaign-archive")
    async def archive(self, interaction: Interaction, campaign_id: int, archived: int) -> None:
        await write(interaction, lifecycle.set_archived, campaign_id, bool(archived))
        name = bold((await redraw(interaction, campaign_id, first_page)).campaign)
        news = (
            f"{name} is archived. It takes no new characters, and those it has can still be "
            "looked up. **More**, in `/campaign`, restores it."
            if archived
            else f"{name} is running again."
        )
        await announce(interaction, Card(news))


async def channels_page(interaction: Interaction, panel: Panel) -> Card:
    campaign, menus = panel.campaign, []
    channels = channel_words(campaign, panel.channel_ids, CHANNELS_NAMED)
    words = "Threads follow their channel."
    if not panel.viewer.manages_server:
        words += f"\n\n{MANAGERS_ONLY}"
    else:
        menus.append(_channel_menu("Add a channel", custom_id("channel-add", campaign.id)))
        if campaign.id != HOME and panel.channel_ids:
            menus.append(
                _channel_menu("Remove a channel", custom_id("channel-remove", campaign.id))
            )
    page = page_card(panel, page_embed(panel, "Channels", words), menus, [])
    # The demo names a channel only outside an embed.
    return replace(page, content=f"Played in {channels}.")


async def more_page(interaction: Interaction, panel: Panel) -> Card:
    campaign = panel.campaign
    words = "An archived campaign takes no new characters. Nothing is deleted."
    archive = custom_id("campaign-archive", campaign.id, int(not campaign.archived))
    buttons = [
        form_button(campaign.id, "Rename", "rename"),
        button("Restore" if campaign.archived else "Archive", archive),
    ]
    return page_card(panel, page_embed(panel, "Rename or archive", words), [], buttons)


async def ask_name(interaction: Interaction, panel: Panel) -> None:
    campaign = panel.campaign
    name = field("Name", text_box("name", NAME_LIMIT, campaign.name, required=True))
    form_id = custom_id("campaign-rename-at", campaign.id, fingerprint(campaign.name))
    await show_form(interaction, "Rename the campaign", form_id, [name])


async def ask_new_campaign(interaction: Interaction, panel: Panel) -> None:
    channel = discord.ui.ChannelSelect[discord.ui.Modal](
        custom_id="channel", channel_types=_PARENT_CHANNELS, min_values=0, required=False
    )
    fields = [
        field("Name", text_box("name", NAME_LIMIT, required=True)),
        field("Its first channel", channel, "If blank, this one."),
    ]
    form_id = custom_id("campaign-create", panel.campaign.id)
    await show_form(interaction, "New campaign", form_id, fields)


def _list_card(listing: Listing) -> Card:
    lines = [
        f"**{plain(title_of(campaign))}**: {channel_words(campaign, channel_ids, 3)}"
        for campaign, channel_ids in listing.entries
    ]
    lines.append("-# Each campaign has its own channels, referees, house rules and party.")
    options = [(title_of(campaign), str(campaign.id)) for campaign, _ in listing.entries]
    ids = [custom_id("campaigns", listing.number + step) for step in (-1, 1)]
    create = [form_button(listing.here_id, "New campaign", "create")] if listing.may_create else []
    rows = [
        [menu("Open a campaign", custom_id("campaign-other"), options)],
        pager(*ids, number=listing.number, more=listing.more),
        [*create, page_button(listing.here_id, "Back", "")],
    ]
    return Card("\n".join(lines), rows=rows, private=True)


def _channel_menu(placeholder: str, action_id: str) -> Item:
    return discord.ui.ChannelSelect(
        placeholder=placeholder, custom_id=action_id, channel_types=_PARENT_CHANNELS
    )


async def _announce_move(interaction: Interaction, campaign_id: int, move: Move) -> None:
    await redraw(interaction, campaign_id, channels_page)
    news = f"<#{move.channel_id}> and its threads now belong to **{plain(title_of(move.after))}**."
    await announce(interaction, Card(f"{news} {_left_behind(move)}"))


def _left_behind(move: Move) -> str:
    return f"Characters already made there stay in {bold(move.before)}."


async def setup(bot: Services) -> None:
    await bot.add_cog(LifecyclePages(bot))
