"""The `rollwright` command. Subcommands import discord.py only when run, to start quickly."""

import re
import sys
from typing import TYPE_CHECKING

from bot.cli import run
from bot.exit_codes import MISTAKE, TOKEN_REFUSED
from bot.settings import HostMistake, TokenRefused, load_settings
from dice.errors import Refusal
from storage.errors import DatabaseRefused

if TYPE_CHECKING:
    import typer

_URL = re.compile(r"postgres[\w+]*://|://.*:.*@", re.IGNORECASE)
_MAY_HOLD_A_URL = ("copy", "make", "odds", "roll")


def build_app() -> "typer.Typer":
    import typer

    from bot.cli import backup, copy, demo, doctor, invite, make, odds, restore, roll, start

    # Typer's own tracebacks can show local variables, and so the token.
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True)(start.start_default)
    for command in (
        run.run,
        demo.demo,
        make.make,
        odds.odds,
        doctor.doctor,
        invite.invite,
        backup.backup,
        restore.restore,
        restore.start_anew,
    ):
        app.command()(command)
    # In `roll 1d20 -5` and `roll 4d6 -L`, what looks like an option is part of the dice.
    app.command(context_settings={"ignore_unknown_options": True})(roll.roll)
    # Typer would quote an extra argument, which may be a URL or part of its password.
    app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(
        copy.copy
    )
    return app


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        # A redirected stream on Windows cannot encode a minus sign.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    try:
        # The live bot would carry what the other commands import for months: 10 MB.
        match sys.argv[1:] if arguments is None else arguments:
            case [] if load_settings(offline=True).token:
                run.run()
            case ["run"]:
                run.run()
            # Typer would quote it as an extra argument, and `backup` as a file, password and all.
            case [name, *rest] if name not in _MAY_HOLD_A_URL and _has_url(name, *rest):
                raise HostMistake(
                    "Only `rollwright copy` takes a URL. For any other command, put it in .env "
                    "as DATABASE_URL, and leave it out here."
                )
            case _:
                build_app()(arguments, prog_name="rollwright")
    except (Refusal, HostMistake, DatabaseRefused) as mistake:
        excerpt = mistake.excerpt if isinstance(mistake, Refusal) else ""
        print(f"{mistake}\n{excerpt}".rstrip(), file=sys.stderr)
        sys.exit(TOKEN_REFUSED if isinstance(mistake, TokenRefused) else MISTAKE)
    sys.exit(0)


def _has_url(*words: str) -> bool:
    return any(map(_URL.search, words))
