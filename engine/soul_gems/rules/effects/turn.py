"""What a checked action does, from the opening roll to the end of a turn."""

from collections.abc import Callable
from math import prod

from msgspec.structs import replace

from engine.core.act import Act
from engine.soul_gems.content.board import BLACK, COLOURS, EMPTY, LETTERS, WHITE, WORD, coloured, put
from engine.soul_gems.content.settings import NO_LIMIT, Settings
from engine.soul_gems.rules import costs, events
from engine.soul_gems.rules.actions import Action
from engine.soul_gems.rules.effects.combat import attack, steal
from engine.soul_gems.rules.effects.payment import paid
from engine.soul_gems.rules.state import (
    KINGS,
    UPKEEP,
    Guardian,
    State,
    gathered,
    held_by_truce,
    lasting_damage,
)


def opening(act: Act, settings: Settings) -> State:
    while True:
        first, second = _three_dice(act), _three_dice(act)
        act.report(events.OpeningRoll((first, second)))
        if sum(first) != sum(second):
            guardian = Guardian(settings.numbers.starting_lp, settings.numbers.starting_sp)
            state = State(int(sum(second) > sum(first)))
            # Default Guardians are left out of the position's JSON, which seeds `Match.advise`.
            return state if guardian == state.me else replace(state, guardians=(guardian, guardian))


def carry_out(state: State, action: Action, settings: Settings, act: Act) -> State:
    verb, idle = action.verb, state.phase == UPKEEP
    if action.phase != state.phase:
        damage = lasting_damage(state, settings)
        if damage != state.damage:
            healed = (hurt[0] for hurt in state.damage if hurt not in damage)
            act.report(events.DamageFaded(tuple((state.board[square], square) for square in healed)))
        state = replace(state, phase=action.phase, moved=0, damage=damage)
    if state.turn:
        act.tally("action", verb, state.seat)
    if verb == "end":
        act.report(events.TurnEnded(state.seat, idle))
        return _next_turn(state, settings, act)
    state = _EFFECTS[verb](state, action, settings, act)
    if verb == "pass" and state.winner is None:
        return _next_turn(state, settings, act)
    return _with_new_piece(state, action, settings) if action.choice and state.turn else state


def _with_new_piece(state: State, action: Action, settings: Settings) -> State:
    """After a summon or a promotion (SG12, SG27)."""
    return replace(
        state,
        summoned=state.summoned + (action.verb == "summon" and settings.summons != NO_LIMIT),
        waiting=state.waiting | settings.waits << action.target,
        resting=state.resting | settings.rests << action.target,
    )


def _carried(squares: int, action: Action) -> int:
    """A set of pieces' squares, after one piece has gone from the action's origin to its target."""
    return squares ^ (1 << action.origin | 1 << action.target) if squares >> action.origin & 1 else squares


def _three_dice(act: Act) -> events.ThreeDice:
    return act.roll(6), act.roll(6), act.roll(6)


def _colour(state: State, action: Action, settings: Settings, act: Act) -> State:
    chosen = int(action.choice != "white")
    white = state.white_seat ^ chosen
    first = BLACK if action.choice == "black-first" else WHITE
    act.report(events.ColourChosen(state.seat, chosen, white ^ first))
    for colour, name in enumerate(COLOURS):
        act.tally("colour", name, white ^ colour)
    return replace(state, white_seat=white, phase=KINGS, mover=first)


def _king(state: State, action: Action, settings: Settings, act: Act) -> State:
    king = LETTERS[state.mover][0]
    act.report(events.KingPlaced(state.seat, king, action.target))
    state = replace(state, board=put(state.board, action.target, king))
    if king.swapcase() not in state.board:
        return replace(state, mover=1 - state.mover)
    act.report(events.TurnBegan(state.white_seat))
    return replace(state, mover=WHITE, phase=UPKEEP, turn=1)


def _summon(state: State, action: Action, settings: Settings, act: Act) -> State:
    me, sp, lp = paid(state.me, action)
    piece = coloured(action.choice, state.mover)
    act.report(events.Summoned(state.seat, piece, action.target, sp, lp))
    act.tally("summon", WORD[piece], state.seat)
    return replace(
        state,
        board=put(state.board, action.target, piece),
        guardians=state.seated(replace(me, souls=me.souls.replace(action.choice, "", 1))),
    )


