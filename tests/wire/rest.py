"""Discord's HTTP API: SimCord's routes, with the rate limits, delays and nonces that SimCord leaves out."""

import asyncio
import json
import math
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from fnmatch import fnmatch
from io import BytesIO

import discord
from aiohttp import web
from simcord.backend.errors import BackendError
from simcord.http import router

from tests.wire.buckets import Buckets

TOKEN = "stand.in"


@dataclass
class Request:
    method: str
    path: str
    query: dict
    body: object = None
    files: list = field(default_factory=list)
    status: int | None = None
    """None until it has been answered."""

    def matches(self, pattern):
        return fnmatch(f"{self.method} {self.path}", pattern)


def respond(body, status=200, **headers):
    # discord.py takes a 429 without Via for a ban, and reads JSON only if no charset is named.
    headers |= {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def too_many(seconds, scope="user"):
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": scope == "global"}
    return respond(body, 429, **{"Retry-After": str(math.ceil(seconds)), "X-RateLimit-Scope": scope})


class Rest:
    def __init__(self, backend, gateway):
        self.requests = []
        self.buckets = Buckets()
        self._backend, self._gateway = backend, gateway
        self._interceptors = []
        self._by_nonce = {}

    def seen(self, pattern):
        """The requests that match a pattern such as "POST /channels/*/messages"."""
        return [request for request in self.requests if request.matches(pattern)]

    @contextmanager
    def intercepting(self, interceptor):
        """`await interceptor(request)` may delay a request, and may answer it in Discord's place."""
        self._interceptors.append(interceptor)
        try:
            yield
        finally:
            self._interceptors.remove(interceptor)

    @contextmanager
    def rate_limited(self, pattern, seconds):
        """From the first request that matches, refuse all for so long, unannounced. Gives those refused."""
        refused, ends = [], None

        async def refuse(request):
            nonlocal ends
            if not request.matches(pattern):
                return None
            ends = ends or time.monotonic() + seconds
            if (left := ends - time.monotonic()) <= 0:
                return None
            refused.append(request)
            return too_many(left, "shared")

        with self.intercepting(refuse):
            yield refused

    @contextmanager
    def holding(self, wanted):
        """Keep the wanted requests waiting, for longer than an interaction waits. Gives those held."""
        held, released = [], asyncio.Event()

        async def hold(request):
            if not wanted(request):
                return None
            held.append(request)
            await released.wait()
            late = request.matches("POST /interactions/*/callback")
            return respond({"code": 10062, "message": "Unknown interaction"}, 404) if late else None

        with self.intercepting(hold):
            try:
                yield held
            finally:
                released.set()

    async def serve(self, incoming):
        request = await _read(incoming)
        self.requests.append(request)
        response = await self._answer(request, incoming.headers.get("Authorization"))
        request.status = response.status
        return response

    async def _answer(self, request, authorization):
        if not request.path.startswith(("/interactions/", "/webhooks/")):
            if authorization != f"Bot {TOKEN}":
                return respond({"code": 0, "message": "401: Unauthorized"}, 401)
            if not self.buckets.whole_bot.take():
                return too_many(self.buckets.whole_bot.reset_after, "global")
        for interceptor in list(self._interceptors):
            if (response := await interceptor(request)) is not None:
                return response
        bucket = self.buckets.of(request)
        response = self.perform(request) if bucket.take() else too_many(bucket.reset_after)
        response.headers.update(bucket.headers)
        return response

    def perform(self, request):
        if request.path == "/gateway/bot":
            limit = {"total": 1000, "remaining": 999, "reset_after": 0, "max_concurrency": 1}
            return respond({"url": self._gateway.url, "shards": 1, "session_start_limit": limit})
        nonce = isinstance(request.body, dict) and request.body.get("enforce_nonce") and request.body["nonce"]
        if nonce in self._by_nonce:
            return respond(self._by_nonce[nonce])
        try:
            result = router.dispatch(
                self._backend,
                request.method,
                request.path,
                json=request.body,
                params=request.query,
                files=request.files,
            )
        except BackendError as error:
            return respond(error.to_json(), error.status)
        if nonce:
            self._by_nonce[nonce] = result
        return web.Response(status=204) if result is None else respond(result)


async def _read(incoming):
    request = Request(incoming.method, f"/{incoming.match_info['path']}", dict(incoming.query))
    if incoming.content_type == "multipart/form-data":
        async for part in await incoming.multipart():
            if part.name == "payload_json":
                request.body = json.loads(await part.text())
                continue
            number = part.name.removeprefix("files[").removesuffix("]")
            listed = request.body.get("data", request.body)["attachments"]
            description = next(each.get("description") for each in listed if str(each["id"]) == number)
            request.files.append(
                discord.File(BytesIO(await part.read()), part.filename, description=description)
            )
    elif incoming.can_read_body:
        request.body = await incoming.json()
    return request
