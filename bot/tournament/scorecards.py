"""Each entrant's results, round by round, and the figures that are added up from them.

Byes, forfeits and missed rounds count in tie-breaks as in FIDE's rules of March 2026.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Self

from bot.tournament.values import Format, Pairing, Points, Result


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a pairing went for one entrant."""

    result: Result | None
    earned: float
    unplayed: bool
    is_live: bool

    @property
    def is_absence(self) -> bool:
        return self.unplayed and self.result is Result.LOSS


@dataclass(frozen=True)
class Card:
    """Both are by round."""

    outcomes: dict[int, Outcome]
    opponents: dict[int, tuple[int, ...]]


def exact(number: float) -> float:
    """So that 0.1 + 0.2 is level with 0.3."""
    return round(number, 6)


class Scorecards:
    def __init__(self, format: Format, history: Iterable[Pairing], points: Points) -> None:
        self._format, self._points, self._is_hopeful = format, points, False
        self._outcomes: dict[object, Outcome] = {}
        self._strengths: dict[int, float] = {}
        self.cards: defaultdict[int, Card] = defaultdict(lambda: Card({}, {}))
        self._playing: Counter[int] = Counter()
        for pairing in history:
            self._write(pairing)
            if not pairing.results:
                self._playing.update(each for each in pairing.entrants if not pairing.result_of(each))
        self._last = max((max(card.outcomes) for card in self.cards.values()), default=0)
        self.score = defaultdict(float, {entrant: self._total(entrant) for entrant in self.cards})

    def supposing(self, ended: Pairing) -> Self:
        """A copy, in which a live pairing has ended like this."""
        other = copy(self)
        other.cards, other.score, other._strengths = self.cards.copy(), self.score.copy(), {}
        other._playing = self._playing.copy()
        for entrant in ended.entrants:
            other._playing[entrant] -= self.cards[entrant].outcomes[ended.round].result is None
            other.cards[entrant] = Card(dict(self.cards[entrant].outcomes), self.cards[entrant].opponents)
        other._write(ended)
        other.score.update({entrant: other._total(entrant) for entrant in ended.entrants})
        return other

    def hopeful(self) -> Self:
        """A copy in which opponents are as strong as their live matches could make them."""
        other = copy(self)
        other._is_hopeful, other._strengths = True, {}
        return other

    def most(self, entrant: int) -> float:
        """The score that their live matches could bring them to."""
        best = max(self._points.win, self._points.draw, self._points.loss)
        return exact(self.score[entrant] + self._playing[entrant] * best)

    def results(self, entrant: int) -> Counter[Result | None]:
        return Counter([outcome.result for outcome in self.cards[entrant].outcomes.values()])

    def wins(self, entrant: int) -> float:
        results = self.results(entrant)
        return results[Result.WIN] + (results[Result.BYE] if self._format == Format.SWISS else 0)

    def buchholz(self, entrant: int) -> float:
        return sum(self._faced(entrant).values())

    def buchholz_cut(self, entrant: int) -> float:
        """A round that the entrant stayed away from is the first to be cut."""
        faced, outcomes = self._faced(entrant), self.cards[entrant].outcomes
        absent = [faced[number] for number in faced if number not in outcomes or outcomes[number].is_absence]
        return sum(faced.values()) - min(absent or faced.values(), default=0)

    def sonneborn_berger(self, entrant: int) -> float:
        card = self.cards[entrant]
        scored = {number: outcome.earned for number, outcome in card.outcomes.items() if outcome.earned}
        if self._format == Format.SWISS:
            faced = self._faced(entrant)
            return sum(earned * faced[number] for number, earned in scored.items())
        return sum(earned * self._average(card.opponents[number]) for number, earned in scored.items())

    def meetings(self, entrant: int, others: Collection[int]) -> list[tuple[int, Outcome]]:
        """Each finished meeting with one of them."""
        card = self.cards[entrant]
        return [
            (other, card.outcomes[number])
            for number, opponents in card.opponents.items()
            for other in opponents
            if other in others and not card.outcomes[number].is_live
        ]

    def _write(self, pairing: Pairing) -> None:
        sides, number = pairing.sides, pairing.round
        for place, side in enumerate(sides):
            opponents = sides[1 - place] if len(sides) > 1 else ()
            if len(opponents) > 1:
                opponents = tuple(dict.fromkeys(opponents))
            for entrant in side:
                # A long season has tens of thousands of pairings, but only a few ways for one to go.
                way = pairing.results, pairing.unplayed, place, not opponents, entrant in pairing.quitters
                outcome = self._outcomes.get(way)
                if outcome is None:
                    earned = self._points.earned(self._format, pairing, entrant)
                    outcome = Outcome(
                        pairing.result_of(entrant), earned, pairing.unplayed, not pairing.is_over
                    )
                    self._outcomes[way] = outcome
                card = self.cards[entrant]
                card.outcomes[number], card.opponents[number] = outcome, opponents

    def _total(self, entrant: int) -> float:
        return exact(sum([outcome.earned for outcome in self.cards[entrant].outcomes.values()]))

    def _average(self, opponents: Sequence[int]) -> float:
        if len(opponents) == 1:
            return self._strength(opponents[0])
        return sum(map(self._strength, opponents)) / len(opponents)

    def _strength(self, entrant: int) -> float:
        """What they are worth as an opponent."""
        if entrant not in self._strengths:
            score = self.most(entrant) if self._is_hopeful else self.score[entrant]
            missed = self._missed_at_the_end(entrant) if self._format == Format.SWISS else 0
            # Rounds missed after withdrawing count as draws, so that earlier opponents are not punished.
            self._strengths[entrant] = score + missed * self._points.draw
        return self._strengths[entrant]

    def _missed_at_the_end(self, entrant: int) -> int:
        outcomes, missed = self.cards[entrant].outcomes, 0
        for number in range(self._last, 0, -1):
            outcome = outcomes.get(number)
            if outcome is None:
                missed += 1
            elif not (outcome.is_absence or (outcome.is_live and self._is_hopeful)):
                break
        return missed

    def _faced(self, entrant: int) -> dict[int, float]:
        """The strength of each round's opposition, but for a round that is being played."""
        card, own, faced = self.cards[entrant], self.score[entrant], {}
        for number in range(1, self._last + 1):
            if not card.opponents.get(number):
                faced[number] = min(own, self._points.draw * self._last)
            elif not card.outcomes[number].is_live:
                strength = self._average(card.opponents[number])
                faced[number] = min(own, strength) if card.outcomes[number].unplayed else strength
        return faced
