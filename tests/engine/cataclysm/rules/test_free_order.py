"""The house rule under which the Heroes play as they turn up."""

import pytest

from engine import IllegalAction, Match
from engine.cataclysm import GAME
from tests.engine.cataclysm.support import Skirmish, who

FREE = {"order": "free"}


def begun():
    match = Match.new("cataclysm", b"free", FREE, plain=True)
    for seat in match.seats:
        match = match.play(seat, match.default_action(seat))
    return match


def timed_out(match, seat):
    turn = match.turn
    while match.turn == turn:
        match = match.play(seat, match.default_action(seat))
    return match


def test_all_heroes_are_awaited_until_one_starts_and_that_is_no_new_turn():
    match = begun()
    assert (match.waiting_on, match.turn) == ((0, 1, 2), 1)
    with pytest.raises(IllegalAction, match="Start your turn first"):
        match.play(1, "auto")
    match = Match.loads(match.play(1, "start").dumps())
    assert (match.waiting_on, match.turn, match.can_undo(1)) == ((1,), 1, False)
    for seat, reason in ((0, "not your turn"), (1, "already started")):
        with pytest.raises(IllegalAction, match=reason):
            match.play(seat, "start")


def test_each_hero_plays_once_a_rotation_in_any_order_and_the_villain_last():
    match, seen = begun(), []
    for seat in (2, 0, 1, 3, 1, 2, 0, 3):
        seen.append((match.status.round, match.turn, match.waiting_on))
        match = timed_out(match, seat)
    assert seen == [
        *((1, 1, (0, 1, 2)), (1, 2, (0, 1)), (1, 3, (1,)), (1, 4, (3,))),
        *((2, 5, (0, 1, 2)), (2, 6, (0, 2)), (2, 7, (0,)), (2, 8, (3,))),
    ]


def test_recovery_and_burn_wait_for_the_start_and_the_fallen_are_not_awaited():
    heroes = who("davin", "a1", hp=1, effects=[("burn", 9, 2)]), who("nyx", "a2", hp=0), who("sefa", "a3")
    fight = Skirmish(*heroes, mover=3, options=FREE).play("end")
    assert (fight.match.waiting_on, fight[0].hp, fight[2].hp) == ((0, 2), 1, 60)
    fight.play("start", seat=0)
    assert (fight.match.waiting_on, fight[0].hp, fight[2].hp) == ((2,), 0, 62)


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_the_computer_finishes_a_match_from_the_last_awaited_seat(level):
    match = begun()
    while not match.outcome:
        match = match.play(match.waiting_on[-1], match.advise(match.waiting_on[-1], level))
    assert match.outcome.winners


def test_it_is_a_house_rule():
    assert [value.house_rule for option, value in GAME.chosen_values(FREE)] == [True]
