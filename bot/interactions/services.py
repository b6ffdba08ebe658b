"""What every handler shares. Handlers know the bot by this type, and never import the client."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, Protocol

import discord
from cachetools import LRUCache
from discord.ext import commands

from bot.interactions.command_links import CommandIds
from bot.interactions.lost_answers import LostAnswers
from bot.interactions.suggestions import Suggested
from bot.limits.quotas import Quotas
from bot.limits.rates import Limits
from bot.limits.workers import Workers
from bot.odds.answers import OddsCache
from dice.source import DiceSource
from storage.engine.base import Engine
from storage.engine.ledger import Ledger
from storage.records.host_notes import Stamp


class Painting(Protocol):
    """What the bot asks of each painter. The cogs bring them."""

    async def catch_up(self) -> None: ...

    async def close(self) -> None: ...


class BoardPainting(Painting, Protocol):
    """What handlers ask of the boards' painter."""

    def wake(self, guild_id: int, board_id: int, /) -> None: ...

    def needs_token(self, interaction: "Interaction", message_id: int) -> bool: ...

    def lend(self, interaction: "Interaction", message_id: int) -> None: ...


class SheetPainting(Painting, Protocol):
    """What commits ask of the sheets' painter. Cards tell it of themselves."""

    def follow(self, interaction: "Interaction", ledger: Ledger) -> None: ...


class Services(commands.AutoShardedBot):
    """The bot as its handlers see it, through `interaction.client`."""

    database: Engine
    daily_backups: int
    """How many the host has the bot store; 0 for none."""
    dice: DiceSource
    limits: Limits
    quotas: Quotas
    odds: OddsCache
    painter: BoardPainting
    sheet_painter: SheetPainting
    board_pace: float
    """The seconds between edits of one board or sheet."""
    lost: LostAnswers
    stamp: Stamp
    first_interaction_id: int
    """When this bot began to serve, by Discord's clock. It is 0 until then."""
    watchers: list[Callable[["Interaction"], None]]
    """Each is shown every interaction as it arrives."""
    suggested: Suggested
    command_ids: CommandIds
    workers: Workers
    running: set[asyncio.Task[object]]
    """The handlers under way, which closing cancels."""
    claims: set[tuple[int | None, str, int]]
    """What handlers have to themselves just now. See `bot.interactions.one_at_a_time`."""
    answered: LRUCache[int, bool]
    """The latest messages that took one answer, and have had it."""

    def in_background(self, work: Coroutine[Any, Any, object]) -> None:
        """Start work that nobody awaits. Closing cancels it."""
        task = asyncio.create_task(work)
        self.running.add(task)
        task.add_done_callback(self.running.discard)

    def lacks_bot_user(self, interaction: "Interaction") -> bool:
        """Whether it comes from a server that has the commands alone."""
        return bool(interaction.guild_id and not self.get_guild(interaction.guild_id))

    def serves(self, guild_id: int) -> bool:
        """Whether the server is on this process's shards."""
        if self.shard_ids is None or not self.shard_count:
            return True
        return (guild_id >> 22) % self.shard_count in self.shard_ids


Interaction = discord.Interaction[Services]
