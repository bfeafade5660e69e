"""The steps of the Action phase: what Will can buy, and whom to aim at."""

from collections.abc import Callable
from functools import cache, lru_cache, partial

from msgspec.structs import replace

from engine.cataclysm import refusals, stats
from engine.cataclysm.approach import aim_on_arrival, approaches
from engine.cataclysm.board import UNAIMED, Board
from engine.cataclysm.card_text import brief, order_text, rewind_text
from engine.cataclysm.content import HOSTILE, Ability
from engine.cataclysm.forecast import forecast, reactions_text
from engine.cataclysm.grid import NAMES
from engine.cataclysm.reactions import standing_order
from engine.cataclysm.rulebook import Rulebook
from engine.cataclysm.state import Secrets
from engine.cataclysm.tree.reacting import ORDERS
from engine.core.contract import LateOption, Option, Step

_MOVE = Option("move", "Move")
_END = Option("end", "End turn", final=True, ends_turn=True)
_END_IDLE = replace(_END, confirm="End your turn without moving or using anything?")
_APPROACH = Option("approach", "Move into reach and attack", unfold=True, compound=True)


@lru_cache(maxsize=1024)
def _unaimed(token: str, label: str, cost: int, unfold: bool) -> Option:
    return Option(token, label, cost, None, f"{cost} Will", unfold=unfold)


def _cast(token: str, label: str, cost: int, note: Callable[[], str], group: str = "") -> Option:
    price = f"{cost} Will"

    def whole() -> Option:
        return Option(token, label, cost, None, price, True, note=note(), group=group)

    return LateOption(token, label, cost, None, price, True, group=group, foresee=whole)


def _outlook(board: Board, seat: int, ability: Ability, aim: int) -> str:
    return forecast(board, seat, ability, aim) + reactions_text(board, seat, ability, aim)


def root(board: Board, secrets: Secrets, seat: int) -> Step:
    me, options, idle = board.fighters[seat], [], []
    ready = board.ready(me, reactions=False)
    gap = board.gap(seat) if ready else 0
    for ability, cost in ready:
        if ability.target == "self":
            if not board.hindrance(seat, ability):
                options.append(
                    _cast(ability.id, ability.name, cost, partial(forecast, board, seat, ability, seat))
                )
        elif gap > ability.reach + ability.radius and ability.target in HOSTILE:
            idle.append(f"{ability.name} ({refusals.OUT_OF_REACH})")
        elif next(board.aims(seat, ability), None) is None:
            idle.append(f"{ability.name} ({refusals.cause_in_brief(board, seat, ability)})")
        elif ability.target in UNAIMED:
            options.append(
                _cast(ability.id, ability.name, cost, partial(_outlook, board, seat, ability, seat))
            )
        else:
            lone = ability.target in ("enemy", "ally") and len(list(board.aims(seat, ability))) == 1
            options.append(_unaimed(ability.id, ability.name, cost, lone or ability.target == "area"))
    if board.can_move(seat):
        near = any(gap <= each.reach + each.radius + board.stride(seat) - cost for each, cost in ready)
        options += [_APPROACH, _MOVE] if near and next(approaches(board, seat), None) else [_MOVE]
    prompt = f"{board.name(seat)} has {me.will} Will{' and has moved' if board.so_far.moved else ''}."
    if idle:
        prompt += f"\nNot from here: {', '.join(idle)}."
    prompt += _reserve(board.book, me.character, me.loadout, stats.discount(board.book, me), me.will, secrets)
    if rewind := board.book.rewinds.get(me.character):
        prompt += f"\n{rewind_text(rewind, me)}"
    end = _END_IDLE if options and not board.so_far.moved and not me.used else _END
    return Step((*options, end, ORDERS), False, prompt, title="Spend your Will")


def moves_into_reach(board: Board, seat: int) -> Step:
    options = []
    for found in approaches(board, seat):
        ability, there = found.ability, board.with_moved(seat, found.tile)
        cost = stats.cost(board.book, board.fighters[seat], ability)
        note = (
            f"From {NAMES[found.tile]}: {_outlook(there, seat, ability, aim_on_arrival(there, seat, found))}"
        )
        label = f"Move, {ability.name} → {board.name(found.victim)}"
        price = f"{found.cost} + {cost} Will"
        options.append(Option(found.token(board), label, found.cost + cost, None, price, True, note=note))
    prompt = "Each makes the cheapest move that brings the enemy into reach, and then attacks."
    return Step(tuple(options), prompt=prompt, title="Move and attack")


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
    prompt = f"{ability.name}: {brief(board.book, me, ability)}."
    if ability.effect("damage") and not board.so_far.focused:
        prompt += f" A critical ({stats.critical_chance(me)}%) adds {stats.critical_percent(me)}%."
    if ability.target == "area":
        return Step(
            _centres(board, seat, ability, cost),
            prompt=f"{prompt} Choose the centre.",
            title=f"Centre {ability.name} where?",
        )
    aims, options = list(board.aims(seat, ability)), []
    for other in board.candidates(seat, ability):
        if other in aims:
            label, note = (
                f"{ability.name} → {board.name(other)}",
                partial(_outlook, board, seat, ability, other),
            )
            options.append(_cast(board.fighters[other].character, label, cost, note))
        else:
            prompt += f"\n{refusals.why_no_aim(board, seat, ability, board.occupied[other])}"
    return Step(tuple(options), prompt=prompt, title=f"{ability.name} on whom?")


def _centres(board: Board, seat: int, ability: Ability, cost: int) -> tuple[Option, ...]:
    """One centre for each set of victims, most victims first; centres that do the same are folded away."""
    origin, first, others = board.occupied[seat], dict[tuple[int, ...], Option](), []
    enemies, notes = board.candidates(seat, ability), dict[tuple[int, ...], Callable[[], str]]()
    seen = [enemy for enemy in enemies if board.sees(origin, board.occupied[enemy])]
    for tile in board.aims(seat, ability):
        covered = tuple(
            [each for each in enemies if board.covers(ability, origin, tile, board.occupied[each])]
        )
        if covered not in notes:
            notes[covered] = cache(partial(_outlook, board, seat, ability, tile))
        victims = tuple([each for each in covered if each in seen])
        label = f"{ability.name} at {NAMES[tile]}"
        if victims in first:
            others.append(_cast(NAMES[tile], label, cost, notes[covered], group="Other centres"))
        else:
            first[victims] = _cast(NAMES[tile], label, cost, notes[covered])
    return (*(first[victims] for victims in sorted(first, key=len, reverse=True)), *others)
