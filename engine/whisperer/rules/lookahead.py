"""Trying an action out with only what its player may know, through each way that chance could take it."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from engine.core.act import Act
from engine.core.dice import ScriptedDice
from engine.whisperer.content.settings import HIDDEN
from engine.whisperer.rules import stack
from engine.whisperer.rules.actions import Action, Aim
from engine.whisperer.rules.duel import Duel
from engine.whisperer.rules.effort import Effort
from engine.whisperer.rules.field import Field
from engine.whisperer.rules.souls import targets, unaimed
from engine.whisperer.rules.state import State


class _Trial(Act):
    """An act that nobody is told of, and whose shuffles turn every card face down."""

    __slots__ = ()

    def shuffled(self, items: Iterable[Any]) -> list[Any]:
        return [HIDDEN for _ in items]

    def tally(self, category: str, subject: str, seat: int) -> None:
        pass


def face_down(state: State) -> State:
    """The position with both decks unknown, so that a draw brings a card that cannot be played."""
    first, second = (replace(side, deck=(HIDDEN,) * len(side.deck)) for side in state.sides)
    return replace(state, sides=(first, second))


def settle(duel: Duel) -> None:
    """Run the stack out, with the dice aiming whatever a player would."""
    stack.run(duel)
    while duel.stack:
        entry = duel.stack[unaimed(duel.cards, duel.stack) or 0]
        ability = duel.cards[entry.card].triggers[entry.when]
        legal = targets(duel.cards, duel.pieces.values(), ability, entry.seat, entry.source)
        Aim(duel.pick(legal)).make(duel)
        stack.run(duel)


def outcomes(
    field: Field, action: Action, effort: Effort, finish: Callable[[Duel], None] = settle
) -> Iterator[Duel]:
    """Each way that an action could end, from a position that is `face_down`."""
    faces: list[int] = []
    while True:
        dice = ScriptedDice(faces)
        duel = Duel(field.settings, field.state, _Trial(dice))
        action.make(duel)
        finish(duel)
        effort.add(duel)
        yield duel
        # The next faces come after these, as on an odometer.
        rolls = dice.rolls
        while rolls and rolls[-1][1] == rolls[-1][0]:
            rolls.pop()
        if not rolls:
            return
        faces = [face for _, face in rolls]
        faces[-1] += 1


def likeness(state: State) -> Hashable:
    """Equal for positions of one turn that differ only in the order that things were done."""
    own, foe = state.sides[state.active], state.sides[1 - state.active]
    # What waits on the stack names its pieces, so they are not interchangeable until it is empty.
    pieces = (
        state.pieces
        if state.stack
        else sorted(
            [
                (
                    p.seat,
                    p.card,
                    p.arrived == state.turn,
                    p.used,
                    p.damage,
                    p.attack,
                    p.health,
                    p.traits,
                    p.stasis,
                )
                for p in state.pieces
            ]
        )
    )
    zones = (own.hand, own.fresh, tuple(sorted(own.graveyard)), len(own.deck), len(foe.deck))
    return tuple(pieces), zones, own.available, own.total, own.life, foe.life, state.stack, state.phase


def life_in_prospect(field: Field) -> int:
    """What the opponent would have left if no blow were wasted. A search tries the least first."""
    shield = sum([soul.health - field.settings.fatal for soul in field.defenders()])
    return field.state.sides[1 - field.seat].life + shield - field.attack_left()
