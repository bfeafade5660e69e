"""Pictures that belong to no one game, and the text in all of them."""

from io import BytesIO
from itertools import islice

import pytest
from PIL import Image

import images
from images import rehearsal
from images.animation import animate
from images.canvas import Canvas
from images.plot import COLOURS, rating_plot
from images.registry import PAINTERS
from images.text import fit, legible, line_width
from tests.support import random_play


def test_an_animation_too_large_is_thinned_and_keeps_its_last_picture():
    pictures = [images.board(match.view(None)) for match in islice(random_play("soul-gems", 0), 3, 43, 5)]
    whole = animate(pictures)
    thinned = animate(pictures, len(whole) - 1)
    films = [Image.open(BytesIO(data)) for data in (whole, thinned)]
    assert len(thinned) < len(whole) and [film.n_frames for film in films] == [8, 4]
    last = Image.open(BytesIO(animate(pictures[-1:]))).convert("RGB")
    films[1].seek(3)
    assert films[1].convert("RGB").tobytes() == last.tobytes()


@pytest.mark.parametrize("history", [[1000, 1000], [1000, -40, 2600], list(range(1000, 1600))])
def test_a_plot_shows_the_first_five_lines(history):
    plot = rating_plot("Soul Gems", [(f"Line {number}", history) for number in range(1, 8)])
    assert f"Line 5 {history[-1]}" in plot.alt and "Line 6" not in plot.alt
    drawn = [colour for _, colour in Image.open(BytesIO(plot.data)).convert("RGB").getcolors()]
    assert all(
        any(max(abs(a - b) for a, b in zip(c, want, strict=True)) < 12 for c in drawn) for want in COLOURS
    )


@pytest.mark.parametrize(
    ("name", "drawn"), [("Zoë 🎲", "Zoë"), ("Ｗｉｄｅ", "Wide"), ("مرحبا", "handle"), ("🎲", "handle")]
)
def test_a_name_never_shows_empty_boxes(name, drawn):
    assert legible(name, "handle") == drawn


def test_text_is_cut_to_fit():
    cut = fit("W" * 32, 30, 200)
    assert cut.endswith("…") and line_width(cut, 30) <= 200 < line_width(f"W{cut}", 30)


def test_the_rehearsal_draws_every_game_and_its_hands(monkeypatch):
    drawn = []
    monkeypatch.setattr(rehearsal, "_MATCHES", 1)
    monkeypatch.setattr(Canvas, "picture", lambda _, alt, palette: drawn.append((palette, alt)))
    rehearsal.rehearse()
    assert {game for game, _ in drawn} == set(PAINTERS)
    assert any(alt.startswith("Your hand") for _, alt in drawn)
