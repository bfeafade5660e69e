"""Actions that bundle others: several summons, a march, an assault, and finishing a turn."""

from itertools import islice
from random import Random

import pytest

from engine.core.act import Act
from engine.core.contract import UnfinishedAction
from engine.soul_gems import GAME
from engine.soul_gems.rules.state import BATTLE, KINGS, MAIN_1, MAIN_2, Guardian, State
from tests.engine.soul_gems.support import (
    HIT,
    MISS,
    damage,
    forecast,
    offered,
    pieces,
    play,
    play_all,
    pools,
    position,
    refusal,
    rules,
    step,
)
from tests.support import match_at, random_play

SIEGE = "Qd4 Ra8 Rh2 Ng6"
"""On h8 they deal 9 + 5 + 5 + 3, for 22, 17, 16 and 9 a try."""


def test_a_muster_is_its_summons_one_after_another():
    state = position()
    assert play(state, "muster Qh3 Ra1 Pb2") == play_all(state, "summon Q h3", "summon R a1", "summon P b2")


def test_a_muster_is_picked_from_one_list_and_shows_its_total():
    assert step(position(), "muster").many > 2
    assert {"Qd1", "Ra1", "Pg2", "Pg3"} <= set(offered(position(), "muster"))
    assert step(position(), "muster Qd1 Ra1").commit.price == "24 SP"
    assert "Qd1" not in offered(position(), "muster Qd1")


def test_a_march_steps_each_pawn_and_promotes_to_a_queen():
    state = position("Pa4 Pb7 Pc4 pc5")
    assert set(offered(state, "march")) == {"a4", "b7"}
    assert play(state, "march a4 b7") == play_all(state, "move a4 a5", "move b7 b8 Q")


def test_a_second_march_says_that_it_skips_battle():
    state = play(position("Pa4 Pb4"), "march a4 b4")
    assert (state.phase, forecast(state, "march a5 b5").warning) == (MAIN_1, "skips to Main 2")
    assert play(state, "march a5 b5").phase == MAIN_2


def test_converting_and_ending_is_one_action_unless_converting_wins():
    state = position()
    assert play(state, "convert and end turn", 2, 3, 4) == play(play(state, "convert", 2, 3, 4), "end")
    won = play(position(white=Guardian(990, 50)), "convert-end", 2, 3, 4)
    assert (won.winner, won.turn) == (0, state.turn)


def test_a_quiet_turn_stops_short_if_the_gem_breaks():
    state = position(black=Guardian(cracks=4))
    assert pools(play(state, "break-convert-end", 1, 1, 1, 2, 2, 2).guardians[0]) == (108, 200 - 20 - 5 - 8)
    stopped = play(state, "break-convert-end", 6, 1, 1)
    assert (stopped.foe.broken, stopped.phase, stopped.turn) == (True, state.phase, state.turn)


def test_an_assault_attacks_with_long_shots_first_and_pays_for_each_try():
    after = play(position(SIEGE), "assault h8 max=200", *MISS, *HIT, *HIT, *HIT, *HIT)
    assert (after.winner, after.me.sp) == (0, 200 - 2 * 9 - 17 - 16 - 22)


def test_an_assault_stops_when_the_cap_could_no_longer_capture():
    after = play(position(SIEGE), "assault h8 max=73", *MISS, *MISS)
    assert (after.me.sp, damage(after), after.phase) == (200 - 18, {}, BATTLE)


def test_an_assault_leaves_out_the_pieces_that_it_does_not_need():
    after = play(position("Ra1 Nb6 pa8"), "assault a8 max=99", *HIT)
    assert (pieces(after), after.me.sp) == ({"Ra1", "Nb6"}, 200 - 17 + 5)


def test_an_assault_summons_moves_and_clears_a_screen():
    action = "assault d7 with Nb1-b4xd5 a1-d1 max=99"
    after = play(position("Ra1 pd5 rd7"), action, *HIT, *HIT)
    assert (pieces(after), after.me.captives) == ({"Nb4", "Rd1"}, "RP")
    assert after.me.sp == 200 - 8 - 9 - 8 - 9 - 16 + 5 + 25


def test_where_attacks_are_once_a_turn_an_assault_stops_when_too_few_are_left():
    once = {"attacks": "once"}
    assert play(position(SIEGE), "assault h8 max=200", *MISS, options=once).me.sp == 200 - 22


def test_where_attacks_are_unlimited_one_piece_can_assault_the_king():
    after = play(position("Qd4"), "assault h8 max=99", *HIT * 3, options={"attacks": "unlimited"})
    assert after.winner == 0


def test_the_combined_odds_are_those_of_the_dice():
    at_once = 81 * 41 * 41 * 21 / 90**4
    state = position(SIEGE)
    assert step(state, "assault h8 max=64").commit.odds == pytest.approx(at_once, abs=1e-4)
    # Nine more pays for one miss by the knight, and for no other.
    assert step(state, "assault h8 max=73").commit.odds == pytest.approx(at_once * (1 + 69 / 90), abs=1e-4)


