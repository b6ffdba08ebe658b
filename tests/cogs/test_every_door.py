"""Every command, suggestion, button, menu and form, tried by everyone who might try it.

`doors/` says who gets in and who may see what. `evening.py` sets the table.
"""

import json
import re
from dataclasses import dataclass
from typing import NamedTuple

import pytest
from discord import MessageFlags, app_commands
from simcord import ChannelHandle
from simcord.backend import serializers
from simcord.enums import InteractionType
from simcord.interactions import base_payload, resolve_handle
from simcord.results import InteractionResult

from bot.interactions.routes import custom_id
from storage.records.campaigns import HOME
from tests.cogs import doors, evening
from tests.cogs.doors import ANYONE, MANAGER, OUTSIDER, RIVAL_AT_HOME, SECRETS
from tests.harness.club import Member, Message
from tests.harness.records import records_at


async def test_every_door_admits_only_those_it_should_and_shows_nothing_hidden(club, table):
    # A sweep follows the first interaction by ten minutes, which on a busy machine is mid-walk.
    await table.ada.slash("help")
    await club.wait(minutes=11)
    at = await evening.set_up(club, table)
    every = list(doors.every_door(at))
    commands = [
        one for one in club.bot.tree.walk_commands() if isinstance(one, app_commands.Command)
    ]
    menus = [
        one for one in club.bot.tree.get_commands() if isinstance(one, app_commands.ContextMenu)
    ]
    for kind, names in (
        (doors.Slash, [command.qualified_name for command in commands]),
        (doors.MemberMenu, [menu.name for menu in menus]),
        (doors.Control, club.bot.router.actions),
    ):
        opened = {door.name for door in every if isinstance(door, kind) and door.admits}
        assert opened == set(names), "Each needs a row in doors/ that lets someone in"

    with records_at(club.location) as records, records.snapshot() as put_back:
        walk = Walk(club, at, table.id, records, put_back)
        for door in every:
            for who in at.visitors:
                if who != MANAGER or MANAGER in door.admits:
                    await walk.try_door(door, who)
        for command in commands:
            for option in command.parameters:
                if option.autocomplete:
                    await walk.try_suggestions(command.qualified_name, option.display_name)

    if walk.faults:
        pytest.fail("\n".join(walk.faults), pytrace=False)
    assert walk.seen == set(SECRETS), "A secret that nobody was shown is no test of hiding it"


class Row(NamedTuple):
    table: str
    guild_id: int | None
    campaign_id: int | None
    values: tuple


@dataclass(frozen=True)
class Outcome:
    """`sent` is every request and file, and `posted` what of it the whole channel can read."""

    answer: object
    sent: str
    posted: str
    changed: set
    rolled: bool

    @property
    def refused(self):
        answer = self.answer
        return (
            isinstance(answer, Message)
            and answer.private
            and not (answer.raw.embeds or answer.controls or answer.raw.attachments)
            and not (self.posted or self.changed or self.rolled)
        )


