"""What could befall a seat before it plays again, from the cards in play alone."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.contract import player
from engine.core.words import counted
from engine.whisperer.effects.duel import Duel
from engine.whisperer.effects.moves import Attack, End, Move, Raid, Use
from engine.whisperer.field import Field
from engine.whisperer.lookahead import Trial, settle
from engine.whisperer.souls import Soul
from engine.whisperer.state import MAX_HAND, UNAIMED, State
from engine.whisperer.terms import Terms

_BEAM = 4
_PLENTY = 1000
"""Life that no turn can take, so that the count does not stop at a win."""
_SPARE_CARDS = 20


def dangers(terms: Terms, state: State, move: Move | None = None) -> list[str]:
    """For the active seat, were it to make this move, if any, and end its turn."""
    seat = state.active
    # Nobody's deck runs out here, and nothing that is drawn is played.
    deck = (terms.blank,) * _SPARE_CARDS
    first, second = (replace(side, deck=deck) for side in state.sides)
    start = _after(terms, replace(state, sides=(first, second)), move)
    if start.is_over:
        return []
    side, lines = start.sides[seat], []
    hardy, other = replace(side, life=_PLENTY), start.sides[1 - seat]
    theirs = replace(start, sides=(other, hardy) if seat else (hardy, other))
    if theirs.active == seat:
        theirs = _after(terms, theirs, End())
    if theirs.is_over:
        return []
    attack = _attack_left(Field(terms, theirs).ready())
    taken, who = _PLENTY - _least_life(terms, theirs), player(1 - seat)
    if taken > 0:
        verdict = "enough to win" if taken >= side.life else f"leaving you {side.life - taken}"
        lines.append(f"{who}'s cards in play could take {taken} of your life next turn, {verdict}.")
    if attack > max(0, taken):
        shielded = ", to you and your souls" if taken > 0 else ", but not get past yours"
        lines.append(f"{who}'s souls could deal {attack} in all next turn{shielded}.")
    if lines:
        held = len(state.sides[1 - seat].hand)
        hand = f" and {counted(held, 'card')} in hand" if held else ""
        lines[-1] += f" That leaves out their draw{hand}."
    if not state.sides[seat].deck:
        lines.append(f"Your deck is empty: your next draw costs {state.sides[seat].fatigue + 1} life.")
    elif len(side.hand) >= MAX_HAND:
        lines.append("Your hand is full: your next draw would go to the graveyard.")
    return lines


def _after(terms: Terms, state: State, move: Move | None) -> State:
    duel = Duel(terms, state, Trial())
    if move:
        move.make(duel)
    settle(duel)
    return duel.frozen()


def _least_life(terms: Terms, start: State) -> int:
    """The least that the active seat is found to leave its opponent with, by a narrow beam search."""
    foe, beam = 1 - start.active, [Field(terms, start)]
    least = start.sides[foe].life
    while beam:
        following = {}
        for field in beam:
            raided = _after(terms, field.state, Raid())
            ended = raided if raided.is_over else _after(terms, raided, End())
            least = min(least, ended.sides[foe].life)
            for move in _moves(field):
                state = _after(terms, field.state, move)
                if not state.is_over:
                    following[state.pieces, state.sides[foe].life] = Field(terms, state)
        beam = sorted(following.values(), key=_life_in_prospect)[:_BEAM]
    return least


def _moves(field: Field) -> Iterator[Move]:
    """Ways to use the next constant, and to attack the weakest of the souls that shield the player."""
    for constant in list(field.usable().values())[:1]:
        aims = field.aims(field.cards[constant.card].triggers["once-a-turn"])
        yield from (Use(constant, target) for target in aims or [UNAIMED])
    if defenders := field.defenders():
        weakest = min(defenders, key=lambda soul: soul.health)
        unlike = {(soul.attack, soul.traits, soul.card.flurry): soul for soul in field.attackers()}
        yield from (Attack(soul, weakest) for soul in unlike.values())


def _attack_left(souls: list[Soul]) -> int:
    return sum(soul.attack * soul.attacks_left for soul in souls)


def _life_in_prospect(field: Field) -> int:
    """What the opponent would have left if no blow were wasted."""
    shield = sum(soul.health - field.terms.fatal for soul in field.defenders())
    return field.state.sides[1 - field.seat].life + shield - _attack_left(field.ready())
