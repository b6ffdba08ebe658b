"""`rollwright run`: run the live bot."""

import signal
import sys
from pathlib import Path

from bot.host.settings import load_settings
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
