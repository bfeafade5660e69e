"""The rest of a turn once the fighting is over: retreats, pawns' steps and converting."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from engine.soul_gems.content.board import NAMES, coloured, named, occupied, squares_in, squares_of
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.players.draft import Draft
from engine.soul_gems.players.hard import supposed
from engine.soul_gems.players.hard.judge import Judge
from engine.soul_gems.players.hard.refuges import Refuge, can_move, refuges, risks, their_queens_home
from engine.soul_gems.rules import available, costs
from engine.soul_gems.rules.compounds.batches import move_words
from engine.soul_gems.rules.race import converted, converts_at_least
from engine.soul_gems.rules.state import MAIN_2, State

_REFUGES, _QUEENS_REFUGES = 4, 8
_WORTH_MOVING = 3


class Ending(Struct, frozen=True):
    chance: float
    state: State
    """After any conversion, of the average amount."""
    steps: tuple[tuple[int, Refuge], ...] = ()
    """Each with the square that it starts from."""
    converts: bool = False


def retreated(state: State, settings: Settings) -> State:
    """With each piece where it looks safest for the price, which takes no judging."""
    if state.winner is not None:
        return state
    state = _in_main_2(state)
    for origin in _pieces(state, "QRBN"):
        gain = risks(state, settings, origin).at(state.board[origin], origin) - _WORTH_MOVING
        if (found := refuges(state, origin, settings, int(gain))) and found[0].burden < gain:
            state = supposed.moved(state, origin, found[0].square, found[0].price, settings)
    return state


def rough_chance(state: State, judge: Judge) -> float:
    """Of winning, after the retreats that look best."""
    state = retreated(state, judge.settings)
    return max(judge.estimate(state), _converting(state, judge, judge.estimate))


def best_ending(state: State, judge: Judge) -> Ending:
    """Each piece in turn, the most valuable first, goes where that helps most."""
    if state.winner is not None:
        return Ending(1.0, state)
    settings, state, steps = judge.settings, _in_main_2(state), []
    chance = judge.checked(state)
    for origin in _pieces(state, "QRBNPK"):
        choices = [
            (step, supposed.moved(state, origin, step.square, step.price, settings))
            for step in _steps(state, origin, settings)
        ]
        step, chance = judge.best(choices, chance)
        if step:
            state = dict(choices)[step]
            steps.append((origin, step))
    converting = _converting(state, judge, judge.checked)
    if converting > chance:
        return Ending(converting, _converted(state, settings), tuple(steps), converts=True)
    return Ending(chance, state, tuple(steps))


def end_turn(draft: Draft, ending: Ending) -> Draft:
    """Teleports come after converting, so then they are left to be planned again."""
    teleports = [(origin, step) for origin, step in ending.steps if step.verb == "teleport"]
    for origin, step in ending.steps:
        if step.verb == "move":
            draft.add(_why(draft.state, origin, step), *move_words(draft.state, origin, step.square))
    if ending.converts and available.can_convert(draft.state, draft.settings):
        why = f"Converting turns about {converted(draft.state.me.sp, draft.settings):.0f} SP into LP."
        draft.close(why, "convert" if teleports else "convert-end")
        return draft
    for origin, step in teleports:
        draft.add(_why(draft.state, origin, step), "teleport", NAMES[origin], NAMES[step.square])
    draft.add("Nothing else this turn is worth its price.", "end")
    return draft


def _why(state: State, origin: int, step: Refuge) -> str:
    return f"Your {named(state.board, origin)} is better placed on {NAMES[step.square]}."


def _in_main_2(state: State) -> State:
    return state if state.phase >= MAIN_2 else replace(state, phase=MAIN_2, moved=0)


def _pieces(state: State, kinds: str) -> list[int]:
    return [s for piece in coloured(kinds, state.mover) for s in squares_in(squares_of(state.board, piece))]


def _steps(state: State, origin: int, settings: Settings) -> list[Refuge]:
    piece = state.board[origin]
    if piece not in "KkPp":
        found = refuges(state, origin, settings, state.funds)
        most = _QUEENS_REFUGES if piece in "Qq" else _REFUGES
        return found[:most] + [step for step in found[most:] if their_queens_home(state) >> step.square & 1]
    prices = costs.moves(piece, origin, occupied(state.board), settings, state.funds)
    return [Refuge(p, square, p, "move") for square, p in prices.items()] if can_move(state, origin) else []


def _converting(state: State, judge: Judge, weigh: Callable[[State], float]) -> float:
    """The chance of winning after converting; 0 where the mover cannot."""
    settings, me = judge.settings, state.me
    is_late = state.winner is not None or state.phase > MAIN_2 or "convert" in state.used
    if is_late or me.sp <= settings.numbers.convert_price:
        return 0
    wins = converts_at_least(me.sp, settings.numbers.winning_lp - me.lp, settings)
    return wins + (1 - wins) * weigh(_converted(state, settings))


def _converted(state: State, settings: Settings) -> State:
    """By the average amount, short of winning."""
    lp = min(settings.numbers.winning_lp - state.me.lp - 1, round(converted(state.me.sp, settings)))
    return supposed.paying(state, settings.numbers.convert_price + lp, -lp)
