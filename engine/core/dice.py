"""Dice that anyone holding the seed can check."""

import hashlib
import hmac
from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol

_RANGE = 1 << 256


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """A number from 1 to `sides`."""


def seed_hash(seed: bytes) -> str:
    """The commitment that is posted before the first roll."""
    return hashlib.sha256(seed).hexdigest()


@lru_cache(maxsize=16)
def _keyed(seed: bytes) -> hmac.HMAC:
    """Setting the key costs more than signing with a copy."""
    return hmac.new(seed, digestmod="sha256")


class ScriptedDice:
    """For looking ahead: they show these faces in turn, and then 1."""

    __slots__ = ("_faces", "rolls")

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self._faces = iter(faces)
        self.rolls: list[tuple[int, int]] = []
        """Each as (sides, face)."""

    def roll(self, sides: int) -> int:
        face = next(self._faces, 1)
        self.rolls.append((sides, face))
        return face


class FairDice:
    """Each roll is HMAC-SHA256 of an 8-byte big-endian counter under the match seed."""

    __slots__ = ("_seed", "counter", "rolls")

    def __init__(self, seed: bytes, counter: int = 0) -> None:
        self._seed = seed
        self.counter = counter
        self.rolls: list[tuple[int, int]] = []

    def roll(self, sides: int) -> int:
        # Digests in the last, partial cycle would favour low faces, so they are skipped.
        limit = _RANGE - _RANGE % sides
        while True:
            signer = _keyed(self._seed).copy()
            signer.update(self.counter.to_bytes(8))
            number = int.from_bytes(signer.digest())
            self.counter += 1
            if number < limit:
                face = number % sides + 1
                self.rolls.append((sides, face))
                return face
