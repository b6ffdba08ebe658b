"""Released names do what they did, and nothing of ours leans on them."""

import ast
import dataclasses
import subprocess
import sys
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest

from bot.compat.released import MEMBERS, MOVED, RENAMED
from bot.game.campaigns.house_rules import RulesRequest
from bot.game.importing import Admitted
from bot.game.scene import Actor, Scene
from dice.rulesets import RULESETS
from dice.source import ScriptedDice

ROOT = Path(__file__).parents[2]
OURS = ("bot", "cogs", "dice", "storage", "tests", "benchmarks", "scripts", "deploy")
SOURCES = [
    path
    for folder in OURS
    for path in sorted((ROOT / folder).rglob("*.py"))
    if path.parent.name != "compat"
]


@pytest.mark.parametrize(
    "path", ["storage.lane", "dice.rulesets.rifts.record", "cogs.group", "bot.ui.campaigns"]
)
def test_an_old_path_works_as_a_programs_first_import(path):
    subprocess.run([sys.executable, "-c", f"from {path} import *"], cwd=ROOT, check=True)


def test_an_old_class_is_the_new_one():
    assert import_module("bot.game.house_rules").Wish is RulesRequest


def test_an_old_field_can_be_given_read_and_replaced():
    admitted = Admitted(consignment="file", first=[])
    assert admitted.consignment == admitted.prepared == "file"
    assert dataclasses.replace(admitted, consignment="other").prepared == "other"


async def test_the_bots_old_lock_is_the_one_that_bulk_work_holds(club):
    assert attrgetter("bulk_work")(club.bot) is club.bot.bulk.making


async def test_an_old_function_takes_its_old_keywords(club):
    actor = Actor(id=1, name="Ada", channel_id=2, home_channel_id=2)
    wish = import_module("bot.game.house_rules").Wish(RULESETS["traveller"])

    def roll(ledger):
        scene = Scene(ledger, actor, 0, ScriptedDice([3, 4] * 6))
        return import_module("bot.game.rolling").roll(scene, wish=wish, name="Kell")

    progress = await club.bot.database.write(3, roll)
    assert set(progress.character.sheet.scores.values()) == {7}


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(AttributeError):
        import_module("bot.game.campaigns").nonsense  # noqa: B018
    with pytest.raises(ModuleNotFoundError):
        import_module("bot.game.nonsense")


def old_names_in(source):
    """Each import or attribute that only the table of released names would supply."""
    gone = {path for path in MOVED if not (ROOT / path.replace(".", "/")).is_dir()}
    members = {old for members in MEMBERS.values() for old in members if "_" in old}
    modules = {}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (one.name for one in node.names if one.name in gone)
        elif isinstance(node, ast.ImportFrom):
            for one in node.names:
                path = modules[one.asname or one.name] = f"{node.module}.{one.name}"
                moved = node.module in MOVED and not _is_module(path)
                if moved or path in gone or one.name in RENAMED.get(node.module, ()):
                    yield path
        elif isinstance(node, ast.Attribute):
            module = modules.get(getattr(node.value, "id", None))
            if node.attr in members or node.attr in RENAMED.get(module, ()):
                yield node.attr


def _is_module(path):
    return (ROOT / f"{path.replace('.', '/')}.py").exists()


def test_our_own_code_uses_no_old_name():
    found = {path.name: list(old_names_in(path.read_text("utf-8"))) for path in SOURCES}
    assert {name: uses for name, uses in found.items() if uses} == {}


@pytest.mark.parametrize(
    "source",
    [
        "import storage.lane",
        "from bot.game import rolling",
        "from bot.game.campaigns import create",
        "from dice.fairness import Tally",
        "from bot.game import rolls\nrolls.keep()",
        "scene.require_keeper()",
    ],
)
def test_an_old_name_is_noticed(source):
    assert list(old_names_in(source))
