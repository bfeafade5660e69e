"""Where the mover's pieces, on the board or in the Gem, can be brought this turn."""

from functools import lru_cache

from msgspec import Struct

from engine.soul_gems.content.board import (
    BETWEEN,
    CAMP,
    FIRST_STEPS,
    HOMES,
    KINDS,
    RAYS,
    SIGHT,
    TOUCHING,
    armies,
    coloured,
    king_of,
    mask_of,
    promotes,
    shelter,
    squares_in,
)
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.players.style import Style
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.costs import moves
from engine.soul_gems.rules.search.offer import Offer
from engine.soul_gems.rules.search.roles import stands
from engine.soul_gems.rules.state import MAIN_1, NOWHERE, UPKEEP, State, summons_left

_NEVER = 1e9
_MOST_SCREENS = 2


class Unit(Struct, frozen=True, gc=False):
    piece: str
    """What it fights as: a pawn about to promote is a queen."""
    origin: int
    """NOWHERE while it is in the Gem."""
    reach: dict[int, int]
    """From the board: the price of each square that it can stand on."""
    burden: float
    armed: bool = True
    """It may attack or steal this turn."""


class Post(Struct, frozen=True, gc=False):
    """A square for a unit to act from, and the way there."""

    unit: Unit
    square: int
    entry: int
    """Where it is summoned, or NOWHERE."""
    travel: int
    route: int
    """The squares that must be empty while it moves."""
    effort: float
    place: int
    """Its place in the order of march. A piece may stop on the route of one that has gone before."""
    line: int = 0
    """The squares that must be empty when it attacks."""
    screens: int = 0
    """The enemies that must be captured to open its line."""


@lru_cache(maxsize=4096)
def _entries(piece: str, vacant: int, square: int, settings: Settings) -> tuple[tuple[int, int, int], ...]:
    """The cheapest few (price, summoning square, path) by which a piece gets from the Gem to a square."""
    prices = costs.summon_costs(piece, ~vacant, settings)
    ways = [(square, 0, 0)]
    if piece in "Nn":
        jump = settings.numbers.jump_price
        for near in squares_in(FIRST_STEPS[piece][square]):
            ways.append((near, jump, 0))
            ways += [(far, 2 * jump, 1 << near) for far in squares_in(FIRST_STEPS[piece][near] ^ 1 << square)]
    else:
        ways += [
            (start, settings.value[piece] + ray.index(square) + 1, BETWEEN[start][square])
            for start in prices
            for ray in RAYS[piece][start]
            if square in ray
        ]
    found = [
        (prices[start] + fare, start, path | 1 << start) for start, fare, path in ways if start in prices
    ]
    return tuple(sorted(found)[:10])


