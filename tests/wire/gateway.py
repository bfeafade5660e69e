"""Discord's gateway: sessions, numbered events, and the replay of those that a resumed session missed."""

import asyncio
import json
from contextlib import suppress

import discord
from aiohttp import web
from simcord import intents
from simcord.backend import serializers

from tests.wire.waiting import until

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, HEARTBEAT_ACK = (
    0,
    1,
    2,
    6,
    7,
    9,
    10,
    11,
)


class Gateway:
    def __init__(self, backend):
        self.url, self.close_code = "", None
        self.sessions = self.resumes = 0
        self.intents = discord.Intents.none()
        self.unavailable = set()
        """Servers that the bot is told it is in, and nothing more."""
        self._backend = backend
        self._events = []
        self._socket = None
        self._sent = None
        """How many of the session's events the socket has had; None until it has a session."""
        self._open = asyncio.Event()
        self._open.set()
        backend.subscribers.append(self._dispatch)

    async def serve(self, request):
        await self._open.wait()
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self._socket, self._sent = socket, None
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        sender = asyncio.create_task(self._send_events(socket))
        try:
            async for frame in socket:
                await self._receive(socket, **frame.json())
        finally:
            sender.cancel()
            self.close_code = socket.close_code
        return socket

    async def disconnect(self, *, resumable):
        """Send the bot away. It cannot come back until `reopen`."""
        self._open.clear()
        self._sent = None
        await self._socket.send_json(
            {"op": RECONNECT, "d": None} if resumable else {"op": INVALID_SESSION, "d": False}
        )
        await until(lambda: self._socket.closed, "the bot to hang up")

    async def reopen(self):
        self._open.set()
        await until(lambda: self._sent is not None, "the bot to connect again")

    def lose(self, server):
        """An outage of one server, which is not the bot's removal from it."""
        self._dispatch("GUILD_DELETE", {"id": str(server.id), "unavailable": True})
        self.unavailable.add(server.id)

    def restore(self, server):
        self.unavailable.remove(server.id)
        self._describe(server.id)

    async def _receive(self, socket, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif op == RESUME:
            assert d["session_id"] == f"session {self.sessions}"
            self.resumes += 1
            self._sent = d["seq"]
            self._dispatch("RESUMED", {})
        elif op == IDENTIFY:
            self._start_session(d)

    def _start_session(self, identity):
        backend = self._backend
        self.sessions += 1
        self.intents = discord.Intents(identity["intents"])
        self._events, self._sent = [], 0
        servers = [each.id for each in backend.guilds.values() if backend.bot_user.id in each.members]
        ready = {
            "v": 10,
            "user": serializers.user_payload(backend.bot_user),
            "application": {"id": str(backend.application_id), "flags": 0},
            "guilds": [{"id": str(server_id), "unavailable": True} for server_id in servers],
            "session_id": f"session {self.sessions}",
            "resume_gateway_url": self.url,
            "shard": identity["shard"],
        }
        self._dispatch("READY", ready)
        for server_id in servers:
            self._describe(server_id)

    def _describe(self, server_id):
        server = self._backend.guilds[server_id]
        self._dispatch("GUILD_CREATE", serializers.guild_create_payload(self._backend, server))

    def _dispatch(self, name, payload):
        needed = intents.required_intent(name, payload)
        server_id = int(payload.get("guild_id") or payload.get("id") or 0)
        if needed and (not getattr(self.intents, needed) or server_id in self.unavailable):
            return
        payload = json.loads(json.dumps(payload))
        if name == "GUILD_CREATE":
            intents.prune_guild_create(payload, self.intents, self._backend.bot_user.id)
        self._events.append({"op": DISPATCH, "t": name, "s": len(self._events) + 1, "d": payload})

    async def _send_events(self, socket):
        with suppress(ConnectionError):
            while socket is self._socket:
                if self._sent is None or self._sent == len(self._events):
                    await asyncio.sleep(0.005)
                else:
                    self._sent += 1
                    await socket.send_json(self._events[self._sent - 1])
