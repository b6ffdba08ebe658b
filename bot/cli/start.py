"""`rollwright` with no subcommand: start the bot, or the demo where no token is set."""

from bot.cli.run import run
from bot.host.settings import HOW_TO_GET_A_TOKEN, load_settings


def bot_or_demo() -> None:
    if load_settings(offline=True).token:
        run()
    else:
        # Here, as it brings Typer, which the live bot does without.
        from bot.cli.demo import demo

        print(f"No DISCORD_TOKEN is set, so this is the demo.\n{HOW_TO_GET_A_TOKEN}\n", flush=True)
        demo()
