"""Running the bot until it is told to stop."""

import asyncio
import gc
import logging
import signal
from collections.abc import Awaitable
from contextlib import suppress

import aiohttp
import discord

from bot.client import Longtable
from bot.errors import SetupProblem
from bot.settings import Settings
from images.rehearsal import rehearse

log = logging.getLogger(__name__)


async def until_stopped(work: Awaitable[object]) -> None:
    """Wait for the work to end, or cancel it on SIGTERM or Ctrl+C."""
    task = asyncio.ensure_future(work)
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(task.cancel))
    with suppress(asyncio.CancelledError):
        await task


async def get_ready(bot: Longtable) -> None:
    """The last step before presses are taken, many of which have waited for a restart to end."""
    await bot.app.for_a_press(rehearse)
    # What start-up made is exempt from garbage collection, which would stall the loop to scan it.
    gc.collect()
    gc.freeze()


async def _connect(bot: Longtable) -> None:
    await bot.login(bot.settings.discord_token.get_secret_value())
    await get_ready(bot)
    await bot.connect()


async def serve(settings: Settings) -> None:
    bot = Longtable(settings)
    # Before logging in: Discord resets the token of a bot that logs in 1000 times a day.
    bot.app.database.open()
    try:
        async with bot:
            await until_stopped(_connect(bot))
    except discord.LoginFailure:
        raise SetupProblem(
            "Discord rejected DISCORD_TOKEN. Reset the token in the developer portal, and copy it whole."
        ) from None
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        raise SetupProblem(f"Discord cannot be reached: {' '.join(str(error).split())[:300]}") from None
    log.info("Stopped cleanly.")
