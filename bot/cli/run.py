"""`rollwright run`: run the live bot. With no subcommand and no token, the demo starts."""

import signal
import sys
from pathlib import Path

from bot.host.settings import HOW_TO_GET_A_TOKEN, load_settings
from bot.host.settings.env_file import make_private


def run() -> None:
    """Run the live bot."""
    if make_private(Path(".env")):
        print("Every user could read .env. Only its owner can now.", file=sys.stderr)
    settings = load_settings()
    token = settings.required_token()
    # The import takes a second or two, in which there is nothing to finish.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))
    from bot.host.live import serve

    serve(settings, token)


def bot_or_demo() -> None:
    if load_settings(offline=True).token:
        run()
    else:
        # Here, as it brings Typer, which the live bot does without.
        from bot.cli.demo import demo

        print(f"No DISCORD_TOKEN is set, so this is the demo.\n{HOW_TO_GET_A_TOKEN}\n", flush=True)
        demo()
