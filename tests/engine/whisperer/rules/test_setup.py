"""Set-up in one sitting, and matches for starter decks only."""

from collections import Counter

import pytest

import engine
import images
from engine import Match
from engine.registry import edition
from engine.whisperer.content.decks import encode_deck, find_starter
from tests.engine.whisperer.support import CONTENT, life, log, play, refusal, souls, tokens


def new(seed=b"sit", **options):
    return Match.new("whisperer", seed, engine.recommended("whisperer") | options)


@pytest.mark.parametrize("early", [0, 1])
def test_each_player_chooses_a_deck_and_settles_a_hand_without_waiting(early):
    match = new().play(early, "deck fire")
    assert match.waiting_on == (0, 1) and len(match.state.sides[early].hand) == 5
    assert "Your hand:" in match.describe(early)
    match = match.play(early, "mulligan all")
    assert match.waiting_on == (1 - early,)
    match = play(match, "water", "keep")
    assert (
        match.turn == 1 and [(len(side.hand), len(side.deck)) for side in match.state.sides] == [(5, 35)] * 2
    )


def test_a_deck_cannot_be_changed_once_its_hand_has_been_seen():
    match = new().play(0, "deck fire")
    assert "First settle your hand" in refusal(match, "deck water") and not match.can_undo(0)


@pytest.mark.parametrize("viewer", [1, None])
def test_whoever_comes_second_learns_nothing_before_choosing_a_deck(viewer):
    matches = [
        play(new(bytes([seed])), f"deck {deck}", hand)
        for seed, (deck, hand) in enumerate([("fire", "keep"), ("dark", "mulligan all")] * 3)
    ]
    assert {match.state.active for match in matches} == {0, 1}
    for match in matches:
        assert match.view(viewer) == matches[0].view(viewer) and log(match, viewer) == log(matches[0], viewer)
        assert match.choices(1, ("deck",)) == matches[0].choices(1, ("deck",))
    assert len({images.board(match.view(viewer)).data for match in matches}) == 1


@pytest.mark.parametrize("early", [0, 1])
def test_both_know_the_toss_at_their_mulligan_and_it_favours_neither(early):
    firsts = Counter()
    for seed in range(100):
        match, told = new(bytes([seed])), {}
        for seat in (early, 1 - early):
            match = match.play(seat, "deck fire")
            told[seat] = match.choices(seat).prompt.startswith("You go first")
            match = match.play(seat, "keep")
        assert [seat for seat in told if told[seat]] == list(match.waiting_on)
        firsts[match.waiting_on] += 1
    assert 35 <= firsts[(early,)] <= 65


def test_the_default_actions_finish_the_set_up():
    match = new()
    for _ in range(4):
        match = play(match, match.default_action(match.waiting_on[0]))
    assert match.turn == 1


def test_a_match_made_without_options_still_takes_both_decks_first():
    assert Match.new("whisperer", b"", plain=True).play(0, "deck fire").waiting_on == (1,)


def test_starters_only_neither_offers_nor_takes_a_built_deck():
    match, code = new(decks="starters"), encode_deck(CONTENT, find_starter(CONTENT, "fire").cards)
    assert not match.choices(0, ("deck",)).saved and len(tokens(match, "deck")) == 8
    assert "starter decks only" in refusal(match, f"deck {code}")
    assert play(match, "deck storm").state.sides[0].hand and play(new(), f"deck {code}").state.sides[0].hand


def begun(seed=b"sit", **options):
    match = new(seed, **options)
    while not match.turn:
        match = play(match, match.default_action(match.waiting_on[0]))
    return match


@pytest.mark.parametrize("setup", ["one-sitting", "two-steps"])
def test_whoever_goes_second_starts_with_an_echo_that_shifts_no_devotion(setup):
    matches = [begun(bytes([seed]), setup=setup) for seed in range(6)]
    assert {match.waiting_on for match in matches} == {(0,), (1,)}
    for match in matches:
        second = 1 - match.waiting_on[0]
        assert souls(match) == {f"{'ab'[second]}1": "2/1"} and match.state.sides[second].total == (1,) * 6
        assert f"Player {second + 1} goes second, and so starts with Echo" in " ".join(log(match))
        assert life(play(match, "end", "attack all"))[1 - second] == 28


def test_the_echo_is_told_of_before_the_mulligan():
    match = play(new(setup="two-steps"), "fire", "fire")
    told = ["2/1 Echo" in match.choices(seat).prompt for seat in (0, 1)]
    assert told == [seat != match.state.active for seat in (0, 1)]


def test_there_is_no_echo_in_plain_rules_or_in_a_match_stored_without_the_option():
    assert not begun(second="plain").state.pieces
    stored = Match.begin(edition("whisperer", {"setup": "one-sitting"}), b"")
    assert not play(stored, "fire", "keep", "fire", "keep").state.pieces
