"""`rollwright run`"""

import signal
import sys

from bot.settings import HOW_TO_GET_A_TOKEN, HostMistake, load_settings


def run() -> None:
    """Run the live bot."""
    settings = load_settings()
    if not settings.token:
        raise HostMistake(f"No DISCORD_TOKEN is set. {HOW_TO_GET_A_TOKEN}")
    # The import takes a second or two, in which there is nothing to finish.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))
    from bot.live import serve

    serve(settings, settings.token)
