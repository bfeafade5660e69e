"""Win chances, and the story that a match's trend tells."""

from dataclasses import replace as changed
from random import Random

import pytest
from msgspec.structs import replace

from engine import Match
from engine.core.events import Ending
from engine.play import chances, trend
from engine.play.simulation import play_as
from engine.play.trend import Reading
from engine.registry import GAMES, find_game
from engine.soul_gems.content.board import EMPTY, SQUARES, put
from engine.soul_gems.rules.state import UPKEEP, Guardian, State

GEMS = find_game("soul-gems")


def played(game, turn):
    match, rng = Match.new(game, b"chances"), Random(1)
    while match.turn < turn:
        match = play_as("easy", match, match.waiting_on[0], rng)
    return match


def readings(*values):
    return [Reading(place, place, (place + 1) // 2, chance) for place, chance in enumerate(values)]


@pytest.mark.parametrize("game", GAMES)
def test_allies_share_a_chance_that_starts_even_and_ends_as_the_result(game):
    sides = find_game(game).sides
    assert set(Match.new(game, b"").chances()) == {0.5}
    match = played(game, 6)
    (first,), (second,) = ({match.chances()[seat] for seat in side.seats} for side in sides)
    assert 0 < first < 1 and first != 0.5 and first + second == pytest.approx(1)
    last = sides[1].seats[0]
    assert match.resign(last).chances() == tuple(float(seat != last) for seat in match.seats)
    assert set(match.end(Ending.AGREEMENT).chances()) == {0.5}


@pytest.mark.parametrize("game", GAMES)
def test_no_secret_moves_the_chances(game):
    match = played(game, 9)
    for seed in range(3):
        other = match.edition.rules.imagine(match.table(None), Random(seed))
        assert chances.of_state(match.edition, other) == match.chances()
        assert other != match.state or game != "whisperer"


def test_a_game_without_a_model_gives_none_and_has_no_story():
    match = played("soul-gems", 4)
    bare = Match.restore(changed(match.edition, game=changed(GEMS, model=None)), b"", match.snapshot())
    now = trend.reading([], 0, bare)
    assert bare.chances() == () and now == Reading(0, 4, 2, None)
    assert not (trend.favourite(GEMS, now) or trend.is_worth_a_graph([now]) or trend.swing([now], -1))


def white_to_move(lp, seat=0, **pieces):
    board = EMPTY * 64
    for name, piece in pieces.items():
        board = put(board, SQUARES[name], piece)
    purse = Guardian(lp=lp, souls="")
    state = State(seat, UPKEEP, 21, 0, board, (purse, purse))
    return chances.of_state(Match.new("soul-gems", b"").edition, state)[seat]


def test_soul_gems_sees_the_danger_to_a_king_or_queen_from_either_seat():
    kings = {"a1": "K", "h8": "k"}
    near = {"g7": "Q", "g8": "R", "h7": "R", "g6": "B", "f7": "N"}
    at_home = {"a2": "Q", "b1": "R", "b2": "R", "c1": "B", "c2": "N"}
    assert white_to_move(90, **kings, **near) > white_to_move(90, **kings, **at_home) + 0.01
    assert white_to_move(90, 1, **kings, **near) == pytest.approx(white_to_move(90, 0, **kings, **near))
    assert white_to_move(60, **kings, d4="Q", d5="q") > white_to_move(60, **kings, b1="Q", g8="q") + 0.005


def test_whisperer_and_cataclysm_favour_whoever_has_more_left():
    duel = played("whisperer", 9)
    first, second = duel.state.sides
    hurt = replace(duel.state, sides=(replace(first, life=2), second))
    assert chances.of_state(duel.edition, hurt)[0] < duel.chances()[0] - 0.1
    fight = played("cataclysm", 9)
    *heroes, villain = fight.state.battle.fighters
    battle = replace(fight.state.battle, fighters=(*heroes, replace(villain, hp=5)))
    assert chances.of_state(fight.edition, replace(fight.state, battle=battle))[0] > 0.9


def test_a_turn_is_read_once_and_so_is_the_result():
    match = played("soul-gems", 3)
    first, seat = trend.reading([], 0, match), match.waiting_on[0]
    summon = f"summon P {match.choices(seat, ('summon', 'P')).options[0].token}"
    assert trend.reading([first], 1, match.end(Ending.ABORTED)).chance == first.chance
    assert trend.reading([first], 1, match.play(seat, summon)) is None
    result = trend.reading([first], 1, match.resign(0))
    assert (
        result == Reading(1, 3, 2, 0.0, True) and trend.reading([first, result], 2, match.resign(0)) is None
    )


@pytest.mark.parametrize(
    ("round", "chance", "lead"),
    [(2, 0.62, None), (2, 0.25, (1, 0.75)), (9, 0.62, (0, 0.62)), (9, 0.47, None)],
)
def test_it_is_even_while_it_is_too_close_or_too_early_to_tell(round, chance, lead):
    assert trend.favourite(GEMS, Reading(0, 2 * round, round, chance)) == lead


def test_a_slow_slide_is_a_swing_and_wobbling_is_not():
    assert trend.swing(readings(0.5, 0.6, 0.4, 0.6), -1) is None
    slide = readings(0.5, 0.56, 0.62, 0.68, 0.74)
    assert trend.swing(slide, 2) == (0.5, 0.68) and trend.swing(slide, 3) is None


def test_turning_points_and_comebacks_leave_out_the_result():
    story = [*readings(0.5, 0.38, 0.1, 0.12, 0.6, 0.4, 0.45), Reading(7, 6, 3, 1.0, True)]
    assert trend.turning_points(story) == [2, 4, 5] and trend.turning_points(readings(0.5, 0.55)) == []
    assert [trend.comeback(GEMS, story, winners) for winners in ((0,), (1,), ())] == [0.1, None, None]
