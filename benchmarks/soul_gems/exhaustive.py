"""The best assault by brute force, and seeded positions on which to hold the search to it.

It shares nothing with the search but the rules, which check and price every candidate.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from random import Random

from engine.soul_gems.content.board import (
    BETWEEN,
    CAMP,
    EMPTY,
    SIGHT,
    armies,
    coloured,
    king_of,
    promotes,
    put,
    shelter,
    squares_in,
)
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.compounds import odds
from engine.soul_gems.rules.compounds.assault import Assault, Attacker, Part, Stage
from engine.soul_gems.rules.costs import moves
from engine.soul_gems.rules.search.offer import offer_for
from engine.soul_gems.rules.state import NOWHERE, UPKEEP, Guardian, State

Way = tuple[Part, str, int]
"""A part, what it fights as, and the least that it can cost to get there."""

_ARMIES = ("QRBN", "QRRB", "QRRN", "QRRBN", "QRBBN", "QRBNN", "QQR", "QQN", "QQRN", "QRRP", "QRRNP")


def siege(seed: str, settings: Settings) -> State:
    """White to play, with an army that may be enough, against a King with a few guards."""
    rng = Random(seed)
    king = rng.choice((56, 63, 60, rng.randrange(32, 64)))
    board, army = put(EMPTY * 64, king, "k"), list(rng.choice(_ARMIES))
    souls = "" if settings.waits or rng.random() < 0.5 else army.pop(rng.randrange(len(army)))
    places = [
        ("p" if rng.random() < 0.8 else rng.choice("nbr"), shelter(king)) for _ in range(rng.randrange(4))
    ]
    places += [(piece, CAMP[0] if rng.random() < 0.6 else -1) for piece in ("K", *army)]
    places += [("P", CAMP[0])] * rng.randrange(3)
    for piece, where in places:
        squares = [s for s in range(56 if piece == "P" else 64) if where >> s & 1 and board[s] == EMPTY]
        board = put(board, rng.choice(squares), piece)
    white = Guardian(20, rng.choice((80, 120, 160, 220, 300, 400)), souls)
    return State(0, UPKEEP, 9, 0, board, (white, Guardian()))


def best_chance(state: State, settings: Settings, target: int) -> float:
    """Over every set of attackers, square, screen, step aside and order of march."""
    return _Exhaustive(state, settings, target).best


class _Exhaustive:
    def __init__(self, state: State, settings: Settings, target: int) -> None:
        self.state, self.settings, self.target, self.best = state, settings, target, 0.0
        self.mine, self.enemies = armies(state.board)[state.mover], armies(state.board)[1 - state.mover]
        self.ways = [list(self._from_board(origin)) for origin in squares_in(self.mine)]
        self.ways += [list(self._from_gem(kind)) for kind in ("" if settings.waits else state.me.souls)]
        self.ceiling = cache(self._ceiling)
        self._attack([target], {}, frozenset(range(len(self.ways))))

    def _from_board(self, origin: int) -> Iterator[Way]:
        piece = self.state.board[origin]
        for square, fare in {origin: 0, **moves(piece, origin, self.enemies, self.settings)}.items():
            fighter = coloured("Q", self.state.mover) if promotes(piece, square) else piece
            yield Part("", origin, square), fighter, fare

    def _from_gem(self, kind: str) -> Iterator[Way]:
        piece, taken = coloured(kind, self.state.mover), self.mine | self.enemies
        for entry, price in costs.summon_costs(piece, taken, self.settings).items():
            if not taken >> entry & 1:
                for square, fare in {entry: 0, **moves(piece, entry, self.enemies, self.settings)}.items():
                    yield Part(kind, entry, square), piece, price + fare

    def _attack(self, victims: list[int], squads: dict[int, Sequence[Way]], free: frozenset[int]) -> None:
        """Give the first victim each squad in turn. The screens that a squad meets become victims."""
        if not victims:
            self._march(squads)
            return
        victim, *later = victims
        able = {n: [w for w in self.ways[n] if SIGHT[w[1]][w[0].square] >> victim & 1] for n in sorted(free)}
        able = {number: ways for number, ways in able.items() if ways}
        needed = self.settings.health[self.state.board[victim]] - self.state.damage_on(victim)
        for size in range(1, 2 if self.settings.unlimited else len(able) + 1):
            for numbers in combinations(able, size):
                values = [self.settings.value[able[number][0][1]] for number in numbers]
                is_short = sum(values) < needed and not self.settings.unlimited
                if is_short or (self.settings.repeats and sum(values) - min(values) >= needed):
                    continue
                for squad in product(*(able[number] for number in numbers)):
                    more = {**squads, victim: squad}
                    screens = self._screens(more)
                    if screens is not None and self._could_win(more):
                        pending = [s for s in dict.fromkeys((*later, *screens)) if s not in more]
                        self._attack(pending, more, free - set(numbers))

    def _screens(self, squads: dict[int, Sequence[Way]]) -> tuple[int, ...] | None:
        """The enemies on the lines of attack; None if the attackers stand in each other's way."""
        squares = lines = 0
        for victim, squad in squads.items():
            for part, _, _ in squad:
                if squares >> part.square & 1:
                    return None
                squares, lines = squares | 1 << part.square, lines | BETWEEN[part.square][victim]
        walls = squares | 1 << self.target | 1 << king_of(self.state.board, 1 - self.state.mover)
        return None if lines & walls else squares_in(lines & self.enemies)

    def _could_win(self, squads: dict[int, Sequence[Way]], extra: int = 0) -> bool:
        """More attackers, steps aside and detours only cost more, so this never drops the best."""
        travel = extra + sum(fare for squad in squads.values() for _, _, fare in squad)
        stages = tuple(
            (
                victim,
                *sorted(
                    (piece, costs.attack_cost(piece, part.square, victim, self.settings))
                    for part, piece, _ in squad
                ),
            )
            for victim, squad in squads.items()
        )
        chances, least = self.ceiling(stages)
        spare = self.state.funds - travel - least
        return spare >= 0 and chances[min(spare, len(chances) - 1)] > self.best + 1e-9

    def _ceiling(
        self, squads: tuple[tuple[int, *tuple[tuple[str, int], ...]], ...]
    ) -> tuple[list[float], int]:
        stages = []
        for victim, *squad in squads:
            letter = self.state.board[victim]
            needed = self.settings.health[letter] - self.state.damage_on(victim)
            attackers = [
                Attacker(0, cost, self.settings.value[piece], self.settings.hit[piece][letter])
                for piece, cost in squad
            ]
            attackers.sort(key=lambda attacker: (-attacker.damage, attacker.cost))
            hits = -(-needed // attackers[0].damage) if self.settings.unlimited else 1
            stages.append(Stage(victim, needed, True, tuple(attackers * hits)))
        assault = Assault(self.state, 0, tuple(stages))
        return odds.chances(assault, self.state.funds, self.settings), assault.least_cost

    def _march(self, squads: dict[int, Sequence[Way]]) -> None:
        parts, crossed = [], 0
        for victim, squad in squads.items():
            for part, piece, _ in squad:
                parts.append(
                    Part(part.summoned, part.start, part.square, NOWHERE if victim == self.target else victim)
                )
                path = 0 if piece in "Nn" else BETWEEN[part.start][part.square]
                crossed |= path | BETWEEN[part.square][victim] | 1 << part.square
        starts = {part.start for part in parts}
        blockers = [square for square in squares_in(crossed & self.mine) if square not in starts]
        for steps in product(*(self._steps_aside(blocker, crossed) for blocker in blockers)):
            extra = sum(fare for _, _, fare in steps)
            for order in self._orders([*parts, *(part for part, _, _ in steps)]):
                if not self._could_win(squads, extra):
                    break
                offer = offer_for(self.state, self.target, order, self.settings)
                if offer and offer.captures:
                    self.best = max(self.best, offer.chance)

    def _steps_aside(self, start: int, crossed: int) -> list[Way]:
        fares = moves(self.state.board[start], start, self.enemies, self.settings)
        squares = sorted((square for square in fares if not crossed >> square & 1), key=fares.__getitem__)
        return [(Part("", start, square, aside=True), "", fares[square]) for square in squares]

    def _orders(self, parts: list[Part]) -> Iterator[list[Part]]:
        def extend(done: list[Part], left: list[Part], taken: int) -> Iterator[list[Part]]:
            if not left:
                yield done
            for part in left:
                jumps = (part.summoned or self.state.board[part.start]) in "Nn"
                route = (0 if jumps else BETWEEN[part.start][part.square]) | 1 << part.square
                if not route & taken & ~(1 << part.start):
                    rest = [other for other in left if other is not part]
                    yield from extend([*done, part], rest, taken & ~(1 << part.start) | 1 << part.square)

        return extend([], parts, self.mine | sum({1 << part.start for part in parts}))
