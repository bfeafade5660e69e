"""What a checked action does, and how the log tells it."""

from collections.abc import Callable
from math import prod

from msgspec import Struct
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
    VALUE,
    WHITE,
    WORD,
    coloured,
    named,
    put,
)
from engine.soul_gems.orders import Order
from engine.soul_gems.state import (
    CRACKS_TO_BREAK,
    KING_HEALTH,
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

_ROLLS_SHOWN = 8
_MARKS_KEPT = 32


class Variant(Struct, frozen=True, gc=False):
    """The match options."""

    repeats: bool
    """A piece may attack again after a miss."""
    unlimited: bool
    """A piece may attack again after a hit."""
    king_damage_lasts: bool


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
        return _attack(state, order, variant, act)
    return _EFFECTS[order.verb](state, order, act)


def lasting_damage(state: State, variant: Variant) -> tuple[tuple[int, int], ...]:
    """The damage that outlives the phase (SG10)."""
    if not variant.king_damage_lasts:
        return ()
    return tuple(hurt for hurt in state.damage if state.board[hurt[0]] in "Kk")


def _who(state: State) -> str:
    return player(state.white_seat ^ state.mover)


def _three_dice(act: Act) -> tuple[int, int, int]:
    return act.roll(6), act.roll(6), act.roll(6)


def _faces(dice: tuple[int, int, int], joint: str = ", ") -> str:
    return f"{dice[0]}{joint}{dice[1]}{joint}{dice[2]}"


def _percentile(act: Act, threshold: int, against_king: bool = False) -> tuple[bool, str]:
    tens = act.roll(10)
    while against_king and tens == 10:
        tens = act.roll(10)
    number = tens * 10 + act.roll(10) % 10
    return (True, "a lucky 10") if tens == 10 else (number <= threshold, str(number))


def _needs(threshold: int) -> str:
    return "a lucky 10" if threshold < 10 else f"{threshold} or less"


def _paid(me: Guardian, order: Order, times: int = 1) -> tuple[Guardian, str]:
    total = order.cost * times
    lp = max(0, total - me.sp) if order.lp is None else order.lp * times
    return replace(me, lp=me.lp - lp, sp=me.sp - total + lp), costs.price(total - lp, lp)


def _seated(state: State, me: Guardian, foe: Guardian | None = None) -> tuple[Guardian, Guardian]:
    foe = foe or state.guardians[1 - state.mover]
    return (foe, me) if state.mover else (me, foe)


def _marked(state: State, mark: Mark) -> tuple[Mark, ...]:
    return state.marks if mark in state.marks else (*state.marks[1 - _MARKS_KEPT :], mark)


def _colour(state: State, order: Order, act: Act) -> State:
    white = state.white_seat ^ (order.choice == "black")
    act.say(f"{_who(state)} chooses {order.choice.title()}. {player(white)} places the first King.")
    for colour, name in enumerate(COLOURS):
        act.tally("colour", name, white ^ colour)
    return replace(state, white_seat=white, phase=KINGS)


def _king(state: State, order: Order, act: Act) -> State:
    king = LETTERS[state.mover][0]
    act.say(f"{_who(state)} places the {COLOURS[state.mover]} King on {NAMES[order.target]}.")
    state = replace(
        state,
        board=put(state.board, order.target, king),
        last_marks=(Mark("summon", NOWHERE, order.target, king),),
    )
    if state.mover == WHITE:
        return replace(state, mover=BLACK)
    return replace(state, mover=WHITE, phase=UPKEEP, turn=1)


def _summon(state: State, order: Order, act: Act) -> State:
    me, price = _paid(state.me, order)
    piece = coloured(order.choice, state.mover)
    act.say(f"{_who(state)} summons a {WORD[piece]} to {NAMES[order.target]} ({price}).")
    return replace(
        state,
        board=put(state.board, order.target, piece),
        guardians=_seated(state, replace(me, souls=me.souls.replace(order.choice, "", 1))),
        marks=_marked(state, Mark("summon", NOWHERE, order.target, piece)),
    )


def _break(state: State, order: Order, act: Act) -> State:
    me, price = _paid(state.me, order)
    dice, foe = _three_dice(act), state.foe
    cracks = foe.cracks + dice.count(6)
    told = f"{_who(state)} strikes at the other Gem ({price}) and rolls {_faces(dice)}"
    if cracks < CRACKS_TO_BREAK:
        act.say(f"{told}: {'it cracks' if 6 in dice else 'it holds'}, {cracks} of {CRACKS_TO_BREAK}.")
        foe = replace(foe, cracks=cracks)
    else:
        act.say(f"{told}: the Gem breaks!{' Its captives fly home.' if foe.captives else ''}")
        act.tally("feat", "Gem broken", state.seat_of(state.mover))
        me = replace(me, souls=gathered(me.souls, foe.captives))
        foe = replace(foe, cracks=0, broken=True, captives="")
    return replace(state, guardians=_seated(state, me, foe), used=(*state.used, "break"))


def _repair(state: State, order: Order, act: Act) -> State:
    me, price = _paid(state.me, order)
    dice = _three_dice(act)
    mends = me.mends + sum(face <= 2 for face in dice)
    whole = mends >= MENDS_TO_REPAIR
    result = "it is whole again!" if whole else f"{mends} of {MENDS_TO_REPAIR} mended."
    act.say(f"{_who(state)} works on the broken Gem ({price}) and rolls {_faces(dice)}: {result}")
    me = replace(me, mends=0 if whole else mends, broken=not whole)
    return replace(state, guardians=_seated(state, me), used=(*state.used, "repair"))


def _pass(state: State, order: Order, act: Act) -> State:
    gain = costs.pass_gain(state, state.mover)
    act.say(f"{_who(state)} passes and gains {gain} LP, making {state.me.lp + gain}.")
    state = _with_life(state, replace(state.me, lp=state.me.lp + gain))
    return state if state.winner is not None else _next_turn(state, act)


def _with_life(state: State, me: Guardian) -> State:
    return replace(state, guardians=_seated(state, me), winner=state.mover if me.lp >= WINNING_LP else None)


def _move(state: State, order: Order, act: Act) -> State:
    me, price = _paid(state.me, order)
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
        guardians=_seated(state, me),
        damage=state.damage and tuple((target if s == origin else s, hurt) for s, hurt in state.damage),
        moved=state.moved | (piece not in "Nn") << target,
        stepped_twice=state.stepped_twice & ~(1 << origin) | twice << target,
        marks=_marked(state, Mark("move", origin, target, arrival)),
    )


