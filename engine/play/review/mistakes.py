"""Making sure of a mistake, and showing it."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

from engine.play import chances
from engine.play.review.forks import Fork
from engine.play.review.lines import yardstick
from engine.play.review.reasons import why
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
        why(fork, played, better, lost),
        fork.actions,
        Diagram.of(before, before.recent(seat)),
        _diagram(played),
        _diagram([move for move, _ in better]),
    )


def _better_line(fork: Fork, seed: bytes) -> list[tuple[Move, str]]:
    """Each move from the fork to the end of the turn, with its reason."""
    seat, position, line = fork.turn.seat, fork.position.branch(seed, fork.turn.seat), []
    plan = [(seat, words, reason) for words, reason in zip(fork.better, fork.reasons, strict=True)]
    while (waiting := position.waiting_on) and position.turn == fork.position.turn:
        if not plan:
            actor = seat if seat in waiting else waiting[0]
            advice = yardstick(position.edition, actor, position.table(actor))
            plan = [(actor, words, advice.why) for words in (advice.words, *advice.then)]
        actor, words, reason = plan.pop(0)
        # A plan has one reason, which is its first action's. Asked again, the yardstick may give this one's.
        afresh = yardstick(position.edition, actor, position.table(actor))
        reason = afresh.why if afresh.words == words else reason
        move = Move(actor, position, position := position.play_words(actor, words))
        line.append((move, reason))
        if move.ends_stretch:
            plan = []
    return line


def _diagram(moves: Sequence[Move]) -> Diagram:
    return Diagram.of(moves[-1].after, [move.after.last_entry for move in moves])
