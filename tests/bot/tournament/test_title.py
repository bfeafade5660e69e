"""The champion is named as soon as no live match can change it, and never before."""

from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest

from bot.tournament import Format, Points, champions, standings
from tests.bot.tournament.seasons import BOTH_LOST, DRAWN, DUEL, LOST, TEAM, WON, played, written

SWISS, ROUND_ROBIN = Format.SWISS, Format.ROUND_ROBIN


def best(format, entrants, history, points):
    rows = [row for row in standings(format, entrants, history, points) if not row.is_out]
    top = [row for row in rows if row.rank == rows[0].rank]
    return frozenset(row.entrant for row in top if any(each.wins or each.draws for each in top))


def endings(pairing):
    ways = [(WON, False), (LOST, False), (DRAWN, False), (WON, True), (LOST, True), (BOTH_LOST, True)]
    leavers = [some for count in range(5) for some in combinations(pairing.entrants, count)]
    return [replace(pairing, results=r, unplayed=u, quitters=q) for (r, u), q in product(ways, leavers)]


def test_a_lead_that_nobody_can_pass_is_the_title_even_with_a_match_of_ones_own_to_finish():
    assert champions(ROUND_ROBIN, [1, 2, 3, 4], written("1>2 3=4", "1>3 2>4", "1?4 2?3")) == {1}


def test_a_rival_who_can_only_draw_level_and_lost_to_the_leader_is_not_waited_for():
    assert champions(ROUND_ROBIN, [1, 2, 3, 4], written("1>2 3>4", "1>3 2>4", "1<4 2=3")) == {1}
    assert champions(ROUND_ROBIN, [1, 2, 3, 4], written("1>2 3=4", "1>3 2>4", "1=4 2?3")) == {1}
    assert champions(ROUND_ROBIN, [1, 2, 3, 4], written("1>2 3>4", "1>3 2>4", "1<4 2?3")) == {1}
    assert champions(ROUND_ROBIN, [1, 2, 3, 4], written("1<2 3=4", "1>3 2<4", "1>4 2?3")) is None


def test_a_match_between_two_who_cannot_win_is_waited_for_if_it_decides_the_tie_break():
    # 1 and 2 have both won twice. Whoever beat the winner of 3 v 4 has the better Buchholz.
    rounds = "1>3 2>4 5>7 6>8", "1>5 2>6 7=8 3{}4"
    named = [champions(SWISS, range(1, 9), written(rounds[0], rounds[1].format(sign))) for sign in "?><="]
    assert named == [None, {1}, {2}, {1, 2}]


def test_nobody_is_champion_without_a_win_or_a_draw_nor_once_they_have_left():
    assert champions(SWISS, [1, 2, 3], written("1x2! 3")) == frozenset()
    assert champions(SWISS, [1], written("1?2")) is None
    assert champions(SWISS, [], written("1>2")) == frozenset()
    assert champions(SWISS, [2, 3], written("1>2 3", "1>3 2", "2>3 1")) == {2}


@pytest.mark.parametrize("format", [SWISS, ROUND_ROBIN])
@pytest.mark.parametrize(("shape", "seasons", "most_live"), [(DUEL, 60, 2), (TEAM, 20, 1)])
def test_it_is_named_exactly_when_every_ending_gives_the_same_champion(format, shape, seasons, most_live):
    named = 0
    for seed in range(seasons):
        rng = Random(seed)
        points, count = rng.choice([Points(), Points(3, 2, 1, 3)]), rng.randint(3, 6)
        history = played(format, shape, range(count), rng, rounds=2)
        entrants = [each for each in range(count + 1) if rng.random() < (0.9 if each < count else 0.2)]
        history = played(format, shape, entrants, rng, 1 if format is SWISS else 9, history)
        assert champions(format, entrants, history, points) == best(format, entrants, history, points)
        could_be_live = [p for p in history if not p.is_bye and set(p.entrants) <= set(entrants)]
        chosen = rng.sample(could_be_live, min(len(could_be_live), most_live if seed % 6 == 0 else 1))
        over = [pairing for pairing in history if pairing not in chosen]
        possible = set()
        for ended in product(*map(endings, chosen)):
            possible.add(best(format, entrants, [*over, *ended], points))
            if len(possible) > 1:
                break
        found = champions(format, entrants, [*over, *(replace(p, results=()) for p in chosen)], points)
        assert found == (possible.pop() if len(possible) == 1 else None), seed
        named += found is not None
    assert 0 < named < seasons
