"""A finished match cut into turns, and a turn into stretches that its player could plan as a whole."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from random import Random

from engine.core.contract import Words
from engine.core.edition import Edition
from engine.core.log import Entry, is_move, standing
from engine.match import Match
from engine.play import branching
from engine.play.playout import Playout


@dataclass(frozen=True)
class Move:
    seat: int
    before: Match
    after: Match

    @property
    def words(self) -> Words:
        return tuple(self.after.last_entry.action.split())

    @property
    def ends_stretch(self) -> bool:
        """Its player must look again after it: dice fell, a card was drawn, or it is for others to act."""
        before, after = self.before, self.after
        if after.last_entry.rolls or after.turn != before.turn or self.seat not in after.waiting_on:
            return True
        # Twice, since one made-up card could happen to be the true one.
        for guess in range(2):
            playout = Playout.imagined(before.edition, before.table(self.seat), Random(guess))
            playout.play(self.seat, [self.words])
            if before.edition.rules.table(playout.state, self.seat) != after.table(self.seat):
                return True
        return False


@dataclass(frozen=True)
class PlayedTurn:
    moves: tuple[Move, ...]
    """With other seats' reactions, and without what was undone."""
    deal: Move | None
    """The action before the turn, if it dealt the mover something in private."""

    @property
    def seat(self) -> int:
        return self.moves[0].seat

    @property
    def start(self) -> Match:
        return self.moves[0].before

    @property
    def end(self) -> Match:
        return self.moves[-1].after

    @property
    def own_moves(self) -> list[Move]:
        return [move for move in self.moves if move.seat == self.seat]

    def stretches(self) -> Iterator[tuple[Move, ...]]:
        stretch: list[Move] = []
        for move in self.own_moves:
            stretch.append(move)
            if move.ends_stretch:
                yield tuple(stretch)
                stretch = []


def played_turns(edition: Edition, seed: bytes, log: Sequence[Entry]) -> list[PlayedTurn]:
    """Those that were played to their end. Set-up is left out."""
    positions = [branching.opening(edition, seed, log[0])]
    for entry in log[1:]:
        positions.append(positions[-1].redo(entry))
    moves = [
        Move(seat, positions[place - 1], positions[place])
        for place in standing(edition.game, log)
        if is_move(edition.game, log[place]) and (seat := log[place].seat) is not None
    ]
    found: list[PlayedTurn] = []
    for number, group in groupby(moves, key=lambda move: move.before.turn):
        own = tuple(group)
        if number and (own[-1].after.turn != number or own[-1].after.outcome):
            last = found[-1].moves[-1] if found else None
            found.append(PlayedTurn(own, last if last and _deals_to(last, own[0].seat) else None))
    return found


def _deals_to(move: Move, seat: int) -> bool:
    entry = move.after.last_entry
    return not entry.rolls and any(event.seats for event in entry.events_for(seat))
