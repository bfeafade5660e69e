"""Reviewing a finished match. The same match always gets the same review."""

from collections.abc import Sequence
from statistics import fmean

from msgspec.structs import replace

from engine.core.edition import Edition
from engine.core.log import Entry
from engine.play.review import mistakes
from engine.play.review.forks import Fork, forks
from engine.play.review.lines import chances_after
from engine.play.review.report import JudgedTurn, Review
from engine.play.review.turns import PlayedTurn, played_turns

MOST_MISTAKES = 3
"""For each side."""
_MOST_SUSPECTS = 4
_MOST_GUESSES = 6
_GUESSES_AT_FORKS = _GUESSES_AT_LUCK = 150
"""For a whole match, so that a long one gets fewer at each turn."""
_SLIGHT = 0.01
_DECISIVE = 0.25
"""With no model a result is worth a half, so this is a win missed, or a defeat allowed, half of the time."""


def review(edition: Edition, seed: bytes, log: Sequence[Entry]) -> Review:
    """From a match's whole log."""
    return judge(played_turns(edition, seed, log), least_mistake(edition))[0]


def least_mistake(edition: Edition) -> float | None:
    return edition.game.least_mistake if edition.has_model else _DECISIVE


def judge(turns: Sequence[PlayedTurn], threshold: float | None) -> tuple[Review, list[Fork]]:
    """The review, and the fork of each of its mistakes. With no threshold it names no better actions."""
    by_turn = [list(forks(turn)) for turn in turns]
    guesses = _guesses(_GUESSES_AT_FORKS, sum(map(len, by_turn)))
    # The model cannot see all that the next turn would punish, so that turn is played too, at least.
    tried = {
        fork: [fork.losses(fork.position.edition.game.foresight, guess) for guess in guesses]
        for found in by_turn
        for fork in found
    }
    at_once, answered, losses = (
        {fork: fmean(after[turn] for after in each) for fork, each in tried.items()} for turn in (0, 1, -1)
    )
    # A mistake must show in the answer to it, or no reason could be given.
    suspects = [max(found, key=answered.__getitem__) for found in by_turn if found]
    worst = _mistakes(suspects, answered, threshold) if suspects and threshold else []
    losses |= {fork: answered[fork] for fork in worst}
    guesses, judged = _guesses(_GUESSES_AT_LUCK, len(turns)), []
    for turn, found in zip(turns, by_turn, strict=True):
        if turn.start.edition.has_model:
            luck = _luck(turn, sum(at_once[fork] for fork in found), guesses)
            each = _judged(turn, {fork: losses[fork] for fork in found}, luck, worst)
            judged.append(each if threshold else replace(each, better=()))
    shown = tuple(mistakes.shown(fork, losses[fork]) for fork in worst)
    return Review(tuple(judged), shown, threshold), worst


def _guesses(budget: int, shared_by: int) -> list[str]:
    return list(map(str, range(max(1, min(_MOST_GUESSES, budget // max(1, shared_by))))))


def _luck(turn: PlayedTurn, lost: float, guesses: Sequence[str]) -> float:
    """How much better the turn came out than the yardstick could expect, once choices are allowed for."""
    rolled = any(move.after.last_entry.rolls for move in turn.moves)
    if not (turn.deal or rolled or len(list(turn.stretches())) > 1):
        return 0.0
    seat, deal = turn.seat, turn.deal
    start, actor, script = (deal.before, deal.seat, [deal.words]) if deal else (turn.start, seat, [])
    turns = 1 + turn.start.turn - start.turn
    expected = fmean(chances_after(start, seat, actor, script, turns, guess)[-1] for guess in guesses)
    return turn.end.chances()[seat] + lost - expected


def _mistakes(suspects: Sequence[Fork], losses: dict[Fork, float], threshold: float) -> list[Fork]:
    """The worst first. A fork that gets a second look has its loss corrected."""
    found: list[Fork] = []
    ranked = sorted(suspects, key=lambda fork: -losses[fork])
    for side in suspects[0].position.edition.game.sides:
        own = [f for f in ranked if f.turn.seat in side.seats and losses[f] >= 0.7 * threshold]
        enough = len(found) + MOST_MISTAKES
        for fork in own[:_MOST_SUSPECTS]:
            if len(found) < enough:
                losses[fork], is_mistake = mistakes.second_look(fork, threshold)
                found += [fork] if is_mistake else []
    return sorted(found, key=lambda fork: -losses[fork])


def _judged(turn: PlayedTurn, losses: dict[Fork, float], luck: float, worst: Sequence[Fork]) -> JudgedTurn:
    # To do better than the yardstick is to lose nothing, but it does not make up for a sure mistake.
    lost = min(1.0, max(0.0, sum(losses.values()), *(losses[fork] for fork in worst if fork in losses)))
    better = max(losses, key=lambda fork: (fork in worst, losses[fork])).actions if lost >= _SLIGHT else ()
    start, luck = turn.start, max(-1.0, min(1.0, luck))
    chance, lost, luck = (round(each, 3) for each in (start.chances()[turn.seat], lost, luck))
    return JudgedTurn(start.turn, start.status.round, turn.seat, chance, lost, luck, better)
