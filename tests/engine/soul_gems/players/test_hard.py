"""`hard` where new pieces wait. A network that has been trained again must still pass these."""

from random import Random

import pytest

from benchmarks.soul_gems.matches import duel
from benchmarks.soul_gems.rivals import FOR_EVER, hoarder
from engine import recommended
from engine.soul_gems.content.board import SQUARES
from engine.soul_gems.players.hard import hard
from engine.soul_gems.players.hard.judge import input_names
from engine.soul_gems.players.hard.network import Network, trained
from engine.soul_gems.players.hard.threats import Threats, chance_of
from engine.soul_gems.players.styles import style_for
from engine.soul_gems.rules.danger import king_assault, king_threat, their_turn, threat_to
from engine.soul_gems.rules.state import Guardian
from tests.engine.soul_gems.support import position, rules
from tests.support import match_at

OPTIONS = recommended("soul-gems")
CAMPAIGN = rules(OPTIONS)
SETTINGS = CAMPAIGN.settings
NO_QUEEN = "RRBBNNPPPPPP"


def midgame(pieces, white, black):
    return position(pieces, white, black, used=("break",), turn=9)


def planned(state):
    """Up to the first roll of the dice."""
    advice = hard(CAMPAIGN, state, Random(0))
    return [advice.words, *advice.then]


def after_turn(state):
    match = match_at("soul-gems", state, OPTIONS)
    while match.turn == state.turn and not match.outcome:
        match = match.follow(state.mover, hard(CAMPAIGN, match.state, Random(0)))
    return match.state


def test_the_network_was_trained_on_todays_features():
    assert trained().inputs == input_names(position(), SETTINGS)


def test_a_unit_counts_only_above_zero():
    network = Network(["a", "b"], 0.5, [1, 2], [(3, -1, [1, 0]), (7, -1, [0, 1])])
    assert network.log_odds([2, 0.25]) == 0.5 + 2.5 + 3 * 1


def test_a_quick_estimate_counts_the_screen_that_must_fall_first():
    def chance(pieces):
        ways = Threats(position(pieces).board, 0, SETTINGS).ways(SQUARES["d8"], "q")
        return max((chance_of(way, 400, SETTINGS) for way in ways), default=0)

    assert chance("Qd1 qd8 pd7") == 0
    assert 0.9 < chance("Qd1 Ra7 qd8 pd7") < chance("Qd1 qd8") == pytest.approx(1 - 0.79**20)


def test_it_summons_a_queen_that_is_safe():
    state = position("", Guardian(30, 58), Guardian(30, 0), turn=3, used=("break",))
    assert "Q" in after_turn(state).board


def test_it_takes_its_queen_out_of_a_reach_that_needs_a_screen_cleared():
    # Their rook can take d2, and their queen then has the file.
    state = midgame("Qd1 Pd2 qd8 ra2", Guardian(20, 30, ""), Guardian(20, 200, ""))
    assert threat_to(their_turn(state, SETTINGS), SETTINGS, SQUARES["d1"]).chance > 0.7
    after = after_turn(state)
    assert threat_to(after, SETTINGS, after.board.index("Q")).chance < 0.3


def test_it_clears_a_screen_to_reach_their_queen():
    state = midgame("Qd1 Nb1 qd8 pd7 pc7 pe7", Guardian(50, 300, NO_QUEEN), Guardian(50, 200, NO_QUEEN))
    assault = planned(state)[-1]
    assert assault[:2] == ("assault", "d8") and any("x" in part for part in assault[3:-1])


def test_it_shuts_out_an_assault_on_its_king():
    state = midgame("Pg2 qd8 ra8 rb8 nb6 nc6", Guardian(20, 60, NO_QUEEN), Guardian(50, 300, "PPPP"))
    assert king_threat(state, SETTINGS).chance > 0.8
    assault = king_assault(after_turn(state), SETTINGS)
    assert assault is None or assault.chance < 0.3


def test_it_takes_a_pass_that_wins():
    assert planned(position("", Guardian(990, 0), Guardian(999, 0))) == [("pass",)]


def test_it_punishes_a_player_who_only_saves():
    assert duel(CAMPAIGN, hard, hoarder(style_for(SETTINGS), FOR_EVER, False, 3, False), "test", 1) == 1
