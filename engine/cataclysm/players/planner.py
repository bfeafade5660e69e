"""Planning the rest of a turn: where to stand, and what to spend Will on before and after getting there."""

from collections.abc import Collection
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from engine.cataclysm.content.grid import DISTANCE, NAMES, around
from engine.cataclysm.content.schema import HOSTILE, Ability
from engine.cataclysm.content.terrain import FAR, Terrain
from engine.cataclysm.players.common import cast_words
from engine.cataclysm.players.expected_damage import HORIZON
from engine.cataclysm.players.valuation import Valuation
from engine.cataclysm.rules import stats
from engine.cataclysm.rules.board import Board
from engine.core.contract import Words

_COVER = 2
"""The Will that it takes, roughly, to step round something that blocks sight."""
_WORTHWHILE = 0.5
_PEAK = 3
_ROUNDING = 1e-9


class Style(NamedTuple):
    caution: float = 0.3
    """How much the damage that a tile invites counts against it."""
    ambition: float = 0.3
    """How much next turn's prospects count for it."""
    haste: float = 0.5
    """The cost of each step that is still to be walked to the enemy."""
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
        self._uses = [self._possible_uses(ability) for ability in self.abilities]
        self._vantage = board.settings.special(self.me, "vantage")
        self._spending: dict[tuple[float, ...], list[tuple[float, int, int]]] = {}
        self._ceilings: dict[int, tuple[float, ...]] = {}
        self._fear = style.caution * self.worth.weights[seat] / sqrt(len(self.worth.allies))
        self.here = self._uses_from(self.me.tile, self._seen_from(self.me.tile))

    def _net_cost(self, ability: Ability) -> int:
        cost, surge = stats.cost(self.board.settings, self.me, ability), ability.effect("surge")
        return cost - surge.amount if surge and cost <= self.me.will else cost

    def _possible_uses(self, ability: Ability) -> list[Use]:
        """Its worth on each character that it is meant for, best first, whether or not they are in reach."""
        if ability.trigger:
            return [Use(self.worth.of_reserve(ability), self.seat)]
        if ability.target == "self":
            barred = ability.effect("bleed") and self.board.hindrance(self.seat, ability)
            return [] if barred else [Use(self.worth.of(ability, self.seat), self.seat)]
        targets = self.board.candidates(self.seat, ability)
        return sorted((Use(self.worth.of(ability, target), target) for target in targets), reverse=True)

    def _seen_from(self, tile: int) -> dict[int, int]:
        """The Reach needed for each character that can be seen."""
        terrain, seen = self.board.terrain, {self.seat: 0}
        for other, at in enumerate(self.board.occupied):
            near = at >= 0 and other != self.seat and DISTANCE[tile][at] <= 10
            if near and not terrain.blockers(tile, at, self.others):
                seen[other] = terrain.reach_needed(tile, at)
        return seen

    def _uses_from(self, tile: int, seen: dict[int, int]) -> list[Use]:
        best = []
        for ability, uses in zip(self.abilities, self._uses, strict=True):
            if ability.target == "area":
                best.append(self._best_centre(tile, ability, [use for use in uses if use.aim in seen]))
                continue
            within = [use for use in uses if seen.get(use.aim, HORIZON) <= ability.reach]
            if not within:
                best.append(_USELESS)
            elif ability.target in ("enemies", "allies"):
                best.append(Use(sum(use.worth for use in within), self.seat))
            elif self._vantage and ability.power and not ability.trigger:
                heights = self.board.terrain.heights
                rise = self._vantage * (heights[tile] - heights[self.me.tile])
                best.append(Use(within[0].worth + rise, within[0].aim))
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

    def is_attack(self, ability: Ability) -> bool:
        return self.board.is_turns_card(ability) and ability.effect("damage") is not None

    def _position(self, tile: int, seen: dict[int, int]) -> float:
        """What ending the turn on a tile is worth."""
        terrain, worth, style = self.board.terrain, self.worth, self.style
        danger, prospect, nearest = 0.0, 0.0, FAR
        for enemy in worth.enemies:
            walk, inward, outward = _gaps(terrain, self.board.occupied[enemy])
            cover = 0 if enemy in seen else _COVER
            danger += worth.threats[enemy][inward[tile] + cover]
            prospect = max(
                prospect, worth.threats[self.seat][outward[tile] + cover // 2] * worth.weights[enemy]
            )
            nearest = min(nearest, walk[tile])
        return style.ambition * prospect - self._fear * danger - style.haste * max(6, nearest)

    def _routes(self) -> dict[int, tuple[int, Words]]:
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
        plans = [self.plan_for(tile, *route) for tile, route in self._routes().items()]
        return sorted([*self._pulls(), *plans], reverse=True)

    def best(self) -> Plan:
        """The first of `plans`, found without looking closely at tiles that could not be it."""
        routes, tiles = self._routes(), self.board.occupied
        best = max([self.plan_for(self.me.tile, *routes.pop(self.me.tile)), *self._pulls()])
        if not routes:
            return best
        gaps = [DISTANCE[tiles[enemy]] for enemy in self.worth.enemies]
        gap = gaps[0] if len(gaps) == 1 else bytes(map(min, *gaps))
        ceilings, hopes = dict[tuple[int, int], float](), []
        for (tile, (cost, _)), position in zip(routes.items(), self._best_positions(routes), strict=True):
            key = (gap[tile], cost)
            if key not in ceilings:
                ceilings[key] = self._spend(self._best_worths(key[0]), self.me.will - cost)[0] - 0.01 * cost
            hopes.append((ceilings[key] + position, tile))
        for hope, tile in sorted(hopes, reverse=True):
            if hope < best.score - _ROUNDING:
                break
            best = max(best, self.plan_for(tile, *routes[tile]))
        return best

    def _best_worths(self, gap: int) -> tuple[float, ...]:
        """The most that each ability could be worth, this far from the nearest enemy."""
        if gap not in self._ceilings:
            climb = self._vantage * (_PEAK - self.board.terrain.heights[self.me.tile])
            worths = []
            for ability, uses, now in zip(self.abilities, self._uses, self.here, strict=True):
                if not uses or (ability.target in HOSTILE and gap > ability.reach + ability.radius):
                    most = 0.0
                elif ability.target in ("area", "enemies", "allies"):
                    most = sum([max(0.0, use.worth) for use in uses])
                else:
                    most = uses[0].worth + climb * bool(ability.power)
                worths.append(max(most, now.worth))
            self._ceilings[gap] = tuple(worths)
        return self._ceilings[gap]

    def _best_positions(self, tiles: Collection[int]) -> list[float]:
        """For each tile, `_position` if sight were always as one would wish it."""
        worth, style, mine = self.worth, self.style, self.worth.threats[self.seat]
        enemies = [
            (
                *_gaps(self.board.terrain, self.board.occupied[enemy]),
                worth.threats[enemy],
                worth.weights[enemy],
            )
            for enemy in worth.enemies
        ]
        positions = []
        for tile in tiles:
            danger, prospect, nearest = 0.0, 0.0, FAR
            for walk, inward, outward, theirs, weight in enemies:
                danger += theirs[inward[tile] + _COVER]
                if (chance := mine[outward[tile]] * weight) > prospect:
                    prospect = chance
                if walk[tile] < nearest:
                    nearest = walk[tile]
            haste = style.haste * (nearest if nearest > 6 else 6)
            positions.append(style.ambition * prospect - self._fear * danger - haste)
        return positions

    def _pulls(self) -> list[Plan]:
        """Staying put, and bringing an enemy within reach instead."""
        board, tile, plans = self.board, self.me.tile, []
        for ability, cost in self._travellers:
            pull = ability.effect("pull")
            for aim in list(board.aims(self.seat, ability)) if pull else ():
                assert pull
                to, seen = board.slide(board.occupied[aim], tile, pull.amount, -1)[-1], self._seen_from(tile)
                seen[aim] = board.terrain.reach_needed(tile, to)
                uses = zip(self.abilities, self._uses_from(tile, seen), strict=True)
                worths = tuple(0.0 if each is ability else use.worth for each, use in uses)
                score = self._spend(worths, self.me.will - cost)[0] + self.worth.of(ability, aim)
                if to != board.occupied[aim]:
                    plans.append(
                        Plan(
                            score + self._position(tile, seen) - 0.1, tile, cast_words(board, ability, aim), 0
                        )
                    )
        return plans

    def aim_from(self, tile: int, index: int) -> int:
        return self._uses_from(tile, self._seen_from(tile))[index].aim

    def due_now(self, plan: Plan) -> list[int]:
        """The plan's abilities that are no better after travelling, and so come first."""
        there = self._uses_from(plan.tile, self._seen_from(plan.tile))
        return [
            index
            for index in self.indices(plan.chosen)
            if not self.abilities[index].trigger and self.here[index].worth >= there[index].worth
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


def _only_travels(ability: Ability) -> bool:
    return all(effect.kind in ("blink", "leap", "swap") for effect in ability.effects)


def _moves_someone(ability: Ability) -> bool:
    return _only_travels(ability) or (ability.target == "enemy" and ability.effect("pull") is not None)
