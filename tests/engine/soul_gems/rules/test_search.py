"""The search for the best assault, and the dangers that are worked out from it (M80)."""

import pytest
from msgspec.structs import replace

from benchmarks.soul_gems.exhaustive import best_chance, siege
from engine import recommended
from engine.soul_gems.content.board import SQUARES, armies, squares_in
from engine.soul_gems.rules.search.chances import enough_land
from engine.soul_gems.rules.search.offers import best_offer
from engine.soul_gems.rules.search.theft import steal_chance
from engine.soul_gems.rules.state import BATTLE, MAIN_2, Guardian
from tests.engine.soul_gems.support import HIT, offered, pieces, play, position, refusal, rules
from tests.support import match_at

CAMPAIGN = recommended("soul-gems")
BROKE = Guardian(0, 0, "")
M80 = "Ke1 Qd1 Ra1 Bf1 Nb1 ka8"


def alarm(state, words="", options=CAMPAIGN):
    return rules(options).alarm(state, state.seat, tuple(words.split()))


def best(state, target, options=CAMPAIGN):
    return best_offer(state, rules(options).settings, SQUARES[target])


@pytest.mark.parametrize(
    ("options", "positions"),
    [(CAMPAIGN, 80), ({}, 20), (CAMPAIGN | {"attacks": "once"}, 40), ({"attacks": "unlimited"}, 10)],
    ids=str,
)
def test_m80_the_search_is_never_silent_at_20_percent_and_is_within_10_points(options, positions):
    settings, assaults = rules(options).settings, 0
    for number in range(positions):
        state = siege(f"test {number}", settings)
        for target in squares_in(armies(state.board)[1])[-2:]:
            truth, offer = best_chance(state, settings, target), best_offer(state, settings, target)
            assaults += truth >= 0.2 and state.board[target] == "k"
            assert (offer or truth < 0.2) and (not offer or offer.chance >= truth - 0.1), (number, target)
    assert assaults >= positions // 10


def test_m80_the_assault_is_warned_of_offered_and_played():
    white = Guardian(20, 200, "")
    assert alarm(position(M80, white, BROKE, mover=1)).startswith("Your King can fall next turn: 8")
    state = position(M80, white, used=("break",))
    by_hand = offered(state, "assault a8 with d1-d8 a1-a7 b1-c7 f1-g2", CAMPAIGN)
    assert offered(state, "assault", CAMPAIGN)["a8"].odds >= max(cap.odds for cap in by_hand.values()) - 0.02
    for level in ("normal", "hard"):
        assert match_at("soul-gems", state, CAMPAIGN).advise(0, level).startswith("assault a8 with")


@pytest.mark.parametrize(("hurt", "is_lethal"), [(6, True), (5, False)])
def test_damage_that_is_exactly_lethal_is_called_lethal(hurt, is_lethal):
    lasts = CAMPAIGN | {"king-damage": "lasts"}
    state = position("Qe5 Rh2 Ka1", Guardian(0, 200, ""), BROKE, mover=1, damage=((SQUARES["h8"], hurt),))
    assert ("Your King" in alarm(state, options=lasts)) == is_lethal


def test_a_purse_that_pays_for_exactly_one_try_each_is_enough():
    assert best(position("Qg7 pg8 Ka1", Guardian(0, 19, "")), "g8").chance == 1
    assert best(position("Qg7 pg8 Ka1", Guardian(0, 18, "")), "g8") is None


@pytest.mark.parametrize(("lp", "told"), [(990, "They reach 1000 LP next turn by passing."), (989, "")])
def test_a_pass_to_exactly_1000_lp_is_told(lp, told):
    assert alarm(position(white=BROKE, black=Guardian(lp, 0, ""))) == told


def test_a_conversion_to_exactly_1000_lp_is_told():
    # Of 216 rolls, 6×6×6 and the three of 6×6×5 bring 180 or more, and the fee is 5.
    assert alarm(position(white=BROKE, black=Guardian(820, 185, ""))).endswith("by converting: 2%.")
    assert alarm(position(white=BROKE, black=Guardian(820, 184, ""))) == ""


def test_a_piece_of_ones_own_steps_out_of_the_way():
    state = position("Bf1 Pe2 Pg2 Ke1 pb7", Guardian(0, 40, ""))
    assert best(state, "b7").words in {
        ("assault", "b7", "with", "e2>e3", "f1-a6"),
        ("assault", "b7", "with", "g2>g3", "f1-g2"),
    }
    after = play(state, "assault b7 with g2>g3 f1-g2 max=40", *HIT)
    assert (pieces(after), after.me.sp) == ({"Bg2", "Pe2", "Pg3"}, 40 - 2 - 4 - 11 + 5)
    assert "None of your pieces attacks" in refusal(state, "assault b7 with g2>g3 max=40")
    assert "moving never captures" in refusal(state, "assault b7 with g2>g2 f1 max=40")


