"""/tonight: who is playing, for checks, fights and /party to keep to."""

from dataclasses import replace

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.game import tonight as attendance
from bot.interactions.boundary import attended
from bot.interactions.cards import send, update
from bot.interactions.members import picked_players
from bot.interactions.routes import chosen, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import read, write
from cogs.tonight.cards import in_voice, shown_players, tonight_card
from dice.errors import Refusal


class Attendance(commands.Cog):
    @app_commands.command(description="Referee: say who is playing, for checks and /party")
    @app_commands.describe(
        who="Who is playing (default: members you pick)",
        hours=f"How long from now the evening lasts (default: {attendance.USUAL_HOURS})",
    )
    @app_commands.choices(
        who=[
            Choice(name="Members I pick", value="chosen"),
            Choice(name="My voice channel", value="voice"),
            Choice(name="Everyone: end the evening", value="all"),
        ]
    )
    @attended
    async def tonight(
        self,
        interaction: Interaction,
        who: str = "chosen",
        hours: app_commands.Range[int, 1, attendance.MOST_HOURS] | None = None,
    ) -> None:
        tonight = await read(interaction, attendance.review)
        here = tonight.campaign_id
        if who == "all" and hours:
            raise Refusal("Everyone plays until you say otherwise. Leave out hours.")
        if who == "all":
            tonight = await write(interaction, attendance.end, here)
        elif who == "voice":
            players = in_voice(interaction)
            tonight = await write(interaction, attendance.set_players, here, players, hours or 0)
        elif hours:
            tonight = await write(interaction, attendance.set_hours, here, hours)
        await send(interaction, tonight_card(tonight, 0 if tonight.attendance else hours or 0))

    @pressed("tonight")
    async def open_panel(self, interaction: Interaction, campaign_id: int) -> None:
        await send(
            interaction, tonight_card(await read(interaction, attendance.review, campaign_id))
        )

    @pressed("tonight-picked")
    async def pick(self, interaction: Interaction, campaign_id: int, hours: int) -> None:
        seen = attendance.fingerprint(shown_players(interaction))
        await self.pick_as_shown(interaction, campaign_id, hours, seen)

    @pressed("tonight-picked-at")
    async def pick_as_shown(
        self, interaction: Interaction, campaign_id: int, hours: int, seen: int
    ) -> None:
        picked, shown = picked_players(interaction), shown_players(interaction)
        tonight, outdated = await write(
            interaction, attendance.pick_players, campaign_id, picked, hours, shown, seen
        )
        note = "The players had changed since this panel was drawn. Here they are, with your picks."
        await update(interaction, replace(tonight_card(tonight), content=note * outdated))

    @pressed("tonight-voice")
    async def take_voice(self, interaction: Interaction, campaign_id: int, hours: int) -> None:
        await read(interaction, attendance.review, campaign_id)
        players = in_voice(interaction)
        tonight = await write(interaction, attendance.set_players, campaign_id, players, hours)
        await update(interaction, tonight_card(tonight))

    @pressed("tonight-ends")
    async def set_hours(self, interaction: Interaction, campaign_id: int) -> None:
        hours = int(chosen(interaction)[0])
        tonight = await write(interaction, attendance.set_hours, campaign_id, hours)
        await update(interaction, tonight_card(tonight))

    @pressed("tonight-over")
    async def end(self, interaction: Interaction, campaign_id: int) -> None:
        await update(
            interaction, tonight_card(await write(interaction, attendance.end, campaign_id))
        )


async def setup(bot: Services) -> None:
    await bot.add_cog(Attendance())
