"""What either side stands to lose before its next turn."""

from contextlib import suppress
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from engine.core.contract import IllegalAction, Words
from engine.soul_gems.content.board import LETTERS, king_of, squares_in, squares_of
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.compounds.batches import unseen
from engine.soul_gems.rules.compounds.play import play
from engine.soul_gems.rules.race import converts_at_least
from engine.soul_gems.rules.search.offer import Offer
from engine.soul_gems.rules.search.offers import best_offer
from engine.soul_gems.rules.search.theft import steal_chance
from engine.soul_gems.rules.state import UPKEEP, State, held_by_truce, lasting_damage

WORTH_TELLING = 0.005
_NO_DICE = ("summon", "muster", "move", "march", "teleport")


class Threat(Struct, frozen=True, gc=False):
    square: int
    chance: float
    assault: Offer | None = None
    """None for a Soul Steal."""


def their_turn(state: State, settings: Settings) -> State:
    """The position as the other side would find it, if the mover stopped here."""
    foe = replace(state.foe, sp=state.foe.sp + (costs.income(state.foe, settings) if state.turn > 1 else 0))
    guardians, damage = state.seated(state.me, foe), lasting_damage(state, settings)
    return State(
        state.white_seat,
        UPKEEP,
        state.turn + 1,
        1 - state.mover,
        state.board,
        guardians,
        damage,
        waiting=held_by_truce(state, settings),
        passant=state.stepped_twice,
    )


def foreseen(state: State, words: Words, settings: Settings) -> State:
    """The position after the words, where they are a whole action that rolls no dice."""
    if words and words[0] in _NO_DICE:
        with suppress(IllegalAction):
            return play(state, words, settings, unseen())
    return state


def king_assault(state: State, settings: Settings) -> Offer | None:
    """The best assault that the mover could make on the other King now."""
    if not state.in_play:
        return None
    offer = best_offer(state, settings, king_of(state.board, 1 - state.mover))
    return offer if offer and offer.chance >= WORTH_TELLING else None


def king_threat(state: State, settings: Settings) -> Offer | None:
    """The same for the other side next turn, with its income, if the mover stopped here."""
    return king_assault(their_turn(state, settings), settings) if state.in_play else None


@lru_cache(maxsize=1024)
def threat_to(theirs: State, settings: Settings, square: int) -> Threat:
    """The likeliest way for the mover to take a piece other than the King."""
    offer, steal = best_offer(theirs, settings, square), steal_chance(theirs, settings, square)
    return Threat(square, offer.chance, offer) if offer and offer.chance >= steal else Threat(square, steal)


def piece_threats(state: State, settings: Settings) -> list[Threat]:
    """To each of the mover's queens next turn, and then to each rook."""
    theirs = their_turn(state, settings)
    squares = [s for piece in LETTERS[state.mover][1:3] for s in squares_in(squares_of(state.board, piece))]
    found = (threat_to(theirs, settings, square) for square in squares)
    return [threat for threat in found if threat.chance >= WORTH_TELLING]


def race_threat(state: State, settings: Settings) -> tuple[str, float]:
    """The verb by which the other side is likeliest to win on LP next turn, and its chance."""
    theirs = their_turn(state, settings)
    missing = settings.numbers.winning_lp - theirs.me.lp
    if costs.pass_gain(theirs, theirs.mover, settings) >= missing:
        return "pass", 1.0
    return "convert", converts_at_least(theirs.me.sp, missing, settings)
