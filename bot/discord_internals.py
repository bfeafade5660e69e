"""The only uses of discord.py's private names. tests/bot/test_discord_internals.py fails if they change."""

from typing import Any

import discord


def forget_server(client: discord.Client, guild: discord.Guild) -> None:
    """A sharded client keeps a server that it lost while disconnected, and has no public way to drop one."""
    client._connection._remove_guild(guild)


def attachment(client: discord.Client, data: Any) -> discord.Attachment:
    """discord.py reads a form's uploads only if it holds the form in memory, which a restart loses."""
    return discord.Attachment(data=data, state=client._connection)
