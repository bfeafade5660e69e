"""Prices, chances and earnings."""

from fractions import Fraction
from functools import cache, lru_cache

from engine.soul_gems.content.board import (
    CAMP,
    HOMES,
    TOUCHING,
    VALUE,
    armies,
    distance,
    squares_in,
    worth,
    worth_on_board,
)
from engine.soul_gems.rules.state import KING_HEALTH, Guardian, State

SUMMON_FEE = 5
REPAIR_LP = 10
CONVERT_SP = 5
LEAST_PASS = 10
REWARD = 5
PAWN_STEP = 2


def price(sp: int, lp: int) -> str:
    if sp and lp:
        return f"{sp} SP + {lp} LP"
    return f"{sp} SP" if sp else f"{lp} LP" if lp else "free"


@lru_cache(maxsize=4096)
def usual_price(cost: int, sp: int) -> str:
    """The price for a player who holds `sp` and gives no split (SG3)."""
    return price(min(cost, sp), max(0, cost - sp))


def income(guardian: Guardian) -> int:
    return 0 if guardian.broken else 2 * (worth(guardian.souls) + worth(guardian.captives))


def pass_gain(state: State, colour: int) -> int:
    mine, theirs = state.guardians[colour], state.guardians[1 - colour]
    total = worth_on_board(state.board, colour) - worth(theirs.captives) + worth(mine.captives)
    return max(LEAST_PASS, total)


def break_cost(state: State) -> int:
    return strike_cost(state.me, state.foe)


def strike_cost(striker: Guardian, struck: Guardian) -> int:
    return max(1, 20 + worth(struck.captives) - worth(striker.captives))


def summon_costs(piece: str, taken: int) -> dict[int, int]:
    """SG12's price of each camp square, empty or not, cheapest first. It is shared: do not change it."""
    return _summon_costs(piece, HOMES[piece] & ~taken)


@cache
def _summon_costs(piece: str, vacant: int) -> dict[int, int]:
    homes = squares_in(vacant)
    costs = [
        (min(abs(square % 8 - home % 8) + abs(square // 8 - home // 8) for home in homes), square)
        for square in squares_in(CAMP[piece.islower()] if homes else 0)
    ]
    return {square: VALUE[piece] + SUMMON_FEE + steps for steps, square in sorted(costs)}


def attack_cost(piece: str, origin: int, target: int) -> int:
    return 2 * VALUE[piece] + distance(piece, origin, target)


def health(piece: str) -> int:
    return KING_HEALTH if piece in "Kk" else VALUE[piece]


def attack_threshold(attacker: str, victim: str) -> int:
    return 10 * VALUE[attacker] if victim in "Kk" else 20 + 10 * (VALUE[attacker] - VALUE[victim])


@cache
def chance(threshold: int, against_king: bool = False) -> Fraction:
    """SG22 and SG24: the dice read 10 to 99, or the first shows a 10."""
    low_enough = min(90, max(0, threshold - 9))
    return Fraction(low_enough, 90) if against_king else Fraction(low_enough + 10, 100)


@lru_cache(maxsize=2048)
def attack_odds(attacker: str, victim: str, tries: int = 1) -> Fraction:
    return 1 - (1 - chance(attack_threshold(attacker, victim), victim in "Kk")) ** tries


HIT = {piece: {victim: float(attack_odds(piece, victim)) for victim in VALUE} for piece in VALUE}
"""The odds of one attack, by attacker and victim."""


def steal_terms(state: State, target: int) -> tuple[int, int]:
    """What a Soul Steal costs from each pool, and its threshold (SG18, SG19)."""
    mine = armies(state.board)[state.mover]
    touching = (TOUCHING[target] & mine & ~state.waiting).bit_count()
    return 8 - touching, 40 * min(touching, 2) if mine >> target & 1 else 20 * min(touching, 4)


@cache
def odds_of_at_least(needed: int, faces: int) -> Fraction:
    """The chance that `needed` or more of 3d6 show one of `faces` faces."""
    each = Fraction(faces, 6)
    ways = enumerate((1, 3, 3, 1))
    return sum((n * each**hits * (1 - each) ** (3 - hits) for hits, n in ways if hits >= needed), Fraction())
