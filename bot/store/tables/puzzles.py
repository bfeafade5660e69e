"""What people have done with puzzles."""

from sqlalchemy import JSON
from sqlmodel import Field, SQLModel


class AttemptRow(SQLModel, table=True):
    """A person's attempt at the puzzle of some day."""

    __tablename__ = "puzzle_attempts"

    user_id: int = Field(primary_key=True)
    game: str = Field(primary_key=True)
    day: int = Field(primary_key=True)
    """Days since the Unix epoch."""
    puzzle: str
    """Its key, since a later release may give that day another."""
    line: list[str] = Field(default_factory=list, sa_type=JSON)
    decision: int = 0
    """Rises whenever the line changes. An older panel can then look, but not play."""
    drafts: dict[str, str] = Field(default_factory=dict, sa_type=JSON)
    """By key, choices that are too long for a control."""
    played_at: float
    solved: bool = False
    gave_up: bool = False
