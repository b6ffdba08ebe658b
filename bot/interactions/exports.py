"""Running an export, and holding its files until they are sent."""

import io
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, Any, TypeVar

import discord

from bot.game.files import spooling
from bot.game.files.spooling import Sizes
from bot.game.scene import Actor, Scene
from bot.interactions.services import Interaction
from bot.interactions.transactions import sent_at
from storage.engine.base import Location

T = TypeVar("T")

LIGHT_BYTES = 100_000
"""The most that a server may store for its exports to be made without a worker."""


@dataclass(frozen=True)
class Files:
    """The files of an export, each read from the spool only when it is to be sent."""

    spool: IO[bytes]
    sizes: Sizes

    def __len__(self) -> int:
        return len(self.sizes)

    def __iter__(self) -> Iterator[discord.File]:
        self.spool.seek(0)
        for name, size in self.sizes:
            # Closed at once, since discord.py leaves it in a cycle that is collected late.
            with io.BytesIO(self.spool.read(size)) as data:
                yield discord.File(data, name)


@asynccontextmanager
async def exported(
    interaction: Interaction, guild_id: int, actor: Actor, use: Callable[..., T], *arguments: Any
) -> AsyncIterator[tuple[T, Files]]:
    """The result of a use case that takes a `sink`, and the files that it put there.

    Defer the reply first.
    """
    bot, at = interaction.client, sent_at(interaction)
    async with bot.workers.lock(guild_id):
        if (await bot.quotas.used_by(guild_id)).is_under(LIGHT_BYTES):
            held = io.BytesIO()
            result, sizes = await bot.database.read_at_length(
                guild_id,
                lambda to: spooling.export_to(held, Scene(to, actor, at, bot.dice), use, arguments),
            )
            yield result, Files(held, sizes)
            return
        with _spool_beside(location := bot.database.location) as spool:
            result, sizes = await bot.workers.run_long(
                spooling.export_apart, spool.name, location, guild_id, actor, at, use, arguments
            )
            yield result, Files(spool, sizes)


@contextmanager
def _spool_beside(database: Location) -> Iterator[IO[bytes]]:
    folder = database.parent if isinstance(database, Path) else None
    with spooling.disk_trouble():
        spool = NamedTemporaryFile(dir=folder)  # noqa: SIM115
    try:
        yield spool
    finally:
        # The worker has removed its name, if it got so far.
        with suppress(FileNotFoundError):
            spool.close()
