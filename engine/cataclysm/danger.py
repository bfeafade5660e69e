"""Which tiles a character could hit on its next turn, and about how hard.

It is an estimate from public facts: the roll is given, criticals count at their average, new points go
where they are recommended, and nobody reacts or stands in the way. A set of tiles is an int, a bit for each.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from engine.cataclysm import lock_in, stats
from engine.cataclysm.board import Board
from engine.cataclysm.content import Ability
from engine.cataclysm.grid import TILES
from engine.cataclysm.rulebook import Rulebook
from engine.cataclysm.sight import LONGEST, disc, in_sight
from engine.cataclysm.state import ENEMIES, MAX_LEVEL, Battle, Fighter, Turn
from engine.cataclysm.terrain import Terrain


class Threat(NamedTuple):
    damage: int
    cards: tuple[str, ...]
    """By name."""
    tiles: int


class _Attack(NamedTuple):
    ability: Ability
    cost: int
    damage: float


def ordinary_roll(seat: int) -> int:
    return (7 * stats.pray_dice(seat) + 1) // 2


def best_roll(seat: int) -> int:
    return 6 * stats.pray_dice(seat)


def threat_at(board: Board, enemy: int, victim: int, tile: int, roll: int | None = None) -> Threat | None:
    """The worst that one enemy could do to a victim who stood on this tile."""
    found = _threats(board.book, board.battle, enemy, victim, roll or ordinary_roll(enemy))
    return next((threat for threat in found if threat.tiles >> tile & 1), None)


def damage_by_tile(board: Board, victim: int, enemies: tuple[int, ...] = ()) -> tuple[int, ...]:
    """What these enemies, or else all, could deal between them to a victim on each tile."""
    return _damage_by_tile(
        board.book, board.battle, victim, enemies or tuple(board.standing(ENEMIES[victim]))
    )


@lru_cache(maxsize=64)
def _damage_by_tile(book: Rulebook, battle: Battle, victim: int, enemies: tuple[int, ...]) -> tuple[int, ...]:
    totals = [0] * len(TILES)
    for enemy in enemies:
        counted = 0
        for threat in _threats(book, battle, enemy, victim, ordinary_roll(enemy)):
            for tile in _tiles(threat.tiles & ~counted):
                totals[tile] += threat.damage
            counted |= threat.tiles
    return tuple(totals)


@lru_cache(maxsize=256)
def _threats(book: Rulebook, battle: Battle, enemy: int, victim: int, roll: int) -> list[Threat]:
    """Every set of attacks that the roll pays for, hardest first."""
    board = _next_turn(Board(book, battle), enemy)
    me = board.fighters[enemy]
    kit = [(each, stats.cost(book, me, each)) for each in book.kit(me) if not each.trigger]
    luck, inspire, sap = stats.prayer_changes(book, me, roll)
    will = roll + luck + inspire - sap
    for ability, cost in kit:
        if (surge := ability.effect("surge")) and cost <= will and not board.hindrance(enemy, ability):
            will += surge.amount - cost
    attacks = [
        _Attack(each, cost, board.forecast(enemy, each, victim) * stats.luck(me))
        for each, cost in kit
        if each.effect("damage")
    ]
    reach = _Reach(board, enemy, kit)
    found = []
    for count in range(1, len(attacks) + 1):
        for chosen in combinations(attacks, count):
            for damage, spent, helpers in _with_helpers(me, chosen, kit):
                if spent <= will:
                    used = [attack.ability for attack in chosen]
                    names = tuple(each.name for each in (*used, *helpers))
                    found.append(Threat(round(damage), names, reach.of(used, will - spent)))
    return sorted(found, key=lambda threat: (-threat.damage, len(threat.cards)))


def _next_turn(board: Board, seat: int) -> Board:
    """The board once the present turn has ended, and this seat has placed the points of its next."""
    book, battle, fighters = board.book, board.battle, list(board.fighters)
    if battle.phase != "open":
        mover = fighters[battle.mover]
        kept = tuple(each for each in mover.conditions if each.turns > 1)
        fighters[battle.mover] = replace(mover, conditions=kept)
    level = min(MAX_LEVEL, battle.level + board.has_started(seat))
    for name, count in lock_in.recommended_points(book, fighters[seat], seat, level).items():
        fighters[seat] = lock_in.trained(book, fighters[seat], name, count)
    return Board(book, replace(battle, fighters=tuple(fighters), so_far=Turn()))


def _with_helpers(
    me: Fighter, attacks: tuple[_Attack, ...], kit: list[tuple[Ability, int]]
) -> Iterator[tuple[float, int, tuple[Ability, ...]]]:
    """The damage and cost of some attacks: alone, and with Echo or a sure critical."""
    damage, spent = sum(each.damage for each in attacks), sum(each.cost for each in attacks)
    yield damage, spent, ()
    for helper, cost in kit:
        if helper.effect("echo") and len(attacks) > 1:
            yield damage + max(each.ability.power for each in attacks), spent + cost, (helper,)
        elif helper.effect("focus"):
            gain = (1 + stats.critical_percent(me) / 100) / stats.luck(me) - 1
            yield damage + gain * max(each.damage for each in attacks), spent + cost, (helper,)


class _Reach:
    """The tiles that one character can bring attacks to bear on, by moving, blinking, leaping or pulling."""

    def __init__(self, board: Board, seat: int, kit: list[tuple[Ability, int]]) -> None:
        self._terrain, self._origin = board.terrain, board.occupied[seat]
        self._free, self._kit = stats.free_steps(board.book, board.fighters[seat]), kit
        self._known: dict[tuple[int, int, int], int] = {}
        self._known_stands: dict[int, list[int]] = {}

    def of(self, attacks: list[Ability], spare: int) -> int:
        tiles = self._all_of(attacks, spare, 0)
        for closer, cost in self._kit:
            pull, left = closer.effect("pull"), spare if closer in attacks else spare - cost
            if left >= 0 and (pull or closer.effect("leap")):
                others = [each for each in attacks if each is not closer]
                nearer = self._all_of(others, left, pull.amount if pull else closer.reach)
                tiles |= nearer & self._covered(closer.reach, 0, left)
        return tiles

    def _all_of(self, attacks: list[Ability], spare: int, closing: int) -> int:
        tiles = -1
        for each in attacks:
            tiles &= self._covered(min(each.reach + closing, LONGEST), each.radius, spare)
        return tiles

    def _covered(self, reach: int, radius: int, spare: int) -> int:
        if (reach, radius, spare) not in self._known:
            tiles = 0
            for stand in self._stands(spare):
                tiles |= _in_range(self._terrain, stand, reach, radius)
            self._known[reach, radius, spare] = tiles
        return self._known[reach, radius, spare]

    def _stands(self, spare: int) -> list[int]:
        if spare not in self._known_stands:
            tiles = sum(1 << tile for tile in self._walks(spare))
            for ability, cost in self._kit:
                for tile in self._walks(spare - cost) if ability.effect("blink") and cost <= spare else ():
                    tiles |= _in_range(self._terrain, tile, ability.reach, 0)
            self._known_stands[spare] = list(_tiles(tiles))
        return self._known_stands[spare]

    def _walks(self, spare: int) -> dict[int, int]:
        return self._terrain.paths(self._origin, spare + self._free if spare else 0)


def _in_range(terrain: Terrain, origin: int, reach: int, radius: int) -> int:
    return _in_area(terrain, origin, reach, radius) if radius else in_sight(terrain, origin)[reach]


@lru_cache(maxsize=4096)
def _in_area(terrain: Terrain, origin: int, reach: int, radius: int) -> int:
    sight, tiles = in_sight(terrain, origin), 0
    for centre in (origin, *_tiles(sight[reach])):
        tiles |= disc(centre, radius)
    return tiles & sight[LONGEST]


def _tiles(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
