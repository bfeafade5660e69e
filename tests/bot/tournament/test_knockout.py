from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.tournament import Format, Result, champions, next_round, rounds_needed, standings
from bot.tournament.knockout import survivors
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


def test_only_the_tie_that_depends_on_a_live_match_waits():
    assert groups([1, 2, 3, 4], "1>4 3?2") == []
    assert groups(range(1, 9), "1?8 5>4 2>7 6<3") == [{2, 3}]
    assert groups(range(1, 9), "1?8 5>4 2>7 6<3", "2>3") == []
    (late,) = next_round(KNOCKOUT, DUEL, range(1, 9), written("1<8 5>4 2>7 6<3", "2>3"))
    assert (late.round, set(late.entrants)) == (2, {8, 5})
    assert groups(range(1, 9), "1<8 5>4 2>7 6<3", "2>3 8>5") == [{2, 8}]


def test_a_tie_is_not_paired_before_its_round_is_open():
    assert next_round(KNOCKOUT, DUEL, range(1, 9), written("1?8 5>4 2>7 6<3"), rounds=1) == []


def test_while_a_table_plays_on_full_tables_are_drawn_and_the_rest_wait_for_it():
    assert groups(range(10), "123>0 456>9 777?8", shape=TEAM) == [{1, 2, 3, 4}]
    assert groups(range(10), "123>0 456>9 777?8", "123>4", shape=TEAM) == []
    assert groups(range(10), "123>0 456>9 777<8", "123>4", shape=TEAM) == [{5, 6, 8}]


@pytest.mark.parametrize(("shape", "first"), [(DUEL, "1<4 2>3"), (TEAM, "111<4 222>3")])
def test_m62_after_a_correction_whoever_sits_in_the_next_tie_is_through(shape, first):
    final = "1?2" if shape == DUEL else "111?2"
    assert survivors([1, 2, 3, 4], written(first, final)) == [1, 2]
    assert groups([1, 2, 3, 4], first, final, shape=shape) == []
    assert groups([1, 2, 3, 4], first, shape=shape) == [{4, 2}]


def test_m67_like_seeds_change_places_to_put_a_block_in_opposite_halves_and_byes_stay():
    def opening(count, *apart):
        return [set(p.entrants) for p in next_round(KNOCKOUT, DUEL, range(1, count + 1), [], apart=apart)]

    assert opening(4, (4, 1)) == [{1, 3}, {2, 4}]
    first, second, *_ = opening(8, (1, 8))
    assert 1 in first and 8 not in first | second
    assert opening(6, (4, 5)) == [{1}, {4, 6}, {2}, {3, 5}]
    assert opening(3, (2, 3)) == [{1}, {2, 3}]


@pytest.mark.parametrize("shape", [DUEL, TEAM])
def test_results_in_any_order_lead_to_one_champion_and_nobody_plays_two_at_once(shape):
    for seed in range(40):
        rng, history = Random(seed), []
        entrants = range(rng.randint(2, 20))
        while True:
            while ready := next_round(KNOCKOUT, shape, entrants, history):
                history = sorted(history + ready, key=lambda pairing: pairing.round)
            live = [pairing for pairing in history if not pairing.is_over]
            seated = [each for pairing in live for each in pairing.entrants]
            assert len(seated) == len(set(seated))
            assert (champions(KNOCKOUT, entrants, history) is None) == bool(live)
            if not live:
                break
            ends = history.index(rng.choice(live))
            history[ends : ends + 1] = decided([history[ends]], rng, [WON, LOST])
        unbeaten = {
            e for e in entrants if all(p.result_of(e) is not Result.LOSS for p in history if e in p.entrants)
        }
        assert champions(KNOCKOUT, entrants, history) == unbeaten and len(unbeaten) == 1
        assert history[-1].round <= rounds_needed(KNOCKOUT, shape, len(entrants))
        assert all(pairing.round == 1 for pairing in history if pairing.is_bye)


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
@given(st.sampled_from([DUEL, TEAM]), st.integers(2, 24), st.integers().map(Random))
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
