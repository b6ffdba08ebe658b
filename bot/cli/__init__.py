"""The `rollwright` command. A subcommand loads only what it uses, to start quickly."""

import gc
import re
import sys

from bot.host.mistakes import MISTAKE, TOKEN_REFUSED, HostMistake, TokenRefused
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
        # The live bot would carry Typer and all that it imports for months.
        match sys.argv[1:] if arguments is None else arguments:
            case []:
                from bot.cli.run import bot_or_demo

                bot_or_demo()
            case ["run"]:
                from bot.cli.run import run

                run()
            # Typer would quote it as an extra argument, and `backup` as a file, password and all.
            case words if words[0] not in _MAY_HOLD_A_URL and any(map(_URL.search, words)):
                raise HostMistake(
                    "Only `rollwright copy` takes a URL. For any other command, put it in .env "
                    "as DATABASE_URL, and leave it out here."
                )
            case words:
                # Imports make many objects and little garbage.
                gc.set_threshold(50_000)
                from bot.cli.app import build_app

                build_app(words[0])(arguments, prog_name="rollwright")
    except (Refusal, HostMistake, DatabaseRefused) as mistake:
        excerpt = mistake.excerpt if isinstance(mistake, Refusal) else ""
        print(f"{mistake}\n{excerpt}".rstrip(), file=sys.stderr)
        sys.exit(TOKEN_REFUSED if isinstance(mistake, TokenRefused) else MISTAKE)
    sys.exit(0)
