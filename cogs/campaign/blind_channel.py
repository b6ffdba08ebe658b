"""The channel for blind results: whether results may go there, and sending them.

It is judged afresh before each message. A result that cannot go waits, and is in /rolls meanwhile.
No event tells who referees without a privileged intent, so Discord is asked each time about the
members who are let into the channel by name.
"""

import asyncio
import logging
from collections.abc import Set
from dataclasses import dataclass
from functools import partial
from weakref import WeakValueDictionary

import discord
from discord.ext import commands

from bot.game.campaigns import blind_channel
from bot.game.campaigns.blind_channel import Unsent
from bot.game.campaigns.panel import Panel
from bot.game.fingerprints import fingerprint
from bot.game.scene import Player
from bot.interactions import error_codes
from bot.interactions.cards import DONE, Card, button
from bot.interactions.controls import Row
from bot.interactions.retries import until_reached
from bot.interactions.routes import custom_id
from bot.interactions.services import Interaction, Services
from bot.interactions.text import DESCRIPTION_LIMIT, clip, plain, size
from bot.interactions.transactions import BLIND_RESULTS
from cogs.rolls.cards import roll_line
from dice.wording import counted, listed
from storage.records import rolls
from storage.records.campaigns import Campaign

log = logging.getLogger(__name__)

_NEEDED = discord.Permissions(view_channel=True, send_messages=True, embed_links=True)
_READERS_NAMED = 10
# A press has three seconds, and may ask twice who the readers are.
_PANEL_SECONDS = 1
_MOST_LOOKUPS = 10


@dataclass(frozen=True)
class Readers:
    """Roles and members who read a channel and do not referee. `unchecked` counts those who may."""

    channel_id: int
    role_ids: set[int]
    members: list[Player]
    unchecked: int

    @property
    def key(self) -> int:
        """For a button that allows these, and nobody who was let in after it was drawn."""
        ids = [self.channel_id, *self.role_ids, *(member.id for member in self.members)]
        return fingerprint(str(sorted(ids)))


def text_channel(guild: discord.Guild | None, channel_id: int | None) -> discord.TextChannel | None:
    channel = guild.get_channel(channel_id) if guild and channel_id else None
    return channel if isinstance(channel, discord.TextChannel) else None


async def _hindrance(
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
    new = await _readers(channel, campaign, passed, seconds)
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
    named = (one.id for one in panel.named_referees)
    passed = {panel.viewer.id, *named, *panel.notices.known_readers}
    return await _hindrance(channel, panel.campaign, passed, _PANEL_SECONDS)


async def add_blind_field(interaction: Interaction, embed: discord.Embed, panel: Panel) -> Row:
    """Say where blind results go, and return any button that allows the readers it names.

    If nothing holds results back, any that wait are sent.
    """
    words, row = await _where_results_go(interaction, panel)
    embed.add_field(name="Blind results", value=words, inline=False)
    return row


async def _where_results_go(interaction: Interaction, panel: Panel) -> tuple[str, Row]:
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
    members = [f"<@{one}>" for one in sorted(_members_let_in(channel) & settings.known_readers)]
    who = _named(_roles_let_in(channel, campaign), members)
    return f"Sent to {channel.mention}." + f" Also allowed to read them: {who}." * bool(who), []


async def _forward(bot: Services, guild_id: int) -> None:
    """Send a server's waiting results, for as long as any gets through."""
    while True:
        batches = await until_reached(lambda: bot.database.read(guild_id, blind_channel.unsent))
        if not any([await _send(bot, guild_id, batch) for batch in batches]):
            return


async def _send(bot: Services, guild_id: int, batch: Unsent) -> bool:
    channel = text_channel(bot.get_guild(guild_id), batch.settings.blind_channel_id)
    passed = batch.settings.known_readers.union(batch.referee_ids)
    if channel is None or await _hindrance(channel, batch.campaign, passed):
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


async def _readers(
    channel: discord.TextChannel, campaign: Campaign, passed: Set[int], seconds: float | None
) -> Readers:
    """The readers but for the roles and members in `passed`. Discord has `seconds` to answer."""
    if campaign.referee_role_id == channel.guild.id:
        return Readers(channel.id, set(), [], 0)
    members: list[Player] = []
    checked: set[int] = set()

    async def check(member_id: int) -> None:
        try:
            async with asyncio.timeout(seconds):
                member = await channel.guild.fetch_member(member_id)
        except error_codes.FAULTS as error:
            if getattr(error, "code", None) not in error_codes.MEMBER_GONE:
                return
        else:
            has_role = member.get_role(campaign.referee_role_id or 0)
            if not (member.bot or has_role or member.guild_permissions.manage_guild):
                members.append(Player(id=member.id, name=member.display_name))
        checked.add(member_id)

    await asyncio.gather(*map(check, sorted(_members_let_in(channel) - passed)[:_MOST_LOOKUPS]))
    # The channel is read again, since it may have been opened to others meanwhile.
    unchecked = _members_let_in(channel) - passed - checked
    return Readers(channel.id, _roles_let_in(channel, campaign) - passed, members, len(unchecked))


def _roles_let_in(channel: discord.TextChannel, campaign: Campaign) -> set[int]:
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


def _members_let_in(channel: discord.TextChannel) -> set[int]:
    """Those who are let into a channel by name, but for this bot and the server's owner."""
    # The public `overwrites` takes a millisecond for each.
    view = discord.Permissions.view_channel.flag
    let_in = {one.id for one in channel._overwrites if one.is_member() and one.allow & view}
    return let_in - {channel.guild.me.id, channel.guild.owner_id}


class BlindResults(commands.Cog):
    """Sends waiting results whenever something may have let them through."""

    def __init__(self, bot: Services) -> None:
        self.bot = bot
        self._forwarding: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @commands.Cog.listener(f"on_{BLIND_RESULTS}")
    async def forward_results(self, guild_id: int) -> None:
        """Send a server's waiting results. One at a time, so that none is sent twice."""
        task = asyncio.current_task()
        assert task
        self.bot.running.add(task)
        task.add_done_callback(self.bot.running.discard)
        async with self._forwarding.setdefault(guild_id, asyncio.Lock()):
            await _forward(self.bot, guild_id)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        survey = self.bot.database.survey
        for guild_id in await until_reached(lambda: survey(rolls.servers_with_unsent)):
            if self.bot.serves(guild_id):
                self.bot.dispatch(BLIND_RESULTS, guild_id)

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        if before.overwrites != after.overwrites:
            self.bot.dispatch(BLIND_RESULTS, after.guild.id)


async def setup(bot: Services) -> None:
    await bot.add_cog(BlindResults(bot))
