"""Drawing in cached tiles, in a fixed palette, and not at all."""

from io import BytesIO
from itertools import islice
from random import Random

import pytest
from PIL import Image, ImageChops

from benchmarks.palettes import samples
from engine.registry import GAMES
from images.canvas import Canvas, unless_shown
from images.palettes import palette


def scribbled(seed, shift=0):
    rng, canvas = Random(seed), Canvas.blank(300, 250)
    for _ in range(30):
        x, y, colour = rng.randrange(-30, 310), rng.randrange(-30, 260), tuple(rng.randbytes(3))
        canvas.box((x, y, x + rng.randrange(90), y + rng.randrange(90)), colour)
        canvas.text((y, x), "Tiles", 30, colour)
    canvas.fill((-2 + shift, 0, 5, 5), (1, 2, 3))
    canvas.disc((18 + shift, 100), 20, (250, 0, 0))
    return canvas


@pytest.mark.parametrize("seed", range(4))
def test_a_picture_made_of_cached_tiles_is_the_picture_drawn_whole(seed):
    for shift in (0, 1, 0):
        canvas = scribbled(seed, shift)
        whole = canvas.image.quantize(palette=palette("whisperer"), dither=Image.Dither.NONE)
        assert Image.open(BytesIO(canvas.picture("", "whisperer").data)).convert("RGB") == whole.convert(
            "RGB"
        )


def test_only_a_picture_that_is_on_show_is_left_undrawn():
    shown = scribbled(0).picture("Scribbles")
    with unless_shown([shown.fingerprint]):
        assert not scribbled(0).picture("Scribbles").data
        assert scribbled(0, 1).picture("Scribbles").data and scribbled(0).picture("Other words").data


def test_drawing_on_a_copy_leaves_the_original():
    original = scribbled(0)
    original.copy().fill((0, 0, 300, 250), (9, 9, 9))
    assert original.picture("", "whisperer").data == scribbled(0).picture("", "whisperer").data


@pytest.mark.parametrize("game", GAMES)
def test_a_games_palette_has_the_colours_that_it_draws_in(game):
    """If this fails after a change to the art, run `make palettes`."""
    for image, name in islice(samples(game, "test", 15), 8):
        shown = image.quantize(palette=palette(name), dither=Image.Dither.NONE).convert("RGB")
        errors = ImageChops.difference(image, shown).convert("L").histogram()
        assert sum(errors[16:]) < 0.002 * sum(errors)
