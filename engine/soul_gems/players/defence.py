"""Keeping the King and the valuable pieces out of harm's way."""

from msgspec.structs import replace

from engine.soul_gems.content.board import (
    CAMP,
    EMPTY,
    NAMES,
    TOUCHING,
    VALUE,
    WORD,
    armies,
    king_of,
    moves,
    named,
    occupied,
    put,
    shelter,
    squares_in,
)
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.players.captures import Capture, capture, prizes, their_turn
from engine.soul_gems.players.draft import Draft
from engine.soul_gems.players.forces import Forces, Post
from engine.soul_gems.players.king import best_assault
from engine.soul_gems.players.style import Style
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.state import MAIN_2, State

_USUAL = Style()
_MOST_GUARDS = 4
_KING = 500
"""What the King is worth when its safety is weighed against a price."""


def threat(state: State, settings: Settings, style: Style) -> Capture | None:
    """The other side's best try at the mover's King next turn."""
    return best_assault(their_turn(state, settings), settings, style.second_looks)


def danger(state: State, settings: Settings, style: Style) -> float:
    raid = threat(state, settings, style)
    return raid.chance if raid else 0.0


def shifted(state: State, origin: int, target: int) -> State:
    return replace(
        state,
        board=put(put(state.board, origin, EMPTY), target, state.board[origin]),
        damage=tuple((target if square == origin else square, hurt) for square, hurt in state.damage),
    )


def guards(forces: Forces, settings: Settings, style: Style) -> list[tuple[Post, str]]:
    """Claim summons that spoil the other side's try at the King."""
    state, chosen = forces.state, list[tuple[Post, str]]()
    near, purse = shelter(king_of(state.board, state.mover)), state.funds
    raid = threat(state, settings, style)
    while (
        raid
        and raid.chance > style.caution
        and len(chosen) < min(_MOST_GUARDS, settings.summons - state.summoned)
    ):
        used = 0
        for blow in raid.blows:
            used |= blow.post.route | blow.post.line | 1 << blow.post.square
        offers = []
        for square in squares_in(used & near):
            post = forces.blocking_post(square)
            if post and post.travel <= purse:
                guarded = replace(state, board=put(state.board, square, post.unit.piece))
                left = threat(guarded, settings, style)
                # Where no one guard lowers the chance, the one that makes the try dearest is a start.
                relief = (
                    _KING * (raid.chance - left.chance) + (left.outlay - raid.outlay) / 2 if left else _KING
                )
                offers.append((relief - post.effort, post, guarded, left))
        if not offers or max(offer[0] for offer in offers) <= 0:
            break
        _, post, state, left = max(offers, key=lambda offer: offer[0])
        why = f"A {WORD[post.unit.piece]} on {NAMES[post.square]} shields your King, which they could capture"
        chosen.append((post, f"{why} next turn about {raid.chance:.0%} of the time."))
        forces.claim(post)
        raid, purse = left, purse - post.travel
    return chosen


def move_king(draft: Draft, style: Style) -> bool:
    state = draft.state
    king = king_of(state.board, state.mover)
    if state.phase == MAIN_2 and state.moved >> king & 1:
        return False
    now = danger(state, draft.settings, style)
    if now <= style.caution:
        return False
    steps = moves(state.board[king], king, occupied(state.board), state.funds)
    risk, square = min(
        ((danger(shifted(state, king, s), draft.settings, style), s) for s in steps), default=(1, king)
    )
    why = f"On {NAMES[square]} the chance of losing your King next turn"
    why += f" falls from about {now:.0%} to {risk:.0%}."
    return risk < now - 0.02 and draft.add(why, "move", NAMES[king], NAMES[square])


def exposure(state: State, settings: Settings, square: int) -> float:
    """What the other side would gain by going after the piece on a square."""
    theirs = their_turn(state, settings)
    forces = Forces(theirs, settings, _USUAL)
    if not forces.distinct_units():
        return 0.0
    raid = capture(forces, settings, square, prizes(theirs, _USUAL, 1 << square)[square], theirs.funds)
    return raid.gain if raid else 0.0


def refuges(state: State, origin: int, verb: str, most: int) -> list[tuple[int, int]]:
    """The few (square, cost) that look safest: hemmed in, at home, and beside the King."""
    piece, taken, king = state.board[origin], occupied(state.board), king_of(state.board, state.mover)
    if verb == "move":
        prices = moves(piece, origin, taken, state.funds)
    else:
        summons = costs.summon_costs(piece, taken ^ 1 << origin).items()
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
    for origin in sorted(pieces, key=lambda square: -VALUE[board[square]]) if style.retreat else ():
        state = draft.state
        if verb == "move" and state.phase == MAIN_2 and state.moved >> origin & 1:
            continue
        now = style.retreat * exposure(state, draft.settings, origin)
        offers = [
            (style.retreat * exposure(shifted(state, origin, square), draft.settings, square) + cost, square)
            for square, cost in (
                refuges(state, origin, verb, style.refuges) if now > VALUE[board[origin]] + 5 else ()
            )
            if cost < now
        ]
        if offers and min(offers)[0] < now:
            square = NAMES[min(offers)[1]]
            why = f"Your {named(board, origin)} is easy to capture, and is safer on {square}."
            draft.add(why, verb, NAMES[origin], square)
