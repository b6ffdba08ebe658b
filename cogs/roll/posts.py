"""Roll this, a command on a message."""

from dataclasses import replace
from itertools import chain

import discord
from discord import app_commands

from bot.game.rolls import posts
from bot.game.rolls.rolling import Thrown
from bot.interactions.boundary import attended
from bot.interactions.cards import ROW_LIMIT, Card, in_rows, send
from bot.interactions.services import Interaction
from bot.interactions.text import DESCRIPTION_LIMIT, clip, paginate, plain
from bot.interactions.transactions import write
from cogs.roll.cards import deeds_of, roll_card
from storage.records.rolls import Visibility


def post_menu() -> app_commands.ContextMenu:
    return app_commands.ContextMenu(name="Roll this", callback=_roll_post)


@attended
async def _roll_post(interaction: Interaction, message: discord.Message) -> None:
    post = message.id, message.author.id, int(message.created_at.timestamp()), message.content
    thrown, earlier = await write(interaction, posts.roll, *post)
    if earlier:
        lines = (
            f"{plain(clip(one.request, 80))} → {plain(clip(one.words, 300))}" for one in earlier
        )
        embed = discord.Embed(description=paginate(lines, DESCRIPTION_LIMIT)[0])
        words = f"That message was rolled <t:{earlier[0].at}:R>. For more rolls, write another."
        await send(interaction, Card(words, [embed], private=True))
        return
    whole = Thrown(
        [*chain(*(one.results for one in thrown))],
        Visibility.PUBLIC,
        next(filter(None, (one.character for one in thrown)), None),
        notes=tuple(dict.fromkeys(chain(*(one.notes for one in thrown)))),
        rows=[*chain(*(one.rows or [()] * len(one.results) for one in thrown))],
    )
    await send(interaction, replace(roll_card(whole), rows=in_rows(deeds_of(thrown))[:ROW_LIMIT]))
