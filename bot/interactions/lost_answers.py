"""Requests that were carried out, but whose answers did not reach their players.

All that a player saw is that it failed, so they try again. That must not roll a second character
or deal a hit twice: they get the lost answer instead. A second try is the same request, or any
that changes the same character or presses the same message. If they do something else first, the
lost answer follows privately.

A request is stored as unanswered in the transaction that carries it out, and struck off soon
after its answer. So a restart, even a sudden one, forgets what the answer said, but not that
the request was carried out.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import discord
from cachetools import TTLCache

from bot.game.fingerprints import fingerprint
from bot.interactions import error_codes, forms, menus
from bot.interactions.cards import UNSHOWN, Card, Unshown, send, update
from bot.interactions.forms import with_typed_text
from bot.interactions.refusals import refusal_card
from bot.interactions.text import CONTENT_LIMIT, size
from dice.errors import Refusal
from storage.engine.base import Engine
from storage.engine.errors import OutcomeUnknown, StorageTrouble
from storage.engine.ledger import Ledger
from storage.records import unanswered
from storage.records.unanswered import Request

log = logging.getLogger(__name__)

COMMITTED = "committed"
"""A key that is set in `Interaction.extras` once anything has been stored for it."""

MOST_PLAYERS, MOST_EACH = 5000, 5
HELD_SECONDS = 15 * 60

_ANSWER_SECONDS = 3
_ID_SECOND = 1000 << 22
"""How much Discord's ids grow in a second."""
_REQUEST, _UNTOLD = "request", "untold"
_FORGOTTEN = Refusal(
    "Your earlier try was carried out already, though you may not have seen its answer, so "
    "this one did nothing. To do it a second time, send it again.",
    advice="See /rolls, /character log or /character list.",
)
_NOT_AS_WELL = Refusal(
    "This was not done: your last request worked, but its answer was lost. If you want this one as "
    "well, send it again."
)

_Interaction = discord.Interaction[Any]
_Key = tuple[int, int]
"""A server, and the fingerprint of a player or a request there."""


@dataclass(frozen=True)
class Lost:
    """A request that had no answer, with the cards that were to answer it, if they are known."""

    request: Request
    channel_id: int | None = None
    message_id: int | None = None
    edit: Card | None = None
    """What was to replace the message that was pressed."""
    messages: Sequence[Card] = ()


class _SecondTry(Exception):
    """A request that is worded otherwise than a lost one, but does the same. It is rolled back."""

    def __init__(self, lost: Lost) -> None:
        self.lost = lost


class LostAnswers:
    """Carries each request out once. Answered ones are struck off together, every `pace` s."""

    def __init__(self, database: Engine, running: set[asyncio.Task[object]], pace: float) -> None:
        self._database, self._running, self._pace = database, running, pace
        self._lost: TTLCache[_Key, list[Lost]] = TTLCache(MOST_PLAYERS, HELD_SECONDS, _now)
        self._under_way: dict[_Key, _Interaction] = {}
        self._answered: list[int] = []

    async def load(self) -> None:
        """Take up what an earlier process left unanswered."""
        for guild_id, request in await self._database.survey(unanswered.every):
            self._hold(guild_id, Lost(request))

    async def once(self, interaction: _Interaction, handle: Callable[[], Awaitable[None]]) -> None:
        """Run the handler, unless this is a second try of what was carried out."""
        guild_id, request = interaction.guild_id or 0, _request_of(interaction)
        untold = interaction.extras[_UNTOLD] = await self._untold(guild_id, request)
        if lost := next((one for one in untold if one.request.asks == request.asks), None):
            await self._tell(interaction, lost, is_answer=True)
            return
        try:
            await self._carry_out(interaction, (guild_id, request.asks), handle)
        except _SecondTry as second:
            await self._tell(interaction, second.lost, is_answer=True, why=_NOT_AS_WELL)
            return
        # Nothing can follow a form, so they wait for that to be sent.
        if untold and interaction.response.type is not discord.InteractionResponseType.modal:
            with suppress(*error_codes.FAULTS):
                for lost in (one for one in untold if one.edit or one.messages):
                    await self._tell(interaction, lost, is_answer=False)

    async def _untold(self, guild_id: int, request: Request) -> list[Lost]:
        """The player's requests that were carried out, of which they have not been told."""
        player = guild_id, request.player
        held = self._lost.get(player, [])
        first = self._under_way.get((guild_id, request.asks))
        # Discord has shown that one as failed, though its answer is still being tried.
        is_late = first and request.id - first.id > _ANSWER_SECONDS * _ID_SECOND
        if first and is_late and not first.response.is_done():
            held = [*held, Lost(_request_of(first))]
        held = [one for one in held if request.id - one.request.id < HELD_SECONDS * _ID_SECOND]
        # As a write, since only that waits for a commit whose outcome is unknown.
        stored = await self._database.write(guild_id, unanswered.ids) if held else ()
        return [one for one in held if one.request.id in stored]

    async def _carry_out(
        self, interaction: _Interaction, key: _Key, handle: Callable[[], Awaitable[None]]
    ) -> None:
        self._under_way[key], failure = interaction, None
        try:
            await handle()
        except BaseException as error:
            failure = error
        self._under_way.pop(key, None)
        unshown = interaction.extras.pop(UNSHOWN, None) or Unshown()
        failure = failure or unshown.error
        is_committed = interaction.extras.get(COMMITTED)
        is_told = not unshown.error and isinstance(failure, Refusal | StorageTrouble | None)
        if isinstance(failure, OutcomeUnknown) or (is_committed and not is_told):
            self._hold(key[0], _lost(interaction, unshown))
        elif is_committed:
            self._strike_off(interaction.id)
        if failure:
            raise failure

    def _hold(self, guild_id: int, lost: Lost) -> None:
        player = guild_id, lost.request.player
        self._lost[player] = [*self._lost.get(player, ()), lost][-MOST_EACH:]

    async def _tell(
        self, interaction: _Interaction, lost: Lost, *, is_answer: bool, why: Refusal | None = None
    ) -> None:
        """Show a lost answer as it was to be, or else privately, after another."""
        edit, messages = lost.edit, lost.messages
        if not (edit or messages):
            why = _FORGOTTEN
        elif edit and is_answer and lost.message_id == _pressed_id(interaction):
            await update(interaction, edit)
        elif edit and not messages:
            messages, is_answer = [edit], False
        # Before any post, which as the first answer would show this command's options.
        if why:
            card = refusal_card(why, interaction.client.command_ids)
            await send(interaction, with_typed_text(interaction, card))
        as_it_was = is_answer and lost.channel_id == interaction.channel_id
        for card in messages:
            # Without buttons: a press would make a private copy the place of a board.
            await send(interaction, card if as_it_was else replace(card, private=True, rows=()))
        with suppress(KeyError, ValueError):
            self._lost[interaction.guild_id or 0, lost.request.player].remove(lost)
        self._strike_off(lost.request.id)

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


