"""What a checked action does, and how the log tells it."""

from collections.abc import Callable
from math import prod

from msgspec.structs import replace

from engine.act import Act
from engine.contract import player
from engine.soul_gems import costs
from engine.soul_gems.board import (
    BLACK,
    COLOURS,
    EMPTY,
    JUMP,
    LETTERS,
    NAMES,
    WHITE,
    WORD,
    coloured,
    named,
    put,
)
from engine.soul_gems.combat import attack, steal
from engine.soul_gems.ledger import marked, paid, seated, who
from engine.soul_gems.orders import Order
from engine.soul_gems.state import (
    CRACKS_TO_BREAK,
    KINGS,
    MENDS_TO_REPAIR,
    NOWHERE,
    UPKEEP,
    WINNING_LP,
    Guardian,
    Mark,
    State,
    gathered,
)
from engine.soul_gems.variant import Variant, lasting_damage


def opening(act: Act) -> State:
    while True:
        first, second = _three_dice(act), _three_dice(act)
        rolled = f"{player(0)} rolls {_faces(first, '+')} = {sum(first)}, "
        rolled += f"{player(1)} rolls {_faces(second, '+')} = {sum(second)}"
        if sum(first) != sum(second):
            chooser = int(sum(second) > sum(first))
            act.say(f"{rolled}. {player(chooser)} chooses colours.")
            return State(chooser)
        act.say(f"{rolled}: a tie, so they roll again.")


def carry_out(state: State, order: Order, variant: Variant, act: Act) -> State:
    if order.phase != state.phase:
        damage = lasting_damage(state, variant)
        if damage != state.damage:
            healed = " and ".join(
                f"the {named(state.board, s)}" for s, _ in state.damage if s not in dict(damage)
            )
            act.say(f"Battle is over: the damage to {healed} fades.")
        state = replace(state, phase=order.phase, moved=0, damage=damage)
    if state.turn:
        act.tally("action", order.verb, state.white_seat ^ state.mover)
    if order.verb == "attack":
        return attack(state, order, variant, act)
    return _EFFECTS[order.verb](state, order, act)


def _three_dice(act: Act) -> tuple[int, int, int]:
    return act.roll(6), act.roll(6), act.roll(6)


def _faces(dice: tuple[int, int, int], joint: str = ", ") -> str:
    return f"{dice[0]}{joint}{dice[1]}{joint}{dice[2]}"


def _colour(state: State, order: Order, act: Act) -> State:
    white = state.white_seat ^ (order.choice == "black")
    act.say(f"{who(state)} chooses {order.choice.title()}. {player(white)} places the first King.")
    for colour, name in enumerate(COLOURS):
        act.tally("colour", name, white ^ colour)
    return replace(state, white_seat=white, phase=KINGS)


def _king(state: State, order: Order, act: Act) -> State:
    king = LETTERS[state.mover][0]
    act.say(f"{who(state)} places the {COLOURS[state.mover]} King on {NAMES[order.target]}.")
    state = replace(
        state,
        board=put(state.board, order.target, king),
        last_marks=(Mark("summon", NOWHERE, order.target, king),),
    )
    if state.mover == WHITE:
        return replace(state, mover=BLACK)
    return replace(state, mover=WHITE, phase=UPKEEP, turn=1)


def _summon(state: State, order: Order, act: Act) -> State:
    me, price = paid(state.me, order)
    piece = coloured(order.choice, state.mover)
    act.say(f"{who(state)} summons a {WORD[piece]} to {NAMES[order.target]} ({price}).")
    return replace(
        state,
        board=put(state.board, order.target, piece),
        guardians=seated(state, replace(me, souls=me.souls.replace(order.choice, "", 1))),
        marks=marked(state, Mark("summon", NOWHERE, order.target, piece)),
    )


def _break(state: State, order: Order, act: Act) -> State:
    me, price = paid(state.me, order)
    dice, foe = _three_dice(act), state.foe
    cracks = foe.cracks + dice.count(6)
    told = f"{who(state)} strikes at the other Gem ({price}) and rolls {_faces(dice)}"
    if cracks < CRACKS_TO_BREAK:
        act.say(f"{told}: {'it cracks' if 6 in dice else 'it holds'}, {cracks} of {CRACKS_TO_BREAK}.")
        foe = replace(foe, cracks=cracks)
    else:
        act.say(f"{told}: the Gem breaks!{' Its captives fly home.' if foe.captives else ''}")
        act.tally("feat", "Gem broken", state.seat_of(state.mover))
        me = replace(me, souls=gathered(me.souls, foe.captives))
        foe = replace(foe, cracks=0, broken=True, captives="")
    return replace(state, guardians=seated(state, me, foe), used=(*state.used, "break"))


