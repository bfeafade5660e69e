"""What one seat, or a spectator, may know."""

from dataclasses import dataclass, field
from typing import Any, Generic

from engine.core.contract import Rules, Status, T
from engine.core.events import Event


@dataclass(frozen=True)
class View(Generic[T]):
    game: str
    seat: int | None
    status: Status
    """Unlike the table, it also knows of endings by resignation, agreement or the turn limit."""
    roles: tuple[str, ...]
    table: T
    rules: Rules[Any, Any, T] = field(compare=False, repr=False)
    """The match's content and options, which are public."""
    events: tuple[Event, ...] = ()
    """For pictures to mark, oldest first: this turn and the last, and all since the seat's own last turn."""
