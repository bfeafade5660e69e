"""Ways to open a turn that `normal` overlooks. Each adds to a draft, and `hard` finds out if it pays."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from engine.soul_gems.board import CAMP, EMPTY, HOMES, NAMES, SIGHT, TOUCHING, coloured, put, squares_in
from engine.soul_gems.players.draft import Draft
from engine.soul_gems.players.errands import dispatch, errands_of, march, summon_for
from engine.soul_gems.players.muster import Muster
from engine.soul_gems.players.raids import Raid, assault, king_of, posts_of, shelter, theft
from engine.soul_gems.players.style import Style

Gambit = Callable[[Draft, Random], object]

_SHAKE_UPS = 12
_FAINT_HOPE = 0.15
_BREACH_PRIZE = 200


def _shaken_assault(muster: Muster, draft: Draft, rng: Random, tries: int) -> Raid | None:
    """The planner is greedy, so keeping it off random squares turns up assaults that it would miss."""
    found = []
    for attempt in range(tries):
        trial = muster.fork()
        if attempt:
            trial.lines |= rng.getrandbits(64) & rng.getrandbits(64)
            trial.enemies &= rng.getrandbits(64) | rng.getrandbits(64)
        if (raid := assault(trial, draft.variant)) and raid.chance > _FAINT_HOPE:
            found.append(raid)
    return max(found, key=lambda raid: raid.chance, default=None)


def storm(draft: Draft, rng: Random) -> None:
    """Go for the King, whatever the odds."""
    if raid := _shaken_assault(Muster(draft.state, Style()), draft, rng, _SHAKE_UPS):
        dispatch(draft, errands_of(draft.state, raid))


def breach(draft: Draft, rng: Random) -> None:
    """Steal one of the King's guards, with the pieces for an assault standing by."""
    state, plans = draft.state, []
    guards = shelter(king_of(state, 1 - state.mover)) & Muster(state, Style()).enemies & ~state.resisted
    for guard in squares_in(guards):
        muster = Muster(replace(state, board=put(state.board, guard, EMPTY)), Style())
        if raid := _shaken_assault(muster, draft, rng, _SHAKE_UPS // 4):
            muster.state, muster.taken = state, muster.taken | 1 << guard
            for post in posts_of(raid):
                muster.claim(post)
            if steal := theft(muster, guard, _BREACH_PRIZE, state.funds - raid.outlay / 2):
                plans.append((steal, raid))
    if plans:
        steal, raid = max(plans, key=lambda plan: plan[0].chance * plan[1].chance)
        thieves = errands_of(state, steal)
        summon_for(draft, thieves + errands_of(state, raid))
        march(draft, thieves)
        draft.add("Stealing this guard opens a way to the King.", "steal", NAMES[steal.target])


def squat(draft: Draft, rng: Random) -> None:
    """Put a knight on the square that their queen must be summoned from."""
    state = draft.state
    home, knight = HOMES[coloured("Q", 1 - state.mover)].bit_length() - 1, coloured("N", state.mover)
    if "Q" not in state.foe.souls or state.board[home] != EMPTY:
        return
    why = f"With your knight on {NAMES[home]}, their queen cannot be summoned."
    if knight not in state.board:
        draft.add(why, "summon", "N", "g8" if state.mover else "g1")
    if knight in draft.state.board:
        draft.add(why, "move", NAMES[draft.state.board.index(knight)], NAMES[home])


def _wall(draft: Draft, squares: int, why: str) -> None:
    for square in squares_in(squares & CAMP[draft.state.mover]):
        draft.add(why, "summon", "P", NAMES[square])


def stable(draft: Draft, rng: Random) -> None:
    """Fill the squares from which a knight could reach the King."""
    squares = SIGHT["N"][king_of(draft.state, draft.state.mover)]
    _wall(draft, squares, "A pawn there keeps their knights off your King.")


def wall(draft: Draft, rng: Random) -> None:
    squares = TOUCHING[king_of(draft.state, draft.state.mover)]
    _wall(draft, squares, "A pawn there closes a line to your King.")


def strike(draft: Draft, rng: Random) -> None:
    draft.add("Every crack brings their Gem closer to breaking.", "break")


def rest(draft: Draft, rng: Random) -> None:
    draft.add("Passing gains LP and risks nothing.", "pass")
