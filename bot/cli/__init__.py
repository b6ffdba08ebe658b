"""The `rollwright` command. A module here with a function of its own name is a subcommand.

Those modules import discord.py and the like only when run, so the others start quickly.
"""

import importlib
import pkgutil
import sys

import typer

from bot.cli.start import start_default
from bot.exit_codes import MISTAKE, TOKEN_REFUSED
from bot.settings import HostMistake, TokenRefused
from dice.errors import Refusal
from storage.errors import DatabaseRefused


def build_app() -> typer.Typer:
    # Typer's own tracebacks can show local variables, and so the token.
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True)(start_default)
    for module in pkgutil.iter_modules(__path__):
        command = getattr(importlib.import_module(f"{__name__}.{module.name}"), module.name, None)
        if command:
            app.command()(command)
    return app


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        # A redirected stream on Windows cannot encode a minus sign.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    try:
        build_app()(arguments, prog_name="rollwright")
    except (Refusal, HostMistake, DatabaseRefused) as mistake:
        excerpt = mistake.excerpt if isinstance(mistake, Refusal) else ""
        print(f"{mistake}\n{excerpt}".rstrip(), file=sys.stderr)
        sys.exit(TOKEN_REFUSED if isinstance(mistake, TokenRefused) else MISTAKE)
