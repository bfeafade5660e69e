"""`normal`: plans one turn by what each raid, guard and retreat is expected to gain."""

from math import ceil, log
from random import Random

from msgspec.structs import replace

from engine.core.game import Advice
from engine.core.words import percent
from engine.soul_gems.content.board import NAMES, TOUCHING, WORD, coloured, mask_of, named, put
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.game import SoulGems
from engine.soul_gems.players import defence
from engine.soul_gems.players.advice import advice
from engine.soul_gems.players.captures import Capture, best_captures, capture, posts_of, prizes
from engine.soul_gems.players.deployment import advance, blocks, deployments_for, dispatch, runners
from engine.soul_gems.players.development import develop
from engine.soul_gems.players.draft import Draft
from engine.soul_gems.players.forces import Forces
from engine.soul_gems.players.staging import lie_in_wait, line_up
from engine.soul_gems.players.style import Style
from engine.soul_gems.players.styles import style_for, suited
from engine.soul_gems.rules import available, costs
from engine.soul_gems.rules.costs import worth
from engine.soul_gems.rules.danger import king_assault
from engine.soul_gems.rules.race import converted, turns_to_win
from engine.soul_gems.rules.search.offer import Offer
from engine.soul_gems.rules.search.offers import best_offer, standing_offer
from engine.soul_gems.rules.state import (
    BATTLE,
    COLOUR,
    KINGS,
    MAIN_1,
    MAIN_2,
    UPKEEP,
    State,
)
from engine.soul_gems.tree.compound_steps import attackers_in_words

_LIKELY = 0.9
_RUNNER_COST = 12


def normal(rules: SoulGems, state: State, rng: Random) -> Advice:
    if state.phase == COLOUR:
        return Advice(("colour", "white"), "White plays first, and so is first to draw income.")
    if state.phase == KINGS:
        corner = rng.choice("ah") + "18"[state.mover]
        return Advice(("king", corner), "Only three lines and two knight's jumps reach a King in the corner.")
    style = style_for(rules.settings)
    draft = plan(Draft(state, rules.settings), style)
    return _quiet_turn(draft, style) or advice(draft)


def _quiet_turn(draft: Draft, style: Style) -> Advice | None:
    """A strike, where all that would follow it is converting and ending the turn."""
    state = draft.start
    left = state.me.sp - costs.break_cost(state, draft.settings)
    if draft.actions != [("break",)] or left < draft.settings.numbers.convert_price:
        return None
    after = replace(state, guardians=state.seated(replace(state.me, sp=left)), used=(*state.used, "break"))
    if plan(Draft(after, draft.settings), style).actions != [("convert-end",)]:
        return None
    return Advice(("break-convert-end",), f"{draft.reasons[0]} If it holds, convert and end the turn.")


def plan(draft: Draft, style: Style) -> Draft:
    """Carry the draft on to the next roll of the dice, or the end of the turn."""
    phase, style = draft.state.phase, suited(draft.state, style)
    if draft.closed or (phase == UPKEEP and _tend_gems(draft, style)):
        return draft
    if phase <= MAIN_1:
        _deploy(draft, style)
    if not draft.closed and (draft.state.phase > BATTLE or not _strike(draft, style)):
        _wind_up(draft, style)
    return draft


def _nerve(state: State, style: Style, settings: Settings) -> float:
    """A side that is about to lose the race takes longer odds, and one about to win it shorter."""
    mine, theirs = turns_to_win(state, state.mover, settings), turns_to_win(state, 1 - state.mover, settings)
    if theirs < min(mine, 4):
        return style.nerve * theirs / 5
    return max(style.nerve, 0.85) if mine < min(theirs - 1, 4) else style.nerve


def _purse(state: State, settings: Settings) -> int:
    """LP are not spent on raids once the race is nearly won, nor the last few, which a repair needs."""
    me = state.me
    if turns_to_win(state, state.mover, settings) < min(4, turns_to_win(state, 1 - state.mover, settings)):
        return me.sp
    is_frail = me.broken or me.cracks >= max(1, settings.numbers.cracks_to_break - 2)
    return me.sp + max(0, me.lp - settings.numbers.repair_price * is_frail)


def _tend_gems(draft: Draft, style: Style) -> bool:
    state = draft.state
    me, foe = state.me, state.foe
    if me.lp + costs.pass_gain(state, state.mover, draft.settings) >= draft.settings.numbers.winning_lp:
        return draft.add(f"Passing takes you to {draft.settings.numbers.winning_lp} LP, which wins.", "pass")
    if me.broken and draft.add("Until your Gem is whole you have no income and cannot summon.", "repair"):
        return True
    if foe.broken or "break" in state.used:
        return False
    cost, strikes = (
        costs.break_cost(state, draft.settings),
        2 * (draft.settings.numbers.cracks_to_break - foe.cracks),
    )
    spoils = style.sabotage * (
        costs.income(foe, draft.settings) + style.greed / 3.5 * worth(foe.captives, draft.settings)
    )
    in_time = strikes < min(turns_to_win(state, 0, draft.settings), turns_to_win(state, 1, draft.settings))
    if (
        not in_time
        or cost * strikes > spoils
        or _purse(state, draft.settings) - cost < style.strike_reserve * (cost > 5)
    ):
        return False
    if draft.settings.waits and _lost_on_the_queen(state, draft.settings, style, cost) > spoils / strikes:
        return False
    why = f"Their Gem has {foe.cracks} of {draft.settings.numbers.cracks_to_break} cracks"
    return draft.add(f"{why}, and breaking it stops {costs.income(foe, draft.settings)} SP a turn.", "break")


