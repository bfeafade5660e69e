"""Reviews of finished matches."""

from dataclasses import replace as with_fields

import pytest

from engine import Match, recommended
from engine.play import branching
from engine.play.review import judging
from engine.play.review.forks import forks
from engine.play.review.lines import yardstick
from engine.play.review.report import JudgedTurn, Review
from engine.play.review.turns import Move, PlayedTurn, played_turns
from engine.registry import GAMES
from engine.soul_gems.rules.state import MAIN_2, Guardian
from tests.engine.play.test_reseeding import finished, played_on, under_way
from tests.engine.soul_gems.support import position
from tests.engine.whisperer.support import duel, play, side
from tests.support import match_at


def reviewed(match):
    return judging.review(match.edition, match.seed, match.log)


def turns_of(match):
    return played_turns(match.edition, match.seed, match.log)


def ended_at_once(start):
    return PlayedTurn((Move(0, start, start.play(0, "end")),), None)


def last_chance():
    """Seat 0 can deal the last point of damage, and otherwise loses to what is on the table."""
    foe = side(hand="spark", deck="spark hermit-crab " * 5, life=1)
    return duel(enemy="hermit-crab", hand="spark", life=1, foe=foe)


def test_a_win_that_was_passed_up_is_a_mistake_and_its_better_line_wins():
    start = last_chance()
    review, _ = judging.judge([ended_at_once(start)], 0.1)
    ((mistake,), (judged,)) = review.mistakes, review.turns
    assert (mistake.turn, mistake.seat, mistake.lost, judged.lost) == (start.turn, 0, 1, 1)
    assert mistake.why == "Better: This leads to a win this turn."
    assert mistake.before.position(start.edition).table(0) == start.table(0)
    assert mistake.played.position(start.edition).state == start.play(0, "end").state
    assert mistake.better.position(start.edition).outcome.winners == (0,)
    assert play(start, *judged.better).outcome.winners == (0,)


def why_of(start, *actions):
    moves = []
    for action in actions:
        moves.append(Move(0, start, start := start.play(0, action)))
    return judging.judge([PlayedTurn(tuple(moves), None)], 0.01)[0].mistakes[0].why


def test_a_reason_names_the_queen_that_was_left_to_be_taken():
    guardian = Guardian(100, 100, "RRBBNNPPPP")
    state = position("Qa4 Pd2 Pe2 qd8 pd7", guardian, guardian, turn=9, phase=MAIN_2)
    start = match_at("soul-gems", state, recommended("soul-gems"))
    assert why_of(start, "end").startswith("As played, your queen on a4 can fall")


def test_a_reason_says_what_the_better_line_gains():
    start = duel(own="walking-mountain", foe=side(life=25), life=9)
    assert why_of(start, "end").endswith("By your next turn, that takes about 8 more life.")


@pytest.mark.parametrize("game", GAMES)
def test_what_one_side_saves_is_what_the_other_takes(game):
    match = played_on(under_way(game), 6)
    rules, found = match.edition.rules, match.edition.game
    mine, theirs = (found.gauges(rules, match.table(None), each.seats[0]) for each in found.sides)
    saved, taken = (
        next(gauge.amount for gauge in gauges if gauge.gain.startswith(verbs))
        for gauges, verbs in ((mine, "saves"), (theirs, ("takes", "deals")))
    )
    assert saved == -taken


def test_taking_that_win_loses_nothing():
    start = last_chance()
    review, _ = judging.judge([PlayedTurn((Move(0, start, start.play(0, start.advise(0))),), None)], 0.1)
    assert (review.mistakes, review.turns[0].lost, review.turns[0].better) == ((), 0, ())


def test_a_choice_is_judged_without_the_cards_that_its_player_could_not_see():
    def losses(held, deck):
        start = duel(hand="hermit-crab", deck=deck, life=1, foe=side(hand=held, life=5))
        (fork,) = forks(ended_at_once(start))
        return [fork.loss(guess) for guess in "abcdef"]

    # The spark in the first hand would win whatever was chosen.
    found = losses("spark", "spark ash-hound " * 3)
    assert found == losses("hermit-crab", "ash-hound spark " * 3) and any(found)


