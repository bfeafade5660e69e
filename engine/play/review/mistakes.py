"""Making sure of a mistake, and showing it."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

from engine.core.events import Weight
from engine.match import Match
from engine.play import chances
from engine.play.review.forks import Fork
from engine.play.review.lines import yardstick
from engine.play.review.report import Diagram, Mistake
from engine.play.review.turns import Move

_LOOKS = (4, 8, 12, 16)
"""After this many guesses, a verdict is given if it is clear."""
_SURE = 2.5
"""In standard errors."""
_PICTURED = 5


def second_look(fork: Fork, threshold: float) -> tuple[float, bool]:
    """Its loss under new guesses and with the other side's answer, and whether that is surely a mistake."""
    losses: list[float] = []
    for count in _LOOKS:
        losses += [fork.loss(f"again {n}") for n in range(len(losses), count)]
        mean, error = fmean(losses), stdev(losses) / sqrt(count)
        if mean + error < threshold:
            break
        if count > _LOOKS[0] and mean >= threshold and mean - _SURE * error >= threshold / 2:
            return mean, True
    return mean, False


def shown(fork: Fork, lost: float) -> Mistake:
    before, seat, moves = fork.position, fork.turn.seat, fork.turn.moves
    lines = [_better_line(fork, b"%d" % number) for number in range(_PICTURED)]
    lines.sort(key=lambda line: chances.prospects(before.edition, line[-1][0].after.state)[seat])
    better = lines[_PICTURED // 2]
    played = moves[moves.index(fork.played[0]) :]
    return Mistake(
        before.turn,
        before.status.round,
        seat,
        round(lost, 3) if before.edition.has_model else None,
        _why(seat, played, better),
        fork.actions,
        Diagram.of(before, before.recent(seat)),
        _diagram(played),
        _diagram([move for move, _ in better]),
    )


def _better_line(fork: Fork, seed: bytes) -> list[tuple[Move, str]]:
    """Each move from the fork to the end of the turn, with its reason."""
    seat, position, line = fork.turn.seat, fork.position.branch(seed, fork.turn.seat), []
    plan = [(seat, words, why) for words, why in zip(fork.better, fork.reasons, strict=True)]
    while (waiting := position.waiting_on) and position.turn == fork.position.turn:
        if not plan:
            actor = seat if seat in waiting else waiting[0]
            advice = yardstick(position.edition, actor, position.table(actor))
            plan = [(actor, words, advice.why) for words in (advice.words, *advice.then)]
        actor, words, why = plan.pop(0)
        move = Move(actor, position, position := position.play_words(actor, words))
        line.append((move, why))
        if move.ends_stretch:
            plan = []
    return line


def _why(seat: int, played: Sequence[Move], better: Sequence[tuple[Move, str]]) -> str:
    """A capture or a win that was missed; or else a danger that was left; or else where the lines part."""
    strikes = [why for move, why in better if move.seat == seat and _is_highlight(move)]
    if strikes and (better[-1][0].after.outcome or not any(map(_is_highlight, played))):
        return strikes[-1]
    danger = _alarm(played[-1].before, seat)
    return f"As played: {danger}" if danger and not _alarm(better[-1][0].before, seat) else better[0][1]


def _is_highlight(move: Move) -> bool:
    events = move.after.last_entry.events
    return move.after.outcome is not None or any(event.weight() is Weight.HIGHLIGHT for event in events)


def _alarm(position: Match, seat: int) -> str:
    return position.edition.rules.alarm(position.table(seat), seat, ()) if seat in position.waiting_on else ""


def _diagram(moves: Sequence[Move]) -> Diagram:
    return Diagram.of(moves[-1].after, [move.after.last_entry for move in moves])
