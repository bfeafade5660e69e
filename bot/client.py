"""The Discord client: connecting, syncing commands and driving the clock."""

import asyncio
import hashlib
import json
import logging
import time
from collections.abc import Callable
from datetime import datetime
from importlib import import_module

import discord
from discord.ext import commands, tasks

from bot.application import Application
from bot.errors import SetupProblem
from bot.service.work import Work
from bot.settings import Settings
from bot.store.tables import FactRow

log = logging.getLogger(__name__)

TICK_SECONDS = 15
INVITE_PERMISSIONS = discord.Permissions(309237763072)
_SUSPENDED_AFTER = 300
_SYNCED = "synced commands"


class Longtable(commands.AutoShardedBot):
    def __init__(self, settings: Settings, clock: Callable[[], datetime] | None = None) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            # SimCord needs a number here; `connect` leaves the real one to Discord.
            shard_count=1,
        )
        self.settings = settings
        self.app = Application(settings.database_path, clock or (lambda: discord.utils.utcnow()))
        self._shards_down: set[int] = set()
        self._last_tick = time.time()

    async def setup_hook(self) -> None:
        await asyncio.to_thread(self.app.database.open)
        # By name, since imports point the other way.
        import_module("cogs").setup(self)
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=INVITE_PERMISSIONS)
        log.info("Invite the bot to a server with %s", invite)
        try:
            await self._sync_commands()
        except discord.Forbidden:
            raise SetupProblem(
                f"The bot is not in the server that DEV_GUILD_ID names. Invite it: {invite}"
            ) from None

    async def connect(self, *, reconnect: bool = True) -> None:
        self.shard_count = None  # type: ignore[assignment]
        await super().connect(reconnect=reconnect)

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers.", self.user, len(self.guilds))
        for loop in (self._tick, self._back_up):
            if not loop.is_running():
                loop.start()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        self.app.note_outage()

    async def on_shard_connect(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)

    on_shard_resumed = on_shard_connect

    async def close(self) -> None:
        self._tick.cancel()
        self._back_up.cancel()
        await self.app.close()
        await super().close()

    @tasks.loop(seconds=TICK_SECONDS)
    async def _tick(self) -> None:
        # A machine that wakes from sleep ticks before it notices that its connection has gone.
        if time.time() - self._last_tick > _SUSPENDED_AFTER:
            self.app.note_outage()
        self._last_tick = time.time()
        try:
            if not self._shards_down:
                await self.app.tick()
        except Exception:
            log.exception("A tick failed; the next will try again.")

    @tasks.loop(hours=1)
    async def _back_up(self) -> None:
        await self.app.back_up()

    async def _sync_commands(self) -> None:
        """Sync only when Discord's commands differ from ours, since syncing is rate limited."""
        guild = discord.Object(self.settings.dev_guild_id) if self.settings.dev_guild_id else None
        if guild:
            self.tree.copy_global_to(guild=guild)
        ours = self.tree.get_commands(guild=guild)
        payload = [self.application_id, guild and guild.id, [command.to_dict(self.tree) for command in ours]]
        digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        if await self.app.read(_last_synced) == digest:
            theirs = await self.tree.fetch_commands(guild=guild)
            if {command.name for command in theirs} == {command.name for command in ours}:
                return
        await self.tree.sync(guild=guild)
        await self.app.write(_note_synced, digest)
        log.info("Synced %d commands.", len(ours))


def _last_synced(work: Work) -> str | None:
    fact = work.db.get(FactRow, _SYNCED)
    return fact.value if fact else None


def _note_synced(work: Work, digest: str) -> None:
    work.db.merge(FactRow(key=_SYNCED, value=digest))
