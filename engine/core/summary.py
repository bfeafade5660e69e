"""Several events told as one line."""

from collections.abc import Callable, Iterable

from engine.core.events import Event, Weight


class Summary(Event, frozen=True):
    """Events in the order that they happened. It is only shown, never stored."""

    parts: tuple[Event, ...]

    def weight(self) -> Weight:
        return max(part.weight() for part in self.parts)

    def harm(self) -> int:
        return sum(part.harm() for part in self.parts)

    def befalls(self) -> tuple[int, ...]:
        return tuple(sorted({seat for part in self.parts for seat in part.befalls()}))


def runs(events: Iterable[Event], joins: Callable[[list[Event], Event], bool]) -> list[tuple[Event, ...]]:
    """The events cut into runs. Only the latest run can be joined, so nothing is told out of order."""
    found: list[list[Event]] = []
    for event in events:
        if found and joins(found[-1], event):
            found[-1].append(event)
        else:
            found.append([event])
    return list(map(tuple, found))
