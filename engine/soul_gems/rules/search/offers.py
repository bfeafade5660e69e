"""The assault that is offered on each enemy: the best that the search finds, checked by the rules."""

from collections.abc import Iterator
from functools import lru_cache

from engine.soul_gems.content.board import LETTERS, armies, king_of, squares_in, squares_of
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import available
from engine.soul_gems.rules.compounds.assault import Part
from engine.soul_gems.rules.search.best import best_assault
from engine.soul_gems.rules.search.offer import Offer, offer_for
from engine.soul_gems.rules.search.roles import Roles, fighters
from engine.soul_gems.rules.state import MAIN_1, UPKEEP, State

_SEVENTH_RANK = (0xFF << 48, 0xFF << 8)


@lru_cache(maxsize=256)
def standing_offer(state: State, settings: Settings, target: int) -> Offer | None:
    return offer_for(state, target, (), settings)


@lru_cache(maxsize=256)
def best_offer(state: State, settings: Settings, target: int) -> Offer | None:
    """The best assault that captures, in its shortest words."""
    best = best_assault(state, settings, target)
    if best and not best.assault.travel and (standing := standing_offer(state, settings, target)):
        return standing if standing.assault == best.assault else best
    return best


def offers(state: State, settings: Settings) -> Iterator[Offer]:
    """On the King, then on the most valuable first."""
    board, enemies = state.board, armies(state.board)[1 - state.mover] & ~state.resisted
    for target in sorted(squares_in(enemies), key=lambda square: -settings.health[board[square]]):
        if offer := best_offer(state, settings, target):
            yield offer


def _first_attack(state: State, settings: Settings) -> tuple[int, Part] | None:
    """Any one attack that could be made this turn, as (target, part)."""
    if found := available.first_attack(state, settings):
        return found[2], Part("", found[0], found[1])
    if state.phase > MAIN_1 or settings.waits:
        return None
    is_stocked = state.phase == UPKEEP and any(available.summonable(state, settings))
    if not is_stocked and not squares_of(state.board, LETTERS[state.mover][-1]) & _SEVENTH_RANK[state.mover]:
        return None
    for target in squares_in(armies(state.board)[1 - state.mover] & ~state.resisted):
        roles = Roles(state, settings, target)
        for fighter in dict.fromkeys(reversed(fighters(state, settings))):
            for role in roles.of(fighter, target):
                if not (role.line | role.route) & roles.taken:
                    return target, Part(role.piece.upper() if role.summoned else "", role.start, role.square)
    return None


def can_assault(state: State, settings: Settings, can_attack: bool) -> bool:
    """The root asks this of every position, so it seldom searches: an assault need not capture."""
    sides = armies(state.board)
    if sides[1 - state.mover].bit_count() == 1 and not (settings.unlimited or settings.king_damage_lasts):
        board, value = state.board, settings.value
        pawn = max(value["P"], value["Q"])
        most = sum(pawn if board[s] in "Pp" else value[board[s]] for s in squares_in(sides[state.mover]))
        if state.phase == UPKEEP and not settings.waits:
            most += sum(sorted(map(value.__getitem__, state.me.souls))[-settings.summons :])
        needed = settings.numbers.king_health - state.damage_on(king_of(board, 1 - state.mover))
        if most < needed or state.funds <= settings.numbers.attack_price * needed:
            return False
    if settings.unlimited:
        # An assault then repeats one attack until it captures, so affording one try is not enough.
        return last_resort(state, settings) is not None or next(offers(state, settings), None) is not None
    if can_attack or _first_attack(state, settings):
        return True
    return best_assault(state, settings, king_of(state.board, 1 - state.mover)) is not None


@lru_cache(maxsize=16)
def last_resort(state: State, settings: Settings) -> Offer | None:
    """One piece's attack, for where the search finds no capture."""
    found = _first_attack(state, settings)
    return offer_for(state, found[0], found[1:], settings) if found else None


def suggested(state: State, settings: Settings, target: int) -> Offer | None:
    """What the tree offers against a piece."""
    offer = best_offer(state, settings, target) or last_resort(state, settings)
    return offer if offer and offer.target == target else None
