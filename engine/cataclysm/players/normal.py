"""The normal player: plans the rest of its turn by rules of thumb, afresh after every action."""

from itertools import product
from random import Random

from engine.cataclysm.content.grid import NAMES
from engine.cataclysm.content.schema import Ability
from engine.cataclysm.game import Cataclysm
from engine.cataclysm.players.common import cast_words, routine
from engine.cataclysm.players.orders import with_orders
from engine.cataclysm.players.pack_cards import pack_card
from engine.cataclysm.players.planner import Plan, Planner, Style
from engine.cataclysm.rules import lock_in
from engine.cataclysm.rules.approach import WAYS, aim_on_arrival, approaches, is_attack
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.state import Table
from engine.cataclysm.text.card_text import brief
from engine.cataclysm.tree.tiles import likely_tiles
from engine.core.game import Advice

_USUAL = Style()
_NEARLY = 0.75
"""In HP taken from the enemy."""


def normal(rules: Cataclysm, table: Table, rng: Random, style: Style = _USUAL) -> Advice:
    board = Board(rules.settings, table.battle)
    if advice := routine(board, table, rng):
        return advice
    if table.battle.phase == "lock-in":
        return _lock_in(board, table, rng)
    planner = Planner(board, table.battle.mover, style)
    plan = _handiest(planner, planner.best())
    advice = first_step(planner, plan)
    if advice.words[0] == "move":
        return _as_one_action(planner, plan) or advice
    return with_orders(board, table, advice)


def _handiest(planner: Planner, best: Plan) -> Plan:
    """A tile that the panel offers by name, if one is nearly as good, so that a hint is easy to follow."""
    board, seat = planner.board, planner.seat
    if best.travel[:1] != ("move",):
        return best
    costs = board.destinations(seat)
    tiles = {
        *likely_tiles(board, seat, costs, board.stride(seat)),
        *(each.tile for verb in WAYS for each in approaches(board, seat, verb)),
    }
    handy = max((planner.plan_for(tile, costs[tile], ("move", NAMES[tile])) for tile in tiles), default=best)
    return handy if handy.score >= best.score - _NEARLY else best


def _as_one_action(planner: Planner, plan: Plan) -> Advice | None:
    """The plan's move together with the attack that follows it, where the tree offers that."""
    board, seat = planner.board, planner.seat
    index = _next_ability(planner, plan, planner.indices(plan.chosen))
    if index is None or not is_attack(board, ability := planner.abilities[index]):
        return None
    there = board.with_moved(seat, plan.tile)
    victims = there.affected(seat, ability, plan.tile, planner.aim_from(plan.tile, index))
    for victim, verb in product(victims, WAYS):
        found = WAYS[verb](board, seat, ability, victim)
        if found and found.tile == plan.tile:
            aim = aim_on_arrival(there, seat, found)
            if there.affected(seat, ability, plan.tile, aim) == victims:
                why = f"From {NAMES[plan.tile]}, {_why_use(there, seat, ability, aim)}"
                return Advice((verb, found.token(board)), why)
    return None


def _lock_in(board: Board, table: Table, rng: Random) -> Advice:
    """Any card that suits the slot will do, so that no two matches are alike."""
    if advice := pack_card(board, rng):
        return advice
    me = board.fighters[board.battle.mover]
    if lock_in.open_slots(board.battle):
        suited = board.settings.characters[me.character].suggestions[len(me.loadout)]
        if cards := [card for card in suited if card not in me.loadout]:
            card = board.settings.cards[rng.choice(cards)]
            why = f"{card.name} suits {board.settings.name(me)}. {brief(board.settings, me, card)}."
            if lock_in.open_slots(board.battle) > 1:
                return Advice(("learn", card.id), why)
            return Advice(("take", card.id) if card.id in lock_in.alternatives(board) else ("auto",), why)
    if lock_in.quickest_way_on(board.battle) == "pray":
        return Advice(("pray",), "Nothing is left to choose, so roll this turn's Will.")
    if lock_in.new_points(board.battle) and not table.secrets.takes_recommended_points:
        why = (
            f"The recommended points suit {board.settings.name(me)}; this takes them now and at every level."
        )
        return Advice(("always",), why)
    return Advice(("auto",), "The recommendation builds on this character's strengths.")


