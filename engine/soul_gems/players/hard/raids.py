"""The attacks and Soul Steals that the mover could make, each with the positions that it could lead to."""

from collections import Counter
from collections.abc import Iterator
from math import exp

from msgspec import Struct
from msgspec.structs import replace

from engine.core.contract import Words
from engine.core.words import percent
from engine.soul_gems.content.board import (
    BETWEEN,
    EVERYWHERE,
    NAMES,
    TOUCHING,
    armies,
    distance,
    king_of,
    mask_of,
    named,
    occupied,
    promotes,
    squares_in,
    steps_to_promote,
)
from engine.soul_gems.content.odds import chance as odds_of
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.players.hard import supposed
from engine.soul_gems.players.hard.features import has_clear_run
from engine.soul_gems.players.hard.refuges import can_move
from engine.soul_gems.players.hard.threats import Threats, Way
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.compounds.assault import Part
from engine.soul_gems.rules.search.offer import Offer, offer_for
from engine.soul_gems.rules.search.offers import best_offer
from engine.soul_gems.rules.state import BATTLE, MAIN_1, NOWHERE, State

_KEPT = (0, 18, 45)
"""What an assault may leave unspent, for a retreat and for the next turn."""
_KING, _A_POINT, _QUEEN_POINT, _RECALL_POINT, _WOUND_POINT = 2000, 30, 37, 8, 20
_PAWN, _RUNNING, _PROMOTING = 5, 20, 120
"""Rough worths in SP, which only choose the raids that are put to the judge."""
_THERE_AND_BACK = 1.7
_WORST_GAIN = -25
_MOST_ALIKE = 3


class Raid(Struct, frozen=True, gc=False):
    target: int
    moves: tuple[tuple[int, int], ...]
    """Each from one square to another."""
    words: Words
    """For an assault, these make the moves too."""
    why: str
    chance: float
    gain: float
    won: State
    lost: State
    offer: Offer | None = None
    """None for a Soul Steal."""


def promising(state: State, settings: Settings, most: int, steals: bool = True) -> list[Raid]:
    """Those that look best, with only a few of a kind on any one piece."""
    found = [*_assaults(state, settings), *(_steals(state, settings) if steals else ())]
    chosen, alike = list[Raid](), Counter[Words]()
    for raid in sorted(found, key=lambda raid: -raid.gain):
        alike[raid.words[:2]] += 1
        if raid.gain > _WORST_GAIN and alike[raid.words[:2]] <= _MOST_ALIKE:
            chosen.append(raid)
    return chosen[:most]


def _prize(state: State, square: int, settings: Settings) -> float:
    piece, value = state.board[square], settings.value[state.board[square]]
    if piece in "Pp":
        steps = steps_to_promote(piece, square) if has_clear_run(state.board, square) else 7
        return _A_POINT * value + (_PROMOTING if steps <= 2 else _RUNNING if steps <= 4 else _PAWN)
    return _KING if piece in "Kk" else value * (_QUEEN_POINT if piece in "Qq" else _A_POINT)


def _assaults(state: State, settings: Settings) -> Iterator[Raid]:
    """By each piece that can make one, and the likeliest that there are on the King and the queens."""
    if state.phase > BATTLE:
        return
    board, fixed = state.board, state.moved | state.resting if state.phase <= MAIN_1 else EVERYWHERE
    threats = Threats(board, state.mover, settings, state.unable_to_attack, fixed)
    offers = [best_offer(state, settings, threats.king)]
    for square in squares_in(threats.prey & ~state.resisted):
        prize = _prize(state, square, settings)
        for way in threats.ways(square, board[square]):
            if sum(blow.travel + blow.effort for blow in way) < 2 * prize - _WORST_GAIN:
                offers.append(offer_for(state, square, _parts(state, square, way, settings), settings))
        if board[square] in "Qq" or state.damage_on(square):
            offers.append(best_offer(state, settings, square))
    for way in threats.wounds() if settings.king_damage_lasts else ():
        offers.append(offer_for(state, threats.king, _parts(state, threats.king, way, settings), settings))
    for offer in {offer.assault: offer for offer in offers if offer}.values():
        yield from _capped(state, offer, settings)


def _parts(state: State, target: int, way: Way, settings: Settings) -> list[Part]:
    """Each piece's cheapest stand that leaves the others' lines open. The rules refuse one that has none."""
    parts, taken, lines = [], occupied(state.board), 0
    for blow in reversed(way):
        piece, origin = blow.fighter.piece, blow.fighter.origin
        fares = {**costs.moves(piece, origin, taken, settings), origin: 0}
        stands = [square for square in squares_in(blow.stands & ~lines) if square in fares]
        _, square = min(
            ((fares[s] + 2 * distance(piece, s, blow.victim), s) for s in stands), default=(0, origin)
        )
        taken ^= 1 << origin ^ 1 << square
        lines |= BETWEEN[square][blow.victim]
        parts.append(Part("", origin, square, NOWHERE if blow.victim == target else blow.victim))
    return parts


