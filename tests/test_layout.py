"""The layout that docs/architecture.md describes."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
from discord import app_commands

ROOT = Path(__file__).parents[1]


def test_no_module_imports_itself_by_any_path():
    graph = grimp.build_graph("bot", "cogs", "dice", "storage", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("dice.replay") < order.index("bot.client")


async def test_each_command_is_in_the_folder_of_its_name(club):
    tree = club.bot.tree
    commands = [one for one in tree.walk_commands() if isinstance(one, app_commands.Command)]
    assert commands
    for command in commands:
        name = (command.root_parent or command).name
        shared = ["ruleset"] if command.name in ("roll", "group", "npc") and command.parent else []
        assert command.callback.__module__.split(".")[1] in [name, *shared], command.qualified_name


def test_the_paths_on_the_page_exist():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    paths = re.findall(r"`((?:bot|cogs|dice|storage|tests)/[\w/.]+)`", page)
    assert paths
    roots = ROOT, ROOT / "tests" / "recipes" / "added"
    assert [path for path in paths if not any((root / path).exists() for root in roots)] == []
