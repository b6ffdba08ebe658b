"""Checks an installed Rollwright, run from a folder outside the checkout."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import bot
from bot.client import create_bot


def rollwright(*arguments):
    script = Path(sys.executable).with_name("rollwright")
    return subprocess.run([script, *arguments], capture_output=True, text=True)


async def assemble():
    client = create_bot(Path("installed.db"))
    async with client:
        await client.database.open()
        await client.load_cogs()
        assert client.tree.get_command("traveller")


assert Path(bot.__file__).is_relative_to(sys.prefix), bot.__file__
# Read as files, since without the extra they cannot be imported.
scripts = [
    {path.name: path.read_bytes() for path in root.glob("storage/postgres/migrations/*.sql")}
    for root in (Path(bot.__file__).parents[1], Path(__file__).parents[1])
]
assert scripts[0] and scripts[0] == scripts[1], "PostgreSQL's migrations are not all installed"
made = rollwright("make", "traveller", "--dice", "1,1,6,6,3,4,4,5,5,5,5,6", "--json")
assert json.loads(made.stdout)["derived"]["upp"] == "2C79AB", made
demo = rollwright("demo")
assert demo.returncode == 2 and "[demo]" in demo.stderr, demo
asyncio.run(assemble())
print("The installed package works.")
