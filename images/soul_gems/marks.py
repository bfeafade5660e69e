"""Which events the board marks, and how."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from engine.core.events import Event
from engine.soul_gems.rules import events
from engine.soul_gems.rules.state import NOWHERE


class Mark(NamedTuple):
    kind: Literal["summon", "move", "teleport", "miss", "hit", "capture"]
    origin: int
    """NOWHERE for a summon or a Soul Steal."""
    target: int
    piece: str
    """The piece that arrived or was struck at."""


def marks_by_turn(happened: Sequence[Event]) -> tuple[list[Mark], list[Mark]]:
    """The last turn's marks, and this turn's."""
    last: list[Mark] = []
    this: list[Mark] = []
    for event in happened:
        if isinstance(event, events.TurnBegan):
            last, this = this, []
        this += [mark for mark in _marks(event) if mark not in this]
    return last, this


def _marks(event: Event) -> Iterator[Mark]:
    match event:
        case events.KingPlaced() | events.Summoned():
            yield Mark("summon", NOWHERE, event.target, event.piece)
        case events.Moved():
            yield Mark("move", event.origin, event.target, event.becomes or event.piece)
        case events.Teleported():
            yield Mark("teleport", event.origin, event.target, event.piece)
        case events.StealTried():
            yield Mark("capture" if event.captured else "miss", NOWHERE, event.target, event.victim)
        case events.Attacked(captured=True):
            yield Mark("capture", event.origin, event.target, event.victim)
        case events.Attacked():
            yield Mark("hit" if event.damage else "miss", event.origin, event.target, event.victim)
