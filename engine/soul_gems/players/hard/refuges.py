"""Which squares are worth the judge's time, for a piece that is to be moved, teleported or summoned."""

from functools import lru_cache

from msgspec import Struct

from engine.soul_gems.content.board import CAMP, EMPTY, HOMES, TOUCHING, armies, coloured, occupied, put
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.players.hard.features import PRIZE, threats_of, truce_left
from engine.soul_gems.players.hard.threats import chance_of
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.state import END, MAIN_2, State

_GAP = 1.5
"""What each square beside a piece counts against it, unless a friend stands there."""
_STAKE, _STAKE_A_POINT = 20, 15
"""The most that the other side is expected to spend on attacking a piece."""
_SNUG = 3
"""A square that is far from a piece's home is tried only if it has no more gaps than this."""


class Refuge(Struct, frozen=True, gc=False, order=True):
    burden: float
    """Its price and its risk."""
    square: int
    price: int
    verb: str


class Risks:
    """What the mover would risk, in SP, by having one more piece on each square of a board."""

    def __init__(self, board: str, mover: int, lp: int, sp: int, truce: bool, settings: Settings) -> None:
        self.lp, self.sp, self.settings = lp, sp, settings
        self.mine, self.threats = armies(board)[mover], threats_of(board, 1 - mover, settings, truce)
        self._known: dict[tuple[str, int], float] = {}

    def gaps(self, square: int) -> int:
        return (TOUCHING[square] & ~self.mine).bit_count()

    def at(self, piece: str, square: int) -> float:
        if (piece, square) not in self._known:
            settings, value = self.settings, self.settings.value[piece]
            stake = min(self.lp + self.sp, _STAKE + _STAKE_A_POINT * value)
            chance = self.threats.thieves(square, piece).chance(self.lp, self.sp, settings)
            for way in self.threats.ways(square, piece):
                chance = max(chance, chance_of(way, stake, settings))
            self._known[piece, square] = chance * PRIZE * value + _GAP * self.gaps(square)
        return self._known[piece, square]

    def entries(self, piece: str, funds: int, gaps: int) -> dict[int, int]:
        """The price of each square near a piece's home, or with few gaps, that it could be summoned to."""
        taken, near = self.threats.taken, costs.least_summon(piece, self.settings) + 1
        return {
            square: price
            for square, price in costs.summon_costs(piece, taken, self.settings).items()
            if price <= funds and not taken >> square & 1 and (price <= near or self.gaps(square) <= gaps)
        }


_risks = lru_cache(maxsize=128)(Risks)


def risks(state: State, settings: Settings, lifted: int | None = None) -> Risks:
    """With the piece on `lifted` off the board."""
    board, foe = state.board if lifted is None else put(state.board, lifted, EMPTY), state.foe
    truce = truce_left(state, 1 - state.mover, settings) > 0
    return _risks(board, state.mover, foe.lp, foe.sp + costs.income(foe, settings), truce, settings)


def their_queens_home(state: State) -> int:
    """While she is in her Gem, where a piece on that square keeps her (SG12)."""
    return HOMES[coloured("Q", 1 - state.mover)] if "Q" in state.foe.souls else 0


def can_move(state: State, origin: int) -> bool:
    return state.phase <= MAIN_2 and not (state.moved | state.resting | state.resisted) >> origin & 1


def refuges(state: State, origin: int, settings: Settings, most: int) -> list[Refuge]:
    """Where a piece could go for at most that price, best first."""
    piece, risk, funds = state.board[origin], risks(state, settings, origin), min(most, state.funds)
    ways: dict[int, tuple[int, str]] = {}
    barred = state.resisted | (state.moved if state.phase == END else 0)
    if not state.me.broken and not barred >> origin & 1:
        ways = {square: (price, "teleport") for square, price in risk.entries(piece, funds, _SNUG).items()}
        ways.pop(origin, None)
    if can_move(state, origin):
        for square, price in costs.moves(piece, origin, occupied(state.board), settings).items():
            is_near = piece not in "Nn" or price == settings.numbers.jump_price
            if price <= funds and (is_near or (CAMP[state.mover] | their_queens_home(state)) >> square & 1):
                ways[square] = price, "move"
    return sorted(Refuge(price + risk.at(piece, s), s, price, verb) for s, (price, verb) in ways.items())
