"""How much the ground decides: what ignoring it costs, and how it is used."""

from collections.abc import Iterator
from random import Random
from statistics import median

from benchmarks.cataclysm.playing import play, rules_for
from engine.cataclysm.content.schema import HOSTILE, Content
from engine.cataclysm.game import Cataclysm
from engine.cataclysm.players.normal import first_step, normal
from engine.cataclysm.players.orders import with_orders
from engine.cataclysm.players.planner import Planner, Style
from engine.cataclysm.rules.approach import cards_in_reach, finds, is_attack
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.danger.estimate import damage_by_tile
from engine.cataclysm.rules.state import Table
from engine.core.act import Act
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
    if plan.travel and plan.tile == board.occupied[seat]:
        return first_step(planner, plan)  # A pull.
    there, now, wanted = board.with_moved(seat, plan.tile), planner.due_now(plan), []
    for index in planner.indices(plan.chosen):
        ability = planner.abilities[index]
        if not ability.trigger and index not in now:
            aim = planner.aim_from(plan.tile, index)
            wanted += [
                (ability, each) for each in there.affected(seat, ability, plan.tile, aim) if each != seat
            ]
    has_fought = any(rules.settings.abilities[each].target in HOSTILE for each in planner.me.used)
    if not has_fought and not any(
        is_attack(board, planner.abilities[each]) for each in planner.indices(plan.chosen)
    ):
        marcher = Planner(board, seat, _MARCH)
        return with_orders(board, table, first_step(marcher, marcher.best()))
    routes = planner.routes()
    allowing = (
        tile
        for tile in sorted(routes, key=lambda tile: routes[tile][0])
        if all(finds(board, seat, ability, tile, other) for ability, other in wanted)
    )
    tile = next(allowing, plan.tile)
    return with_orders(board, table, first_step(planner, plan._replace(tile=tile, travel=routes[tile][1])))


def avoidable(board: Board, seat: int) -> float | None:
    """Of the tiles that a seat could attack from: the share of the worst danger that the safest avoids."""
    here = board.occupied[seat]
    found = cards_in_reach(board, seat, {here: 0} | board.destinations(seat), board.stride(seat))
    damage = damage_by_tile(board, seat)
    dangers = [damage[tile] for tile, cards in found.items() if any(is_attack(board, each) for each in cards)]
    return 1 - min(dangers) / max(dangers) if any(dangers) else None


def use(content: Content, seed: str, matches: int, options: dict[str, str] | None = None) -> Iterator[str]:
    rules, heights, shares = rules_for(content, options), list[int](), list[float]()
    seen = set[tuple[int, int]]()
    for number in range(matches):

        def watched(rules: Cataclysm, table: Table, rng: Random, number: int = number) -> Advice:
            battle = table.battle
            if battle.phase == "action" and (number, battle.turn) not in seen:
                seen.add((number, battle.turn))
                board = Board(rules.settings, battle)
                heights.append(board.terrain.heights[board.occupied[battle.mover]])
                if (found := avoidable(board, battle.mover)) is not None:
                    shares.append(found)
            return normal(rules, table, rng)

        rng = Random(f"{seed}:{number}")
        play(rules, rules.start(Act.imagined(rng)), rng, watched, watched)
    raised = sum(height > 0 for height in heights)
    yield f"{raised / len(heights):.1%} of {len(heights)} turns start on raised ground."
    yield f"The safest attacking tile avoids {median(shares):.1%} of the danger, in the median of {len(shares)} turns."
