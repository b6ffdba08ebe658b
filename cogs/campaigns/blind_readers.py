"""Who can read a channel for blind results without being a referee.

A channel lists the members who are let in by name. Whether one referees can change at any time,
and no event tells of it without a privileged intent, so Discord is asked about each afresh.
"""

import asyncio
from collections.abc import Set
from dataclasses import dataclass

import discord

from bot.game.fingerprints import fingerprint
from bot.game.scene import Player
from bot.interactions.error_codes import FAULTS, MEMBER_GONE
from storage.records.campaigns import Campaign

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


async def readers(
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
        except FAULTS as error:
            if getattr(error, "code", None) not in MEMBER_GONE:
                return
        else:
            has_role = member.get_role(campaign.referee_role_id or 0)
            if not (member.bot or has_role or member.guild_permissions.manage_guild):
                members.append(Player(id=member.id, name=member.display_name))
        checked.add(member_id)

    await asyncio.gather(*map(check, sorted(members_let_in(channel) - passed)[:_MOST_LOOKUPS]))
    # The channel is read again, since it may have been opened to others meanwhile.
    unchecked = members_let_in(channel) - passed - checked
    return Readers(channel.id, roles_let_in(channel, campaign) - passed, members, len(unchecked))


def roles_let_in(channel: discord.TextChannel, campaign: Campaign) -> set[int]:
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


def members_let_in(channel: discord.TextChannel) -> set[int]:
    """Those who are let into a channel by name, but for this bot and the server's owner."""
    # The public `overwrites` takes a millisecond for each.
    view = discord.Permissions.view_channel.flag
    let_in = {one.id for one in channel._overwrites if one.is_member() and one.allow & view}
    return let_in - {channel.guild.me.id, channel.guild.owner_id}
