"""Each way in which one of the mover's pieces could attack an enemy this turn.

A role looks through whatever could be got out of the way: enemies that could be captured first, and the
mover's own pieces that could step aside.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil
from operator import attrgetter

from msgspec import Struct

from engine.soul_gems.content.board import (
    BETWEEN,
    CAMP,
    KINDS,
    SIGHT,
    TOUCHING,
    armies,
    coloured,
    king_of,
    mask_of,
    promotes,
    shelter,
    squares_in,
    targets,
)
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.costs import moves
from engine.soul_gems.rules.state import MAIN_1, NOWHERE, UPKEEP, State, summons_left

_LONGEST_WAIT = 30
"""A pawn hits the King once in 90 tries, but is far likelier than that suggests to do so within a purse."""
_LOST_UPKEEPS = 2
"""Whose income a piece is thought to lose by leaving the Gem."""
_EXPOSURE = 25
"""For moving the King, or a pawn that shelters it."""
_ENTRIES = 2
_ALIKE = 6
"""The most roles kept for a piece in the Gem along one line to its victim."""


class Fighter(Struct, frozen=True, gc=False):
    piece: str
    origin: int
    """NOWHERE while it is in the Gem."""


class Role(Struct, frozen=True, gc=False):
    piece: str
    """What it fights as: a pawn that promotes is a queen."""
    summoned: bool
    start: int
    square: int
    victim: int
    travel: int
    route: int
    """The squares that must be empty when it moves, its last included."""
    line: int
    """The squares that must be empty when it attacks."""
    gate: int
    """The square, as a set, by which its attack comes in. No two attacks on one victim can share it."""
    tries: tuple[tuple[int, float], ...]
    """The (cost, odds) of each hit that it must land."""
    effort: float
    """What it is expected to cost, in points and in what it gives up."""
    rank: float
    """The same, with a guess at the cost of clearing its way."""


@lru_cache(maxsize=4096)
def stands(piece: str, victim: int, settings: Settings) -> tuple[tuple[int, int, int], ...]:
    """Every (square, line to the victim, price of an attack) from which the piece attacks it."""
    return tuple(
        (square, BETWEEN[square][victim], costs.attack_cost(piece, square, victim, settings))
        for square in range(64)
        if SIGHT[piece][square] >> victim & 1
    )


def fighters(state: State, settings: Settings) -> list[Fighter]:
    """The mover's pieces that may attack this turn, on the board and in the Gem."""
    board, ready = state.board, armies(state.board)[state.mover] & ~state.unable_to_attack
    found = [Fighter(board[origin], origin) for origin in squares_in(ready)]
    if state.phase == UPKEEP and not (settings.waits or state.me.broken):
        for kind in KINDS:
            count = min(state.me.souls.count(kind), summons_left(state, settings))
            found += [Fighter(coloured(kind, state.mover), NOWHERE)] * count
    return found


