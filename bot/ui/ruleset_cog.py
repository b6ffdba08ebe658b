"""The base of each ruleset's cog."""

from typing import ClassVar

from discord import app_commands
from discord.ext import commands

from bot.game import group_roll, rolling
from bot.game.house_rules import Wish
from bot.ui.board import board_card
from bot.ui.cards import send
from bot.ui.prompts import progress_card
from bot.ui.rule_options import SlashOption, rules_command
from bot.ui.scenes import Interaction, write
from dice.ruleset import Ruleset

NAME = SlashOption("name", "The character's name; it can also be given afterwards")


class RulesetCog(commands.GroupCog):
    """The commands that every ruleset has. A subclass names its ruleset and adds its own."""

    ruleset: ClassVar[Ruleset]

    async def cog_load(self) -> None:
        group, name = self.app_command, self.ruleset.name
        assert isinstance(group, app_commands.Group)
        for command in (
            rules_command(self.ruleset, "roll", f"Roll a character: {name}", _roll, [NAME]),
            rules_command(self.ruleset, "group", f"Referee: have everyone roll {name}", _group),
        ):
            group.add_command(command)


async def _roll(interaction: Interaction, wish: Wish, name: str | None) -> None:
    progress = await write(interaction, rolling.roll, wish, name)
    await send(interaction, await progress_card(interaction.client, progress))


async def _group(interaction: Interaction, wish: Wish) -> None:
    seating = await write(interaction, group_roll.call, wish)
    if message_id := await send(interaction, board_card(seating)):
        await write(interaction, group_roll.posted, seating.board.id, message_id)
