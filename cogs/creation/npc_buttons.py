"""The buttons on a batch of NPCs, for every ruleset."""

from discord.ext import commands

from bot.game.creation import npc_batches, npcs
from bot.game.creation.npc_batches import Deed, Selection
from bot.interactions.cards import Card, send, update
from bot.interactions.routes import pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import read, write
from cogs.characters.npc_batches import proposal_card, revealed_card
from cogs.creation.npcs import batch_card
from dice.wording import counted


class Npcs(commands.Cog):
    @pressed("npcs", first_id="characters")
    async def turn(self, interaction: Interaction, first_id: int, count: int, number: int) -> None:
        batch = await read(interaction, npcs.page, first_id, count, number)
        await update(interaction, batch_card(batch))

    @pressed("npcs-ask", first_id="characters")
    async def ask(self, interaction: Interaction, deed: Deed, first_id: int, count: int) -> None:
        selection = Selection(first_id, count)
        await send(interaction, await read(interaction, proposal_card, deed, selection))

    @pressed("npcs-page", first_id="characters")
    async def turn_question(
        self, interaction: Interaction, first_id: int, count: int, stamp: int, number: int, fit: str
    ) -> None:
        asked = Deed.REVEAL, Selection(first_id, count, fit), stamp, number
        await update(interaction, await read(interaction, proposal_card, *asked))

    @pressed("npcs-do", first_id="characters")
    async def carry_out(
        self, interaction: Interaction, deed: Deed, first_id: int, count: int, stamp: int, fit: str
    ) -> None:
        selection = Selection(first_id, count, fit)
        outcome = await write(interaction, npc_batches.carry_out, deed, selection, stamp)
        if not outcome.done:
            card = await read(interaction, proposal_card, deed, selection, stamp)
            await update(interaction, card)
            return
        done = "Revealed" if deed is Deed.REVEAL else "Deleted"
        await update(interaction, Card(f"{done} {counted(len(outcome.npcs), 'NPC')}."))
        if deed is Deed.REVEAL:
            await send(interaction, revealed_card(outcome.npcs))


async def setup(bot: Services) -> None:
    await bot.add_cog(Npcs())
