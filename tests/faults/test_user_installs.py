"""Add to My Apps. simcord does not model it, so these are Discord's payloads over loopback."""

from collections import Counter

import discord
import pytest
import pytest_asyncio
from simcord.backend.errors import BackendError

from tests.harness import openapi
from tests.harness.loopback.api import Loopback
from tests.harness.loopback.people import PATIENCE, Server
from tests.harness.loopback.process import BotProcess, until
from tests.harness.records import naming

on_the_shared_bot = pytest.mark.asyncio(loop_scope="module")

USER_INSTALL_ON = {"integration_types_config": {"0": {}, "1": {}}}
FOREIGN = 81_384_788_765_712_384
GRANTED = discord.Permissions(embed_links=True, attach_files=True)
EPHEMERAL = discord.MessageFlags.ephemeral.flag


class Discord(Loopback):
    """With Discord's rules for user installs. Interactions come from the `place` that is set."""

    def __init__(self, application):
        super().__init__(deadline=PATIENCE)
        self.application, self.place, self.installer, self.bodies = application, None, None, []
        self._follow_ups, self._owners = Counter(), {}
        self.backend.subscribers.insert(0, self._relocate)

    def _relocate(self, event, payload):
        if event != "INTERACTION_CREATE" or self.place is None:
            return
        owners = payload["authorizing_integration_owners"] = {"1": str(self.installer)}
        self._owners[payload["id"]] = owners
        if made_by := payload.get("message", {}).get("interaction_metadata"):
            made_by["authorizing_integration_owners"] = self._owners[made_by["id"]]
        if self.place == "home":
            owners["0"] = payload["guild_id"]
            return
        payload["app_permissions"] = str(GRANTED.value)
        payload.get("message", {}).pop("guild_id", None)
        if made_by and "0" in made_by["authorizing_integration_owners"]:
            made_by["authorizing_integration_owners"] = {"0": str(FOREIGN)}
        if self.place in ("server", "strict server"):
            payload["guild_id"] = payload["channel"]["guild_id"] = str(FOREIGN)
            payload["guild"] = {"id": str(FOREIGN), "locale": "en-US", "features": []}
        else:
            del payload["guild_id"], payload["guild_locale"]
            payload |= {"context": 2, "user": payload.pop("member")["user"]}
            kind = 3 if self.place == "group" else 1
            payload["channel"] = {"id": payload["channel_id"], "type": kind}

    def _dispatch(self, request, path, body, files):
        self.bodies.append((request.method, path, body))
        kind, posting = path.split("/")[1], request.method == "POST"
        if request.method == "PUT":
            supported = "1" in self.application.get("integration_types_config", ())
            for command in body:
                personal = 1 in command["integration_types"] or 2 in command["contexts"]
                if personal and ("/guilds/" in path or not supported):
                    raise BackendError(400, 50035, "Invalid Form Body")
        if self.place not in (None, "home"):
            if kind not in ("interactions", "webhooks"):
                raise BackendError(403, 50001, "Missing Access")
            self._follow_ups[path] += kind == "webhooks" and posting
            if self._follow_ups[path] > 5:
                raise BackendError(400, 40094, "Too many follow-ups")
        # Without Use External Apps, each new message is private whatever the bot asks.
        if self.place == "strict server" and posting:
            if kind == "webhooks":
                body = body | {"flags": EPHEMERAL}
            elif body["type"] in (4, 5):
                body = body | {"data": body.get("data", {}) | {"flags": EPHEMERAL}}
        return super()._dispatch(request, path, body, files)

    def check(self):
        assert [one for one in self.requests if one.status >= 400] == []
        while openapi.available() and self.bodies:
            openapi.check(*self.bodies.pop())

    def personal_commands(self, guild_id=None):
        return {
            one["name"]
            for one in self.backend.commands[guild_id].values()
            if (one["integration_types"], one["contexts"]) == ([0, 1], [0, 1, 2])
        }


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared(tmp_path_factory):
    async with (
        Discord(USER_INSTALL_ON) as loopback,
        BotProcess(loopback, tmp_path_factory.mktemp("bot")) as bot,
    ):
        await bot.start()
        yield loopback, bot


@pytest.fixture(params=["server", "strict server", "group", "friend"])
def away(request, server, running):
    """Two players where the bot is not. The first has added the app. Nothing may be stored."""
    loopback = server.loopback
    loopback.place, loopback.installer = request.param, server.players[0].id
    yield server.players
    loopback.place = None
    loopback.check()
    assert not naming(running.database, FOREIGN, server.channel_id, *(p.id for p in server.players))


