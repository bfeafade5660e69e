"""Clock time: real time less quiet hours, absences and outages."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from bot import zones

Span = tuple[float, float]


@dataclass(frozen=True)
class QuietHours:
    zone: str
    start: int
    end: int
    """Both in minutes after midnight on the wall clock, so that they follow daylight saving."""

    def __str__(self) -> str:
        return f"{self.zone} {self.start} {self.end}"

    @classmethod
    def parse(cls, text: str) -> "QuietHours | None":
        if not text:
            return None
        zone, start, end = text.split()
        return cls(zone, int(start), int(end))

    def spans(self, since: float) -> Iterator[Span]:
        """Night after night without end, from one that began before `since`."""
        zone = zones.zone(self.zone)
        midnight = datetime.combine(datetime.fromtimestamp(since, zone).date(), time(), zone) - timedelta(1)
        length = timedelta(minutes=(self.end - self.start) % (24 * 60))
        while True:
            start = midnight + timedelta(minutes=self.start)
            yield start.timestamp(), (start + length).timestamp()
            midnight += timedelta(1)

    def ends_at(self, moment: float) -> float | None:
        """When the quiet hours that hold `moment` end; None outside them."""
        start, end = next(span for span in self.spans(moment) if span[1] > moment)
        return end if start <= moment else None


@dataclass(frozen=True)
class Timeline:
    quiet: QuietHours | None
    pauses: Sequence[Span]

    def after(self, start: float, seconds: float) -> float:
        """The moment at which a clock started at `start` has run for `seconds`."""
        for begin, end in self._running(start):
            if seconds <= end - begin:
                break
            seconds -= end - begin
        return begin + seconds

    def between(self, start: float, stop: float) -> float:
        """How long a clock runs from one moment to another."""
        total = 0.0
        for begin, end in self._running(start):
            if begin >= stop:
                break
            total += min(end, stop) - begin
        return total

    def _running(self, moment: float) -> Iterator[Span]:
        for begin, end in heapq.merge(sorted(self.pauses), self.quiet.spans(moment) if self.quiet else ()):
            if begin > moment:
                yield moment, begin
            moment = max(moment, end)
        yield moment, float("inf")
