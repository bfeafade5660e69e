"""Which picture a league gets, and what goes into it."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image

from bot.tournament import Format, Points, picture
from images.standings import Mark, Slot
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
