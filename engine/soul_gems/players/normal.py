"""`normal`: plans one turn by what each raid, guard and retreat is expected to gain."""

from math import ceil, log
from random import Random

from engine.game import Advice
from engine.soul_gems import available, costs
from engine.soul_gems.board import NAMES, TOUCHING, VALUE, mask_of, named, worth
from engine.soul_gems.planning.captures import Capture, best_captures, king_of, shelter
from engine.soul_gems.planning.chances import HIT, converted, turns_to_win
from engine.soul_gems.planning.forces import Forces
from engine.soul_gems.planning.king import best_assault
from engine.soul_gems.planning.style import Style
from engine.soul_gems.players import defence
from engine.soul_gems.players.deployment import advance, blocks, deployments_for, dispatch, runners
from engine.soul_gems.players.draft import Draft
from engine.soul_gems.rules import SoulGems
from engine.soul_gems.state import (
    BATTLE,
    COLOUR,
    CRACKS_TO_BREAK,
    KINGS,
    MAIN_1,
    MAIN_2,
    NOWHERE,
    UPKEEP,
    WINNING_LP,
    State,
)

_LIKELY = 0.9
_RUNNER_COST = 12


def normal(rules: SoulGems, state: State, rng: Random) -> Advice:
    if state.phase == COLOUR:
        return Advice(("colour", "white"), "White plays first, and so is first to draw income.")
    if state.phase == KINGS:
        corner = rng.choice("ah") + "18"[state.mover]
        return Advice(("king", corner), "Only three lines and two knight's jumps reach a King in the corner.")
    return plan(Draft(state, rules.variant), Style()).advice()


def plan(draft: Draft, style: Style) -> Draft:
    """Carry the draft on to the next roll of the dice, or the end of the turn."""
    phase = draft.state.phase
    if draft.closed or (phase == UPKEEP and _tend_gems(draft, style)):
        return draft
    if phase <= MAIN_1:
        _deploy(draft, style)
    if draft.state.phase > BATTLE or not _strike(draft, style):
        _wind_up(draft, style)
    return draft


def _nerve(state: State, style: Style) -> float:
    """A side that is about to lose the race takes longer odds, and one about to win it shorter."""
    mine, theirs = turns_to_win(state, state.mover), turns_to_win(state, 1 - state.mover)
    if theirs < min(mine, 4):
        return style.nerve * theirs / 5
    return max(style.nerve, 0.85) if mine < min(theirs - 1, 4) else style.nerve


def _purse(state: State) -> int:
    """LP are not spent on raids once the race is nearly won, nor the last ten, which a repair needs."""
    me = state.me
    if turns_to_win(state, state.mover) < min(4, turns_to_win(state, 1 - state.mover)):
        return me.sp
    return me.sp + max(0, me.lp - costs.REPAIR_LP * (me.broken or me.cracks >= 3))


def _tend_gems(draft: Draft, style: Style) -> bool:
    state = draft.state
    me, foe = state.me, state.foe
    if me.lp + costs.pass_gain(state, state.mover) >= WINNING_LP:
        return draft.add(f"Passing takes you to {WINNING_LP} LP, which wins.", "pass")
    if me.broken and draft.add("Until your Gem is whole you have no income and cannot summon.", "repair"):
        return True
    if foe.broken or "break" in state.used:
        return False
    cost, strikes = costs.break_cost(state), 2 * (CRACKS_TO_BREAK - foe.cracks)
    spoils = 3.5 * costs.income(foe) + style.greed * worth(foe.captives)
    in_time = strikes < min(turns_to_win(state, 0), turns_to_win(state, 1))
    if not in_time or cost * strikes > spoils or _purse(state) - cost < style.strike_reserve * (cost > 5):
        return False
    why = f"Their Gem has {foe.cracks} of {CRACKS_TO_BREAK} cracks"
    return draft.add(f"{why}, and breaking it stops {costs.income(foe)} SP a turn.", "break")


