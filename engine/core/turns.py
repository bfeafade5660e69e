"""A log cut into turns. The action that ends one turn also opens the next, so an entry may be in two."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.core.contract import player
from engine.core.events import Event
from engine.core.game import Game
from engine.core.log import Entry, is_move, standing


@dataclass
class Turn:
    number: int | None
    """0 is set-up. None while only its opening is known."""
    mover: int | None = None
    events: list[tuple[int, Event]] = field(default_factory=list)
    """Each with the place of its entry."""

    def heading(self, game: Game, roles: Sequence[str]) -> str:
        if self.mover is None:
            return "Then" if self.number else "Set-up"
        if game.side_of(self.mover).name:
            return f"{roles[self.mover]}'s turn ({player(self.mover)})"
        return f"{player(self.mover)}'s turn"


def turns(game: Game, entries: Sequence[Entry], seat: int | None) -> list[Turn]:
    """The turns in which this viewer is told of anything."""
    found: list[Turn] = []
    latest = None
    for place in standing(game, entries):
        entry = entries[place]
        if entry.turn != latest:
            latest = entry.turn
            if found and found[-1].number is None:
                found[-1].number = latest
            else:
                found.append(Turn(latest))
        if found[-1].mover is None and entry.turn and is_move(game, entry):
            found[-1].mover = entry.seat
        for event in entry.events_for(seat):
            if (opener := event.opens_turn()) not in (None, found[-1].mover):
                found.append(Turn(None, opener))
            found[-1].events.append((place, event))
    return [turn for turn in found if turn.events]
