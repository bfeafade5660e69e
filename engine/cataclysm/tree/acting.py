"""The steps of the Action phase: what Will can buy, and whom to aim at."""

from functools import lru_cache

from engine.cataclysm import refusals, stats
from engine.cataclysm.board import UNAIMED, Board
from engine.cataclysm.card_text import brief, order_text, rewind_text, side_effects
from engine.cataclysm.content import HOSTILE, Ability
from engine.cataclysm.grid import NAMES
from engine.cataclysm.reactions import standing_order
from engine.cataclysm.rulebook import Rulebook
from engine.cataclysm.state import Secrets
from engine.cataclysm.tree.reacting import ORDERS
from engine.contract import Option, Step

_MOVE = Option("move", "Move")
_END = Option("end", "End turn", final=True, ends_turn=True)


@lru_cache(maxsize=1024)
def _priced(token: str, label: str, cost: int, final: bool) -> Option:
    return Option(token, label, cost, None, f"{cost} Will", final)


def root(board: Board, secrets: Secrets, seat: int) -> Step:
    me, options, idle = board.fighters[seat], [], []
    ready = board.ready(me, reactions=False)
    gap = board.gap(seat) if ready else 0
    for ability, cost in ready:
        if ability.target == "self":
            if not board.hindrance(seat, ability):
                options.append(_priced(ability.id, _label(board, seat, ability), cost, True))
        elif gap > ability.reach + ability.radius and ability.target in HOSTILE:
            idle.append(f"{ability.name} ({refusals.OUT_OF_REACH})")
        elif next(board.aims(seat, ability), None) is None:
            idle.append(f"{ability.name} ({refusals.cause_in_brief(board, seat, ability)})")
        elif ability.target in UNAIMED:
            options.append(_priced(ability.id, _label(board, seat, ability), cost, True))
        else:
            options.append(_priced(ability.id, ability.name, cost, False))
    if board.can_move(seat):
        options.append(_MOVE)
    prompt = f"{board.name(seat)} has {me.will} Will{' and has moved' if board.so_far.moved else ''}."
    if idle:
        prompt += f"\nNot from here: {', '.join(idle)}."
    prompt += _reserve(board.book, me.character, me.loadout, stats.discount(me), me.will, secrets)
    if rewind := board.book.rewinds.get(me.character):
        prompt += f"\n{rewind_text(rewind, me)}"
    return Step((*options, _END, ORDERS), False, prompt)


def _label(board: Board, seat: int, ability: Ability) -> str:
    """An ability that needs no target is played at once, so its button says what it does."""
    me = board.fighters[seat]
    if ability.effect("echo"):
        return f"{ability.name}: next card +{board.so_far.last_damage}"
    parts = side_effects(me, ability)
    if ability.effect("damage"):
        victims = board.affected(seat, ability, me.tile, seat)
        parts.insert(
            0, " + ".join(str(board.forecast(seat, ability, victim)) for victim in victims) + " damage"
        )
    return f"{ability.name}: {', '.join(parts)}"


@lru_cache(maxsize=512)
def _reserve(
    book: Rulebook, character: str, loadout: tuple[str, ...], discount: int, will: int, secrets: Secrets
) -> str:
    """Which reactions the unspent Will can pay for."""
    paid, unpaid, total = [], [], 0
    for ability, cost in stats.priced_kit(book, character, loadout, discount, True):
        if cost <= will:
            paid.append(
                f"{ability.name} ({cost} Will; {order_text(standing_order(secrets, ability)).lower()})"
            )
            total += cost
        else:
            unpaid.append(f"{ability.name} ({cost} Will)")
    text = (
        f"\nEnd now, and your Will pays for {(' and ' if total <= will else ' or ').join(paid)}."
        if paid
        else ""
    )
    return f"{text}\nToo little is left to react with {' or '.join(unpaid)}." if unpaid else text


def targets(board: Board, seat: int, ability: Ability) -> Step:
    me = board.fighters[seat]
    cost = stats.cost(board.book, me, ability)
    prompt = f"{ability.name}: {brief(me, ability)}."
    if ability.effect("damage") and not board.so_far.focused:
        chance = (stats.CRITICAL_DIE + 1 - stats.critical_roll(me)) * 100 // stats.CRITICAL_DIE
        prompt += f" A critical ({chance}%) adds {stats.critical_percent(me)}%."
    if ability.target == "area":
        return Step(_centres(board, seat, ability, cost), prompt=f"{prompt} Choose the centre.")
    aims, options = list(board.aims(seat, ability)), []
    for other in board.candidates(seat, ability):
        if other in aims:
            options.append(
                _priced(board.fighters[other].character, _fate(board, seat, ability, other), cost, True)
            )
        else:
            prompt += f"\n{refusals.why_no_aim(board, seat, ability, board.occupied[other])}"
    return Step(tuple(options), prompt=prompt)


def _fate(board: Board, seat: int, ability: Ability, victim: int) -> str:
    target, damage = board.fighters[victim], board.forecast(seat, ability, victim)
    if not damage:
        return f"{board.name(victim)} ({target.hp}/{stats.max_hp(board.book, target)} HP)"
    fatal = ", fatal" if board.is_fatal(ability, victim, damage) else ""
    return f"{board.name(victim)} ({target.hp} HP): {damage} damage{fatal}"


def _centres(board: Board, seat: int, ability: Ability, cost: int) -> tuple[Option, ...]:
    """One centre for each set of victims, most victims first; centres that do the same are folded away."""
    origin, first, others = board.occupied[seat], dict[tuple[int, ...], Option](), []
    seen = [
        (enemy, f"{board.name(enemy)} {board.forecast(seat, ability, enemy) or ''}".strip())
        for enemy in board.candidates(seat, ability)
        if board.sees(origin, board.occupied[enemy])
    ]
    for tile in board.aims(seat, ability):
        caught = {
            enemy: fate for enemy, fate in seen if board.covers(ability, origin, tile, board.occupied[enemy])
        }
        label, victims = f"{NAMES[tile]}: {', '.join(caught.values())}", tuple(caught)
        if victims in first:
            others.append(Option(NAMES[tile], label, cost, None, f"{cost} Will", True, group="Other centres"))
        else:
            first[victims] = _priced(NAMES[tile], label, cost, True)
    return (*(first[victims] for victims in sorted(first, key=len, reverse=True)), *others)
