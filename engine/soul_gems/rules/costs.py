"""Prices, chances and earnings."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from itertools import pairwise

from engine.soul_gems.content.board import (
    CAMP,
    HOMES,
    LETTERS,
    RAYS,
    TOUCHING,
    armies,
    distance,
    jump_rings,
    squares_in,
)
from engine.soul_gems.content.odds import chance
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules.state import Guardian, State

MOST_THIEVES, MOST_RECALLERS = 4, 2
"""No more pieces than these raise the chance of stealing an enemy, and a piece of one's own."""
_MOST_TRIES = 5000
"""After this many even the longest shot is as good as certain, and exact odds would be slow to work out."""


def price(sp: int, lp: int) -> str:
    if sp and lp:
        return f"{sp} SP + {lp} LP"
    return f"{sp} SP" if sp else f"{lp} LP" if lp else "free"


@lru_cache(maxsize=4096)
def usual_price(cost: int, sp: int) -> str:
    """The price for a player who holds `sp` and gives no split (SG3)."""
    return price(min(cost, sp), max(0, cost - sp))


@lru_cache(maxsize=1024)
def worth(pieces: str, settings: Settings) -> int:
    """An army total, in which a King counts for nothing (SG2)."""
    return sum(settings.value[piece] for piece in pieces if piece not in "Kk")


@lru_cache(maxsize=256)
def worth_on_board(board: str, colour: int, settings: Settings) -> int:
    return sum(settings.value[piece] * board.count(piece) for piece in LETTERS[colour][1:])


def full_income(guardian: Guardian, settings: Settings) -> int:
    """What the Gem pays while it is whole (SG11)."""
    return settings.numbers.income * (worth(guardian.souls, settings) + worth(guardian.captives, settings))


def income(guardian: Guardian, settings: Settings) -> int:
    return 0 if guardian.broken else full_income(guardian, settings)


def reward(piece: str, settings: Settings) -> int:
    return settings.numbers.capture_reward * settings.value[piece]


def pass_gain(state: State, colour: int, settings: Settings) -> int:
    mine, theirs = state.guardians[colour], state.guardians[1 - colour]
    captives = worth(mine.captives, settings) - worth(theirs.captives, settings)
    return max(settings.numbers.least_pass, worth_on_board(state.board, colour, settings) + captives)


def break_cost(state: State, settings: Settings) -> int:
    return strike_cost(state.me, state.foe, settings)


def strike_cost(striker: Guardian, struck: Guardian, settings: Settings) -> int:
    captives = worth(struck.captives, settings) - worth(striker.captives, settings)
    return max(1, settings.numbers.strike_price + captives)


def least_summon(piece: str, settings: Settings) -> int:
    """The price on a starting square."""
    return settings.value[piece] + settings.numbers.summon_fee


def summon_costs(piece: str, taken: int, settings: Settings) -> dict[int, int]:
    """SG12's price of each camp square, empty or not, cheapest first. It is shared: do not change it."""
    return _summon_costs(piece, HOMES[piece] & ~taken, settings.value[piece] + settings.numbers.summon_fee)


@lru_cache(maxsize=1024)
def _summon_costs(piece: str, vacant: int, least: int) -> dict[int, int]:
    homes = squares_in(vacant)
    costs = [
        (min(abs(square % 8 - home % 8) + abs(square // 8 - home // 8) for home in homes), square)
        for square in squares_in(CAMP[piece.islower()] if homes else 0)
    ]
    return {square: least + steps for steps, square in sorted(costs)}


@lru_cache(maxsize=2048)
def moves(piece: str, origin: int, taken: int, settings: Settings, funds: int = 999) -> Mapping[int, int]:
    """Where a piece can move for at most `funds`, and what each square costs (SG17)."""
    if piece in "Nn":
        jump = settings.numbers.jump_price
        rings = enumerate(jump_rings(origin, taken, funds // jump), 1)
        return {target: jump * jumps for jumps, ring in rings for target in squares_in(ring)}
    costs, value = {}, settings.value[piece]
    for ray in RAYS[piece][origin]:
        cost = value
        for target in ray:
            cost += 1
            if taken >> target & 1 or cost > funds:
                break
            costs[target] = cost
    return costs


def pawn_step(settings: Settings) -> int:
    return settings.numbers.pawn_value + 1


def attack_cost(piece: str, origin: int, target: int, settings: Settings) -> int:
    return settings.numbers.attack_price * settings.value[piece] + distance(piece, origin, target)


def attack_odds(attacker: str, victim: str, settings: Settings, tries: int = 1) -> Fraction:
    return _odds_within(settings.threshold[attacker][victim], victim in "Kk", min(tries, _MOST_TRIES))


@lru_cache(maxsize=2048)
def _odds_within(threshold: int, against_king: bool, tries: int) -> Fraction:
    return 1 - (1 - chance(threshold, against_king)) ** tries


def steal_cost(touching: int, settings: Settings) -> int:
    """From each pool."""
    return max(0, settings.numbers.steal_price - touching)


def steal_threshold(touching: int, settings: Settings, own: bool = False) -> int:
    thieves = 2 * min(touching, MOST_RECALLERS) if own else min(touching, MOST_THIEVES)
    return settings.numbers.steal_chance * thieves


def steal_odds(touching: int, settings: Settings) -> float:
    """Against an enemy."""
    return float(chance(steal_threshold(touching, settings)))


def steal_terms(state: State, target: int, settings: Settings) -> tuple[int, int]:
    """What a Soul Steal costs from each pool, and its threshold (SG18, SG19)."""
    mine = armies(state.board)[state.mover]
    touching = (TOUCHING[target] & mine & ~state.waiting).bit_count()
    return steal_cost(touching, settings), steal_threshold(touching, settings, bool(mine >> target & 1))


def odds_of_each(faces: int, most: int = 3) -> tuple[float, ...]:
    """The chance that none, one and so on of 3d6 show one of `faces` faces. The last is `most` or more."""
    at_least = [odds_of_at_least(needed, faces) for needed in range(most + 1)]
    return tuple(float(these - more) for these, more in pairwise([*at_least, Fraction()]))


@cache
def odds_of_at_least(needed: int, faces: int) -> Fraction:
    """The chance that `needed` or more of 3d6 show one of `faces` faces."""
    each = Fraction(faces, 6)
    ways = enumerate((1, 3, 3, 1))
    return sum((n * each**hits * (1 - each) ** (3 - hits) for hits, n in ways if hits >= needed), Fraction())
