"""The /set command."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.game.fights import hits
from bot.game.set import changes, questions, undoing
from bot.game.tables import saving
from bot.interactions.boundary import attended, completer
from bot.interactions.cards import Card, send, update
from bot.interactions.routes import pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import player_of, write
from cogs.campaign_content import stored_card
from cogs.picking import names_a_character, suggest_to_set
from cogs.set.cards import asking, post, show_undone
from dice.character.setting.applying import Meant
from dice.errors import Refusal


class SetCommand(commands.Cog):
    @app_commands.command(name="set", description="Set or change skills, wounds, money and more")
    @app_commands.rename(typed="changes")
    @app_commands.describe(
        typed="Like Stealth=2, Rations=5/5, Rations-1, Age+1, +prone",
        name="A character (default: your active one), or Party sheet. Referee: party, or a list",
        save="Referee: change nobody, and save the line under this name, like Goblin",
    )
    @app_commands.autocomplete(name=completer(suggest_to_set))
    @names_a_character
    @attended
    async def set_changes(
        self,
        interaction: Interaction,
        typed: str,
        name: str | None = None,
        player: discord.User | None = None,
        save: str | None = None,
    ) -> None:
        if save is not None:
            if name or player:
                raise Refusal(
                    "Saving changes nobody. Leave out name and player, or leave out save."
                )
            stored = await asking(interaction, write(interaction, saving.save_line, save, typed))
            await send(interaction, stored_card(stored))
            return
        setting = write(interaction, changes.set_named, typed, name, player_of(player))
        await post(interaction, await asking(interaction, setting))

    @pressed("set-meant", waiting_id="waiting_changes")
    async def answer(self, interaction: Interaction, waiting_id: int, meant: int) -> None:
        if Meant.SAVE in questions.meant_by(meant):
            stored = await asking(interaction, write(interaction, saving.answer, waiting_id, meant))
            await update(interaction, Card("Done."))
            await send(interaction, stored_card(stored))
            return
        answer = hits.answer if Meant.HIT in questions.meant_by(meant) else changes.answer
        made = await asking(interaction, write(interaction, answer, waiting_id, meant))
        await update(interaction, Card("Done."))
        await post(interaction, made)

    @pressed("set-undo")
    async def undo(self, interaction: Interaction, undo_id: int) -> None:
        await show_undone(interaction, await write(interaction, undoing.undo, undo_id))


async def setup(bot: Services) -> None:
    await bot.add_cog(SetCommand())
