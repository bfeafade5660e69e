"""`longtable run`, pointed at the stand-in. It can reach no other address."""

import asyncio
import gc
import multiprocessing
import os
import sys
from functools import partialmethod

import discord
import yarl

from bot import client
from bot.cli import app


def aim_at(port):
    def refuse_others(event, arguments):
        if event in ("socket.connect", "socket.getaddrinfo"):
            address = arguments[1] if event == "socket.connect" else arguments
            if isinstance(address, tuple) and address[0] != "127.0.0.1":
                raise RuntimeError(f"A test may not reach {address[0]}.")

    sys.addaudithook(refuse_others)
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


def shorten_idle_waits():
    """discord.py waits 2 s for more servers before it is ready, and 5 s before a second session."""
    discord.Client.__init__ = partialmethod(discord.Client.__init__, guild_ready_timeout=0.2)
    discord.Client.before_identify_hook = lambda *_, **__: asyncio.sleep(0)


def run(port, log, environment):
    with log.open("ab") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    os.environ.clear()
    os.environ.update(environment)
    aim_at(port)
    shorten_idle_waits()
    client._TOO_SLOW = float(os.environ.get("TOO_SLOW", "3600"))
    try:
        app(["run"])
    finally:
        # A fork ends without the last collection, in which whatever was left open complains.
        gc.unfreeze()
        gc.collect()


def launch(port, log, environment):
    """A process of its own, in the current folder. It is a fork of one that has warmed up."""
    forking = multiprocessing.get_context("forkserver")
    forking.set_forkserver_preload(["tests.wire.warm_up"])
    process = forking.Process(target=run, args=(port, log, environment))
    process.start()
    return process
