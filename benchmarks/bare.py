"""The baseline: a bare discord.py bot that makes one durable commit and answers in a line.

It takes the commands of the mix under Rollwright's names, with Rollwright's intents, and keeps
no more in memory than Rollwright asks discord.py to. It imports nothing of ours.
"""

import asyncio
import os
import random

import aiosqlite
import discord
from discord import app_commands

TAPS = 6

client = discord.Client(intents=discord.Intents(guilds=True, voice_states=True), max_messages=None)
tree = app_commands.CommandTree(client)
db = aiosqlite.connect(os.environ["DATABASE_PATH"], isolation_level=None)


async def commit(interaction):
    """One statement that commits itself, so one trip to the connection's thread."""
    total = random.randint(2, 12)
    row = interaction.guild_id, interaction.user.id, total
    await db.execute("INSERT INTO rolls VALUES (?, ?, ?)", row)
    return str(total)


async def answer(interaction):
    await interaction.response.send_message(await commit(interaction))


async def suggest(interaction, typed):
    total = await commit(interaction)
    return [app_commands.Choice(name=total, value=total)]


@tree.command()
async def roll(interaction, expression: str, label: str = ""):
    await answer(interaction)


character = app_commands.Group(name="character", description="Look-up")
tree.add_command(character)


@character.command()
@app_commands.autocomplete(name=suggest)
async def show(interaction, name: str = ""):
    await answer(interaction)


@character.command(name="list")
async def list_(interaction):
    await answer(interaction)


async def start(interaction, name: str, method: str = ""):
    view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="Go", custom_id="move"))
    view.stop()
    await interaction.response.send_message(await commit(interaction), view=view)


for ruleset in ("traveller", "matrix", "rifts", "exp", "classic"):
    group = app_commands.Group(name=ruleset, description=ruleset)
    group.command(name="roll")(start)
    tree.add_command(group)


@client.event
async def on_interaction(interaction):
    if interaction.type is discord.InteractionType.component:
        totals = [*interaction.message.content.split(), await commit(interaction)]
        last = {"view": None} if len(totals) > TAPS else {}
        await interaction.response.edit_message(content=" ".join(totals), **last)


async def main():
    async with db, client:
        await db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE IF NOT EXISTS rolls (guild_id, player_id, total);"
        )
        await client.login(os.environ["DISCORD_TOKEN"])
        await tree.sync()
        await client.connect()


if __name__ == "__main__":
    discord.utils.setup_logging()
    asyncio.run(main())
