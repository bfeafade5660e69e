"""The board's picture, checked by which pixels a change in the position reaches."""

import dataclasses
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

import images
from engine.soul_gems.content.board import SQUARES
from engine.soul_gems.rules.state import BATTLE, Guardian, State
from images.painter import Focus, Scene
from images.soul_gems import PAINTER
from images.soul_gems.squares import BOTTOM, LEFT, SQUARE, TOP
from images.theme import MARGIN, TABLE, WIDTH
from tests.engine.soul_gems.support import HIT, MISS, RICH, perform, play, position
from tests.support import match_at

CROWDED = Guardian(999, 9999, "QQRRBBNNPPPPPPPPPP", "QQRRBBNNPPPPPPPPPP", cracks=4)


def picture(state, seat=None, words=None, names=(), events=()):
    match = match_at("soul-gems", state)
    focus = None if words is None else Focus(words, match.choices(seat, words))
    return images.board(dataclasses.replace(match.view(seat), events=tuple(events)), names, focus)


def drawn(*args, **kwargs):
    return Image.open(BytesIO(picture(*args, **kwargs).data)).convert("RGB")


def difference(first, second):
    """Each picture has its own palette, so slight differences do not count."""
    red, green, blue = ImageChops.difference(first, second).split()
    return ImageChops.lighter(red, ImageChops.lighter(green, blue)).point(lambda level: 255 * (level > 40))