def _next_ability(planner: Planner, plan: Plan, due: list[int]) -> int | None:
    attacks = sum(planner.is_attack(planner.abilities[index]) for index in planner.indices(plan.chosen))
    ranked = [
        (rank, -planner.abilities[index].power, index)
        for index in due
        if not planner.abilities[index].trigger
        and (rank := _rank(planner, planner.abilities[index], attacks)) is not None
    ]
    return min(ranked)[-1] if ranked else None


def first_step(planner: Planner, plan: Plan) -> Advice:
    board, index = planner.board, _next_ability(planner, plan, planner.due_now(plan))
    if index is not None:
        ability, aim = planner.abilities[index], planner.here[index].aim
        return Advice(cast_words(board, ability, aim), _why_use(board, planner.seat, ability, aim))
    if plan.travel:
        return Advice(plan.travel, _why_travel(planner, plan))
    chosen = [planner.abilities[index] for index in planner.indices(plan.chosen)]
    kept = " and ".join(ability.name for ability in chosen if ability.trigger)
    return Advice(
        ("end",), f"The Will that is left pays for {kept}." if kept else "Nothing more is worth doing."
    )


def _rank(planner: Planner, ability: Ability, attacks: int) -> int | None:
    """When an ability comes among those of one turn; None if it must wait."""
    kinds, so_far = {effect.kind for effect in ability.effects}, planner.board.so_far
    if not planner.can_use(ability):
        return None
    if "surge" in kinds:
        return 0
    if "echo" in kinds:
        return 1
    if so_far.echo and attacks and not planner.is_attack(ability):
        return None if planner.board.is_turns_card(ability) else 6
    if kinds & {"expose", "empower", "focus", "pull"}:
        return 2
    if kinds & {"push", "retreat"}:
        return 5
    return 3 if "damage" in kinds else 4


def _why_use(board: Board, seat: int, ability: Ability, aim: int) -> str:
    me = board.fighters[seat]
    if not ability.effect("damage"):
        return f"{ability.name} is the best use of the Will. {brief(board.settings, me, ability)}."
    hits = []
    for victim in board.affected(seat, ability, me.tile, aim):
        damage = board.forecast(seat, ability, victim)
        name = board.name(victim)
        hits.append(
            f"defeats {name}" if board.is_fatal(ability, victim, damage) else f"deals {damage} to {name}"
        )
    return f"{ability.name} {' and '.join(hits)}."


def _why_travel(planner: Planner, plan: Plan) -> str:
    board, origin, name = planner.board, planner.me.tile, NAMES[plan.tile]
    if plan.tile == origin:
        pull = board.settings.abilities[plan.travel[0]]
        return f"{pull.name} drags an enemy to where you can hit it better."
    abilities = [planner.abilities[index] for index in planner.indices(plan.chosen)]
    is_higher = board.edge(plan.tile, origin) > 0
    if later := [ability.name for ability in abilities if not ability.trigger]:
        harder = ", and hit harder for the height" if is_higher else ""
        return f"From {name} you can use {' and '.join(later)}{harder}."
    if is_higher:
        return f"{name} is higher ground: you hit harder from there, and are hit more softly."
    spots = [board.occupied[enemy] for enemy in planner.worth.enemies]
    now, then = (min(board.terrain.walk(spot)[tile] for spot in spots) for tile in (origin, plan.tile))
    if then < now:
        return f"{name} brings you closer for next turn."
    if all(board.terrain.blockers(plan.tile, spot, planner.others) for spot in spots):
        return f"{name} is out of the enemy's sight."
    return f"{name} is harder for the enemy to reach."
