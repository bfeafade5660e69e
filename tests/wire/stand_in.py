"""A Discord on 127.0.0.1, and `longtable run` connected to it from a process of its own.

SimCord replaces discord.py's HTTP and gateway code. Here both really run, with SimCord's backend behind them.
"""

import os
from collections import defaultdict
from contextlib import asynccontextmanager
from datetime import UTC, datetime

from aiohttp import web
from simcord.backend import Backend

from tests.wire.gateway import Gateway
from tests.wire.launch import launch
from tests.wire.people import Server
from tests.wire.rest import TOKEN, Rest
from tests.wire.waiting import until
from tests.world import prepare_database

_MOST_BYTES = 10 * 2**20


class _RealClock:
    def now(self):
        return datetime.now(UTC)


class StandIn:
    def __init__(self, folder):
        self.backend = Backend(clock=_RealClock())
        self.gateway = Gateway(self.backend)
        self.rest = Rest(self.backend, self.gateway)
        self.pings = defaultdict(list)
        self.port = self.process = None
        self._folder = folder
        self._log = folder / "bot.log"
        self.backend.subscribers.append(self._note_pings)

    @property
    def log(self):
        """What every run of the bot has printed."""
        return self._log.read_text(encoding="utf-8") if self._log.exists() else ""

    @property
    def syncs(self):
        return self.rest.seen(f"PUT /applications/{self.backend.application_id}/commands")

    def add_server(self, name="Longtable", **more_permissions):
        return Server(self, name, **more_permissions)

    def launch(self, **settings):
        self.process = launch(self.port, self._log, os.environ | {"DISCORD_TOKEN": TOKEN} | settings)

    async def start_bot(self, **settings):
        before = self.log.count("Ready as")
        prepare_database(self._folder / "longtable.db")
        self.launch(**settings)
        await until(lambda: self.log.count("Ready as") > before or self._has_exited(), "the bot to start")
        assert not self._has_exited(), self.log

    async def stop_bot(self):
        """Send SIGTERM, and give the exit code."""
        self.process.terminate()
        return await self.exit_code()

    async def exit_code(self):
        await until(self._has_exited, "the bot to exit")
        return self.process.exitcode

    def _has_exited(self):
        return self.process is None or self.process.exitcode is not None

    def _note_pings(self, event, payload):
        if event == "MESSAGE_CREATE":
            message = self.backend.get_message(int(payload["channel_id"]), int(payload["id"]))
            for user_id in self.backend.users:
                if f"<@{user_id}>" in (message.content or "") and message.allowed_mentions.allows_user(
                    user_id
                ):
                    self.pings[user_id].append(message)


@asynccontextmanager
async def open_stand_in(folder):
    discord = StandIn(folder)
    site = web.Application(client_max_size=_MOST_BYTES)
    site.add_routes(
        [web.get("/gateway", discord.gateway.serve), web.route("*", "/api/v10/{path:.*}", discord.rest.serve)]
    )
    runner = web.AppRunner(site, shutdown_timeout=0.1, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    discord.port = runner.addresses[0][1]
    discord.gateway.url = f"ws://127.0.0.1:{discord.port}/gateway"
    try:
        yield discord
    finally:
        try:
            if not discord._has_exited():
                await discord.stop_bot()
        finally:
            if not discord._has_exited():
                discord.process.kill()
            await runner.cleanup()
