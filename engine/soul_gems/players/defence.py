"""Keeping the King and the valuable pieces out of harm's way."""

from collections.abc import Sequence
from functools import cached_property, lru_cache, reduce

from msgspec.structs import replace

from engine.core.words import percent
from engine.soul_gems.content.board import (
    CAMP,
    EMPTY,
    NAMES,
    SIGHT,
    TOUCHING,
    WORD,
    armies,
    king_of,
    named,
    occupied,
    put,
    shelter,
    squares_in,
)
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.players.captures import capture, prizes
from engine.soul_gems.players.draft import Draft
from engine.soul_gems.players.forces import Forces, Post
from engine.soul_gems.players.style import Style
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.costs import moves
from engine.soul_gems.rules.danger import king_assault, king_threat, their_turn
from engine.soul_gems.rules.search.offer import Offer
from engine.soul_gems.rules.state import MAIN_2, State, summons_left

_USUAL = Style()
_MOST_GUARDS = 4
_ROUNDING = 200
_KING = 500
"""What the King is worth when its safety is weighed against a price."""


def danger(state: State, settings: Settings) -> float:
    raid = king_assault(_next_turn(state, settings), settings)
    return raid.chance if raid else 0.0


def shifted(state: State, origin: int, target: int) -> State:
    return replace(
        state,
        board=put(put(state.board, origin, EMPTY), target, state.board[origin]),
        damage=tuple((target if square == origin else square, hurt) for square, hurt in state.damage),
    )


def guards(forces: Forces, settings: Settings, style: Style) -> list[tuple[Post, str]]:
    """Claim summons that spoil the other side's try at the King."""
    state = forces.state
    raid, room = king_threat(state, settings), min(_MOST_GUARDS, summons_left(state, settings))
    if raid is None or raid.chance <= style.caution:
        return []
    # Barring one knight's square seldom helps until the other is barred too.
    jumps = squares_in(SIGHT["N"][king_of(state.board, state.mover)] & ~forces.taken)
    best = bare = _Guard(forces, settings)
    for first in (jumps, ()) if 1 < len(jumps) <= room else ((),):
        if best.raid:
            best = min(best, bare.built(first, room, style), key=_Guard.burden)
    told = []
    for post in best.posts:
        forces.claim(post)
        why = f"A {WORD[post.unit.piece]} on {NAMES[post.square]} shields your King, which they could capture"
        told.append((post, f"{why} next turn {percent(raid.chance)} of the time."))
    return told


class _Guard:
    """Summons around the King, and the assault that they still allow."""

    def __init__(self, forces: Forces, settings: Settings, posts: tuple[Post, ...] = ()) -> None:
        self.forces, self.settings, self.posts = forces, settings, posts
        board = forces.state.board
        for post in posts:
            board = put(board, post.square, post.unit.piece)
        self.board = board

    @cached_property
    def raid(self) -> Offer | None:
        return king_threat(replace(self.forces.state, board=self.board), self.settings)

    def burden(self) -> float:
        """Where no one guard lowers the chance, the one that makes the assault dearest is a start."""
        effort = sum(post.effort for post in self.posts)
        return effort + (_KING * (1 + self.raid.chance) - self.raid.assault.least_cost if self.raid else 0)

    def adding(self, square: int) -> "_Guard":
        """The same, if no guard can be summoned there."""
        post = self.forces.blocking_post(square)
        if post is None or sum(each.travel for each in (*self.posts, post)) > self.forces.state.funds:
            return self
        forces = self.forces.fork()
        forces.claim(post)
        return _Guard(forces, self.settings, (*self.posts, post))

    def built(self, first: Sequence[int], room: int, style: Style) -> "_Guard":
        """With guards on the `first` squares, and then wherever one helps most."""
        guard, near = (
            reduce(_Guard.adding, first, self),
            shelter(king_of(self.board, self.forces.state.mover)),
        )
        while guard.raid and guard.raid.chance > style.caution and len(guard.posts) < room:
            better = min(
                [guard, *map(guard.adding, squares_in(guard.raid.squares & near))], key=_Guard.burden
            )
            if better is guard:
                break
            guard = better
        return guard


