"""What a game must provide to have puzzles, and the file that they ship in."""

import gzip
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

import msgspec
from msgspec import Struct

from engine.core.contract import AnyRules, S

GRADES = (1, 2, 3)
FILE = "puzzles.json.gz"


@dataclass(frozen=True)
class Puzzles(Generic[S]):
    """Each puzzle asks one seat to bring another, its target, to nothing within the turn."""

    package: str
    """Where the game's `FILE` is."""
    goal: Callable[[AnyRules, S, int], str]
    """From the opening state and the target: the task, in a sentence."""
    left: Callable[[S, int], int]
    """What the target has yet to lose, such as its life."""
    unit: str
    """What that is counted in."""
    fine_print: str = ""
    """What a solver must know that a match would not teach."""


class StoredPuzzle(Struct, frozen=True, array_like=True):
    grade: int
    target: int
    solution: tuple[str, ...]
    state: msgspec.Raw


class PuzzleFile(Struct, frozen=True):
    """It pins an edition, as a match does, so that no retuning can spoil a puzzle."""

    rules_version: int
    options: dict[str, str]
    content: msgspec.Raw
    puzzles: tuple[StoredPuzzle, ...]

    def pack(self) -> bytes:
        return gzip.compress(msgspec.json.encode(self), mtime=0)

    @classmethod
    def unpack(cls, data: bytes) -> "PuzzleFile":
        return msgspec.json.decode(gzip.decompress(data), type=cls)
