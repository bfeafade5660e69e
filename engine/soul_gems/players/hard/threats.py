"""What the pieces on the board could capture in one turn, estimated fast enough to ask of every position.

The estimates take a typical price for each move, and overlook pieces that step aside or get in each other's
way. What `hard` plays is checked by the rules.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil, prod

from msgspec import Struct

from engine.soul_gems.content.board import (
    BETWEEN,
    EVERYWHERE,
    KNIGHT_DISTANCE,
    RAYS,
    SIGHT,
    TOUCHING,
    armies,
    coloured,
    king_of,
    mask_of,
    squares_in,
    squares_of,
)
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.search.chances import all_land

_INNER_RANKS = EVERYWHERE >> 16 << 8
_TYPICAL_JUMPS, _TYPICAL_SLIDE, _TYPICAL_RANGE = 3, 3, 2
_THIEF_FARE = 5
"""A piece comes to help a Soul Steal if that costs less than this for each point of the victim's value."""
_STEPS = ((0, 1), (1, 0), (1, 1), (-1, 1), (0, -1), (-1, 0), (-1, -1), (1, -1))
_LINES = tuple(
    tuple(
        mask_of(ray)
        for across, up in _STEPS
        for ray in RAYS["Q"][square]
        if (ray[0] % 8 - square % 8, ray[0] // 8 - square // 8) == (across, up)
    )
    for square in range(64)
)
"""The lines that lead to each square."""


class Fighter(Struct, frozen=True, gc=False):
    piece: str
    origin: int
    reach: int
    """The squares that it can stand on."""
    fare: int
    """What a move usually costs it."""
    price: int
    """And an attack."""


class Blow(Struct, frozen=True, gc=False):
    fighter: Fighter
    victim: int
    stands: int
    """The squares that it could attack from."""
    tries: tuple[tuple[int, float], ...]
    """The price and the odds of each hit that it must land."""

    @property
    def travel(self) -> int:
        return 0 if self.stands >> self.fighter.origin & 1 else self.fighter.fare

    @property
    def effort(self) -> float:
        """What its attacks cost on average."""
        return sum(price / odds for price, odds in self.tries)


Way = tuple[Blow, ...]
"""The blows that capture a piece, with those that clear screens."""


class Thieves(Struct, frozen=True, gc=False):
    count: int
    travel: int

    def chance(self, lp: int, sp: int, settings: Settings) -> float:
        each = costs.steal_cost(self.count, settings)
        can_pay = lp >= each and sp >= each + self.travel
        return _steal_odds(self.count, settings) if self.count and can_pay else 0


_steal_odds = lru_cache(maxsize=64)(costs.steal_odds)


def chance_of(way: Way, funds: int, settings: Settings) -> float:
    tries: tuple[tuple[int, float], ...] = ()
    for blow in way:
        tries += blow.tries
        funds -= blow.travel
    return _landing(tries, funds, settings.repeats)


@lru_cache(maxsize=4096)
def _landing(tries: tuple[tuple[int, float], ...], purse: int, repeats: bool) -> float:
    if repeats:
        return all_land(tries, purse)
    return prod(odds for _, odds in tries) if sum(price for price, _ in tries) <= purse else 0


def sight(piece: str, square: int, taken: int) -> int:
    """The squares that a piece attacks, up to and including whatever stands in its way."""
    seen = SIGHT[piece][square]
    return _unblocked(seen, square, taken & seen) if piece in "QRBqrb" else seen


@lru_cache(maxsize=8192)
def _unblocked(seen: int, square: int, taken: int) -> int:
    between = BETWEEN[square]
    return sum(1 << other for other in squares_in(seen) if not between[other] & taken)


@lru_cache(maxsize=4096)
def _fighter(piece: str, origin: int, free: int, settings: Settings) -> Fighter:
    value, numbers = settings.value[piece], settings.numbers
    if piece in "Nn":
        fare, distance = _TYPICAL_JUMPS * numbers.jump_price, KNIGHT_DISTANCE
    else:
        fare, distance = (value + 1, 1) if piece in "KkPp" else (value + _TYPICAL_SLIDE, _TYPICAL_RANGE)
    return Fighter(piece, origin, free | 1 << origin, fare, numbers.attack_price * value + distance)


def _free_squares(piece: str, origin: int, taken: int) -> int:
    """Where a piece could move. A knight that can move at all is taken to reach every empty square."""
    if piece in "Pp":
        free = 0
        for square in RAYS[piece][origin][0]:
            if taken >> square & 1:
                break
            free |= 1 << square
        return free & _INNER_RANKS
    free = sight(piece, origin, taken) & ~taken
    return EVERYWHERE & ~taken if free and piece in "Nn" else free


class Threats:
    """One colour's, but for its `idle` pieces. Those that are `fixed` fight only from where they stand."""

    def __init__(self, board: str, colour: int, settings: Settings, idle: int = 0, fixed: int = 0) -> None:
        self.board, self.settings = board, settings
        sides = armies(board)
        self.king = king_of(board, 1 - colour)
        self.taken, self.prey = sides[0] | sides[1], sides[1 - colour] ^ 1 << self.king
        self.fighters = [
            _fighter(piece, o, 0 if fixed >> o & 1 else _free_squares(piece, o, self.taken), settings)
            for piece in coloured("QRKBNP", colour)
            for o in squares_in(squares_of(board, piece) & ~idle)
        ]
        self._able: dict[str, list[Fighter]] = {}

    def ways(self, square: int, victim: str) -> Iterator[Way]:
        """How one piece could capture a victim on a square, if need be after another has cleared a screen."""
        for fighter in self._able_against(victim):
            lines = sight(fighter.piece.swapcase(), square, self.taken)
            if stands := lines & fighter.reach:
                yield (self._blow(fighter, square, victim, stands),)
            elif fighter.piece in "QRBqrb" and victim not in "Pp":
                for screen in squares_in(lines & self.prey):
                    stands = sight(fighter.piece, square, self.taken ^ 1 << screen) & fighter.reach
                    if stands and (sweep := self._sweep(screen, (fighter,))):
                        yield sweep, self._blow(fighter, square, victim, stands)

    def thieves(self, square: int, victim: str) -> Thieves:
        ring, most = TOUCHING[square], _THIEF_FARE * self.settings.value[victim]
        beside, room, fares = 0, 0, []
        for fighter in self.fighters:
            if ring & fighter.reach:
                if ring >> fighter.origin & 1:
                    beside += 1
                elif fighter.fare < most:
                    room |= ring & fighter.reach
                    fares.append(fighter.fare)
        fares = sorted(fares)[: max(0, min(room.bit_count(), costs.MOST_THIEVES - beside))]
        return Thieves(beside + len(fares), sum(fares))

    def on_king(self, needed: int) -> tuple[int, Way]:
        """The damage that one squad could deal, and its blows; none, if the whole army is too weak."""
        value, king, victim = self.settings.value, self.king, self.board[self.king]
        spare = [fighter for fighter in self.fighters if fighter.piece not in "Pp"]
        if not self.settings.unlimited and sum(value[fighter.piece] for fighter in spare) < needed:
            return 0, ()
        rays = [line & sight("Q", king, self.taken) for line in _LINES[king]]
        lines = rays + [1 << square for square in squares_in(SIGHT["N"][king])]
        stands = {fighter: fighter.reach & SIGHT[fighter.piece][king] for fighter in spare}
        blows, damage = list[Blow](), 0

        def join(fighter: Fighter, line: int, squares: int) -> int:
            lines.remove(line)
            blows.append(self._blow(fighter, king, victim, squares, needed))
            return value[fighter.piece] * len(blows[-1].tries)

        for place, fighter in enumerate(spare, 1):
            if damage < needed and (open_ := [line for line in lines if line & stands[fighter]]):
                wanted = [sum(value[f.piece] for f in spare[place:] if stands[f] & line) for line in open_]
                line = open_[wanted.index(min(wanted))]
                damage += join(fighter, line, line & stands[fighter])
        for fighter in spare:
            busy = [blow.fighter for blow in blows]
            if damage >= needed or fighter in busy or fighter.piece not in "QRBqrb":
                continue
            for ray, whole in zip(rays, _LINES[king], strict=True):
                if ray in lines and (screen := ray & self.prey):
                    squares = whole & sight("Q", king, self.taken ^ screen) & stands[fighter]
                    if squares and (sweep := self._sweep(screen.bit_length() - 1, (*busy, fighter))):
                        blows.append(sweep)
                        damage += join(fighter, ray, squares)
                        break
        return damage, tuple(blows)

    def queen_lines(self, squares: int) -> int:
        """The most lines that the queens could take up on one of the squares. A guard closes only one."""
        reach = 0
        for fighter in self.fighters:
            reach |= fighter.reach if fighter.piece in "Qq" else 0
        stands = ((square, sight("Q", square, self.taken) & reach) for square in squares_in(squares))
        return max((sum(bool(line & some) for line in _LINES[square]) for square, some in stands), default=0)

    def wounds(self) -> Iterator[Way]:
        """Each piece's blow at the King."""
        for fighter in self.fighters:
            stands = sight(fighter.piece, self.king, self.taken) & fighter.reach
            if stands and fighter.piece not in "Pp":
                yield (self._blow(fighter, self.king, self.board[self.king], stands),)

    def _able_against(self, victim: str) -> list[Fighter]:
        """Those that need no help to capture it."""
        if victim not in self._able:
            value, again = self.settings.value, self.settings.unlimited
            self._able[victim] = [
                f for f in self.fighters if value[f.piece] >= value[victim] or (again and f.piece not in "Pp")
            ]
        return self._able[victim]

    def _sweep(self, screen: int, busy: Sequence[Fighter]) -> Blow | None:
        """The cheapest capture of a screen."""
        victim = self.board[screen]
        blows = [
            self._blow(fighter, screen, victim, stands)
            for fighter in self._able_against(victim)
            if (stands := sight(fighter.piece.swapcase(), screen, self.taken) & fighter.reach)
            and fighter not in busy
        ]
        return min(blows, key=lambda blow: blow.travel + blow.effort, default=None)

    def _blow(self, fighter: Fighter, square: int, victim: str, stands: int, needed: int = 0) -> Blow:
        settings = self.settings
        tries = ((fighter.price, settings.hit[fighter.piece][victim]),)
        if settings.unlimited:
            hits = ceil((needed or settings.value[victim]) / settings.value[fighter.piece])
            return Blow(fighter, square, stands, tries * hits)
        return Blow(fighter, square, stands, tries)
