"""A match that begins part of the way through another."""

import json
from collections import Counter

import pytest

from engine import IllegalAction, Match
from engine.core.record import BadRecord
from engine.play.branching import origin_of
from engine.play.verification import verify
from engine.registry import GAMES
from tests.engine.play.test_reseeding import finished, played_on, under_way


def branched(match, seed=b"again"):
    return match.branch(seed, match.waiting_on[0], origin_of(match))


@pytest.mark.parametrize("game", GAMES)
def test_the_seat_and_a_spectator_see_the_same_position_with_a_log_of_its_own(game):
    before = under_way(game)
    after = Match.loads(branched(before).dumps())
    for seat in (before.waiting_on[0], None):
        assert after.table(seat) == before.table(seat)
    assert (after.seeds, len(after.log), after.events(None)) == ((b"again",), 1, ())
    assert not any(map(after.can_undo, after.seats))


def test_the_other_hand_and_both_decks_are_dealt_again_from_the_same_cards():
    before = under_way("whisperer")
    seat = before.waiting_on[0]
    (own, other), (own_now, other_now) = (
        (match.state.sides[seat], match.state.sides[1 - seat]) for match in (before, branched(before))
    )
    assert own_now.hand == own.hand and own_now.deck != own.deck
    assert Counter(other_now.hand) != Counter(other.hand) and len(other_now.hand) == len(other.hand)
    assert Counter(other_now.hand + other_now.deck) == Counter(other.hand + other.deck)


def test_only_the_enemys_standing_orders_are_forgotten():
    match = under_way("cataclysm")
    for seat in match.seats:
        match = match.play(seat, "orders points always")
    kept = [secrets.takes_recommended_points for secrets in match.branch(b"again", 0).state.secrets]
    assert kept == [True, True, True, False]


@pytest.mark.parametrize("game", GAMES)
def test_its_record_verifies_and_so_does_that_of_a_branch_of_a_branch(game):
    first = played_on(branched(under_way(game).reseed(b"restored")), 1)
    second = played_on(branched(first, b"a third time"), 1)
    for match in map(finished, (first, second)):
        assert verify(match.export("abcd")).match.state == match.state


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (["play", 0, "nonsense"], "led to its first position is not legal"),
        (["start", None, "00"], "must name a seat"),
        (["reseed", None, "not hex"], "cannot be played"),
    ],
)
def test_a_record_whose_origin_was_altered_is_refused(step, message):
    data = json.loads(finished(branched(under_way("soul-gems"))).export("ab"))
    data["log"][0]["origin"].append(step)
    with pytest.raises(BadRecord, match=message):
        verify(json.dumps(data).encode())


def test_a_live_record_keeps_the_origin_to_itself():
    assert "origin" not in branched(under_way("whisperer")).export("ab").decode()


def test_set_up_and_a_finished_match_cannot_be_taken_up():
    with pytest.raises(IllegalAction, match="set-up"):
        Match.new("soul-gems", b"new").branch(b"again", 0)
    with pytest.raises(IllegalAction, match="over"):
        finished(under_way("soul-gems")).branch(b"again", 0)
