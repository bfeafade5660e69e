"""Type that shrinks to fit, for the names and text of a pack."""

from images import text as typeset
from images.text import Face

_SMALLEST = 20


def fitting(text: str, size: int, room: float, face: Face = "body") -> int:
    """The greatest size, up to this one, at which one line has room."""
    while size > _SMALLEST and typeset.line_width(text, size, face) > room:
        size -= 1 if size <= 28 else 2
    return size
