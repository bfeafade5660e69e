from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.tournament import Format, Result, next_round, rounds_needed, standings
from tests.bot.tournament.seasons import (
    BOTH_LOST,
    DRAWN,
    DUEL,
    LOST,
    TEAM,
    WON,
    decided,
    played,
    tables,
    written,
)

KNOCKOUT = Format.KNOCKOUT


def groups(entrants, *rounds, shape=DUEL):
    return [set(pairing.entrants) for pairing in next_round(KNOCKOUT, shape, entrants, written(*rounds))]


def test_the_bracket_is_seeded_and_the_best_seeds_get_the_byes():
    assert groups(range(1, 9)) == [{1, 8}, {4, 5}, {2, 7}, {3, 6}]
    assert groups(range(1, 7)) == [{1}, {4, 5}, {2}, {3, 6}]


def test_an_upset_takes_over_the_seeds_place_and_sides_even_out():
    history = written("1<8 5>4 2>7 6<3")
    assert tables(next_round(KNOCKOUT, DUEL, range(1, 9), history)) == [((8,), (5,)), ((3,), (2,))]


def test_in_a_draw_the_better_seed_goes_through_if_they_are_still_there():
    assert groups([1, 2, 3, 4], "1=4 3=2") == [{1, 2}]
    assert groups([2, 3, 4], "1=4 3=2") == [{4, 2}]


def test_a_double_loss_or_a_withdrawal_gives_the_next_opponent_a_bye():
    assert groups(range(1, 9), "1x8 5>4 2>7 6<3") == [{5}, {2, 3}]
    assert groups(range(2, 9), "1>8 5>4 2>7 6<3") == [{5}, {2, 3}]


def test_nobody_enters_late_or_rejoins():
    assert groups(range(1, 10), "1>8 5>4 2>7 6<3", "5 2>3") == [{2, 5}]


def test_it_waits_for_every_result():
    with pytest.raises(ValueError, match="being played"):
        groups([1, 2, 3, 4], "1>4 3?2")


def test_standings_go_by_how_far_each_got():
    table = standings(KNOCKOUT, range(1, 6), written("1 5>4 2 3", "1<5 2=3", "5>2"))
    assert [(row.entrant, row.rank, row.is_out) for row in table] == [
        (5, 1, False),
        (2, 2, True),
        (1, 3, True),
        (3, 3, True),
        (4, 5, True),
    ]
    assert all(row.is_out for row in standings(KNOCKOUT, [1, 2], written("1x2")))


@pytest.mark.parametrize("count", [2, 3, 5, 8, 13, 256])
def test_with_only_draws_the_two_best_seeds_meet_in_the_final(count):
    history = played(KNOCKOUT, DUEL, range(count), Random(0), results=[DRAWN])
    assert set(history[-1].entrants) == {0, 1} and history[-1].round == rounds_needed(KNOCKOUT, DUEL, count)
    assert sum(not pairing.is_bye for pairing in history) == count - 1
    assert all(pairing.round == 1 for pairing in history if pairing.is_bye)


def test_a_winning_team_goes_through_and_is_seated_afresh():
    assert groups(range(1, 9), "345>1 678<2", shape=TEAM) == [{2, 3, 4, 5}]
    assert groups(range(1, 9), "345=1 278=6", shape=TEAM) == [{1, 2, 7, 8}]
    history = played(KNOCKOUT, TEAM, range(16), Random(0), results=[WON])
    assert history[-1].round == rounds_needed(KNOCKOUT, TEAM, 16) == 7


@settings(max_examples=100)
@given(st.sampled_from([DUEL, TEAM]), st.integers(2, 24), st.randoms(use_true_random=False))
def test_it_ends_in_time_with_one_left_at_most_and_no_loser_plays_on(shape, count, rng):
    entrants, history, beaten = list(range(count)), [], set()
    while pairings := next_round(KNOCKOUT, shape, entrants, history):
        seated = [each for pairing in pairings for each in pairing.entrants]
        assert len(seated) == len(set(seated)) and set(seated) <= set(entrants) - beaten
        history += decided(pairings, rng, [WON, LOST, WON, LOST, DRAWN, BOTH_LOST])
        beaten |= {each for p in history for each in p.entrants if p.result_of(each) is Result.LOSS}
        entrants = [each for each in entrants if rng.random() < 0.95]
    assert history[-1].round <= rounds_needed(KNOCKOUT, shape, count)
    assert sum(not row.is_out for row in standings(KNOCKOUT, entrants, history)) <= 1
