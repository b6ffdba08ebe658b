"""Slash commands that arrive together, which simcord's actors cannot send."""

from simcord import interactions
from simcord.enums import InteractionType


async def slash_at_once(club, calls):
    """Deliver each (member, command, options) before any is answered."""
    backend = club.env.backend
    for member, command, options in calls:
        first, *rest = command.split()
        channel_id = member.server.channel.id
        root = backend.find_command(first, member.server.id, type=1)
        leaf, nesting = interactions.walk_to_subcommand(root, rest)
        given, _ = interactions.build_options(
            member.actor, command, leaf, options, channel_id=channel_id
        )
        data = {"id": root["id"], "name": first, "type": 1}
        _, payload = interactions.base_payload(
            backend,
            type=InteractionType.APPLICATION_COMMAND,
            channel_id=channel_id,
            guild_id=member.server.id,
            user_id=member.id,
            data=data | {"options": interactions.nest_options(root, nesting, given)},
        )
        backend.emit("INTERACTION_CREATE", payload)
    await club.env.settle()
