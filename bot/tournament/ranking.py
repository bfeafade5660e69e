"""Standings."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.tournament.knockout import survivors
from bot.tournament.scorecards import Scorecards
from bot.tournament.tiebreaks import RANKING_VERSION, TieBreak, in_order
from bot.tournament.values import USUAL_POINTS, Format, Pairing, Points, Result, roster


@dataclass(frozen=True)
class Standing:
    entrant: int
    rank: int
    """From 1. Those who are level on everything share a rank, and are listed by seed."""
    points: float
    tie_breaks: tuple[float, ...]
    """In the order of `tie_breaks(format)`."""
    wins: int
    draws: int
    losses: int
    byes: int
    playing: int
    """Results that are still to come."""
    is_out: bool
    """Withdrawn, or knocked out."""
    is_left_out: bool
    """Left a round robin so early that their matches count for nobody."""


def standings(
    format: Format,
    entrants: Sequence[int],
    history: Sequence[Pairing],
    points: Points = USUAL_POINTS,
    *,
    rounds: int | None = None,
    version: int = RANKING_VERSION,
) -> list[Standing]:
    """Everyone who has taken part, best first. A knockout ranks by how far each one got."""
    everyone, gone = roster(entrants, history), left_out(format, entrants, history, rounds, version=version)
    cards = Scorecards(format, without(gone, history), points)
    figures: defaultdict[int, list[float]] = defaultdict(list)
    if format == Format.KNOCKOUT:
        still_in = set(survivors(entrants, history))
        reached = {each: max(cards.cards[each].outcomes, default=0) for each in everyone}
        groups = _parted(everyone, reached | dict.fromkeys(still_in, float("inf")))
    else:
        still_in = set(entrants)
        groups = _parted(everyone, cards.score | dict.fromkeys(gone, float("-inf")))
    for tie_break in in_order(format, version):
        groups = [part for level in groups for part in _apply(tie_break, cards, level, figures)]
    table: list[Standing] = []
    for level in groups:
        rank = len(table) + 1
        for entrant in level:
            count = cards.results(entrant)
            wins, draws, losses, byes = (count[result] for result in Result)
            record = wins, draws, losses, byes, count[None]
            score, breaks, is_out = cards.score[entrant], tuple(figures[entrant]), entrant not in still_in
            table.append(Standing(entrant, rank, score, breaks, *record, is_out, entrant in gone))
    return table


def left_out(
    format: Format,
    entrants: Sequence[int],
    history: Sequence[Pairing],
    rounds: int | None = None,
    *,
    version: int = RANKING_VERSION,
) -> set[int]:
    """Who left a round robin with under half their matches played. `rounds` is its limit, if it has one.

    A match that was forfeited, or given up by leaving, was not played. Team tables give nobody a free win.
    """
    if format != Format.ROUND_ROBIN or version < 2 or not history or len(history[0].sides[0]) > 1:
        return set()
    everyone = roster(entrants, history)
    gone = set(everyone).difference(entrants)
    played, rests = Counter[int](), Counter[int]()
    for pairing in history if gone else ():
        for (entrant,) in pairing.sides:
            if entrant not in gone:
                continue
            if pairing.is_bye:
                rests[entrant] += 1
            elif pairing.results and not pairing.unplayed and entrant not in pairing.quitters:
                played[entrant] += 1
    others = len(everyone) - 1
    return {
        each for each in gone if 2 * played[each] < min(others, rounds - rests[each] if rounds else others)
    }


def without(gone: Collection[int], history: Sequence[Pairing]) -> Sequence[Pairing]:
    """The pairings that count, once these are left out of a round robin."""
    if not gone:
        return history
    return [each for each in history if each.sides[0][0] not in gone and each.sides[-1][0] not in gone]


def _apply(
    tie_break: TieBreak,
    cards: Scorecards,
    level: list[int],
    shown: defaultdict[int, list[float]] | None = None,
) -> list[list[int]]:
    """Those who are level, in the groups that it parts them into. Its first figures are added to `shown`."""
    figures = tie_break.figures(cards, level)
    if shown is not None:
        for entrant in level:
            shown[entrant].append(figures[entrant])
    parts = _parted(level, figures)
    if not tie_break.repeats or len(parts) == 1:
        return parts
    return [smaller for part in parts for smaller in _apply(tie_break, cards, part)]


def _parted(entrants: Sequence[int], figures: Mapping[int, float]) -> list[list[int]]:
    ranked = sorted(entrants, key=figures.__getitem__, reverse=True)
    return [list(level) for _, level in groupby(ranked, figures.__getitem__)]
