"""Slash commands and picks that arrive together, which simcord's actors cannot send."""

from simcord import interactions
from simcord.backend import serializers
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


async def pick_at_once(club, member, message, placeholder, *picks):
    """Deliver each pick of a member, in one menu, before any is answered."""
    backend, custom_id = club.env.backend, message.id_of(placeholder)
    stored = backend.get_message(message.raw.channel_id, message.id)
    for pick in picks:
        resolved = {}
        interactions.resolve_handle(
            member.actor, pick.actor, resolved, channel_id=stored.channel_id
        )
        data = {"custom_id": custom_id, "component_type": 5, "values": [str(pick.id)]}
        record, payload = interactions.base_payload(
            backend,
            type=InteractionType.MESSAGE_COMPONENT,
            channel_id=stored.channel_id,
            guild_id=member.server.id,
            user_id=member.id,
            data=data | {"resolved": resolved},
        )
        record.source_message_id = stored.id
        payload["message"] = dict(serializers.message_payload(backend, stored))
        backend.emit("INTERACTION_CREATE", payload)
    await club.env.settle()
