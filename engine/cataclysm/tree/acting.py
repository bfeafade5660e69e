"""The steps of the Action phase: what Will can buy, and whom to aim at."""

from itertools import islice

from msgspec.structs import replace

from engine.cataclysm.content.grid import NAMES
from engine.cataclysm.content.schema import HOSTILE, Ability
from engine.cataclysm.rules import refusals, stats
from engine.cataclysm.rules.approach import approaches
from engine.cataclysm.rules.board import AIMED_AT_TILES, UNAIMED, Board
from engine.cataclysm.tree.reacting import ORDERS
from engine.core.contract import Option, Place, Step

_FEW_CARDS = 2
_ROOM = 4
"""With more options than this beside the move, those that deal no damage are folded together."""
_MOVE = Option("move", "Move")
_END = Option("end", "End turn", final=True, place=Place.END)
_CLIMB = Option("climb", "Climb, attack", place=Place.UNFOLDED)
_APPROACHES = (_CLIMB, Option("approach", "Move, attack", place=Place.UNFOLDED))


def _price(board: Board, *costs: int) -> str:
    """The unit is spelled out while a loadout is small enough to leave room for it."""
    text = "+".join(map(str, costs))
    return f"{text} Will" if len(board.fighters[board.battle.mover].loadout) <= _FEW_CARDS else text


def _cast(board: Board, token: str, label: str, cost: int, group: str = "") -> Option:
    return Option(token, label, cost, price=_price(board, cost), final=True, group=group)


def _aimed(board: Board, seat: int, ability: Ability, other: int) -> str:
    """A lone enemy need not be named."""
    is_plain = ability.target in HOSTILE and board.candidates(seat, ability) == [other]
    return ability.name if is_plain else f"{ability.name} → {board.name(other)}"


def root(board: Board, seat: int) -> Step:
    """The move keeps the first place. Then come attacks, from here and from elsewhere, and then the rest."""
    me, attacks, others = board.fighters[seat], list[Option](), list[Option]()
    idle: dict[str, list[str]] = {}
    for ability, cost in board.ready(me, reactions=False):
        if option := _ability(board, seat, ability, cost):
            (attacks if ability.effect("damage") else others).append(option)
        elif ability.effect("damage"):
            idle.setdefault(refusals.cause_in_brief(board, seat, ability), []).append(ability.name)
    moves = [_MOVE] if board.can_move(seat) else []
    ways = [each for each in _APPROACHES if moves and any(approaches(board, seat, each.token))]
    prompt = f"{me.will} Will to spend." if moves or attacks or others else "Nothing more can be done."
    if idle and not ways:
        prompt += "\n" + "; ".join(f"{', '.join(names)} ({cause})" for cause, names in idle.items())
    gainful = [max(ways, key=lambda way: _best_edge(board, seat, way.token))] if _CLIMB in ways else []
    likely = (*gainful, *attacks, *ways, *([] if me.used else moves), _END)[0]
    if len(others) > 1 and len(attacks) + len(ways) + len(others) > _ROOM:
        others = [replace(each, group="Others", place=Place.FIRST) for each in others]
    options = (*moves, *attacks, *ways, *others, _END, ORDERS)
    return Step(options, prompt=prompt, title="Spend your Will", likely=likely.token)


def _best_edge(board: Board, seat: int, verb: str) -> int:
    return max(board.edge(each.tile, board.occupied[each.victim]) for each in approaches(board, seat, verb))


def _ability(board: Board, seat: int, ability: Ability, cost: int) -> Option | None:
    """None if it cannot be used from here."""
    if ability.target == "self":
        return None if board.hindrance(seat, ability) else _cast(board, ability.id, ability.name, cost)
    aims = list(islice(board.aims(seat, ability), 2))
    if not aims:
        return None
    if ability.target in UNAIMED:
        return _cast(board, ability.id, ability.name, cost)
    is_lone = len(aims) == 1 and ability.target not in AIMED_AT_TILES
    place = Place.UNFOLDED if is_lone or ability.target == "area" else Place.FIRST
    # It is shown only where there is no room to unfold it. Longer, it would turn every button into one menu.
    return Option(ability.id, ability.name, cost, price=_price(board, cost), place=place)


def moves_into_reach(board: Board, seat: int, verb: str) -> Step:
    options, (way, going) = [], ("Climb", "Up") if verb == "climb" else ("Move", "To")
    for found in approaches(board, seat, verb):
        cost = stats.cost(board.settings, board.fighters[seat], found.ability)
        label = f"{going} {NAMES[found.tile]}, {_aimed(board, seat, found.ability, found.victim)}"
        options.append(
            Option(
                found.token(board),
                label,
                found.cost + cost,
                price=_price(board, found.cost, cost),
                final=True,
            )
        )
    goal = "to where height adds the most" if verb == "climb" else "that brings the enemy into reach"
    return Step(tuple(options), prompt=f"The cheapest move {goal}, and then:", title=f"{way} and attack")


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
                _cast(board, board.fighters[other].character, _aimed(board, seat, ability, other), cost)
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
            others.append(_cast(board, NAMES[tile], label, cost, group="Other centres"))
        else:
            first[victims] = _cast(board, NAMES[tile], label, cost)
    return (*(first[victims] for victims in sorted(first, key=len, reverse=True)), *others)
