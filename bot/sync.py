"""Telling Discord of the commands, only when they changed: it allows few creations a day."""

import hashlib
import json
import logging
from typing import TYPE_CHECKING

from storage import host_notes

if TYPE_CHECKING:
    from bot.client import Rollwright

log = logging.getLogger(__name__)


async def sync_commands(bot: "Rollwright") -> None:
    ours = bot.tree.get_commands()
    described = json.dumps([command.to_dict(bot.tree) for command in ours], sort_keys=True)
    digest = hashlib.sha256(described.encode()).hexdigest()
    key = f"commands of {bot.application_id}"
    if await host_notes.recall(bot.database, key) == digest:
        # The note alone would miss commands that something else removed.
        theirs = await bot.tree.fetch_commands()
        if {command.name for command in theirs} == {command.name for command in ours}:
            return
    await bot.tree.sync()
    await host_notes.note(bot.database, key, digest)
    log.info("Sent %d commands to Discord", len(ours))
