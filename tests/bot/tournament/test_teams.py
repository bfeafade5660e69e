"""Three against one."""

from collections import Counter
from itertools import combinations
from math import ceil
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.tournament import Format, next_round, rounds_needed
from tests.bot.tournament.seasons import TEAM, decided, played, written


def villains(history):
    return Counter(pairing.sides[1][0] for pairing in history)


def oppositions(history):
    return Counter(frozenset((hero, p.sides[1][0])) for p in history for hero in set(p.sides[0]))


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize(
    ("count", "sizes"),
    [(2, [2]), (3, [3]), (4, [4]), (5, [2, 3]), (6, [3, 3]), (7, [3, 4]), (9, [3, 3, 3]), (14, [3, 3, 4, 4])],
)
def test_any_number_plays_with_no_bye_and_every_seat_filled(format, count, sizes):
    pairings = next_round(format, TEAM, range(count), [])
    assert sorted(len(pairing.entrants) for pairing in pairings) == sizes
    assert all(tuple(map(len, pairing.sides)) == TEAM for pairing in pairings)


@pytest.mark.parametrize("count", range(2, 14))
def test_in_a_round_robin_all_are_the_villain_equally_often_and_all_oppose_each_other(count):
    history = played(Format.ROUND_ROBIN, TEAM, range(count), Random(0))
    assert history[-1].round == rounds_needed(Format.ROUND_ROBIN, TEAM, count) == count
    assert villains(history) == dict.fromkeys(range(count), ceil(count / 4))
    assert set(oppositions(history)) == set(map(frozenset, combinations(range(count), 2)))


def test_a_round_robin_goes_on_until_a_late_entrant_has_been_the_villain():
    history = played(Format.ROUND_ROBIN, TEAM, range(4), Random(0))
    history = played(Format.ROUND_ROBIN, TEAM, range(5), Random(0), history=history)
    assert history[-1].round == 5 and villains(history)[4] == 1


@pytest.mark.parametrize("count", [6, 8, 16, 19])
def test_a_swiss_lets_everyone_be_the_villain(count):
    history = played(Format.SWISS, TEAM, range(count), Random(1), rounds_needed(Format.SWISS, TEAM, count))
    assert len(villains(history)) == count and max(villains(history).values()) <= 2
    assert max(oppositions(history).values()) == 1 or count < 16


def test_equal_scores_share_a_table_where_they_have_not_met():
    history = written("222>1 444>3 666>5 888>7")
    pairings = next_round(Format.SWISS, TEAM, range(1, 9), history[:2] + written("555<6 777<8"))
    assert sorted(sorted(pairing.entrants) for pairing in pairings) == [[1, 3, 5, 7], [2, 4, 6, 8]]


def test_teammates_are_split_up():
    history = played(Format.SWISS, TEAM, range(16), Random(0), rounds=3)
    teammates = Counter(pair for p in history for pair in combinations(sorted(p.sides[0]), 2))
    assert max(teammates.values()) == 1


def test_spare_seats_are_shared():
    history = played(Format.ROUND_ROBIN, TEAM, range(3), Random(0))
    assert sorted(Counter(pairing.sides[0]).most_common(1)[0][0] for pairing in history) == [0, 1, 2]


@settings(max_examples=60)
@given(
    st.sampled_from([Format.SWISS, Format.ROUND_ROBIN]), st.integers(2, 14), st.randoms(use_true_random=False)
)
def test_as_people_come_and_go_the_villains_are_those_who_have_been_it_least(format, count, rng):
    history = []
    for _ in range(6):
        entrants = [each for each in range(count) if rng.random() < 0.85]
        if pairings := next_round(format, TEAM, entrants, history):
            assert sorted(each for pairing in pairings for each in pairing.entrants) == entrants
            before, now = villains(history), villains(pairings)
            assert max(before[each] for each in now) <= min(before[e] for e in entrants if e not in now)
            history += decided(pairings, rng)
