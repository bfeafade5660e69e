"""Which picture a league gets, and what goes into it."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image

from bot.tournament import Format, Points, picture
from images.standings import Mark, Slot, initials
from images.theme import MARGIN
from tests.bot.tournament.seasons import DUEL, TEAM, played, written


def drawn(format, shape, entrants, history, name="P{}"):
    names = {entrant: name.format(entrant) for entrant in range(257)}
    return picture.league_picture(
        format, shape, entrants, history, Points(), names=names, title=name * 3, subtitle="Round"
    )


def test_a_small_round_robin_is_a_cross_table_in_order_of_standing(monkeypatch):
    monkeypatch.setattr(picture, "standings_picture", lambda title, subtitle, columns, rows, tie_break: rows)
    rows = drawn(Format.ROUND_ROBIN, DUEL, [1, 2, 3], written("1<2 3", "2=3 1", "3?1 2"))
    assert [(row.name, row.points, row.marks) for row in rows] == [
        ("P2", 1.5, [Mark.SELF, Mark.DRAW, Mark.WIN]),
        ("P3", 0.5, [Mark.DRAW, Mark.SELF, Mark.PLAYING]),
        ("P1", 0, [Mark.LOSS, Mark.PLAYING, Mark.SELF]),
    ]


def test_m87_a_cross_tables_columns_are_headed_by_its_players_and_not_by_numbers_that_are_no_rank(
    monkeypatch,
):
    monkeypatch.setattr(picture, "standings_picture", lambda title, subtitle, columns, *_: columns)
    assert drawn(Format.ROUND_ROBIN, DUEL, [1, 2, 3, 4], written("1<2 3<4"), "Seed {}") == [
        "S2",
        "S4",
        "S1",
        "S3",
    ]
    assert [initials(name) for name in ("Maria", "x", "_jo_ann_lee", "!!")] == ["Ma", "x", "jl", "?"]


def test_results_to_come_are_marked_and_so_are_those_that_count_for_nobody(monkeypatch):
    history = written("4>1 2>3", "4<2! 1?3")
    assert "P1, 0 (1 to come)" in drawn(Format.ROUND_ROBIN, DUEL, [1, 2, 3], history).alt
    assert "P2 v P3 (result to come)" in drawn(Format.KNOCKOUT, DUEL, [1, 2, 3], written("1 2?3")).alt
    monkeypatch.setattr(picture, "standings_picture", lambda title, subtitle, columns, rows, tie_break: rows)
    leader, *_, leaver = drawn(Format.ROUND_ROBIN, DUEL, [1, 2, 3], history)
    assert (leader.points, leader.marks[-1]) == (1, Mark.VOID) and leaver.marks.count(Mark.VOID) == 2


def test_a_bracket_moves_a_late_winner_on_after_the_other_half_has_gone_ahead(monkeypatch):
    monkeypatch.setattr(picture, "bracket_picture", lambda title, subtitle, rounds: rounds)
    _, semis, final = drawn(Format.KNOCKOUT, DUEL, range(1, 9), written("1?8 5>4 2>7 6<3", "2>3"))
    assert semis[0] == (Slot(), Slot("P5")) and final == [(Slot(), Slot("P2"))]


def test_a_bracket_moves_winners_on_as_their_matches_end(monkeypatch):
    monkeypatch.setattr(picture, "bracket_picture", lambda title, subtitle, rounds: rounds)
    assert drawn(Format.KNOCKOUT, DUEL, range(1, 6), written("1 5=4 2 3", "1?4 3>2")) == [
        [
            (Slot("P1", has_won=True), Slot()),
            (Slot("P5", is_out=True), Slot("P4", has_won=True)),
            (Slot("P2", has_won=True), Slot()),
            (Slot("P3", has_won=True), Slot()),
        ],
        [
            (Slot("P1", is_playing=True), Slot("P4", is_playing=True)),
            (Slot("P2", is_out=True), Slot("P3", has_won=True)),
        ],
        [(Slot(), Slot("P3"))],
    ]


def test_a_large_knockout_is_a_table_until_its_last_sixteen():
    history = played(Format.KNOCKOUT, DUEL, range(32), Random(0), rounds=2)
    assert "and 16 more" in drawn(Format.KNOCKOUT, DUEL, range(32), history[:16]).alt
    assert "Last 16:" in drawn(Format.KNOCKOUT, DUEL, range(32), history).alt


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize(
    ("shape", "count", "rounds"), [(DUEL, 0, 0), (DUEL, 2, 1), (DUEL, 8, 0), (DUEL, 20, 10), (TEAM, 6, 3)]
)
def test_the_longest_names_stay_inside_the_margin(format, shape, count, rounds):
    history = played(format, shape, range(count), Random(0), rounds)
    shown = drawn(format, shape, range(count), history, "W" * 30 + "{}")
    image = Image.open(BytesIO(shown.data)).convert("RGB")
    edge = image.crop((image.width - MARGIN + 1, 0, image.width, image.height))
    assert len(edge.getcolors()) == 1 and image.height < 1.3 * image.width
    assert 0 < len(shown.alt) <= 1024 and len(shown.data) < 200_000
