"""Who is champion, as soon as no live match can change it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from bot.tournament.knockout import survivors
from bot.tournament.ranking import left_out, without
from bot.tournament.scorecards import Scorecards
from bot.tournament.tiebreaks import RANKING_VERSION, TieBreak, in_order
from bot.tournament.values import USUAL_POINTS, Format, Pairing, Points, Result, as_draws, roster

MOST_CASES = 400
"""Ways for the live matches to go that are tried. With more to try, the title waits for another result."""

_WIN, _DRAW, _LOSS = Result.WIN, Result.DRAW, Result.LOSS
_PLAYED = ((_WIN, _LOSS), (_LOSS, _WIN), (_DRAW, _DRAW))
_UNPLAYED = ((_WIN, _LOSS), (_LOSS, _WIN), (_LOSS, _LOSS))


def champions(
    format: Format,
    entrants: Sequence[int],
    history: Sequence[Pairing],
    points: Points = USUAL_POINTS,
    *,
    rounds: int | None = None,
    version: int = RANKING_VERSION,
) -> frozenset[int] | None:
    """The best of those who are still in, once nothing is left to pair; None while that could change.

    It is nobody if they have neither won nor drawn a match.
    """
    if format == Format.KNOCKOUT:
        return _last_standing(entrants, history)
    gone = left_out(format, entrants, history, rounds, version=version)
    if gone and gone != left_out(format, entrants, as_draws(history), rounds, version=version):
        return None
    counted = without(gone, history)
    race = _Race(in_order(format, version), entrants, roster(entrants, counted))
    cases = [(Scorecards(format, counted, points), [each for each in counted if not each.is_over])]
    found: set[frozenset[int]] = set()
    for _ in range(MOST_CASES):
        cards, live = cases.pop()
        best, hangs_on = race.leaders(cards, live)
        if hangs_on:
            rest = [each for each in live if each is not hangs_on]
            cases += [(cards.supposing(ended), rest) for ended in _endings(format, hangs_on, points)]
        else:
            found.add(best)
        if len(found) > 1:
            break
        if not cases:
            return best
    return None


def _last_standing(entrants: Sequence[int], history: Sequence[Pairing]) -> frozenset[int] | None:
    latest = {entrant: pairing for pairing in history for entrant in pairing.entrants}
    alive = survivors(entrants, history)
    if not history:
        return None if alive[1:] else frozenset(alive)
    if not all(latest[entrant].is_over for entrant in alive):
        return None
    # A result that is corrected too late for its winner to play on does not make them champion.
    furthest = max((latest[entrant].round for entrant in alive), default=0)
    return frozenset(entrant for entrant in alive if latest[entrant].round == furthest)


def _endings(format: Format, live: Pairing, points: Points) -> Iterator[Pairing]:
    """Each way that it could score: played, forfeited or called off, and whoever gives up a seat."""
    staying = [entrant for entrant in live.entrants if entrant not in live.quitters]
    seen = set()
    for count in range(len(staying) + 1):
        for leaving in combinations(staying, count):
            for unplayed, endings in enumerate((_PLAYED, _UNPLAYED)):
                for results in endings:
                    quitters = (*live.quitters, *leaving)
                    ended = replace(live, results=results, unplayed=bool(unplayed), quitters=quitters)
                    way = unplayed, *((ended.result_of(e), points.earned(format, ended, e)) for e in staying)
                    if way not in seen:
                        seen.add(way)
                        yield ended


class _Race:
    """Follows the standings' order at the top only, with a least and a most for what is not yet known."""

    def __init__(self, tie_breaks: Sequence[TieBreak], entrants: Sequence[int], everyone: list[int]) -> None:
        self._tie_breaks, self._still_in, self._everyone = tie_breaks, set(entrants), everyone

    def leaders(self, cards: Scorecards, live: Sequence[Pairing]) -> tuple[frozenset[int], Pairing | None]:
        """The champions; or else a live match that must be known first."""
        nobody = frozenset[int]()
        if not self._still_in:
            return nobody, None
        playing = {entrant: pairing for pairing in live for side in pairing.sides for entrant in side}
        most: dict[int, float] = cards.score | {entrant: cards.most(entrant) for entrant in playing}
        level = self._in_reach(self._everyone, cards.score, most)
        own = next((playing[entrant] for entrant in level if entrant in playing), None)
        if own and not (self._is_decided(level) and self._has_scored(cards, level)):
            return nobody, own
        hopeful = cards.hopeful()
        for tie_break in self._tie_breaks:
            while not self._is_decided(level):
                least, most = tie_break.figures(cards, level), tie_break.figures(hopeful, level)
                before, level = level, self._in_reach(level, least, most)
                unsure = [entrant for entrant in level if least[entrant] != most[entrant]]
                if unsure and not self._is_decided(level):
                    return nobody, self._behind(cards, unsure, playing)
                if not tie_break.repeats or level == before:
                    break
        return frozenset(self._still_in.intersection(level) if self._has_scored(cards, level) else ()), None

    def _in_reach(self, level: list[int], least: dict[int, float], most: dict[int, float]) -> list[int]:
        """Whoever could be level with the best who is still in. One who has left counts in head to head."""
        rivals = self._still_in.intersection(level)
        floor, ceiling = max(least[each] for each in rivals), max(most[each] for each in rivals)
        return [each for each in level if most[each] >= floor and least[each] <= ceiling]

    def _is_decided(self, level: list[int]) -> bool:
        return len(self._still_in.intersection(level)) == 1

    def _has_scored(self, cards: Scorecards, level: list[int]) -> bool:
        return any({_WIN, _DRAW} & set(cards.results(each)) for each in self._still_in.intersection(level))

    def _behind(self, cards: Scorecards, unsure: list[int], playing: dict[int, Pairing]) -> Pairing:
        """A live match of an opponent of theirs: for choice, of one whom not all the leaders have met."""
        met = [
            other
            for entrant in unsure
            for others in cards.cards[entrant].opponents.values()
            for other in others
        ]
        return playing[min((other for other in met if other in playing), key=met.count)]
