"""A knockout: who goes through, and for two-seat games the bracket."""

from collections import defaultdict
from collections.abc import Sequence

from bot.tournament.past import Past
from bot.tournament.values import Pairing, Result, Sides, last_round


def going_through(pairing: Pairing, entrants: Sequence[int]) -> list[int]:
    """The winners who are still in; in a draw, the side with the best seed."""
    unbeaten = [each for each in pairing.entrants if pairing.result_of(each) is not Result.LOSS]
    left = sorted((each for each in unbeaten if each in entrants), key=entrants.index)
    if not pairing.is_over:
        return left
    return [each for each in left if pairing.side_of(each) == pairing.side_of(left[0])]


def survivors(entrants: Sequence[int], history: Sequence[Pairing]) -> list[int]:
    """Those who can still win, best seed first."""
    number = last_round(history)
    through = {
        each for pairing in history if pairing.round == number for each in going_through(pairing, entrants)
    }
    return [entrant for entrant in entrants if entrant in through or not history]


def places(history: Sequence[Pairing]) -> dict[int, int]:
    """Each entrant's table in the first round, counted down the bracket. Halve it for each later round."""
    opening = (pairing for pairing in history if pairing.round == 1)
    return {entrant: place for place, pairing in enumerate(opening) for entrant in pairing.entrants}


def tables(alive: Sequence[int], history: Sequence[Pairing]) -> list[Sides]:
    if history:
        place, number = places(history), last_round(history)
        meeting: defaultdict[int, list[int]] = defaultdict(list)
        for entrant in alive:
            meeting[place[entrant] >> number].append(entrant)
        groups = [meeting[table] for table in sorted(meeting)]
    else:
        order = _seed_order(len(alive))
        groups = [
            [alive[seed] for seed in order[at : at + 2] if seed < len(alive)]
            for at in range(0, len(order), 2)
        ]
    past = Past(history)
    return [
        past.seated(group[0], group[1], table) if group[1:] else (tuple(group),)
        for table, group in enumerate(groups)
    ]


def _seed_order(count: int) -> list[int]:
    """Seeds down a bracket in which the best two can meet only in the final. Those past `count` are byes."""
    order = [0]
    while len(order) < count:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order
