"""Edits the messages that show a character's sheet, as the character changes.

The latest public one is on record. Any other is followed for as long as the token of its posting
or its last tap lasts, since nothing else can edit a private message.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import partial

import discord
from cachetools import TTLCache

from bot.game.characters import sheets
from bot.game.scene import Actor, Scene
from bot.interactions import error_codes
from bot.interactions.cards import Card, SheetView
from bot.interactions.painter import TOKEN_SECONDS, Painter, will_pass
from bot.interactions.permissions import lacking
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import actor_of, now
from cogs.character.pages import SheetPage
from cogs.character.sheets import card_of, lasting, sheet_on
from storage.engine.errors import StorageTrouble
from storage.engine.ledger import Ledger
from storage.engine.sql import Connection
from storage.records import posted_sheets
from storage.records.posted_sheets import PostedSheet

log = logging.getLogger(__name__)

_MOST_CHARACTERS, _MOST_COPIES = 1000, 5
# Longer than a sheet takes from its reading to its posting.
_POSTING_SECONDS = 30
_ANYONE = Actor(id=0, name="", channel_id=0, home_channel_id=0)

_Key = tuple[int, int]


@dataclass
class _Copy:
    """One message with a sheet. Without a `viewer`, everyone sees it."""

    view: SheetView
    channel_id: int
    message_id: int
    viewer: Actor | None = None
    digest: int | None = None
    words: str = ""
    token: Callable[..., Awaitable[object]] | None = None
    """Edits it through an interaction's token, which needs no permission."""
    until: int = 0
    """When its token ends, and with that its following, unless it is the latest."""
    was_edited: bool = False