def changed_squares(first, second):
    """Named as White sees the board."""
    changes, found = difference(first, second), set()
    for name, square in SQUARES.items():
        left, top = LEFT + square % 8 * SQUARE, TOP + (7 - square // 8) * SQUARE
        if changes.crop((left, top, left + SQUARE, top + SQUARE)).histogram()[255] > 300:
            found.add(name)
    return found


@pytest.mark.parametrize(("seat", "place"), [(None, "b3"), (0, "b3"), (1, "g6")])
def test_the_board_is_turned_round_for_black(seat, place):
    assert changed_squares(drawn(position(), seat), drawn(position("Qb3"), seat)) == {place}


def test_the_view_follows_the_colour_and_not_the_seat():
    empty, queen = (replace(position(board), white_seat=1) for board in ("", "Qb3"))
    assert changed_squares(drawn(empty, 0), drawn(queen, 0)) == {"g6"}


@pytest.mark.parametrize(
    "change",
    [{"lp": 101}, {"sp": 201}, {"cracks": 1}, {"broken": True}],
    ids=str,
)
def test_each_players_panel_shows_the_pools_and_the_gem(change):
    plain, other = drawn(position()), replace(RICH, **change)
    assert difference(plain, drawn(position(white=other))).getbbox()[1] > BOTTOM
    assert difference(plain, drawn(position(black=other))).getbbox()[3] < TOP


def test_the_repair_counter_and_the_phase_are_shown():
    broken = position(white=Guardian(broken=True))
    assert difference(drawn(broken), drawn(position(white=Guardian(broken=True, mends=2)))).getbbox()
    assert difference(drawn(broken), drawn(replace(broken, phase=BATTLE))).getbbox()[1] > BOTTOM


def test_damage_is_shown_on_its_piece():
    state = position("qd7", phase=BATTLE)
    assert changed_squares(drawn(state), drawn(replace(state, damage=((SQUARES["d7"], 5),)))) == {"d7"}


def test_last_turns_actions_are_marked():
    state, events = position("Ra1 pa5 ng2"), []
    turn = {"summon P e2": (), "move a1 a3": (), "steal g2": MISS, "attack a3 a5": HIT, "end": ()}
    for action, dice in turn.items():
        state, more = perform(state, action, dice, None)
        events += more
    marked = changed_squares(drawn(state, events=events), drawn(state))
    assert marked == {"e2", "a1", "a2", "a3", "a4", "a5", "g2"}


@pytest.mark.parametrize(
    ("words", "marked"),
    [(("attack",), "a1"), (("move", "a1"), "a1 a2 a3"), (("attack", "a1"), "a1 a4 b1"), ((), "a4 b1")],
)
def test_focus_marks_what_has_been_and_may_be_chosen(words, marked):
    state = position("Ra1 pa4 nb1", Guardian(100, 200, ""), Guardian(0, 0, ""))
    assert changed_squares(drawn(state, 0), drawn(state, 0, words)) == set(marked.split())


def test_wide_names_stay_clear_of_the_pools_and_nothing_reaches_the_margin():
    state = position(white=CROWDED, black=CROWDED)
    wide = drawn(state, names=("W" * 32, "W" * 32))
    assert difference(wide, drawn(state, names=("I", "I"))).getbbox()[2] < WIDTH * 0.55
    left, top, right, bottom = difference(wide, Image.new("RGB", wide.size, TABLE)).getbbox()
    assert min(left, top, WIDTH - right, wide.height - bottom) >= MARGIN


def test_the_alt_text_gives_the_position_and_the_result():
    assert "White has 100 LP and 200 SP" in picture(position("Qd4")).alt
    assert "queen d4" in picture(position("Qd4")).alt
    assert "White wins: LP race" in picture(play(position(white=Guardian(995)), "pass")).alt


def painted(state, **scene):
    view = match_at("soul-gems", state).view(None)
    return Image.open(BytesIO(PAINTER.board(Scene(view, ("A", "B"), **scene)).data)).convert("RGB")


def test_inspecting_a_piece_marks_its_reach_for_a_spectator_too():
    state = position("Ra1 Pb1 qa4 nc3")
    assert changed_squares(painted(state), painted(state, subject="a1")) == {"a1", "a2", "a3", "a4", "c3"}
    assert not changed_squares(painted(state), painted(state, subject="white-gem"))


def test_a_pin_marks_its_square():
    assert changed_squares(painted(position()), painted(position(), pins=("c6",))) == {"c6"}


def test_a_king_in_danger_is_marked_with_its_attackers_in_the_panel():
    state = position("qe5 rh1 ra7 nb3 Ka1", Guardian(0, 0, ""), Guardian(0, 64, ""))
    assert changed_squares(drawn(state, 0), drawn(state, 0, ())) == {"a1", "e5", "h1", "a7", "b3"}


def test_an_assault_is_drawn_before_it_is_played():
    state = position("Ra1 pc4")
    planned = drawn(state, 0, ("assault", "c4", "with", "a1-c1"))
    assert changed_squares(drawn(state, 0), planned) == {"a1", "b1", "c1", "c2", "c3", "c4"}


def test_a_piece_that_must_wait_is_marked():
    assert changed_squares(drawn(position("Qd4")), drawn(position("Qd4", waiting=1 << SQUARES["d4"]))) == {
        "d4"
    }


@pytest.mark.parametrize("change", [{"souls": "QR"}, {"souls": "QRRBBNNPPPPPPP"}, {"captives": "N"}], ids=str)
def test_what_a_gem_holds_stands_beside_its_owners_half_of_the_board(change):
    plain, other, middle = drawn(position()), replace(RICH, **change), (TOP + BOTTOM) // 2
    beside = LEFT + 8 * SQUARE, TOP, WIDTH, BOTTOM
    assert difference(plain, drawn(position(white=other))).crop(beside).getbbox()[1] + TOP > middle
    assert difference(plain, drawn(position(black=other))).crop(beside).getbbox()[3] + TOP < middle


def test_a_queen_that_stands_to_be_lost_is_marked_in_the_panel():
    state = position("Qd1 qd8", Guardian(0, 0, ""), Guardian(0, 50, ""))
    assert changed_squares(drawn(state, 0), drawn(state, 0, ())) == {"d1"}


def test_the_widest_label_keeps_within_its_square():
    state = position("Qd1 pd7", Guardian(0, 24, ""), Guardian(0, 0, ""))
    left, top, right, bottom = difference(drawn(state, 0), drawn(state, 0, ())).getbbox()
    assert LEFT + 3 * SQUARE <= left < right <= LEFT + 4 * SQUARE
    assert TOP + SQUARE <= top < bottom <= TOP + 2 * SQUARE


def test_the_picture_is_about_square_and_the_panel_leaves_out_an_empty_board():
    assert drawn(position()).height <= 1.1 * WIDTH
    assert PAINTER.panel(Scene(match_at("soul-gems", State(0)).view(0), ("A", "B"))) is None


@pytest.mark.parametrize("verb", ["summon", "move", "assault"])
def test_picking_a_piece_keeps_the_turns_first_picture(verb):
    state = position("Ra1 pa4 nb1")
    assert picture(state, 0, (verb,)) == picture(state, 0, ())
