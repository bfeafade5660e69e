"""Tables for a game of a team against one, such as three Heroes against a Villain."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import ceil

from bot.tournament.matching import cheapest_pairs
from bot.tournament.past import Past
from bot.tournament.values import Sides

_MOST_PASSES = 4

_Table = list[int]
"""The entrant who plays alone, and then the team."""


def table_count(team_seats: int, count: int) -> int:
    """Nobody sits out: where the entrants do not fill the tables, some hold more than one seat."""
    return ceil(count / (team_seats + 1))


def tables(team_seats: int, groups: Mapping[int, int], past: Past) -> list[Sides]:
    """`groups` has the entrants in order of standing, each with how many higher scores there are."""
    ranked = list(groups)
    alone = _next_alone(ranked, table_count(team_seats, len(ranked)), past)
    others = [entrant for entrant in ranked if entrant not in alone]
    # The places are dealt round the tables from the bottom, so short tables are short by one at most.
    places = [-1 - place % len(alone) for place in range(len(others))]
    costs = {
        (number, len(others) + place): (
            (other, alone[table]) in past.apart,
            past.opposed[other, alone[table]],
            (groups[other] - groups[alone[table]]) ** 2,
        )
        for number, other in enumerate(others)
        for place, table in enumerate(places)
    }
    seated = [[entrant] for entrant in alone]
    for number, place in cheapest_pairs(costs):
        seated[places[place - len(others)]].append(others[number])
    _swap_for_the_better(seated, groups, past)
    return [(_team(team, team_seats, ranked, past), (single,)) for single, *team in seated]


def _next_alone(ranked: Sequence[int], count: int, past: Past) -> list[int]:
    """Those who have played alone least often, spread down the standings where there is a choice."""
    turns = {entrant: past.alone[entrant] for entrant in ranked}
    most = sorted(turns.values())[count - 1]
    due = {entrant for entrant in ranked if turns[entrant] < most}
    level, wanted = [entrant for entrant in ranked if turns[entrant] == most], count - len(due)
    due.update(level[place * len(level) // wanted] for place in range(wanted))
    return [entrant for entrant in ranked if entrant in due]


def _swap_for_the_better(seated: list[_Table], groups: Mapping[int, int], past: Past) -> None:
    """A matching cannot weigh teammates against each other, so swaps finish what it began."""
    spread = len(groups) ** 3
    gap = {(one, other): (groups[one] - groups[other]) ** 2 for one in groups for other in groups}
    gap |= dict.fromkeys(past.apart, spread**4)
    # A first meeting counts for more than evening out later ones, which a round robin relies on.
    opposed = {pair: spread**2 * (times + len(groups)) for pair, times in past.opposed.items()}
    teamed = {pair: spread * times for pair, times in past.teamed.items()}
    turns = {entrant: past.alone[entrant] for entrant in groups}

    def cost(table: _Table) -> int:
        single, *team = table
        return sum(opposed.get((single, each), 0) + gap[single, each] for each in team) + sum(
            teamed.get(pair, 0) + gap[pair] for pair in combinations(team, 2)
        )

    seats = [(number, seat) for number, table in enumerate(seated) for seat in range(len(table))]
    costs = list(map(cost, seated))
    for _ in range(_MOST_PASSES):
        before = sum(costs)
        for (here, seat), (there, other_seat) in combinations(seats, 2):
            one, other = seated[here], seated[there]
            if (seat == 0) != (other_seat == 0) and turns[one[seat]] != turns[other[other_seat]]:
                continue
            one[seat], other[other_seat] = other[other_seat], one[seat]
            after = cost(one), cost(other)
            if sum(after) < costs[here] + costs[there]:
                costs[here], costs[there] = after
            else:
                one[seat], other[other_seat] = other[other_seat], one[seat]
        if sum(costs) == before:
            break


def _team(team: Sequence[int], seats: int, ranked: Sequence[int], past: Past) -> tuple[int, ...]:
    """Spare seats go to whoever has held the fewest, and then to whoever is next to play alone."""
    order = sorted(
        team, key=lambda entrant: (past.extra_seats[entrant], past.alone[entrant], ranked.index(entrant))
    )
    return tuple(sorted((order[seat % len(order)] for seat in range(seats)), key=order.index))