def _lost_on_the_queen(state: State, settings: Settings, style: Style, spent: int) -> float:
    """By how much spending this first would weaken a raid on their queen."""
    target = state.board.find(coloured("Q", 1 - state.mover))
    if target < 0 or state.resisted >> target & 1:
        return 0
    forces, prize = Forces(state, settings, style), prizes(state, style, settings, 1 << target)[target]
    raids = (capture(forces, settings, target, prize, _purse(state, settings) - less) for less in (0, spent))
    now, then = (raid.gain if raid else 0 for raid in raids)
    return now - then


def _deploy(draft: Draft, style: Style) -> None:
    """Upkeep's summons, then Main 1's moves."""
    state, settings = draft.state, draft.settings
    offer = king_assault(state, settings)
    if offer and offer.chance >= _nerve(state, style, settings):
        launch(draft, offer, state.funds)
        return
    forces = Forces(state, settings, style)
    deployments = defence.guards(forces, settings, style) if state.phase == UPKEEP else []
    purse = _purse(state, settings) - sum(post.travel for post, _ in deployments)
    forces.hold_shelter()
    _hold_knights(forces, settings, style, purse)
    planned = best_captures(forces, settings, style, purse, style.journeys)
    if state.phase == UPKEEP and sum(raid.gain for raid in planned) < _passing_gains(state, style, settings):
        planned = []
    kept, journeys = forces.clear, [deployments_for(state, raid) for raid in planned]
    for raid in planned:
        purse -= ceil(raid.outlay)
        kept |= TOUCHING[raid.target] if raid.steal else 0
    if state.phase == UPKEEP:
        deployments += blocks(forces, {raid.target for raid in planned if raid.chance > _LIKELY})
        if style.army or style.shelter or settings.waits:
            board = state.board
            for post, _ in deployments:
                board = put(board, post.square, post.unit.piece)
            built = develop(forces, replace(state, board=board), settings, style, purse)
            deployments, purse = deployments + built, purse - sum(post.travel for post, _ in built)
        deployments += runners(
            forces, min(round(style.runners) + 3 * state.foe.broken, purse // _RUNNER_COST)
        )
    everything = [deployment for journey in journeys for deployment in journey] + deployments
    kept |= mask_of(post.square for post, _ in everything)
    # The first capture's pieces are brought up by its assault, where they would be the last to go anyway.
    held = journeys[0] if planned and not any(raid.steal for raid in planned) else []
    if held:
        mark = draft.mark()
        dispatch(draft, [deployment for deployment in everything if deployment not in held])
        advance(draft, kept, MAIN_1)
        if _assault(draft, planned[0], _purse(draft.state, settings)):
            return
        draft.return_to(mark)
    dispatch(draft, everything)
    advance(draft, kept, MAIN_1)


def _hold_knights(forces: Forces, settings: Settings, style: Style, purse: int) -> None:
    """A knight can always move again, so in Main 1 one with work where it stands is kept from wandering."""
    state = forces.state
    if state.phase == MAIN_1 and coloured("N", state.mover) in state.board:
        for raid in best_captures(Forces(state, settings, style, moving=False), settings, style, purse):
            busy = TOUCHING[raid.target] if raid.steal else mask_of(post.square for post in posts_of(raid))
            forces.hold(busy, "Nn")


def _matches(offer: Offer, raid: Capture) -> bool:
    attackers = {attacker.square for stage in offer.assault.stages for attacker in stage.attackers}
    return offer.captures and attackers == {post.square for post in posts_of(raid)}


def _assault(draft: Draft, raid: Capture, purse: int) -> bool:
    """Add the assault that the tree offers, if it does what the plan does."""
    found = (find(draft.state, draft.settings, raid.target) for find in (best_offer, standing_offer))
    offer = next((offer for offer in found if offer and _matches(offer, raid)), None)
    return offer is not None and launch(draft, offer, purse)


def launch(draft: Draft, offer: Offer, purse: int) -> bool:
    """Add an assault, capped at what makes it likely; or against the King, at what makes it likeliest."""
    state = draft.state
    caps = [cap for cap in offer.caps(state.me.sp) if cap <= purse]
    if not caps:
        return False
    cap = offer.usual_cap(caps)
    why = f"An assault with {attackers_in_words(offer)} captures the {named(state.board, offer.target)}"
    return draft.close(
        f"{why} {percent(offer.chance_at(cap))} of the time, for at most {cap}.", *offer.words, f"max={cap}"
    )


def _strike(draft: Draft, style: Style) -> bool:
    """Add the best Soul Steal or attack that the pieces can make from where they stand."""
    state, settings = draft.state, draft.settings
    offer = king_assault(state, settings)
    nerve = _nerve(state, style, settings) / (6 if state.phase == BATTLE else 2)
    if offer and not offer.assault.travel and offer.chance >= nerve:
        return launch(draft, offer, state.funds)
    forces, purse = Forces(state, settings, style, moving=False), _purse(state, settings)
    planned = best_captures(forces, settings, style, purse)
    for theft in planned:
        why = f"Soul Steal takes the {named(state.board, theft.target)} {theft.chance:.0%} of the time."
        if theft.steal and draft.add(why, "steal", NAMES[theft.target]):
            return True
    if state.phase <= MAIN_1 and _recall(draft, style, forces):
        return True
    raid = next((raid for raid in planned if not raid.steal), None)
    return raid is not None and (_assault(draft, raid, purse) or _attack(draft, raid, purse))


def _attack(draft: Draft, raid: Capture, purse: int) -> bool:
    """Add the raid's first blow, keeping back enough for one try of each of the others."""
    state, settings, (blow, *others) = draft.state, draft.settings, raid.blows
    origin, target = blow.post.square, blow.target
    purse -= sum(costs.attack_cost(b.post.unit.piece, b.post.square, b.target, settings) for b in others)
    piece, victim = state.board[origin], state.board[target]
    cost, odds = costs.attack_cost(piece, origin, target, settings), settings.hit[piece][victim]
    tries = min(purse // cost, ceil(log(1 - _LIKELY) / log(1 - odds))) if settings.repeats and odds < 1 else 1
    why = f"Your {named(state.board, origin)} hits the {named(state.board, target)} {odds:.0%} of the time"
    captures = settings.value[piece] + state.damage_on(target) >= settings.health[victim]
    why += ", and a hit captures it" if captures else f", and a hit deals {settings.value[piece]}"
    why += "." if target == raid.target else f", on the way to the {WORD[state.board[raid.target]]}."
    budget = [f"max={tries * cost}"] if tries > 1 else []
    return draft.add(why, "attack", NAMES[origin], NAMES[target], *budget)


def _recall(draft: Draft, style: Style, forces: Forces) -> bool:
    """Steal an idle piece back into the Gem."""
    state = draft.state
    idle = {unit.origin for unit in forces.units if unit.piece not in "Pp"}
    for square in (
        available.stealable(state, draft.settings) if len(idle) > 1 and not draft.settings.waits else ()
    ):
        each, threshold = costs.steal_terms(state, square, draft.settings)
        value = draft.settings.value[state.board[square]]
        if square in idle and threshold / 100 * value * style.reluctance > 2 * each and not state.me.broken:
            earns = draft.settings.numbers.income * value
            why = f"Back in your Gem the {named(state.board, square)} is safe, and earns {earns} SP a turn."
            return draft.add(why, "steal", NAMES[square])
    return False


def _converting_gains(state: State, style: Style, settings: Settings) -> float:
    return converted(state.me.sp, settings) * style.life - settings.numbers.convert_price


def _passing_gains(state: State, style: Style, settings: Settings) -> float:
    """By how much passing beats converting."""
    return costs.pass_gain(state, state.mover, settings) * (1 + style.life) - max(
        0, _converting_gains(state, style, settings)
    )


def _wind_up(draft: Draft, style: Style) -> None:
    """Main 2 and End, or the Pass."""
    if draft.state.phase <= MAIN_2 and "convert" not in draft.state.used:
        for _ in range(2 if draft.state.phase <= MAIN_1 else 1):
            defence.move_king(draft, style)
        defence.withdraw(draft, style, "move")
        line_up(draft, style)
        lie_in_wait(draft, style)
        advance(draft, 0, MAIN_2)
    state = draft.state
    if state.phase == UPKEEP and _passing_gains(state, style, draft.settings) >= 0:
        gain = costs.pass_gain(state, state.mover, draft.settings)
        draft.add(f"No fight is worth its price now, and passing gains {gain} LP for nothing.", "pass")
        return
    goal = draft.settings.numbers.winning_lp
    if (
        _converting_gains(state, style, draft.settings) > 0
        or state.funds - draft.settings.numbers.convert_price >= goal
    ):
        amount = converted(state.me.sp, draft.settings)
        why = f"Converting turns about {amount:.0f} spare SP into LP, towards {goal}."
        if available.can_convert(state, draft.settings):
            later = Draft(state, draft.settings)
            defence.withdraw(later, style, "teleport")
            if later.actions:
                draft.close(why, "convert")
            else:
                draft.close(f"{why} Then end the turn.", "convert-end")
            return
    if not state.me.broken:
        defence.withdraw(draft, style, "teleport")
    draft.add("Nothing else this turn is worth its price.", "end")
