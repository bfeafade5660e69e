"""Standings. Byes, forfeits and missed rounds count in tie-breaks as in FIDE's rules of March 2026."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

from bot.tournament.knockout import survivors
from bot.tournament.values import USUAL_POINTS, Format, Pairing, Points, Result, last_round, roster

_TIE_BREAKS = {
    Format.SWISS: {
        "Buchholz Cut 1": "your opponents' points, without the lowest",
        "Buchholz": "your opponents' points",
        "Sonneborn-Berger": "each opponent's points, times the points that you took from them",
        "Wins": "with byes and forfeits",
    },
    Format.ROUND_ROBIN: {
        "Head to head": "points against those level with you, once you have all met",
        "Wins": "with forfeits",
        "Sonneborn-Berger": "each opponent's points, times the points that you took from them",
    },
    Format.KNOCKOUT: {},
}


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
    is_out: bool
    """Withdrawn, or knocked out."""


def tie_breaks(format: Format) -> dict[str, str]:
    """Each name, in the order that they apply, with what it means. A team counts as its members' average."""
    return dict(_TIE_BREAKS[format])


def standings(
    format: Format, entrants: Sequence[int], history: Sequence[Pairing], points: Points = USUAL_POINTS
) -> list[Standing]:
    """Everyone who has taken part, best first. A knockout ranks by how far each one got."""
    cards, everyone = _Scorecards(format, history, points), roster(entrants, history)
    still_in = set(survivors(entrants, history) if format == Format.KNOCKOUT else entrants)
    keys: dict[int, tuple[float, ...]] = {}
    for entrant in everyone:
        if format == Format.KNOCKOUT:
            keys[entrant] = (max(cards.rounds[entrant], default=0) + (entrant in still_in),)
        else:
            breaks = cards.swiss(entrant) if format == Format.SWISS else cards.round_robin(entrant)
            keys[entrant] = (cards.score[entrant], *map(_exact, breaks))
    table: list[Standing] = []
    for place, entrant in enumerate(sorted(everyone, key=keys.__getitem__, reverse=True), 1):
        rank = table[-1].rank if table and keys[table[-1].entrant] == keys[entrant] else place
        count = cards.results(entrant)
        wins, draws, losses, byes = (count[result] for result in Result)
        score, is_out = cards.score[entrant], entrant not in still_in
        table.append(Standing(entrant, rank, score, keys[entrant][1:], wins, draws, losses, byes, is_out))
    return table


def _exact(number: float) -> float:
    """So that 0.1 + 0.2 is level with 0.3."""
    return round(number, 6)


class _Scorecards:
    def __init__(self, format: Format, history: Sequence[Pairing], points: Points) -> None:
        self._points, self._last = points, last_round(history)
        self.rounds: defaultdict[int, dict[int, Pairing]] = defaultdict(dict)
        self._earned: defaultdict[int, dict[int, float]] = defaultdict(dict)
        for pairing in history:
            for entrant in pairing.entrants:
                self.rounds[entrant][pairing.round] = pairing
                self._earned[entrant][pairing.round] = points.earned(format, pairing, entrant)
        self.score = defaultdict(float, {who: _exact(sum(got.values())) for who, got in self._earned.items()})
        self._adjusted = {entrant: self._as_an_opponent(entrant) for entrant in self.rounds}
        self._met = {
            (entrant, other)
            for pairing in history
            if pairing.is_over
            for entrant in pairing.entrants
            for other in pairing.opponents_of(entrant)
        }

    def results(self, entrant: int) -> Counter[Result | None]:
        return Counter(pairing.result_of(entrant) for pairing in self.rounds[entrant].values())

    def swiss(self, entrant: int) -> tuple[float, ...]:
        faced = {number: self._faced(entrant, number) for number in range(1, self._last + 1)}
        strengths = {number: strength for number, strength in faced.items() if strength is not None}
        # A round that the entrant stayed away from is the first to be cut.
        absent = [strength for number, strength in strengths.items() if self._was_absent(entrant, number)]
        total, cut = sum(strengths.values()), min(absent or strengths.values(), default=0)
        earned, results = self._earned[entrant], self.results(entrant)
        berger = sum(strength * earned.get(number, 0) for number, strength in strengths.items())
        return total - cut, total, berger, results[Result.WIN] + results[Result.BYE]

    def round_robin(self, entrant: int) -> tuple[float, ...]:
        level = [other for other in list(self.rounds) if self.score[other] == self.score[entrant]]
        among_level = berger = 0.0
        for number, pairing in self.rounds[entrant].items():
            if opponents := pairing.opponents_of(entrant):
                earned = self._earned[entrant][number]
                among_level += earned * sum(other in level for other in opponents)
                berger += earned * fmean(self.score[other] for other in opponents)
        all_met = all(pair in self._met for pair in combinations(level, 2))
        return among_level * all_met, self.results(entrant)[Result.WIN], berger

    def _was_absent(self, entrant: int, number: int) -> bool:
        pairing = self.rounds[entrant].get(number)
        return pairing is None or (pairing.unplayed and pairing.result_of(entrant) is Result.LOSS)

    def _as_an_opponent(self, entrant: int) -> float:
        """Rounds missed after withdrawing count as draws, so that earlier opponents are not punished."""
        score = self.score[entrant]
        for number in range(self._last, 0, -1):
            if not self._was_absent(entrant, number):
                break
            score += 0 if number in self.rounds[entrant] else self._points.draw
        return score

    def _faced(self, entrant: int, number: int) -> float | None:
        """The strength of a round's opposition; None while it is being played."""
        pairing, own = self.rounds[entrant].get(number), self.score[entrant]
        if pairing is None or pairing.is_bye:
            return min(own, self._points.draw * self._last)
        if not pairing.is_over:
            return None
        strength = fmean(self._adjusted[other] for other in pairing.opponents_of(entrant))
        return min(own, strength) if pairing.unplayed else strength