def move_king(draft: Draft, style: Style) -> bool:
    state = draft.state
    king = king_of(state.board, state.mover)
    if state.phase == MAIN_2 and state.moved >> king & 1:
        return False
    now = danger(state, draft.settings)
    if now <= style.caution:
        return False
    steps = moves(state.board[king], king, occupied(state.board), draft.settings, state.funds)
    risk, square = min(
        ((danger(shifted(state, king, s), draft.settings), s) for s in steps), default=(1, king)
    )
    why = f"On {NAMES[square]} the chance of losing your King next turn"
    why += f" falls from about {now:.0%} to {risk:.0%}."
    return risk < now - 0.02 and draft.add(why, "move", NAMES[king], NAMES[square])


def exposure(state: State, settings: Settings, square: int) -> float:
    """What the other side would gain by going after the piece on a square."""
    return _gain(_next_turn(state, settings), settings, square)


def _next_turn(state: State, settings: Settings) -> State:
    """The mover's pools hardly matter to the other side's raids, so they are rounded for the caches."""
    me = replace(state.me, lp=state.me.lp // _ROUNDING * _ROUNDING, sp=state.me.sp // _ROUNDING * _ROUNDING)
    return their_turn(replace(state, guardians=state.seated(me), stepped_twice=0), settings)


@lru_cache(maxsize=4096)
def _gain(theirs: State, settings: Settings, square: int) -> float:
    forces = Forces(theirs, settings, _USUAL)
    if not forces.distinct_units():
        return 0.0
    raid = capture(
        forces, settings, square, prizes(theirs, _USUAL, settings, 1 << square)[square], theirs.funds
    )
    return raid.gain if raid else 0.0


def peril(state: State, settings: Settings, style: Style, square: int) -> float:
    """What the mover expects to lose by leaving a piece where it is."""
    return style.retreat * exposure(state, settings, square)


def refuges(state: State, origin: int, verb: str, most: int, settings: Settings) -> list[tuple[int, int]]:
    """The few (square, cost) that look safest: hemmed in, at home, and beside the King."""
    piece, taken, king = state.board[origin], occupied(state.board), king_of(state.board, state.mover)
    if verb == "move":
        prices = moves(piece, origin, taken, settings, state.funds)
    else:
        summons = costs.summon_costs(piece, taken ^ 1 << origin, settings).items()
        prices = {square: cost for square, cost in summons if cost <= state.funds and not taken >> square & 1}
    mine = armies(state.board)[state.mover] ^ 1 << origin

    def openness(place: tuple[int, int]) -> float:
        square, cost = place
        away = not CAMP[state.mover] >> square & 1
        return (TOUCHING[square] & ~mine).bit_count() + 2 * away - (TOUCHING[king] >> square & 1) + cost / 8

    return sorted(prices.items(), key=openness)[:most]


def withdraw(draft: Draft, style: Style, verb: str) -> None:
    """Move or teleport each piece that would be worth the other side's while to take."""
    board = draft.state.board
    pieces = [
        square for square in squares_in(armies(board)[draft.state.mover]) if board[square] not in "KkPp"
    ]
    for origin in (
        sorted(pieces, key=lambda square: -draft.settings.value[board[square]]) if style.retreat else ()
    ):
        state = draft.state
        if verb == "move" and state.phase == MAIN_2 and state.moved >> origin & 1:
            continue
        best, least = origin, peril(state, draft.settings, style, origin)
        for square, cost in (
            refuges(state, origin, verb, style.refuges, draft.settings)
            if least > costs.least_summon(board[origin], draft.settings)
            else ()
        ):
            if cost < least:
                burden = cost + peril(shifted(state, origin, square), draft.settings, style, square)
                if burden < least:
                    best, least = square, burden
        if best != origin:
            why = f"Your {named(board, origin)} is easy to capture, and is safer on {NAMES[best]}."
            draft.add(why, verb, NAMES[origin], NAMES[best])
