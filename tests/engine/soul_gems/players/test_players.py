"""The computer players."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from engine import Match, recommended
from engine.play.players import advise
from engine.play.simulation import Plan, play_out, summarise
from engine.soul_gems import GAME
from engine.soul_gems.content.board import NAMES, SQUARES
from engine.soul_gems.players import staging
from engine.soul_gems.players.draft import Draft
from engine.soul_gems.players.hard.ambush import tactics, variations
from engine.soul_gems.players.hard.outcomes import outcomes
from engine.soul_gems.players.styles import style_for
from engine.soul_gems.rules.danger import king_assault, threat_to
from engine.soul_gems.rules.race import converted
from engine.soul_gems.rules.search.chances import all_land, enough_land
from engine.soul_gems.rules.state import BATTLE, MAIN_1, MAIN_2, Guardian
from tests.engine.soul_gems.support import HIT, offered, pieces, play, position, rules
from tests.support import match_at

SETTINGS = rules().settings
POOR = Guardian(0, 0, "")


def advice(level, state, seed=b"test"):
    match = match_at("soul-gems", state, seed=seed)
    return advise(match.edition, level, state.mover, match.view(state.mover).table, Random(1))


def after_turn(level, state):
    match, rng = match_at("soul-gems", state), Random(1)
    while match.turn == state.turn and not match.outcome:
        match = match.follow(state.mover, advise(match.edition, level, state.mover, match.state, rng))
    return match.state


def assault_chance(state):
    raid = king_assault(state, SETTINGS)
    return raid.chance if raid else 0


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_players_decide_the_same_whatever_dice_the_match_holds(level):
    state = position("Rd1 Ne5 Pe6 qd7", phase=BATTLE)
    assert advice(level, state, b"one seed") == advice(level, state, b"another")


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_pass_that_wins_is_taken(level):
    assert advice(level, position(white=Guardian(990, 0), black=Guardian(999, 0))).words == ("pass",)


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize("guards", ["", "pf7", "pf7 pg7"])
def test_a_poorly_guarded_king_is_captured_from_an_empty_board(level, guards):
    state = position(guards, Guardian(20, 900), used=("break",))
    assert after_turn(level, state).winner == 0


def test_normal_guards_its_king_against_a_rich_opponent():
    state = position(white=Guardian(20, 60), black=Guardian(100, 200))
    assert assault_chance(play(state, "end")) > 0.9
    assert king_assault(after_turn("normal", state), SETTINGS) is None


def test_normal_repairs_a_broken_gem_and_strikes_at_a_cracked_one():
    assert advice("normal", position(white=Guardian(50, 0, broken=True))).words == ("repair",)
    assert advice("normal", position(black=Guardian(cracks=4))).words == ("break",)


def test_normal_steals_a_queen_that_it_surrounds_and_says_why():
    state = position("qd5 Pc4 Pd4 Pe4 Pc5", Guardian(20, 20, ""), POOR, used=("break",))
    hint = advice("normal", state)
    assert (hint.words, hint.why) == (("steal", "d5"), "Soul Steal takes the queen on d5 81% of the time.")


@pytest.mark.parametrize(("level", "pawn"), [("easy", "Pb7"), ("normal", "Pb6"), ("hard", "Pb6")])
def test_players_promote(level, pawn):
    state = position(pawn, Guardian(0, 30, ""), Guardian(0, 0, "", broken=True))
    assert any(piece[0] == "Q" for piece in pieces(after_turn(level, state)))


def test_a_breach_steals_a_guard_and_leaves_an_assault_ready():
    draft = Draft(position("pf7 pg6", Guardian(200, 400)), SETTINGS)
    assert assault_chance(draft.state) == 0
    tactics.steal_guard(draft)
    assert draft.actions[-1] in [("steal", "f7"), ("steal", "g6")]
    assert assault_chance(play(draft.state, " ".join(draft.actions[-1]), *HIT)) > 0.5


@pytest.mark.parametrize(("mover", "knight"), [(0, "Nd8"), (1, "nd1")])
def test_a_first_turns_20_lp_put_a_knight_on_their_queens_square(mover, knight):
    draft = Draft(position(white=Guardian(), black=Guardian(), mover=mover), SETTINGS)
    tactics.block_queen(draft)
    assert (pieces(draft.state), draft.state.funds) == ({knight}, 0)


def test_estimates_are_close_to_the_exact_chances():
    assert all_land([(10, 0.5)], 39) == 1 - 0.5**3
    # Two hits within four tries at even odds.
    assert all_land([(10, 0.5), (10, 0.5)], 45) == pytest.approx(11 / 16, abs=0.05)
    assert enough_land([(5, 0.5), (3, 0.5), (3, 0.5)], 6) == 0.5
    assert converted(1000, rules().settings) == 3.5**3


@pytest.mark.parametrize("opponent", ["random", "easy"])
def test_normal_beats_the_weaker_players(opponent):
    plan = Plan("soul-gems", ("normal", opponent), "test", plain=True)
    assert summarise(plan, (play_out(plan, number) for number in range(5)))["wins"][0] >= 4


def turn_of(level, state, options):
    """The actions of a turn in which advice is asked afresh for each."""
    match, actions = match_at("soul-gems", state, options), []
    while match.turn == state.turn and not match.outcome:
        actions.append(match.advise(state.mover, level))
        match = match.play(state.mover, actions[-1])
    return actions


def test_normal_bundles_its_summons_and_says_which():
    hint = advice("normal", position(white=Guardian(20, 60), black=Guardian(100, 200), used=("break",)))
    assert hint.words[0] == "muster" and all(token[1:] in hint.why for token in hint.words[1:])


def test_normal_captures_with_one_assault():
    state = position("Qd1 ra5", Guardian(20, 100, ""), POOR, used=("break",))
    assert turn_of("normal", state, None)[0].startswith("assault a5 with d1-")


def test_normal_shelters_its_king_ahead_of_need_where_summons_are_limited():
    state = position(white=Guardian(20, 60), black=POOR, used=("break",))
    assert turn_of("normal", state, recommended("soul-gems"))[0].startswith("muster")


def campaign_turn(level, state):
    match = match_at("soul-gems", state, recommended("soul-gems"))
    for action in turn_of(level, state, recommended("soul-gems")):
        match = match.play(state.mover, action)
    return match.state


def test_normal_waits_for_a_savers_queen_where_a_pawn_cannot_hide_her():
    state = position("Qd1", Guardian(20, 100, ""), Guardian(20, 200), used=("break",), turn=5)
    queen = campaign_turn("normal", state).board.index("Q")
    # From d1 her only line to d8 is the file, which a pawn on d7 closes.
    arrived = position(f"Q{NAMES[queen]} qd8 pd7", Guardian(20, 300, ""), POOR, used=("break",))
    assert threat_to(arrived, rules(recommended("soul-gems")).settings, SQUARES["d8"]).chance > 0.9


def test_normal_clears_the_pawn_that_hides_a_queen():
    state = position("Qd5 Ra7 qd8 pd7 pc7 pe7 pc8 pe8 Nb6", Guardian(20, 400, ""), POOR, used=("break",))
    first = turn_of("normal", state, recommended("soul-gems"))[0]
    assert first.startswith("assault d8 with") and "x" in first.rpartition(" ")[0]


def test_normal_keeps_for_a_shot_at_the_queen_what_a_strike_would_cost():
    state = position("Qd1 qd8", Guardian(10, 58, ""), Guardian(0, 0, "RRBBNNPPPPPPPP"))
    assert turn_of("normal", state, recommended("soul-gems"))[0].startswith("assault d8")


def test_an_army_that_is_two_moves_from_its_posts_is_brought_within_one():
    campaign = rules(recommended("soul-gems")).settings
    state = position("Qb1 Ra1 Rc1 Nb2 pa6 pc6", Guardian(20, 400, ""), POOR, used=("break",), phase=MAIN_2)
    draft = Draft(state, campaign)
    staging.line_up(draft, style_for(campaign))
    before, after = (replace(each, phase=MAIN_1, moved=0) for each in (draft.start, draft.state))
    assert king_assault(before, campaign) is None and king_assault(after, campaign).chance > 0.8


@pytest.mark.parametrize("preset", GAME.presets, ids=lambda preset: preset.key)
def test_all_that_normal_advises_is_in_the_tree_and_its_knights_do_not_wander(preset):
    match, turns = Match.new("soul-gems", b"tree", preset.options), Counter()
    while not match.outcome and match.turn < 30:
        seat = match.waiting_on[0]
        words = match.advise(seat, "normal").split()
        for length, token in enumerate(words):
            assert (
                token in offered(match.state, " ".join(words[:length]), preset.options)
                or words[0] == "attack"
            )
        turns[match.turn] += 1
        match = match.play(seat, " ".join(words))
    assert max(turns.values()) < 16


def test_easy_captures_the_king_of_a_player_who_drifts():
    plan = Plan("soul-gems", ("easy", "random"), "test", recommended("soul-gems"))
    played = [play_out(plan, number) for number in range(6)]
    assert summarise(plan, played)["wins"][0] == 6
    assert sum(each.outcome.way == "King captured" for each in played) >= 5


def test_normal_beats_easy_under_the_recommended_options():
    plan = Plan("soul-gems", ("normal", "easy"), "test", recommended("soul-gems"))
    assert summarise(plan, (play_out(plan, number) for number in range(6)))["wins"][0] >= 5


def test_normal_hides_a_new_queen_from_theirs():
    state = position("Qd1", Guardian(16, 0), Guardian(), mover=1, turn=4, used=("break",))
    assert turn_of("normal", state, recommended("soul-gems"))[0] == "muster Qd8 Pd7"


def test_a_fight_is_weighed_as_won_or_lost_at_its_true_odds():
    (won, captured), (lost, missed) = outcomes(position("Ra1 ra8"), ("assault", "a8", "max=34"), SETTINGS)
    assert (won, lost) == pytest.approx((1 - 0.79**2, 0.79**2), abs=1e-4)
    assert (pieces(captured), pieces(missed), missed.me.sp) == ({"Ra1"}, {"Ra1", "ra8"}, 200 - 34)


def test_hard_weighs_a_pass_and_an_assault_on_each_piece_after_the_usual_summons():
    usual = Draft(position("Qd1 pd7 nh5", used=("break",)), rules(recommended("soul-gems")).settings)
    assert usual.add("", "summon", "P", "a2") and usual.add("", "end")
    lines = [draft.actions for draft in variations.other_targets(usual)]
    assert {actions[0] for actions in lines} == {("summon", "P", "a2")}
    assert {actions[1][:2] for actions in lines} == {("pass",), ("assault", "d7"), ("assault", "h5")}


def test_hard_weighs_only_those_retreats_that_are_as_safe_as_the_usual_one():
    state = position("Qd4 pc5 pe5", black=Guardian(60, 60, ""), phase=MAIN_2)
    usual = Draft(state, SETTINGS)
    assert usual.add("", "move", "d4", "a1")
    refuges = {draft.actions[0][2] for draft in variations.other_refuges(usual)}
    within_a_steal = {"b4", "c4", "e4", "f4", "d5", "d6", "c3", "d3", "e3"}
    assert refuges and refuges.isdisjoint(within_a_steal)


def test_options_that_are_no_preset_borrow_the_style_of_the_nearest():
    styles = {preset.key: style_for(rules(preset.options).settings) for preset in GAME.presets}
    assert len(set(styles.values())) == 3
    for summons, new, nearest in (("3", "wait", "campaign"), ("1", "rest", "duel"), ("2", "act", "ambush")):
        assert style_for(rules({"summons": summons, "new-pieces": new}).settings) == styles[nearest]
