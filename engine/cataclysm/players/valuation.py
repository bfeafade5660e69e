"""What using an ability is worth, counted in HP taken from the enemy."""

from math import sqrt

from engine.cataclysm.content.schema import HARMFUL, Ability, Effect
from engine.cataclysm.players.expected_damage import damage_by_distance
from engine.cataclysm.rules import stats
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.state import ALLIES, ENEMIES, SEATS, VILLAIN

_LATER = 0.8
"""The discount on what happens only on a later turn."""
_WILL = 1.8
"""The damage that a point of Will buys."""
_KILL = 30
_CLIMB = 2
"""The Will that it takes to go up a level."""


class Valuation:
    def __init__(self, board: Board, seat: int) -> None:
        self.board, self.seat, self.me = board, seat, board.fighters[seat]
        self.enemies, self.allies = board.standing(ENEMIES[seat]), board.standing(ALLIES[seat])
        self.threats = {
            each: damage_by_distance(board.settings, board.fighters[each], each)
            for each in board.standing(SEATS)
        }
        self.weights = self._weights(self.enemies, 1.0) | self._weights(self.allies, self._exchange_rate())
        """What one HP of each character is worth."""

    def _weights(self, side: list[int], scale: float) -> dict[int, float]:
        """The HP of a character that is frail and dangerous counts for more."""
        urgency = {each: sqrt((self.output(each) + 5) / (self.board.fighters[each].hp + 10)) for each in side}
        mean = sum(urgency.values()) / len(side)
        return {each: scale * urgency[each] / mean for each in side}

    def _exchange_rate(self) -> float:
        ours, theirs = (
            sum(self.board.fighters[each].hp for each in side) for side in (self.allies, self.enemies)
        )
        return min(2.0, max(0.5, theirs / ours))

    def output(self, seat: int) -> float:
        return self.threats[seat][2]

    def incoming(self, seat: int) -> float:
        """The damage that a character can expect before its next turn."""
        tiles, terrain, total = self.board.occupied, self.board.terrain, 0.0
        for enemy in self.board.standing(ENEMIES[seat]):
            table = self.threats[enemy]
            total += table[min(len(table) - 1, terrain.reach_needed(tiles[enemy], tiles[seat]))]
        return total if seat == VILLAIN else total / sqrt(len(self.board.standing(ALLIES[seat])))

    def of(self, ability: Ability, target: int, rise: int | None = None) -> float:
        """From here, or from `rise` levels above the target."""
        return sum([self._effect(ability, effect, target, rise) for effect in ability.effects])

    def of_unseating(self, target: int) -> float:
        """Each level that an enemy is brought down: it must climb again, and meanwhile is hit harder."""
        board = self.board
        waiting = [each for each in self.allies if each != self.seat and not board.has_started(each)]
        harder = sum(map(self.output, waiting)) * board.settings.height_percent / 100 * self.weights[target]
        return _LATER * (harder + _CLIMB * _WILL) if board.settings.height_percent else 0.0

    def of_reserve(self, reaction: Ability) -> float:
        """Keeping the Will for a REACT."""
        chance = min(1.0, self.incoming(self.seat) / max(1.0, sum(map(self.output, self.enemies))) * 1.3)
        if reaction.target == "enemy" and not reaction.effect("push"):
            attacker = min(self.enemies, key=self.weights.__getitem__)
            return chance * min(1.0, 0.3 + reaction.reach / 9) * max(4.0, self.of(reaction, attacker))
        blow = max(map(self.output, self.enemies)) * 0.5
        if parry := reaction.effect("parry"):
            blow *= parry.amount / 100
        elif shield := reaction.effect("shield"):
            blow = float(stats.strength(self.me, reaction, shield))
        elif reaction.effect("push"):
            blow *= min(1.0, 0.2 + reaction.reach / 10)
        elif not reaction.effect("rewind"):
            blow *= 0.4
        return chance * blow * self.weights[self.seat]

    def _effect(self, ability: Ability, effect: Effect, target: int, rise: int | None) -> float:
        board, them, weight = self.board, self.board.fighters[target], self.weights[target]
        amount = stats.strength(self.me, ability, effect)
        match effect.kind:
            case "damage":
                return self._damage(ability, target, rise)
            case "heal":
                return weight * min(amount, stats.max_hp(board.settings, them) - them.hp) * _LATER
            case "shield":
                return weight * max(0, amount - them.shield) * (_LATER if self.incoming(target) > 3 else 0.3)
            case "cleanse":
                return weight * 2 * sum(each.turns for each in them.conditions if each.kind in HARMFUL)
            case "leech":
                missing = stats.max_hp(board.settings, self.me) - self.me.hp
                return self.weights[self.seat] * min(
                    missing, board.forecast(self.seat, ability, target, rise=rise) * amount / 100
                )
            case "bleed":
                return -weight * amount * (1 if them.hp > 5 * amount else 4) * 0.6
            case "push" | "retreat":
                table = self.threats[target]
                return 0.3 * (table[2] - table[2 + amount])
        if effect.turns:
            return (
                _LATER
                * effect.turns
                * self._lasting(effect.kind, max(0, amount - them.amount(effect.kind) * 0.7), target)
            )
        return 0.0

    def _damage(self, ability: Ability, target: int, rise: int | None) -> float:
        damage = self.board.forecast(self.seat, ability, target, rise=rise)
        if self.board.is_fatal(ability, target, damage):
            return self.weights[target] * self.board.fighters[target].hp + _KILL
        return self.weights[target] * damage * stats.luck(self.me)

    def _lasting(self, kind: str, amount: float, target: int) -> float:
        """One turn of a lasting effect."""
        them, weight = self.board.fighters[target], self.weights[target]
        match kind:
            case "burn":
                return weight * amount
            case "regen":
                return weight * min(amount, (stats.max_hp(self.board.settings, them) - them.hp) / 3)
            case "slow":
                return amount * 0.6
            case "sap":
                return amount * _WILL * self.weights[self.seat]
            case "inspire":
                return amount * _WILL * (target != self.seat) * min(1.0, self.output(target) / 15)
            case "weaken":
                return amount / 100 * self.output(target) * self.weights[self.seat]
            case "empower":
                return amount / 100 * self.output(target) * (self.incoming(target) > 3)
        return amount / 100 * self.incoming(target) * weight
