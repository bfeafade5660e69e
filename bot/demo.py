"""`longtable demo`: the real bot and a real database, played by clicking in a browser."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import SetupProblem
from bot.service import servers
from bot.serving import until_stopped
from bot.simulated import simulated_server

PLAYERS = ("North", "East", "South", "West")


async def serve_demo(port: int, say: Callable[[str], None]) -> None:
    with TemporaryDirectory(prefix="longtable-demo-") as folder:
        async with simulated_server(Path(folder, "demo.db")) as server:
            viewers = [server.join(name) for name in PLAYERS]
            # The preview shows one channel, and cannot open threads.
            await server.bot.app.write(servers.configure, server.guild.id, threads=False)
            await viewers[0].slash(server.channel, "help")
            try:
                async with server.env.preview(
                    server.channel, viewers=viewers, layout="channel", port=port or None
                ) as page:
                    say(
                        f"The demo is at {page.url}\n"
                        "Press a Learn button, or type /play. “Viewing as” switches player. Ctrl+C stops it."
                    )
                    await until_stopped(page.wait_closed())
            except OSError as error:
                raise SetupProblem(f"The demo cannot listen on port {port}: {error.strerror}.") from error
