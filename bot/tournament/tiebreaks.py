"""What parts those who are level on points, in each format."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.tournament.scorecards import Scorecards, exact
from bot.tournament.values import Format, Result

RANKING_VERSION = 2
"""A season that ended under version 1 keeps its table: head to head applied once, and nobody left out."""

Figures = dict[int, float]


@dataclass(frozen=True)
class TieBreak:
    name: str
    meaning: str
    figures: Callable[[Scorecards, Sequence[int]], Figures]
    """For each of those who are level so far. More is better."""
    repeats: bool = False
    """It is applied again to those whom it leaves level, for as long as it parts anyone."""


def _each(figure: Callable[[Scorecards, int], float]) -> Callable[[Scorecards, Sequence[int]], Figures]:
    return lambda cards, level: {entrant: exact(figure(cards, entrant)) for entrant in level}


def _points_between(cards: Scorecards, level: Sequence[int]) -> Figures | None:
    """None until they have all met."""
    others, figures = set(level), {}
    for entrant in level:
        met = cards.meetings(entrant, others) if level[1:] else []
        if len({other for other, _ in met}) < len(level) - 1:
            return None
        figures[entrant] = exact(sum(outcome.earned for _, outcome in met))
    return figures


def _head_to_head(cards: Scorecards, level: Sequence[int]) -> Figures:
    return _points_between(cards, level) or dict.fromkeys(level, 0)


def _last_head_to_head(cards: Scorecards, level: Sequence[int]) -> Figures:
    """Where some have not met, a win is no reason to pass them; but nobody stays level with who beat them."""
    others = set(level)

    def is_behind(entrant: int) -> bool:
        results = [outcome.result for _, outcome in cards.meetings(entrant, others)]
        return results.count(Result.LOSS) > results.count(Result.WIN)

    return _points_between(cards, level) or {entrant: -1 if is_behind(entrant) else 0 for entrant in level}


_BERGER = TieBreak(
    "Sonneborn-Berger",
    "each opponent's points, times the points that you took from them",
    _each(Scorecards.sonneborn_berger),
)
_SWISS = (
    TieBreak("Buchholz Cut 1", "your opponents' points, without the lowest", _each(Scorecards.buchholz_cut)),
    TieBreak("Buchholz", "your opponents' points", _each(Scorecards.buchholz)),
    _BERGER,
    TieBreak("Wins", "with byes and forfeits", _each(Scorecards.wins)),
)
_WINS = TieBreak("Wins", "with forfeits", _each(Scorecards.wins))
_ONCE = TieBreak("Head to head", "points against those level with you, once you have all met", _head_to_head)
_FIRST = replace(_ONCE, meaning=f"{_ONCE.meaning}; and again among any whom it leaves level", repeats=True)
_LAST = TieBreak(
    "Head to head",
    "points against those still level with you, as often as it parts anyone. If you have not all met, "
    "whoever lost more of those matches than they won goes below the rest",
    _last_head_to_head,
    repeats=True,
)
_BY_VERSION: dict[int, dict[Format, tuple[TieBreak, ...]]] = {
    1: {Format.SWISS: _SWISS, Format.ROUND_ROBIN: (_ONCE, _WINS, _BERGER)},
    2: {
        Format.SWISS: (*_SWISS, _LAST),
        Format.ROUND_ROBIN: (_FIRST, _WINS, _BERGER, replace(_LAST, name="Head to head again")),
    },
}


def in_order(format: Format, version: int) -> tuple[TieBreak, ...]:
    return _BY_VERSION[version].get(format, ())


def tie_breaks(format: Format, *, version: int = RANKING_VERSION) -> dict[str, str]:
    """Each name, in the order that they apply, with what it means. A team counts as its members' average."""
    return {each.name: each.meaning for each in in_order(format, version)}