def _steal(state: State, order: Order, act: Act) -> State:
    target, piece = order.target, state.board[order.target]
    me = replace(state.me, lp=state.me.lp - order.cost, sp=state.me.sp - order.cost)
    threshold, own = costs.steal_terms(state, target)[1], piece in LETTERS[state.mover]
    success, rolled = _percentile(act, threshold)
    told = (
        f"{_who(state)} reaches for the soul of {'their own' if own else 'the'} {named(state.board, target)}"
    )
    told += f" ({costs.price(order.cost, order.cost)}), needs {_needs(threshold)} and rolls {rolled}:"
    if not success:
        act.say(f"{told} it resists.")
        marks = _marked(state, Mark("miss", NOWHERE, target, piece))
        return replace(
            state, guardians=_seated(state, me), resisted=state.resisted | 1 << target, marks=marks
        )
    if own:
        act.say(f"{told} it returns to the Gem.")
        return _removed(state, replace(me, souls=gathered(me.souls, piece)), order)
    me, reward = _holding(me, piece)
    act.say(f"{told} stolen!{reward}")
    return _removed(state, me, order)


def _holding(me: Guardian, captive: str) -> tuple[Guardian, str]:
    reward = 0 if me.broken else costs.REWARD * VALUE[captive]
    me = replace(me, sp=me.sp + reward, captives=gathered(me.captives, captive))
    return me, f" +{reward} SP." if reward else " A broken Gem earns nothing."


