"""The channel for blind results: whether results may go there, and sending them.

It is judged afresh before each message. A result that cannot go waits, and is in /rolls meanwhile.
"""

import logging
from collections.abc import Set
from functools import partial

import discord

from bot.game.campaigns import blind_channel
from bot.game.campaigns.blind_channel import Unsent
from bot.game.campaigns.panel import Panel
from bot.interactions import error_codes
from bot.interactions.cards import DONE, Card, Row, button
from bot.interactions.retries import until_reached
from bot.interactions.routes import custom_id
from bot.interactions.services import Interaction, Services
from bot.interactions.text import DESCRIPTION_LIMIT, clip, plain, size
from bot.interactions.transactions import BLIND_RESULTS
from cogs.campaigns.blind_readers import Readers, members_let_in, readers, roles_let_in
from cogs.rolls.cards import roll_line
from dice.wording import counted, listed
from storage.records import rolls
from storage.records.campaigns import Campaign

log = logging.getLogger(__name__)

_NEEDED = discord.Permissions(view_channel=True, send_messages=True, embed_links=True)
_READERS_NAMED = 10
# A press has three seconds, and may ask twice who the readers are.
_PANEL_SECONDS = 1


def text_channel(guild: discord.Guild | None, channel_id: int | None) -> discord.TextChannel | None:
    channel = guild.get_channel(channel_id) if guild and channel_id else None
    return channel if isinstance(channel, discord.TextChannel) else None


async def hindrance(
    channel: discord.TextChannel | None,
    campaign: Campaign,
    passed: Set[int],
    seconds: float | None = None,
) -> str | Readers | None:
    """What keeps results from the channel: readers whom a referee may allow, or a fault in words.

    `passed` are the known referees, and the readers who have been allowed.
    """
    if channel is None:
        return "The channel for blind results is gone. Pick another."
    if not channel.permissions_for(channel.guild.me) >= _NEEDED:
        return (
            f"The bot cannot post in {channel.mention}. Give it **View Channel**, "
            "**Send Messages** and **Embed Links** there."
        )
    new = await readers(channel, campaign, passed, seconds)
    if channel.guild.id in new.role_ids:
        return f"Every player can read {channel.mention}. Make it private, or pick another."
    if new.role_ids or new.members:
        return new
    if new.unchecked:
        return (
            f"The bot could not check {counted(new.unchecked, 'member')} let into "
            f"{channel.mention} by name. Look again shortly, or let referees in by a role."
        )
    return None


async def hindrance_on(interaction: Interaction, panel: Panel) -> str | Readers | None:
    channel = text_channel(interaction.guild, panel.notices.blind_channel_id)
    passed = {panel.viewer_id, *(one.id for one in panel.named), *panel.notices.known_readers}
    return await hindrance(channel, panel.campaign, passed, _PANEL_SECONDS)


async def where_results_go(interaction: Interaction, panel: Panel) -> tuple[str, Row]:
    """What the panel says of blind results, and any button that allows the readers it names.

    If nothing holds results back, any that wait are sent.
    """
    campaign, settings = panel.campaign, panel.notices
    channel = text_channel(interaction.guild, settings.blind_channel_id)
    if settings.blind_channel_id is None:
        return "Referees see them in `/rolls`.", []
    cause, row = await hindrance_on(interaction, panel), []
    if isinstance(cause, Readers):
        row = [button("Allow them", custom_id("blind-allow", campaign.id, cause.key), final=True)]
        who = _named(cause.role_ids, sorted(plain(one.name) for one in cause.members))
        cause = (
            f"Players can read <#{cause.channel_id}>: {who}. "
            "Shut them out, or allow them under **Notices**."
        )
    if cause:
        return f"⚠️ {cause} Until then results wait, and referees see them in `/rolls`.", row
    assert channel
    interaction.client.dispatch(BLIND_RESULTS, channel.guild.id)
    members = [f"<@{one}>" for one in sorted(members_let_in(channel) & settings.known_readers)]
    who = _named(roles_let_in(channel, campaign), members)
    return f"Sent to {channel.mention}." + f" Also allowed to read them: {who}." * bool(who), []


async def forward(bot: Services, guild_id: int) -> None:
    """Send a server's waiting results, for as long as any gets through."""
    while True:
        batches = await until_reached(lambda: bot.database.read(guild_id, blind_channel.unsent))
        if not any([await _send(bot, guild_id, batch) for batch in batches]):
            return


async def _send(bot: Services, guild_id: int, batch: Unsent) -> bool:
    channel = text_channel(bot.get_guild(guild_id), batch.settings.blind_channel_id)
    passed = batch.settings.known_readers.union(batch.referee_ids)
    if channel is None or await hindrance(channel, batch.campaign, passed):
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
    except error_codes.FAULTS as error:
        log.warning("Blind results of server %s were not sent: %s", guild_id, error)
        # Text that a filter blocks would hold up every later result. It stays in /rolls.
        if getattr(error, "code", None) not in error_codes.TEXT_BLOCKS:
            return False
    # Or they would be sent again with the next.
    await until_reached(lambda: bot.database.write(guild_id, partial(rolls.set_sent, sent=sent)))
    return True


def _named(role_ids: Set[int], members: list[str]) -> str:
    every = [*(f"<@&{one}>" for one in sorted(role_ids)), *members]
    rest = every[_READERS_NAMED:]
    return listed([*every[:_READERS_NAMED], counted(len(rest), "other")] if rest else every)
