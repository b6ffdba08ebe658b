"""A seeded random walk through the bot, checked after every step."""

import json
import logging
import random
import re
from collections import Counter
from dataclasses import dataclass

from discord import InteractionResponseType, MessageFlags
from simcord.backend import serializers
from simcord.components import walk_components
from simcord.enums import AppCommandType, ComponentType, InteractionType
from simcord.interactions import base_payload, command_leaves, resolve_handle
from simcord.results import InteractionResult

from bot.host.sync import commands_to_offer
from bot.interactions.transactions import now
from tests.harness.cast import give
from tests.walk import agreement, endings, world
from tests.walk.leaks import Secrets
from tests.walk.values import Values, marks_in
from tests.walk.world import Place, Visit

_STEPS_SHOWN, _COMPARED_EVERY = 25, 20
_FORM = InteractionResponseType.modal.value
_WEIGHTS = {"roll": 8, "rolls": 3, "character": 1.5, "group": 2, "campaign": 3, "odds": 0.5}
"""How often each command of a group is sent, against 1 for any other."""


class WalkFailed(AssertionError):
    pass


@dataclass(frozen=True)
class Seen:
    """A button or menu as it once stood. `owner` alone saw it, or else everyone did."""

    control: dict
    message: object
    channel: object
    owner: object


