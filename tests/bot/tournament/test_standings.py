"""Worked examples. Each figure is added up by hand from the tie-break's definition."""

import subprocess
import sys
from dataclasses import replace

import pytest

from bot.tournament import Format, Pairing, Points, Result, rules, standings, tie_breaks
from tests.bot.tournament.seasons import DUEL, TEAM, written


def table(format, entrants, *rounds, points=None):
    """Without the last head to head, which has tests of its own."""
    rows = standings(format, entrants, written(*rounds), points or Points())
    assert all(len(row.tie_breaks) == len(tie_breaks(format)) for row in rows)
    return [(row.rank, row.entrant, row.points, *row.tie_breaks[:-1]) for row in rows]


def test_a_swiss_with_every_match_played():
    # Points: 1 has 2.5; 2 has 2; 3 and 4 have 1.5; 5 has 1; 6 has 0.5.
    assert table(Format.SWISS, range(1, 7), "1>4 5<2 3>6", "2=1 4>5 6=3", "1>3 4=2 6<5") == [
        (1, 1, 2.5, 3.5, 1.5 + 2 + 1.5, 1.5 + 1 + 1.5, 2),
        (2, 2, 2, 4, 1 + 2.5 + 1.5, 1 + 1.25 + 0.75, 1),
        (3, 4, 1.5, 4.5, 2.5 + 1 + 2, 1 + 1, 1),
        (4, 3, 1.5, 3, 0.5 + 0.5 + 2.5, 0.5 + 0.25, 1),
        (5, 5, 1, 3.5, 2 + 1.5 + 0.5, 0.5, 1),
        (6, 6, 0.5, 3, 1.5 + 1.5 + 1, 0.75, 0),
    ]


def test_a_bye_counts_as_an_opponent_with_your_own_score_up_to_half_of_the_rounds():
    # Points: 1 has 3; 2 and 5 have 2; 3 and 4 have 1. So 5's bye counts 1.5, and 3's and 4's count 1.
    assert table(Format.SWISS, range(1, 6), "1>3 4<2 5", "2<1 5>3 4", "1>5 2>4 3") == [
        (1, 1, 3, 4, 1 + 2 + 2, 5, 3),
        (2, 5, 2, 4.5, 1.5 + 1 + 3, 1.5 + 1, 2),
        (3, 2, 2, 4, 1 + 3 + 1, 1 + 1, 2),
        (4, 3, 1, 5, 3 + 2 + 1, 1, 1),
        (5, 4, 1, 4, 2 + 1 + 2, 1, 1),
    ]


def test_a_forfeit_and_a_withdrawal():
    # 4 beats 2, forfeits to 1 and withdraws. To opponents, 4 has 1.5: the round missed counts as a draw.
    assert table(Format.SWISS, [1, 2, 3], "1>3 4>2", "4<1! 2>3", "1=2 3") == [
        (1, 1, 2.5, 3, 1 + 1.5 + 1.5, 1 + 1.5 + 0.75, 2),
        (2, 2, 1.5, 4, 1.5 + 1 + 2.5, 1 + 1.25, 1),
        (3, 3, 1, 4, 2.5 + 1.5 + 1, 1, 1),
        (4, 4, 1, 2.5, 1.5 + 1 + 1, 1.5, 1),
    ]


def test_a_round_stayed_away_from_is_the_one_that_is_cut():
    # 3 enters late and beats 2, who has nothing. The missed round counts 1, and is cut rather than the 0.
    assert (2, 3, 1, 0, 1, 0, 1) in table(Format.SWISS, [1, 2, 3], "1>2", "3>2 1")


def test_leaving_and_rejoining_earns_nothing_even_where_a_loss_would():
    rows = table(Format.SWISS, [1, 2, 3, 4], "1>2 3>4!", "1=2", "1>3 2>4", points=Points(3, 2, 1, 3))
    assert {entrant: points for _, entrant, points, *_ in rows} == {1: 8, 2: 6, 3: 4, 4: 1}


def test_a_round_robin_is_split_by_head_to_head():
    assert table(Format.ROUND_ROBIN, [1, 2, 3, 4], "1>4 2<3", "4>3 1<2", "2>4 3<1") == [
        (1, 2, 2, 1, 2, 2 + 1),
        (2, 1, 2, 0, 2, 1 + 1),
        (3, 4, 1, 1, 1, 1),
        (4, 3, 1, 0, 1, 2),
    ]


def test_head_to_head_waits_until_all_who_are_level_have_met():
    rows = table(Format.ROUND_ROBIN, [1, 2, 3, 4], "1>2 3>4", "2>4 1?3")
    assert [row[:4] for row in rows] == [(1, 1, 1, 0), (2, 2, 1, 0), (2, 3, 1, 0), (4, 4, 0, 0)]


def test_those_level_on_everything_share_a_rank_and_a_rest_scores_nothing():
    assert table(Format.ROUND_ROBIN, [3, 1, 2], "1>2 3", "2>3 1", "3>1 2") == [
        (1, entrant, 1, 1, 1, 1) for entrant in (3, 1, 2)
    ]


def test_a_match_being_played_counts_for_nothing_yet():
    assert table(Format.SWISS, [1, 2], "1?2") == [(1, 1, 0, 0, 0, 0, 0), (1, 2, 0, 0, 0, 0, 0)]


def test_several_seats_score_once_a_quitter_loses_and_a_team_counts_as_its_average():
    (pairing,) = written("112>3")
    rows = standings(Format.SWISS, [1, 2, 3], [replace(pairing, quitters=(2,))])
    assert [(row.entrant, row.points, row.wins, row.losses, row.tie_breaks[1]) for row in rows] == [
        (1, 1, 1, 0, 0),
        (3, 0, 0, 1, 0.5),
        (2, 0, 0, 1, 0),
    ]


def test_points_that_floats_cannot_hold_are_still_level():
    rows = table(Format.SWISS, [1, 2, 3], "1=2 3", "1=2", "1=2", points=Points(1, 0.1, 0, 0.3))
    assert [row[2] for row in rows] == [0.3] * 3


def test_a_pairing_takes_a_result_for_each_side():
    with pytest.raises(ValueError, match="one result for each"):
        Pairing(1, ((1,), (2,)), (Result.WIN,))


def test_a_knockout_states_its_rule_for_draws():
    assert all(any("draw," in rule for rule in rules(Format.KNOCKOUT, shape)) for shape in (DUEL, TEAM))


def test_a_worker_can_pair_without_loading_discord_or_the_database():
    code = "import sys, bot.tournament; sys.exit(bool({'discord', 'sqlalchemy', 'PIL'} & set(sys.modules)))"
    assert (
        subprocess.run([sys.executable, "-c", f"import sys; sys.path = {sys.path!r}; {code}"]).returncode == 0
    )
