"""Why a mistake was one, in a sentence or two."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from statistics import fmean

from engine.core.events import Weight
from engine.match import Match
from engine.play import chances
from engine.play.review.forks import Fork
from engine.play.review.turns import Move

_GUESSES = 8
_LONGEST = 135
"""Characters, beyond which a second gain is not told: four lines on a phone."""
_MAIN_CAUSE = 1 / 3
"""The share of a loss that a capture must account for, to be given as its reason."""

Line = Sequence[tuple[Move, str]]
"""Moves, each with the yardstick's reason."""


def why(fork: Fork, played: Sequence[Move], better: Line, lost: float) -> str:
    """A win or a great capture that was missed; or else a danger that was left; or else what was not done.

    Both lines run from the fork to the end of the turn.
    """
    seat = fork.turn.seat
    own = [(move, reason) for move, reason in better if move.seat == seat]
    if _wins(better[-1][0], seat) and not _wins(played[-1], seat):
        return f"Better: {own[-1][1]}"
    if not any(map(_is_highlight, played)):
        for move, reason in reversed(own):
            rise = _chance(move.after, seat) - _chance(move.before, seat)
            if _is_highlight(move) and rise >= _MAIN_CAUSE * lost:
                return f"Better: {reason}"
    if (danger := _alarm(played[-1].before, seat)) and not _alarm(better[-1][0].before, seat):
        return f"As played, {danger[0].lower()}{danger[1:]}"
    reason, gains = _left_undone(fork, played, own, lost), _gains(fork)
    told = f"Better: {reason}" if reason else "It was better to do less."
    both, one = (f"{told} By your next turn, that {' and '.join(gains[:most])}." for most in (2, 1))
    return (both if len(both) <= _LONGEST else one) if gains else told


def _left_undone(fork: Fork, played: Sequence[Move], own: Line, lost: float) -> str:
    """The reason for the action that was most missed, or "" if all of them were played."""
    done = [move.words for move in played]
    opening = list(takewhile(lambda each: not _is_highlight(each[0]), own[: len(fork.better)]))
    first, later = (
        [(move, reason) for move, reason in part if move.words not in done]
        for part in (opening, own[len(opening) :])
    )
    # A turn often opens with small things. If adding only those would have mended little, the cause is later.
    mended = replace(
        fork, better=tuple(move.words for move in (*(move for move, _ in opening), *fork.played))
    )
    if first and (not later or fmean(map(mended.loss, _guesses())) >= lost / 2):
        return first[0][1]
    if later and (first or not opening):
        return max(later, key=lambda each: _is_highlight(each[0]))[1]
    return next((reason for move, reason in later if _is_highlight(move)), "")


def _gains(fork: Fork) -> list[str]:
    """What the better line has more of, most first. They are means over made-up dice, so free of luck."""
    betters, playeds = zip(*map(fork.gauges, _guesses()), strict=True)
    found = []
    for place, gauge in enumerate(betters[0]):
        gain = fmean(each[place].amount for each in betters) - fmean(each[place].amount for each in playeds)
        if gain >= gauge.notable:
            found.append((gain / gauge.notable, gauge.gain.format(f"about {gain:.0f}")))
    return [words for _, words in sorted(found, reverse=True)]


def _guesses() -> list[str]:
    """The second look's own, whose lines the yardstick still remembers."""
    return [f"again {number}" for number in range(_GUESSES)]


def _wins(move: Move, seat: int) -> bool:
    return move.after.outcome is not None and seat in move.after.outcome.winners


def _chance(position: Match, seat: int) -> float:
    return chances.prospects(position.edition, position.state)[seat]


def _is_highlight(move: Move) -> bool:
    return any(event.weight() is Weight.HIGHLIGHT for event in move.after.last_entry.events)


def _alarm(position: Match, seat: int) -> str:
    return position.edition.rules.alarm(position.table(seat), seat, ()) if seat in position.waiting_on else ""
