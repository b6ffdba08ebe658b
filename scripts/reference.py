"""Write docs/commands.md and the table of games from the code: `python -m scripts.reference`."""

import asyncio
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from bot.cli.app import build_app
from bot.client import create_bot
from dice.rulesets import RULESETS, games

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
GAMES = PAGE.parent / "rulesets" / "games.md"

_GAMES = "| Game | Also | Methods | Rules and figures |\n|---|---|---|---|\n"
_HEAD = """\
# Command reference

Generated from the code by `python -m scripts.reference`; a test fails if it is out of date.
Options in **bold** are required. Commands work in servers only, unless marked otherwise.
"""


async def reference() -> str:
    # Never logged in, so it opens neither the database nor a connection.
    async with create_bot(Path("unused.db")) as bot:
        await bot.load_cogs()
        commands = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    commands.sort(key=lambda command: (command["type"], command["name"]))
    lines = [_HEAD, *(line for command in commands for line in _section(command))]
    return "\n".join([*lines, *_terminal()])


_MENUS = {
    "Characters": "Right-click a member, then Apps: lists their characters.",
    "Roll this": "Right-click your own message, then Apps: rolls each `[[d20+5]]` in it, once.",
}


def _section(command: dict[str, Any]) -> Iterator[str]:
    name = command["name"]
    if command["type"] != 1:
        yield f"## {name}\n\n{_MENUS[name]}\n"
        return
    yield f"## /{name}\n"
    if 2 in command["contexts"]:
        yield "Also works in a direct message, and [anywhere](players.md#rolling-dice).\n"
    elif 1 in command["contexts"]:
        yield "Also works in a direct message.\n"
    if name in RULESETS:
        shared = next(one for one in command["options"] if one["name"] == "roll")["options"]
        yield f"The rule options ([their rulings](rulesets/{name}.md)):\n"
        yield "| Option | Meaning | Values |\n|---|---|---|"
        for option in shared:
            if option["name"] != "name":
                yield f"| `{option['name']}` | {option['description']} | {_values(option)} |"
        yield ""
    yield "| Command | Does | Options |\n|---|---|---|"
    for path, leaf in _leaves(name, command):
        yield f"| `/{path}` | {leaf['description']} | {'<br>'.join(_options(path, leaf))} |"
    yield ""


def _leaves(path: str, node: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    children = [one for one in node.get("options", []) if one["type"] in (1, 2)]
    if not children:
        yield path, node
    for child in sorted(children, key=lambda one: str(one["name"])):
        yield from _leaves(f"{path} {child['name']}", child)


def _options(path: str, leaf: dict[str, Any]) -> Iterator[str]:
    words = path.split()
    ruleset = RULESETS.get(words[0]) if words[-1] in ("roll", "group", "npc") else None
    rule_options = {"method", *(option.key for option in ruleset.options)} if ruleset else set()
    for option in leaf.get("options", []):
        if option["name"] not in rule_options:
            name = f"**`{option['name']}`**" if option["required"] else f"`{option['name']}`"
            values = f" ({_values(option)})" if option.get("choices") else ""
            yield f"{name}: {option['description']}{values}"
    if ruleset:
        yield f"The [rule options](#{ruleset.id})"


def _values(option: dict[str, Any]) -> str:
    if choices := option.get("choices"):
        return ", ".join(f"`{choice['value']}`" for choice in choices)
    if "max_value" in option:
        return f"{option['min_value']} to {option['max_value']}"
    return "True or False" if option["type"] == 5 else "Text"


def _terminal() -> Iterator[str]:
    app: Any = typer.main.get_command(build_app())
    yield "## In the terminal\n"
    yield "`rollwright` alone starts the bot, or the demo with no token set. A mistake exits 2.\n"
    yield "| Command | Does | Arguments |\n|---|---|---|"
    for name, command in sorted(app.commands.items()):
        arguments = "<br>".join(
            f"`{' / '.join(one.opts + one.secondary_opts)}`: {one.help}" for one in command.params
        )
        yield f"| `rollwright {name}` | {command.help.splitlines()[0]} | {arguments} |"
    yield ""


def games_page() -> str:
    """The page on the games that ship, with its table of them written anew."""
    before, after = re.split(rf"{re.escape(_GAMES)}(?:\|.*\n)*", GAMES.read_text("utf-8"))
    rows = (
        f"| {game.name} | {', '.join([*game.game.also[:3], *game.game.methods[0].also])} | "
        f"{', '.join(one.name for one in game.methods)} | {game.credit} |\n"
        for game in games()
    )
    return before + _GAMES + "".join(rows) + after


if __name__ == "__main__":
    for page, text in {PAGE: asyncio.run(reference()), GAMES: games_page()}.items():
        page.write_text(text, encoding="utf-8", newline="\n")
