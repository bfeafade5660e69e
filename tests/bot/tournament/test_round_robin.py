from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.tournament import Format, Result, next_round, rounds_at_once, rounds_needed, standings
from tests.bot.tournament.seasons import DUEL, TEAM, WON, decided, imbalance, meetings, played, tables

ROUND_ROBIN = Format.ROUND_ROBIN


def test_six_follow_the_berger_table():
    history = played(ROUND_ROBIN, DUEL, range(1, 7), Random(0))
    assert " ".join(f"{a}{b}" for (a,), (b,) in tables(history)) == (
        "16 25 34 64 53 12 26 31 45 65 14 23 36 42 51"
    )


@pytest.mark.parametrize("count", range(2, 18))
def test_everyone_meets_once_on_even_sides_in_the_fewest_rounds(count):
    history = played(ROUND_ROBIN, DUEL, range(count), Random(0))
    assert Counter(meetings(history)) == Counter(map(frozenset, combinations(range(count), 2)))
    assert history[-1].round == rounds_needed(ROUND_ROBIN, DUEL, count) == (count if count % 2 else count - 1)
    assert sorted(p.entrants[0] for p in history if p.is_bye) == (list(range(count)) if count % 2 else [])
    assert {imbalance(entrant, history) for entrant in range(count)} == {0 if count % 2 else 1}
    assert sum(row.points for row in standings(ROUND_ROBIN, range(count), history)) == len(meetings(history))


def test_rounds_can_be_paired_while_earlier_ones_are_being_played():
    history = []
    while pairings := next_round(ROUND_ROBIN, DUEL, range(8), history):
        history += pairings
    assert tables(history) == tables(played(ROUND_ROBIN, DUEL, range(8), Random(0)))


@pytest.mark.parametrize("shape", [DUEL, TEAM])
def test_eight_finish_in_two_waves_and_nobody_has_more_than_four_matches_at_once(shape):
    assert rounds_needed(ROUND_ROBIN, shape, 8) <= 2 * rounds_at_once(ROUND_ROBIN, shape, 8)
    assert [rounds_at_once(ROUND_ROBIN, shape, count) for count in (2, 4, 8, 256)] == [1, 2, 4, 4]
    assert rounds_at_once(Format.SWISS, shape, 8) == rounds_at_once(Format.KNOCKOUT, shape, 8) == 1


def test_whoever_withdraws_forfeits_what_falls_due_and_does_not_get_it_back():
    history = played(ROUND_ROBIN, DUEL, [1, 2, 3, 4], Random(0), rounds=1, results=[WON])
    forfeit, match = next_round(ROUND_ROBIN, DUEL, [1, 2, 3], history)
    assert (forfeit.sides, forfeit.results, forfeit.unplayed) == (((4,), (3,)), WON[::-1], True)
    history += decided([forfeit, match], Random(0))
    history = played(ROUND_ROBIN, DUEL, [1, 2, 3, 4], Random(0), history=history)
    assert [(p.round, p.unplayed) for p in history if 4 in p.entrants] == [(1, False), (2, True), (3, False)]


@pytest.mark.parametrize(("count", "missed"), [(7, 1), (8, 1), (8, 3), (5, 5), (12, 2)])
def test_a_late_entrant_plays_in_every_round_until_they_have_caught_up(count, missed):
    history = played(ROUND_ROBIN, DUEL, range(count), Random(0), rounds=missed)
    history = played(ROUND_ROBIN, DUEL, range(count + 1), Random(0), history=history)
    assert Counter(meetings(history)) == Counter(map(frozenset, combinations(range(count + 1), 2)))
    assert [p.round for p in history if count in p.entrants] == list(range(missed + 1, missed + count + 1))
    assert history[-1].round == missed + count
    assert max(imbalance(entrant, history) for entrant in range(count + 1)) <= 3


@settings(max_examples=150)
@given(st.integers(3, 9), st.randoms(use_true_random=False))
def test_whoever_comes_and_goes_all_meet_once_and_absence_earns_nothing(count, rng):
    history = []
    for _ in range(rng.randrange(10)):
        entrants = [each for each in range(count) if rng.random() < 0.75]
        pairings = next_round(ROUND_ROBIN, DUEL, entrants, history)
        seated = [each for pairing in pairings for each in pairing.entrants]
        assert len(seated) == len(set(seated))
        for pairing in pairings:
            for absent in set(pairing.entrants) - set(entrants):
                assert pairing.unplayed and pairing.result_of(absent) is Result.LOSS
        history += decided(pairings, rng)
    history = played(ROUND_ROBIN, DUEL, range(count), rng, history=history)
    assert Counter(meetings(history)) == Counter(map(frozenset, combinations(range(count), 2)))
