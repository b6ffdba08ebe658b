"""`rollwright` with no subcommand: start the bot, or the demo where no token is set."""

import typer

from bot.cli.demo import demo
from bot.cli.run import run
from bot.settings import HOW_TO_GET_A_TOKEN, load_settings


def start_default(context: typer.Context) -> None:
    """Roll tabletop characters in Discord. Starts the bot, or the demo where no token is set."""
    if not context.invoked_subcommand:
        bot_or_demo()


def bot_or_demo() -> None:
    if load_settings(offline=True).token:
        run()
    else:
        print(f"No DISCORD_TOKEN is set, so this is the demo.\n{HOW_TO_GET_A_TOKEN}\n", flush=True)
        demo()
