"""Building an army ahead of need, for matches in which it cannot all be summoned at the last moment."""

from msgspec.structs import replace

from engine.soul_gems.content.board import (
    BETWEEN,
    HOMES,
    NAMES,
    SIGHT,
    TOUCHING,
    WORD,
    armies,
    coloured,
    king_of,
    occupied,
    put,
    shelter,
    squares_in,
)
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.players.defence import exposure
from engine.soul_gems.players.deployment import Deployment
from engine.soul_gems.players.forces import Forces, Post
from engine.soul_gems.players.style import Style
from engine.soul_gems.rules.costs import moves
from engine.soul_gems.rules.state import State

_OUT_OF_PLAY = 12
"""What a square loses if the piece could not get at the other King from it in one move."""


def bears_on_king(state: State, piece: str, square: int, settings: Settings, lifted: int = 0) -> bool:
    """Whether one move from the square gives a line to the other King that only enemies screen."""
    king, mine = king_of(state.board, 1 - state.mover), armies(state.board)[state.mover] & ~lifted
    stands = SIGHT[piece][king]
    return piece in "Nn" or any(
        stands >> stand & 1 and not BETWEEN[stand][king] & mine
        for stand in (square, *moves(piece, square, occupied(state.board) & ~lifted, settings))
    )


def strength(state: State, colour: int, settings: Settings) -> int:
    """The value on the board of all but a colour's pawns and King."""
    return sum(settings.value[kind] * state.board.count(coloured(kind, colour)) for kind in "QRBN")


def develop(forces: Forces, state: State, settings: Settings, style: Style, purse: float) -> list[Deployment]:
    """Claim summons that build the army and the King's shelter. `state` has the summons already planned."""
    chosen: list[Deployment] = []
    while forces.room:
        wants = (_cover, _recruit, _shield) if style.army_first > 0.5 else (_cover, _shield, _recruit)
        found = next(filter(None, (want(forces, state, settings, style, purse) for want in wants)), None)
        if found is None:
            break
        post = found[0]
        forces.claim(post)
        chosen.append(found)
        state, purse = (
            replace(state, board=put(state.board, post.square, post.unit.piece)),
            purse - post.travel,
        )
    return chosen


def _recruit(
    forces: Forces, state: State, settings: Settings, style: Style, purse: float
) -> Deployment | None:
    army = style.army + style.pressure * (not strength(state, 1 - state.mover, settings))
    wanted = min(army, style.growth * ((state.turn + 1) // 2 - round(style.delay)))
    if strength(state, state.mover, settings) >= wanted and (purse < style.plenty or not settings.waits):
        return None
    near = TOUCHING[king_of(state.board, state.mover)]
    spare = style.abandon * max(0, purse - style.plenty)
    offers: list[tuple[float, Post]] = []
    for kind in "QRBN":
        piece = coloured(kind, state.mover)
        for square in squares_in(HOMES[piece] | (near if kind in "RN" else 0)):
            post = forces.summon_post(kind, square)
            if post and post.travel <= purse:
                extra = (
                    post.travel
                    - settings.value[kind]
                    + _OUT_OF_PLAY * (not bears_on_king(state, piece, square, settings))
                )
                offers.append((style.daring * settings.value[kind] + spare - extra, post))
    best, most = None, 0.0
    for merit, post in sorted(offers, key=lambda offer: -offer[0])[:4]:
        if merit > most:
            placed = replace(state, board=put(state.board, post.square, post.unit.piece))
            if (net := merit - style.retreat * exposure(placed, settings, post.square)) > most:
                best, most = post, net
    if best is None:
        return None
    return best, f"A {WORD[best.unit.piece]} on {NAMES[best.square]} builds the army that an assault needs."


def _cover(forces: Forces, state: State, settings: Settings, style: Style, purse: float) -> Deployment | None:
    """A pawn in front of a queen that is new this turn, since their queen would otherwise strike first."""
    queen = coloured("Q", state.mover)
    home = HOMES[queen].bit_length() - 1
    is_new = forces.state.board[home] != queen or state.waiting >> home & 1
    if state.board[home] != queen or not is_new or queen.swapcase() not in state.board:
        return None
    post = forces.summon_post("P", home + (-8 if state.mover else 8))
    if post is None or post.travel > purse:
        return None
    return post, f"A pawn on {NAMES[post.square]} hides your new queen from theirs."


def _shield(
    forces: Forces, state: State, settings: Settings, style: Style, purse: float
) -> Deployment | None:
    king = king_of(state.board, state.mover)
    if (state.turn + 1) // 2 <= round(style.shelter_delay):
        return None
    if (shelter(king) & armies(state.board)[state.mover]).bit_count() + 0.5 > style.shelter:
        return None
    posts = [forces.summon_post("P", square) for square in squares_in(shelter(king))]
    post = min(
        filter(None, posts), key=lambda post: post.travel - (TOUCHING[king] >> post.square & 1), default=None
    )
    if post is None or post.travel > purse:
        return None
    return post, f"A pawn on {NAMES[post.square]} shelters your King before it is needed."
