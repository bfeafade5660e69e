"""The real bot in a simulated Discord server. The demo, tests and benchmarks all start SimCord here."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import simcord
from simcord.backend import Backend

from bot.client import Longtable
from bot.settings import Settings

Clock = Callable[[], datetime] | None


@dataclass
class Server:
    env: simcord.Env
    bot: Longtable
    clock: Clock
    guild: simcord.GuildHandle
    channel: simcord.ChannelHandle

    def join(self, name: str) -> simcord.MemberActor:
        return self.guild.add_member(self.env.create_user(name))

    async def restart(self) -> None:
        """Stop the bot, and start a new one that shares nothing with it but the database file."""
        await self.bot.app.close()
        self.bot = Longtable(self.bot.settings, self.clock)
        await self.env.restart_bot(self.bot)


def new_env(database: Path, clock: Clock, backend: Backend | None = None) -> tuple[Longtable, simcord.Env]:
    # The host's own settings are left unread: its token and its test server mean nothing here.
    bot = Longtable(Settings.model_construct(database_path=database), clock)
    env = simcord.Env(bot, settle_timeout=120)
    env.backend = backend or env.backend
    env.backend.bot_user.name = "Longtable"
    return bot, env


@asynccontextmanager
async def running(server: Server) -> AsyncIterator[Server]:
    # Not `simcord.run`, which must be left in the task that entered it; a pytest fixture's is not.
    try:
        await server.env.start()
        await server.env.settle()
        yield server
    finally:
        await server.bot.app.close()
        await server.env.shutdown()
    server.env.raise_errors()


def simulated_server(database: Path, clock: Clock = None) -> AbstractAsyncContextManager[Server]:
    bot, env = new_env(database, clock)
    guild = env.create_guild("Longtable")
    return running(Server(env, bot, clock, guild, guild.create_text_channel("games")))
