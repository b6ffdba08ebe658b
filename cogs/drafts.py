"""The buttons on a draft, for every ruleset."""

from discord.ext import commands

from bot.client import Rollwright
from bot.game import rolling
from bot.game.rolling import Progress
from bot.ui.cards import update
from bot.ui.prompts import abandon_card, progress_card
from bot.ui.routes import chosen, pressed
from bot.ui.scenes import Interaction, read, write


class Drafts(commands.Cog):
    @pressed("move")
    async def move(self, interaction: Interaction, draft_id: int, revision: int, move: str) -> None:
        move = ".".join([move, *chosen(interaction)])
        await _show(interaction, await write(interaction, rolling.press, draft_id, revision, move))

    @pressed("draft")
    async def look(self, interaction: Interaction, draft_id: int) -> None:
        await _show(interaction, await read(interaction, rolling.look, draft_id))

    @pressed("abandon")
    async def offer_to_abandon(self, interaction: Interaction, draft_id: int) -> None:
        progress = await read(interaction, rolling.look, draft_id)
        if progress.prompt:
            await update(interaction, abandon_card(progress.draft))
        else:
            await _show(interaction, progress)

    @pressed("abandoned")
    async def abandon(self, interaction: Interaction, draft_id: int, revision: int) -> None:
        await _show(interaction, await write(interaction, rolling.abandon, draft_id, revision))

    @pressed("restart")
    async def restart(self, interaction: Interaction, draft_id: int) -> None:
        await _show(interaction, await write(interaction, rolling.restart, draft_id))


async def _show(interaction: Interaction, progress: Progress) -> None:
    await update(interaction, await progress_card(interaction.client, progress))


async def setup(bot: Rollwright) -> None:
    await bot.add_cog(Drafts())
