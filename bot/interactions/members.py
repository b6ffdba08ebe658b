"""What Discord tells of single members, which needs no members intent."""

from collections.abc import Iterable
from typing import Any

import discord

from bot.game.scene import Player
from bot.interactions.error_codes import MEMBER_GONE
from bot.interactions.routes import chosen
from bot.interactions.services import Interaction
from dice.errors import Refusal


async def has_left(interaction: Interaction, user_id: int) -> bool:
    """Whether Discord says that the user is no member of this server.

    It will not say where only the commands were installed, and play must go on there.
    """
    assert interaction.guild
    try:
        await interaction.guild.fetch_member(user_id)
    except (discord.NotFound, discord.Forbidden) as error:
        return error.code in MEMBER_GONE
    return False


def picked_person(interaction: Interaction, user_id: str) -> Player:
    """The member who was picked in a menu, of a message or of a form. A bot is refused."""
    player, is_bot = _picked(interaction, user_id)
    if is_bot:
        raise Refusal(f"{player.name} is a bot. Choose a person.")
    return player


def picked_players(interaction: Interaction) -> list[Player]:
    """The players picked in a menu of members, bots aside."""
    picked = (_picked(interaction, user_id) for user_id in chosen(interaction))
    if players := [player for player, is_bot in picked if not is_bot]:
        return players
    raise Refusal("Bots do not roll. Pick a player.")


def _picked(interaction: Interaction, user_id: str) -> tuple[Player, bool]:
    """A picked member, and whether it is a bot."""
    data: dict[str, Any] = dict(interaction.data or {})
    user = data["resolved"]["users"][user_id]
    nick = data["resolved"].get("members", {}).get(user_id, {}).get("nick")
    name = nick or user.get("global_name") or user["username"]
    return Player(id=int(user_id), name=name), bool(user.get("bot"))


async def members_among(interaction: Interaction, user_ids: Iterable[int]) -> list[Player]:
    """Those of the users whom Discord names as members of this server."""
    assert interaction.guild
    members = []
    for user_id in user_ids:
        try:
            member = await interaction.guild.fetch_member(user_id)
        except discord.HTTPException as error:
            if error.code in MEMBER_GONE:
                continue
            break
        members.append(Player(id=user_id, name=member.display_name))
    return members
