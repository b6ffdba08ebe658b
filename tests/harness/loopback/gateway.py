"""Discord's gateway, in plain text frames."""

import asyncio
import json
import secrets
import time
from collections import deque

import discord
from aiohttp import web
from simcord import intents
from simcord.backend import serializers

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
BAD_TOKEN = 4004

_REPLAYABLE = 10_000


class Session:
    """One shard's stream of events. It outlasts its socket, so that it can be resumed."""

    def __init__(self, identity):
        self.id = secrets.token_hex(8)
        self.shard, self.shard_count = identity.get("shard", (0, 1))
        self.intents = discord.Intents._from_value(identity["intents"])
        self.line = None
        self._sequence = 0
        self._sent = deque(maxlen=_REPLAYABLE)

    def serves(self, guild_id):
        return (int(guild_id or 0) >> 22) % self.shard_count == self.shard

    def dispatch(self, event, data):
        self._sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        self._sent.append((self._sequence, frame))
        if self.line:
            self.line.outbox.put_nowait(frame)

    def resume(self, line, after):
        self.line = line
        for sequence, frame in self._sent:
            if sequence > after:
                line.outbox.put_nowait(frame)
        self.dispatch("RESUMED", {})


class _Line:
    def __init__(self, socket, transport):
        self.socket, self.transport = socket, transport
        self.outbox = asyncio.Queue()

    def say(self, op, data=None):
        self.outbox.put_nowait(json.dumps({"op": op, "d": data}))

    async def write(self):
        while True:
            await self.socket.send_str(await self.outbox.get())


class Gateway:
    def __init__(self, loopback):
        self._loopback, self._backend = loopback, loopback.backend
        self.sessions = {}
        self.identified = self.resumed = 0
        self.logins = {}
        """The time of each shard's last IDENTIFY."""
        self.down = False
        self.refusal = None
        """A close code with which to answer every IDENTIFY."""
        self._backend.subscribers.append(self._publish)

    @property
    def connected(self):
        return [session for session in self.sessions.values() if session.line]

    async def drop(self, code=None):
        """Close every socket with this code, or with None cut it off without a word."""
        for session in self.connected:
            line, session.line = session.line, None
            if code:
                await line.socket.close(code=code)
            else:
                line.transport.abort()

    async def handle(self, request):
        if self.down:
            return web.Response(status=503)
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        line = _Line(socket, request.transport)
        writing = asyncio.create_task(line.write())
        line.say(HELLO, {"heartbeat_interval": 41_250})
        try:
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT:
                    await self._hear(line, **json.loads(frame.data))
        finally:
            for session in self.connected:
                if session.line is line:
                    session.line = None
            writing.cancel()
            await asyncio.gather(writing, return_exceptions=True)
        return socket

    async def _hear(self, line, op, d):
        if op == HEARTBEAT:
            line.say(ACK)
        elif op in (IDENTIFY, RESUME) and (self.refusal or d["token"] != self._loopback.token):
            await line.socket.close(code=self.refusal or BAD_TOKEN)
        elif op == IDENTIFY:
            self._identify(line, Session(d))
        elif op == RESUME and d["session_id"] in self.sessions:
            self.resumed += 1
            self.sessions[d["session_id"]].resume(line, d["seq"])
        elif op == RESUME:
            line.say(INVALID_SESSION, False)

    def _identify(self, line, session):
        backend = self._backend
        self.identified += 1
        self.logins[session.shard] = time.time()
        self.sessions = {
            old.id: old for old in self.sessions.values() if old.line or old.shard != session.shard
        }
        self.sessions[session.id], session.line = session, line
        guilds = [guild for guild in backend.guilds.values() if session.serves(guild.id)]
        ready = {
            "v": 10,
            "user": serializers.user_payload(backend.bot_user),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self._loopback.gateway_url,
            "shard": [session.shard, session.shard_count],
            "application": {"id": str(backend.application_id), "flags": 0},
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            created = serializers.guild_create_payload(backend, guild)
            self._deliver(session, "GUILD_CREATE", {**created, "unavailable": False})

    def _publish(self, event, data):
        about_guild = event in ("GUILD_CREATE", "GUILD_UPDATE", "GUILD_DELETE")
        guild_id = data.get("id" if about_guild else "guild_id")
        for session in self.sessions.values():
            if session.serves(guild_id):
                self._deliver(session, event, data)

    def _deliver(self, session, event, data):
        needed = intents.required_intent(event, data)
        if needed and not getattr(session.intents, needed):
            return
        if event == "GUILD_CREATE":
            data = dict(data)
            intents.prune_guild_create(data, session.intents, self._backend.bot_user.id)
        session.dispatch(event, data)
