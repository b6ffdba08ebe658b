"""A subcommand loads only what it uses, and the command as a whole still knows them all."""

import subprocess
import sys
from pathlib import Path

from bot.cli.app import COMMANDS

ROOT = Path(__file__).parents[3]
LISTING = """
import atexit, sys
from bot.cli import main
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
main()
"""


def test_roll_loads_no_ruleset_storage_or_discord():
    command = [sys.executable, "-c", LISTING, "roll", "2d6+3", "--dice", "1,2"]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert ran.stdout == "2d6+3\n6 = (1 2) + 3\n"
    loaded = set(ran.stderr.split())
    assert "dice.notation" in loaded
    unused = {"dice.rulesets", "dice.games", "bot.game", "storage.records", "sqlite3", "discord"}
    assert not loaded & unused


def test_help_lists_every_command(rollwright):
    assert set(COMMANDS) <= set(rollwright("--help").out.split())


def test_a_mistyped_command_gets_a_suggestion(rollwright):
    outcome = rollwright("restor")
    assert outcome.code == 2
    assert "Did you mean 'restore'" in outcome.err
