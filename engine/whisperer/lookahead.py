"""Trying a move out with only what its player may know, through each way that chance could take it."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from engine.core.act import Act
from engine.core.dice import Dice
from engine.whisperer.effects import stack
from engine.whisperer.effects.duel import Duel
from engine.whisperer.effects.moves import Aim, Move
from engine.whisperer.field import Field
from engine.whisperer.souls import targets, unaimed

Item = TypeVar("Item")

MOST_TRIALS = 48


class _CountingDice:
    """They show these faces, and then 1."""

    __slots__ = ("_faces", "rolled")

    def __init__(self, faces: tuple[int, ...] = ()) -> None:
        self._faces = faces
        self.rolled: list[tuple[int, int]] = []
        """Each as (sides, face)."""

    def roll(self, sides: int) -> int:
        face = self._faces[len(self.rolled)] if len(self.rolled) < len(self._faces) else 1
        self.rolled.append((sides, face))
        return face

    def next(self) -> "_CountingDice | None":
        """The dice whose rolls come after these, as on an odometer."""
        for place in range(len(self.rolled) - 1, -1, -1):
            sides, face = self.rolled[place]
            if face < sides:
                return _CountingDice((*(face for _, face in self.rolled[:place]), face + 1))
        return None


class Trial(Act):
    """An act that nobody is told of, and whose shuffles change nothing."""

    __slots__ = ()

    def __init__(self, dice: Dice | None = None) -> None:
        super().__init__(dice or _CountingDice())

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return list(items)

    def tally(self, category: str, subject: str, seat: int) -> None:
        pass


def outcomes(field: Field, move: Move) -> list[Duel]:
    """Up to `MOST_TRIALS` ways that a move could end. Triggers that it sets off are aimed every way."""
    found: list[Duel] = []
    dice: _CountingDice | None = _CountingDice()
    blank = (field.terms.blank,)
    while dice and len(found) < MOST_TRIALS:
        duel = Duel(field.terms, field.state, Trial(dice))
        duel.sides = [replace(side, deck=blank * len(side.deck)) for side in duel.sides]
        move.make(duel)
        settle(duel)
        found.append(duel)
        dice = dice.next()
    return found


def settle(duel: Duel) -> None:
    """Run the stack out, with the dice aiming whatever a player would."""
    stack.run(duel)
    while duel.stack:
        entry = duel.stack[unaimed(duel.cards, duel.stack) or 0]
        ability = duel.cards[entry.card].triggers[entry.when]
        Aim(duel.pick(targets(duel.cards, duel.pieces.values(), ability, entry.seat, entry.source))).make(
            duel
        )
        stack.run(duel)
