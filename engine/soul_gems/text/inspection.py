"""Any piece's reach, and either Gem's numbers, for whoever asks."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from engine.core.contract import Subject, player
from engine.core.words import counted, listed
from engine.soul_gems.content.board import (
    BETWEEN,
    COLOURS,
    EMPTY,
    NAMES,
    SIGHT,
    SQUARES,
    TOUCHING,
    WORD,
    armies,
    coloured,
    mask_of,
    named,
    occupied,
    promotes,
    squares_in,
    targets,
)
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.costs import moves
from engine.soul_gems.rules.state import COLOUR, State
from engine.soul_gems.text.describe import condition, holdings

_GEMS = ("white-gem", "black-gem")
_SQUARES_NAMED = 8
_KEY = "On the board, blue prices its moves, red is what it attacks, and gold takes a move first."


class Reach(Struct, frozen=True):
    """What a piece could do with a whole turn and enough to pay."""

    moves: Mapping[int, int]
    """The price of each square."""
    covered: int
    """The empty squares on which it could attack an enemy without moving."""
    attacks: dict[int, int]
    """The price of a try at each enemy that it can attack without moving."""
    after_moving: dict[int, tuple[int, int]]
    """For each other enemy, the cheapest (price of a move and a try, square to attack from)."""
    odds: dict[int, float]
    """Of one try at each enemy in either."""


def reach(state: State, origin: int, settings: Settings) -> Reach:
    board, piece = state.board, state.board[origin]
    taken, enemies = occupied(board), armies(board)[piece.isupper()]
    passant = state.passant if piece.islower() == state.mover else state.stepped_twice
    direct = targets(piece, origin, enemies, taken, passant)
    places, later = moves(piece, origin, taken, settings), dict[int, tuple[int, int]]()
    odds = {target: settings.hit[piece][board[target]] for target in direct}
    for square, fare in places.items():
        fighter = coloured("Q", piece.islower()) if promotes(piece, square) and not settings.waits else piece
        for target in targets(fighter, square, enemies & ~mask_of(direct), taken ^ 1 << origin):
            way = (fare + costs.attack_cost(fighter, square, target, settings), square)
            if way <= later.get(target, way):
                later[target], odds[target] = way, settings.hit[fighter][board[target]]
    covered = mask_of(s for s in squares_in(SIGHT[piece][origin] & ~taken) if not BETWEEN[origin][s] & taken)
    return Reach(
        places,
        covered,
        {target: costs.attack_cost(piece, origin, target, settings) for target in direct},
        later,
        odds,
    )


def piece_square(state: State, key: str) -> int | None:
    square = SQUARES.get(key)
    return None if square is None or state.board[square] == EMPTY else square


def subjects(state: State, settings: Settings) -> list[Subject]:
    board, found = state.board, []
    for colour, army in enumerate(armies(board) if state.phase != COLOUR else ()):
        name = COLOURS[colour]
        for square in sorted(squares_in(army), key=lambda square: -settings.health[board[square]]):
            found.append(Subject(NAMES[square], f"{name} {WORD[board[square]]} {NAMES[square]}", group=name))
        found.append(
            Subject(_GEMS[colour], f"{name} Gem", condition(state.guardians[colour], settings), name)
        )
    return found


def inspect(state: State, key: str, settings: Settings) -> list[str]:
    if key in _GEMS:
        return _gem(state, _GEMS.index(key), settings)
    square = piece_square(state, key)
    return [] if square is None else _piece(state, square, settings)


def _gem(state: State, colour: int, settings: Settings) -> list[str]:
    guardian, other = state.guardians[colour], state.guardians[1 - colour]
    income = costs.income(guardian, settings)
    lines = [
        f"{COLOURS[colour]} ({player(state.seat_of(colour))}) has {guardian.lp} LP and {guardian.sp} SP.",
        f"The Gem is {condition(guardian, settings)}, and pays {income} SP an Upkeep.",
        f"It holds {holdings(guardian.souls)}. Captives: {holdings(guardian.captives)}.",
        f"Passing would gain {costs.pass_gain(state, colour, settings)} LP.",
    ]
    return (
        lines
        if guardian.broken
        else [*lines, f"A strike at it costs {costs.strike_cost(other, guardian, settings)}."]
    )


def _piece(state: State, square: int, settings: Settings) -> list[str]:
    board, piece, own = state.board, state.board[square], reach(state, square, settings)
    enemies = squares_in(armies(board)[piece.isupper()])
    theirs = {origin: reach(state, origin, settings) for origin in enemies}
    opening = f"{COLOURS[piece.islower()]} {named(board, square)}: a hit deals {settings.value[piece]},"
    taken = f" It has taken {hurt}." if (hurt := state.damage_on(square)) else ""
    mine = [(target, target, own) for target in own.odds]
    others = [(origin, square, far) for origin, far in theirs.items() if square in far.odds]
    parts = {
        "Attacks": _attacks(board, mine, False),
        "After a move": _attacks(board, mine, True),
        "Attacked by": _attacks(board, others, False),
        "Attacked after a move by": _attacks(board, others, True),
    }
    lines = [
        f"{opening} and {settings.health[piece]} damage captures it.{taken}",
        *_limits(state, square),
        _moves(own),
    ]
    lines += [f"{title}: {'; '.join(items)}." for title, items in parts.items() if items]
    if piece not in "Kk" and (touching := (TOUCHING[square] & mask_of(enemies)).bit_count()):
        odds = costs.steal_odds(touching, settings)
        lines.append(
            f"Touched by {counted(touching, 'enemy piece')}: a Soul Steal takes it {odds:.0%} of the time."
        )
    return [*lines, _KEY]


def _attacks(board: str, attacks: Iterable[tuple[int, int, Reach]], moving: bool) -> list[str]:
    """Each is (the square of the piece to name, the target, the attacker's reach)."""
    told = []
    for other, target, far in attacks:
        if moving == (target in far.after_moving):
            cost, via = far.after_moving[target] if moving else (far.attacks[target], None)
            way = "" if via is None else f" from {NAMES[via]}"
            told.append(f"{WORD[board[other]]} {NAMES[other]}{way} ({far.odds[target]:.0%}, costs {cost})")
    return told


def _limits(state: State, square: int) -> Iterable[str]:
    limits = (
        (state.resting, "It is new, and cannot move, attack or steal this turn."),
        (state.waiting & ~state.resting, "It is new, and cannot attack or steal this turn."),
        (state.resisted, "A Soul Steal on it failed this turn."),
        (state.moved, "It has moved in this phase."),
    )
    return (text for squares, text in limits if squares >> square & 1)


def _moves(own: Reach) -> str:
    if not own.moves:
        return "It has no square to move to."
    least, most = min(own.moves.values()), max(own.moves.values())
    few = len(own.moves) <= _SQUARES_NAMED
    where = listed((NAMES[s] for s in sorted(own.moves)), "or") if few else f"{len(own.moves)} squares"
    return f"Moves to {where}, for {least}{f' to {most}' if most > least else ''}."
