"""The best assault on one piece, by branch and bound.

A squad is a set of pieces that deal enough damage. The likeliest squads are tried first, and their pieces are
given roles one by one. A role whose line crosses an enemy calls for a squad to capture that screen. A branch
is dropped once it could not beat the best assault so far, even if each piece left had its cheapest role.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from engine.soul_gems.content.board import squares_in
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules.search.chances import all_land, enough_land
from engine.soul_gems.rules.search.march import order_of_march
from engine.soul_gems.rules.search.offer import Offer, offer_for
from engine.soul_gems.rules.search.roles import Role, Roles, fighters
from engine.soul_gems.rules.state import BATTLE, NOWHERE, State, summons_left

_STAKE = 1500
"""This much effort halves an assault's merit, so that of two that are about as likely the cheaper wins."""
_MARGIN, _KING_MARGIN = 0.002, 0.02
"""How much more merit a branch must promise."""
_WORK = 2000
"""The search stops after trying this many roles, which bounds its time."""
_POLISH = 300
"""Or this many after it finds a likely assault, and twice as many after any other."""
_LIKELY = 0.9
_ALLOWANCES = (60, 250, _WORK)
_ORDERING, _PRICING = 4, 20
"""The work of putting roles in order, and of having the rules check and price them."""
_MOST_PAWNS = 2
"""That can attack one piece, en passant aside, where one is enough."""
_MOST_SQUADS = 150
_MOST_GATHERED = 5000
"""Squads begun in one search. Where many weak pieces face a stout King, millions could lead nowhere."""
_MOST_SPARE = 4
"""Where a piece attacks only once: the most that join a squad beyond those that are enough."""


class _Recruit(Struct, frozen=True, gc=False):
    """A fighter with its roles against one victim."""

    bit: int
    """Its place among the fighters, as a set."""
    roles: Sequence[Role]
    ideal: Role
    """No worse than any of them."""
    gates: int


_Squad = tuple[_Recruit, ...]


@lru_cache(maxsize=1024)
def best_assault(state: State, settings: Settings, target: int) -> Offer | None:
    """The likeliest way for the mover to capture a piece this turn, by summons, moves and attacks."""
    needed = settings.health[state.board[target]] - state.damage_on(target)
    too_little = settings.numbers.attack_price * needed
    if state.phase > BATTLE or state.funds <= too_little or state.resisted >> target & 1:
        return None
    if not settings.unlimited and _strength(state, settings) < needed:
        return None
    return _Search(state, settings, target).run()


def _strength(state: State, settings: Settings) -> int:
    """No less than the damage that the mover could deal to one piece."""
    pieces = pawns = 0
    for fighter in fighters(state, settings):
        if fighter.piece not in "Pp":
            pieces += settings.value[fighter.piece]
        elif not settings.waits and fighter.origin // 8 == (1 if state.mover else 6):
            pieces += max(settings.value["Q"], settings.value["P"])
        else:
            pawns += 1
    return pieces + min(pawns, _MOST_PAWNS) * settings.value["P"]


def _ideal(roles: Sequence[Role]) -> Role:
    """With the cheapest tries, and so little travel that it costs no more than any if they all hit."""
    tries = min(role.tries for role in roles)
    travel = min(role.travel + (role.tries[0][0] - tries[0][0]) * len(tries) for role in roles)
    return replace(roles[0], tries=tries, travel=travel, effort=min(role.effort for role in roles))


