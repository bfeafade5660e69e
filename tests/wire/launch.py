"""`longtable run`, pointed at the stand-in whose port is the argument. It can reach no other address."""

import asyncio
import os
import sys
from functools import partialmethod

import discord
import yarl


def aim_at(port):
    def refuse_others(event, arguments):
        if event in ("socket.connect", "socket.getaddrinfo"):
            address = arguments[1] if event == "socket.connect" else arguments
            # Windows makes the event loop's own socket pair on the loopback, so any port there will do.
            if isinstance(address, tuple) and address[0] != "127.0.0.1":
                raise RuntimeError(f"A test may not reach {address[0]}.")

    sys.addaudithook(refuse_others)
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


def shorten_idle_waits():
    """discord.py waits 2 s for more servers before it is ready, and 5 s before a second session."""
    discord.Client.__init__ = partialmethod(discord.Client.__init__, guild_ready_timeout=0.2)
    discord.Client.before_identify_hook = lambda *_, **__: asyncio.sleep(0)


if __name__ == "__main__":
    from bot import client
    from bot.cli import app
    from images import rehearsal

    aim_at(int(sys.argv[1]))
    shorten_idle_waits()
    rehearsal._MATCHES = rehearsal._TURNS = 1
    client._TOO_SLOW = float(os.environ.get("TOO_SLOW", "3600"))
    app(["run"])
