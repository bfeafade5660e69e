"""The 256 colours of each game's pictures. `make palettes` chooses them, and a test says when it must."""

from functools import cache

from PIL import Image

from engine.core.data import read_text


@cache
def palette(name: str) -> Image.Image:
    found = Image.new("P", (1, 1))
    found.putpalette(bytes.fromhex(read_text(__name__, f"{name}.txt")))
    # The first use makes a look-up table, which later ones fill in; two threads must not both make it.
    Image.new("RGB", (1, 1)).quantize(palette=found, dither=Image.Dither.NONE)
    return found
