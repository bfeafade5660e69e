"""The steps of the Action phase: what Will can buy, and whom to aim at."""

from engine.cataclysm.content.grid import NAMES
from engine.cataclysm.content.schema import HOSTILE, Ability
from engine.cataclysm.rules import refusals, stats
from engine.cataclysm.rules.approach import approaches
from engine.cataclysm.rules.board import UNAIMED, Board
from engine.cataclysm.tree.reacting import ORDERS
from engine.core.contract import Option, Place, Step

_MOVE = Option("move", "Move")
_END = Option("end", "End turn", final=True, place=Place.END)
_APPROACHES = (
    Option("climb", "Climb and attack", place=Place.UNFOLDED),
    Option("approach", "Move into reach and attack", place=Place.UNFOLDED),
)


def _cast(token: str, label: str, cost: int, group: str = "") -> Option:
    return Option(token, label, cost, price=f"{cost} Will", final=True, group=group)


def root(board: Board, seat: int) -> Step:
    me, options, idle = board.fighters[seat], [], []
    ready = board.ready(me, reactions=False)
    gap = board.gap(seat) if ready else 0
    for ability, cost in ready:
        if ability.target == "self":
            if not board.hindrance(seat, ability):
                options.append(_cast(ability.id, ability.name, cost))
        elif gap > ability.reach + ability.radius and ability.target in HOSTILE:
            idle.append(f"{ability.name} ({refusals.OUT_OF_REACH})")
        elif next(board.aims(seat, ability), None) is None:
            idle.append(f"{ability.name} ({refusals.cause_in_brief(board, seat, ability)})")
        elif ability.target in UNAIMED:
            options.append(_cast(ability.id, ability.name, cost))
        else:
            lone = ability.target in ("enemy", "ally") and len(list(board.aims(seat, ability))) == 1
            place = Place.UNFOLDED if lone or ability.target == "area" else Place.FIRST
            options.append(Option(ability.id, ability.name, cost, price=f"{cost} Will", place=place))
    if board.can_move(seat):
        options += [each for each in _APPROACHES if next(approaches(board, seat, each.token), None)]
        options.append(_MOVE)
    prompt = f"{board.name(seat)} has {me.will} Will{' and has moved' if board.so_far.moved else ''}."
    if idle:
        prompt += f"\nNot from here: {', '.join(idle)}."
    return Step((*options, _END, ORDERS), prompt=prompt, title="Spend your Will")


def moves_into_reach(board: Board, seat: int, verb: str) -> Step:
    options = []
    for found in approaches(board, seat, verb):
        cost = stats.cost(board.settings, board.fighters[seat], found.ability)
        label = f"{'Climb' if verb == 'climb' else 'Move'}, {found.ability.name} → {board.name(found.victim)}"
        price = f"{found.cost} + {cost} Will"
        options.append(Option(found.token(board), label, found.cost + cost, price=price, final=True))
    goal = "to where height adds the most" if verb == "climb" else "that brings the enemy into reach"
    prompt = f"Each makes the cheapest move {goal}, and then attacks."
    return Step(tuple(options), prompt=prompt, title="Move and attack")


def targets(board: Board, seat: int, ability: Ability) -> Step:
    cost = stats.cost(board.settings, board.fighters[seat], ability)
    if ability.target == "area":
        title = f"Centre {ability.name} where?"
        return Step(_centres(board, seat, ability, cost), prompt=title, title=title)
    aims, options = list(board.aims(seat, ability)), []
    prompt = title = f"{ability.name} on whom?"
    for other in board.candidates(seat, ability):
        if other in aims:
            options.append(
                _cast(board.fighters[other].character, f"{ability.name} → {board.name(other)}", cost)
            )
        else:
            prompt += f"\n{refusals.why_no_aim(board, seat, ability, board.occupied[other])}"
    return Step(tuple(options), prompt=prompt, title=title)


def _centres(board: Board, seat: int, ability: Ability, cost: int) -> tuple[Option, ...]:
    """One centre for each set of victims, most victims first; centres that do the same are folded away."""
    origin, first, others = board.occupied[seat], dict[tuple[int, ...], Option](), []
    seen = [each for each in board.candidates(seat, ability) if board.sees(origin, board.occupied[each])]
    for tile in board.aims(seat, ability):
        victims = tuple([each for each in seen if board.covers(ability, origin, tile, board.occupied[each])])
        label = f"{ability.name} at {NAMES[tile]}"
        if victims in first:
            others.append(_cast(NAMES[tile], label, cost, group="Other centres"))
        else:
            first[victims] = _cast(NAMES[tile], label, cost)
    return (*(first[victims] for victims in sorted(first, key=len, reverse=True)), *others)
