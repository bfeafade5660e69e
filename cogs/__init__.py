"""Discord only. A Cog for each feature, named for its commands: it parses, calls the service and presents."""

from importlib import import_module

from bot.client import Longtable

COGS = (
    "connection",
    "sight",
    "play.commands",
    "seek.commands",
    "play.challenge",
    "panel.presses",
    "move",
    "turns",
    "board",
    "match.commands",
    "puzzle.commands",
    "help",
    "rules.commands",
    "card",
    "deck.commands",
    "league.commands",
    "pack.commands",
    "watch",
    "stats",
    "settings",
    "admin.commands",
)


async def setup(bot: Longtable) -> None:
    # Not `load_extension`, which runs a module afresh, and would make a second copy of its controls.
    for name in COGS:
        await import_module(f"cogs.{name}").setup(bot)
