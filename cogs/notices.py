"""Notices: the only messages that ping.

One holds mentions, fixed words and a link, and never a user's text. It names whom it may ping.
"""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

import discord

from bot.game.notices import Audience
from bot.interactions.cards import Card, button, send
from bot.interactions.controls import Item
from bot.interactions.error_codes import FAULTS
from bot.interactions.routes import custom_id
from bot.interactions.services import Interaction
from bot.interactions.text import plain
from storage.records.campaigns import Campaign

log = logging.getLogger(__name__)

CALLED = "the referee has called a roll"
NUDGED = "the table is waiting for your roll"
YOUR_TURN = "it is your turn"
ALL_ROLLED = "everyone has rolled"
TRANSFER_WAITS = "a transfer waits for a referee"


# So many mentions fit in one message.
_AT_ONCE = 60


def link_to(guild_id: int | None, channel_id: int | None, message_id: int | None) -> str:
    return f"https://discord.com/channels/{guild_id}/{channel_id}/{message_id}"


def notice_messages(audience: Audience, news: str, link: str) -> Iterator[dict[str, Any]]:
    """The arguments for sending each message of a notice."""
    for at in range(0, len(audience.player_ids) or 1, _AT_ONCE):
        players = audience.player_ids[at : at + _AT_ONCE]
        roles = [audience.role_id] if audience.role_id and not at else []
        mentions = " ".join([*(f"<@&{one}>" for one in roles), *(f"<@{one}>" for one in players)])
        words = f"{mentions}, {news}: {link}" if mentions else f"{news.capitalize()}: {link}"
        if audience.quiet and mentions and not at:
            words += f"\n-# Not pinged, by their own choice: {audience.quiet} more."
        row = [button("Stop pinging me", custom_id("pings", 0))] if mentions else []
        given = {key: value for key, value in Card(words, rows=[row]).fields().items() if value}
        yield given | {
            "allowed_mentions": discord.AllowedMentions(
                everyone=False,
                users=_ids(players) or False,
                roles=_ids(roles) or False,
                replied_user=False,
            )
        }


async def notify(
    interaction: Interaction,
    audience: Audience,
    news: str,
    message_id: int | None,
    channel_id: int | None = None,
) -> bool:
    """After the answer, ping an audience about a message. Return whether it got through.

    The message is here unless `channel_id` is given. What it tells of stands either way, so a
    failure is not the command's.
    """
    warning = unpinged(interaction, audience.role_id, interaction.permissions)
    if warning or audience.role_id == interaction.guild_id:
        audience = replace(audience, role_id=None)
    link = link_to(interaction.guild_id, channel_id or interaction.channel_id, message_id)
    try:
        if audience.player_ids or audience.role_id:
            for fields in notice_messages(audience, news, link):
                await interaction.followup.send(**fields)
        if warning:
            # A transfer is a player's request, so only the channel can reach a referee.
            await send(interaction, Card(warning, private=news != TRANSFER_WAITS))
    except FAULTS as error:
        log.warning("A notice in server %s was not sent: %s", interaction.guild_id, error)
        return False
    return True


def unpinged(
    interaction: Interaction, role_id: int | None, asker: discord.Permissions | None = None
) -> str:
    """Why a notice cannot ping a role here, with the fix; or nothing. @everyone needs none.

    The bot pings only what the `asker` could ping: by default, a member with no roles.
    """
    guild = interaction.guild
    if guild is None or role_id in (None, guild.id):
        return ""
    opening = f"⚠️ Notices cannot ping <@&{role_id}>."
    if (role := guild.get_role(role_id or 0)) is None:
        is_member = interaction.client.get_guild(guild.id)
        return f"{opening} {'Pick another role' if is_member else 'Add the bot to this server'}."
    asker_may = (guild.default_role.permissions if asker is None else asker).mention_everyone
    if role.mentionable or (asker_may and interaction.app_permissions.mention_everyone):
        return ""
    fix = "In Server Settings, open that role and turn on **Allow anyone to @mention this role**"
    return f"{opening} {fix}{', or give the bot **Mention Everyone**' * asker_may}."


def switched_card(campaign: Campaign, *, on: bool) -> Card:
    """The news that a campaign's notices were turned on or off."""
    name = plain(campaign.name)
    if not on:
        return Card(f"Notices are off in **{name}**: the bot pings nobody.")
    return Card(
        f"Notices are on in **{name}**: a board, check or fight pings those it waits for. "
        "`/privacy` turns your own pings off."
    )


def pings_button(*, quiet: bool) -> Item:
    return button("Turn pings on" if quiet else "Turn pings off", custom_id("pings", int(quiet)))


def pings_card(*, quiet: bool, everywhere: bool) -> Card:
    where = "every server that has your data" if everywhere else "this server"
    words = (
        f"The bot will not ping you in {where}. A ping of a role that you hold still reaches "
        "you, unless you suppress those in Discord's notification settings."
        if quiet
        else f"The bot may ping you in {where}, where a referee has turned notices on."
    )
    return Card(words, rows=[[pings_button(quiet=quiet)]], private=True)


def _ids(ids: Iterable[int]) -> list[Any]:
    # discord.py sends each id as it finds it, and Discord's schema asks for strings.
    return [SimpleNamespace(id=str(one)) for one in ids]