def _repair(state: State, order: Order, act: Act) -> State:
    me, price = paid(state.me, order)
    dice = _three_dice(act)
    mends = me.mends + sum(face <= 2 for face in dice)
    whole = mends >= MENDS_TO_REPAIR
    result = "it is whole again!" if whole else f"{mends} of {MENDS_TO_REPAIR} mended."
    act.say(f"{who(state)} works on the broken Gem ({price}) and rolls {_faces(dice)}: {result}")
    me = replace(me, mends=0 if whole else mends, broken=not whole)
    return replace(state, guardians=seated(state, me), used=(*state.used, "repair"))


def _pass(state: State, order: Order, act: Act) -> State:
    gain = costs.pass_gain(state, state.mover)
    act.say(f"{who(state)} passes and gains {gain} LP, making {state.me.lp + gain}.")
    state = _with_life(state, replace(state.me, lp=state.me.lp + gain))
    return state if state.winner is not None else _next_turn(state, act)


def _with_life(state: State, me: Guardian) -> State:
    return replace(state, guardians=seated(state, me), winner=state.mover if me.lp >= WINNING_LP else None)


def _move(state: State, order: Order, act: Act) -> State:
    me, price = paid(state.me, order)
    origin, target = order.origin, order.target
    piece = arrival = state.board[origin]
    told = f"{WORD[piece].title()} {NAMES[origin]} moves to {NAMES[target]}"
    if piece in "Nn" and order.cost > JUMP:
        told += f" in {order.cost // JUMP} jumps"
    if order.choice:
        arrival, me = coloured(order.choice, state.mover), replace(me, souls=me.souls + "P")
        act.say(f"{told} ({price}) and becomes a {WORD[arrival]}! A new pawn forms in the Gem.")
        act.tally("feat", "promotion", state.seat_of(state.mover))
    else:
        act.say(f"{told} ({price}).")
    twice = piece in "Pp" and abs(target - origin) == 16
    return replace(
        state,
        board=put(put(state.board, origin, EMPTY), target, arrival),
        guardians=seated(state, me),
        damage=state.damage and tuple((target if s == origin else s, hurt) for s, hurt in state.damage),
        moved=state.moved | (piece not in "Nn") << target,
        stepped_twice=state.stepped_twice & ~(1 << origin) | twice << target,
        marks=marked(state, Mark("move", origin, target, arrival)),
    )


def _convert(state: State, order: Order, act: Act) -> State:
    me, price = paid(state.me, order)
    dice = _three_dice(act)
    amount = min(prod(dice), me.sp)
    rolled = f"{_faces(dice, '×')} = {prod(dice)}"
    act.say(f"{who(state)} converts ({price}) and rolls {rolled}: +{amount} LP, making {me.lp + amount}.")
    state = replace(state, used=(*state.used, "convert"))
    return _with_life(state, replace(me, sp=me.sp - amount, lp=me.lp + amount))


def _teleport(state: State, order: Order, act: Act) -> State:
    me, price = paid(state.me, order)
    origin, target, piece = order.origin, order.target, state.board[order.origin]
    act.say(f"{WORD[piece].title()} {NAMES[origin]} teleports to {NAMES[target]} ({price}).")
    return replace(
        state,
        board=put(put(state.board, origin, EMPTY), target, piece),
        guardians=seated(state, me),
        moved=state.moved | 1 << target,
        stepped_twice=state.stepped_twice & ~(1 << origin),
        marks=marked(state, Mark("teleport", origin, target, piece)),
    )


def _end(state: State, order: Order, act: Act) -> State:
    act.say(f"{who(state)} ends the turn.")
    return _next_turn(state, act)


def _next_turn(state: State, act: Act) -> State:
    mover, foe = 1 - state.mover, state.foe
    if state.turn > 1:
        income, name = costs.income(foe), player(state.seat_of(mover))
        act.say(f"{name} gains no SP from a broken Gem." if foe.broken else f"{name} draws {income} SP.")
        foe = replace(foe, sp=foe.sp + income)
    return State(
        state.white_seat,
        UPKEEP,
        state.turn + 1,
        mover,
        state.board,
        seated(state, state.me, foe),
        state.damage,
        passant=state.stepped_twice,
        last_marks=state.marks,
    )


_EFFECTS: dict[str, Callable[[State, Order, Act], State]] = {
    "colour": _colour,
    "king": _king,
    "summon": _summon,
    "break": _break,
    "repair": _repair,
    "pass": _pass,
    "move": _move,
    "steal": steal,
    "convert": _convert,
    "teleport": _teleport,
    "end": _end,
}
