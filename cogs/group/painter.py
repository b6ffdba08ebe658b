"""Edits each board's message to match its record.

If every press edited the board itself, a slow early edit could land last and leave it wrong.
So each board has at most one painter. It reads the record afresh, edits, and goes round again
if anything changed meanwhile; the last edit is therefore always of the latest state.

An edit goes through the channel. Where Discord bars that, it goes through the token of an
interaction on that message, which needs no permission but lasts only 15 minutes. Refusals count
toward a ban of the host's address, so a barred channel is left alone for as long.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

import aiohttp
import discord
from cachetools import TLRUCache

from bot.game import notices
from bot.game.group import state
from bot.game.group.state import BoardState
from bot.interactions import error_codes
from bot.interactions.cards import Card, send
from bot.interactions.permissions import lacking, remedy
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import now
from cogs.group.message import ask_to, board_card, offer_card
from cogs.notices import ALL_ROLLED, link_to, notice_messages
from storage.engine.errors import StorageTrouble
from storage.engine.ledger import Ledger
from storage.records import boards
from storage.records.boards import Board, Loss

log = logging.getLogger(__name__)

# At a pace of one second, a board is tried again every minute at most, for about an hour.
_LONGEST_WAIT, _TRIES = 60, 60
_FLUSH_SECONDS = 2.0
_TOKEN_SECONDS = 15 * 60 - 10
_ROUTE_LIMIT = 1000
# Discord allows a channel about three edits in six seconds to messages over an hour old.
_OLD_SECONDS, _OLD_PACES = 3600, 2

_LOST = {
    **dict.fromkeys((error_codes.MESSAGE_GONE, error_codes.CHANNEL_GONE), Loss.DELETED),
    **dict.fromkeys(error_codes.THREAD_CLOSED, Loss.ARCHIVED),
}
_TROUBLES = (discord.DiscordException, aiohttp.ClientError, OSError, StorageTrouble)

_Key = tuple[int, int]


@dataclass(frozen=True)
class _Route:
    """The known ways to edit one message. `token` has it as its original response."""

    message_id: int
    until: int
    token: Interaction | None = None
    barred_until: int = 0
    told_of_block: bool = False

    @property
    def lacking(self) -> list[str]:
        return lacking(self.token) if self.token else []

    @property
    def barred(self) -> bool:
        return self.barred_until > now() or bool(self.lacking)


class Painter:
    """Edits boards' messages in the background, each at most once in `pace` seconds."""

    def __init__(self, bot: Services, pace: float) -> None:
        self._bot = bot
        self._pace = pace
        self._stale: set[_Key] = set()
        self._tasks: dict[_Key, asyncio.Task[None]] = {}
        self._routes: TLRUCache[int, _Route] = TLRUCache(
            _ROUTE_LIMIT, ttu=lambda _id, route, _time: route.until, timer=now
        )
        self._old_edits: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._closing = asyncio.Event()
        self._closed = False

    def wake(self, guild_id: int, board_id: int) -> None:
        """Mark a board as changed, and start painting it unless that is under way."""
        if self._closed:
            return
        key = guild_id, board_id
        self._stale.add(key)
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(self._paint_while_stale(key))

    def needs_token(self, interaction: Interaction, message_id: int) -> bool:
        """Whether the message can be edited only through a press on it."""
        return self._route(message_id).barred or bool(lacking(interaction))

    def lend(self, interaction: Interaction, message_id: int) -> None:
        """Offer the token of an interaction that posted the message, or deferred its update."""
        before = self._route(message_id)
        # A permission that was seen to be missing is judged afresh, and counts once it is given.
        barred_until = 0 if before.lacking else before.barred_until
        self._note(_Route(message_id, now() + _TOKEN_SECONDS, interaction, barred_until))

    async def catch_up(self) -> None:
        """Paint the boards that a crash left out of date."""
        for guild_id, board_id in await self._bot.database.survey(boards.unpainted):
            if self._bot.serves(guild_id):
                self.wake(guild_id, board_id)

    async def close(self) -> None:
        """Stop, after a short wait for running edits. The next start paints what is left."""
        self._closing.set()
        if self._tasks:
            await asyncio.wait(self._tasks.values(), timeout=_FLUSH_SECONDS)
        self._closed = True
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def _paint_while_stale(self, key: _Key) -> None:
        misses = 0
        try:
            while key in self._stale:
                self._stale.remove(key)
                try:
                    await self._paint(*key)
                    misses = 0
                except _TROUBLES as error:
                    if not _will_pass(error):
                        raise
                    misses += 1
                    if misses == _TRIES or self._closing.is_set():
                        log.warning("Board %s of server %s is left behind: %s", *key[::-1], error)
                        return
                    self._stale.add(key)
                await self._rest(self._pace * min(2**misses, _LONGEST_WAIT))
        except Exception:
            log.exception("Board %s of server %s could not be painted", *key[::-1])
        finally:
            self._stale.discard(key)
            del self._tasks[key]

    async def _rest(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._closing.wait(), seconds)

    @asynccontextmanager
    async def _turn(self, message: discord.PartialMessage) -> AsyncIterator[None]:
        """Space out the edits to a channel's old messages."""
        if now() - message.created_at.timestamp() < _OLD_SECONDS:
            yield
            return
        async with self._old_edits.setdefault(message.channel.id, asyncio.Lock()):
            yield
            await self._rest(self._pace * _OLD_PACES)

    async def _paint(self, guild_id: int, board_id: int) -> None:
        database = self._bot.database
        board_state = await database.read(guild_id, lambda to: _reachable(to, board_id))
        if board_state is None:
            return
        board = board_state.board
        try:
            if await self._edit(guild_id, board, board_card(board_state)):
                # Before the board counts as painted, so that a restart takes it up again.
                if notices.last_notice_is_due(board_state):
                    route = self._route(board.message_id or 0)
                    await _tell_referee(self._bot, guild_id, board, route)
                await database.write(guild_id, lambda to: boards.set_painted(to, board))
        except discord.HTTPException as error:
            if error.code in _LOST:
                await self._lose(guild_id, board, _LOST[error.code])
            elif error.code in error_codes.TEXT_BLOCKS:
                await self._tell_of_block(guild_id, board, error_codes.TEXT_BLOCKS[error.code])
            else:
                raise

    async def _edit(self, guild_id: int, board: Board, card: Card) -> bool:
        """Edit the board's message, and return whether there was a way to it."""
        assert board.message_id
        route = self._route(board.message_id)
        if not route.barred:
            channel = self._bot.get_partial_messageable(board.channel_id, guild_id=guild_id)
            try:
                message = channel.get_partial_message(board.message_id)
                async with self._turn(message):
                    await message.edit(**card.fields(self._bot.stamp))
                return True
            except discord.HTTPException as error:
                if error.code not in error_codes.NOT_ALLOWED:
                    raise
                # A press may have lent its token meanwhile.
                route = replace(self._route(board.message_id), barred_until=now() + _TOKEN_SECONDS)
                self._note(route)
                fix = remedy(route.token).replace("**", "")
                log.warning(
                    "Board %s of server %s is barred (%s): %s", board.id, guild_id, fix, error
                )
        if route.token is None:
            return False
        try:
            warned = replace(card, content=ask_to(remedy(route.token)))
            await route.token.edit_original_response(**warned.fields(self._bot.stamp))
            return True
        except discord.HTTPException as error:
            if error.code in error_codes.TOKEN_EXPIRED:
                # Go round again, through a fresher token or else the channel.
                if self._routes.get(route.message_id) is route:
                    self._routes.pop(route.message_id, None)
                self._stale.add((guild_id, board.id))
            elif error.code not in error_codes.NOT_ALLOWED:
                raise
            return False

    async def _lose(self, guild_id: int, board: Board, loss: Loss) -> None:
        await self._bot.database.write(guild_id, lambda to: boards.set_lost(to, board, loss))
        log.info("Board %s of server %s is %s, and no longer painted", board.id, guild_id, loss)
        token = self._route(board.message_id or 0).token
        if token and token.user.id == board.referee_id and not board.closed:
            # The offer also stands under Boards in /campaign, so it need not get through.
            with suppress(*_TROUBLES):
                await send(token, offer_card(board, loss))

    async def _tell_of_block(self, guild_id: int, board: Board, cause: str) -> None:
        log.warning("Board %s of server %s is left behind: %s", board.id, guild_id, cause)
        route = self._route(board.message_id or 0)
        if route.token and not route.told_of_block:
            self._note(replace(route, told_of_block=True))
            words = f"⚠️ The board is behind. {cause}: look for a name or label that sets it off."
            with suppress(*_TROUBLES):
                await send(route.token, Card(words, private=True))

    def _route(self, message_id: int) -> _Route:
        return self._routes.get(message_id) or _Route(message_id, now() + _TOKEN_SECONDS)

    def _note(self, route: _Route) -> None:
        self._routes[route.message_id] = route