def _capped(state: State, offer: Offer, settings: Settings) -> Iterator[Raid]:
    """The assault with each cap that is worth weighing."""
    assault, target = offer.assault, offer.target
    ready, travel, least = assault.ready, assault.travel, assault.least_cost - assault.travel
    attackers = [attacker for stage in assault.stages for attacker in stage.attackers]
    usual, funds = sum(attacker.cost / attacker.odds for attacker in attackers), ready.funds
    if state.board[target] in "Kk" and offer.captures:
        most = funds
    else:
        most = int(least + 3 * (usual - least) + attackers[0].cost) if settings.repeats else int(usual)
    won, prize = _succeeded(state, offer, settings)
    step = attackers[0].cost if len(attackers) == 1 else 1
    for cap in sorted({min(most, funds - kept) // step * step for kept in _KEPT}, reverse=True):
        if cap < least or not (chance := offer.chance_at(travel + cap)):
            continue
        if not settings.repeats:
            cost = spent = lost = float(min(cap, sum(attacker.cost for attacker in attackers)))
        elif len(attackers) == 1:
            cost, spent, lost = usual - cap * (1 - chance) / chance, chance * usual, cap
        else:
            cost, spent, lost = min(usual, (least + cap) / 2), usual * (1 - exp(-cap / usual)), cap
        verb = "captures" if offer.captures else "wounds"
        yield Raid(
            target,
            tuple((part.start, part.square) for part in offer.parts if part.start != part.square),
            (*offer.words, f"max={travel + cap}"),
            f"This {verb} the {named(state.board, target)} {percent(chance)} of the time.",
            chance,
            chance * prize - spent - _THERE_AND_BACK * travel,
            supposed.paying(won, round(cost)),
            supposed.paying(ready, round(lost)),
            offer,
        )


def _succeeded(state: State, offer: Offer, settings: Settings) -> tuple[State, float]:
    """The position if all its blows land, before they are paid for; and the rough worth of that."""
    stages, won = offer.assault.stages, offer.assault.ready
    won = replace(won, spent=won.spent | mask_of(a.square for stage in stages for a in stage.attackers))
    for stage in stages if offer.captures else ():
        won = supposed.captured(won, stage.target, settings)
    if offer.captures:
        return won, _prize(state, offer.target, settings)
    damage = dict(won.damage) | {offer.target: won.damage_on(offer.target) + stages[-1].needed}
    return replace(won, damage=tuple(damage.items())), _WOUND_POINT * stages[-1].needed


def _steals(state: State, settings: Settings) -> Iterator[Raid]:
    """On each enemy, with one more thief brought up each time; and on the mover's pieces beside its King."""
    if state.phase > MAIN_1:
        return
    board, sides = state.board, armies(state.board)
    for target in squares_in(sides[state.mover] & TOUCHING[king_of(board, state.mover)] & ~state.resisted):
        if board[target] not in "Pp":
            yield from _steal(
                state, state, target, (), _RECALL_POINT * settings.value[board[target]], settings
            )
    for target in squares_in(
        sides[1 - state.mover] & ~state.resisted & ~(1 << king_of(board, 1 - state.mover))
    ):
        ready, moves, prize = state, tuple[tuple[int, int], ...](), _prize(state, target, settings)
        yield from _steal(state, ready, target, moves, prize, settings)
        while thief := _next_thief(ready, target, prize, settings):
            ready, moves = supposed.moved(ready, *thief, settings), (*moves, thief[:2])
            yield from _steal(state, ready, target, moves, prize, settings)


def _next_thief(state: State, target: int, prize: float, settings: Settings) -> tuple[int, int, int] | None:
    """As (origin, square, price). Knights come a little less readily, as they can go anywhere else."""
    board, taken, ring = state.board, occupied(state.board), TOUCHING[target]
    armed, offers = armies(board)[state.mover] & ~state.waiting, []
    if (armed & ring).bit_count() >= costs.MOST_THIEVES:
        return None
    for origin in squares_in(armed & ~ring):
        piece = board[origin]
        if can_move(state, origin):
            fares = costs.moves(piece, origin, taken, settings)
            offers += [
                (fares[square] + 2 * (piece in "Nn"), origin, square, fares[square])
                for square in squares_in(ring)
                if square in fares
                and fares[square] <= min(state.funds, prize / 2)
                and not promotes(piece, square)
            ]
    return min(offers)[1:] if offers else None


def _steal(
    start: State,
    ready: State,
    target: int,
    moves: tuple[tuple[int, int], ...],
    prize: float,
    settings: Settings,
) -> Iterator[Raid]:
    each, threshold = costs.steal_terms(ready, target, settings)
    if threshold and each <= min(ready.me.lp, ready.me.sp):
        chance, paid = float(odds_of(threshold)), supposed.paying(ready, each, each)
        yield Raid(
            target,
            moves,
            ("steal", NAMES[target]),
            f"Soul Steal takes the {named(start.board, target)} {chance:.0%} of the time.",
            chance,
            chance * prize - 2 * each - _THERE_AND_BACK * (start.funds - ready.funds),
            supposed.captured(paid, target, settings),
            replace(paid, resisted=paid.resisted | 1 << target),
        )
