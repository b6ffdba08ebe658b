"""`rollwright demo`: run the bot in a simulated server."""

import asyncio
import sys
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from typing import Annotated

import typer

from bot.host.settings import HostMistake

_EXTRA = ("simcord", "linkify_it", "markdown_it", "regex")


def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Try the real bot in a simulated server, in your browser. Nothing is kept."""
    if not all(map(find_spec, _EXTRA)):
        raise HostMistake(
            "The demo is not installed. Install Rollwright again with its [demo] extra, as in "
            'pipx install --force ".[demo]", or run scripts/start.py in a clone.'
        )
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(port, browser and sys.stdout.isatty()))


async def _serve(port: int, browser: bool) -> None:
    from bot.demo import open_demo

    async with open_demo(port=port) as table:
        print(f"The demo is at {table.preview.url}\nCtrl-C ends it.", flush=True)
        if browser:
            await asyncio.to_thread(webbrowser.open, table.preview.url)
        await table.preview.wait_closed()
