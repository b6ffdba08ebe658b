"""Running an export, and holding its files on disk until they are sent."""

import io
import os
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TypeVar

import discord

from bot.game.files import exporting
from bot.game.scene import Actor, Scene
from bot.interactions.services import Interaction
from bot.interactions.transactions import sent_at
from storage.engine.base import Location
from storage.engine.errors import StorageTrouble

T = TypeVar("T")

LIGHT_BYTES = 100_000
"""The most that a server may store for its exports to be made without the worker."""


@asynccontextmanager
async def exported(
    interaction: Interaction, guild_id: int, actor: Actor, use: Callable[..., T], *arguments: Any
) -> AsyncIterator[tuple[T, list[discord.File]]]:
    """The result of a use case that takes a `sink`, and the files that it put there.

    Defer the reply first.
    """
    bot, at = interaction.client, sent_at(interaction)
    async with bot.bulk.turn(guild_id):
        used = await bot.quotas.used_by(guild_id)
        with _Spool(bot.database.location) as spool:
            if used.is_under(LIGHT_BYTES):
                result = await bot.database.read_at_length(
                    guild_id,
                    lambda to: use(Scene(to, actor, at, bot.dice), *arguments, sink=spool.add),
                )
            else:
                setting = bot.database.location, guild_id, actor, at
                result = await bot.bulk.stream(
                    exporting.run_apart, *setting, use, *arguments, sink=spool.add
                )
            yield result, spool.files()


class _Spool(ExitStack):
    """Finished files. A large one lies on disk, beside a SQLite file, until the process ends."""

    def __init__(self, database: Location) -> None:
        super().__init__()
        self._folder = database.parent if isinstance(database, Path) else None
        self._parts: dict[tuple[str, str], list[io.BufferedIOBase]] = {}

    def add(self, title: str, ending: str, data: bytes) -> None:
        try:
            part = io.BytesIO(data) if len(data) < 4 * LIGHT_BYTES else self._on_disk(data)
        except OSError as error:
            raise StorageTrouble(f"an export could not be written: {error}") from error
        self._parts.setdefault((title, ending), []).append(part)

    def files(self) -> list[discord.File]:
        return [
            discord.File(part, exporting.file_name(title, at, len(parts), ending))
            for (title, ending), parts in self._parts.items()
            for at, part in enumerate(parts, 1)
        ]

    def _on_disk(self, data: bytes) -> io.BufferedIOBase:
        held = self.enter_context(TemporaryFile(dir=self._folder))  # noqa: SIM115
        held.write(data)
        held.seek(0)
        # A plain view, since on Windows a temporary file is a wrapper that discord.py refuses.
        return os.fdopen(held.fileno(), "rb", closefd=False)