class Roles:
    """The roles in one position, worked out as they are asked for."""

    def __init__(self, state: State, settings: Settings, target: int) -> None:
        self.state, self.settings = state, settings
        board, sides = state.board, armies(state.board)
        self.taken, self.enemies = sides[0] | sides[1], sides[1 - state.mover]
        held = state.moved | state.resting | state.resisted
        self.loose = sides[state.mover] & ~held if state.phase <= MAIN_1 else 0
        """The mover's pieces that could move before Battle."""
        self.fixed = self.taken & ~self.loose
        king = king_of(board, state.mover)
        self._guards = 1 << king | mask_of(s for s in squares_in(shelter(king)) if board[s] in "Pp")
        lasting = state.resisted | 1 << target | 1 << king_of(board, 1 - state.mover)
        self._walls = self.fixed & ~(self.enemies & ~lasting)
        self._found: dict[tuple[Fighter, int], list[Role]] = {}
        self._exits: dict[int, int] = {}
        self._entries: dict[tuple[str, int], list[tuple[int, int]]] = {}

    def needed(self, victim: int) -> int:
        """The damage that captures it."""
        return self.settings.health[self.state.board[victim]] - self.state.damage_on(victim)

    def of(self, fighter: Fighter, victim: int) -> Sequence[Role]:
        """The most promising first."""
        if (fighter, victim) not in self._found:
            kept, alike = [], Counter[tuple[int, int]]()
            for role in sorted(self._all(fighter, victim), key=attrgetter("rank")):
                alike[kind := (role.gate, role.line & self.enemies)] += 1
                if alike[kind] <= _ALIKE or not role.summoned:
                    kept.append(role)
            self._found[fighter, victim] = kept
        return self._found[fighter, victim]

    def _all(self, fighter: Fighter, victim: int) -> Iterator[Role]:
        piece, origin = fighter.piece, fighter.origin
        if origin == NOWHERE:
            for square, line, cost in stands(piece, victim, self.settings):
                if not (line & self._walls or self.taken >> square & 1):
                    for travel, entry in self.ways_in(piece, square):
                        yield from self._role(piece, True, entry, square, victim, travel, cost)
            return
        if targets(piece, origin, 1 << victim, self._walls, self.state.passant):
            cost = costs.attack_cost(piece, origin, victim, self.settings)
            yield from self._role(piece, False, origin, origin, victim, 0, cost)
        for square, fare in (
            moves(piece, origin, self.fixed, self.settings).items() if self.loose >> origin & 1 else ()
        ):
            fights_as = piece
            if promotes(piece, square):
                if self.settings.waits:
                    continue
                fights_as = coloured("Q", self.state.mover)
            if SIGHT[fights_as][square] >> victim & 1 and not BETWEEN[square][victim] & self._walls:
                cost = costs.attack_cost(fights_as, square, victim, self.settings)
                yield from self._role(fights_as, False, origin, square, victim, fare, cost)

    def ways_in(self, piece: str, square: int) -> list[tuple[int, int]]:
        """The cheapest few (price, summoning square) that bring a piece from the Gem to a square."""
        if (piece, square) not in self._entries:
            prices, fares = costs.summon_costs(piece, self.taken, self.settings), {square: 0}
            if piece not in "Pp":
                fares |= moves(piece, square, self.taken, self.settings)
            elif not CAMP[self.state.mover] >> square & 1:
                fares[square + (8 if self.state.mover else -8)] = costs.pawn_step(self.settings)
            ways = [
                (prices[entry] + fare, entry)
                for entry, fare in fares.items()
                if entry in prices and not self.taken >> entry & 1
            ]
            self._entries[piece, square] = sorted(ways)[:_ENTRIES]
        return self._entries[piece, square]

    def _role(
        self, piece: str, summoned: bool, start: int, square: int, victim: int, travel: int, cost: int
    ) -> Iterator[Role]:
        """The role, unless it is too dear or a piece in its way has nowhere to go."""
        hits = ceil(self.needed(victim) / self.settings.value[piece]) if self.settings.unlimited else 1
        if travel + hits * cost > self.state.funds:
            return
        line, path = BETWEEN[square][victim], 0 if piece in "Nn" else BETWEEN[start][square]
        route = 0 if square == start else path | 1 << square
        clearing = 0
        for blocker in squares_in((line | route) & self.taken & ~(1 << start)):
            if self.enemies >> blocker & 1:
                clearing += 20 + 15 * self.settings.value[self.state.board[blocker]]
            elif self._exits_of(blocker) & ~(line | route | 1 << square):
                clearing += 6
            else:
                return
        odds = self.settings.hit[piece][self.state.board[victim]]
        effort = travel + hits * cost * (min(_LONGEST_WAIT, 1 / odds) if self.settings.repeats else 1)
        if summoned:
            effort += _LOST_UPKEEPS * self.settings.numbers.income * self.settings.value[piece]
        elif route and self._guards >> start & 1:
            effort += _EXPOSURE
        gate = line & TOUCHING[victim] or 1 << square
        tries = ((cost, odds),) * hits
        yield Role(
            piece,
            summoned,
            start,
            square,
            victim,
            travel,
            route,
            line,
            gate,
            tries,
            effort,
            effort + clearing,
        )

    def _exits_of(self, square: int) -> int:
        """Where a piece could step aside to."""
        if square not in self._exits:
            self._exits[square] = mask_of(moves(self.state.board[square], square, self.fixed, self.settings))
        return self._exits[square]
