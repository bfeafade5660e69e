"""Planning the rest of a turn: where to stand, and what to spend Will on before and after getting there."""

from collections.abc import Collection
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from msgspec.structs import replace

from engine.cataclysm.content.grid import DISTANCE, NAMES, around
from engine.cataclysm.content.schema import HOSTILE, Ability, Effect
from engine.cataclysm.content.terrain import FAR, LEVELS, Terrain
from engine.cataclysm.players.common import cast_words
from engine.cataclysm.players.expected_damage import HORIZON
from engine.cataclysm.players.valuation import Valuation
from engine.cataclysm.rules import stats
from engine.cataclysm.rules.board import Board
from engine.core.contract import Words

_COVER = 2
"""The Will that it takes, roughly, to step round something that blocks sight."""
_WORTHWHILE = 0.5
_STEP = 0.3
"""How many levels a point of Will spent on walking is worth to an enemy."""
_ROUNDING = 1e-9


class Style(NamedTuple):
    caution: float = 0.3
    """How much the damage that a tile invites counts against it."""
    ambition: float = 0.3
    """How much next turn's prospects count for it."""
    haste: float = 0.5
    """The cost of each step that is still to be walked to the enemy."""
    cover: int = _COVER
    """How much farther off a tile counts for being out of sight."""
    quarry: int | None = None
    """An enemy to single out."""


class Use(NamedTuple):
    worth: float
    aim: int


class Plan(NamedTuple):
    score: float
    tile: int
    travel: Words
    """How to get to the tile; empty to stay."""
    chosen: int
    """A bit for each of the planner's abilities that is to be used, or kept ready."""


class _Duel(NamedTuple):
    """How the planner and one enemy bear on each other, wherever the planner ends its turn."""

    enemy: int
    walk: bytes
    inward: bytes
    outward: bytes
    theirs: list[float]
    """By the planner's height: how much each point of the enemy's damage counts against it."""
    mine: list[float]
    """And how much each point of its own counts for it."""


_USELESS = Use(0.0, 0)


