"""The fixed choices of slash commands' options."""

from discord.app_commands import Choice

from cogs.wording import PACE_NAMES
from engine.game import Level
from engine.registry import all_games

GAMES = [Choice(name=game.name, value=game.id) for game in all_games()]
LEVELS = [Choice(name=level, value=level.value) for level in Level]
PACES = [Choice(name=label, value=pace) for pace, label in PACE_NAMES.items()]
