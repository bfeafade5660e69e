"""Which tiles a character could hit on its next turn, and about how hard.

It is an estimate from public facts: the roll is given, criticals count at their average, new cards and points
are the recommended ones, and nobody reacts or stands in the way. It does not depend on where the victim is
now, so a tile's figure is the same once the victim is there. A set of tiles is an int, a bit for each.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, combinations
from operator import or_
from typing import NamedTuple

from msgspec.structs import replace

from engine.cataclysm.content.grid import BESIDE, TILES
from engine.cataclysm.content.schema import Ability
from engine.cataclysm.content.settings import Settings
from engine.cataclysm.content.terrain import LEVELS, Terrain
from engine.cataclysm.rules import lock_in, stats
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.danger.sight import LONGEST, by_level, disc, in_sight
from engine.cataclysm.rules.state import ENEMIES, MAX_LEVEL, Battle, Fighter, Turn

_Kit = list[tuple[Ability, int]]
"""Abilities with their costs."""


class Threat(NamedTuple):
    damage: int
    cards: tuple[Ability, ...]
    tiles: int


class _Footing(NamedTuple):
    """All that a tile does to a hit on whoever stands there."""

    height: int
    flanking: int
    shelter: int


def ordinary_roll(seat: int) -> int:
    return (7 * stats.pray_dice(seat) + 1) // 2


def best_roll(seat: int) -> int:
    return 6 * stats.pray_dice(seat)


def threat_at(board: Board, enemy: int, victim: int, tile: int, roll: int | None = None) -> Threat | None:
    """The hardest set of attacks that one enemy could make on a victim who stood on this tile."""
    found = _threats(board.settings, board.battle, enemy, victim, roll or ordinary_roll(enemy))
    return next((threat for threat in found if threat.tiles >> tile & 1), None)


def damage_by_tile(board: Board, victim: int, enemies: tuple[int, ...] = ()) -> tuple[int, ...]:
    """What these enemies, or else all, could deal between them to a victim on each tile."""
    return _damage_by_tile(
        board.settings, board.battle, victim, enemies or tuple(board.standing(ENEMIES[victim]))
    )


@lru_cache(maxsize=64)
def _damage_by_tile(
    settings: Settings, battle: Battle, victim: int, enemies: tuple[int, ...]
) -> tuple[int, ...]:
    totals = [0] * len(TILES)
    for enemy in enemies:
        for threat in _threats(settings, battle, enemy, victim, ordinary_roll(enemy)):
            for tile in _tiles(threat.tiles):
                totals[tile] += threat.damage
    return tuple(totals)


@lru_cache(maxsize=256)
def _threats(settings: Settings, battle: Battle, enemy: int, victim: int, roll: int) -> list[Threat]:
    """The sets of attacks that the roll pays for, each with the tiles on which it is the hardest."""
    board = _next_turn(Board(settings, battle), enemy)
    me, target = board.fighters[enemy], board.fighters[victim]
    kit = [(each, stats.cost(settings, me, each)) for each in settings.kit(me) if not each.trigger]
    reach, footings = _Reach(board, enemy, kit), _footings(board, enemy, victim)

    @cache
    def hit(card: str, rise: int, footing: _Footing) -> float:
        blow = stats.damage_dealt(settings, me, settings.abilities[card], target, rise, footing.flanking)
        return stats.damage_taken(settings, target, blow, footing.shelter) * stats.luck(me)

    found = []
    for attacks, helper, spare in _spendings(kit, _will(board, enemy, kit, roll)):
        cards = (*attacks, helper) if helper else attacks
        for height, tiles in reach.of(attacks, spare):
            for footing, alike in footings.items():
                if tiles & alike:
                    rise = 0 if height is None else height - footing.height
                    hits = [hit(each.id, rise, footing) for each in attacks]
                    damage = sum(hits) + (_help(me, helper, attacks, hits) if helper else 0)
                    found.append(Threat(round(damage), cards, tiles & alike))
    hardest, counted = [], 0
    for threat in sorted(found, key=lambda threat: (-threat.damage, len(threat.cards))):
        if tiles := threat.tiles & ~counted:
            hardest.append(threat._replace(tiles=tiles))
            counted |= tiles
    return hardest


def next_level(board: Board, seat: int) -> int:
    """The level at which a seat will next lock in."""
    return min(MAX_LEVEL, board.battle.level + board.has_started(seat))


def cards_to_choose(board: Board, seat: int) -> int:
    """How many cards a seat may lock in before it next acts, in open slots and by a swap."""
    level = next_level(board, seat)
    return stats.slots_at(seat, level) - len(board.fighters[seat].loadout) + stats.swaps_at(seat, level)


def after_this_turn(board: Board) -> Board:
    """The board without the lasting effects that end with the present turn."""
    battle, fighters = board.battle, list(board.fighters)
    if battle.phase != "open":
        mover = fighters[battle.mover]
        kept = tuple(each for each in mover.conditions if each.turns > 1)
        fighters[battle.mover] = replace(mover, conditions=kept)
    return Board(board.settings, replace(battle, fighters=tuple(fighters), so_far=Turn()))


def _next_turn(board: Board, seat: int) -> Board:
    """The board once the present turn has ended, and this seat has taken its next recommendation."""
    settings, level, later = board.settings, next_level(board, seat), after_this_turn(board)
    me = later.fighters[seat]
    me = replace(me, loadout=(*me.loadout, *lock_in.recommended_cards(settings, me, seat, level)))
    for name, count in lock_in.recommended_points(settings, me, seat, level).items():
        me = lock_in.trained(settings, me, name, count)
    later.fighters[seat] = me
    return later


def _footings(board: Board, enemy: int, victim: int) -> dict[_Footing, int]:
    """The tiles, grouped so that one hit does the same on all of a group."""
    settings, fighters, heights = board.settings, board.fighters, board.terrain.heights
    company = {tile for each in fighters if each.hp for tile in BESIDE[each.tile]}
    groups = defaultdict[_Footing, int](int)
    for height, tiles in enumerate(by_level(board.terrain)):
        groups[_Footing(height, 0, 0)] = tiles & ~sum(1 << tile for tile in company)
    for tile in filter(board.terrain.can_stand, company):
        flanking, shelter = (
            stats.flanking(settings, fighters, enemy, tile),
            stats.shelter(settings, fighters, victim, tile),
        )
        groups[_Footing(heights[tile], flanking, shelter)] |= 1 << tile
    return groups


def _will(board: Board, seat: int, kit: _Kit, roll: int) -> int:
    luck, inspire, sap = stats.prayer_changes(board.settings, board.fighters[seat], roll)
    will = roll + luck + inspire - sap
    for ability, cost in kit:
        if (surge := ability.effect("surge")) and cost <= will and not board.hindrance(seat, ability):
            will += surge.amount - cost
    return will


def _spendings(kit: _Kit, will: int) -> Iterator[tuple[tuple[Ability, ...], Ability | None, int]]:
    """Each set of attacks that the Will pays for, alone and with Echo or a sure critical, and the rest."""
    attacks = [(each, cost) for each, cost in kit if each.effect("damage")]
    for count in range(1, len(attacks) + 1):
        helpers = [
            (each, cost) for each, cost in kit if each.effect("focus") or (each.effect("echo") and count > 1)
        ]
        for chosen in combinations(attacks, count):
            spare = will - sum(cost for _, cost in chosen)
            for helper, cost in ((None, 0), *helpers):
                if cost <= spare:
                    yield tuple(each for each, _ in chosen), helper, spare - cost


def _help(me: Fighter, helper: Ability, attacks: tuple[Ability, ...], hits: list[float]) -> float:
    if helper.effect("echo"):
        return max(each.power for each in attacks)
    return max(hits) * ((1 + stats.critical_percent(me) / 100) / stats.luck(me) - 1)


class _Reach:
    """The tiles that one character can bring attacks to bear on, by moving, blinking, leaping or pulling."""

    def __init__(self, board: Board, seat: int, kit: _Kit) -> None:
        self._terrain, self._origin = board.terrain, board.occupied[seat]
        self._free, self._kit = stats.free_steps(board.settings, board.fighters[seat]), kit
        self._known: dict[tuple[int, int, int], list[int]] = {}
        self._known_stands: dict[int, list[int]] = {}

    def of(self, attacks: tuple[Ability, ...], spare: int) -> Iterator[tuple[int | None, int]]:
        """Heights, each with the tiles that all the attacks reach from that high or higher.

        A leap or a pull is taken to leave the two level, wherever they were, and its height is None.
        """
        for height in LEVELS:
            yield height, self._all_of(attacks, spare, 0, height)
        for closer, cost in self._kit:
            pull, left = closer.effect("pull"), spare if closer in attacks else spare - cost
            others = tuple(each for each in attacks if each is not closer)
            if left >= 0 and others and (pull or closer.effect("leap")):
                nearer = self._all_of(others, left, pull.amount if pull else closer.reach, 0)
                yield None, nearer & self._covered(closer.reach, 0, left)[0]

    def _all_of(self, attacks: tuple[Ability, ...], spare: int, closing: int, height: int) -> int:
        tiles = -1
        for each in attacks:
            tiles &= self._covered(min(each.reach + closing, LONGEST), each.radius, spare)[height]
        return tiles

    def _covered(self, reach: int, radius: int, spare: int) -> list[int]:
        """For each height, the tiles in range of somewhere that it can stand that high or higher."""
        if (reach, radius, spare) not in self._known:
            tiles = [0 for _ in LEVELS]
            for stand in self._stands(spare):
                tiles[self._terrain.heights[stand]] |= _in_range(self._terrain, stand, reach, radius)
            self._known[reach, radius, spare] = list(accumulate(reversed(tiles), or_))[::-1]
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
