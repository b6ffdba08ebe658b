"""The buttons on a draft, for every ruleset."""

from discord.ext import commands

from bot.game.creation import batches, drafts
from bot.game.creation.drafts import Progress
from bot.interactions.cards import update
from bot.interactions.forms import ask, typed
from bot.interactions.routes import chosen, custom_id, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import read, write
from bot.names import NAME_LIMIT
from cogs.creation.drafts import abandon_card, progress_card


class Drafts(commands.Cog):
    @pressed("move")
    async def move(self, interaction: Interaction, draft_id: int, revision: int, move: str) -> None:
        move = ".".join([move, *chosen(interaction)])
        await _show(interaction, await write(interaction, drafts.press, draft_id, revision, move))

    @pressed("draft")
    async def look(self, interaction: Interaction, draft_id: int) -> None:
        await _show(interaction, await read(interaction, drafts.look, draft_id))

    @pressed("abandon")
    async def offer_to_abandon(self, interaction: Interaction, draft_id: int) -> None:
        progress = await read(interaction, drafts.before_abandoning, draft_id)
        if progress.prompt:
            await update(interaction, abandon_card(progress.draft, progress.barred))
        else:
            await _show(interaction, progress)

    @pressed("abandoned")
    async def abandon(self, interaction: Interaction, draft_id: int, revision: int) -> None:
        await _show(interaction, await write(interaction, drafts.abandon, draft_id, revision))

    @pressed("restart")
    async def restart(self, interaction: Interaction, draft_id: int) -> None:
        await _show(interaction, await write(interaction, drafts.restart, draft_id))

    @pressed("name-batch")
    async def ask_names(self, interaction: Interaction, draft_id: int) -> None:
        progress = await read(interaction, drafts.look, draft_id)
        if not progress.made:
            await _show(interaction, progress)
            return
        await ask(
            interaction,
            "Name your characters",
            custom_id("batch-named", draft_id, batches.fingerprint(progress.made)),
            "Their names in order, one to a line",
            limit=(NAME_LIMIT + 2) * len(progress.made),
            default=batches.names_of(progress.made) or None,
            long=True,
        )

    @pressed("batch-named")
    async def take_names(self, interaction: Interaction, draft_id: int, seen: int) -> None:
        names = typed(interaction)
        await _show(interaction, await write(interaction, drafts.name_batch, draft_id, names, seen))


async def _show(interaction: Interaction, progress: Progress) -> None:
    await update(interaction, await progress_card(interaction.client, progress))


async def setup(bot: Services) -> None:
    await bot.add_cog(Drafts())
