"""Words for events: those that all games share, and by way of its rules a game's own."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from engine.core.contract import AnyRules, Outcome, player
from engine.core.events import (
    Departure,
    Ended,
    Ending,
    Event,
    Penalty,
    Prose,
    Reseeded,
    Resigned,
    SeatLeft,
    SeatTaken,
    TimedOut,
    Undone,
    Weight,
)

_ENDINGS = {
    Ending.RESIGNATION: "{who} resigned.",
    Ending.AGREEMENT: "The players agreed to a draw.",
    Ending.FORFEIT: "{who} ran out of time twice in a row, and forfeits.",
    Ending.EMPTY_BANK: "{who} has used all the time in the bank, and forfeits.",
    Ending.DECISION: "A moderator decided the match {verdict}.",
    Ending.DEADLINE: "At the round's deadline, whoever has used less time wins. It is decided {verdict}.",
    Ending.ABORTED: "A moderator called the match off.",
    Ending.DESERTED: "Nobody is left at the table, so the match is called off.",
    Ending.NO_SHOW: "Nobody turned up, so the match is called off.",
    Ending.SEED_REVEALED: "Its dice seed is no longer secret, so the match is called off.",
}
_PENALTIES = {
    Penalty.NONE: "",
    Penalty.SEAT: " Missing their next turn too gives up the seat.",
    Penalty.MATCH: " Missing their next turn too forfeits.",
    Penalty.PLACE: " Missing their next turn too ends their part in the match.",
}
_DEPARTURES = {
    Departure.RESIGNED: "resigns",
    Departure.STEPPED_OUT: "steps out",
    Departure.TIMED_OUT: "ran out of time",
    Departure.REMOVED: "was replaced by a moderator",
    Departure.LEFT: "has left",
}


class Line(Struct, frozen=True):
    """An event with its words, as plain text."""

    text: str
    event: Event

    @property
    def seats(self) -> tuple[int, ...] | None:
        return self.event.seats


def word(rules: AnyRules, event: Event) -> str:
    match event:
        case Prose(text):
            return text
        case Undone(seat):
            return f"{player(seat)} takes back an action."
        case Reseeded():
            return "All that is left to chance now comes from a new seed."
        case Resigned(seat, handed_on):
            return f"{player(seat)} resigns{', and the seat is handed on' if handed_on else ''}."
        case Ended():
            return outcome_of(event).reason
        case TimedOut(seat, reacting=True):
            return f"{player(seat)} did not answer in time."
        case TimedOut(seat, next_time):
            return f"{player(seat)} ran out of time.{_PENALTIES[next_time]}"
        case SeatLeft(seat, how):
            return f"The player in seat {seat + 1} {_DEPARTURES[how]}, and the computer stands in."
        case SeatTaken(seat):
            return f"{player(seat)} takes over seat {seat + 1}."
    return rules.word(event)


def lines(rules: AnyRules, events: Iterable[Event]) -> list[Line]:
    return [Line(word(rules, event), event) for event in events]


def outcome_of(ended: Ended) -> Outcome:
    verdict = f"for {' and '.join(map(player, ended.winners))}" if ended.winners else "as a draw"
    reason = _ENDINGS.get(ended.ending, "The match was ended.").format(
        who=player(ended.seat), verdict=verdict
    )
    return Outcome(ended.winners, reason, ended.ending.value, ended.ending)


def weightiest(events: Sequence[Event], most: int) -> list[int]:
    """The places, in order, of the `most` events that matter most, and of every highlight."""
    weights = [event.weight() for event in events]
    ranked = sorted(
        range(len(events)), key=lambda place: (weights[place], events[place].harm(), place), reverse=True
    )
    kept = [place for place in ranked[:most] if weights[place] > Weight.DETAIL]
    return sorted({*kept, *(place for place in ranked if weights[place] is Weight.HIGHLIGHT)})
