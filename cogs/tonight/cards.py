"""Who is playing tonight: the referee's panel, and what other messages say of it."""

from typing import cast

import discord

from bot.game.scene import Player
from bot.game.tonight import USUAL_HOURS, Tonight, fingerprint
from bot.interactions.cards import OPEN, OVER, Card, Item, button, menu
from bot.interactions.routes import custom_id
from bot.interactions.services import Interaction
from bot.interactions.text import MENU_LIMIT, clip, plain
from dice.errors import Refusal
from dice.wording import counted, listed
from storage.records.attendance import Attendance

_HOURS = (1, 2, 4, 8, 12, 24, 48)


def tonight_button(campaign_id: int) -> Item:
    return button("Tonight", custom_id("tonight", campaign_id))


def tonight_line(attendance: Attendance) -> str:
    """Say that a view keeps to tonight's players."""
    return f"Only tonight's {counted(len(attendance.players), 'player')}, {_until(attendance)}."


def tonight_card(tonight: Tonight, hours: int = 0) -> Card:
    """The referee's panel. `hours` is the length asked for an evening that has yet to begin."""
    campaign_id, attendance = tonight.campaign_id, tonight.attendance
    present = attendance.players if attendance else {}
    picker: Item = discord.ui.UserSelect(
        placeholder="Pick tonight's players",
        custom_id=custom_id("tonight-picked-at", campaign_id, hours, fingerprint(present)),
        max_values=MENU_LIMIT,
        default_values=[_picked(one) for one in present if len(present) <= MENU_LIMIT],
    )
    buttons = [button("My voice channel", custom_id("tonight-voice", campaign_id, hours))]
    rows = [[picker], buttons]
    if attendance:
        words = (
            f"**{plain(clip(listed(present.values()), 1500))}**\n"
            f"Checks, fights and `/party` keep to them {_until(attendance)}."
        )
        lengths = [(f"In {counted(one, 'hour')}", str(one)) for one in _HOURS]
        rows.insert(
            1, [menu("Change when it ends", custom_id("tonight-ends", campaign_id), lengths)]
        )
        buttons.append(button("End the evening", custom_id("tonight-over", campaign_id)))
    else:
        words = (
            "**Everyone.**\nSay who is here, and checks, fights and `/party` keep to them for "
            f"{counted(hours or USUAL_HOURS, 'hour')}."
        )
    embed = discord.Embed(
        title="Playing tonight", description=words, colour=OPEN if attendance else OVER
    )
    return Card(embeds=[embed], rows=rows, private=True)


def shown_players(interaction: Interaction) -> set[int]:
    """The ids with which the pressed panel's menu was filled."""
    rows = interaction.message.components if interaction.message else ()
    items = (item for row in rows if isinstance(row, discord.ActionRow) for item in row.children)
    menus = (item for item in items if isinstance(item, discord.SelectMenu))
    return {int(value.id) for one in menus for value in one.default_values}


def in_voice(interaction: Interaction) -> list[Player]:
    """The others in the referee's voice channel, bots aside."""
    referee = interaction.user
    voice = referee.voice if isinstance(referee, discord.Member) else None
    if voice is None or voice.channel is None:
        raise Refusal("You are not in a voice channel. Join your players there, or pick members.")
    others = [one for one in voice.channel.members if not one.bot and one.id != referee.id]
    if not others:
        raise Refusal("Nobody else is in your voice channel. Wait for them, or pick members.")
    return [Player(id=member.id, name=member.display_name) for member in others]


def _picked(player_id: int) -> discord.SelectDefaultValue:
    # Discord's schema has an id as text, and discord.py sends what it is given.
    as_text = cast(int, str(player_id))
    return discord.SelectDefaultValue(id=as_text, type=discord.SelectDefaultValueType.user)


def _until(attendance: Attendance) -> str:
    return f"until <t:{attendance.ends_at}:t> (<t:{attendance.ends_at}:R>)"
