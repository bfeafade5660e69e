"""The fixed choices of slash commands' options."""

from discord.app_commands import Choice

from bot.values import Pace
from cogs.ui.wording import pace_name
from engine.core.game import Level
from engine.registry import all_games

GAMES = [Choice(name=game.name, value=game.id) for game in all_games()]
LEVELS = [Choice(name=level.value, value=level.value) for level in Level]
PACES = [Choice(name=pace_name(pace), value=pace.value) for pace in Pace]
PUZZLE_GAMES = [Choice(name=game.name, value=game.id) for game in all_games() if game.puzzles]
