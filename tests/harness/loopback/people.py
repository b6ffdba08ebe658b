"""Servers and members. Unlike simcord's actors, any number of them can act at once."""

import asyncio
import time

import discord
from simcord import interactions
from simcord.backend import serializers
from simcord.enums import InteractionType, OptionType

from tests.harness.club import Message

PATIENCE = 60


class Asked:
    """An interaction under way. Awaited, it gives the message that answers it, if one does."""

    def __init__(self, loopback, record):
        self.record = record
        self.seconds = None
        """To the first response."""
        self._loopback, self._sent = loopback, time.perf_counter()
        self._answered = asyncio.Event()
        loopback.watchers[record.token] = self._look

    @property
    def callback(self):
        """The path of its first response, for `Loopback.fail`."""
        return f"/interactions/{self.record.id}/*"

    @property
    def answered(self):
        return self._answered.is_set()

    @property
    def messages(self):
        """The response and its follow-ups, as they stand."""
        record, backend = self.record, self._loopback.backend
        return [
            Message(self._loopback, backend.get_message(record.channel_id, message_id))
            for message_id in filter(None, (record.message_id, *record.followup_ids))
        ]

    def __await__(self):
        return self._wait().__await__()

    async def _wait(self):
        async with asyncio.timeout(PATIENCE):
            await self._answered.wait()
        return next(iter(self.messages), None)

    def _look(self):
        if self.record.responded and self.seconds is None:
            self.seconds = time.perf_counter() - self._sent
        if self.record.responded and not self.record.loading:
            self._answered.set()
            del self._loopback.watchers[self.record.token]


class Member:
    """Each action is sent at once and returns its `Asked`."""

    def __init__(self, server, user):
        self.server, self.id, self.name = server, user.id, user.name
        self._loopback, self._backend = server.loopback, server.loopback.backend

    def slash(self, command, /, *, where=None, **options):
        """An option is text, a number, a `Member`, or an attachment as (file name, bytes)."""
        data = self._command(command, options)
        return self._send(InteractionType.APPLICATION_COMMAND, data, where)

    def suggest(self, command, option, typed="", /, **options):
        """The choices come to `record.autocomplete_choices`."""
        data = self._command(command, options | {option: typed}, focused=option)
        return self._send(InteractionType.APPLICATION_COMMAND_AUTOCOMPLETE, data)

    def press(self, message, label):
        return self.press_id(message, message.id_of(label))

    def press_id(self, message, custom_id, *values):
        data = {"custom_id": custom_id, "component_type": 3 if values else 2}
        data |= {"values": values} if values else {}
        stored = self._backend.get_message(message.raw.channel_id, message.id)
        return self._send(InteractionType.MESSAGE_COMPONENT, data, stored.channel_id, stored)

    def _command(self, command, options, focused=None):
        name, *path = command.split()
        root = self._backend.find_command(name, self.server.id)
        assert root, f"Discord was never told of /{name}"
        leaf, nesting = interactions.walk_to_subcommand(root, path)
        kinds = {option["name"]: option["type"] for option in leaf.get("options", ())}
        given, resolved = [], {}
        for key, value in options.items():
            key = key.rstrip("_").replace("_", "-")
            option = {"name": key, "type": kinds[key]}
            option["value"] = self._wire(kinds[key], value, resolved)
            given.append(option | ({"focused": True} if key == focused else {}))
        data = {key: root[key] for key in ("id", "name", "type", "guild_id") if key in root}
        nested = interactions.nest_options(root, nesting, given)
        return data | {"options": nested, "resolved": resolved}

    def _wire(self, kind, value, resolved):
        backend = self._backend
        if kind == OptionType.ATTACHMENT:
            channel_id = self.server.channel_id
            return interactions.store_interaction_attachment(backend, channel_id, *value, resolved)
        if not isinstance(value, Member):
            return value
        guild, key = backend.get_guild(self.server.id), str(value.id)
        user = serializers.user_payload(backend.get_user(value.id))
        member = serializers.member_payload(
            backend, guild, guild.members[value.id], with_user=False
        )
        resolved.setdefault("users", {})[key] = user
        resolved.setdefault("members", {})[key] = member
        return key

    def _send(self, kind, data, channel_id=None, source=None):
        backend = self._backend
        record, payload = interactions.base_payload(
            backend,
            type=kind,
            channel_id=channel_id or self.server.channel_id,
            guild_id=self.server.id,
            user_id=self.id,
            data=data,
        )
        record.initial_response_deadline = backend.iso_after(self._loopback.deadline)
        if source:
            record.source_message_id = source.id
            payload["message"] = serializers.message_payload(backend, source)
        asked = Asked(self._loopback, record)
        backend.emit("INTERACTION_CREATE", payload)
        return asked


class Server:
    """A server with one channel and a referee. `shard` is (its number, how many there are)."""

    def __init__(self, loopback, name="The Club", *, shard=(None, 1)):
        self.loopback, backend = loopback, loopback.backend
        self.id = backend.create_guild(name, shard_id=shard[0], shard_count=shard[1]).id
        self.channel_id = backend.create_channel(self.id, "table").id
        managing = discord.Permissions(manage_guild=True).value
        self.managers = backend.create_role(self.id, "Mods", permissions=managing)
        self.referee = self.join("Ref", self.managers)

    def join(self, name, *roles):
        backend = self.loopback.backend
        user = backend.make_user(name)
        backend.add_member(self.id, user.id, roles=[role.id for role in roles])
        return Member(self, user)
