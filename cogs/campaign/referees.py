"""The panel's Referees page: naming referees, their role, and stepping down."""

import discord
from discord.ext import commands

from bot.game.campaigns import referees
from bot.game.campaigns.panel import Panel
from bot.interactions.cards import Card, button, menu, send
from bot.interactions.controls import Item
from bot.interactions.members import picked_person
from bot.interactions.routes import chosen, custom_id, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.text import plain
from bot.interactions.transactions import read, write
from cogs.campaign.panel import (
    MANAGERS_ONLY,
    announce,
    bold,
    page_card,
    page_embed,
    redraw,
    referee_words,
)
from cogs.notices import unpinged
from storage.records.campaigns import Campaign


class RefereesPage(commands.Cog):
    @pressed("referee-add")
    async def add(self, interaction: Interaction, campaign_id: int) -> None:
        member = picked_person(interaction, chosen(interaction)[0])
        await write(interaction, referees.add, campaign_id, member)
        await _tell(interaction, campaign_id)

    @pressed("referee-remove")
    async def remove(self, interaction: Interaction, campaign_id: int) -> None:
        await write(interaction, referees.remove, campaign_id, int(chosen(interaction)[0]))
        await _tell(interaction, campaign_id)

    @pressed("step-down")
    async def step_down(self, interaction: Interaction, campaign_id: int) -> None:
        await write(interaction, referees.remove, campaign_id, interaction.user.id)
        await _tell(interaction, campaign_id)

    @pressed("referee-role")
    async def set_role(self, interaction: Interaction, campaign_id: int) -> None:
        role_id = int(chosen(interaction)[0])
        # The id of @everyone is the server's.
        if role_id == interaction.guild_id:
            campaign = await read(interaction, referees.before_setting_role, campaign_id)
            await send(interaction, _everyone_card(campaign))
        else:
            await write(interaction, referees.set_role, campaign_id, role_id)
            await _tell(interaction, campaign_id)

    @pressed("all-referee")
    async def appoint_everyone(self, interaction: Interaction, campaign_id: int) -> None:
        await write(interaction, referees.set_role, campaign_id, interaction.guild_id)
        await _tell(interaction, campaign_id)

    @pressed("referee-no-role")
    async def clear_role(self, interaction: Interaction, campaign_id: int) -> None:
        await write(interaction, referees.set_role, campaign_id, None)
        await _tell(interaction, campaign_id)


async def referees_page(interaction: Interaction, panel: Panel) -> Card:
    campaign_id, role_id = panel.campaign.id, panel.campaign.referee_role_id
    paragraphs = [f"Refereed by {referee_words(panel)}.", unpinged(interaction, role_id)]
    menus, buttons = [], []
    if panel.viewer.manages_server:
        menus = _managers_menus(panel)
        if role_id:
            buttons.append(button("No role", custom_id("referee-no-role", campaign_id)))
    else:
        paragraphs.append(MANAGERS_ONLY)
        if any(one.id == panel.viewer.id for one in panel.named_referees):
            buttons.append(button("Step down", custom_id("step-down", campaign_id), final=True))
    embed = page_embed(panel, "Referees", "\n\n".join(filter(None, paragraphs)))
    return page_card(panel, embed, menus, buttons)


def _managers_menus(panel: Panel) -> list[Item]:
    add, remove, role = (
        custom_id(action, panel.campaign.id)
        for action in ("referee-add", "referee-remove", "referee-role")
    )
    menus: list[Item] = [discord.ui.UserSelect(placeholder="Add a referee", custom_id=add)]
    if named := [(one.name, str(one.id)) for one in panel.named_referees]:
        menus.append(menu("Remove a referee", remove, named))
    return [*menus, discord.ui.RoleSelect(placeholder="Referee role", custom_id=role)]


def _everyone_card(campaign: Campaign) -> Card:
    """Ask before making every member a referee, since what they then see cannot be unseen."""
    words = (
        f"⚠️ **Make everyone a referee of {plain(campaign.name)}?** Every member could then see "
        "hidden NPCs and blind rolls, change any character and lift the house rules. "
        "Nothing has changed yet. **Add a referee** names one person."
    )
    agree = button(
        "Everyone referees", custom_id("all-referee", campaign.id), discord.ButtonStyle.danger
    )
    return Card(words, rows=[[agree]], private=True)


async def _tell(interaction: Interaction, campaign_id: int) -> None:
    panel = await redraw(interaction, campaign_id, referees_page)
    await announce(
        interaction, Card(f"Referees of {bold(panel.campaign)}: {referee_words(panel)}.")
    )


async def setup(bot: Services) -> None:
    await bot.add_cog(RefereesPage())
