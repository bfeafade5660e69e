"""The normal player: plans the rest of its turn by rules of thumb, afresh after every action."""

from random import Random

from engine.cataclysm import lock_in
from engine.cataclysm.board import Board
from engine.cataclysm.card_text import brief
from engine.cataclysm.content import Ability
from engine.cataclysm.grid import NAMES
from engine.cataclysm.players.common import cast_words, routine
from engine.cataclysm.players.planner import Plan, Planner, Style
from engine.cataclysm.rules import Cataclysm
from engine.cataclysm.state import Table
from engine.game import Advice


def normal(rules: Cataclysm, table: Table, rng: Random) -> Advice:
    board = Board(rules.book, table.battle)
    if advice := routine(board, table, rng):
        return advice
    if table.battle.phase == "lock-in":
        return _lock_in(board, rng)
    planner = Planner(board, table.battle.mover, Style())
    return first_step(planner, planner.plans()[0])


def _lock_in(board: Board, rng: Random) -> Advice:
    """Any card that suits the slot will do, so that no two matches are alike."""
    me = board.fighters[board.battle.mover]
    if lock_in.open_slots(board.battle):
        suited = board.book.characters[me.character].suggestions[len(me.loadout)]
        if cards := [card for card in suited if card not in me.loadout]:
            card = board.book.cards[rng.choice(cards)]
            return Advice(("learn", card.id), f"{card.name} suits {board.book.name(me)}. {brief(me, card)}.")
    if lock_in.quickest_way_on(board.battle) == "pray":
        return Advice(("pray",), "Nothing is left to choose, so roll this turn's Will.")
    return Advice(("auto",), "The recommended points build on this character's strengths.")


def first_step(planner: Planner, plan: Plan) -> Advice:
    board, due = planner.board, planner.due_now(plan)
    attacks = sum(planner.is_attack(planner.abilities[index]) for index in planner.indices(plan.chosen))
    ranked = [
        (rank, -planner.abilities[index].power, index)
        for index in due
        if (rank := _rank(planner, planner.abilities[index], attacks)) is not None
    ]
    if ranked:
        index = min(ranked)[-1]
        ability, aim = planner.abilities[index], planner.here[index].aim
        return Advice(cast_words(board, ability, aim), _why_use(planner, ability, aim))
    if plan.travel:
        return Advice(plan.travel, _why_travel(planner, plan))
    kept = " and ".join(planner.abilities[index].name for index in planner.indices(plan.chosen))
    return Advice(
        ("end",), f"The Will that is left pays for {kept}." if kept else "Nothing more is worth doing."
    )


def _rank(planner: Planner, ability: Ability, attacks: int) -> int | None:
    """When an ability comes among those of one turn; None if it must wait."""
    kinds, so_far = {effect.kind for effect in ability.effects}, planner.board.so_far
    if "surge" in kinds:
        return 0
    if "echo" in kinds:
        return 1 if so_far.last_damage else None
    if so_far.echo and attacks and not planner.is_attack(ability):
        return None if planner.board.is_turns_card(ability) else 6
    if kinds & {"expose", "empower", "focus"}:
        return 2
    if kinds & {"push", "retreat"}:
        return 5
    return 3 if "damage" in kinds else 4


def _why_use(planner: Planner, ability: Ability, aim: int) -> str:
    board, seat = planner.board, planner.seat
    if not ability.effect("damage"):
        return f"{ability.name} is the best use of the Will. {brief(planner.me, ability)}."
    hits = []
    for victim in board.affected(seat, ability, planner.me.tile, aim):
        damage = board.forecast(seat, ability, victim)
        name = board.name(victim)
        hits.append(
            f"defeats {name}" if board.is_fatal(ability, victim, damage) else f"deals {damage} to {name}"
        )
    return f"{ability.name} {' and '.join(hits)}."


def _why_travel(planner: Planner, plan: Plan) -> str:
    board, origin, name = planner.board, planner.me.tile, NAMES[plan.tile]
    if plan.tile == origin:
        return "It drags an enemy within reach."
    abilities = [planner.abilities[index] for index in planner.indices(plan.chosen)]
    if later := [ability.name for ability in abilities if not ability.trigger]:
        return f"From {name} you can use {' and '.join(later)}."
    spots = [board.occupied[enemy] for enemy in planner.worth.enemies]
    now, then = (min(board.terrain.walk(spot)[tile] for spot in spots) for tile in (origin, plan.tile))
    if then < now:
        return f"{name} brings you closer for next turn."
    if all(board.terrain.blockers(plan.tile, spot, planner.others) for spot in spots):
        return f"{name} is out of the enemy's sight."
    return f"{name} is harder for the enemy to reach."
