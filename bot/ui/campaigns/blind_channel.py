"""The channel for blind results: who can read it, and sending the results there.

It is judged afresh before each message. A result that cannot go waits, and is in /rolls meanwhile.
"""

import logging
from collections.abc import Set
from functools import partial

import discord

from bot.game.campaigns import blind_channel
from bot.game.campaigns.blind_channel import Unsent
from bot.interactions import error_codes
from bot.interactions.cards import DONE, Card
from bot.interactions.services import Services
from bot.interactions.text import DESCRIPTION_LIMIT, clip, plain, size
from bot.retries import until_reached
from bot.ui.notices import DELIVERY_FAULTS
from bot.ui.rolls import roll_line
from dice.wording import counted, listed
from storage import rolls
from storage.campaigns import Campaign
from storage.notices import NoticeSettings

log = logging.getLogger(__name__)

_NEEDED = discord.Permissions(view_channel=True, send_messages=True, embed_links=True)
_ROLES_NAMED = 5


def text_channel(guild: discord.Guild | None, channel_id: int | None) -> discord.TextChannel | None:
    channel = guild.get_channel(channel_id) if guild and channel_id else None
    return channel if isinstance(channel, discord.TextChannel) else None


def readers(channel: discord.TextChannel, campaign: Campaign) -> set[int]:
    """The roles that can read a channel, but for those of referees and bots."""
    if campaign.referee_role_id == channel.guild.id:
        return set()
    return {
        role.id
        for role in channel.guild.roles
        if channel.permissions_for(role).view_channel
        and not (role.permissions.manage_guild or role.permissions.administrator)
        and not (role.is_bot_managed() or role.id == campaign.referee_role_id)
    }


def hindrance(guild: discord.Guild | None, campaign: Campaign, settings: NoticeSettings) -> str:
    """Why no result may be sent to the campaign's channel now, with the remedy; or nothing."""
    channel = text_channel(guild, settings.blind_channel_id)
    if channel is None:
        return "The channel for blind results is gone. Pick another."
    if not channel.permissions_for(channel.guild.me) >= _NEEDED:
        return (
            f"The bot cannot post in {channel.mention}. Give it **View Channel**, "
            "**Send Messages** and **Embed Links** there."
        )
    role_ids = readers(channel, campaign)
    if channel.guild.id in role_ids:
        return f"Every player can read {channel.mention}. Make it private, or pick another."
    if new := role_ids - settings.known_readers:
        return (
            f"Players can now read {channel.mention}: {_roles(new)}. "
            "Shut them out, or pick the channel again to allow it."
        )
    return ""


def warning(
    guild: discord.Guild | None, campaign: Campaign, settings: NoticeSettings, referee_ids: Set[int]
) -> str:
    """What a referee should know about the campaign's channel, if it has one."""
    if settings.blind_channel_id is None:
        return ""
    if cause := hindrance(guild, campaign, settings):
        return f"⚠️ {cause} Until then results wait, and referees see them in `/rolls`."
    channel = text_channel(guild, settings.blind_channel_id)
    assert channel
    trusted = {*referee_ids, channel.guild.me.id, channel.guild.owner_id}
    members = sum(
        bool(overwrite.view_channel)
        and not (target.id in trusted or channel.guild.get_role(target.id))
        for target, overwrite in channel.overwrites.items()
    )
    role_ids = readers(channel, campaign)
    who = [_roles(role_ids)] if role_ids else []
    who += [f"{counted(members, 'member')} let in by name"] if members else []
    if not who:
        return ""
    return (
        f"⚠️ Players may be able to read {channel.mention}: {'; '.join(who)}. They see each result."
    )


async def forward(bot: Services, guild_id: int) -> None:
    """Send a server's waiting results, for as long as any gets through."""
    while True:
        batches = await until_reached(lambda: bot.database.read(guild_id, blind_channel.unsent))
        if not any([await _send(bot, guild_id, batch) for batch in batches]):
            return


async def _send(bot: Services, guild_id: int, batch: Unsent) -> bool:
    guild = bot.get_guild(guild_id)
    channel = text_channel(guild, batch.settings.blind_channel_id)
    if channel is None or hindrance(guild, batch.campaign, batch.settings):
        return False
    text = ""
    sent: dict[int, int] = {}
    for roll_id, roll in batch.rolls.items():
        longer = f"{text}\n\n<#{roll.channel_id}> {roll_line(roll)}".lstrip()
        if sent and size(longer) > DESCRIPTION_LIMIT:
            break
        text, sent[roll_id] = longer, roll.at
    title = f"Blind results of {plain(batch.campaign.name)}"
    embed = discord.Embed(title=title, description=clip(text, DESCRIPTION_LIMIT), colour=DONE)
    try:
        await channel.send(**Card(embeds=[embed]).fields())
    except DELIVERY_FAULTS as error:
        log.warning("Blind results of server %s were not sent: %s", guild_id, error)
        # Text that a filter blocks would hold up every later result. It stays in /rolls.
        if getattr(error, "code", None) not in error_codes.TEXT_BLOCKS:
            return False
    # Or they would be sent again with the next.
    await until_reached(lambda: bot.database.write(guild_id, partial(rolls.set_sent, sent=sent)))
    return True


def _roles(role_ids: Set[int]) -> str:
    named = [f"<@&{one}>" for one in sorted(role_ids)[:_ROLES_NAMED]]
    rest = len(role_ids) - len(named)
    return listed([*named, counted(rest, "other role")] if rest else named)
