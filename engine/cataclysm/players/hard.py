"""The hard player: tries its best few plans against made-up dice, a rotation ahead."""

from math import log
from random import Random

from engine.cataclysm.content.grid import DISTANCE
from engine.cataclysm.game import Cataclysm
from engine.cataclysm.players.builds import lock_in_advice
from engine.cataclysm.players.common import routine
from engine.cataclysm.players.expected_damage import damage_by_distance
from engine.cataclysm.players.normal import first_step
from engine.cataclysm.players.orders import with_orders
from engine.cataclysm.players.planner import Planner, Style
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.state import ENEMIES, HEROES, VILLAIN, State, Table
from engine.core.act import Act
from engine.core.contract import Words
from engine.core.game import Advice

BUDGET = 420
"""The planned actions that one decision may look through."""
_MOST_CANDIDATES = 6
_STYLES = (Style(), Style(caution=0.9, haste=0.2), Style(caution=0.05, ambition=0.5))
_WIN = 4.0
_HELD = 0.15
_TRUST = 0.002
"""How far a plan's own score counts beside the look ahead, which is noisy."""


def hard(rules: Cataclysm, table: Table, rng: Random) -> Advice:
    board, seat = Board(rules.settings, table.battle), table.battle.mover
    if advice := routine(board, table, rng):
        return advice
    if table.battle.phase == "lock-in":
        return lock_in_advice(board)
    candidates = _candidates(board, seat)
    state, totals = rules.imagine(table, rng), dict.fromkeys(candidates, 0.0)
    work, halving = 0, BUDGET // 2
    while len(totals) > 1 and work < BUDGET:
        # Every candidate meets the same dice, so that luck cancels out of the comparison.
        dice = rng.getrandbits(32)
        for words in totals:
            _, style, score = candidates[words]
            result, spent = _look_ahead(rules, state, words, style, dice)
            totals[words] += result + _TRUST * score
            work += spent
        if work >= halving and len(totals) > 2:
            kept = sorted(totals, key=totals.__getitem__, reverse=True)[: (len(totals) + 1) // 2]
            totals, halving = {words: totals[words] for words in kept}, work + BUDGET // 4
    return with_orders(board, table, candidates[max(totals, key=totals.__getitem__)][0])


def _candidates(board: Board, seat: int) -> dict[Words, tuple[Advice, Style, float]]:
    """Different first steps, each with the style that would follow it up and its plan's usual score."""
    enemies = board.standing(ENEMIES[seat])
    styles = [*_STYLES, *(Style(quarry=enemy) for enemy in enemies if len(enemies) > 1)]
    planners = [Planner(board, seat, style) for style in styles]
    ranked = [planner.plans() for planner in planners]
    usual = {plan.travel: plan.score for plan in ranked[0]}
    picks = [(planner, plans[0]) for planner, plans in zip(planners, ranked, strict=True)]
    for plan in ranked[0][1:12]:
        if all(DISTANCE[plan.tile][other.tile] > 1 for _, other in picks):
            picks.append((planners[0], plan))
    candidates: dict[Words, tuple[Advice, Style, float]] = {}
    for planner, plan in picks:
        advice = first_step(planner, plan)
        if len(candidates) < _MOST_CANDIDATES:
            candidates.setdefault(advice.words, (advice, planner.style, usual[plan.travel]))
    return candidates


def _look_ahead(rules: Cataclysm, state: State, words: Words, style: Style, dice: int) -> tuple[float, int]:
    """How things stand once this seat's next turn is over, and the work that it took to see."""
    seat, turn, rotation = state.battle.mover, state.battle.turn, state.battle.rotation
    last = (rotation + 1, state.battle.order.index(seat))
    state, work = rules.apply(state, seat, words, Act.imagined(Random(dice))), 1
    while (battle := state.battle).phase != "over":
        if (battle.rotation, battle.order.index(battle.mover)) > last:
            break
        actor = (battle.deciding or (battle.mover,))[0]
        if battle.phase == "action" and not battle.pending:
            planner = Planner(Board(rules.settings, battle), actor, style if battle.turn == turn else Style())
            words, work = first_step(planner, planner.best()).words, work + 1
        else:
            words = rules.default_action(state, actor)
        prays = words[0] in ("auto", "pray")
        rolls = Random(dice + 16 * battle.turn + len(battle.fighters[actor].used) + 8 * prays)
        state = rules.apply(state, actor, words, Act.imagined(rolls))
    lead = _villains_lead(Board(rules.settings, state.battle))
    return lead if seat == VILLAIN else -lead, work


def _villains_lead(board: Board) -> float:
    """A race: the HP that the Villain has, against what the Heroes deal before they fall one by one."""
    villain, heroes = board.fighters[VILLAIN], board.standing(HEROES)
    if not villain.hp or not heroes:
        return _WIN * (bool(villain.hp) - bool(heroes))
    output = {
        seat: damage_by_distance(board.settings, board.fighters[seat], seat)[2] + 5
        for seat in (*heroes, VILLAIN)
    }
    # Ground that is held now counts for part of what is to come.
    edges = {hero: _HELD * board.edge(board.occupied[hero], villain.tile) / 100 for hero in heroes}
    life = {
        seat: max(1, each.hp + each.shield - 2 * each.amount("burn")) + 10
        for seat, each in enumerate(board.fighters)
    }
    dealt, lasted = 0.0, 0.0
    for hero in sorted(heroes, key=lambda hero: life[hero] / output[hero]):
        lasted += life[hero] / (output[VILLAIN] * (1 - edges[hero]))
        dealt += lasted * output[hero] * (1 + edges[hero])
    return max(-_WIN, min(_WIN, log(life[VILLAIN] / dealt)))