def _reachable(ledger: Ledger, board_id: int) -> BoardState | None:
    board = boards.get(ledger, board_id)
    if board is None or board.message_id is None or board.lost:
        return None
    return state.state_of(ledger, board)


def _will_pass(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        return error_codes.is_passing(error) or error.code == error_codes.TOO_MANY_EDITS
    return True


async def _tell_referee(bot: Services, guild_id: int, board: Board, route: _Route) -> None:
    """Tell a board's referee that everyone has rolled, by a token where the channel is barred.

    A board has only one painter, so no two tries overlap. The notice is marked as sent
    afterwards, and Discord drops a second one with the same nonce, as after a crash in between.
    """
    audience = await bot.database.read(guild_id, lambda to: notices.caller_of(to, board))
    link = link_to(guild_id, board.channel_id, board.message_id)
    [fields] = notice_messages(audience, ALL_ROLLED, link)
    channel = bot.get_partial_messageable(board.channel_id, guild_id=guild_id)
    try:
        if route.barred and route.token:
            await route.token.followup.send(**fields)
        else:
            await channel.send(**fields, nonce=f"all{board.message_id}")
    except discord.HTTPException as error:
        if error_codes.is_passing(error):
            raise
        log.warning(
            "Board %s of server %s could not tell its referee: %s", board.id, guild_id, error
        )
        return
    await bot.database.write(guild_id, lambda to: boards.set_last_notice_sent(to, board.id))
