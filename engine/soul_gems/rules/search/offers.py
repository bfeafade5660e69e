"""The assault that is offered on each enemy: the best that the search finds, checked by the rules."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from engine.core.contract import IllegalAction, Words
from engine.soul_gems.content.board import (
    LETTERS,
    NAMES,
    VALUE,
    armies,
    king_of,
    squares_in,
    squares_of,
    worth,
)
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.players.captures import Blow, squad
from engine.soul_gems.players.forces import Forces
from engine.soul_gems.players.king import THOROUGH, best_assault
from engine.soul_gems.players.style import Style
from engine.soul_gems.rules import available, costs
from engine.soul_gems.rules.compounds import odds
from engine.soul_gems.rules.compounds.assault import WITH, Assault, Part, prepare
from engine.soul_gems.rules.compounds.batches import unseen
from engine.soul_gems.rules.state import BATTLE, KING_HEALTH, MAIN_1, NOWHERE, UPKEEP, State

_LEAST_WITH_A_NEW_PIECE = 9
_SEVENTH_RANK = (0xFF << 48, 0xFF << 8)
_USEFUL_ODDS = (0.5, 0.75, 0.9, 0.99)


class Offer(Struct, frozen=True, gc=False):
    target: int
    parts: tuple[Part, ...]
    """None at all means every piece that can attack from where it stands."""
    assault: Assault
    chances: Sequence[float]
    """By how much the cap exceeds the least cost, up to all that the mover has."""

    @property
    def words(self) -> Words:
        named = (WITH, *(part.token for part in self.parts)) if self.parts else ()
        return ("assault", NAMES[self.target], *named)

    @property
    def chance(self) -> float:
        return self.chances[-1]

    def chance_at(self, cap: int) -> float:
        return self.chances[min(cap - self.assault.least_cost, len(self.chances) - 1)]

    def caps(self, sp: int) -> list[int]:
        """Those worth choosing between: for a few useful odds, and for the SP alone."""
        chances, least = self.chances, self.assault.least_cost
        enough = min(_USEFUL_ODDS[-1], self.chance)
        wanted = {*_USEFUL_ODDS, enough, *([self.chance_at(sp)] if sp >= least else ())}
        spares = {next(n for n, had in enumerate(chances) if had >= aim) for aim in wanted if aim <= enough}
        return [least + spare for spare in sorted(spares)]


def priced(state: State, target: int, parts: Sequence[Part], settings: Settings) -> Offer:
    """An assault with its odds, or IllegalAction."""
    assault = prepare(state, target, parts, settings, unseen())
    chances = odds.chances(assault, state.funds, settings)
    if not chances:
        raise IllegalAction(f"That assault costs at least {assault.least_cost}, and you have {state.funds}.")
    return Offer(target, tuple(parts), assault, chances)


def _checked(state: State, target: int, parts: Sequence[Part], settings: Settings) -> Offer | None:
    try:
        return priced(state, target, parts, settings)
    except IllegalAction:
        return None


def _parts(blows: Sequence[Blow], target: int) -> list[Part]:
    parts = {
        blow.post.square: Part(
            "" if blow.post.entry == NOWHERE else blow.post.unit.piece.upper(),
            blow.post.unit.origin if blow.post.entry == NOWHERE else blow.post.entry,
            blow.post.square,
            NOWHERE if blow.target == target else blow.target,
        )
        for blow in sorted(blows, key=lambda blow: blow.post.place)
    }
    return list(parts.values())


@lru_cache(maxsize=256)
def standing_offer(state: State, settings: Settings, target: int) -> Offer | None:
    return _checked(state, target, (), settings)


@lru_cache(maxsize=256)
def best_offer(state: State, settings: Settings, target: int) -> Offer | None:
    if state.phase > BATTLE:
        return None
    on_king, blows = state.board[target] in "Kk", list[Blow]()
    if not on_king:
        forces = Forces(state, settings, Style())
        forces.hold_shelter()
        blows = squad(forces, settings, target)
    elif capture := best_assault(state, settings, THOROUGH):
        blows = list(capture.blows)
    planned = _checked(state, target, _parts(blows, target), settings) if blows else None
    standing = standing_offer(state, settings, target)
    if planned and standing and standing.assault.stages[-1].captures:
        is_no_worse = (on_king or not settings.repeats) and standing.chance >= planned.chance
        return standing if is_no_worse or standing.assault == planned.assault else planned
    found = planned or standing
    return found if found and found.assault.stages[-1].captures else None


def offers(state: State, settings: Settings) -> Iterator[Offer]:
    """On the King, then on the most valuable first."""
    board, enemies = state.board, armies(state.board)[1 - state.mover] & ~state.resisted
    for target in sorted(squares_in(enemies), key=lambda square: -costs.health(board[square])):
        if offer := best_offer(state, settings, target):
            yield offer


def _first_attack(state: State, settings: Settings) -> tuple[int, Part] | None:
    """Any one attack that could be made this turn, as (target, part)."""
    if found := available.first_attack(state):
        return found[2], Part("", found[0], found[1])
    is_stocked = state.phase == UPKEEP and not (settings.waits or state.me.broken)
    if state.phase > MAIN_1 or state.funds < _LEAST_WITH_A_NEW_PIECE or settings.waits:
        return None
    if not is_stocked and not squares_of(state.board, LETTERS[state.mover][-1]) & _SEVENTH_RANK[state.mover]:
        return None
    forces = Forces(state, settings, Style())
    for target in squares_in(forces.enemies & ~state.resisted):
        for unit in forces.distinct_units():
            post = forces.attack_post(unit, target)
            if post and post.travel + costs.attack_cost(unit.piece, post.square, target) <= state.funds:
                return target, _parts([Blow(post, target)], target)[0]
    return None


def can_assault(state: State, settings: Settings, can_attack: bool) -> bool:
    """The root asks this of every position, so it does not search: an assault need not be able to capture."""
    sides = armies(state.board)
    if sides[1 - state.mover].bit_count() == 1 and not (settings.unlimited or settings.king_damage_lasts):
        new = state.me.souls[: settings.summons] if state.phase == UPKEEP and not settings.waits else ""
        board = state.board
        most = sum(
            VALUE["Q" if board[s] in "Pp" else board[s]] for s in squares_in(sides[state.mover])
        ) + worth(new)
        needed = KING_HEALTH - state.damage_on(king_of(board, 1 - state.mover))
        if most < needed or state.funds <= 2 * needed:
            return False
    return can_attack or _first_attack(state, settings) is not None


@lru_cache(maxsize=16)
def last_resort(state: State, settings: Settings) -> Offer | None:
    """One piece's attack, for where the search finds no capture."""
    found = _first_attack(state, settings)
    return _checked(state, found[0], found[1:], settings) if found else None