def has_chart(member, message):
    stored = member.server.loopback.backend.get_message(message.raw.channel_id, message.id)
    return [one["filename"][-4:] for one in stored.attachments] == [".png"]


async def last_of(asked, count):
    return (await until(lambda: len(asked.messages) == count and asked.messages))[-1]


@on_the_shared_bot
async def test_a_roll_its_suggestions_and_anyones_press(away):
    ada, bram = away
    forced = ada.server.loopback.place == "strict server"
    suggested = ada.suggest("roll", "expression", "2d6")
    await suggested
    assert [one["value"] for one in suggested.record.autocomplete_choices] == ["2d6"]
    names = ada.suggest("roll", "character", "", expression="d6")
    await names
    assert names.record.autocomplete_choices == []
    rolled = await ada.slash("roll", expression="3d1+4", label="Luck")
    assert "Luck" in rolled and "7 =" in rolled and rolled.private == forced
    presser = ada if forced else bram
    again = await presser.press(rolled, "Roll again")
    assert f"{presser.name} rolled again" in again and "7 =" in again
    for needy in ({"visibility": "blind"}, {"save": "Luck"}, {"character": "Kell"}):
        refused = await ada.slash("roll", expression="d6", **needy)
        assert refused.private and "has added the bot" in refused


@on_the_shared_bot
async def test_a_roll_that_asks_for_secrecy_is_not_posted(away):
    ada, _ = away
    asked = await ada.slash("roll", expression="3d1+4 secret")
    assert asked.private and asked.buttons == ["Private", "Public"]
    rolled = await last_of(ada.press(asked, "Private"), 2)
    assert rolled.private and "7 =" in rolled


@on_the_shared_bot
async def test_odds_and_help(away):
    ada, _ = away
    odds = await ada.slash("odds", roll="4d6k3", public=True)
    assert "12.24" in odds and has_chart(ada, odds)
    asked = await ada.slash("odds", roll="1d20+10 1d20+5")
    assert has_chart(ada, await ada.press(asked, asked.buttons[0]))
    methods = ada.suggest("odds", "method", "pick")
    await methods
    assert methods.record.autocomplete_choices
    page = await ada.slash("help")
    assert "What you can do" in page and "nothing is stored" in page
    await ada.press_id(page, page.id_of("More help"), "making")
    assert "`/traveller roll`" in page.markdown and "has added the bot" in page


@on_the_shared_bot
async def test_buttons_left_in_a_server_that_removed_the_bot_do_nothing(server):
    loopback, ada = server.loopback, server.players[0]
    loopback.place, loopback.installer = "home", ada.id
    board, privacy = await server.referee.slash("traveller group"), await ada.slash("privacy")
    loopback.place = "server"
    for message, label in ((board, "Roll"), (privacy, "Turn pings off")):
        refused = await ada.press(message, label)
        assert refused.private and "has removed the bot" in refused


@on_the_shared_bot
async def test_once_a_server_adds_the_bot_every_roll_is_on_record(server):
    loopback, ada = server.loopback, server.players[0]
    loopback.place, loopback.installer = "server", ada.id
    before = await ada.slash("roll", expression="2d1+3")
    loopback.place = "home"
    await ada.press(before, "Roll again")
    await ada.slash("roll", expression="3d1+4")
    recent = (await ada.slash("rolls")).text
    assert (recent.count("2d1+3"), recent.count("3d1+4")) == (1, 1)


async def test_the_commands_follow_the_portal_and_no_start_breaks(tmp_path):
    async with Discord({}) as loopback, BotProcess(loopback, tmp_path) as bot:
        table = Server(loopback)
        off = {"integration_types_config": {"0": {}}}
        for application, guild_id, personal in (
            (off, None, set()),
            (USER_INSTALL_ON, None, {"roll", "odds", "help"}),
            (off, None, set()),
            (USER_INSTALL_ON, table.id, set()),
        ):
            loopback.application, bot.settings["SYNC_GUILD_ID"] = application, guild_id or ""
            await bot.start()
            assert "7 =" in await table.referee.slash(
                "roll", expression="3d1+4", label=str(bot.pid)
            )
            assert loopback.personal_commands(guild_id) == personal
            await bot.kill()
        assert not bot.errors, bot.log
        loopback.check()
