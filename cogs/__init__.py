"""Discord only: slash commands, the panel and message text. A cog parses, calls the service and presents."""

from importlib import import_module

from discord.app_commands import Command, Group

from bot.client import Longtable

COGS = (
    "lobby",
    "playing",
    "looking",
    "match",
    "history",
    "helping",
    "rules",
    "cards",
    "decks.commands",
    "spectating",
    "standings",
    "personal",
    "admin",
)


def setup(bot: Longtable) -> None:
    """Importing a cog registers its routes, and the commands that it defines go in the tree."""
    for name in COGS:
        for value in vars(import_module(f"cogs.{name}")).values():
            if isinstance(value, Command | Group) and value.parent is None:
                bot.tree.add_command(value)
    import_module("cogs.events").listen(bot)
