"""Encoding a picture."""

import struct

from isal import isal_zlib
from PIL import Image


def encode(image: Image.Image) -> bytes:
    """A palette image as a PNG. Pillow's encoder takes seven times as long as ISA-L, for a larger file."""
    # Each row starts with a zero, which says that it is not filtered.
    rows = image.crop((-1, 0, *image.size)).tobytes()
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", *image.size, 8, 3, 0, 0, 0),
        b"PLTE" + bytes(image.getpalette() or ()),
        b"IDAT" + isal_zlib.compress(rows, 2),
        b"IEND",
    )
    framed = ((len(chunk) - 4).to_bytes(4) + chunk + isal_zlib.crc32(chunk).to_bytes(4) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