def _removed(state: State, me: Guardian, order: Order) -> State:
    target, others = order.target, ~(1 << order.target)
    return replace(
        state,
        board=put(state.board, target, EMPTY),
        guardians=_seated(state, me),
        damage=tuple(hurt for hurt in state.damage if hurt[0] != target),
        moved=state.moved & others,
        stepped_twice=state.stepped_twice & others,
        passant=state.passant & others,
        marks=_marked(state, Mark("capture", order.origin, target, state.board[target])),
    )


def _attack(state: State, order: Order, variant: Variant, act: Act) -> State:
    origin, target = order.origin, order.target
    piece, victim = state.board[origin], state.board[target]
    threshold, hit = costs.attack_threshold(piece, victim), False
    rolls: list[str] = []
    while not hit and len(rolls) < order.tries:
        hit, rolled = _percentile(act, threshold, victim in "Kk")
        rolls.append(rolled)
    me, price = _paid(state.me, order, len(rolls))
    times = f" {len(rolls)} times" if len(rolls) > 1 else ""
    shown = ("… " if len(rolls) > _ROLLS_SHOWN else "") + ", ".join(rolls[-_ROLLS_SHOWN:])
    told = (
        f"{WORD[piece].title()} {NAMES[origin]} attacks the {named(state.board, target)}{times} ({price}), "
    )
    told += f"needs {_needs(threshold)} and rolls {shown}:"
    if not variant.repeats or (hit and not variant.unlimited):
        state = replace(state, spent=state.spent | 1 << origin)
    damage = state.damage_on(target) + VALUE[piece]
    if hit and victim in "Kk" and damage >= KING_HEALTH:
        act.say(f"{told} the King falls!")
        return replace(_removed(state, me, order), winner=state.mover)
    if hit and damage >= costs.health(victim):
        me, reward = _holding(me, victim)
        act.say(f"{told} captured!{reward}")
        return _removed(state, me, order)
    if hit:
        act.say(f"{told} a hit! Damage {damage} of {costs.health(victim)}.")
        state = replace(state, damage=tuple(sorted((dict(state.damage) | {target: damage}).items())))
    else:
        act.say(f"{told} {'all miss' if times else 'a miss'}.")
    marks = _marked(state, Mark("hit" if hit else "miss", origin, target, victim))
    return replace(state, guardians=_seated(state, me), marks=marks)


def _convert(state: State, order: Order, act: Act) -> State:
    me, price = _paid(state.me, order)
    dice = _three_dice(act)
    amount = min(prod(dice), me.sp)
    rolled = f"{_faces(dice, '×')} = {prod(dice)}"
    act.say(f"{_who(state)} converts ({price}) and rolls {rolled}: +{amount} LP, making {me.lp + amount}.")
    state = replace(state, used=(*state.used, "convert"))
    return _with_life(state, replace(me, sp=me.sp - amount, lp=me.lp + amount))


def _teleport(state: State, order: Order, act: Act) -> State:
    me, price = _paid(state.me, order)
    origin, target, piece = order.origin, order.target, state.board[order.origin]
    act.say(f"{WORD[piece].title()} {NAMES[origin]} teleports to {NAMES[target]} ({price}).")
    return replace(
        state,
        board=put(put(state.board, origin, EMPTY), target, piece),
        guardians=_seated(state, me),
        moved=state.moved | 1 << target,
        stepped_twice=state.stepped_twice & ~(1 << origin),
        marks=_marked(state, Mark("teleport", origin, target, piece)),
    )


def _end(state: State, order: Order, act: Act) -> State:
    act.say(f"{_who(state)} ends the turn.")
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
        _seated(state, state.me, foe),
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
    "steal": _steal,
    "convert": _convert,
    "teleport": _teleport,
    "end": _end,
}