class Walk:
    """`only` is a pattern that limits the commands sent. `done` counts what has been used."""

    def __init__(self, club, caplog, seed, only=""):
        self.club, self.caplog, self.seed, self.only = club, caplog, seed, only
        self.backend = club.env.backend
        self.random = random.Random(seed)
        self.values = Values(self.random)
        self.secrets = Secrets(club, self.values.homes)
        self.places, self.inboxes, self.steps, self.shown = [], {}, [], {}
        self.readers, self.done, self.pinged = {}, Counter(), 0
        self.pressed = Counter()
        roots = commands_to_offer(club.bot.tree)
        self.commands = {
            " ".join(path): leaf
            for root in roots
            if root["type"] == AppCommandType.CHAT_INPUT
            for path, leaf in command_leaves(root)
        }
        self.menus = [root for root in roots if root["type"] != AppCommandType.CHAT_INPUT]

    async def begin(self, servers=2):
        for number in range(servers):
            regulars = [self.places[0].server.ada, self.places[0].server.referee] if number else []
            odd_name = self.random.choice(world.ODD_NAMES)
            place = await world.open_server(self.club, f"Server {number}", odd_name, regulars)
            self.places.append(place)
            await self._checked(world.set_notices(place))
            await self._checked(world.appoint(place, self.values))
            self._watch(Visit(place, place.managers[0], place.channels[0]), "")
            for actor, channel, command, options in world.opening(place, self.values):
                await self._checked(self._send(Visit(place, actor, channel), command, options))
            await self._checked(self._ask_for_a_transfer(place))
            await self._checked(self._start_a_fight(place))

    async def _start_a_fight(self, place):
        referee, ada = place.server.referee, place.server.ada
        self.steps.append("The referee starts the fight, and Ada rolls damage")
        await referee.press(await referee.slash("fight"), "Start fight")
        self._watch(Visit(place, referee.actor, place.server.channel), "")
        await ada.slash("roll", expression="Sword")
        self._watch(Visit(place, ada.actor, place.server.channel), "")

    async def _ask_for_a_transfer(self, place):
        """Chance would be slow to make the three taps that lead to this notice."""
        server = place.server
        self.steps.append("Ada asks to give her character to Bram")
        await give(server.ada, server.bram)
        self._watch(Visit(place, server.ada.actor, server.channel), "")

    async def take(self, count):
        kinds = {self._command: 50, self._press: 42, self._form: 8, self._member_menu: 1}
        kinds |= {self._post: 3}
        kinds |= {self._restart: 0.5, self._wait: 1, self._leave_or_return: 0.7}
        for number in range(1, count + 1):
            [kind] = self.random.choices(list(kinds), list(kinds.values()))
            await self._checked(kind(self._visit()))
            for place in self.places if number % _COMPARED_EVERY == 0 else ():
                await self._checked(self._compare(place))

    async def _compare(self, place):
        controls, files = len(place.controls), len(place.files)
        await agreement.latest_sheets(place)
        for channel in place.channels[:2]:
            await agreement.views_of_the_party(place, channel, now())
        self._watch(Visit(place, place.managers[0], place.channels[0]), "")
        # So many of a kind would crowd out the others.
        del place.controls[controls:], place.files[files:]

    async def end(self):
        for place in self.places:
            self.steps.append(f"{place.name} is exported and imported")
            await self._checked(endings.import_back(self.club, place))
        everyone = {one.id: one.user for at in self.places for one in at.members + at.away}
        for user in everyone.values():
            self.steps.append(f"{user.name!r} erases their data everywhere")
            await self._checked(endings.erase_everywhere(self.club, user))

    async def _checked(self, step):
        try:
            await step
            self.pinged += len(self.club.pings.take())
            self.club.check([one for one in self.caplog.records if one.levelno >= logging.ERROR])
        except Exception as error:
            last = list(enumerate(self.steps, 1))[-_STEPS_SHOWN:]
            lines = [f"{number}. {step[:400]}" for number, step in last]
            raise WalkFailed(
                "\n".join([f"WALK_SEED={self.seed}: {error}", "The last steps:", *lines])
            ) from error
        self.club.env.http_requests.clear()

    def _visit(self):
        place = self.random.choice(self.places)
        # The first three referee, and most commands are theirs.
        actor = self.random.choice(place.members + place.members[:3])
        if self.values.chance(0.03):
            user = actor.user
            inbox = Place("direct messages", channels=[user.dm_channel], members=[user])
            return Visit(self.inboxes.setdefault(user.id, inbox), user, user.dm_channel)
        return Visit(place, actor, self.random.choice(place.channels + place.channels[:1] * 2))

    async def _command(self, visit):
        where = [visit.channel] if visit.place.server else []
        offered = [
            one for one in visit.actor.available_commands(*where) if re.match(self.only, one)
        ]
        if not offered:
            return
        weights = [
            _WEIGHTS.get(name.split()[0], 1) * (1 if self.done[f"/{name}"] else 4)
            for name in offered
        ]
        [name] = self.random.choices(offered, weights)
        given = {}
        for option in self.values.wanted(self.commands[name].get("options", [])):
            value = self.values.option(visit.place, option, given)
            if option.get("autocomplete") and self.values.chance(0.7):
                value = await self._suggested(visit, name, option, value, given)
            if value is not None:
                given[option["name"]] = value
        await self._send(visit, name, given)

    async def _suggested(self, visit, command, option, value, given):
        """Type a little and take a suggestion: its value, or its label as Discord may send."""
        typed = str(value) if self.values.chance(0.3) else ""
        where = [visit.channel] if visit.place.server else []
        self.steps.append(f"{visit} types /{command} {option['name']}:{typed!r}")
        found = await visit.actor.autocomplete(*where, command, option["name"], typed, **given)
        self._watch(visit, typed, json.dumps(found, ensure_ascii=False))
        if not found:
            return value
        choice = self.random.choice(found)
        if isinstance(value, str) and self.values.chance(0.1):
            return choice["name"][: option.get("max_length")]
        return choice["value"]

    async def _send(self, visit, command, options):
        self.steps.append(f"{visit} sends /{command} {options}")
        self.done[f"/{command}"] += 1
        where = [visit.channel] if visit.place.server else []
        result = await visit.actor.slash(*where, command, **options)
        self._watch(visit, repr(options))
        await self._follow(visit, result.modal and result)

    async def _member_menu(self, visit):
        menus = [menu for menu in self.menus if menu["type"] == AppCommandType.USER]
        if visit.place.server and menus:
            name = self.random.choice(menus)["name"]
            target = self.random.choice(visit.place.members + visit.place.bots)
            self.steps.append(f"{visit} opens {name} on {target.name!r}")
            await visit.actor.context_menu(visit.channel, name, target)
            self._watch(visit, "")

    async def _post(self, visit):
        if visit.place.server:
            rolls = (
                self.values.text(visit.place, {"name": "post", "max_length": 600}) for _ in "ab"
            )
            text = "I try [[{}]] and [[{}]]".format(*rolls)
            self.steps.append(f"{visit} posts {text!r}, and rolls it twice")
            message = await visit.actor.send(visit.channel, text)
            for _ in range(2):
                await visit.actor.context_menu(visit.channel, "Roll this", message)
            self._watch(visit, text)

    async def _press(self, visit):
        place, known = visit.place, visit.place.controls
        if not known:
            return
        if self.values.chance(0.5):
            # By kind first, or keypads would crowd out the rare buttons.
            kinds = sorted({_kind(one.control) for one in known})
            weights = [1 / (1 + self.pressed[one]) ** 2 for one in kinds]
            [kind] = self.random.choices(kinds, weights)
            known = [one for one in known if _kind(one.control) == kind]
        # Mostly a recent one, so that drafts get finished; otherwise any that was ever shown.
        seen = self.random.choice(known[-self.random.choice((3, 12, 12, 40, len(known))) :])
        visit = Visit(place, seen.owner or visit.actor, seen.channel)
        if visit.actor not in place.members:
            return
        control = seen.control
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if control["type"] != ComponentType.BUTTON:
            picks, data["resolved"] = self.values.picks(place, control), {}
            data["values"] = [str(getattr(pick, "id", pick)) for pick in picks]
            for pick in picks:
                if not isinstance(pick, str):
                    resolve_handle(visit.actor, pick, data["resolved"], channel_id=seen.channel.id)
        taps = 2 if control["type"] == ComponentType.BUTTON and self.values.chance(0.1) else 1
        label = control.get("label") or data.get("values")
        self.steps.append(f"{visit} presses {control['custom_id']} {label!r} x{taps}")
        self.done[_action(control)] += 1
        self.pressed[_kind(control)] += 1
        results = [self._tap(visit, seen.message, data) for _ in range(taps)]
        await self.club.env.settle()
        self._watch(visit, repr(data))
        await self._follow(visit, results[0].modal and results[0])

    def _tap(self, visit, message, data):
        record, payload = base_payload(
            self.backend,
            type=InteractionType.MESSAGE_COMPONENT,
            channel_id=visit.channel.id,
            guild_id=visit.place.id,
            user_id=visit.actor.id,
            data=data,
        )
        record.source_message_id = message.id
        payload["message"] = dict(serializers.message_payload(self.backend, message))
        self.backend.emit("INTERACTION_CREATE", payload)
        return InteractionResult(self.club.env, record)

    async def _follow(self, visit, form):
        """Fill in a form at once, or leave it open for later."""
        if form:
            visit.place.forms.append((visit, form))
            if self.values.chance(0.5):
                await self._submit(*visit.place.forms.pop())

    async def _form(self, visit):
        if forms := visit.place.forms:
            await self._submit(*forms.pop(self.random.randrange(len(forms))))

    async def _submit(self, visit, form):
        if visit.actor not in visit.place.members:
            return
        fields = [one for one in walk_components(form.modal["components"]) if "custom_id" in one]
        typed = {one["custom_id"]: self.values.field(visit.place, one) for one in fields}
        self.steps.append(f"{visit} submits {form.modal['custom_id']} {typed}")
        self.done[_action(form.modal)] += 1
        await visit.actor.submit_modal(form, typed)
        self._watch(visit, " ".join(map(str, typed.values())))

    async def _restart(self, visit):
        self.steps.append("The bot restarts")
        await self.club.restart()
        self._watch(visit, "")

    async def _wait(self, visit):
        [hours] = self.random.choices((0.3, 7, 50, 24 * 31), (10, 5, 2, 0.5))
        self.steps.append(f"{hours} hours pass")
        await self.club.wait(hours=hours)
        self._watch(visit, "")

    async def _leave_or_return(self, visit):
        place = visit.place
        if place.away:
            place.members.append(place.server.guild.add_member(place.away.pop().user))
            self.steps.append(f"{place.members[-1].name!r} returns to {place.name}")
        elif place.server and visit.actor not in place.managers:
            self.steps.append(f"{visit} leaves")
            place.server.guild.remove_member(visit.actor)
            place.members.remove(visit.actor)
            place.away.append(visit.actor)
        await self.club.env.settle()

    def _watch(self, visit, typed, suggested=""):
        """Look for leaks in all that a step showed, and note the new controls and files."""
        self.secrets.read()
        requests = [one.json for one in self.club.env.http_requests if isinstance(one.json, dict)]
        forms = [body for body in requests if body.get("type") == _FORM]
        shown = [(visit.place, visit.actor, suggested + _text_of(forms))]
        for place in (*self.places, *self.inboxes.values()):
            for channel in place.channels:
                for message in self.backend.messages.get(channel.id, {}).values():
                    parts = message.content, message.embeds, message.components, message.attachments
                    if (before := self.shown.get(message.id)) != parts:
                        self.shown[message.id] = parts
                        reader, files = self._note(visit, place, channel, message)
                        # A cleared menu leaves the rest as it was shown, perhaps to a referee.
                        new = [part for part in parts[:3] if part not in (before or ())]
                        shown.append((place, reader, _text_of([*new, files])))
        for place, reader, text in shown:
            # Whoever typed a secret learns nothing from seeing it again.
            for mark in marks_in(typed) if reader and place is visit.place else ():
                text = text.replace(mark, "")
            for leak in self.secrets.leaks(text, place, reader):
                whom = repr(reader.name) if reader else "everyone"
                raise AssertionError(f"Shown to {whom} in {place.name}: {leak} in {text[:600]}")

    def _note(self, visit, place, channel, message):
        private = message.flags & MessageFlags.ephemeral.flag or not place.server
        reader = self.readers.setdefault(message.id, visit.actor) if private else None
        for control in walk_components(message.components):
            if "custom_id" in control and not control.get("disabled"):
                place.controls.append(Seen(control, message, channel, reader))
        files = [(one["filename"], self.backend.cdn.get(one["url"])) for one in message.attachments]
        files = [(name, data) for name, data in files if not name.endswith(".png")]
        place.files += files
        return reader, [data.decode(errors="ignore") for _, data in files]


def _action(control):
    return control["custom_id"].split(":")[1]


def _kind(control):
    """The action, with the page or form that it leads to."""
    action, last = _action(control), control["custom_id"].split(":")[-1]
    return (action, last if action != "move" and last.isalpha() else "")


def _text_of(parts):
    # JSON's escapes would run into the next word.
    return re.sub(r"\\+[nrt]", " ", json.dumps(parts, ensure_ascii=False))