@pytest.mark.parametrize("game", GAMES)
def test_both_lines_meet_the_same_dice_and_cards(game):
    found = (fork for turn in turns_of(finished(under_way(game))) for fork in forks(turn))
    fork = next(found)
    same = with_fields(fork, better=tuple(move.words for move in fork.played))
    assert [same.loss(guess) for guess in "ab"] == [0, 0]


@pytest.mark.parametrize("game", GAMES)
def test_each_whole_turn_is_judged_and_its_better_actions_are_legal(game, monkeypatch):
    monkeypatch.setattr(judging, "_MOST_GUESSES", 1)
    monkeypatch.setattr(judging, "_MOST_SUSPECTS", 0)
    match = finished(played_on(under_way(game), 2))
    review, _ = judging.judge(turns_of(match), 0.1)
    starts = {turn.start.turn: turn.start for turn in turns_of(match)}
    assert [turn.turn for turn in review.turns] == [1, 2, 3, 4]
    for turn in review.turns:
        assert 0 < turn.chance < 1 and 0 <= turn.lost <= 1 and -1 <= turn.luck <= 1
        assert bool(turn.better) == (turn.lost >= 0.01) or turn.lost == 0.01
        reached = starts[turn.turn]
        for action in turn.better:
            reached = reached.play(turn.seat, action)


def test_an_action_that_was_undone_is_not_judged():
    match = Match.new("soul-gems", b"undone")
    while not match.turn:
        match = match.play(match.waiting_on[0], match.default_action(match.waiting_on[0]))
    seat = match.waiting_on[0]
    straight, winding = (
        match.play(seat, "pass"),
        match.play(seat, "summon Q h3").undo(seat).play(seat, "pass"),
    )
    assert reviewed(finished(winding)).turns == reviewed(finished(straight)).turns != ()


def test_luck_is_nothing_without_dice_and_follows_them_where_there_are_some():
    start = Match.new("soul-gems", b"luck")
    while start.turn < 9:
        start = start.play(start.waiting_on[0], start.default_action(start.waiting_on[0]))
    assert {turn.luck for turn in reviewed(finished(start)).turns} == {0}
    seat, gains = start.waiting_on[0], {}
    for seed in range(6):
        match = start.branch(b"%d" % seed, seat, branching.origin_of(start)).play(seat, "break")
        cracks = match.state.foe.cracks
        (turn,) = reviewed(finished(match.play(seat, "end"))).turns
        gains[cracks] = turn.luck
    assert gains[0] < gains[1]


def test_a_game_that_has_not_passed_shows_no_mistakes():
    review, _ = judging.judge([ended_at_once(last_chance())], None)
    assert review.turns[0].lost == 1 and not review.mistakes and not review.turns[0].better


def test_what_was_lost_is_a_share_of_the_chances_that_were_left():
    def squandered(*turns):
        judged = (JudgedTurn(n, n, 0, chance, lost, 0, ()) for n, (chance, lost) in enumerate(turns))
        return Review(tuple(judged), (), None).squandered([0])

    blunder = (0.5, 0), (0.5, 0.4)
    assert squandered(*blunder) == squandered(*blunder, (0, 0), (0, 0)) == 0.4
    assert squandered((0.5, 0.25)) == squandered((0.1, 0.05)) == 0.5
    assert (squandered((0, 0)), squandered((0.01, 0.9))) == (0, 1)


def test_a_match_always_gets_the_same_review():
    match = finished(under_way("whisperer"))
    first = reviewed(match)
    yardstick.cache_clear()
    assert reviewed(Match.loads(match.dumps())) == first


def test_a_match_that_ended_in_set_up_has_nothing_to_review():
    review = reviewed(Match.new("whisperer", b"short").resign(0))
    assert (review.turns, review.mistakes, review.squandered([0])) == ((), (), 0)
