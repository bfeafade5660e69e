"""A knockout: who goes through, which ties are ready, and for two-seat games the bracket."""

from collections import defaultdict
from collections.abc import Sequence

from bot.tournament import teams
from bot.tournament.past import Past
from bot.tournament.values import Pairing, Result, Sides


def going_through(pairing: Pairing, entrants: Sequence[int]) -> list[int]:
    """The winners who are still in; in a draw, the side with the best seed."""
    unbeaten = [each for each in pairing.entrants if pairing.result_of(each) is not Result.LOSS]
    left = sorted((each for each in unbeaten if each in entrants), key=entrants.index)
    if not pairing.is_over:
        return left
    return [each for each in left if pairing.side_of(each) == pairing.side_of(left[0])]


def survivors(entrants: Sequence[int], history: Sequence[Pairing]) -> list[int]:
    """Those who can still win, best seed first. Whoever sits in a later tie stays, whatever is corrected."""
    if not history:
        return list(entrants)
    is_duel = len(history[0].sides[0]) == 1
    alive = _Bracket(entrants, history).alive if is_duel else _latest_tables(entrants, history)
    return [entrant for entrant in entrants if entrant in alive]


def ready(team_seats: int, entrants: Sequence[int], history: Sequence[Pairing], past: Past) -> list[Pairing]:
    """The ties that wait for no live match, of the earliest round that has any."""
    if len(survivors(entrants, history)) < 2:
        return []
    if team_seats > 1:
        return _ready_tables(team_seats, entrants, history, past)
    ties = _Bracket(entrants, history).ready if history else _opening(entrants, past)
    first = min((number for number, _ in ties), default=0)
    return [
        Pairing(number, past.seated(group[0], group[1], table) if group[1:] else (tuple(group),))
        for (number, table), group in sorted(ties.items())
        if number == first
    ]


def places(history: Sequence[Pairing]) -> dict[int, int]:
    """Each entrant's table in the first round, counted down the bracket. Halve it for each later round."""
    opening = (pairing for pairing in history if pairing.round == 1)
    return {entrant: place for place, pairing in enumerate(opening) for entrant in pairing.entrants}


_Ties = dict[tuple[int, int], list[int]]
"""By round and table: who meets there, better seed first."""


class _Bracket:
    def __init__(self, entrants: Sequence[int], history: Sequence[Pairing]) -> None:
        place = places(history)
        self._entrants = entrants
        self._paired = {(each.round, place[each.sides[0][0]] >> (each.round - 1)): each for each in history}
        self.ready: _Ties = {}
        self.alive = set(self._out_of(max(place.values()).bit_length() + 1, 0)[0])

    def _out_of(self, number: int, table: int) -> tuple[list[int], bool]:
        """Who may come out of a tie, and whether that is known."""
        if pairing := self._paired.get((number, table)):
            through = going_through(pairing, self._entrants)
            return through, pairing.is_over or not through
        feeders = [self._out_of(number - 1, 2 * table + half) for half in range(2) if number > 1]
        coming = sorted((each for through, _ in feeders for each in through), key=self._entrants.index)
        if coming and all(is_known for _, is_known in feeders):
            self.ready[number, table] = coming
        return coming, not coming


def _opening(entrants: Sequence[int], past: Past) -> _Ties:
    lines = _kept_apart(entrants, past)
    ties: _Ties = defaultdict(list)
    for entrant in entrants:
        ties[1, lines[entrant] // 2].append(entrant)
    return ties


def _kept_apart(entrants: Sequence[int], past: Past) -> dict[int, int]:
    """Each entrant's line of the bracket, where those who should not meet do so as late as they can.

    Seeds 3 and 4 may change places, as may 5 to 8, and so on; but nobody gains or loses a bye.
    """
    order = _seed_order(len(entrants))
    lines = {entrants[seed]: line for line, seed in enumerate(order) if seed < len(entrants)}
    tiers = {
        each: (seed.bit_length(), seed < len(order) - len(entrants)) for seed, each in enumerate(entrants)
    }
    avoids = {each: [other for other in entrants if (each, other) in past.apart] for each in entrants}

    def risk(*movers: int) -> int:
        """Each round sooner that two could meet makes it four times as likely."""
        meet_in = [(lines[one] ^ lines[other]).bit_length() for one in movers for other in avoids[one]]
        return sum(len(order) ** 2 >> 2 * number for number in meet_in)

    for entrant in reversed(entrants):
        peers = [other for other in entrants if tiers[other] == tiers[entrant]] if avoids[entrant] else []
        for other in sorted(peers, key=lambda other: abs(entrants.index(other) - entrants.index(entrant))):
            before = risk(entrant, other)
            lines[entrant], lines[other] = lines[other], lines[entrant]
            if risk(entrant, other) >= before:
                lines[entrant], lines[other] = lines[other], lines[entrant]
    return lines


def _seed_order(count: int) -> list[int]:
    """Seeds down a bracket in which the best two can meet only in the final. Those past `count` are byes."""
    order = [0]
    while len(order) < count:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order


def _latest_tables(entrants: Sequence[int], history: Sequence[Pairing]) -> dict[int, Pairing]:
    """For a game of teams: each survivor's latest table, best seed first."""
    latest = {entrant: pairing for pairing in history for entrant in pairing.entrants}

    def is_through(entrant: int, pairing: Pairing) -> bool:
        for other in pairing.entrants:
            if latest[other] is not pairing:
                return pairing.side_of(entrant) == pairing.side_of(other) and entrant not in pairing.quitters
        return entrant in going_through(pairing, entrants)

    return {each: latest[each] for each in entrants if each in latest and is_through(each, latest[each])}


def _ready_tables(
    team_seats: int, entrants: Sequence[int], history: Sequence[Pairing], past: Past
) -> list[Pairing]:
    """While more are to come, only full tables are drawn, and someone is kept back to sit with them."""

    def drawn(number: int, group: Sequence[int]) -> list[Pairing]:
        alone: list[Sides] = [(tuple(group),)]
        tables = teams.tables(team_seats, dict.fromkeys(group, 0), past) if group[1:] else alone
        return [Pairing(number, sides) for sides in tables]

    if not history:
        return drawn(1, entrants)
    latest, more_to_come = _latest_tables(entrants, history), False
    for number in sorted({pairing.round for pairing in latest.values()}):
        here = [entrant for entrant, pairing in latest.items() if pairing.round == number]
        through = [entrant for entrant in here if latest[entrant].is_over]
        more_to_come = more_to_come or through != here
        if more_to_come:
            through = through[: (len(through) - 1) // (team_seats + 1) * (team_seats + 1)]
        if through:
            return drawn(number + 1, through)
    return []
