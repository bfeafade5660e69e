"""Seasons that once went wrong: shared titles, byes, rematches, leavers and blocks."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from bot.tournament import Format, champions, left_out, most_rounds, next_round, standings, tie_breaks
from tests.bot.tournament.seasons import DUEL, TEAM, decided, meetings, written

SWISS, ROUND_ROBIN = Format.SWISS, Format.ROUND_ROBIN


def ranks(format, entrants, history, **how):
    return {row.entrant: row.rank for row in standings(format, entrants, history, **how)}


def season(entrants, rounds, seed, shape=DUEL, format=SWISS, apart=()):
    rng, history = Random(seed), []
    while pairings := next_round(format, shape, entrants, history, rounds=rounds, apart=apart):
        history += decided(pairings, rng)
    return history


def test_a_live_match_is_paired_as_a_draw_and_scores_nothing_yet():
    live, drawn = (written(f"1{sign}5 6<2 3=7 8<4") for sign in "?=")
    assert next_round(SWISS, DUEL, range(1, 9), live) == next_round(SWISS, DUEL, range(1, 9), drawn)
    assert {2, 4} in meetings(next_round(SWISS, DUEL, range(1, 9), live))
    assert {6, 8} in meetings(next_round(SWISS, DUEL, range(1, 9), live))
    rows = standings(SWISS, range(1, 9), live)
    assert {row.entrant: (row.points, row.playing) for row in rows if row.playing} == {1: (0, 1), 5: (0, 1)}


def test_m63_a_swiss_title_is_not_shared_by_two_of_whom_one_beat_the_other():
    history = written("1>3 4>2 5", "4>5 2>1 3", "3>4 2>5 1")
    assert champions(SWISS, range(1, 6), history) == {1}
    assert ranks(SWISS, range(1, 6), history) == {1: 1, 3: 2, 4: 3, 2: 4, 5: 5}
    assert list(tie_breaks(SWISS))[-1] == "Head to head"


def test_m63_a_season_that_ended_under_the_first_version_keeps_its_table():
    history = written("1>3 4>2 5", "4>5 2>1 3", "3>4 2>5 1")
    assert champions(SWISS, range(1, 6), history, version=1) == {1, 3}
    assert left_out(ROUND_ROBIN, [1, 2, 3], written("4>1 2=3", "4<2! 1>3"), version=1) == set()


def test_m63_head_to_head_is_applied_again_to_those_whom_it_leaves_level():
    # 1 to 4 have 3 points each. Between them 1 and 2 took 2 points, and 3 and 4 took 1. 2 beat 1; 4 beat 3.
    history = written("2>1 4>3 5=6", "1>3 2>5 4>6", "1>4 2<6 3>5", "1>5 2>4 3>6", "1<6 2<3 4>5")
    found = ranks(ROUND_ROBIN, range(1, 7), history)
    assert [found[each] for each in (2, 1, 4, 3)] == [1, 2, 3, 4]


def test_m63_no_two_who_share_a_rank_alone_have_a_winner_between_them():
    for seed in range(60):
        format, count = (SWISS, 5) if seed % 2 else (ROUND_ROBIN, 6)
        history = season(range(count), 3 if seed % 2 else None, seed, format=format)
        found = ranks(format, range(count), history)
        for pairing in history:
            level = {each for each in found if found[each] == found[pairing.entrants[0]]}
            assert pairing.is_bye or level != set(pairing.entrants) or len(set(pairing.results)) == 1


def test_m64_a_field_bears_as_many_rounds_as_give_no_rematch_and_no_second_bye():
    assert [most_rounds(SWISS, DUEL, count) for count in range(2, 7)] == [1, 3, 3, 5, 5]
    assert most_rounds(SWISS, TEAM, 4) is None


def test_m64_a_late_entrant_who_has_missed_a_round_does_not_get_the_bye():
    assert next_round(SWISS, DUEL, range(1, 6), written("1>3 4<2"))[-1].entrants in ((3,), (4,))


@pytest.mark.parametrize(
    ("count", "rounds", "seasons"), [(5, 4, 20), (6, 4, 40), (6, 5, 20), (9, 9, 5), (10, 8, 5)]
)
def test_m64_a_small_field_is_paired_so_that_its_later_rounds_can_be(count, rounds, seasons):
    for seed in range(seasons):
        history = season(range(count), rounds, seed)
        assert len({frozenset(pairing.entrants) for pairing in history}) == rounds * ((count + 1) // 2)


def test_m65_whoever_leaves_a_round_robin_early_is_left_out_of_everyones_points():
    # 4 beats 1 and leaves. 1 has beaten 2, who would otherwise win by the forfeit.
    history = written("4>1 2>3", "4<2! 1=3", "4<3! 1>2")
    rows = standings(ROUND_ROBIN, [1, 2, 3], history)
    assert [(row.entrant, row.points, row.wins, row.is_left_out) for row in rows] == [
        (1, 1.5, 1, False),
        (2, 1, 1, False),
        (3, 0.5, 0, False),
        (4, 0, 0, True),
    ]
    assert champions(ROUND_ROBIN, [1, 2, 3], history) == {1}
    assert champions(ROUND_ROBIN, [1, 2, 3, 4], history) == {2}, "They count again on coming back."


def test_m65_half_is_enough_and_a_match_given_up_by_leaving_was_not_played():
    history = written("5>1 2>3 4", "5<2 1>4 3")
    assert left_out(ROUND_ROBIN, [1, 2, 3, 4], history) == set()
    history[3] = replace(history[3], quitters=(5,))
    assert left_out(ROUND_ROBIN, [1, 2, 3, 4], history) == {5}
    assert left_out(ROUND_ROBIN, [1, 2, 3, 4], history, rounds=2) == set()
    assert left_out(SWISS, [1, 2, 3, 4], history) == set()


@pytest.mark.parametrize(
    ("format", "shape", "count", "rounds"),
    [
        (SWISS, DUEL, 6, 4),
        (SWISS, DUEL, 7, 3),
        (SWISS, TEAM, 8, 4),
        (ROUND_ROBIN, TEAM, 6, 6),
        (Format.KNOCKOUT, TEAM, 8, 1),
    ],
)
def test_m67_a_block_is_kept_apart_wherever_the_format_allows(format, shape, count, rounds):
    for seed, pair in enumerate(combinations(range(count), 2)):
        history = season(range(count), rounds, seed, shape, format, apart=[pair[::-1]])
        assert history[-1].round == rounds
        assert not any(set(pair) <= set(pairing.entrants) for pairing in history), pair