@pytest.mark.parametrize("attacks", ["until-hit", "once", "unlimited"])
def test_the_odds_shown_are_how_often_it_captures_and_the_cap_holds(attacks):
    state, options, act = position("Qd4 Ra8 Rh2 Ng6 Nf7"), {"attacks": attacks}, Act.imagined(Random(0))
    words = ("assault", "h8", "max=90")
    results = [rules(options).apply(state, 0, words, act) for _ in range(1000)]
    shown = step(state, " ".join(words), options).commit.odds
    assert sum(after.winner == 0 for after in results) / 1000 == pytest.approx(shown, abs=0.04)
    assert max(state.funds - after.funds for after in results) <= 90


def test_an_assault_is_offered_from_an_empty_board_and_is_spelt_out_in_full():
    state, words = position(), ["assault"]
    while not (found := step(state, " ".join(words))).options[0].final:
        (only,) = found.options
        words.append(only.token)
    assert words[:3] == ["assault", "h8", "with"] and "a new queen" in found.prompt
    assert found.options[-1].odds > 0.9


def test_where_nothing_can_be_captured_the_assault_says_so():
    state = position("Ra1 qa8", phase=BATTLE)
    (only,) = step(state, "assault").options
    assert (only.odds, forecast(state, "assault", only.token).warning) == (0, "cannot capture it")


@pytest.mark.parametrize(
    ("board", "action", "reason"),
    [
        ("Qd4 Ra8", "assault h8 max=200", "at most 14 of the 20 damage"),
        (SIEGE, "assault h8 max=63", "at least 64, which is more than max=63"),
        (SIEGE, "assault h8 with d4 d4 max=99", "only once"),
        (SIEGE, "assault h8 with d4-d5 max=99", "could not capture on h8"),
        (SIEGE, "assault h8 with zz max=99", "not an attacker's square"),
        (SIEGE, "assault h8 with max=99", "Name the attackers"),
        (SIEGE, "assault d4 max=99", "no enemy piece on d4"),
        ("", "muster Qd1 Qd2", "no queen"),
        ("", "muster Qd1 R", "not a piece and a square"),
        ("Pa4 Pb4 Rc4", "march a4 c4", "no pawn on c4"),
    ],
)
def test_a_bundle_is_refused_whole_with_the_reason(board, action, reason):
    assert reason in refusal(position(board), action)


def test_an_assault_without_a_cap_is_unfinished():
    with pytest.raises(UnfinishedAction):
        match_at("soul-gems", position(SIEGE)).play(0, "assault king")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("summon Q d1 R a1", "muster Qd1 Ra1"),
        ("Summon a queen to d1 and a bishop to C1", "muster Qd1 Bc1"),
        ("advance pawns a4, b4", "march a4 b4"),
        ("assault the king with queen and knight g6, at most 90", "assault h8 with d4 g6 max=90"),
        ("ASSAULT H8 WITH BC1-B2XG7 B1->B2 MAX 50", "assault h8 with Bc1-b2xg7 b1-b2 max=50"),
        ("break, convert and end", "break-convert-end"),
    ],
)
def test_bundles_can_be_typed_loosely(typed, meant):
    assert " ".join(rules().parse(position(SIEGE), 0, typed)) == meant


def test_black_may_place_its_king_at_once_so_that_each_sets_up_in_one_sitting():
    state = play(State(1), "colour black-first")
    assert (state.phase, state.seat) == (KINGS, 1)
    state = play(state, "king h8")
    assert state.seat == 0
    state = play(state, "king a1")
    assert (state.seat, state.turn, state.board[0], state.board[63]) == (0, 1, "K", "k")


@pytest.mark.parametrize(
    "options", [{}, {"summons": "2", "new-pieces": "wait"}, {"attacks": "once"}], ids=str
)
def test_every_bundle_that_is_offered_can_be_played(options):
    rng, seen = Random(0), set()
    for match in islice(random_play("soul-gems", 3, options), 4, 400, 5):
        seat = match.state.seat
        for option in (option for option in match.choices(seat).options if option.token in GAME.compounds):
            words = (option.token,)
            while not (found := match.choices(seat, words)).complete:
                words = (*words, rng.choice(found.options).token)
            assert match.play(seat, " ".join(words)).last_entry.action == " ".join(words)
            seen.add(option.token)
    assert {"muster", "assault", "convert-end"} <= seen


def test_ending_in_upkeep_asks_once_and_later_it_does_not():
    assert "10 LP" in forecast(position(), "", "end").question
    assert not forecast(play(position(), "move h1 g1"), "", "end").question


@pytest.mark.parametrize(
    ("lp", "words", "token"),
    [
        (20, "", "break"),
        (14, "summon Q", "d1"),
        (6, "move a1", "a2"),
        (17, "attack a1", "a8"),
        (17, "assault a8", "max=17"),
    ],
)
def test_only_spending_the_last_lp_asks_first(lp, words, token):
    assert "last LP" in forecast(position("Ra1 pa8", Guardian(lp, 0)), words, token).question
    assert not forecast(position("Ra1 pa8", Guardian(lp + 1, 0)), words, token).question
    assert not forecast(position("Ra1 pa8", Guardian(0, lp)), words, token).question


def test_labels_are_short_and_every_list_has_a_title():
    def walk(match, words=()):
        found = match.choices(match.state.seat, words)
        assert found.title or not found.options, words
        assert all(len(option.label) <= 32 for option in found.options), words
        for option in found.options[:: 1 if not words else 9] if len(words) < 4 else ():
            walk(match, (*words, option.token))

    for match in islice(random_play("soul-gems", 1), 0, 120, 8):
        walk(match)
