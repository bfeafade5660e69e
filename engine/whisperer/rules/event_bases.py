"""What several kinds of event have in common. None of these is reported itself."""

from msgspec import Struct

from engine.core.events import Event, Weight


class Who(Struct, frozen=True, gc=False, array_like=True):
    """A soul or constant on the battlefield."""

    card: str
    seat: int
    slot: int
    """0 for a constant."""

    @property
    def mark(self) -> str:
        return f"{'AB'[self.seat]}{self.slot}"


def owners(pieces: tuple[Who, ...]) -> tuple[int, ...]:
    return tuple(sorted({piece.seat for piece in pieces}))


class Detail(Event, frozen=True):
    def weight(self) -> Weight:
        return Weight.DETAIL


class Major(Event, frozen=True):
    def weight(self) -> Weight:
        return Weight.MAJOR


class LifeLoss(Event, frozen=True):
    """Every way to lose life."""

    seat: int
    amount: int
    life: int

    def weight(self) -> Weight:
        return Weight.MAJOR if self.life > 0 else Weight.HIGHLIGHT

    def harm(self) -> int:
        return self.amount

    def befalls(self) -> tuple[int, ...]:
        return (self.seat,)


class Removal(Major, frozen=True):
    """A piece is taken off the battlefield."""

    piece: Who

    def befalls(self) -> tuple[int, ...]:
        return (self.piece.seat,)


class OnPieces(Event, frozen=True):
    source: str
    pieces: tuple[Who, ...]

    def befalls(self) -> tuple[int, ...]:
        return owners(self.pieces)
