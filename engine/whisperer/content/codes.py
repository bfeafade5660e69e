"""The format of share codes.

A code is "W", its version, bits in base 32, and a CRC-16. In version 1 the bits are, for each card, the step
from the last card's number and its count, both as Elias gamma codes. Version 2 is for a pack, and puts two
things ahead of those: the pack's name in UTF-8; and the pack's own cards, each with a number of fixed width.
"""

import re
from binascii import crc32, crc_hqx
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from engine.core.packs.names import key_of, undrawable
from engine.whisperer.content.cards import FIRST_PACK_NUMBER

LONGEST = 2000

_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32
_LOOKALIKES = str.maketrans("OIL", "011")
_CHECK_LENGTH = 4
_NUMBER_BITS = 20
_CODE = re.compile(r"w[0-9][0-9a-z]{4,}", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class Code:
    pack: str
    """Its name, or ""."""
    counts: Mapping[int, int]
    """By the cards' numbers."""


def number_for(card_id: str, taken: Collection[int]) -> int:
    """For a pack's own card. It comes from the id, so the pack's next version gives the card the same."""
    offset = crc32(card_id.encode())
    while (number := FIRST_PACK_NUMBER + offset % (1 << _NUMBER_BITS)) in taken:
        offset += 1
    return number


def looks_like_code(text: str) -> bool:
    """Whether this one word is meant as a share code, sound or not."""
    return bool(_CODE.fullmatch(text))


def is_known_version(text: str) -> bool:
    return text[1] in "12"


def written(code: Code) -> str:
    entries = sorted(code.counts.items())
    standard = [entry for entry in entries if entry[0] < FIRST_PACK_NUMBER]
    bits, previous = _pack_part(code.pack, entries[len(standard) :]) if code.pack else "", 0
    for number, count in standard:
        bits += _gamma(number - previous) + _gamma(count)
        previous = number
    bits += "0" * (-len(bits) % 5)
    digits = "".join(_DIGITS[int(bits[at : at + 5], 2)] for at in range(0, len(bits), 5))
    body = f"W{2 if code.pack else 1}{digits}"
    return body + _checksum(body)


def read(text: str) -> Code | None:
    """From what looks like a code of a known version; None if it is damaged."""
    text = text.upper().translate(_LOOKALIKES)
    body = text[:-_CHECK_LENGTH]
    if "U" in body or _checksum(body) != text[-_CHECK_LENGTH:]:
        return None
    bits = _Bits("".join(f"{_DIGITS.index(digit):05b}" for digit in body[2:]))
    try:
        pack, counts = _read_pack_part(bits) if body[1] == "2" else ("", {})
        number = 0
        while "1" in bits.left:
            number += bits.gamma()
            counts[number] = bits.gamma()
    except ValueError:
        return None
    return Code(pack, counts)


class _Bits:
    def __init__(self, bits: str) -> None:
        self.left = bits

    def take(self, length: int) -> int:
        if length > len(self.left):
            raise ValueError("cut short")
        value, self.left = int(self.left[:length], 2), self.left[length:]
        return value

    def gamma(self) -> int:
        return self.take(2 * self.left.index("1") + 1)


def _pack_part(pack: str, own: list[tuple[int, int]]) -> str:
    name = pack.encode()
    cards = (f"{number - FIRST_PACK_NUMBER:0{_NUMBER_BITS}b}{_gamma(count)}" for number, count in own)
    return "".join((_gamma(len(name)), *(f"{byte:08b}" for byte in name), _gamma(len(own) + 1), *cards))


def _read_pack_part(bits: _Bits) -> tuple[str, dict[int, int]]:
    pack = bytes(bits.take(8) for _ in range(bits.gamma())).decode()
    if undrawable(pack) or not key_of(pack):
        raise ValueError("no pack's name")
    return pack, {FIRST_PACK_NUMBER + bits.take(_NUMBER_BITS): bits.gamma() for _ in range(bits.gamma() - 1)}


def _gamma(value: int) -> str:
    return "0" * (value.bit_length() - 1) + f"{value:b}"


def _checksum(body: str) -> str:
    crc = crc_hqx(body.encode(), 0xFFFF)
    return "".join(_DIGITS[crc >> 5 * place & 31] for place in range(_CHECK_LENGTH))
