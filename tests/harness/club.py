"""Servers, members and the messages they see, in the words of a conversation."""

import random
import re
from collections import deque
from datetime import timedelta

import discord
import simcord
from discord.app_commands import TransformerError
from simcord.backend import serializers
from simcord.components import walk_components
from simcord.enums import ComponentType, InteractionType
from simcord.interactions import base_payload
from simcord.results import InteractionResult, ResponseMessage

from bot.client import create_bot
from tests.harness import habits, openapi
from tests.harness.pings import Pings


class LoadedDice:
    """Hands out the faces it was loaded with, then seeded ones."""

    def __init__(self):
        self.waiting = deque()
        self.rolled = 0
        self._random = random.Random(7)

    def load(self, *faces):
        self.waiting.extend(faces)

    def __call__(self, sides):
        self.rolled += 1
        face = self.waiting.popleft() if self.waiting else self._random.randint(1, sides)
        assert 1 <= face <= sides
        return face


class Message:
    """A message as it stands now, however often it has been edited."""

    def __init__(self, env, stored):
        self.raw = ResponseMessage(env, stored)
        self.id = stored.id

    @property
    def private(self):
        return self.raw.ephemeral

    @property
    def markdown(self):
        parts = [self.raw.content]
        for embed in self.raw.embeds:
            parts += [embed.author.name, embed.title, embed.description]
            parts += [f"{field.name}\n{field.value}" for field in embed.fields]
            parts.append(embed.footer.text)
        return "\n".join(filter(None, parts))

    @property
    def text(self):
        """Much as it reads on screen, though struck text keeps its tildes."""
        text = self.markdown.replace("**", "").replace("\u200b", "").replace("\xa0", " ")
        text = re.sub(r"(?<!\\)<(/[a-z -]+):\d+>", r"\1", text)
        return text.replace("\\\\", "\0").replace("\\", "").replace("\0", "\\")

    @property
    def controls(self):
        return [c for c in walk_components(self.raw.components) if "custom_id" in c]

    @property
    def buttons(self):
        """The labels of those that can be pressed."""
        return [c["label"] for c in self.controls if "label" in c and not c.get("disabled")]

    def id_of(self, label):
        """Of the first enabled button with this label, or of the menu with this placeholder."""
        for control in self.controls:
            named = control.get("label", control.get("placeholder"))
            if named == label and not control.get("disabled"):
                return control["custom_id"]
        raise AssertionError(f"No {label!r} among {self.buttons} on:\n{self.text}")

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<Message {self.text!r} {self.buttons}>"


class Modal:
    def __init__(self, result):
        self.raw = result
        controls = walk_components(result.modal["components"])
        self.fields = [one for one in controls if "custom_id" in one]

    @property
    def shown(self):
        """What its fields hold when it opens."""
        return {
            one["custom_id"]: holder["value"]
            for one in self.fields
            for holder in [one, *(item for item in one.get("options", ()) if item.get("default"))]
            if holder.get("value")
        }


class Member:
    """Each action returns the message that answered it, or the modal."""

    def __init__(self, server, actor):
        self.server, self.actor = server, actor
        self.id, self.name = actor.id, actor.name
        self._club = server.club

    async def slash(self, command, /, *, where=None, **options):
        """An underscore in an option's name is a hyphen, and a trailing one is dropped."""
        result = await self.actor.slash(where or self.server.channel, command, **_wire(options))
        return self._club.answer(result)

    async def slash_in_dm(self, command, /, **options):
        return self._club.answer(await self.actor.user.slash(command, **_wire(options)))

    async def suggestions(self, command, option, typed="", /, *, where=None, **options):
        channel = where or self.server.channel
        found = await self.actor.autocomplete(channel, command, option, typed, **_wire(options))
        return {choice["name"]: choice["value"] for choice in found}

    async def menu(self, name, target):
        return self._club.answer(
            await self.actor.context_menu(self.server.channel, name, target.actor)
        )

    async def press(self, message, *labels):
        for label in labels:
            result = await self.actor.click(message.raw, custom_id=message.id_of(label))
        return self._club.answer(result)

    async def choose(self, message, placeholder, *values):
        values = [getattr(value, "actor", value) for value in values]
        picked, start = message.id_of(placeholder), len(self._club.env.http_requests)
        (menu,) = [control for control in message.controls if control["custom_id"] == picked]
        result = await self.actor.select(message.raw, values, custom_id=picked)
        habits.check_cleared(message, menu, self._club.env.http_requests[start:])
        return self._club.answer(result)

    async def submit(self, modal, text):
        return self._club.answer(await self.actor.submit_modal(modal.raw, {"text": text}))

    async def fill(self, modal, **fields):
        """Send a form of several fields. Those not given stay as shown, and "" empties any."""
        given = modal.shown | _wire(fields)
        for one in modal.fields:
            if one["type"] != ComponentType.TEXT_INPUT and one["custom_id"] in given:
                pick = given[one["custom_id"]]
                given[one["custom_id"]] = [pick] if pick else []
        return self._club.answer(await self.actor.submit_modal(modal.raw, given))

    async def press_id(self, message, custom_id, *values):
        """Press what a lagging screen still shows."""
        return (await self._club.at_once([(self, message, custom_id, *values)]))[0]


