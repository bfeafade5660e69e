"""Drawing, and encoding in a fixed palette."""

import zlib
from io import BytesIO
from itertools import islice
from random import Random

import pytest
from PIL import Image, ImageChops

from engine.registry import GAMES
from images.canvas import Canvas
from images.palettes import palette
from tools.palettes import samples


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
def test_pillow_reads_back_the_picture_that_was_drawn(seed):
    for shift in (0, 1, 0):
        canvas = scribbled(seed, shift)
        whole = canvas.image.quantize(palette=palette("whisperer"), dither=Image.Dither.NONE)
        assert Image.open(BytesIO(canvas.picture("", "whisperer").data)).convert("RGB") == whole.convert(
            "RGB"
        )


@pytest.mark.parametrize("name", ["whisperer", ""])
def test_a_png_passes_its_checksums_and_has_a_filter_byte_for_each_row(name):
    data = scribbled(1).picture("", name).data
    Image.open(BytesIO(data)).verify()
    start = data.index(b"IDAT") + 4
    rows = zlib.decompress(data[start : start + int.from_bytes(data[start - 8 : start - 4])])
    assert len(rows) == 301 * 250 and not any(rows[::301])


def test_a_sprite_is_blended_and_may_overhang_the_edge():
    sprite = Image.merge("RGBA", [Image.linear_gradient("L").rotate(90 * turn) for turn in range(4)])
    canvas, expected = Canvas.blank(300, 250, (9, 40, 90)), Image.new("RGB", (300, 250), (9, 40, 90))
    for corner in ((-20, -37), (100, 47), (280, 96)):
        canvas.paste(sprite, corner)
        expected.paste(sprite, corner, sprite)
    assert canvas.image == expected


def test_only_the_same_picture_with_the_same_words_has_the_same_fingerprint():
    shown = scribbled(0).picture("Scribbles").fingerprint
    assert scribbled(0).picture("Scribbles").fingerprint == shown
    assert scribbled(0, 1).picture("Scribbles").fingerprint != shown
    assert scribbled(0).picture("Other words").fingerprint != shown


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
