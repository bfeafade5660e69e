"""What a character stands to lose on a tile before its next turn, and how near that comes to defeating it."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from engine.cataclysm.rules import stats
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.danger import estimate
from engine.cataclysm.rules.danger.ceiling import ceiling
from engine.cataclysm.rules.danger.estimate import Threat
from engine.cataclysm.rules.state import ENEMIES


class Fatal(IntEnum):
    """What it takes for a character to be defeated."""

    NEVER = 0
    WORST_LUCK = 1
    HIGH_ROLL = 2
    ORDINARY_ROLL = 3
    NOTHING = 4
    """The storm and Burn are enough."""


class Risk(NamedTuple):
    threats: dict[int, Threat]
    """By enemy, on an ordinary roll."""
    most: int
    """Hits never come to more."""
    storm: int
    burn: int
    """What the Burn that it already bears will take."""
    fatal: Fatal
    choosing: list[int]
    """The enemies that may lock in a card first."""

    @property
    def usual(self) -> int:
        return sum(each.damage for each in self.threats.values())


def risk(board: Board, seat: int, tile: int) -> Risk:
    settings, me, enemies = (
        board.settings,
        estimate.after_this_turn(board).fighters[seat],
        board.standing(ENEMIES[seat]),
    )
    storm, burn = stats.storm_damage(settings, me, board.battle.rotation), stats.burn_damage(me)
    usual = {enemy: found for enemy in enemies if (found := estimate.threat_at(board, enemy, seat, tile))}
    worst = ceiling(board, seat, tile)

    def falls(hits: int, pierces: bool, burn: int) -> bool:
        left = me.hp - storm - (hits if pierces else max(0, hits - me.shield))
        return left <= 0 or left + stats.recovery(settings, me) + me.amount("regen") <= burn

    def falls_to(threats: Iterable[Threat | None]) -> bool:
        found = [each for each in threats if each]
        pierces = any(card.effect("pierce") for each in found for card in each.cards)
        return falls(sum(each.damage for each in found), pierces, burn)

    if falls(0, False, burn):
        fatal = Fatal.NOTHING
    elif not falls(worst.hits, worst.pierces, worst.burn):
        fatal = Fatal.NEVER
    elif falls_to(usual.values()):
        fatal = Fatal.ORDINARY_ROLL
    elif falls_to(
        estimate.threat_at(board, enemy, seat, tile, estimate.best_roll(enemy)) for enemy in enemies
    ):
        fatal = Fatal.HIGH_ROLL
    else:
        fatal = Fatal.WORST_LUCK
    choosing = [enemy for enemy in enemies if estimate.cards_to_choose(board, enemy)]
    return Risk(usual, worst.hits, storm, burn, fatal, choosing)
