"""A palette PNG, joined from bands of rows that are compressed one by one.

Pillow would compress the whole picture every time, and takes eight times as long as ISA-L for the same size.
"""

import struct
from collections.abc import Sequence
from typing import NamedTuple

from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_ADLER_MODULUS = 65521
_LEVEL = 2


class Band(NamedTuple):
    deflated: bytes
    """Ends on a whole byte and refers to nothing before it, so that it can follow any other band."""
    checksum: int
    length: int


def compress(rows: Image.Image) -> Band:
    """`rows` is in palette mode."""
    # Each row starts with a zero, which says that it is not filtered.
    data = rows.crop((-1, 0, *rows.size)).tobytes()
    packer = isal_zlib.compressobj(_LEVEL, wbits=-15)
    deflated = packer.compress(data) + packer.flush(isal_zlib.Z_FULL_FLUSH)
    return Band(deflated, isal_zlib.adler32(data), len(data))


def join(size: tuple[int, int], palette: Image.Image, bands: Sequence[Band]) -> bytes:
    pixels = b"".join((_ZLIB_HEADER, *(band.deflated for band in bands), _LAST_BLOCK, _checksum(bands)))
    chunks = (
        (b"IHDR", struct.pack(">IIBBBBB", *size, 8, 3, 0, 0, 0)),
        (b"PLTE", bytes(palette.getpalette() or ())),
        (b"IDAT", pixels),
        (b"IEND", b""),
    )
    return _SIGNATURE + b"".join(_chunk(name, data) for name, data in chunks)


def _chunk(name: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", isal_zlib.crc32(name + data))


def _checksum(bands: Sequence[Band]) -> bytes:
    """The Adler-32 of all the bands, from that of each."""
    low, high = 1, 0
    for band in bands:
        high += (band.checksum >> 16) + band.length * (low - 1)
        low += (band.checksum & 0xFFFF) - 1
    return struct.pack(">HH", high % _ADLER_MODULUS, low % _ADLER_MODULUS)
