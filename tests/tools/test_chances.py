"""Fitting and judging the models of win chances."""

from math import log

import msgspec
import pytest

from benchmarks.chances import Sample, brier, fifths, samples
from engine import Match
from engine.core.game import Model
from tools.chances import fit


def test_a_fit_finds_the_odds_of_a_side_that_wins_three_times_in_four():
    start = msgspec.Raw(msgspec.json.encode(Match.new("soul-gems", b"").state))
    matches = [Sample({}, [start] * 10, result) for result in (1, 1, 1, 0) * 400]
    weights = fit("soul-gems", Model(lambda rules, table: {"bias": 1}, ""), matches)
    assert weights == {"bias": pytest.approx(log(3), abs=0.02)}


def test_the_scores_are_those_worked_out_by_hand():
    guesses = [(0.1, 0), (0.1, 1), (1.0, 1)]
    assert brier(guesses) == pytest.approx(0.82 / 3) and fifths(guesses) == [(0.1, 0.5), (1, 1)]


def test_a_kept_match_is_the_one_that_was_played(tmp_path):
    (first,), (again,) = (samples("whisperer", "test", 1, tmp_path) for _ in range(2))
    tables = again.tables("whisperer")[1]
    assert again == first and [table.state.turn for table in tables] == list(range(1, len(tables) + 1))