class SheetPainter(Painter):
    kind = "Sheet"

    def __init__(self, bot: Services, pace: float) -> None:
        super().__init__(bot, pace)
        self._copies: TTLCache[_Key, dict[int, _Copy]] = TTLCache(
            _MOST_CHARACTERS, TOKEN_SECONDS, now
        )
        self._changed_by: TTLCache[_Key, int] = TTLCache(_MOST_CHARACTERS, _POSTING_SECONDS, now)

    def follow(self, interaction: Interaction, ledger: Ledger) -> None:
        """Paint what a commit has outdated, after its handler, which may redraw a sheet itself."""
        for character_id in ledger.outdated_sheets:
            key = ledger.guild_id, character_id
            self._changed_by[key] = interaction.id
            for copy in list((copies := self._copies.get(key, {})).values()):
                # Only a member's own tap shows that they are still a referee.
                if copy.view.hidden and copy.viewer and copy.viewer.id != interaction.user.id:
                    del copies[copy.message_id]
            if copies or character_id in ledger.posted_sheets_behind:
                handler = asyncio.current_task()
                assert handler
                handler.add_done_callback(partial(self._wake_after, key))

    def posted(
        self, interaction: Interaction, message_id: int, card: Card, digest: int, is_original: bool
    ) -> None:
        """Follow a new message, in place of the earlier ones that the same people see."""
        copy = self._note(interaction, message_id, card, digest, private=card.private)
        if copy.token and not is_original:
            copy.token = partial(interaction.followup.edit_message, message_id)
        copies = self._copies[interaction.guild_id or 0, copy.view.character_id]
        for other in list(copies.values()):
            if other is not copy and _reader(other) == _reader(copy):
                del copies[other.message_id]

    def redrawn(self, interaction: Interaction, card: Card, digest: int | None) -> None:
        """Follow the tapped message if it now shows a sheet, and otherwise leave it alone."""
        if (message := interaction.message) is None:
            return
        was = sheet_on(message)
        if was and not (card.sheet and card.sheet.character_id == was.character_id):
            self._copies.get((interaction.guild_id or 0, was.character_id), {}).pop(message.id, 0)
        if card.sheet:
            self._note(interaction, message.id, card, digest, private=message.flags.ephemeral)

    def _note(
        self,
        interaction: Interaction,
        message_id: int,
        card: Card,
        digest: int | None,
        private: bool,
    ) -> _Copy:
        assert card.sheet and interaction.guild_id and interaction.channel_id
        view, key = card.sheet, (interaction.guild_id, card.sheet.character_id)
        viewer = actor_of(interaction) if private else None
        copy = _Copy(
            view, interaction.channel_id, message_id, viewer, digest, lasting(card.content)
        )
        copy.until = now() + TOKEN_SECONDS
        # A token holds its whole interaction in memory, so only where the channel may not do.
        needs_token = private or lacking(interaction)
        if needs_token or isinstance(interaction.channel, discord.Thread):
            copy.token = interaction.edit_original_response
        copies = self._copies.get(key, {})
        old = copies.pop(message_id, None)
        self._copies[key] = dict([*copies.items(), (message_id, copy)][-_MOST_COPIES:])
        if old and old.was_edited and key in self._tasks:
            # That edit may have landed after this one.
            copy.digest = None
        if not copy.digest or self._changed_by.get(key, interaction.id) != interaction.id:
            self.wake(*key)
        if not (needs_token or (old and old.view == view and old.until)):
            sheet = PostedSheet(key[1], copy.channel_id, message_id, view.page, view.number)
            self._bot.in_background(self._store(key[0], sheet))
        return copy

    async def _store(self, guild_id: int, sheet: PostedSheet) -> None:
        with suppress(StorageTrouble):
            await self._bot.database.write(guild_id, partial(posted_sheets.save, sheet=sheet))

    def _wake_after(self, key: _Key, _handler: object) -> None:
        self.wake(*key)

    def _unpainted(self, db: Connection) -> list[_Key]:
        return posted_sheets.unpainted(db)

    async def _paint(self, guild_id: int, character_id: int) -> None:
        database, key = self._bot.database, (guild_id, character_id)
        latest = await database.read(guild_id, lambda to: posted_sheets.get(to, character_id))
        copies = self._copies.setdefault(key, {})
        if latest and latest.message_id not in copies:
            view = SheetView(character_id, latest.page, latest.number)
            copies[latest.message_id] = _Copy(view, latest.channel_id, latest.message_id)
        lost = set()
        # The private ones first, which wait for no turn.
        for copy in sorted(copies.values(), key=lambda one: one.viewer is None):
            is_latest = latest and copy.message_id == latest.message_id
            if not (is_fresh := copy.until > now()):
                copy.token = None
            if not ((is_fresh or is_latest) and await self._paint_copy(key, copy)):
                lost.add(copy.message_id)
                if self._is_current(key, copy):
                    del self._copies[key][copy.message_id]
        if latest and (latest.behind or latest.message_id in lost):
            done = posted_sheets.forget if latest.message_id in lost else posted_sheets.set_painted
            await database.write(guild_id, partial(done, sheet=latest))

    async def _paint_copy(self, key: _Key, copy: _Copy) -> bool:
        """Bring one message up to date, and return whether it can be followed further."""
        bot, view, at = self._bot, copy.view, now()

        def read(ledger: Ledger) -> sheets.SheetState | None:
            scene = Scene(ledger, copy.viewer or _ANYONE, at, bot.dice)
            return sheets.if_seen(scene, view.character_id, SheetPage(view.page).has_dice)

        state = await bot.database.read(key[0], read)
        card = await card_of(bot, state, view, copy.words, private=bool(copy.viewer))
        if (digest := card.digest()) == copy.digest:
            return True
        fields = card.fields(bot.stamp)
        async with nullcontext() if copy.viewer else self._turn(copy.channel_id, copy.message_id):
            if self._is_replaced(key, copy):
                return True
            copy.was_edited, copy.digest = True, None
            try:
                channel = bot.get_partial_messageable(copy.channel_id, guild_id=key[0])
                await (copy.token or channel.get_partial_message(copy.message_id).edit)(**fields)
            except discord.HTTPException as error:
                if will_pass(error):
                    raise
                if copy.token and error.code in error_codes.TOKEN_EXPIRED:
                    copy.until = 0
                    self._stale.add(key)
                    return True
                log.info("Sheet %s of server %s waits for a tap: %s", *key[::-1], error)
                return False
            copy.digest = digest
        return state is not None

    def _is_current(self, key: _Key, copy: _Copy) -> bool:
        return self._copies.get(key, {}).get(copy.message_id) is copy

    def _is_replaced(self, key: _Key, copy: _Copy) -> bool:
        """Whether a tap has redrawn the message meanwhile. A private one may show anything now."""
        now_shown = self._copies.get(key, {}).get(copy.message_id)
        return now_shown is not copy and bool(now_shown or copy.viewer)


def _reader(copy: _Copy) -> int | None:
    return copy.viewer.id if copy.viewer else None
