"""/privacy: in a server it covers that server, and in a direct message all of them."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from discord import app_commands
from discord.ext import commands

from bot.game import notices, privacy
from bot.game.privacy import Holding, ServerHolding
from bot.game.scene import Actor, Scene
from bot.interactions.boundary import attended
from bot.interactions.cards import Card, send, update
from bot.interactions.exports import exported
from bot.interactions.routes import pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import actor_of, commit, now, read, sent_at
from cogs.notices import pings_card
from cogs.privacy.cards import (
    counts_in_button,
    erase_card,
    erase_server_card,
    erased_card,
    privacy_card,
)
from dice.errors import Refusal
from storage.admin import erasure
from storage.engine.ledger import Ledger
from storage.records import rolls
from storage.records.notices import is_quiet

log = logging.getLogger(__name__)

T = TypeVar("T")

# An older confirmation is asked for again: what it counted may have been replaced since.
_CONFIRM_SECONDS = 15 * 60
_ASKED_AGAIN = "Nothing was erased: that question was out of date. Look again first."


class Privacy(commands.Cog):
    @app_commands.command(description="What is stored about you; export it or erase it")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @attended
    async def privacy(self, interaction: Interaction) -> None:
        await interaction.response.defer(ephemeral=True)
        await send(interaction, await _statement(interaction))

    @pressed("privacy")
    async def keep(self, interaction: Interaction) -> None:
        await interaction.response.defer()
        await update(interaction, await _statement(interaction))

    @pressed("pings")
    async def set_pings(self, interaction: Interaction, on: int) -> None:
        guild_ids = await _servers(interaction)
        if not guild_ids:
            raise Refusal(
                "No server has your data yet.", advice="Use /privacy in the server itself."
            )
        for guild_id in guild_ids:
            use = partial(notices.set_quiet, quiet=not on)
            await commit(interaction, guild_id, _for_user(interaction, use))
        card = pings_card(quiet=not on, everywhere=not interaction.guild_id)
        await update(interaction, card)

    @pressed("my-data")
    async def export(self, interaction: Interaction) -> None:
        bot = interaction.client
        bot.limits.charge("export", interaction.guild_id, interaction.user.id)
        await interaction.response.defer(ephemeral=True, thinking=True)
        guild_ids = await _servers(interaction)
        if not guild_ids:
            await send(interaction, Card("Nothing is stored about you.", private=True))
        for guild_id in guild_ids:
            export = exported(interaction, guild_id, _actor(interaction), privacy.export)
            async with export as (_, files):
                for file in files:
                    await send(interaction, Card(files=[file], private=True))

    @pressed("erase")
    async def offer_to_erase(self, interaction: Interaction) -> None:
        await interaction.response.defer()
        held = await _holding(interaction)
        await update(interaction, erase_card(held, now(), everywhere=not interaction.guild_id))

    @pressed("erased")
    async def erase(self, interaction: Interaction, asked_at: int) -> None:
        await self.erase_if_unchanged(interaction, asked_at, "")

    @pressed("erased-at")
    async def erase_if_unchanged(
        self, interaction: Interaction, asked_at: int, figures: str
    ) -> None:
        await interaction.response.defer()
        held, everywhere = await _holding(interaction), not interaction.guild_id
        # A second tap finds nothing left, and must not be told that nothing was erased.
        changed = figures not in ("", counts_in_button(held)) and held != Holding()
        if now() - asked_at > _CONFIRM_SECONDS or changed:
            card = erase_card(held, now(), everywhere=everywhere)
            await update(interaction, replace(card, content=_ASKED_AGAIN))
            return
        interaction.client.limits.charge("export", interaction.guild_id, interaction.user.id)
        forget_rolls = partial(rolls.forget_some_of, player_id=interaction.user.id)
        for guild_id in await _servers(interaction):
            # Rolls can be many and large, and nothing else rests on them.
            while not await commit(interaction, guild_id, forget_rolls):
                pass
            await commit(interaction, guild_id, _for_user(interaction, privacy.erase))
        await interaction.client.database.scrub()
        await update(interaction, erased_card(everywhere=everywhere, posts=held.posts))

    @pressed("erase-server")
    async def offer_to_erase_server(self, interaction: Interaction) -> None:
        held = await read(interaction, privacy.server_holding)
        await update(interaction, erase_server_card(held, sent_at(interaction)))

    @pressed("server-erased")
    async def erase_server(
        self, interaction: Interaction, asked_at: int, characters: int, campaigns: int, times: int
    ) -> None:
        bot, actor, at = interaction.client, actor_of(interaction), sent_at(interaction)
        guild_id, erased = interaction.guild_id, False
        assert guild_id

        def begin(ledger: Ledger) -> bool:
            held = ServerHolding(characters, campaigns, times)
            return privacy.erase_server(Scene(ledger, actor, at, bot.dice), held)

        await interaction.response.defer()
        if actor.manages_server and at - asked_at <= _CONFIRM_SECONDS:
            bot.limits.charge("export", guild_id, actor.id)
            async with bot.database.erasing(guild_id):
                erased = await commit(interaction, guild_id, begin)
        if not erased:
            # Which refuses whoever no longer manages the server.
            card = erase_server_card(await read(interaction, privacy.server_holding), at)
            await update(interaction, replace(card, content=_ASKED_AGAIN))
            return
        log.info("A manager erased server %s", guild_id)
        await bot.database.scrub()
        await update(interaction, Card("Everyone's data in this server is erased.", private=True))


async def _statement(interaction: Interaction) -> Card:
    bot, ask = interaction.client, partial(is_quiet, player_id=interaction.user.id)
    quiet = {await bot.database.read(one, ask) for one in await _servers(interaction)} == {True}
    return privacy_card(
        await _holding(interaction),
        everywhere=not interaction.guild_id,
        daily_backups=bot.daily_backups,
        quiet=quiet,
        lingers=not bot.database.overwrites_erased,
        manages_server=bool(interaction.guild_id) and actor_of(interaction).manages_server,
    )


async def _servers(interaction: Interaction) -> list[int]:
    if interaction.guild_id:
        return [interaction.guild_id]
    find = partial(erasure.servers_that_know, player_id=interaction.user.id)
    return await interaction.client.database.survey(find)


async def _holding(interaction: Interaction) -> Holding:
    read, work = interaction.client.database.read_at_length, _for_user(interaction, privacy.holding)
    return privacy.total([await read(guild_id, work) for guild_id in await _servers(interaction)])


def _for_user(interaction: Interaction, use: Callable[[Scene], T]) -> Callable[[Ledger], T]:
    """Bind a use case to this user alone: one's own data needs no channel and no role."""
    actor, at = _actor(interaction), sent_at(interaction)
    return lambda ledger: use(Scene(ledger, actor, at, interaction.client.dice))


def _actor(interaction: Interaction) -> Actor:
    user = interaction.user
    return Actor(id=user.id, name=user.display_name, channel_id=0, home_channel_id=0)


async def setup(bot: Services) -> None:
    await bot.add_cog(Privacy())
