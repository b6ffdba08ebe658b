"""The bot, put together."""

import asyncio
import importlib
import logging
import pkgutil
import sys
from collections.abc import Mapping
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

import aiohttp
import discord
from cachetools import LRUCache
from discord import app_commands
from discord.ext import commands

from bot.fair_dice import fair_die
from bot.host.housekeeping import make_due_erasures
from bot.host.sync import keep_in_sync, learn_ids
from bot.interactions.boundary import Tree, attend
from bot.interactions.cards import NO_PINGS
from bot.interactions.lost_answers import LostAnswers
from bot.interactions.one_at_a_time import MOST_ANSWERED
from bot.interactions.routes import Router
from bot.interactions.services import Interaction, Services
from bot.interactions.suggestions import Suggested
from bot.interactions.user_installs import forget_foreign_server
from bot.limits.quotas import QUOTAS, Quotas
from bot.limits.rates import Kind, Limit, Limits
from bot.limits.workers import Workers
from bot.odds.answers import OddsCache
from dice.source import DiceSource
from storage.engine.base import QUEUE_SECONDS, Location
from storage.engine.errors import StorageTrouble
from storage.locations import engine_at
from storage.records import host_notes
from storage.records.usage import Usage

log = logging.getLogger(__name__)

_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)

_SYNC_SECONDS = 5


class Rollwright(Services):
    """The Discord client: it opens the services, loads the cogs, and closes everything."""

    def __init__(
        self,
        database: Location,
        *,
        dice: DiceSource,
        board_pace: float,
        shard_count: int | None,
        shard_ids: list[int] | None,
        sync_guild_id: int | None,
        limits: Mapping[Kind, Limit],
        quotas: Usage,
        daily_backups: int,
        connector: aiohttp.BaseConnector | None,
        patience: float,
    ) -> None:
        super().__init__(
            connector=connector,
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True, voice_states=True),
            allowed_mentions=NO_PINGS,
            # Commands are for servers unless they say otherwise.
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]
        )
        self.database = engine_at(database, patience)
        self.daily_backups = daily_backups if isinstance(database, Path) else 0
        self.dice = dice
        self.board_pace = board_pace
        self.workers = Workers()
        self.odds = OddsCache(self.workers)
        self.router = Router()
        self.limits = Limits(limits)
        self.quotas = Quotas(self.database, quotas)
        self.suggested = Suggested()
        self.command_ids = {}
        self.running = set()
        self.lost = LostAnswers(self.database, self.running, board_pace)
        self.first_interaction_id = 0
        self.watchers = []
        self.claims = set()
        self.answered = LRUCache(MOST_ANSWERED)
        self._sync_guild_id = sync_guild_id
        self._chores: list[asyncio.Task[None]] = []

    async def login(self, token: str) -> None:
        # First, so that a bad file is refused before the network is touched.
        if not self.database.is_open:
            await self.database.open()
        await super().login(token)

    async def setup_hook(self) -> None:
        self.stamp = await host_notes.stamp_of(self.database)
        await self.lost.load()
        await self.load_cogs()
        # Before any interaction, which could show what was erased or add to it.
        await make_due_erasures(self)
        await self.painter.catch_up()
        await self.sheet_painter.catch_up()
        if self.shard_ids is None or 0 in self.shard_ids:
            syncing = asyncio.create_task(keep_in_sync(self, self._sync_guild_id))
            self._chores.append(syncing)
            # Discord can put a sync off for hours, and the old commands serve meanwhile.
            await asyncio.wait([syncing], timeout=_SYNC_SECONDS)
        else:
            self._chores.append(asyncio.create_task(learn_ids(self, self._sync_guild_id)))

    async def close(self) -> None:
        # Last to first, and each one even if another fails.
        async with AsyncExitStack() as closing:
            closing.push_async_callback(self.database.close)
            closing.push_async_callback(self.workers.close)
            closing.push_async_callback(self.odds.close)
            closing.push_async_callback(super().close)
            # They come with the cogs, at login.
            if hasattr(self, "painter"):
                closing.push_async_callback(self.painter.close)
            if hasattr(self, "sheet_painter"):
                closing.push_async_callback(self.sheet_painter.close)
            unfinished = [*self._chores, *self.running]
            for task in unfinished:
                task.cancel()
            await asyncio.gather(*unfinished, return_exceptions=True)

    def dispatch(self, event: str, /, *args: Any, **options: Any) -> None:
        """Pass an event on. Each listener costs a task, so none hears of every interaction."""
        if event == "interaction":
            interaction: Interaction = args[0]
            # Commands, suggestions and listeners all run as tasks, which start after this returns.
            forget_foreign_server(interaction)
            for watcher in self.watchers:
                watcher(interaction)
            if interaction.type in _ROUTED:
                super().dispatch("press", interaction)
        elif event == "app_command_completion" and self.lacks_bot_user(args[0]):
            super().dispatch("command_without_bot_user", args[0])
        super().dispatch(event, *args, **options)

    async def on_press(self, interaction: Interaction) -> None:
        await attend(interaction, lambda: self.router.dispatch(interaction))

    async def on_error(self, event: str, /, *args: object, **options: object) -> None:
        if isinstance(trouble := sys.exception(), StorageTrouble):
            log.warning("The database could not be used in %s: %s", event, trouble)
        else:
            await super().on_error(event, *args, **options)

    async def load_cogs(self) -> None:
        # By name, as imports run from the cogs to the bot and never back.
        for module in pkgutil.walk_packages(importlib.import_module("cogs").__path__, "cogs."):
            if setup := vars(importlib.import_module(module.name)).get("setup"):
                await setup(self)
        for cog in self.cogs.values():
            self.router.add(cog)


def create_bot(
    database: Location,
    *,
    dice: DiceSource = fair_die,
    board_pace: float = 1.0,
    shard_count: int | None = 1,
    shard_ids: list[int] | None = None,
    sync_guild_id: int | None = None,
    limits: Mapping[Kind, Limit] | None = None,
    quotas: Usage = QUOTAS,
    daily_backups: int = 0,
    connector: aiohttp.BaseConnector | None = None,
    patience: float = QUEUE_SECONDS,
) -> Rollwright:
    """The bot, unconnected. `close()` releases all that it holds.

    `database` is the path of a SQLite file, or a PostgreSQL URL as text.
    `board_pace` is the seconds between edits of one board or sheet, and between notes of which
    requests were answered. A `shard_count` of None asks Discord.
    There are no flood limits unless they are given, since a simulated clock never refills them.
    `patience` is the seconds that a request waits for its turn at the database.
    """
    return Rollwright(
        database,
        dice=dice,
        board_pace=board_pace,
        shard_count=shard_count,
        shard_ids=shard_ids,
        sync_guild_id=sync_guild_id,
        limits=limits or {},
        connector=connector,
        quotas=quotas,
        daily_backups=daily_backups,
        patience=patience,
    )
