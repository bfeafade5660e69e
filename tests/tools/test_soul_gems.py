"""Training the network by which Soul Gems' `hard` judges a position."""

from random import Random

import pytest

from engine.soul_gems.players.hard.network import Network, trained
from tools.soul_gems.training import Turn, fitted, targets, widened


def test_a_win_that_the_dice_gave_is_not_put_down_to_the_position():
    assert targets([Turn([], 0.4, False)], 1, [0.9]) == pytest.approx([0.6])


def test_a_turn_played_on_a_whim_hides_the_result_from_those_before_it():
    turns = [Turn([], 0, False), Turn([], 0, True)]
    won, lost = (targets(turns, result, [0.5, 0.8])[0] for result in (1, 0))
    assert won == lost == pytest.approx(0.2, abs=0.01)


def test_fitting_moves_towards_what_won():
    matches = [([Turn([sign], 0, False)], float(sign > 0)) for sign in (1, -1) * 2000]
    network = fitted(Network(["lead"], 0, [0], [(0.1, 0, [0.1])]), matches, Random(0))
    assert network.log_odds([1]) > 0 > network.log_odds([-1])


def test_new_inputs_and_units_start_with_no_effect():
    network = widened(Network(["gone", "edge"], 0.5, [9, 2], [(3, 0, [9, 1])]), 4, Random(0))
    assert (network.inputs, len(network.units)) == (trained().inputs, 4)
    assert network.log_odds([1] * len(network.inputs)) == 0.5 + 2 + 3
