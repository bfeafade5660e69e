"""Questions about a position: who can walk where, aim at what, and for how much."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from engine.cataclysm.content.grid import BESIDE, DISTANCE, around, step_from
from engine.cataclysm.content.schema import Ability
from engine.cataclysm.content.settings import Settings
from engine.cataclysm.content.terrain import CHASM, FAR, Terrain, terrain_of
from engine.cataclysm.rules import stats
from engine.cataclysm.rules.state import ALLIES, ENEMIES, VILLAIN, Battle, Fighter

AIMED_AT_TILES = ("area", "tile")
UNAIMED = ("self", "enemies", "allies")

_paths = lru_cache(maxsize=64)(Terrain.paths)
"""Kept because the tree, the picture and the move itself all ask for the same search."""


class Board:
    __slots__ = ("battle", "fighters", "occupied", "settings", "so_far", "terrain")

    def __init__(self, settings: Settings, battle: Battle) -> None:
        self.settings = settings
        self.battle = battle
        self.terrain = terrain_of(battle.terrain)
        first, second, third, villain = self.fighters = list(battle.fighters)
        self.occupied = [first.tile, second.tile, third.tile, villain.tile]
        """Each seat's tile, which is NOWHERE for the defeated."""
        self.so_far = battle.so_far

    def with_moved(self, seat: int, tile: int) -> "Board":
        """The board as it would be with a character on another tile."""
        fighters = list(self.fighters)
        fighters[seat] = replace(fighters[seat], tile=tile)
        return Board(self.settings, replace(self.battle, fighters=tuple(fighters), so_far=self.so_far))

    def name(self, seat: int) -> str:
        return self.settings.characters[self.fighters[seat].character].name

    def standing(self, seats: Sequence[int]) -> list[int]:
        return [seat for seat in seats if self.fighters[seat].hp]

    def is_free(self, tile: int) -> bool:
        return self.terrain.can_stand(tile) and tile not in self.occupied

    def sees(self, origin: int, tile: int) -> bool:
        return not self.terrain.blockers(origin, tile, self.occupied)

    def can_aim(self, origin: int, tile: int, reach: int) -> bool:
        if DISTANCE[origin][tile] > reach or self.terrain.reach_needed(origin, tile) > reach:
            return False
        return not self.terrain.blockers(origin, tile, self.occupied)

    def has_started(self, seat: int) -> bool:
        """Whether its turn in this rotation has begun."""
        battle = self.battle
        if not self.settings.free_order:
            return battle.order.index(seat) <= battle.order.index(battle.mover)
        return battle.mover == VILLAIN or (seat != VILLAIN and seat not in battle.to_play)

    def stride(self, seat: int) -> int:
        """The dearest path that the seat can pay for."""
        me = self.fighters[seat]
        return me.will + stats.free_steps(self.settings, me) if me.will else 0

    def paths(self, seat: int) -> dict[int, int]:
        """The cost, before Agility, of each path that the seat can pay for, allies' tiles included."""
        barred = tuple([self.occupied[enemy] for enemy in ENEMIES[seat]])
        return _paths(self.terrain, self.occupied[seat], self.stride(seat), barred)

    def destinations(self, seat: int) -> dict[int, int]:
        """The Will that a move to each tile would cost, cheapest first."""
        free, paths = stats.free_steps(self.settings, self.fighters[seat]), self.paths(seat)
        costs = (
            {tile: cost - free if cost > free else 1 for tile, cost in paths.items()} if free else dict(paths)
        )
        for tile in self.occupied:
            costs.pop(tile, None)
        return costs

    def can_move(self, seat: int) -> bool:
        me, heights = self.fighters[seat], self.terrain.heights
        if self.so_far.moved or not me.will:
            return False
        climb = me.will + stats.free_steps(self.settings, me) - 1
        for tile in BESIDE[me.tile]:
            if abs(heights[tile] - heights[me.tile]) <= climb and self.is_free(tile):
                return True
        return bool(self.destinations(seat))

    def aims(self, seat: int, ability: Ability) -> Iterator[int]:
        """What an ability may be aimed at: tiles for an area or a blink, and otherwise seats."""
        origin, reach, target = self.occupied[seat], ability.reach, ability.target
        if target == "enemy" or target == "ally":
            for other in self.candidates(seat, ability):
                if self.can_aim(origin, self.occupied[other], reach):
                    yield other
        elif target == "tile":
            heights, occupied, blockers = self.terrain.heights, self.occupied, self.terrain.blockers
            apart, ceiling = DISTANCE[origin], reach + heights[origin]
            for tile in around(origin, reach):
                in_reach = CHASM < heights[tile] <= ceiling - apart[tile]
                if in_reach and tile not in occupied and not blockers(origin, tile, occupied):
                    yield tile
        elif target == "area":
            for tile in self._near_enemies(seat, ability):
                if self.terrain.can_stand(tile) and self.can_aim(origin, tile, reach):
                    yield tile
        elif self.affected(seat, ability, origin, seat):
            yield seat

    def candidates(self, seat: int, ability: Ability) -> list[int]:
        """Whom an ability is meant for, wherever they stand."""
        if ability.target not in ("ally", "allies"):
            return self.standing(ENEMIES[seat])
        allies = self.standing(ALLIES[seat])
        return [ally for ally in allies if ally != seat] if ability.effect("swap") else allies

    def gap(self, seat: int) -> int:
        """The distance to the nearest enemy."""
        apart, gap = DISTANCE[self.occupied[seat]], FAR
        for enemy in ENEMIES[seat]:
            if self.fighters[enemy].hp and apart[self.occupied[enemy]] < gap:
                gap = apart[self.occupied[enemy]]
        return gap

    def _near_enemies(self, seat: int, ability: Ability) -> dict[int, None]:
        origin, radius = self.occupied[seat], ability.radius
        spots = [self.occupied[enemy] for enemy in self.standing(ENEMIES[seat])]
        seen = [
            at for at in spots if DISTANCE[origin][at] <= ability.reach + radius and self.sees(origin, at)
        ]
        return dict.fromkeys(seen) | {tile: None for at in seen for tile in around(at, radius)}

    def affected(self, seat: int, ability: Ability, origin: int, aim: int) -> list[int]:
        """Who would be affected now by an ability that was declared from `origin` (C14, C18)."""
        target, tiles = ability.target, self.occupied
        if target == "self" or target == "tile":
            return [seat]
        if target == "enemy" or target == "ally":
            return (
                [aim]
                if self.fighters[aim].hp and self.can_aim(tiles[seat], tiles[aim], ability.reach)
                else []
            )
        return [
            other
            for other in self.candidates(seat, ability)
            if self.covers(ability, origin, aim, tiles[other]) and self.sees(tiles[seat], tiles[other])
        ]

    def covers(self, ability: Ability, origin: int, aim: int, tile: int) -> bool:
        """Whether a tile is among those that an area or a burst names."""
        if ability.target == "area":
            return DISTANCE[aim][tile] <= ability.radius
        return self.terrain.reach_needed(origin, tile) <= ability.reach

    def rise(self, origin: int, tile: int) -> int:
        """How many levels the first tile is above the second."""
        return self.terrain.heights[origin] - self.terrain.heights[tile]

    def edge(self, origin: int, tile: int) -> int:
        """The percentage that height adds to a hit from the first tile on the second."""
        return stats.height_percent(self.settings, self.rise(origin, tile))

    def blow(self, seat: int, ability: Ability, victim: int, critical: bool, rise: int | None = None) -> int:
        """What an ability sends at a victim, before any defence: from here, or from `rise` levels above."""
        me, target = self.fighters[seat], self.fighters[victim]
        flanking = stats.flanking(self.settings, self.fighters, seat, target.tile)
        rise = self.rise(me.tile, target.tile) if rise is None else rise
        damage = stats.damage_dealt(self.settings, me, ability, target, rise, flanking)
        if self.so_far.echo and self.is_turns_card(ability):
            damage += self.so_far.echo
        return stats.adjusted(damage, stats.critical_percent(me)) if critical else damage

    def after_defences(self, victim: int, blow: int) -> int:
        target = self.fighters[victim]
        shelter = stats.shelter(self.settings, self.fighters, victim, target.tile)
        return stats.damage_taken(self.settings, target, blow, shelter)

    def forecast(
        self, seat: int, ability: Ability, victim: int, critical: bool = False, rise: int | None = None
    ) -> int:
        """The damage that a victim would take, shield included, without a reaction."""
        if not ability.effect("damage"):
            return 0
        critical = critical or (self.so_far.focused and self.is_turns_card(ability))
        return self.after_defences(victim, self.blow(seat, ability, victim, critical, rise))

    def is_fatal(self, ability: Ability, victim: int, damage: int) -> bool:
        target = self.fighters[victim]
        return damage >= target.hp + (0 if ability.effect("pierce") else target.shield)

    def is_turns_card(self, ability: Ability) -> bool:
        """Whether it is a card cast in its owner's turn, which is what Echo and a sure critical act on."""
        return not ability.trigger and ability.id in self.settings.cards

    def slide(self, tile: int, source: int, tiles: int, sign: int) -> tuple[int, ...]:
        """The path of a push (sign 1) or a pull (-1). An edge, a chasm, a character or a cliff stops it."""
        path, heights = [tile], self.terrain.heights
        for _ in range(tiles):
            to = step_from(path[-1], source, sign)
            if not self.is_free(to) or heights[to] > heights[path[-1]] + 1:
                break
            path.append(to)
        return tuple(path)

    def landing(self, origin: int, target: int) -> int:
        """Where a leap ends: the nearest free tile beside the target, and of those the highest."""
        tiles = [tile for tile in BESIDE[target] if tile == origin or self.is_free(tile)]
        return min(
            tiles, key=lambda tile: (DISTANCE[origin][tile], -self.terrain.heights[tile]), default=origin
        )

    def ready(self, fighter: Fighter, reactions: bool) -> list[tuple[Ability, int]]:
        """Its REACTs, or else its other abilities, that are unused and can be paid for, with their costs."""
        will, used = fighter.will, fighter.used
        if not will:
            return []
        priced = stats.priced_kit(
            self.settings,
            fighter.character,
            fighter.loadout,
            stats.discount(self.settings, fighter),
            reactions,
        )
        return [each for each in priced if each[1] <= will and each[0].id not in used]

    def hindrance(self, seat: int, ability: Ability) -> str:
        """Why an ability that is used on oneself cannot be used now, or ""."""
        if ability.effect("echo") and not self.so_far.last_damage:
            return f"{ability.name} must follow a card that deals damage."
        if (bleed := ability.effect("bleed")) and self.fighters[seat].hp <= bleed.amount:
            return f"{ability.name} takes {bleed.amount} HP; you have {self.fighters[seat].hp}."
        return ""
