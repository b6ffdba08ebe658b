"""Looking characters up."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.game.characters import lookup, sheets
from bot.interactions.boundary import Suggestions, attended, completer
from bot.interactions.cards import send, update
from bot.interactions.routes import chosen, pressed
from bot.interactions.services import Interaction
from bot.interactions.transactions import player_of, read
from bot.names import NAME_LIMIT
from cogs.characters.lists import list_card
from cogs.characters.logs import log_page
from cogs.characters.pages import SheetPage
from cogs.characters.sheets import page_card
from cogs.picking import WHICH, suggest_characters
from dice.errors import Refusal

WHOSE = "Whose character (default: anyone's by name, else yours)"


async def _suggest_names(interaction: Interaction, typed: str) -> Suggestions:
    player = interaction.namespace.player
    found = await read(interaction, lookup.suggest, typed, player and player.id)
    return [(name, name) for name in dict.fromkeys(one.name for one in found) if name]


class Lookup(commands.Cog):
    @app_commands.command(description="Show a character's sheet")
    @app_commands.describe(name=WHICH, player=WHOSE, private="Show it to you alone")
    @app_commands.autocomplete(name=completer(suggest_characters))
    @attended
    async def show(
        self,
        interaction: Interaction,
        name: str | None = None,
        player: discord.User | None = None,
        private: bool = False,
    ) -> None:
        state = await read(interaction, sheets.find, name, player_of(player))
        if private:
            await _show_privately(interaction, state)
        else:
            await send(interaction, await page_card(interaction.client, state, SheetPage.FRONT))

    @app_commands.command(name="list", description="List characters, with their scores")
    @app_commands.describe(player="Only this player's", name="Only names with a word like this")
    @app_commands.autocomplete(name=completer(_suggest_names))
    @attended
    async def list_(
        self, interaction: Interaction, player: discord.User | None = None, name: str = ""
    ) -> None:
        if len(name) > NAME_LIMIT:
            raise Refusal(f"No name is longer than {NAME_LIMIT} characters. Type less of it.")
        await _list(interaction, player.id if player else None, name)

    @app_commands.command(description="Every die and choice behind a character")
    @app_commands.describe(name=WHICH, player=WHOSE)
    @app_commands.autocomplete(name=completer(suggest_characters))
    @attended
    async def log(
        self, interaction: Interaction, name: str | None = None, player: discord.User | None = None
    ) -> None:
        character = await read(interaction, lookup.find, name, player_of(player))
        await self.open_log(interaction, character.id)

    @pressed("open", chosen="characters")
    async def open_sheet(self, interaction: Interaction) -> None:
        state = await read(interaction, sheets.to_show, int(chosen(interaction)[0]))
        await _show_privately(interaction, state)

    @pressed("list")
    async def turn_list(
        self, interaction: Interaction, player_id: int, number: int, start: str
    ) -> None:
        page = await read(interaction, lookup.page, player_id or None, start, number)
        await update(interaction, list_card(page, player_id or None, start))

    @pressed("log")
    async def open_log(self, interaction: Interaction, character_id: int) -> None:
        await send(interaction, await read(interaction, log_page, character_id, 0))

    @pressed("log-page")
    async def turn_log(self, interaction: Interaction, character_id: int, number: int) -> None:
        await update(interaction, await read(interaction, log_page, character_id, number))


def member_menu() -> app_commands.ContextMenu:
    return app_commands.ContextMenu(name="Characters", callback=_characters_of)


@attended
async def _characters_of(interaction: Interaction, member: discord.User) -> None:
    await _list(interaction, member.id, "")


async def _show_privately(interaction: Interaction, state: sheets.SheetState) -> None:
    card = await page_card(interaction.client, state, SheetPage.FRONT, controls=state.may_change)
    await send(interaction, card.privately())


async def _list(interaction: Interaction, player_id: int | None, start: str) -> None:
    page = await read(interaction, lookup.page, player_id, start, 0)
    await send(interaction, list_card(page, player_id, start))
