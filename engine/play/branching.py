"""Matches that begin part of the way through another, and carry the play that led there."""

from engine.core.contract import IllegalAction
from engine.core.edition import Edition
from engine.core.log import Entry, Origin, StoredEntry
from engine.match import Match

_CHANGE_THE_POSITION = ("play", "undo", "reseed")


def origin_of(match: Match) -> Origin:
    """For a match that has its whole log."""
    first, *rest = match.log
    steps = ((e.kind, e.seat, e.action or e.seed) for e in rest if e.kind in _CHANGE_THE_POSITION)
    return (*first.origin, (first.kind, first.seat, match.seed.hex()), *steps)


def opening(edition: Edition, seed: bytes, first: Entry | StoredEntry) -> Match:
    """The match as it began, from the first entry of its log."""
    if not first.origin:
        return Match.begin(edition, seed)
    (_, _, first_seed), *steps = first.origin
    match = Match.begin(edition, bytes.fromhex(first_seed))
    for kind, seat, text in steps:
        if kind == "start":
            match = match.branch(bytes.fromhex(text), _named(seat))
        else:
            match = match.without_log().redo(Entry(kind, match.turn, seat, text, seed=text))
    return match.branch(seed, _named(first.seat), first.origin)


def _named(seat: int | None) -> int:
    if seat is None:
        raise IllegalAction("A match that branches must name a seat.")
    return seat
