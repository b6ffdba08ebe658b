"""The `rollwright` command. Subcommands import discord.py only when run, to start quickly."""

import re
import sys

from bot.cli import run
from bot.host.mistakes import MISTAKE, TOKEN_REFUSED
from bot.host.settings import HostMistake, TokenRefused
from dice.errors import Refusal
from storage.engine.errors import DatabaseRefused

_URL = re.compile(r"postgres[\w+]*://|://.*:.*@", re.IGNORECASE)
_MAY_HOLD_A_URL = ("copy", "make", "odds", "roll")


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        # A redirected stream on Windows cannot encode a minus sign.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    try:
        # The live bot would carry what the other commands import for months: 10 MB.
        match sys.argv[1:] if arguments is None else arguments:
            case []:
                run.bot_or_demo()
            case ["run"]:
                run.run()
            # Typer would quote it as an extra argument, and `backup` as a file, password and all.
            case words if words[0] not in _MAY_HOLD_A_URL and any(map(_URL.search, words)):
                raise HostMistake(
                    "Only `rollwright copy` takes a URL. For any other command, put it in .env "
                    "as DATABASE_URL, and leave it out here."
                )
            case _:
                from bot.cli.app import build_app

                build_app()(arguments, prog_name="rollwright")
    except (Refusal, HostMistake, DatabaseRefused) as mistake:
        excerpt = mistake.excerpt if isinstance(mistake, Refusal) else ""
        print(f"{mistake}\n{excerpt}".rstrip(), file=sys.stderr)
        sys.exit(TOKEN_REFUSED if isinstance(mistake, TokenRefused) else MISTAKE)
    sys.exit(0)
