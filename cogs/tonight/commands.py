"""/tonight: who is playing, and what checks, fights and /party say of it."""

from dataclasses import replace
from typing import cast

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.game import tonight
from bot.game.scene import Player
from bot.game.tonight import MOST_HOURS, USUAL_HOURS, Tonight, fingerprint
from bot.interactions.boundary import attended
from bot.interactions.cards import OPEN, OVER, Card, button, menu, send, update
from bot.interactions.controls import Item
from bot.interactions.members import picked_players
from bot.interactions.routes import chosen, custom_id, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.text import MENU_LIMIT, clip, plain
from bot.interactions.transactions import read, write
from dice.errors import Refusal
from dice.wording import counted, listed
from storage.records.attendance import Attendance

_HOURS = (1, 2, 4, 8, 12, 24, 48)


class TonightCog(commands.Cog):
    @app_commands.command(
        name="tonight", description="Referee: say who is playing, for checks and /party"
    )
    @app_commands.describe(
        who="Who is playing (default: members you pick)",
        hours=f"How long from now the evening lasts (default: {USUAL_HOURS})",
    )
    @app_commands.choices(
        who=[
            Choice(name="Members I pick", value="chosen"),
            Choice(name="My voice channel", value="voice"),
            Choice(name="Everyone: end the evening", value="all"),
        ]
    )
    @attended
    async def say_who_plays(
        self,
        interaction: Interaction,
        who: str = "chosen",
        hours: app_commands.Range[int, 1, MOST_HOURS] | None = None,
    ) -> None:
        evening = await read(interaction, tonight.review)
        here = evening.campaign_id
        if who == "all" and hours:
            raise Refusal("Everyone plays until you say otherwise. Leave out hours.")
        if who == "all":
            evening = await write(interaction, tonight.end, here)
        elif who == "voice":
            players = in_voice(interaction)
            evening = await write(interaction, tonight.set_players, here, players, hours or 0)
        elif hours:
            evening = await write(interaction, tonight.set_hours, here, hours)
        await send(interaction, _tonight_card(evening, 0 if evening.attendance else hours or 0))

    @pressed("tonight")
    async def open_panel(self, interaction: Interaction, campaign_id: int) -> None:
        await send(interaction, _tonight_card(await read(interaction, tonight.review, campaign_id)))

    @pressed("tonight-picked-at")
    async def pick(self, interaction: Interaction, campaign_id: int, hours: int, seen: int) -> None:
        picked, shown = picked_players(interaction), _shown_players(interaction)
        evening, outdated = await write(
            interaction, tonight.pick_players, campaign_id, picked, hours, shown, seen
        )
        note = "The players had changed since this panel was drawn. Here they are, with your picks."
        await update(interaction, replace(_tonight_card(evening), content=note * outdated))

    @pressed("tonight-voice")
    async def take_voice(self, interaction: Interaction, campaign_id: int, hours: int) -> None:
        await read(interaction, tonight.review, campaign_id)
        players = in_voice(interaction)
        evening = await write(interaction, tonight.set_players, campaign_id, players, hours)
        await update(interaction, _tonight_card(evening))

    @pressed("tonight-ends")
    async def set_hours(self, interaction: Interaction, campaign_id: int) -> None:
        hours = int(chosen(interaction)[0])
        evening = await write(interaction, tonight.set_hours, campaign_id, hours)
        await update(interaction, _tonight_card(evening))

    @pressed("tonight-over")
    async def end(self, interaction: Interaction, campaign_id: int) -> None:
        await update(interaction, _tonight_card(await write(interaction, tonight.end, campaign_id)))


def tonight_button(campaign_id: int) -> Item:
    return button("Tonight", custom_id("tonight", campaign_id))


def tonight_line(attendance: Attendance) -> str:
    """Say that a view keeps to tonight's players."""
    return f"Only tonight's {counted(len(attendance.players), 'player')}, {_until(attendance)}."


def _tonight_card(evening: Tonight, hours: int = 0) -> Card:
    """The referee's panel. `hours` is the length asked for an evening that has yet to begin."""
    campaign_id, attendance = evening.campaign_id, evening.attendance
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


def _shown_players(interaction: Interaction) -> set[int]:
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


async def setup(bot: Services) -> None:
    await bot.add_cog(TonightCog())
