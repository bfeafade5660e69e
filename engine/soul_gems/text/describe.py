"""The position in words."""

from engine.core.contract import player
from engine.core.words import counted
from engine.soul_gems.content.board import COLOURS, KINDS, LETTERS, NAMES, WORD, named, squares_in
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.state import (
    COLOUR,
    KINGS,
    PHASES,
    Guardian,
    State,
)


def describe(state: State, settings: Settings) -> str:
    lines = [headline(state)]
    for colour, guardian in enumerate(state.guardians if state.phase != COLOUR else ()):
        lines += [
            f"{COLOURS[colour]} ({player(state.seat_of(colour))}): {guardian.lp} LP, {guardian.sp} SP.",
            f"  On the board: {army(state, colour)}.",
            f"  Gem: {condition(guardian, settings)}; income {costs.income(guardian, settings)} SP.",
            f"  Holds: {holdings(guardian.souls)}. Captives: {holdings(guardian.captives)}.",
        ]
    board = state.board
    notes = {
        "Damage": [f"{named(board, s)} {hurt} of {settings.health[board[s]]}" for s, hurt in state.damage],
        "Resisted a Soul Steal": [named(board, square) for square in squares_in(state.resisted)],
        "Moved this phase": [named(board, square) for square in squares_in(state.moved)],
        "New, and waiting to fight": [named(board, square) for square in squares_in(state.waiting)],
        "Open to en passant": [named(board, square) for square in squares_in(state.passant)],
        "Tried this turn": list(state.used),
    }
    return "\n".join(lines + [f"{title}: {'; '.join(items)}." for title, items in notes.items() if items])


def headline(state: State) -> str:
    if state.phase == COLOUR:
        return f"Set-up: the board is empty, and {player(state.white_seat)} chooses colours."
    if state.phase == KINGS:
        return f"Set-up: {COLOURS[state.mover]} places a King."
    if state.winner is not None:
        return f"Turn {(state.turn + 1) // 2}: {COLOURS[state.winner]} has won."
    return f"Turn {(state.turn + 1) // 2}: {COLOURS[state.mover]} to play, in {PHASES[state.phase]}."


def army(state: State, colour: int) -> str:
    groups = []
    for piece in LETTERS[colour]:
        squares = [NAMES[square] for square, standing in enumerate(state.board) if standing == piece]
        if squares:
            groups.append(f"{WORD[piece]}{'s' if len(squares) > 1 else ''} {' '.join(squares)}")
    return ", ".join(groups) or "nothing"


def condition(guardian: Guardian, settings: Settings) -> str:
    if guardian.broken:
        return f"broken, {guardian.mends} of {settings.numbers.mends_to_repair} mended"
    return f"whole, {guardian.cracks} of {settings.numbers.cracks_to_break} cracks"


def holdings(pieces: str) -> str:
    counts = [(pieces.count(kind), WORD[kind]) for kind in KINDS if kind in pieces]
    return ", ".join(counted(count, word) for count, word in counts) or "nothing"
