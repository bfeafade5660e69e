"""Where a match stands, as its snapshots store it."""

from functools import cache
from typing import Any, Generic

import msgspec
from msgspec import Struct

from engine.core.contract import Outcome, S
from engine.core.game import Game


class Position(Struct, Generic[S], frozen=True, omit_defaults=True):
    """Everything about a match that changes, bar its log."""

    state: S
    dice_counter: int
    last_seat: int | None = None
    earlier: tuple[S, ...] = ()
    """The states that `last_seat` may undo back to."""
    barrier: str = ""
    """What stops undo from going further."""
    resigned: tuple[int, ...] = ()
    ended: Outcome | None = None
    later_seeds: tuple[bytes, ...] = ()
    """Those that followed the first. The dice come from the last."""


def decode_position(game: Game, snapshot: str | bytes) -> Position[Any]:
    return _decoder(game).decode(snapshot)


@cache
def _decoder(game: Game) -> msgspec.json.Decoder[Position[Any]]:
    return msgspec.json.Decoder(Position[game.state_type])  # type: ignore[name-defined]
