"""Requests that were carried out, but whose answers did not reach their players.

All that a player saw is that it failed, so they send the command, form or button again. That
must not roll a second character or deal a hit twice: they get the lost answer instead. If they
do anything else first, the lost answer follows privately.

A request is stored as unanswered in the transaction that carries it out, and struck off soon
after its answer. So a restart, even a sudden one, forgets what the answer said, but not that
the request was carried out.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import discord
from cachetools import TTLCache

from bot.game.fingerprints import fingerprint
from bot.interactions import error_codes, forms, menus
from bot.interactions.cards import UNDRAWN, UNSHOWN, Card, require_drawn, send, update
from bot.interactions.command_links import linked
from bot.interactions.text import CONTENT_LIMIT, size
from dice.errors import Refusal
from storage import unanswered
from storage.engine import Engine
from storage.errors import OutcomeUnknown, StorageTrouble

log = logging.getLogger(__name__)

COMMITTED = "committed"
"""A key that is set in `Interaction.extras` once anything has been stored for it."""

MOST_HELD = 5000
HELD_SECONDS = 15 * 60

_ANSWER_SECONDS = 3
_ID_SECOND = 1000 << 22
"""How much Discord's ids grow in a second."""
_REQUEST = "request"
_FORGOTTEN = (
    "That was carried out already, but its answer was lost, so this try did nothing. See /rolls, "
    "/character log or /character list. If you do want it twice, send it once more."
)

_Interaction = discord.Interaction[Any]
_Key = tuple[int, int]
"""A server, and a request or a player there."""


@dataclass(frozen=True)
class Lost:
    """An interaction that had no answer, with as much of the answer as is known."""

    id: int
    request: int
    asked: str = ""
    """What the note under the answer calls the request."""
    edit: Card | None = None
    """What was to replace the message that was pressed."""
    message: Card | None = None

    def noted(self) -> Card | None:
        """The last of the answer, with a note that it was lost, where the note fits."""
        if not (card := self.message or self.edit):
            return None
        note = f"Discord lost this answer to {self.asked}. It was carried out once."
        content = f"{card.content}\n-# {note}".strip()
        fits = size(content) <= CONTENT_LIMIT
        return replace(card, content=content if fits else card.content, files=())


class LostAnswers:
    """Carries each request out once. Answered ones are struck off together, every `pace` s."""

    def __init__(self, database: Engine, running: set[asyncio.Task[object]], pace: float) -> None:
        self._database, self._running, self._pace = database, running, pace
        self._by_request: TTLCache[_Key, Lost] = TTLCache(MOST_HELD, HELD_SECONDS, _now)
        self._by_player: TTLCache[_Key, Lost] = TTLCache(MOST_HELD, HELD_SECONDS, _now)
        self._under_way: dict[_Key, _Interaction] = {}
        self._answered: list[int] = []

    async def load(self) -> None:
        """Take up what an earlier process left unanswered."""
        for guild_id, interaction_id, request in await self._database.survey(unanswered.every):
            self._by_request[guild_id, request] = Lost(interaction_id, request)

    async def once(self, interaction: _Interaction, handle: Callable[[], Awaitable[None]]) -> None:
        """Run the handler, unless this is a second try of what was carried out."""
        guild_id = interaction.guild_id or 0
        key, player = (guild_id, request_of(interaction)), (guild_id, interaction.user.id)
        if lost := await self._first_try(interaction, key):
            await _retell(interaction, lost)
            self._told(player, lost)
            return
        self._under_way[key] = interaction
        is_lost = False
        try:
            await handle()
            require_drawn(interaction)
        except BaseException as error:
            if is_lost := _leaves_in_doubt(interaction, error):
                self._by_request[key] = self._by_player[player] = _lost(interaction)
            raise
        finally:
            self._under_way.pop(key, None)
            if interaction.extras.get(COMMITTED) and not is_lost:
                self._strike_off(interaction.id)
        if player in self._by_player:
            await self._follow_with(interaction, player)

    async def _first_try(self, interaction: _Interaction, key: _Key) -> Lost | None:
        lost = self._by_request.get(key)
        if not lost and (first := self._under_way.get(key)) and _has_failed(first, interaction):
            lost = Lost(first.id, key[1])
        if not lost or interaction.id - lost.id > HELD_SECONDS * _ID_SECOND:
            return None
        # As a write, since only that waits for a commit whose outcome is unknown.
        if await self._database.write(key[0], partial(unanswered.has, id=lost.id)):
            return lost
        self._by_request.pop(key, None)
        return None

    async def _follow_with(self, interaction: _Interaction, player: _Key) -> None:
        lost = self._by_player[player]
        # Nothing can follow a form, so it waits for that to be sent.
        is_form = interaction.response.type is discord.InteractionResponseType.modal
        if (card := lost.noted()) and not is_form:
            with suppress(*error_codes.FAULTS):
                # Without buttons: a press would make a private copy the place of a board.
                await send(interaction, replace(card, private=True, rows=()))
                self._told(player, lost)

    def _told(self, player: _Key, lost: Lost) -> None:
        self._by_request.pop((player[0], lost.request), None)
        if self._by_player.get(player) is lost:
            del self._by_player[player]
        self._strike_off(lost.id)

    def _strike_off(self, interaction_id: int) -> None:
        if not self._answered:
            task = asyncio.create_task(self._store_answered())
            self._running.add(task)
            task.add_done_callback(self._running.discard)
        self._answered.append(interaction_id)

    async def _store_answered(self) -> None:
        await asyncio.sleep(self._pace)
        ids, self._answered = self._answered, []
        expired = max(ids) - HELD_SECONDS * _ID_SECOND
        try:
            await self._database.write_for_host(partial(unanswered.forget, ids=ids, before=expired))
        except StorageTrouble as trouble:
            log.debug("Answered requests are left to expire: %s", trouble)


