"""What a service function is handed, and what runs one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from sqlmodel import Session

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Hook = Callable[["Transaction", Any], None]
"""Takes a stored match. By one, a lower layer tells a higher one of something, in the same transaction."""


def _ignore(tx: "Transaction", match: object) -> None:
    pass


@dataclass
class Transaction:
    """One transaction at one moment, and what must be set going once it commits."""

    db: Session
    now: float
    on_result: Hook = _ignore
    """Called as a match gets its result, and again if that is corrected."""
    on_seat_left: Hook = _ignore
    """Called as a seat is left to the computer, in a match that plays on."""
    lanes: set[str] = field(default_factory=set)
    computers: set[int] = field(default_factory=set)
    leagues: set[int] = field(default_factory=set)
    sight_checks: set[int] = field(default_factory=set)
    """Matches in which Discord must be asked whether the awaited players can see them."""
    pauses: dict[tuple[int | None, float], list[tuple[float, float]]] = field(default_factory=dict)
    people: dict[int, Any] = field(default_factory=dict)
    """With `pauses`: what has been read already, since each statement is a trip to another thread."""

    def pauses_changed(self) -> None:
        self.db.flush()
        self.pauses.clear()


Operation = Callable[Concatenate[Transaction, Arguments], Result]


class Store(Protocol):
    async def read(
        self, operation: Operation[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result: ...

    async def write(
        self, operation: Operation[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result: ...