class Server:
    def __init__(self, club, name, guild_id=None):
        self.club = club
        self.guild = club.env.create_guild(name, id=guild_id)
        self.id = self.guild.id
        self.channel = self.guild.create_text_channel("table")
        managers = self.guild.create_role(
            "Mods", permissions=discord.Permissions(manage_guild=True)
        )
        self.referee = self.join("Ref", managers)
        self.ada, self.bram = self.join("Ada"), self.join("Bram")

    def join(self, name, *roles):
        """A new user by name, or a member of another server."""
        user = self.club.env.create_user(name) if isinstance(name, str) else name.actor.user
        return Member(self, self.guild.add_member(user, roles=roles))


class Club:
    def __init__(self, location, **options):
        """`options` are for `create_bot`, and may be changed before a restart."""
        self.location = location
        # Patient, so that no test depends on how fast the machine is.
        self.options = {"patience": 60} | options
        self.dice = LoadedDice()
        self.bot = self._new_bot()
        self.env = simcord.Env(self.bot, settle_timeout=60)
        self.errors_expected = 0
        self.pings = Pings(self)

    async def open(self):
        await self.env.start()

    async def close(self):
        await self.env.shutdown()
        await self.bot.close()

    def server(self, name="The Club"):
        return Server(self, name)

    async def restart(self):
        old, self.bot = self.bot, self._new_bot()
        await self.env.restart_bot(self.bot)
        await old.close()

    async def wait(self, **span):
        await self.env.advance_time(timedelta(**span).total_seconds())

    async def at_once(self, presses):
        """Deliver (member, message, custom_id, *values) presses before any is answered."""
        backend, records = self.env.backend, []
        for member, message, custom_id, *values in presses:
            stored = backend.get_message(message.raw.channel_id, message.id)
            data = {"custom_id": custom_id, "component_type": 3 if values else 2}
            record, payload = base_payload(
                backend,
                type=InteractionType.MESSAGE_COMPONENT,
                channel_id=stored.channel_id,
                guild_id=member.server.id,
                user_id=member.id,
                data=data | ({"values": values} if values else {}),
            )
            record.source_message_id = stored.id
            payload["message"] = dict(serializers.message_payload(backend, stored))
            backend.emit("INTERACTION_CREATE", payload)
            records.append(record)
        await self.env.settle()
        return [self.answer(InteractionResult(self.env, record)) for record in records]

    def answer(self, result):
        if result.modal:
            return Modal(result)
        last = result.followups[-1] if result.followups else result.response
        return last and self.message(last.channel_id, last.id)

    def message(self, channel_id, message_id):
        return Message(self.env, self.env.backend.get_message(channel_id, message_id))

    def check(self, errors):
        """Fail on an unanswered interaction, a logged error or a malformed request.

        Any ping fails too, unless the test has taken it with `pings.take`.
        """
        assert len(errors) == self.errors_expected, [error.getMessage() for error in errors]
        # An option that could not be read is the user's mistake, and is answered.
        if not all(isinstance(error, TransformerError) for error in self.env.errors):
            self.env.raise_errors()
        for record in self.env.backend.interactions.values():
            assert record.responded and not record.loading, f"Unanswered: {record}"
        habits.check_requests(self.env.http_requests, self.pings.is_taken)
        for request in self.env.http_requests:
            body = request.json.get("data", request.json) if isinstance(request.json, dict) else {}
            if (body.get("content") or body.get("embeds")) and not self.pings.is_taken(request):
                assert body["allowed_mentions"] == {"parse": []}, request
            if openapi.available():
                openapi.check(request.method, request.path, request.json)

    def _new_bot(self):
        return create_bot(self.location, dice=self.dice, board_pace=0, **self.options)


def _wire(options):
    return {
        name.rstrip("_").replace("_", "-"): getattr(value, "actor", value)
        for name, value in options.items()
    }