def request_of(interaction: _Interaction) -> int:
    """A number for who asks what, and where. A second try has the same, however it is spaced."""
    if _REQUEST not in interaction.extras:
        data: dict[str, Any] = dict(interaction.data or {})
        if "custom_id" in data:
            given = forms.answers(interaction) if "components" in data else data.get("values")
            asked: object = menus.unmarked(data["custom_id"]), given
        else:
            files = data.get("resolved", {}).get("attachments", {})
            asked = data.get("name"), data.get("target_id"), _options(data, files)
        text = repr((interaction.user.id, interaction.channel_id, asked))
        interaction.extras[_REQUEST] = fingerprint(text.casefold().replace(" ", ""))
    return int(interaction.extras[_REQUEST])


def _options(node: dict[str, Any], files: dict[str, Any]) -> object:
    """A command's options in the order of their names, not that in which they were typed."""
    if "value" not in node:
        return sorted((one["name"], _options(one, files)) for one in node.get("options", ()))
    # A file that is attached again gets a new id.
    file = files.get(node["value"])
    return (file["filename"], file["size"]) if file else node["value"]


def _has_failed(first: _Interaction, second: _Interaction) -> bool:
    """Whether Discord had shown the first as failed, though its answer is still being tried."""
    is_late = second.id - first.id > _ANSWER_SECONDS * _ID_SECOND
    return is_late and not first.response.is_done()


def _leaves_in_doubt(interaction: _Interaction, error: BaseException) -> bool:
    """Whether something may be stored, of which the player will not be told."""
    is_explained = isinstance(error, Refusal | StorageTrouble)
    return isinstance(error, OutcomeUnknown) or (
        bool(interaction.extras.get(COMMITTED)) and not is_explained
    )


def _lost(interaction: _Interaction) -> Lost:
    command, extras = interaction.command, interaction.extras
    asked = f"`/{command.qualified_name}`" if command else "what you did last"
    edit, _ = extras.get(UNDRAWN, (None, None))
    return Lost(interaction.id, request_of(interaction), asked, edit, extras.get(UNSHOWN))


async def _retell(interaction: _Interaction, lost: Lost) -> None:
    if not (last := lost.noted()):
        words = linked(_FORGOTTEN, interaction.client.command_ids, CONTENT_LIMIT)
        await send(interaction, Card(words, private=True))
        return
    if lost.edit:
        await update(interaction, lost.edit if lost.message else last)
    if lost.message:
        await send(interaction, last)
    require_drawn(interaction)


def _now() -> float:
    return discord.utils.utcnow().timestamp()
