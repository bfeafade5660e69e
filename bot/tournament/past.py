"""What the earlier rounds, and any blocks, say about who should meet, and on which side."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import permutations

from bot.tournament.values import Apart, Pairing, Sides

URGENT = 2
"""A claim to a side this strong: two more of the other than of it, or the other twice running."""


class Past:
    def __init__(self, history: Iterable[Pairing], apart: Apart = ()) -> None:
        self.apart = {pair for one, other in apart for pair in ((one, other), (other, one))}
        self.opposed: Counter[tuple[int, int]] = Counter()
        self.teamed: Counter[tuple[int, int]] = Counter()
        self.byes: Counter[int] = Counter()
        self.extra_seats: Counter[int] = Counter()
        self.alone: Counter[int] = Counter()
        """Turns in the seat that faces a team. A forfeit uses one up, or a season might never end."""
        self.sides: defaultdict[int, list[int]] = defaultdict(list)
        """For each entrant: 0 for each match played on the first side, and 1 for each on the second."""
        for pairing in history:
            self._add(pairing)

    def _add(self, pairing: Pairing) -> None:
        if pairing.is_bye:
            self.byes.update(pairing.entrants)
            return
        self.alone.update(pairing.sides[-1])
        for side in pairing.sides:
            self.teamed.update(permutations(set(side), 2))
            self.extra_seats.update(Counter(side) - Counter(set(side)))
        for entrant in pairing.entrants:
            self.opposed.update((entrant, other) for other in pairing.opponents_of(entrant))
            if not pairing.unplayed:
                self.sides[entrant].append(pairing.side_of(entrant))

    def claim(self, entrant: int) -> int:
        """How much the first side is due: negative for the second, and at least `URGENT` where it must be."""
        sides = self.sides[entrant]
        owed = 2 * sum(sides) - len(sides)
        if abs(owed) < URGENT and len(sides) > 1 and sides[-1] == sides[-2]:
            return URGENT if sides[-1] else -URGENT
        return owed + (owed > 1) - (owed < -1)

    def seated(self, higher: int, lower: int, coin: int) -> Sides:
        """The first side goes to the stronger claim, then to whoever had the second more lately."""
        first, second = (
            (self.claim(entrant), [2 * side - 1 for side in self.sides[entrant][::-1]] + [0])
            for entrant in (higher, lower)
        )
        if first == second:
            higher_is_first = self.sides[higher][-1] if self.sides[higher] else coin % 2 == 0
        else:
            higher_is_first = first > second
        return ((higher,), (lower,)) if higher_is_first else ((lower,), (higher,))
