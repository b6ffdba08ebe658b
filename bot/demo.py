"""The real bot in a simulated server, on a database that is thrown away."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview import Preview

from bot.client import create_bot
from bot.fair_dice import fair_die
from bot.host.settings import HostMistake
from dice.source import DiceSource

PLAYERS = ("Ada", "Bram", "Cleo", "Dev")

# tests/bot/test_demo.py reads the numbered steps and follows them.
WELCOME = """\
**This is Rollwright in a pretend server.** Nothing is kept. Type a command's name below, and \
choose it and its options from the list. Scroll down for each answer.
1. Send `/game roll` with *game* `B/X` and *name* `Kell`. Tap **Fighter**.
2. Send `/game npc` with *name* `Bandit`.
3. Send `/fight` with *add* `Bandit`, and tap **Start fight**. If the bandit goes first, tap \
**End turn**.
4. To attack, send `/roll` with `Melee; 1d8`. Tap **Apply**, pick **Bandit** and tap **Full**. \
Then tap **End turn**.

Next try `5e`, `Cairn` or `Traveller`, switch **Viewing as** to a player, or send `/help`."""


@dataclass(frozen=True)
class Demo:
    """A running demo: the simulated server, its channel and members, and the browser preview."""

    env: simcord.Env
    channel: simcord.ChannelHandle
    members: dict[str, simcord.MemberActor]
    preview: Preview


@asynccontextmanager
async def open_demo(*, port: int, dice: DiceSource = fair_die) -> AsyncIterator[Demo]:
    # The voice libraries that discord.py asks for are of no use to a dice bot.
    logging.getLogger("discord.client").setLevel(logging.ERROR)
    # Its database is meant to be new.
    logging.getLogger("storage.sqlite.database").setLevel(logging.ERROR)
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="rollwright-demo-"))
        bot = create_bot(Path(folder) / "demo.db", dice=dice, board_pace=0)
        stack.push_async_callback(bot.close)
        # The first chart starts a process, which takes a while on a slow machine.
        env = await stack.enter_async_context(simcord.run(bot, settle_timeout=60))
        env.backend.bot_user.name = "Rollwright"
        # The preview shows a link to a command as raw text when it is in an embed.
        bot.command_ids = {}
        guild = env.create_guild("The Demo Table")
        channel = guild.create_text_channel("game-night")
        role = guild.create_role("Referees", permissions=discord.Permissions(manage_guild=True))
        members = {"Referee": guild.add_member(env.create_user("Referee"), roles=[role])}
        members |= {name: guild.add_member(env.create_user(name)) for name in PLAYERS}
        await bot.get_partial_messageable(channel.id).send(WELCOME)
        page = env.preview(channel, viewers=list(members.values()), layout="channel", port=port)
        try:
            preview = await stack.enter_async_context(page)
        except (OSError, simcord.SetupError) as error:
            raise HostMistake(f"The demo could not start ({error}). Try another --port.") from error
        with suppress(NotImplementedError):
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGTERM, lambda: loop.create_task(preview.close()))
            stack.callback(loop.remove_signal_handler, signal.SIGTERM)
        yield Demo(env, channel, members, preview)
