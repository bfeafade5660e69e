"""Which puzzle belongs to which day. Days are UTC's, so that everyone has the same one."""

from bot.errors import Refusal
from bot.values import DAY
from engine.core.game import Game
from engine.play.puzzles import Puzzle, puzzles_of
from engine.registry import all_games


def day_at(moment: float) -> int:
    return int(moment // DAY)


def end_of(day: int) -> float:
    return (day + 1) * DAY


def games() -> list[Game]:
    return [game for game in all_games() if game.puzzles]


def puzzle_on(game_id: str, day: int) -> Puzzle:
    if all(game.id != game_id for game in games()):
        raise Refusal("That game has no puzzles.")
    puzzles = puzzles_of(game_id)
    return puzzles[day % len(puzzles)]
