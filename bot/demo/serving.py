"""Setting up the demo's server, and running it until it is stopped."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from simcord.preview import Preview

from bot.client import TICK_SECONDS
from bot.demo.clock import DemoClock
from bot.demo.preview import DemoBackend, show_news, try_packs_unwaited
from bot.errors import SetupProblem
from bot.service import servers
from bot.service.dispatch import delivery, reach
from bot.service.leagues import posts, stored
from bot.service.leagues.info import leagues_in
from bot.service.transaction import Transaction
from bot.serving import until_stopped
from bot.simulated import Server, new_env, running

# The same in every run, so that a kept database's matches are theirs.
SERVER_ID, CHANNEL_ID = 10**17, 10**17 + 1
PLAYERS = {name: 10**17 + 10 + number for number, name in enumerate(("North", "East", "South", "West"))}

_LOOKS_A_SECOND = 4


@dataclass
class Demo:
    server: Server
    backend: DemoBackend
    players: list[simcord.MemberActor]


@asynccontextmanager
async def open_demo(database: Path) -> AsyncIterator[Demo]:
    clock = DemoClock(database)
    bot, env = new_env(database, clock, backend := DemoBackend(clock))
    bot.app.database.open()
    try_packs_unwaited(env, bot.app.trials)
    await clock.save(bot.app)
    # All of it is there before the bot starts, or the bot would take its matches' server for lost.
    guild, players = env.create_guild("Longtable", id=SERVER_ID), []
    backend.next_id = CHANNEL_ID
    server = Server(env, bot, clock, guild, guild.create_text_channel("games"))
    for name, user_id in PLAYERS.items():
        backend.next_id = user_id
        players.append(server.join(name))
    # By name, since imports point the other way.
    await import_module("cogs.demo").add_to(bot, clock)
    async with running(server):
        await players[0].slash(server.channel, "demo")
        await players[0].slash(server.channel, "help")
        await bot.app.write(_lay_the_table)
        await bot.app.outbox.drain()
        yield Demo(server, backend, players)


async def serve_demo(port: int, database: Path | None, say: Callable[[str], None]) -> None:
    with TemporaryDirectory(prefix="longtable-demo-") as folder:
        async with open_demo(database or Path(folder, "demo.db")) as demo:
            env, channel = demo.server.env, demo.server.channel
            try:
                async with env.preview(
                    channel, viewers=demo.players, layout="channel", port=port or None
                ) as page:
                    say(
                        f"The demo is at {page.url}\n"
                        "Press a Learn button, or type /play. “Viewing as” switches player. Ctrl+C stops it."
                    )
                    async with asyncio.TaskGroup() as group:
                        work = [group.create_task(each) for each in (_tick(demo), _keep_fresh(demo, page))]
                        await until_stopped(page.wait_closed())
                        for task in work:
                            task.cancel()
            except OSError as error:
                raise SetupProblem(f"The demo cannot listen on port {port}: {error.strerror}.") from error


def _lay_the_table(tx: Transaction) -> None:
    # The preview shows one channel, and cannot open threads.
    servers.configure(tx, SERVER_ID, threads=False)
    # A server's id is also that of the role which everyone in it has.
    servers.configure(tx, SERVER_ID, organiser_role_id=SERVER_ID)
    # The database is kept but the channel's messages are not, so each live match is posted afresh.
    for match_id in reach.live_homes(tx, SERVER_ID):
        delivery.settle_in(tx, match_id, CHANNEL_ID, repost=True)
    for league in leagues_in(tx, SERVER_ID):
        if league.stage.is_open:
            posts.refresh(tx, stored.load(tx, league.id))


async def _tick(demo: Demo) -> None:
    """Under SimCord the bot's own ticks wait for simulated time, which stands still."""
    while True:
        await asyncio.sleep(TICK_SECONDS)
        await demo.server.bot.app.tick()


async def _keep_fresh(demo: Demo, page: Preview) -> None:
    while True:
        show_news(page, demo.backend)
        await asyncio.sleep(1 / _LOOKS_A_SECOND)
