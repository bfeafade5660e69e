"""What a service function is handed."""

from dataclasses import dataclass, field

from sqlmodel import Session


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    handle: str = ""
    """The account name, for pictures where the fonts cannot draw `name`."""


@dataclass
class Work:
    """One transaction at one moment, and what must be set going once it commits."""

    db: Session
    now: float
    lanes: set[str] = field(default_factory=set)
    computers: set[int] = field(default_factory=set)