class _Search:
    def __init__(self, state: State, settings: Settings, target: int) -> None:
        self.state, self.settings, self.target = state, settings, target
        self.funds = state.funds
        self.roles, self.fighters = Roles(state, settings, target), fighters(state, settings)
        self.in_gem = sum(1 << n for n, fighter in enumerate(self.fighters) if fighter.origin == NOWHERE)
        self.margin = _KING_MARGIN if state.board[target] in "Kk" else _MARGIN
        self.best: Offer | None = None
        self.bar = 0.0
        """The merit to beat."""
        self.work, self.limit, self.end = 0, 0, _WORK
        self.gathered = 0
        self._recruits: dict[int, list[_Recruit]] = {}
        self._squads: dict[tuple[int, int], list[_Squad]] = {}
        self._priced: set[tuple[object, ...]] = set()

    def run(self) -> Offer | None:
        """Each squad gets a glance before any gets more, or one that is stuck could take all the work."""
        squads = self._squads_for(self.target, 0)
        for allowance in _ALLOWANCES:
            unfinished = []
            for squad in squads:
                self.limit = min(self.end, self.work + allowance)
                self._try(squad, (), (), 0)
                if self.work > self.end:
                    return self.best
                if self.work > self.limit:
                    unfinished.append(squad)
            squads = unfinished
        return self.best

    def _capture(self, victim: int, placed: tuple[Role, ...], left: _Squad, used: int) -> None:
        """Try each squad for a victim, from the fighters that are not `used`."""
        for squad in self._squads_for(victim, used):
            if self.work > self.limit:
                return
            self._try(squad, placed, left, used)

    def _try(self, squad: _Squad, placed: tuple[Role, ...], left: _Squad, used: int) -> None:
        self.work += 1
        if self._merit([*placed, *(recruit.ideal for recruit in squad + left)]) > self.bar:
            self._place(placed, squad + left, used | sum(recruit.bit for recruit in squad))

    def _place(self, placed: tuple[Role, ...], left: _Squad, used: int) -> None:
        """Clear a screen if there is one, and otherwise give the next recruit a role."""
        squares = lines = still = routes = entries = victims = 0
        for role in placed:
            squares |= 1 << role.square
            lines |= role.line
            still |= 0 if role.route else 1 << role.square
            routes |= role.route
            entries |= role.summoned << role.start
            victims |= 1 << role.victim
        for recruit in left:
            victims |= 1 << recruit.ideal.victim
        if screens := lines & self.roles.enemies & ~victims:
            self._capture(squares_in(screens)[0], placed, left, used)
            return
        if not left:
            self._price(placed)
            return
        others = [*placed, *(recruit.ideal for recruit in left[1:])]
        # Two of a kind from the Gem could swap roles, so the later one takes the worse.
        first = left[0].ideal
        twins = [r.rank for r in placed if r.summoned and (r.piece, r.victim) == (first.piece, first.victim)]
        floor, reached = max(twins) if twins and first.summoned else 0, 0
        for role in left[0].roles:
            closed = squares | lines | (0 if role.route else routes)
            if closed >> role.square & 1 or role.line & squares or role.route & still:
                continue
            if role.summoned and (
                role.rank < floor or entries >> role.start & 1 or reached >> role.square & 1
            ):
                continue
            reached |= 1 << role.square
            self.work += 1
            if self.work > self.limit:
                return
            if self._merit([*others, role]) > self.bar:
                self._place((*placed, role), left[1:], used)

    def _merit(self, roles: Sequence[Role]) -> float:
        purse, effort, tries = self.funds, 0.0, list[tuple[int, float]]()
        for role in roles:
            purse -= role.travel
            effort += role.effort
            tries += role.tries
        if self.settings.repeats:
            return all_land(tries, purse) / (1 + effort / _STAKE)
        blows: dict[int, list[tuple[int, float]]] = {}
        for role in roles:
            blows.setdefault(role.victim, []).append((self.settings.value[role.piece], role.tries[0][1]))
        needs = {victim: self.roles.needed(victim) for victim in blows}
        if purse <= self.settings.numbers.attack_price * sum(needs.values()):
            return 0
        return prod(enough_land(blows[victim], needs[victim]) for victim in blows) / (1 + effort / _STAKE)

    def _price(self, placed: tuple[Role, ...]) -> None:
        self.work += _ORDERING
        parts = order_of_march(self.roles, placed, self.target)
        if parts is None:
            return
        asides = frozenset(part for part in parts if part.aside)
        alike = (asides, sum(role.travel for role in placed), *sorted(role.tries for role in placed))
        if alike in self._priced:
            return
        self.work += _PRICING
        offer = offer_for(self.state, self.target, parts, self.settings)
        if offer is None or not offer.captures:
            return
        self._priced.add(alike)
        effort = offer.assault.travel + sum(role.effort - role.travel for role in placed)
        merit = offer.chance / (1 + effort / _STAKE)
        if self.best is None or merit > self.bar - self.margin:
            self.best, self.bar = offer, merit + self.margin
            self.end = min(_WORK, self.work + (_POLISH if offer.chance > _LIKELY else 2 * _POLISH))

    def _squads_for(self, victim: int, used: int) -> list[_Squad]:
        """The likeliest first. In each, those with the fewest roles come first, as they are soonest stuck."""
        if (victim, used) not in self._squads:
            free = [recruit for recruit in self._recruits_for(victim) if not recruit.bit & used]
            room = summons_left(self.state, self.settings) - (used & self.in_gem).bit_count()
            spare = 0 if self.settings.repeats else _MOST_SPARE if victim == self.target else 1
            squads = list(
                islice(self._gather(free, (), self.roles.needed(victim), room, spare), _MOST_SQUADS)
            )
            self.work += len(squads)
            squads.sort(key=self._promise, reverse=True)
            self._squads[victim, used] = [tuple(sorted(s, key=lambda each: len(each.roles))) for s in squads]
        return self._squads[victim, used]

    def _promise(self, squad: _Squad) -> float:
        rank = sum(recruit.roles[0].rank for recruit in squad)
        return self._merit([recruit.ideal for recruit in squad]) / rank

    def _recruits_for(self, victim: int) -> list[_Recruit]:
        """The hardest hitters first."""
        if victim not in self._recruits:
            found = []
            for number, fighter in enumerate(self.fighters):
                if roles := self.roles.of(fighter, victim):
                    found.append(
                        _Recruit(1 << number, roles, _ideal(roles), sum({role.gate for role in roles}))
                    )
            self._recruits[victim] = sorted(
                found, key=lambda recruit: -self.settings.value[recruit.ideal.piece]
            )
        return self._recruits[victim]

    def _gather(
        self, free: Sequence[_Recruit], squad: _Squad, needed: int, room: int, spare: int
    ) -> Iterator[_Squad]:
        """The squads that add to this one. `room` is for summons, and `spare` for more than are enough."""
        self.gathered += 1
        if needed <= 0:
            yield squad
            spare -= 1
        damage = [self.settings.value[recruit.ideal.piece] * len(recruit.ideal.tries) for recruit in free]
        gates = 0
        for recruit in squad:
            gates |= recruit.gates
        for place, recruit in enumerate(free if spare >= 0 else ()):
            if sum(damage[place:]) < needed or self.gathered > _MOST_GATHERED:
                return
            is_new = bool(recruit.bit & self.in_gem)
            is_twin = place > 0 and recruit.roles is free[place - 1].roles
            twins = sum(other.roles is recruit.roles for other in squad)
            fits = (gates | recruit.gates).bit_count() > len(squad) and recruit.gates.bit_count() > twins
            if fits and not is_twin and is_new <= room:
                yield from self._gather(
                    free[place + 1 :], (*squad, recruit), needed - damage[place], room - is_new, spare
                )