def _deploy(draft: Draft, style: Style) -> None:
    """Upkeep's summons, then Main 1's moves."""
    state, variant = draft.state, draft.variant
    raid = best_assault(state, variant, style.second_looks)
    if raid and raid.chance >= _nerve(state, style):
        dispatch(draft, deployments_for(state, raid))
        return
    forces = Forces(state, style)
    deployments = defence.guards(forces, variant, style) if state.phase == UPKEEP else []
    purse = _purse(state) - sum(post.travel for post, _ in deployments)
    near = shelter(king_of(state, state.mover))
    # Pawns that shelter the King fight only from where they stand.
    for unit in forces.units:
        if unit.piece in "Pp" and unit.origin != NOWHERE and near >> unit.origin & 1:
            unit.reach.clear()
            unit.reach[unit.origin] = 0
    planned = best_captures(forces, variant, style, purse)
    if state.phase == UPKEEP and sum(raid.gain for raid in planned) < _passing_gains(state, style):
        planned = []
    kept = forces.clear
    for raid in planned:
        deployments += deployments_for(state, raid)
        purse -= ceil(raid.outlay)
        kept |= TOUCHING[raid.target] if raid.steal else 0
    kept |= mask_of(post.square for post, _ in deployments)
    if state.phase == UPKEEP:
        deployments += blocks(forces, {raid.target for raid in planned if raid.chance > _LIKELY})
        deployments += runners(forces, min(style.runners + 3 * state.foe.broken, purse // _RUNNER_COST))
    dispatch(draft, deployments)
    advance(draft, kept, MAIN_1)


def _strike(draft: Draft, style: Style) -> bool:
    """Add the best Soul Steal or attack that the pieces can make from where they stand."""
    state, variant = draft.state, draft.variant
    raid, purse = best_assault(state, variant, style.second_looks, moving=False), state.funds
    if raid is None or raid.chance < _nerve(state, style) / (6 if state.phase == BATTLE else 2):
        forces, purse = Forces(state, style, moving=False), _purse(state)
        planned = best_captures(forces, variant, style, purse)
        for theft in planned:
            why = f"Soul Steal takes the {named(state.board, theft.target)} {theft.chance:.0%} of the time."
            if theft.steal and draft.add(why, "steal", NAMES[theft.target]):
                return True
        if state.phase <= MAIN_1 and _recall(draft, style, forces):
            return True
        raid = next((raid for raid in planned if not raid.steal), None)
    return raid is not None and _attack(draft, raid, purse)


def _attack(draft: Draft, raid: Capture, purse: int) -> bool:
    """Add the raid's first blow, keeping back enough for one try of each of the others."""
    state, variant, (blow, *others) = draft.state, draft.variant, raid.blows
    origin, target = blow.post.square, blow.target
    purse -= sum(costs.attack_cost(b.post.unit.piece, b.post.square, b.target) for b in others)
    piece, victim = state.board[origin], state.board[target]
    cost, odds = costs.attack_cost(piece, origin, target), HIT[piece][victim]
    tries = min(purse // cost, ceil(log(1 - _LIKELY) / log(1 - odds))) if variant.repeats and odds < 1 else 1
    why = f"Your {named(state.board, origin)} hits the {named(state.board, target)} {odds:.0%} of the time"
    captures = VALUE[piece] + state.damage_on(target) >= costs.health(victim)
    why += ", and a hit captures it" if captures else f", and a hit deals {VALUE[piece]}"
    why += "." if target == raid.target else ", on the way to the King."
    return draft.add(why, "attack", NAMES[origin], NAMES[target], *[f"max={tries * cost}"] * (tries > 1))


def _recall(draft: Draft, style: Style, forces: Forces) -> bool:
    """Steal an idle piece back into the Gem."""
    state = draft.state
    idle = {unit.origin for unit in forces.units if VALUE[unit.piece] > 1}
    for square in available.stealable(state) if len(idle) > 1 else ():
        each, threshold = costs.steal_terms(state, square)
        value = VALUE[state.board[square]]
        if square in idle and threshold / 100 * value * style.reluctance > 2 * each and not state.me.broken:
            why = (
                f"Back in your Gem the {named(state.board, square)} is safe, and earns {2 * value} SP a turn."
            )
            return draft.add(why, "steal", NAMES[square])
    return False


def _converting_gains(state: State, style: Style) -> float:
    return converted(state.me.sp) * style.life - costs.CONVERT_SP


def _passing_gains(state: State, style: Style) -> float:
    """By how much passing beats converting."""
    return costs.pass_gain(state, state.mover) * (1 + style.life) - max(0, _converting_gains(state, style))


def _wind_up(draft: Draft, style: Style) -> None:
    """Main 2 and End, or the Pass."""
    if draft.state.phase <= MAIN_2 and "convert" not in draft.state.used:
        for _ in range(2 if draft.state.phase <= MAIN_1 else 1):
            defence.move_king(draft, style)
        defence.withdraw(draft, style, "move")
        advance(draft, 0, MAIN_2)
    state = draft.state
    if state.phase == UPKEEP and _passing_gains(state, style) >= 0:
        gain = costs.pass_gain(state, state.mover)
        draft.add(f"No fight is worth its price now, and passing gains {gain} LP for nothing.", "pass")
        return
    if _converting_gains(state, style) > 0 or state.me.lp + state.me.sp - costs.CONVERT_SP >= WINNING_LP:
        why = f"Converting turns about {converted(state.me.sp):.0f} spare SP into LP, towards {WINNING_LP}."
        if draft.add(why, "convert"):
            return
    if not state.me.broken:
        defence.withdraw(draft, style, "teleport")
    draft.add("Nothing else this turn is worth its price.", "end")