class Forces:
    """The mover's free units. Squares that a plan has claimed are kept from later plans."""

    def __init__(self, state: State, settings: Settings, style: Style, moving: bool = True) -> None:
        self.state, self.settings = state, settings
        sides = armies(state.board)
        self.enemies, self.taken = sides[1 - state.mover], sides[0] | sides[1]
        self.clear = 0
        """Routes and lines of attack, on which nothing more may be summoned."""
        self.lines = 0
        """Lines of attack, on which nothing more may stop."""
        self.claims = 0
        self.room = summons_left(state, settings)
        """How many more may be summoned."""
        self.rests = settings.rests
        self.units: list[Unit] = []
        moving = moving and state.phase <= MAIN_1
        for origin in squares_in(sides[state.mover] & ~(state.spent | state.resisted)):
            piece = state.board[origin]
            free = moving and not (state.moved | state.resting) >> origin & 1 and piece not in "Kk"
            reach = dict(moves(piece, origin, self.taken, settings)) if free else {}
            if reach and promotes(piece, next(iter(reach))) and not settings.waits:
                self.units.append(Unit(coloured("Q", state.mover), origin, reach, 0))
            else:
                reach = {} if reach and promotes(piece, next(iter(reach))) else reach
                self.units.append(
                    Unit(piece, origin, reach | {origin: 0}, 0, not state.waiting >> origin & 1)
                )
        if moving and state.phase == UPKEEP and not state.me.broken and self.room:
            for kind in KINDS:
                burden = settings.value[kind] * style.reluctance
                unit = Unit(coloured(kind, state.mover), NOWHERE, {}, burden, not settings.waits)
                self.units += [unit] * state.me.souls.count(kind)

    def hold_shelter(self) -> None:
        """Pawns that shelter the King fight only from where they stand."""
        self.hold(shelter(king_of(self.state.board, self.state.mover)), "Pp")

    def hold(self, squares: int, pieces: str) -> None:
        for unit in self.units:
            if unit.piece in pieces and unit.origin != NOWHERE and squares >> unit.origin & 1:
                unit.reach.clear()
                unit.reach[unit.origin] = 0

    def fork(self) -> "Forces":
        other = object.__new__(Forces)
        vars(other).update(vars(self))
        other.units = self.units.copy()
        return other

    def claim(self, post: Post) -> None:
        self.units.remove(post.unit)
        self.taken |= 1 << post.square | (1 << post.entry if post.entry != NOWHERE else 0)
        self.clear |= post.route | post.line
        self.lines |= post.line
        self.claims += 1
        self.room -= post.entry != NOWHERE
        if not self.room:
            self.units = [unit for unit in self.units if unit.origin != NOWHERE]

    def reserve(self, offer: Offer) -> None:
        """Keep an assault's pieces and squares from other plans."""
        busy = mask_of(part.start for part in offer.parts)
        if not offer.parts:
            busy = mask_of(attacker.square for attacker in offer.assault.stages[-1].attackers)
        self.units = [unit for unit in self.units if unit.origin == NOWHERE or not busy >> unit.origin & 1]
        for part in (part for part in offer.parts if part.summoned):
            self.units.remove(
                next(u for u in self.units if (u.origin, u.piece.upper()) == (NOWHERE, part.summoned))
            )
            self.room -= 1
        self.clear |= offer.squares | busy
        self.lines |= offer.squares | busy

    def distinct_units(self) -> list[Unit]:
        """One of each that can fight this turn."""
        units = [unit for unit in self.units if unit.armed]
        return [unit for index, unit in enumerate(units) if not index or unit is not units[index - 1]]

    def attack_post(
        self, unit: Unit, target: int, gone: int = 0, removable: int = 0, barred: int = 0
    ) -> Post | None:
        """The unit's best square for attacking a target, looking through the pieces in `gone`.

        Its line may also cross `removable` enemies, at a penalty. It does not stand on `barred`.
        """
        board, piece, origin = self.state.board, unit.piece, unit.origin
        tries = 1 / self.settings.hit[piece][board[target]]
        beside = origin // 8 == target // 8 and abs(origin - target) == 1
        if beside and piece in "Pp" and self.state.passant >> target & 1:
            effort = costs.attack_cost(piece, origin, target, self.settings) * tries
            return Post(unit, origin, NOWHERE, 0, 0, effort, self.claims)
        if len(unit.reach) == 1 and not SIGHT[piece][next(iter(unit.reach))] >> target & 1:
            return None
        solid = self.taken & ~gone & ~(1 << origin if origin != NOWHERE else 0)
        best, least = None, _NEVER
        for square, line, cost in stands(piece, target, self.settings):
            if (origin != NOWHERE and square not in unit.reach) or barred >> square & 1:
                continue
            effort, screens = cost * tries + unit.burden, line & solid
            if screens:
                if screens & ~removable or screens.bit_count() > _MOST_SCREENS:
                    continue
                effort += sum(20 + 15 * self.settings.value[board[screen]] for screen in squares_in(screens))
            if effort < least and (way := self._way(unit, square)) and effort + way[0] < least:
                least = effort + way[0]
                best = Post(unit, square, way[1], way[0], way[2], least, self.claims, line, screens)
        return best

    def touch_post(self, unit: Unit, target: int) -> Post | None:
        """The unit's cheapest square beside a target."""
        best = None
        for square in squares_in(TOUCHING[target]):
            if unit.origin != NOWHERE and square not in unit.reach:
                continue
            way = self._way(unit, square)
            if way and (best is None or way[0] < best.travel):
                best = Post(unit, square, way[1], way[0], way[2], way[0] + unit.burden, self.claims)
        return best

    def summon_post(self, kind: str, square: int) -> Post | None:
        """A summon straight onto a square."""
        piece = coloured(kind, self.state.mover)
        unit = next((unit for unit in self.units if unit.origin == NOWHERE and unit.piece == piece), None)
        cost = costs.summon_costs(piece, self.taken, self.settings).get(square)
        if unit is None or cost is None or (self.taken | self.clear) >> square & 1:
            return None
        return Post(unit, square, square, cost, 0, cost + unit.burden, self.claims)

    def blocking_post(self, square: int) -> Post | None:
        """A summon of the least piece that can stand in the way on a square."""
        return next(filter(None, (self.summon_post(kind, square) for kind in "PNB")), None)

    def _way(self, unit: Unit, square: int) -> tuple[int, int, int] | None:
        """As (price, summoning square, path)."""
        origin, taken = unit.origin, self.taken
        if square == origin:
            return (0, NOWHERE, 0) if square in unit.reach else None
        if (taken | self.lines) >> square & 1:
            return None
        if origin != NOWHERE:
            path = 0 if unit.piece in "Nn" else BETWEEN[origin][square]
            return (unit.reach[square], NOWHERE, path) if square in unit.reach and not path & taken else None
        if unit.piece in "Pp" and not _PAWN_RANGE[unit.piece] >> square & 1:
            return None
        for way in _entries(unit.piece, HOMES[unit.piece] & ~taken, square, self.settings):
            if not way[2] & taken and not self.clear >> way[1] & 1 and (way[1] == square or not self.rests):
                return way
        return None


_PAWN_RANGE = {"P": CAMP[0] | CAMP[0] << 8, "p": CAMP[1] | CAMP[1] >> 8}
