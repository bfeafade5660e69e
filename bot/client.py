"""The Discord client: connecting, syncing commands and driving the clock."""

import asyncio
import hashlib
import json
import logging
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from importlib import import_module

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot import discord_internals
from bot.application import Application
from bot.errors import Refusal, SetupProblem
from bot.service import facts
from bot.settings import Settings

log = logging.getLogger(__name__)

TICK_SECONDS = 15
INVITE_PERMISSIONS = discord.Permissions(309237763072)
_SYNCED, _SCOPE = "synced commands", "command scope"
_TOO_SLOW = 10
"""Seconds. A Discord that takes so long over a request is of no use to players."""
_NO_CONNECTION = (aiohttp.ClientError, OSError)
_FEW_SERVERS = 20


def is_passing(error: discord.HTTPException) -> bool:
    """The fault is not in the request, which is worth making again later."""
    return error.status in (401, 429) or error.status >= 500


class Longtable(commands.AutoShardedBot):
    def __init__(self, settings: Settings, clock: Callable[[], datetime] | None = None) -> None:
        # No `max_ratelimit_timeout`: it refuses any request whose bucket resets late, even a full bucket.
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            # Left unsaid, these would be the application's own, which may allow installs without the bot.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            # SimCord needs a number here; `connect` leaves the real one to Discord.
            shard_count=1,
        )
        self.settings = settings
        self.app = Application(settings.database_path, clock or (lambda: discord.utils.utcnow()))
        self._shards_down: set[int] = set()
        self._servers_before: dict[int, list[discord.Guild]] = {}
        """By shard, as they were when it was last disconnected."""
        self._scope_was_unknown = self._is_synced = False
        self.command_ids: dict[str, int] = {}
        """By qualified name, for mentions."""

    @property
    def invite_url(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=INVITE_PERMISSIONS)

    async def setup_hook(self) -> None:
        await asyncio.to_thread(self.app.database.open)
        # By name, since imports point the other way.
        await import_module("cogs").setup(self)
        for command in self.tree.get_commands():
            # `guild_only` rules nothing out by itself, and what is unsaid is left to the application.
            command.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=not command.guild_only, private_channel=False
            )
        log.info("Invite the bot to a server with %s", self.invite_url)
        log.info("For teams to have threads of their own, also grant it Create Private Threads.")
        try:
            # Shielded, since a request that is cancelled during a global rate limit never lifts it.
            await asyncio.wait_for(asyncio.shield(self._try_to_sync()), _TOO_SLOW)
        except TimeoutError:
            log.warning("Discord is slow to take the commands. Matches go on meanwhile.")
        except discord.Forbidden:
            raise SetupProblem(
                f"The bot is not in the server that DEV_GUILD_ID names. Invite it: {self.invite_url}"
            ) from None

    async def connect(self, *, reconnect: bool = True) -> None:
        self.shard_count = None  # type: ignore[assignment]
        await super().connect(reconnect=reconnect)

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers.", self.user, len(self.guilds))
        for loop in (self._tick, self._hourly):
            if not loop.is_running():
                loop.start()
        if self._scope_was_unknown and len(self.guilds) <= _FEW_SERVERS:
            # An earlier release, or a run on another database, may have synced to a development server.
            self._scope_was_unknown = False
            for guild in self.guilds:
                if guild.id != self.settings.dev_guild_id:
                    await self._clear_commands(guild.id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        self._servers_before[shard_id] = [guild for guild in self.guilds if guild.shard_id == shard_id]
        self.app.set_offline(True)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        self.app.set_offline(bool(self._shards_down))

    on_shard_resumed = on_shard_connect

    async def on_shard_ready(self, shard_id: int) -> None:
        """A new session replaces the servers that it lists. discord.py keeps the rest, which are lost."""
        for guild in self._servers_before.pop(shard_id, ()):
            if self.get_guild(guild.id) is guild:
                discord_internals.forget_server(self, guild)

    async def close(self) -> None:
        self._tick.cancel()
        self._hourly.cancel()
        await self.app.close()
        await super().close()

    async def on_error(self, event_method: str, /, *args: object, **kwargs: object) -> None:
        # An event can arrive as the bot stops. What it would have changed is surveyed at the next start.
        if isinstance(refusal := sys.exception(), Refusal):
            log.warning("%s changed nothing: %s", event_method, refusal)
        else:
            await super().on_error(event_method, *args, **kwargs)

    @tasks.loop(seconds=TICK_SECONDS)
    async def _tick(self) -> None:
        await self.app.tick(discord_answers=await self._discord_answers())

    async def _discord_answers(self) -> bool:
        """The gateway can stay up while every request fails, and with no post due nothing else would tell."""
        began = time.monotonic()
        try:
            await self.fetch_user(self.user.id if self.user else 0)
        except discord.HTTPException as error:
            return not is_passing(error)
        except _NO_CONNECTION:
            return False
        return time.monotonic() - began < _TOO_SLOW

    @tasks.loop(hours=1)
    async def _hourly(self) -> None:
        await self.app.back_up()
        if self._hourly.current_loop and not self._is_synced:
            with suppress(discord.HTTPException, Refusal):
                await self._try_to_sync()

    async def _try_to_sync(self) -> None:
        """Matches go on under the commands that Discord already has, if it is too busy to take ours."""
        try:
            await self._sync_commands()
            self._is_synced = True
        except (discord.HTTPException, *_NO_CONNECTION) as error:
            if isinstance(error, discord.HTTPException) and not is_passing(error):
                raise
            log.warning("The commands could not be synced, and will be tried again in an hour: %s", error)

    async def _sync_commands(self) -> None:
        """Sync only when Discord's commands differ from ours, since syncing is rate limited."""
        guild = discord.Object(self.settings.dev_guild_id) if self.settings.dev_guild_id else None
        if guild:
            self.tree.copy_global_to(guild=guild)
        ours = self.tree.get_commands(guild=guild)
        payload = [self.application_id, guild and guild.id, [command.to_dict(self.tree) for command in ours]]
        digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        last_digest, last_scope = [await self.app.read(facts.recall, key) for key in (_SYNCED, _SCOPE)]
        scope = self.settings.dev_guild_id or 0
        theirs = await self.tree.fetch_commands(guild=guild) if last_digest == digest else []
        if {command.name for command in theirs} != {command.name for command in ours}:
            theirs = await self.tree.sync(guild=guild)
            log.info("Synced %d commands.", len(ours))
        if last_scope is not None and int(last_scope) != scope:
            await self._clear_commands(int(last_scope))
        self._scope_was_unknown = last_scope is None
        if (last_digest, last_scope) != (digest, str(scope)):
            await self.app.write(facts.remember, _SYNCED, digest)
            await self.app.write(facts.remember, _SCOPE, str(scope))
        ids = {command.name: command.id for command in theirs}
        self.command_ids = {
            command.qualified_name: ids[root]
            for command in self.tree.walk_commands(guild=guild)
            if isinstance(command, app_commands.Command)
            and (root := command.qualified_name.split()[0]) in ids
        }

    async def _clear_commands(self, scope: int) -> None:
        """From a server, or with 0 from everywhere, where they would otherwise be listed twice."""
        guild = discord.Object(scope) if scope else None
        self.tree.clear_commands(guild=guild)
        with suppress(discord.Forbidden, discord.NotFound):
            await self.tree.sync(guild=guild)
