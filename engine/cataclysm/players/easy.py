"""The easy player: takes every recommendation, makes for the nearest enemy by high ground, and hits it."""

from random import Random

from engine.cataclysm.content.grid import NAMES
from engine.cataclysm.content.schema import HOSTILE
from engine.cataclysm.game import Cataclysm
from engine.cataclysm.players.common import cast_words, routine
from engine.cataclysm.players.pack_cards import awaits_pack_card, pack_card
from engine.cataclysm.rules import lock_in, stats
from engine.cataclysm.rules.approach import approaches
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.state import ENEMIES, Table
from engine.core.game import Advice

_SHORT_CLIMB = 2
_WILL_FOR_A_LEVEL = 3
_STEPS_FOR_A_LEVEL = 5
"""How much farther from the enemy it will stop, to stand one level higher."""


def easy(rules: Cataclysm, table: Table, rng: Random) -> Advice:
    board, seat = Board(rules.settings, table.battle), table.battle.mover
    if advice := routine(board, table, rng):
        return advice
    if table.battle.phase == "lock-in":
        return pack_card(board, rng) or _recommended(board, seat)
    return (
        _climb(board, seat)
        or _attack(board, seat)
        or _approach(board, seat)
        or _mend(board, seat)
        or Advice(("end",), "Nothing is left to do.")
    )


def _recommended(board: Board, seat: int) -> Advice:
    why = "The recommendation suits this character."
    if awaits_pack_card(board):
        return Advice(("learn", lock_in.suggested_cards(board.settings, board.fighters[seat])[0]), why)
    return Advice((lock_in.quickest_way_on(board.battle),), why)


def _climb(board: Board, seat: int) -> Advice | None:
    """It goes up for a harder hit only where the climb is short."""
    cheap = [each for each in approaches(board, seat, "climb") if each.cost <= _SHORT_CLIMB]
    if not cheap:
        return None
    found = max(cheap, key=lambda each: board.forecast(seat, each.ability, each.victim))
    return Advice(
        ("climb", found.token(board)), f"{found.ability.name} hits harder from {NAMES[found.tile]}."
    )


def _attack(board: Board, seat: int) -> Advice | None:
    best, most, origin = None, 0, board.occupied[seat]
    for ability, _ in board.ready(board.fighters[seat], reactions=False):
        for aim in board.aims(seat, ability) if ability.target in HOSTILE else ():
            damage = sum(
                board.forecast(seat, ability, victim) for victim in board.affected(seat, ability, origin, aim)
            )
            if damage > most:
                best, most = Advice(cast_words(board, ability, aim), f"It deals {damage} damage."), damage
    return best


def _approach(board: Board, seat: int) -> Advice | None:
    """Walk to a cheap tile from which it can still attack, or else to a near one; the higher the better."""
    me = board.fighters[seat]
    attacks = [
        each
        for each in board.settings.kit(me)
        if each.effect("damage") and each.id in me.loadout and not each.trigger
    ]
    reach = max((each.reach for each in attacks), default=1)
    spare = me.will - min((stats.cost(board.settings, me, a) for a in attacks if a.reach == reach), default=0)
    spots = [board.occupied[enemy] for enemy in board.standing(ENEMIES[seat])]
    if not board.can_move(seat) or any(board.can_aim(me.tile, spot, reach) for spot in spots):
        return None
    costs = board.destinations(seat)
    walks = [board.terrain.walk(spot) for spot in spots]

    def remoteness(tile: int) -> tuple[int, ...]:
        height = board.terrain.heights[tile]
        if costs[tile] <= spare and any(board.can_aim(tile, spot, reach) for spot in spots):
            return 0, costs[tile] - _WILL_FOR_A_LEVEL * height
        return 1, min(walk[tile] for walk in walks) - _STEPS_FOR_A_LEVEL * height, costs[tile]

    return Advice(("move", NAMES[min(costs, key=remoteness)]), "It closes on the enemy.")


def _mend(board: Board, seat: int) -> Advice | None:
    for ability, _ in board.ready(board.fighters[seat], reactions=False):
        mends = (ability.effect("heal") or ability.effect("shield")) and not board.hindrance(seat, ability)
        for aim in board.aims(seat, ability) if mends else ():
            if stats.is_bloodied(board.settings, board.fighters[aim]):
                return Advice(cast_words(board, ability, aim), f"{board.name(aim)} is badly hurt.")
    return None
