"""The referee's panel: who referees."""

from discord.ext import commands

from bot.game.campaigns import lifecycle, panel, referees
from bot.interactions.cards import send, update
from bot.interactions.members import picked_person
from bot.interactions.routes import chosen, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import read, write
from cogs.campaigns.overview import everyone_card, overview_card, referees_card
from cogs.campaigns.panel_cards import announce


class RefereesPanel(commands.Cog):
    @pressed("referee-add")
    async def add(self, interaction: Interaction, campaign_id: int) -> None:
        member = picked_person(interaction, chosen(interaction)[0])
        await write(interaction, panel.here, campaign_id, referees.add, member)
        await _announce(interaction, campaign_id)

    @pressed("referee-remove")
    async def remove(self, interaction: Interaction, campaign_id: int) -> None:
        member_id = int(chosen(interaction)[0])
        await write(interaction, panel.here, campaign_id, panel.remove_referee, member_id)
        await _announce(interaction, campaign_id)

    @pressed("step-down")
    async def step_down(self, interaction: Interaction, campaign_id: int) -> None:
        await write(interaction, panel.here, campaign_id, panel.remove_referee, interaction.user.id)
        overview = await read(interaction, lifecycle.overview)
        await update(interaction, overview_card(overview))
        await send(interaction, referees_card(overview))

    @pressed("referee-role")
    async def set_role(self, interaction: Interaction, campaign_id: int) -> None:
        role_id = int(chosen(interaction)[0])
        if role_id == interaction.guild_id:
            campaign = await read(
                interaction, panel.here, campaign_id, referees.before_setting_role
            )
            await send(interaction, everyone_card(campaign))
            return
        await write(interaction, panel.here, campaign_id, referees.set_role, role_id)
        await _announce(interaction, campaign_id)

    @pressed("referee-no-role")
    async def clear_role(self, interaction: Interaction, campaign_id: int) -> None:
        await write(interaction, panel.here, campaign_id, referees.set_role, None)
        await _announce(interaction, campaign_id)


async def _announce(interaction: Interaction, campaign_id: int) -> None:
    news = referees_card(await read(interaction, lifecycle.overview))
    await announce(interaction, campaign_id, news, "referees")


async def setup(bot: Services) -> None:
    await bot.add_cog(RefereesPanel())
