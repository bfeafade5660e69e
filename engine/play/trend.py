"""A match's chances turn by turn, and the story that they tell: swings, turning points and comebacks."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.core.game import Game
from engine.match import Match
from engine.play.chances import EVEN

SWING = 0.15
"""The least change of chances that is news."""
_SLIGHT, _SLIGHT_EARLY = 0.05, 0.15
_TURNING = 0.1
_FEWEST_POINTS = 7
_MOST_TURNING_POINTS = 3


class Reading(Struct, frozen=True, array_like=True):
    """Taken once a turn, as it starts, so that nobody can try a move to see what it does to the chances."""

    frame: int
    turn: int
    round: int
    chance: float | None
    """The first side's; None in a game that has no model."""
    is_result: bool = False


def reading(earlier: Sequence[Reading], frame: int, match: Match) -> Reading | None:
    """None if this turn already has one."""
    is_over = match.outcome is not None
    if earlier and (earlier[-1].is_result or (earlier[-1].turn == match.turn and not is_over)):
        return None
    chances = match.chances()
    chance = round(chances[match.edition.game.sides[0].seats[0]], 3) if chances else None
    if match.outcome and match.outcome.ending.is_void and earlier:
        chance = earlier[-1].chance  # It was called off, which is no draw.
    return Reading(frame, match.turn, match.status.round, chance, is_over)


def at(trend: Sequence[Reading], frame: int) -> int | None:
    """The place of the reading that holds in this frame."""
    return max((place for place, each in enumerate(trend) if each.frame <= frame), default=None)


def points(trend: Sequence[Reading]) -> list[tuple[int, float]]:
    """For a graph: each round and chance."""
    return [(each.round, each.chance) for each in trend if each.chance is not None]


def without_chances(trend: Sequence[Reading]) -> list[Reading]:
    return [replace(each, chance=None) for each in trend]


def is_worth_a_graph(trend: Sequence[Reading]) -> bool:
    return len(points(trend)) >= _FEWEST_POINTS


def is_early(game: Game, now: Reading) -> bool:
    return 3 * now.round <= game.usual_turns


def favourite(game: Game, now: Reading) -> tuple[int, float] | None:
    """The side that leads, by its place, and its chance; None while it is too close or too early to tell."""
    if now.chance is None:
        return None
    slight = _SLIGHT_EARLY if is_early(game, now) else _SLIGHT
    if abs(now.chance - EVEN) < slight:
        return None
    return (0, now.chance) if now.chance > EVEN else (1, 1 - now.chance)


def swing(trend: Sequence[Reading], after_frame: int) -> tuple[float, float] | None:
    """The first side's chance before and after the latest swing, if that ended after this frame.

    Each is measured from the end of the one before, so a slow slide is news as well as a sudden one.
    """
    in_play = _in_play(trend)
    found, told = None, in_play[0][1] if in_play else EVEN
    for frame, chance in in_play:
        if abs(chance - told) >= SWING:
            found, told = (told, chance) if frame > after_frame else None, chance
    return found


def turning_points(trend: Sequence[Reading]) -> list[int]:
    """The places of the readings after the few turns that changed the chances most, in the order played."""
    chances = [chance for _, chance in _in_play(trend)]
    changes = {place: abs(chances[place] - chances[place - 1]) for place in range(1, len(chances))}
    greatest = sorted(changes, key=lambda place: -changes[place])[:_MOST_TURNING_POINTS]
    return sorted(place for place in greatest if changes[place] >= _TURNING)


def comeback(game: Game, trend: Sequence[Reading], winners: Sequence[int]) -> float | None:
    """The least chance that the winners ever had, if they were once well behind."""
    is_first = game.sides[0].seats[0] in winners
    low = min((chance if is_first else 1 - chance for _, chance in _in_play(trend)), default=EVEN)
    return low if winners and low <= EVEN - SWING else None


def _in_play(trend: Sequence[Reading]) -> list[tuple[int, float]]:
    return [(each.frame, each.chance) for each in trend if each.chance is not None and not each.is_result]
