"""Where a player did one thing and the yardstick would have done another, and what that cost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.core.contract import Words
from engine.core.game import Gauge
from engine.match import Match
from engine.play.review.lines import chances_after, played_on, yardstick
from engine.play.review.turns import Move, PlayedTurn


@dataclass(frozen=True, eq=False)
class Fork:
    turn: PlayedTurn
    played: tuple[Move, ...]
    better: tuple[Words, ...]
    """Like `played`, it stops at the first result that could not be foreseen."""
    reasons: tuple[str, ...]
    """The yardstick's, for each of those actions."""

    @property
    def position(self) -> Match:
        return self.played[0].before

    @property
    def lead_up(self) -> list[Move]:
        """What the mover had already done in the turn."""
        moves = self.turn.own_moves
        return moves[: moves.index(self.played[0])]

    @property
    def actions(self) -> tuple[str, ...]:
        """The better line, from the start of the turn."""
        return tuple(map(" ".join, (*(move.words for move in self.lead_up), *self.better)))

    def losses(self, turns: int, guess: str) -> list[float]:
        """Under one guess at dice and cards: as it looks after each of these turns, the first its own."""
        seat = self.turn.seat
        better, played = (
            chances_after(self.position, seat, seat, script, turns, guess) for script in self._scripts
        )
        return [one - other for one, other in zip(better, played, strict=True)]

    def loss(self, guess: str) -> float:
        """Once every other seat has had a turn."""
        return self.losses(len(self.position.seats), guess)[-1]

    def gauges(self, guess: str) -> list[Sequence[Gauge]]:
        """The better line's and then the played one's, at that same time."""
        seat, edition, found = self.turn.seat, self.position.edition, []
        for script in self._scripts:
            *_, line = played_on(self.position, seat, seat, script, len(self.position.seats), guess)
            found.append(edition.game.gauges(edition.rules, edition.rules.table(line.state, None), seat))
        return found

    @property
    def _scripts(self) -> tuple[Sequence[Words], Sequence[Words]]:
        return self.better, [move.words for move in self.played]


def forks(turn: PlayedTurn) -> Iterator[Fork]:
    """One at most for each stretch, since a turn's script cannot be followed under other dice."""
    for stretch in turn.stretches():
        advised = _advised(stretch[0].before, turn.seat)
        for place, (move, first) in enumerate(zip(stretch, advised, strict=False)):
            if first[0] != move.words:
                better, reasons = zip(first, *advised, strict=True)
                yield Fork(turn, stretch[place:], better, reasons)
                break


def _advised(position: Match, seat: int) -> Iterator[tuple[Words, str]]:
    """The yardstick's own stretch, each action with its reason. Asides are not told of."""
    edition = position.edition
    while True:
        advice = yardstick(edition, seat, position.table(seat))
        for words in (advice.words, *advice.then):
            move = Move(seat, position, position := position.play_words(seat, words))
            if not edition.game.is_aside(words):
                yield words, advice.why
                if move.ends_stretch:
                    return
            if not position.can_undo(seat):
                break