class Walk:
    """Puts the database back after each visit, so that everyone meets the same evening."""

    def __init__(self, club, at, guild_id, records, put_back):
        self.club, self.at, self.guild_id = club, at, guild_id
        self.backend = club.env.backend
        self.faults, self.seen = [], set()
        self.records, self.put_back = records, put_back
        self.evening = self.rows()

    async def try_door(self, door, who):
        if door.after:
            for member, channel in map(self.at.visitors.get, doors.REFEREES_THERE):
                assert not (await door.after(member, channel)).private
        before = self.rows() if door.after else self.evening
        outcome = await self.watch(self.knock(door, who), before)
        if door.after or outcome.changed:
            self.put_back()
        visit = f"{door} by {who}"
        if who not in door.admits:
            if not outcome.refused:
                done = [what for what in ("posted", "changed", "rolled") if getattr(outcome, what)]
                self.faults.append(f"{visit} was not refused outright {done}: {outcome.answer}")
        elif outcome.refused and not (door.says and door.says in outcome.answer):
            self.faults.append(f"{visit} did not get in: {outcome.answer}")
        for row in outcome.changed:
            abroad = (row.guild_id == self.guild_id) == (who == OUTSIDER)
            next_door = who == doors.RIVAL_AT_HOME and door.admits == doors.REFEREES_THERE
            if abroad or (next_door and row.campaign_id == HOME):
                self.faults.append(f"{visit} changed what is not theirs: {row}")
        self._judge(visit, who, outcome)

    async def try_suggestions(self, command, option):
        for who in sorted(ANYONE):
            member, channel = self.at.visitors[who]
            for typed in ("", "zar", f"#{self.at.zarquon}"):
                outcome = await self.watch(
                    member.suggestions(command, option, typed, where=channel), self.evening
                )
                self._judge(f"{command} {option}:{typed!r} by {who}", who, outcome)
                assert not outcome.changed

    def _judge(self, visit, who, outcome):
        for secret, (pattern, allowed) in SECRETS.items():
            if found := re.search(pattern, outcome.sent):
                self.seen.add(secret)
                if who not in allowed and not (who == MANAGER and allowed != doors.OWNER):
                    self.faults.append(f"{visit} was sent {secret}: {found[0]}")
            audience = {OUTSIDER} if who == OUTSIDER else doors.MEMBERS
            if not audience <= allowed and (found := re.search(pattern, outcome.posted)):
                self.faults.append(f"{visit} posted {secret}: {found[0]}")

    async def knock(self, door, who):
        member, channel = self.at.visitors[who]
        if isinstance(door, doors.Control):
            return await self._press(member, who, door.name, **door.given)
        if isinstance(door, doors.MessageMenu):
            return await self._use_on_message(member, channel, door)
        given = {name: self._local(member, value) for name, value in door.given.items()}
        if isinstance(door, doors.MemberMenu):
            result = await member.actor.context_menu(channel, door.name, given["target"])
            return self.club.answer(result)
        return await member.slash(door.name, where=channel, **given)

    async def _use_on_message(self, member, channel, door):
        """Elsewhere than in its own channel, the same message is someone else's there."""
        target = door.given["target"]
        if channel.id != target.channel.id:
            target = self.at.screens[
                OUTSIDER if channel.guild.id != self.guild_id else RIVAL_AT_HOME
            ].raw
        return self.club.answer(await member.actor.context_menu(channel, door.name, target))

    async def _press(self, member, who, action, arguments, on, picks, types):
        """The harness presses only what a member can see, and that would try no guard."""
        on = on if on and who != OUTSIDER else self.at.screens[who]
        stored = self.backend.get_message(on.raw.channel_id, on.id)
        # One message stands in for many, of which some take only one answer.
        self.club.bot.answered.clear()
        # And it may show ids from a visit that was put back.
        self.club.bot.database.erased_servers.clear()
        # A tap on a sheet would have the others catch up with that.
        self.club.bot.sheet_painter._changed_by.clear()
        kind = InteractionType.MESSAGE_COMPONENT
        data = {"custom_id": custom_id(action, *arguments), "component_type": 3 if picks else 2}
        picks = [
            self._local(member, one) if isinstance(one, ChannelHandle) else one for one in picks
        ]
        data["values"] = [str(getattr(pick, "id", pick)) for pick in picks]
        for pick in picks:
            if isinstance(pick, Member):
                data |= {"component_type": 5, "resolved": {}}
                picked = self._local(member, pick)
                resolve_handle(member.actor, picked, data["resolved"], channel_id=stored.channel_id)
        if types:
            kind = InteractionType.MODAL_SUBMIT
            data |= {"components": [], "resolved": {}}
            for key, value in ({"text": types} if isinstance(types, str) else types).items():
                field = {"type": 4, "custom_id": key, "value": value}
                if not isinstance(value, str):
                    picked = self._local(member, value)
                    resolve_handle(
                        member.actor, picked, data["resolved"], channel_id=stored.channel_id
                    )
                    kind_of_menu = 5 if isinstance(value, Member) else 8
                    field = {"type": kind_of_menu, "custom_id": key, "values": [str(picked.id)]}
                data["components"].append({"type": 1, "components": [field]})
        record, payload = base_payload(
            self.backend,
            type=kind,
            channel_id=stored.channel_id,
            guild_id=member.server.id,
            user_id=member.id,
            data=data,
        )
        record.source_message_id = stored.id
        payload["message"] = dict(serializers.message_payload(self.backend, stored))
        self.backend.emit("INTERACTION_CREATE", payload)
        await self.club.env.settle()
        # The next visitor finds the same picks on it.
        if action == "hit-deal":
            stored.components = payload["message"]["components"]
        return self.club.answer(InteractionResult(self.club.env, record))

    def _local(self, visitor, value):
        """The same person in the visitor's server. Discord offers no other server's channels."""
        if visitor.server.id != self.guild_id and hasattr(value, "id"):
            value = self.at.abroad[value.id]
        return getattr(value, "actor", value)

    async def watch(self, visit, rows):
        requests, dice = self.club.env.http_requests, self.club.dice
        start, rolled, shown = len(requests), dice.rolled, self._messages()
        answer = await visit
        self.club.pings.take()
        sent, posted = [json.dumps(request.json) for request in requests[start:]], []
        for message_id, (message, embeds, content) in self._messages().items():
            was = shown.get(message_id)
            if not was or was[1] is not embeds or was[2] != content:
                files = [self.backend.cdn.get(file["url"]) for file in message.attachments]
                words = [content, json.dumps([embeds, message.components, message.attachments])]
                words += [file.decode(errors="ignore") for file in files]
                sent += words
                if not message.flags & MessageFlags.ephemeral.flag:
                    posted += words
        # JSON's escapes would run into the next word.
        sent, posted = (re.sub(r"\\(n|u\w{4})", " ", " ".join(part)) for part in (sent, posted))
        return Outcome(answer, sent, posted, rows ^ self.rows(), dice.rolled != rolled)

    def _messages(self):
        return {
            message.id: (message, message.embeds, message.content)
            for channel in self.backend.messages.values()
            for message in channel.values()
        }

    def rows(self):
        rows = set()
        for table, row in self.records.every_row():
            # On PostgreSQL every commit leaves a receipt, even one that changes nothing.
            # A file's serial goes up as its marker takes the record of an erasure.
            if table != "receipts" and row.get("key") != "serial":
                campaign_id = row.get("id" if table == "campaigns" else "campaign_id")
                rows.add(Row(table, row.get("guild_id"), campaign_id, tuple(row.values())))
        return rows