def note_unanswered(interaction: _Interaction, ledger: Ledger) -> None:
    """End an interaction's first transaction: store it as unanswered, unless it is a second try."""
    subjects = set(ledger.changed_characters)
    # Not of a form, whose message may be a fight with many in it.
    if interaction.type is discord.InteractionType.component:
        subjects.add(_pressed_id(interaction) or 0)
    for lost in interaction.extras.get(_UNTOLD, ()):
        if not subjects.isdisjoint(lost.request.subjects):
            raise _SecondTry(lost)
    request = _request_of(interaction)._replace(subjects=sorted(subjects))
    interaction.extras[_REQUEST] = request
    unanswered.add(ledger, request)


def _request_of(interaction: _Interaction) -> Request:
    if _REQUEST not in interaction.extras:
        data: dict[str, Any] = dict(interaction.data or {})
        if "custom_id" in data:
            given = forms.answers(interaction) if "components" in data else data.get("values")
            asked: object = menus.unmarked(data["custom_id"]), given
        else:
            files = data.get("resolved", {}).get("attachments", {})
            asked = data.get("name"), data.get("target_id"), _options(data, files)
        player = fingerprint(str(interaction.user.id))
        text = repr((player, interaction.channel_id, asked)).casefold().replace(" ", "")
        interaction.extras[_REQUEST] = Request(interaction.id, player, fingerprint(text))
    request: Request = interaction.extras[_REQUEST]
    return request


def _options(node: dict[str, Any], files: dict[str, Any]) -> object:
    """A command's options in the order of their names, not that in which they were typed."""
    if "value" not in node:
        return sorted((one["name"], _options(one, files)) for one in node.get("options", ()))
    # A file that is attached again gets a new id.
    file = files.get(node["value"])
    return (file["filename"], file["size"]) if file else node["value"]


def _lost(interaction: _Interaction, unshown: Unshown) -> Lost:
    """The answer, with a note under the last of it that it was lost, where the note fits."""
    asked = f" to `/{interaction.command.qualified_name}`" if interaction.command else ""
    note = f"-# Discord lost this answer{asked}. It was carried out once."
    edit, messages = unshown.edit, [replace(card, files=()) for card in unshown.messages]

    def noted(card: Card) -> Card:
        content = f"{card.content}\n{note}".strip()
        return replace(card, content=content) if size(content) <= CONTENT_LIMIT else card

    if messages:
        messages[-1] = noted(messages[-1])
    elif edit:
        edit = noted(edit)
    place = interaction.channel_id, _pressed_id(interaction)
    return Lost(_request_of(interaction), *place, edit, messages)


def _pressed_id(interaction: _Interaction) -> int | None:
    return interaction.message.id if interaction.message else None


def _now() -> float:
    return discord.utils.utcnow().timestamp()
