"""Writing an export's files end to end into one spool, from which they are sent in turn."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TypeVar

from bot.fair_dice import fair_die
from bot.game.files.exporting import file_name
from bot.game.scene import Actor, Scene
from storage.engine.base import Location
from storage.engine.errors import StorageTrouble
from storage.locations import read_apart

T = TypeVar("T")

Sizes = list[tuple[str, int]]
"""The name and length of each file in a spool."""


def export_to(
    spool: IO[bytes], scene: Scene, use: Callable[..., T], arguments: tuple[object, ...]
) -> tuple[T, Sizes]:
    """Run a use case that takes a `sink`."""
    files, counts = list[tuple[str, str, int, int]](), Counter[tuple[str, str]]()

    def sink(title: str, ending: str, data: bytes) -> None:
        counts[title, ending] += 1
        files.append((title, ending, counts[title, ending], spool.write(data)))

    result = use(scene, *arguments, sink=sink)
    return result, [
        (file_name(title, number, counts[title, ending], ending), size)
        for title, ending, number, size in files
    ]


def export_apart(
    path: str,
    location: Location,
    guild_id: int,
    actor: Actor,
    now: int,
    use: Callable[..., T],
    arguments: tuple[object, ...],
) -> tuple[T, Sizes]:
    """Run an export in a worker, into a temporary file that the bot holds open."""
    # Windows shares a temporary file only with those who open it as one.
    flags = os.O_WRONLY | getattr(os, "O_TEMPORARY", 0) | getattr(os, "O_BINARY", 0)
    with disk_trouble(), os.fdopen(os.open(path, flags), "wb") as spool:
        # While it is still empty, so that no crash leaves players' data on the disk.
        Path(path).unlink()
        with read_apart(location, guild_id) as ledger:
            return export_to(spool, Scene(ledger, actor, now, fair_die), use, arguments)


@contextmanager
def disk_trouble() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageTrouble(f"an export could not be written: {error}") from error
