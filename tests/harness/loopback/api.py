"""Discord's HTTP API and CDN: simcord's backend behind a real socket."""

import asyncio
import base64
import io
import json
import random
import secrets
from collections import deque
from dataclasses import dataclass
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from types import SimpleNamespace

from aiohttp import web
from simcord.backend import Backend, cdn
from simcord.backend.errors import BackendError
from simcord.http import router, routes  # noqa: F401

from tests.harness.loopback.child import HOST
from tests.harness.loopback.gateway import Gateway

HANG_UP = 0
"""As a fault's status: close the connection without a reply."""

_REQUESTS_KEPT = 10_000


@dataclass
class Fault:
    """Matching requests get this reply. `times` of None is until `Loopback.mend`."""

    method: str
    path: str
    status: int
    code: int = 0
    times: int | None = 1
    retry_after: float = 0.2
    via: bool = True
    """Without it, a 429 is a ban by Discord's proxy, which discord.py does not retry."""
    applied: bool = False
    """Whether the request takes effect all the same."""
    message: str = "A drill"
    met: int = 0

    def catches(self, method, path):
        spent = self.times is not None and self.met >= self.times
        return not spent and self.method in (method, "*") and fnmatchcase(path, self.path)


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    status: int


class Loopback:
    def __init__(self, *, shards=1, deadline=3.0, latency=(0, 0), seed=0, tls=None):
        """`shards` is what Discord advises, and `deadline` the seconds for a first response.

        Each request takes effect after a random `latency`, so later ones can overtake it.
        With `tls`, an SSL context, the API is served over HTTPS.
        """
        self.tls = tls
        self.session_start_limit = {}
        self.application = {}
        """Fields to add to the application's description."""
        self.shards, self.deadline, self.latency = shards, deadline, latency
        self.backend = Backend(clock=SimpleNamespace(now=lambda: datetime.now(UTC)))
        # simcord would keep every payload for good.
        self.backend.transcript, self.backend.http_requests = deque(maxlen=0), deque(maxlen=0)
        first = base64.urlsafe_b64encode(str(self.backend.application_id).encode()).decode()
        self.token = f"{first.rstrip('=')}.Stand1.{secrets.token_hex(19)}"
        self.gateway = Gateway(self)
        self.requests = deque(maxlen=_REQUESTS_KEPT)
        self.watchers = {}
        """By interaction token: called after each request that is made with it."""
        self._faults = []
        self._random = random.Random(seed)

    async def __aenter__(self):
        app = web.Application(client_max_size=100 << 20)
        app.router.add_get("/gateway", self.gateway.handle)
        app.router.add_get("/cdn/{path:.*}", self._download)
        app.router.add_route("*", "/api{path:.*}", self._serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0, backlog=1024, ssl_context=self.tls).start()
        self.port = self._runner.addresses[0][1]
        self._cdn_base, cdn.CDN_BASE = cdn.CDN_BASE, f"http://{HOST}:{self.port}/cdn"
        return self

    async def __aexit__(self, *_):
        cdn.CDN_BASE = self._cdn_base
        await self.gateway.drop()
        await self._runner.cleanup()

    @property
    def gateway_url(self):
        return f"ws://{HOST}:{self.port}/gateway"

    def fail(self, method, path, status, code=0, **how):
        """Add a `Fault`. The path may hold `*`, and the method may be one."""
        self._faults.append(fault := Fault(method, path, status, code, **how))
        return fault

    def mend(self):
        self._faults.clear()

    def count(self, method, path):
        return sum(one.method == method and fnmatchcase(one.path, path) for one in self.requests)

    async def _download(self, request):
        data = self.backend.cdn.get(f"{cdn.CDN_BASE}/{request.match_info['path']}")
        return web.Response(status=404) if data is None else web.Response(body=data)

    async def _serve(self, request):
        method, path = request.method, request.match_info["path"]
        try:
            body, files = await _read(request)
        except ConnectionError:
            return web.Response(status=400)
        if self.latency[1]:
            await asyncio.sleep(self._random.uniform(*self.latency))
        fault = next((fault for fault in self._faults if fault.catches(method, path)), None)
        if fault is None or fault.applied:
            try:
                reply = _json(self._dispatch(request, path, body, files))
            except BackendError as error:
                reply = _json(error.to_json(), error.status)
        if fault:
            fault.met += 1
            reply = _failure(fault, request)
        self.requests.append(Request(method, path, reply.status))
        if watcher := self.watchers.get(_token_in(path)):
            watcher()
        return reply

    def _dispatch(self, request, path, body, files):
        backend, (_, kind, *rest) = self.backend, path.split("/")
        if token := _token_in(path):
            record = backend.interactions.get(backend.interaction_tokens.get(token))
            if kind == "webhooks" and record and backend.now_iso() >= record.expires_at:
                raise BackendError(401, 50027, "Invalid Webhook Token")
        elif request.headers.get("Authorization") != f"Bot {self.token}":
            raise BackendError(401, 0, "401: Unauthorized")
        if path == "/gateway/bot":
            limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            limit |= self.session_start_limit
            return {"url": self.gateway_url, "shards": self.shards, "session_start_limit": limit}
        if path == "/oauth2/applications/@me":
            return router.dispatch(backend, "GET", path) | self.application
        if kind == "channels" and request.method == "PATCH":
            thread = backend.get_channel(int(rest[0])).thread_metadata
            if thread and thread.archived:
                raise BackendError(400, 50083, "Thread is archived")
        return router.dispatch(
            backend, request.method, path, json=body, params=dict(request.query), files=files
        )


def _token_in(path):
    parts = path.split("/")
    return parts[3] if parts[1] in ("interactions", "webhooks") and len(parts) > 3 else None


async def _read(request):
    if not request.content_type.startswith("multipart/"):
        return json.loads(await request.read() or "null"), []
    form = await request.post()
    body = json.loads(form["payload_json"])
    described = {one["id"]: one for one in body.get("data", body).get("attachments", ())}
    uploads = [part for part in form.values() if isinstance(part, web.FileField)]
    return body, [
        SimpleNamespace(
            fp=io.BytesIO(part.file.read()),
            filename=part.filename,
            description=described.get(number, {}).get("description"),
        )
        for number, part in enumerate(uploads)
    ]


def _json(data, status=200, **headers):
    if data is None:
        return web.Response(status=204)
    # Exactly this type: with a charset after it, discord.py takes the body for text.
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _failure(fault, request):
    if fault.status == HANG_UP:
        request.transport.abort()
        return web.Response(status=500)
    body = {"code": fault.code, "message": fault.message}
    if fault.status == 429 and fault.via:
        body |= {"retry_after": fault.retry_after, "global": False}
        return _json(body, 429, Via="1.1 google")
    return _json(body, fault.status)
