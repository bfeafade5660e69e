"""Sending pieces to their posts, and the pawns' small jobs: blocking and running."""

from engine.soul_gems.content.board import (
    CAMP,
    EMPTY,
    LETTERS,
    NAMES,
    WORD,
    armies,
    king_of,
    named,
    promotes,
    squares_in,
    steps_to_promote,
)
from engine.soul_gems.players.captures import Capture, posts_of
from engine.soul_gems.players.draft import Draft
from engine.soul_gems.players.forces import Forces, Post
from engine.soul_gems.rules.state import MAIN_1, NOWHERE, State

Deployment = tuple[Post, str]
"""A post, and the reason for taking it."""

_A_FILE = 0x0101010101010101


def deployments_for(state: State, raid: Capture) -> list[Deployment]:
    aim = f"{'helps to steal' if raid.steal else 'goes after'} the {named(state.board, raid.target)}"
    aim += f": about {raid.chance:.0%} to take it this turn."
    return [(post, f"A {WORD[post.unit.piece]} on {NAMES[post.square]} {aim}") for post in posts_of(raid)]


def summon_for(draft: Draft, deployments: list[Deployment]) -> None:
    for post, why in deployments:
        if post.entry != NOWHERE:
            draft.add(why, "summon", post.unit.piece.upper(), NAMES[post.entry])


def march(draft: Draft, deployments: list[Deployment]) -> None:
    for post, why in sorted(deployments, key=lambda deployment: deployment[0].place):
        origin = post.unit.origin if post.entry == NOWHERE else post.entry
        if origin != post.square:
            crown = ("Q",) if promotes(draft.state.board[origin], post.square) else ()
            draft.add(why, "move", NAMES[origin], NAMES[post.square], *crown)


def dispatch(draft: Draft, deployments: list[Deployment]) -> None:
    summon_for(draft, deployments)
    march(draft, deployments)


def blocks(forces: Forces, doomed: set[int]) -> list[Deployment]:
    """Summons in front of pawns that would promote next turn."""
    board, deployments = forces.state.board, []
    for square in squares_in(forces.enemies):
        pawn = board[square]
        if pawn in "Pp" and steps_to_promote(pawn, square) <= 2 and square not in doomed:
            post = forces.blocking_post(square + (8 if pawn == "P" else -8))
            if post:
                forces.claim(post)
                why = f"It stops the pawn on {NAMES[square]}, which could promote next turn."
                deployments.append((post, why))
    return deployments


def runners(forces: Forces, wanted: int) -> list[Deployment]:
    """Pawns summoned to the fourth rank of open files, from where they promote next turn."""
    state, deployments = forces.state, list[Deployment]()
    king, pawn = king_of(state.board, 1 - state.mover), LETTERS[state.mover][-1]
    wanted -= state.board[32:40].count(pawn) if state.mover else state.board[24:32].count(pawn)
    for file in sorted(range(8), key=lambda file: -abs(file - king % 8)):
        if len(deployments) < wanted and not _A_FILE << file & CAMP[1 - state.mover] & forces.taken:
            square = file + (32 if state.mover else 24)
            if post := forces.summon_post("P", square):
                forces.claim(post)
                why = f"The file is open, so a pawn on {NAMES[square]} can promote next turn."
                deployments.append((post, why))
    return deployments


def advance(draft: Draft, kept: int, phase: int) -> None:
    """Step each pawn that has a clear run, unless it stands on or would enter a `kept` square."""
    mover = draft.state.mover
    pawn, step = LETTERS[mover][-1], -8 if mover else 8
    for origin in squares_in(armies(draft.state.board)[mover]):
        state, target = draft.state, origin + step
        if state.board[origin] != pawn or steps_to_promote(pawn, origin) > 4:
            continue
        if (phase == MAIN_1 and state.moved >> origin & 1) or kept & (1 << origin | 1 << target):
            continue
        if all(state.board[square] == EMPTY for square in range(target, -1 if mover else 64, step)):
            if promotes(pawn, target):
                why = "The pawn becomes a queen, and a new pawn joins your Gem."
                draft.add(why, "move", NAMES[origin], NAMES[target], "Q")
            else:
                why = f"Nothing stands between the pawn on {NAMES[origin]} and promotion."
                draft.add(why, "move", NAMES[origin], NAMES[target])
