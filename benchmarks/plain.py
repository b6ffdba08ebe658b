"""The peer: the mix as a careful author would write it on discord.py, aiosqlite and d20.

It sends like embeds and buttons, and commits before it answers. It has one method, and no rights,
logs or limits. It imports nothing of ours.
"""

import asyncio
import json
import os
import re

import aiosqlite
import d20
import discord
from discord import app_commands

SCORES = ("Str", "Dex", "End", "Int", "Edu", "Soc")
IN_D20 = {"2d6+1 8+": "2d6+1>=8", "d20+7 adv": "2d20kh1+7", "4d6 drop lowest": "4d6kh3"}
SHEET_KEYS = [(one, one.lower(), False) for one in ("Sheet", "Traits", "Dice", "Change", "Manage")]
DRAFT_KEYS = [(one, one.lower(), False) for one in ("Undo", "Reset", "Abandon")]
TABLES = """
    PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
    CREATE TABLE rolls (guild, player, expression, result);
    CREATE TABLE characters (id INTEGER PRIMARY KEY, guild, player, name, scores);
    CREATE INDEX by_player ON characters (guild, player);
    CREATE TABLE drafts (id INTEGER PRIMARY KEY, name, pool, used);
"""

client = discord.Client(intents=discord.Intents(guilds=True, voice_states=True), max_messages=None)
tree = app_commands.CommandTree(client)
db = aiosqlite.connect(os.environ["DATABASE_PATH"])


async def rows(sql, *values):
    async with db.execute(sql, values) as cursor:
        return await cursor.fetchall()


async def characters(interaction, condition, *values):
    sql = f"SELECT name, scores FROM characters WHERE guild = ? {condition}"
    return await rows(sql, interaction.guild_id, *values)


async def latest_character(interaction):
    (row,) = await characters(
        interaction, "AND player = ? ORDER BY id DESC LIMIT 1", interaction.user.id
    )
    return row


def sheet(name, scores):
    lines = (f"{one} {n:>3} {n // 5:+}" for one, n in zip(SCORES, scores, strict=False))
    embed = discord.Embed(title=name, description="```\n" + "\n".join(lines) + "\n```")
    return embed.set_footer(text="Traveller")


def buttons(*keys):
    view = discord.ui.View(timeout=None)
    for label, custom_id, disabled in keys:
        view.add_item(discord.ui.Button(label=label, custom_id=custom_id, disabled=disabled))
    view.stop()
    return view


@tree.command()
async def roll(interaction, expression: str, label: str = ""):
    text = IN_D20.get(expression, expression)
    if "{" in text:
        _, scores = await latest_character(interaction)
        text = re.sub(r"\{.*?\}", str(json.loads(scores)[1]), text).replace(" 8+", ">=8")
    result = str(d20.roll(text))
    row = interaction.guild_id, interaction.user.id, expression, result
    await db.execute("INSERT INTO rolls VALUES (?, ?, ?, ?)", row)
    await db.commit()
    again = buttons(("Roll again", "again", False))
    await interaction.response.send_message(f"{label} {result}", view=again)


character = app_commands.Group(name="character", description="Look-up")
tree.add_command(character)


async def suggest(interaction, typed):
    found = await characters(interaction, "AND name LIKE ? LIMIT 25", typed + "%")
    return [app_commands.Choice(name=name, value=name) for name, _ in found]


@character.command()
@app_commands.autocomplete(name=suggest)
async def show(interaction, name: str = ""):
    if name:
        ((name, scores),) = await characters(interaction, "AND name = ? LIMIT 1", name)
    else:
        name, scores = await latest_character(interaction)
    embed = sheet(name, json.loads(scores))
    await interaction.response.send_message(embed=embed, view=buttons(*SHEET_KEYS))


@character.command(name="list")
async def list_(interaction):
    found = await characters(interaction, "ORDER BY id DESC LIMIT 10")
    lines = "\n".join(f"{name} {scores}" for name, scores in found)
    await interaction.response.send_message(embed=discord.Embed(description=lines))


def draft(draft_id, name, pool, used):
    keys = [(str(value), f"move:{draft_id}:{at}", at in used) for at, value in enumerate(pool)]
    if len(used) == len(pool):
        keys = [("Confirm", f"move:{draft_id}:confirm", False)]
    return {"embed": sheet(name, [pool[at] for at in used]), "view": buttons(*keys, *DRAFT_KEYS)}


async def start(interaction, name: str, method: str = ""):
    pool = [d20.roll("2d6").total for _ in SCORES]
    sql = "INSERT INTO drafts (name, pool, used) VALUES (?, ?, '[]')"
    cursor = await db.execute(sql, (name, json.dumps(pool)))
    await db.commit()
    await interaction.response.send_message(**draft(cursor.lastrowid, name, pool, []))


for ruleset in ("traveller", "matrix", "rifts", "exp", "classic"):
    group = app_commands.Group(name=ruleset, description=ruleset)
    group.command(name="roll")(start)
    tree.add_command(group)


@client.event
async def on_interaction(interaction):
    if interaction.type is not discord.InteractionType.component:
        return
    _, draft_id, key = interaction.data["custom_id"].split(":")
    ((name, pool, used),) = await rows("SELECT name, pool, used FROM drafts WHERE id = ?", draft_id)
    pool, used = json.loads(pool), json.loads(used)
    if key == "confirm":
        scores = [pool[at] for at in used]
        row = interaction.guild_id, interaction.user.id, name, json.dumps(scores)
        await db.execute("INSERT INTO characters VALUES (NULL, ?, ?, ?, ?)", row)
        await db.execute("DELETE FROM drafts WHERE id = ?", (draft_id,))
        shown = {"embed": sheet(name, scores), "view": buttons(*SHEET_KEYS)}
    else:
        used.append(int(key))
        await db.execute("UPDATE drafts SET used = ? WHERE id = ?", (json.dumps(used), draft_id))
        shown = draft(draft_id, name, pool, used)
    await db.commit()
    await interaction.response.edit_message(**shown)


async def main():
    async with db, client:
        await db.executescript(TABLES)
        await client.login(os.environ["DISCORD_TOKEN"])
        await tree.sync()
        await client.connect()


if __name__ == "__main__":
    discord.utils.setup_logging()
    asyncio.run(main())