def _break(state: State, action: Action, settings: Settings, act: Act) -> State:
    me, sp, lp = paid(state.me, action)
    dice, foe, freed = _three_dice(act), state.foe, ""
    cracks, needed = foe.cracks + dice.count(6), settings.numbers.cracks_to_break
    if cracks < needed:
        foe = replace(foe, cracks=cracks)
    else:
        act.tally("feat", "Breaking a Gem", state.seat)
        freed, me = foe.captives, replace(me, souls=gathered(me.souls, foe.captives))
        foe = replace(foe, cracks=0, broken=True, captives="")
    act.report(events.GemStruck(state.seat, dice, cracks, sp, lp, freed, needed))
    return replace(state, guardians=state.seated(me, foe), used=(*state.used, "break"))


def _repair(state: State, action: Action, settings: Settings, act: Act) -> State:
    me, _, lp = paid(state.me, action)
    dice = _three_dice(act)
    mends = me.mends + sum(face <= 2 for face in dice)
    needed = settings.numbers.mends_to_repair
    whole = mends >= needed
    act.report(events.GemMended(state.seat, dice, mends, lp, needed))
    me = replace(me, mends=0 if whole else mends, broken=not whole)
    return replace(state, guardians=state.seated(me), used=(*state.used, "repair"))


def _pass(state: State, action: Action, settings: Settings, act: Act) -> State:
    gain = costs.pass_gain(state, state.mover, settings)
    act.report(events.Passed(state.seat, gain, state.me.lp + gain))
    return _with_life(state, replace(state.me, lp=state.me.lp + gain), settings)


def _with_life(state: State, me: Guardian, settings: Settings) -> State:
    return replace(
        state,
        guardians=state.seated(me),
        winner=state.mover if me.lp >= settings.numbers.winning_lp else None,
    )


def _move(state: State, action: Action, settings: Settings, act: Act) -> State:
    me, sp, lp = paid(state.me, action)
    origin, target = action.origin, action.target
    piece, becomes = state.board[origin], coloured(action.choice, state.mover)
    act.report(events.Moved(state.seat, piece, origin, target, sp, lp, becomes))
    if becomes:
        me = replace(me, souls=me.souls + "P")
        act.tally("feat", "Promoting a pawn", state.seat)
    twice = piece in "Pp" and abs(target - origin) == 16
    return replace(
        state,
        board=put(put(state.board, origin, EMPTY), target, becomes or piece),
        guardians=state.seated(me),
        damage=state.damage and tuple((target if s == origin else s, hurt) for s, hurt in state.damage),
        moved=state.moved | (piece not in "Nn") << target,
        waiting=_carried(state.waiting, action),
        stepped_twice=state.stepped_twice & ~(1 << origin) | twice << target,
    )


def _convert(state: State, action: Action, settings: Settings, act: Act) -> State:
    me, fee, _ = paid(state.me, action)
    dice = _three_dice(act)
    amount = min(prod(dice), me.sp)
    act.report(events.Converted(state.seat, fee, dice, amount, me.lp + amount))
    state = replace(state, used=(*state.used, "convert"))
    return _with_life(state, replace(me, sp=me.sp - amount, lp=me.lp + amount), settings)


def _teleport(state: State, action: Action, settings: Settings, act: Act) -> State:
    me, sp, lp = paid(state.me, action)
    origin, target, piece = action.origin, action.target, state.board[action.origin]
    act.report(events.Teleported(state.seat, piece, origin, target, sp, lp))
    return replace(
        state,
        board=put(put(state.board, origin, EMPTY), target, piece),
        guardians=state.seated(me),
        moved=state.moved | 1 << target,
        waiting=_carried(state.waiting, action),
        stepped_twice=state.stepped_twice & ~(1 << origin),
    )


def _next_turn(state: State, settings: Settings, act: Act) -> State:
    foe = state.foe
    income = costs.income(foe, settings) if state.turn > 1 else 0
    act.report(events.TurnBegan(1 - state.seat, income, foe.broken))
    return State(
        state.white_seat,
        UPKEEP,
        state.turn + 1,
        1 - state.mover,
        state.board,
        state.seated(state.me, replace(foe, sp=foe.sp + income)),
        state.damage,
        waiting=held_by_truce(state, settings),
        passant=state.stepped_twice,
    )


_EFFECTS: dict[str, Callable[[State, Action, Settings, Act], State]] = {
    "colour": _colour,
    "king": _king,
    "summon": _summon,
    "break": _break,
    "repair": _repair,
    "pass": _pass,
    "move": _move,
    "steal": steal,
    "attack": attack,
    "convert": _convert,
    "teleport": _teleport,
}
