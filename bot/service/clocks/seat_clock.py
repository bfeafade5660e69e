"""One seat's clock, as a pure value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.service.timeline import QuietHours, Span, Timeline
from bot.values import DAY, HOUR, Pace, Reminders

Pauses = Sequence[Span]


def reaction_time(pace: Pace) -> float:
    return min(max((pace.increment or pace.seconds or 3 * DAY) / 3, 8 * HOUR), DAY)


def shortest_wait(pace: Pace) -> float:
    """The least time that a turn can fairly be given."""
    return DAY if pace.increment else pace.seconds or 0


@dataclass(frozen=True)
class SeatClock:
    budget: float | None = None
    """Clock time left as of `since`; None where there is no limit."""
    since: float | None = None
    """When it last started; None while it is stopped."""
    allotted: float | None = None
    """The time that the reminder is reckoned from."""
    reminded: bool = False
    quiet: QuietHours | None = None
    """The holder's quiet hours as they stand in this match."""
    bank: float | None = None
    """The bank, set aside while a reaction is timed."""
    used: float = 0
    """All the time that it has run in this match, as of `since`."""

    def left(self, now: float, pauses: Pauses) -> float | None:
        return None if self.budget is None else self.budget - self._run(now, pauses)

    def deadline(self, now: float, pauses: Pauses) -> float | None:
        """For a clock that is stopped, as if it started now."""
        start = now if self.since is None else self.since
        return None if self.budget is None else Timeline(self.quiet, pauses).after(start, self.budget)

    def warning(self, reminders: Reminders) -> float:
        """The time left at which a reminder is due; 0 for none."""
        if self.reminded or reminders is Reminders.OFF or not self.allotted:
            return 0
        early = self.allotted / 4
        return early if reminders is Reminders.EARLY else min(early, max(self.allotted / 12, HOUR))

    def next_check(self, reminders: Reminders, pauses: Pauses) -> float | None:
        """No reminder or timeout is due before this. A later pause only makes it early, and harmless."""
        if self.since is None or self.budget is None:
            return None
        return Timeline(self.quiet, pauses).after(self.since, self.budget - self.warning(reminders))

    def started(self, now: float) -> "SeatClock":
        return replace(self, since=now)

    def stopped(self, now: float, pauses: Pauses) -> "SeatClock":
        return replace(
            self, budget=self.left(now, pauses), since=None, used=self.used + self._run(now, pauses)
        )

    def wound(self, pace: Pace, reacting: bool, quiet: QuietHours | None) -> "SeatClock":
        """A stopped clock, set for a new wait."""
        bank = (
            next((t for t in (self.bank, self.budget) if t is not None), pace.seconds)
            if pace.increment
            else None
        )
        budget = reaction_time(pace) if reacting else pace.seconds if bank is None else bank
        return SeatClock(budget, None, budget, False, quiet, bank if reacting else None, self.used)

    def topped_up(self, least: float) -> "SeatClock":
        """A stopped clock whose bank holds at least so much."""
        if self.bank is not None:
            return replace(self, bank=max(self.bank, least))
        return (
            self
            if self.budget is None or self.budget >= least
            else replace(self, budget=least, allotted=least)
        )

    def refilled(self, least: float) -> "SeatClock":
        """A stopped clock, with all the time that this wait was given, and at least so much."""
        if self.budget is None:
            return self
        budget = max(self.budget, self.allotted or 0, least)
        return replace(self, budget=budget, allotted=budget, reminded=False)

    def extended(self, seconds: float) -> "SeatClock":
        return self if self.budget is None else replace(self, budget=self.budget + seconds)

    def rearmed(self, now: float, pauses: Pauses) -> "SeatClock":
        """For a deadline that has moved: a reminder will come before the new one."""
        return replace(self, reminded=False, allotted=self.left(now, pauses)) if self.reminded else self

    def _run(self, now: float, pauses: Pauses) -> float:
        return 0 if self.since is None else Timeline(self.quiet, pauses).between(self.since, now)
