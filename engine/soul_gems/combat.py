"""What a Soul Steal or an attack does, and how the log tells it."""

from msgspec.structs import replace

from engine.act import Act
from engine.soul_gems import costs
from engine.soul_gems.board import EMPTY, LETTERS, NAMES, VALUE, WORD, named, put
from engine.soul_gems.ledger import marked, paid, seated, who
from engine.soul_gems.orders import Order
from engine.soul_gems.state import KING_HEALTH, NOWHERE, Guardian, Mark, State, gathered
from engine.soul_gems.variant import Variant

_ROLLS_SHOWN = 8


def _percentile(act: Act, threshold: int, against_king: bool = False) -> tuple[bool, str]:
    tens = act.roll(10)
    while against_king and tens == 10:
        tens = act.roll(10)
    number = tens * 10 + act.roll(10) % 10
    return (True, "a lucky 10") if tens == 10 else (number <= threshold, str(number))


def _needs(threshold: int) -> str:
    return "a lucky 10" if threshold < 10 else f"{threshold} or less"


def steal(state: State, order: Order, act: Act) -> State:
    target, piece = order.target, state.board[order.target]
    me = replace(state.me, lp=state.me.lp - order.cost, sp=state.me.sp - order.cost)
    threshold, own = costs.steal_terms(state, target)[1], piece in LETTERS[state.mover]
    success, rolled = _percentile(act, threshold)
    whose = "their own" if own else "the"
    told = f"{who(state)} reaches for the soul of {whose} {named(state.board, target)}"
    told += f" ({costs.price(order.cost, order.cost)}), needs {_needs(threshold)} and rolls {rolled}:"
    if not success:
        act.say(f"{told} it resists.")
        marks = marked(state, Mark("miss", NOWHERE, target, piece))
        return replace(state, guardians=seated(state, me), resisted=state.resisted | 1 << target, marks=marks)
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
        guardians=seated(state, me),
        damage=tuple(hurt for hurt in state.damage if hurt[0] != target),
        moved=state.moved & others,
        stepped_twice=state.stepped_twice & others,
        passant=state.passant & others,
        marks=marked(state, Mark("capture", order.origin, target, state.board[target])),
    )


def attack(state: State, order: Order, variant: Variant, act: Act) -> State:
    origin, target = order.origin, order.target
    piece, victim = state.board[origin], state.board[target]
    threshold, hit = costs.attack_threshold(piece, victim), False
    rolls: list[str] = []
    while not hit and len(rolls) < order.tries:
        hit, rolled = _percentile(act, threshold, victim in "Kk")
        rolls.append(rolled)
    me, price = paid(state.me, order, len(rolls))
    times = f" {len(rolls)} times" if len(rolls) > 1 else ""
    shown = ("… " if len(rolls) > _ROLLS_SHOWN else "") + ", ".join(rolls[-_ROLLS_SHOWN:])
    told = f"{WORD[piece].title()} {NAMES[origin]} attacks the {named(state.board, target)}{times}"
    told += f" ({price}), needs {_needs(threshold)} and rolls {shown}:"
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
    marks = marked(state, Mark("hit" if hit else "miss", origin, target, victim))
    return replace(state, guardians=seated(state, me), marks=marks)
