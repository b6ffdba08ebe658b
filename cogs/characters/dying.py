"""The buttons that mark, confirm and undo a death, and the party's history."""

from discord.ext import commands

from bot.game.characters import deaths, party
from bot.interactions.cards import send, update
from bot.interactions.forms import ask, typed
from bot.interactions.routes import custom_id, pressed
from bot.interactions.services import Interaction
from bot.interactions.transactions import read, write
from cogs.characters.deaths import death_card, history_card
from cogs.characters.followers import in_play_card


class Dying(commands.Cog):
    @pressed("died")
    async def ask_cause(self, interaction: Interaction, character_id: int) -> None:
        character = await read(interaction, deaths.markable, character_id)
        title, form_id = f"Mark {character.called} as dead", custom_id("died-of", character_id)
        label = "How did they die? (optional)"
        await ask(interaction, title, form_id, label, limit=deaths.CAUSE_LIMIT, required=False)

    @pressed("died-of")
    async def mark_dead(self, interaction: Interaction, character_id: int) -> None:
        report = await write(interaction, deaths.mark, character_id, typed(interaction))
        await send(interaction, death_card(report))

    @pressed("death")
    async def show_death(self, interaction: Interaction, character_id: int) -> None:
        report = await read(interaction, deaths.report, character_id)
        await send(interaction, death_card(report))

    @pressed("death-confirm")
    async def confirm_death(self, interaction: Interaction, character_id: int) -> None:
        report = await write(interaction, deaths.confirm, character_id)
        # A new message, since the button also stands under the blow that killed.
        await send(interaction, death_card(report))

    @pressed("death-alone")
    async def withdraw_replacement(self, interaction: Interaction, character_id: int) -> None:
        report = await write(interaction, deaths.withdraw_replacement, character_id)
        await update(interaction, death_card(report))

    @pressed("death-undo")
    async def undo_death(self, interaction: Interaction, character_id: int) -> None:
        changed = await write(interaction, deaths.undo, character_id)
        playing = await read(interaction, party.beside, changed.character)
        await update(interaction, in_play_card(changed, playing))

    @pressed("history")
    async def open_history(self, interaction: Interaction, campaign_id: int) -> None:
        history = await read(interaction, deaths.history, campaign_id, 0)
        await send(interaction, history_card(history))

    @pressed("history-page")
    async def turn_history(self, interaction: Interaction, campaign_id: int, number: int) -> None:
        history = await read(interaction, deaths.history, campaign_id, number)
        await update(interaction, history_card(history))
