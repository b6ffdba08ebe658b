"""Keeps each board's message in step with its record.

If every click edited the board itself, a slow early edit could land last and leave it wrong.
So each board has at most one painter. It reads the record afresh, edits, and goes round again
if anything changed meanwhile; the last edit is therefore always of the latest state.
"""

import asyncio
import logging
from typing import TYPE_CHECKING

import discord

from bot.game import group_roll
from bot.ui.board import board_card
from storage import boards
from storage.errors import StorageTrouble

if TYPE_CHECKING:
    from bot.client import Rollwright

log = logging.getLogger(__name__)

_Key = tuple[int, int]


class Painter:
    def __init__(self, bot: "Rollwright", pace: float) -> None:
        self._bot = bot
        self._pace = pace
        self._stale: set[_Key] = set()
        self._tasks: dict[_Key, asyncio.Task[None]] = {}

    def wake(self, guild_id: int, board_id: int) -> None:
        key = guild_id, board_id
        self._stale.add(key)
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(self._keep_up(key))

    async def catch_up(self) -> None:
        """Paint what a crash left behind."""
        for guild_id, board_id in await self._bot.database.survey(boards.unpainted):
            if self._bot.serves(guild_id):
                self.wake(guild_id, board_id)

    async def close(self) -> None:
        """Stop painting. A board left behind is painted after the next start."""
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def _keep_up(self, key: _Key) -> None:
        try:
            while key in self._stale:
                self._stale.remove(key)
                await self._paint(*key)
                await asyncio.sleep(self._pace)
        except (discord.HTTPException, StorageTrouble) as error:
            log.warning("Board %s of server %s was not updated: %s", key[1], key[0], error)
        except Exception:
            log.exception("Board %s of server %s could not be painted", key[1], key[0])
        finally:
            del self._tasks[key]

    async def _paint(self, guild_id: int, board_id: int) -> None:
        database = self._bot.database
        seating = await database.read(guild_id, lambda to: group_roll.seating(to, board_id))
        if seating is None or seating.board.message_id is None:
            return
        board = seating.board
        channel = self._bot.get_partial_messageable(board.channel_id, guild_id=guild_id)
        message = channel.get_partial_message(seating.board.message_id)
        await message.edit(**board_card(seating).fields())
        await database.write(guild_id, lambda to: boards.set_painted(to, board_id, board.revision))
