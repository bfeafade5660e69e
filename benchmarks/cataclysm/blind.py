"""Players that ignore one thing about the ground, to show what that thing is worth."""

from random import Random

from engine.cataclysm.content.schema import HOSTILE, Ability
from engine.cataclysm.game import Cataclysm
from engine.cataclysm.players.normal import first_step, normal
from engine.cataclysm.players.orders import with_orders
from engine.cataclysm.players.planner import Plan, Planner, Style
from engine.cataclysm.rules.approach import finds, is_attack
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.state import Table
from engine.core.game import Advice

_MARCH = Style(caution=0, ambition=0)
"""It only closes on the enemy."""


def blind(rules: Cataclysm, table: Table, rng: Random) -> Advice:
    """Uses `normal`'s cards on `normal`'s targets, from the cheapest tile that allows them."""
    battle, seat = table.battle, table.battle.mover
    if battle.phase != "action" or battle.pending:
        return normal(rules, table, rng)
    board = Board(rules.settings, battle)
    planner = Planner(board, seat, Style())
    plan = planner.best()
    if plan.travel and plan.tile == planner.me.tile:
        return first_step(planner, plan)  # It pulls an enemy, and stays.
    has_fought = any(rules.settings.abilities[each].target in HOSTILE for each in planner.me.used)
    will_fight = any(is_attack(board, planner.abilities[each]) for each in planner.indices(plan.chosen))
    if has_fought or will_fight:
        plan = _from_the_cheapest_tile(planner, plan)
    else:
        planner = Planner(board, seat, _MARCH)
        plan = planner.best()
    return with_orders(board, table, first_step(planner, plan))


def _from_the_cheapest_tile(planner: Planner, plan: Plan) -> Plan:
    board, seat, routes = planner.board, planner.seat, planner.routes()
    there, now, wanted = board.with_moved(seat, plan.tile), planner.due_now(plan), list[tuple[Ability, int]]()
    for index in planner.indices(plan.chosen):
        if not (ability := planner.abilities[index]).trigger and index not in now:
            affected = there.affected(seat, ability, plan.tile, planner.aim_from(plan.tile, index))
            wanted += [(ability, each) for each in affected if each != seat]
    for tile in sorted(routes, key=lambda tile: routes[tile][0]):
        if all(finds(board, seat, ability, tile, other) for ability, other in wanted):
            return plan._replace(tile=tile, travel=routes[tile][1])
    return plan


def coverless(rules: Cataclysm, table: Table, rng: Random) -> Advice:
    """Plays as `normal`, but sees no good in ending a turn out of sight."""
    return normal(rules, table, rng, Style(cover=0))