class Planner:
    def __init__(self, board: Board, seat: int, style: Style) -> None:
        self.board, self.seat, self.style = board, seat, style
        self.me, self.worth = board.fighters[seat], Valuation(board, seat)
        if style.quarry in self.worth.weights:
            self.worth.weights[style.quarry] *= 2
        self.others = [tile for tile in board.occupied if tile != self.me.tile]
        kit = [each for each in board.settings.kit(self.me) if each.id not in self.me.used]
        self.abilities = [each for each in kit if not _only_travels(each)]
        self.costs = [self._net_cost(ability) for ability in self.abilities]
        self._travellers = [
            (each, cost) for each, cost in board.ready(self.me, False) if _moves_someone(each)
        ]
        self._shoves = [_shove(each) if board.settings.height_percent else None for each in self.abilities]
        self._uses = [self._possible_uses(ability) for ability in self.abilities]
        self._uses_by_height = {board.terrain.heights[self.me.tile]: self._uses}
        self._unseating = {enemy: self.worth.of_unseating(enemy) for enemy in self.worth.enemies}
        self._spending: dict[tuple[float, ...], list[tuple[float, int, int]]] = {}
        self._ceilings: dict[tuple[int, int], tuple[float, ...]] = {}
        self._duels = [self._duel(enemy) for enemy in self.worth.enemies]
        self.here = self._uses_from(self.me.tile, self._seen_from(self.me.tile))

    def _net_cost(self, ability: Ability) -> int:
        cost, surge = stats.cost(self.board.settings, self.me, ability), ability.effect("surge")
        return cost - surge.amount if surge and cost <= self.me.will else cost

    def _possible_uses(self, ability: Ability, height: int | None = None) -> list[Use]:
        """Its worth on each character that it is meant for, best first, whether or not they are in reach."""
        if ability.trigger:
            return [Use(self.worth.of_reserve(ability), self.seat)]
        if ability.target == "self":
            barred = ability.effect("bleed") and self.board.hindrance(self.seat, ability)
            return [] if barred else [Use(self.worth.of(ability, self.seat), self.seat)]
        board, uses = self.board, []
        for target in board.candidates(self.seat, ability):
            rise = None if height is None else height - board.terrain.heights[board.occupied[target]]
            uses.append(Use(self.worth.of(ability, target, rise), target))
        return sorted(uses, reverse=True)

    def _uses_at(self, height: int) -> list[list[Use]]:
        if height not in self._uses_by_height:
            self._uses_by_height[height] = [
                self._possible_uses(ability, height) if ability.power and ability.target in HOSTILE else uses
                for ability, uses in zip(self.abilities, self._uses, strict=True)
            ]
        return self._uses_by_height[height]

    def _with_fall(self, use: Use, origin: int, shove: Effect) -> Use:
        board, at = self.board, self.board.occupied[use.aim]
        to = board.slide(at, origin, shove.amount, 1 if shove.kind == "push" else -1)[-1]
        return Use(use.worth + board.rise(at, to) * self._unseating[use.aim], use.aim)

    def _seen_from(self, tile: int) -> dict[int, int]:
        """The Reach needed for each character that can be seen."""
        terrain, seen = self.board.terrain, {self.seat: 0}
        for other, at in enumerate(self.board.occupied):
            near = at >= 0 and other != self.seat and DISTANCE[tile][at] <= 10
            if near and not terrain.blockers(tile, at, self.others):
                seen[other] = terrain.reach_needed(tile, at)
        return seen

    def _uses_from(self, tile: int, seen: dict[int, int]) -> list[Use]:
        best, possible = [], self._uses_at(self.board.terrain.heights[tile])
        for ability, uses, shove in zip(self.abilities, possible, self._shoves, strict=True):
            if ability.target == "area":
                best.append(self._best_centre(tile, ability, [use for use in uses if use.aim in seen]))
                continue
            within = [use for use in uses if seen.get(use.aim, HORIZON) <= ability.reach]
            if shove:
                within = sorted((self._with_fall(use, tile, shove) for use in within), reverse=True)
            if not within:
                best.append(_USELESS)
            elif ability.target in ("enemies", "allies"):
                best.append(Use(sum(use.worth for use in within), self.seat))
            else:
                best.append(within[0])
        return best

    def _best_centre(self, origin: int, ability: Ability, victims: list[Use]) -> Use:
        terrain, totals = self.board.terrain, dict[int, float]()
        for worth, victim in victims:
            at = self.board.occupied[victim]
            for tile in (
                around(at, ability.radius) if DISTANCE[origin][at] <= ability.reach + ability.radius else ()
            ):
                totals[tile] = totals.get(tile, 0) + worth
        for tile in sorted(totals, key=totals.__getitem__, reverse=True):
            near = terrain.can_stand(tile) and terrain.reach_needed(origin, tile) <= ability.reach
            if near and not terrain.blockers(origin, tile, self.others):
                return Use(totals[tile], tile)
        return _USELESS

    def _spend(self, worths: tuple[float, ...], will: int) -> tuple[float, int]:
        """The best set of abilities that this much Will pays for, and its worth."""
        if worths not in self._spending:
            self._spending[worths] = self._bundles(worths)
        for worth, saving, chosen in self._spending[worths]:
            if -saving <= will:
                return worth, chosen
        return 0.0, 0

    def _bundles(self, worths: tuple[float, ...]) -> list[tuple[float, int, int]]:
        """Every set of abilities as (worth, minus its cost, bits), best first."""
        bundles, helpers = [(0.0, 0, 0)], []
        for index, (worth, cost) in enumerate(zip(worths, self.costs, strict=True)):
            if self.abilities[index].effects[0].kind in ("echo", "focus"):
                helpers.append(index)
            elif worth > _WORTHWHILE or (cost < 0 and self._uses[index]):
                bundles += [
                    (total + worth, saving - cost, bits | 1 << index) for total, saving, bits in bundles
                ]
        for index in helpers:
            bundles += [
                (total + gain, saving - self.costs[index], bits | 1 << index)
                for total, saving, bits in bundles
                if (gain := self._help(self.abilities[index], bits, worths))
            ]
        return sorted(bundles, reverse=True)

    def _help(self, helper: Ability, chosen: int, worths: tuple[float, ...]) -> float:
        """What Echo or a sure critical adds to a set of abilities."""
        attacks = [index for index in self.indices(chosen) if self.is_attack(self.abilities[index])]
        if not attacks:
            return 0.0
        if helper.effect("focus"):
            sure = (1 + stats.critical_percent(self.me) / 100) / stats.luck(self.me)
            return max(worths[index] for index in attacks) * (sure - 1)
        earlier = [self.abilities[index].power for index in attacks] if len(attacks) > 1 else []
        return max([self.board.so_far.last_damage, *earlier])

    def indices(self, chosen: int) -> list[int]:
        return [index for index in range(len(self.abilities)) if chosen >> index & 1]

    def can_use(self, ability: Ability) -> bool:
        """Whether it can be used now, since a plan counts on Will that a surge has yet to bring."""
        is_paid = stats.cost(self.board.settings, self.me, ability) <= self.me.will
        return is_paid and not self.board.hindrance(self.seat, ability)

    def is_attack(self, ability: Ability) -> bool:
        return self.board.is_turns_card(ability) and ability.effect("damage") is not None

    def _position(self, tile: int, seen: dict[int, int]) -> float:
        """What ending the turn on a tile is worth."""
        height, danger, prospect, nearest = self.board.terrain.heights[tile], 0.0, 0.0, FAR
        for enemy, walk, inward, outward, theirs, mine in self._duels:
            cover = 0 if enemy in seen else self.style.cover
            danger += theirs[height] * self.worth.threats[enemy][inward[tile] + cover]
            prospect = max(prospect, mine[height] * self.worth.threats[self.seat][outward[tile] + cover // 2])
            nearest = min(nearest, walk[tile])
        return prospect - danger - self.style.haste * max(6, nearest)

    def _duel(self, enemy: int) -> _Duel:
        board, worth, at = self.board, self.worth, self.board.occupied[enemy]
        fear = self.style.caution * worth.weights[self.seat] / sqrt(len(worth.allies))
        hope, perch = self.style.ambition * worth.weights[enemy], _perch(board.terrain, at)
        rises = [max(-stats.MOST_LEVELS, min(stats.MOST_LEVELS, height - perch)) for height in LEVELS]
        edges = [rise * board.settings.height_percent / 100 for rise in rises]
        theirs, mine = [fear * (1 - edge) for edge in edges], [hope * (1 + edge) for edge in edges]
        return _Duel(enemy, *_gaps(board.terrain, at), theirs, mine)

    def routes(self) -> dict[int, tuple[int, Words]]:
        """The cheapest way to each tile, by the move or by an ability, with its cost."""
        board, seat = self.board, self.seat
        routes: dict[int, tuple[int, Words]] = {self.me.tile: (0, ())}
        if board.can_move(seat):
            routes |= {tile: (cost, ("move", NAMES[tile])) for tile, cost in board.destinations(seat).items()}
        for ability, cost in self._travellers:
            for aim in board.aims(seat, ability) if not ability.effect("pull") else ():
                tile = aim if ability.target == "tile" else board.occupied[aim]
                tile = board.landing(self.me.tile, tile) if ability.effect("leap") else tile
                if tile not in routes or cost < routes[tile][0]:
                    routes[tile] = (cost, cast_words(board, ability, aim))
        return routes

    def plan_for(self, tile: int, cost: int, travel: Words) -> Plan:
        seen = self._seen_from(tile)
        there = self._uses_from(tile, seen) if len(seen) > 1 else self.here
        worths = tuple([max(now.worth, later.worth) for now, later in zip(self.here, there, strict=True)])
        worth, chosen = self._spend(worths, self.me.will - cost)
        return Plan(worth + self._position(tile, seen) - 0.01 * cost, tile, travel, chosen)

    def plans(self) -> list[Plan]:
        """One for each tile, best first."""
        plans = [self.plan_for(tile, *route) for tile, route in self.routes().items()]
        return sorted([*self._pulls(), *plans], reverse=True)

    def best(self) -> Plan:
        """The first of `plans`, found without looking closely at tiles that could not be it."""
        routes, tiles = self.routes(), self.board.occupied
        best = max([self.plan_for(self.me.tile, *routes.pop(self.me.tile)), *self._pulls()])
        if not routes:
            return best
        gaps = [DISTANCE[tiles[enemy]] for enemy in self.worth.enemies]
        gap = gaps[0] if len(gaps) == 1 else bytes(map(min, *gaps))
        ceilings, hopes = dict[tuple[int, int, int], float](), []
        for (tile, (cost, _)), position in zip(routes.items(), self._best_positions(routes), strict=True):
            key = (gap[tile], self.board.terrain.heights[tile], cost)
            if key not in ceilings:
                ceilings[key] = self._spend(self._best_worths(*key[:2]), self.me.will - cost)[0] - 0.01 * cost
            hopes.append((ceilings[key] + position, tile))
        for hope, tile in sorted(hopes, reverse=True):
            if hope < best.score - _ROUNDING:
                break
            best = max(best, self.plan_for(tile, *routes[tile]))
        return best

    def _best_worths(self, gap: int, height: int) -> tuple[float, ...]:
        """The most that each ability could be worth, this high and this far from the nearest enemy."""
        if (gap, height) not in self._ceilings:
            heights, tiles, worths = self.board.terrain.heights, self.board.occupied, []
            for index, ability in enumerate(self.abilities):
                most = 0.0
                if ability.target not in HOSTILE or gap <= ability.reach + ability.radius or ability.trigger:
                    each = [
                        worth + (heights[tiles[aim]] * self._unseating[aim] if self._shoves[index] else 0)
                        for worth, aim in self._uses_at(height)[index]
                    ]
                    is_spread = ability.target in ("area", "enemies", "allies")
                    most = sum([max(0.0, worth) for worth in each]) if is_spread else max(each, default=0.0)
                worths.append(max(most, self.here[index].worth))
            self._ceilings[gap, height] = tuple(worths)
        return self._ceilings[gap, height]

    def _best_positions(self, tiles: Collection[int]) -> list[float]:
        """For each tile, `_position` if sight were always as one would wish it."""
        heights, threats, positions = self.board.terrain.heights, self.worth.threats, []
        own, cover, haste = threats[self.seat], self.style.cover, self.style.haste
        for tile in tiles:
            height, danger, prospect, nearest = heights[tile], 0.0, 0.0, FAR
            for enemy, walk, inward, outward, theirs, mine in self._duels:
                danger += theirs[height] * threats[enemy][inward[tile] + cover]
                if (chance := mine[height] * own[outward[tile]]) > prospect:
                    prospect = chance
                if walk[tile] < nearest:
                    nearest = walk[tile]
            positions.append(prospect - danger - haste * (nearest if nearest > 6 else 6))
        return positions

    def _pulls(self) -> list[Plan]:
        """Staying put, and bringing an enemy within reach or off its perch instead."""
        board, tile, plans = self.board, self.me.tile, []
        for ability, cost in self._travellers:
            if pull := ability.effect("pull"):
                for aim in board.aims(self.seat, ability):
                    to = board.slide(board.occupied[aim], tile, pull.amount, -1)[-1]
                    if to != board.occupied[aim]:
                        after = board.with_moved(aim, to)
                        used = (*self.me.used, ability.id)
                        after.fighters[self.seat] = replace(self.me, will=self.me.will - cost, used=used)
                        rest = Planner(after, self.seat, self.style).plan_for(tile, 0, ())
                        own = self._with_fall(Use(self.worth.of(ability, aim), aim), tile, pull).worth
                        plans.append(Plan(own + rest.score - 0.1, tile, cast_words(board, ability, aim), 0))
        return plans

    def aim_from(self, tile: int, index: int) -> int:
        return self._uses_from(tile, self._seen_from(tile))[index].aim

    def due_now(self, plan: Plan) -> list[int]:
        """The plan's abilities that are no better after travelling, and so come first."""
        there = self._uses_from(plan.tile, self._seen_from(plan.tile))
        return [
            index
            for index in self.indices(plan.chosen)
            if not self.abilities[index].trigger
            and self.here[index] is not _USELESS
            and self.here[index].worth >= there[index].worth
        ]


@lru_cache(maxsize=1024)
def _gaps(terrain: Terrain, enemy: int) -> tuple[bytes, bytes, bytes]:
    """For each tile: the walk from an enemy's, and that blended with the Reach needed each way."""
    walk, apart, last = terrain.walk(enemy), DISTANCE[enemy], HORIZON - _COVER
    rises = [height - terrain.heights[enemy] for height in terrain.heights]
    level = [2 * distance + steps + 1 for distance, steps in zip(apart, walk, strict=False)]
    inward = [(base + 2 * rise if rise > 0 else base) // 3 for base, rise in zip(level, rises, strict=True)]
    outward = [(base - 2 * rise if rise < 0 else base) // 3 for base, rise in zip(level, rises, strict=True)]
    capped = bytes(range(last)).ljust(256, bytes([last]))
    return walk, bytes(inward).translate(capped), bytes(outward).translate(capped)


@lru_cache(maxsize=1024)
def _perch(terrain: Terrain, tile: int) -> float:
    """The height that whoever stands here can be expected to strike from, allowing for a climb."""
    return max(terrain.heights[to] - _STEP * cost for to, cost in terrain.paths(tile, 8).items())


def _shove(ability: Ability) -> Effect | None:
    is_own_turns = not ability.trigger and ability.target in ("enemy", "enemies")
    return (ability.effect("push") or ability.effect("pull")) if is_own_turns else None


def _only_travels(ability: Ability) -> bool:
    return all(effect.kind in ("blink", "leap", "swap") for effect in ability.effects)


def _moves_someone(ability: Ability) -> bool:
    return _only_travels(ability) or (ability.target == "enemy" and ability.effect("pull") is not None)