def test_the_king_joins_an_assault_that_needs_it():
    state = position("Qa1 Rh2 Nf7 Kf8", Guardian(0, 300, ""))
    assert any(part.start == SQUARES["f8"] for part in best(state, "h8").parts)


def test_a_piece_that_has_moved_or_is_new_is_not_counted_on():
    state = position("Ra1 pb7", Guardian(0, 99, ""))
    assert best(state, "b7")
    for changes in ({"moved": 1}, {"waiting": 1}, {"phase": BATTLE}, {"phase": MAIN_2}):
        assert best(replace(state, **changes), "b7") is None


@pytest.mark.parametrize(
    ("board", "black", "told"),
    [
        # Two tries at 21%, for 25 each.
        ("Qd1 qd8", Guardian(0, 50, ""), "Your queen on d1 can fall: 38%."),
        ("Ra1 qa8", Guardian(0, 25, ""), "Your rook on a1 can fall: 61%."),
        ("Qd4 pc5 pd5 pe6", Guardian(5, 9, ""), "Your queen on d4 can be stolen: 61%."),
        ("Qd1 qd8", Guardian(0, 25, ""), ""),
        ("Bc1 qc8", Guardian(0, 99, ""), ""),
    ],
)
def test_the_alarm_names_a_queen_or_rook_that_stands_to_be_lost(board, black, told):
    assert alarm(position(board, BROKE, black)) == told


def test_the_alarm_follows_the_move_being_chosen_and_puts_the_king_first():
    state = position("Ra1 qa8", Guardian(20, 0, ""), Guardian(0, 25, ""))
    assert alarm(state) and not alarm(state, "move a1 b1")
    assert "Your King" in alarm(position(f"{M80} rh1", Guardian(20, 200, ""), BROKE, mover=1))


@pytest.mark.parametrize(
    ("lp", "sp", "chance"), [(4, 10, 0.81), (4, 9, 0), (5, 9, 0.81), (6, 6, 0), (7, 7, 0.81)]
)
def test_a_soul_steal_counts_the_thieves_that_can_be_paid_for(lp, sp, chance):
    # One pawn touches her, and three more can for 2 each. Four thieves pay 4 from each pool.
    state = position("qd5 Pc5 Pc3 Pd3 Pe3", Guardian(lp, sp, ""))
    assert steal_chance(state, rules(CAMPAIGN).settings, SQUARES["d5"]) == chance


def test_an_army_that_deals_exactly_20_with_every_piece_is_called_lethal():
    # 9 + 4 + 3 + 3 + 1: the queen, the King, two knights and a pawn.
    army = position("Qh5 Kg8 Nf7 Ng6 Pg7", Guardian(0, 900, ""), BROKE, mover=1)
    assert "Your King" in alarm(army)
    assert "Your King" not in alarm(replace(army, board=army.board.replace("P", ".")))


def test_black_is_not_credited_with_income_for_its_first_turn():
    state = position("Qd1 qd8", BROKE, Guardian(0, 0))
    assert alarm(replace(state, turn=3)) and not alarm(replace(state, turn=1))


def test_a_screen_that_has_just_stepped_twice_can_be_cleared_en_passant():
    state = position("Qd1 Pd4 qd8 pe4 Pe3 Pe2 Pc2 Pc1 Pe1", BROKE, Guardian(0, 99, ""))
    stepped = replace(state, stepped_twice=1 << SQUARES["d4"])
    assert "Your queen" in alarm(stepped) and not alarm(state)


def test_the_alarm_gives_the_likelier_of_two_ways_to_lose_the_match():
    state = position(M80, Guardian(990, 0, ""), BROKE, mover=1)
    assert alarm(state) == "They reach 1000 LP next turn by passing."


def test_a_whole_gem_gets_past_a_guard_on_a_knights_square():
    # Too large for the exhaustive search. Its attackers need more than the first square of each line.
    state = position("Ka1 Pa2 Pc2 Pb3 Pf5 pe6 pf7", Guardian(224, 136, "QRRBBNNP"))
    assert best(state, "h8", {}).chance > 0.9


def test_blows_that_add_up_to_exactly_enough_capture():
    assert enough_land([(9, 0.5), (11, 0.5)], 20) == 0.25
    assert enough_land([(9, 0.5), (10, 0.5)], 20) == 0


@pytest.mark.parametrize(("sp", "is_offered"), [(21, False), (22, True)])
def test_with_unlimited_attacks_an_assault_is_offered_only_if_it_can_be_paid_for(sp, is_offered):
    """A rook needs two hits on a queen, at 11 each."""
    verbs = offered(position("Ra1 qa2", Guardian(0, sp), phase=BATTLE), "", {"attacks": "unlimited"})
    assert "attack" in verbs and ("assault" in verbs) == is_offered
