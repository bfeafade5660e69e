"""What the board marks, from the events that its viewer has lately been told of."""

from collections import Counter
from collections.abc import Iterable

from engine.core.events import Event
from engine.whisperer.rules import events as ev
from engine.whisperer.rules.event_bases import LifeLoss, Removal, Who


class Marks:
    def __init__(self, events: Iterable[Event]) -> None:
        self.life = [0, 0]
        """Each seat's change."""
        self.played: dict[int, list[str]] = {}
        """By seat, in the order that the seats played."""
        self.gone: list[str] = []
        self.new: Counter[Who] = Counter()
        """Copies of a constant are alike, so they are counted."""
        self.hurt: set[Who] = set()
        for event in events:
            self._add(event)

    def _add(self, event: Event) -> None:
        match event:
            case LifeLoss(seat, amount):
                self.life[seat] -= amount
            case ev.LifeGained(_, seat, amount):
                self.life[seat] += amount
            case ev.Played(seat, card, _, _, slot):
                self.played.setdefault(seat, []).append(card)
                self.new[Who(card, seat, slot)] += 1
            case ev.Summoned(_, piece) | ev.Repaid(piece):
                self.new[piece] += 1
            case ev.Fought(attacker, defender, dealt, taken):
                self.hurt.update(piece for piece, blow in ((defender, dealt), (attacker, taken)) if blow)
            case ev.Damaged(_, pieces):
                self.hurt.update(pieces)
            case ev.Buffed(_, pieces, _, health) if health < 0:
                self.hurt.update(pieces)
            case Removal(piece):
                self._remove(piece)
            case ev.GaveUp(pieces=pieces):
                for piece in pieces:
                    self._remove(piece)

    def _remove(self, piece: Who) -> None:
        self.gone.append(piece.card)
        self.hurt.discard(piece)
