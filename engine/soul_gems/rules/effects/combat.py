"""What a Soul Steal or an attack does."""

from msgspec.structs import replace

from engine.core.act import Act
from engine.soul_gems.content.board import EMPTY, LETTERS, put
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.actions import Action
from engine.soul_gems.rules.effects.payment import paid
from engine.soul_gems.rules.events import LUCKY, Attacked, StealTried
from engine.soul_gems.rules.state import Guardian, State, gathered


def _percentile(act: Act, threshold: int, against_king: bool = False) -> tuple[bool, int]:
    tens = act.roll(10)
    while against_king and tens == 10:
        tens = act.roll(10)
    number = tens * 10 + act.roll(10) % 10
    return number >= LUCKY or number <= threshold, number


def steal(state: State, action: Action, settings: Settings, act: Act) -> State:
    target, piece, each = action.target, state.board[action.target], action.cost
    me = replace(state.me, lp=state.me.lp - each, sp=state.me.sp - each)
    threshold, own = costs.steal_terms(state, target, settings)[1], piece in LETTERS[state.mover]
    success, roll = _percentile(act, threshold)
    reward = 0
    if success and own:
        me = replace(me, souls=gathered(me.souls, piece))
    elif success:
        me, reward = _holding(me, piece, settings)
    act.report(StealTried(state.seat, piece, target, each, threshold, roll, own, success, reward))
    if success:
        return _removed(state, me, target)
    return replace(state, guardians=state.seated(me), resisted=state.resisted | 1 << target)


def _holding(me: Guardian, captive: str, settings: Settings) -> tuple[Guardian, int]:
    reward = 0 if me.broken else costs.reward(captive, settings)
    return replace(me, sp=me.sp + reward, captives=gathered(me.captives, captive)), reward


def _removed(state: State, me: Guardian, target: int) -> State:
    others = ~(1 << target)
    return replace(
        state,
        board=put(state.board, target, EMPTY),
        guardians=state.seated(me),
        damage=tuple(hurt for hurt in state.damage if hurt[0] != target),
        moved=state.moved & others,
        waiting=state.waiting & others,
        resting=state.resting & others,
        stepped_twice=state.stepped_twice & others,
        passant=state.passant & others,
        winner=state.mover if state.board[target] in "Kk" else None,
    )


def attack(state: State, action: Action, settings: Settings, act: Act) -> State:
    origin, target = action.origin, action.target
    piece, victim = state.board[origin], state.board[target]
    threshold, hit, reward = settings.threshold[piece][victim], False, 0
    rolls: list[int] = []
    while not hit and len(rolls) < action.tries:
        hit, roll = _percentile(act, threshold, victim in "Kk")
        rolls.append(roll)
    me, sp, lp = paid(state.me, action, len(rolls))
    damage = state.damage_on(target) + settings.value[piece] if hit else 0
    captured = damage >= settings.health[victim]
    if captured and victim not in "Kk":
        me, reward = _holding(me, victim, settings)
    act.report(
        Attacked(
            state.seat,
            piece,
            origin,
            victim,
            target,
            threshold,
            tuple(rolls),
            sp,
            lp,
            damage,
            captured,
            reward,
        )
    )
    if not settings.repeats or (hit and not settings.unlimited):
        state = replace(state, spent=state.spent | 1 << origin)
    if captured:
        return _removed(state, me, target)
    hurt = tuple(sorted((dict(state.damage) | {target: damage}).items())) if hit else state.damage
    return replace(state, guardians=state.seated(me), damage=hurt)
